package output

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

// Each folder in testdata was written by a release, and must never be written again.
// Its rows.json holds the rows as pyarrow read them then.
func TestEveryReleasedFormatOpensWhole(t *testing.T) {
	folders := must(filepath.Glob("testdata/format-*"))
	if len(folders) != format {
		t.Errorf("want a folder for each format up to %d, got %v", format, folders)
	}
	for _, folder := range folders {
		results := must(Read(folder))
		var got, want []map[string]any
		if json.Unmarshal(must(json.Marshal(results.Rows)), &got) != nil || json.Unmarshal(must(os.ReadFile(filepath.Join(folder, "rows.json"))), &want) != nil || len(got) != len(want) {
			t.Fatalf("%s: got %d rows, want %d", folder, len(got), len(want))
		}
		for i, row := range want {
			for column, value := range row {
				if read, ok := got[i][column]; !ok || !reflect.DeepEqual(read, value) {
					t.Errorf("%s, row %d: %s is %v, want %v", folder, i, column, read, value)
				}
			}
		}
		if front := must(Read(filepath.Join(folder, frontFile))); len(front.Rows) == 0 || !reflect.DeepEqual(front.Rows, results.Front().Rows) {
			t.Errorf("%s: the front has %d rows", folder, len(front.Rows))
		}
		if !strings.Contains(results.Sweep.String(), "cheap-optics") || results.Technologies["datacenter"] == "" {
			t.Errorf("%s: the sweep or its technology is lost", folder)
		}
		if err := results.WriteReport(t.TempDir()); err != nil {
			t.Errorf("%s: %v", folder, err)
		}
	}
}
