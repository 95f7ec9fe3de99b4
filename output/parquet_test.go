package output

import (
	"bytes"
	"encoding/csv"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/parquet-go/parquet-go"

	"toposweep/explorer"
)

func TestZeroFalseAndNullStayApart(t *testing.T) {
	path := filepath.Join(t.TempDir(), "rows.parquet")
	rows := make([]explorer.Result, 1000)
	for i := range rows {
		if i%3 != 0 {
			rows[i] = explorer.Result{Bridges: new(int64(i % 2)), Symmetric: new(i%2 == 0), Cost: new(float64(i - 1)), Notes: new("")}
		}
	}
	if err := (&Results{Rows: rows}).WriteParquet(path); err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(must(Read(path)).Rows, rows) {
		t.Error("the rows have changed")
	}
}

func TestAFileThatIsNotOursIsRefusedByName(t *testing.T) {
	dir := t.TempDir()
	type other struct{ Cost float64 }
	for name, c := range map[string]struct {
		options []parquet.WriterOption
		want    string
	}{
		"foreign.parquet": {nil, ": it is not a toposweep result"},
		"newer.parquet":   {[]parquet.WriterOption{parquet.KeyValueMetadata(formatKey, "3")}, ": it has results format 3"},
	} {
		if err := parquet.WriteFile(filepath.Join(dir, name), []other{{1}}, c.options...); err != nil {
			t.Fatal(err)
		}
		_, err := Read(filepath.Join(dir, name))
		wantError(t, err, name+c.want)
	}
	write(t, filepath.Join(dir, "text.parquet"), []byte("id,cost\n"))
	_, err := Read(filepath.Join(dir, "text.parquet"))
	wantError(t, err, "text.parquet: it is cut off, damaged or not a Parquet file")
}

func TestADamagedByteIsNeverMisread(t *testing.T) {
	dir := t.TempDir()
	want := must(Run(t.Context(), planOf(dir, rings), dir, Options{})).Rows
	path := filepath.Join(dir, designsFile)
	whole := must(os.ReadFile(path))
	for at := 0; at < len(whole); at += 193 {
		damaged := bytes.Clone(whole)
		damaged[at] ^= 0x10
		write(t, path, damaged)
		if got, err := readParquet(path); err == nil && !reflect.DeepEqual(got.Rows, want) {
			t.Errorf("a flipped bit in byte %d of %d gave other rows", at, len(whole))
		}
	}
}

func TestCSVKeepsTextAsText(t *testing.T) {
	var text bytes.Buffer
	rows := []explorer.Result{{ID: "a", Topology: "=1+1.edges", Family: "a,\"b\"\nc", TargetEndpoints: new(int64(1e7))}}
	if err := (&Results{Rows: rows}).WriteCSV(&text); err != nil {
		t.Fatal(err)
	}
	records := must(csv.NewReader(&text).ReadAll())
	if want := []string{"a", "'=1+1.edges", "a,\"b\"\nc", "10000000", ""}; records[0][1] != "topology" || !reflect.DeepEqual(records[1][:5], want) {
		t.Errorf("got %q", records)
	}
}
