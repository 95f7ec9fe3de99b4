//go:build external

package output

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

func TestOtherReadersSeeTheSameValues(t *testing.T) {
	dir, results := reviewed(t)
	for file, stored := range map[string]*Results{designsFile: results, frontFile: results.Front()} {
		var want any
		if err := json.Unmarshal(must(json.Marshal(stored.Rows)), &want); err != nil {
			t.Fatal(err)
		}
		for _, reader := range []string{"pyarrow", "pandas", "polars", "duckdb"} {
			cmd := exec.CommandContext(t.Context(), "python3", "testdata/read_with.py", reader, filepath.Join(dir, file))
			cmd.Stderr = os.Stderr
			var got any
			if err := json.Unmarshal(must(cmd.Output()), &got); err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("%s reads other values from %s (%v)", reader, file, err)
			}
		}
	}
}

// The notebook asserts that its own fronts, in pandas and in SQL, equal front.parquet.
func TestTheNotebookRuns(t *testing.T) {
	dir, _ := reviewed(t)
	cmd := exec.CommandContext(t.Context(), "jupyter", "nbconvert", "--execute", "--to", "markdown", "--output-dir", dir, "../docs/pareto.ipynb")
	cmd.Env = append(os.Environ(), "TOPOSWEEP_RESULTS="+dir)
	if printed, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, printed)
	}
	if text := string(must(os.ReadFile(filepath.Join(dir, "pareto.md")))); !strings.Contains(text, ".png)") {
		t.Errorf("the notebook drew no plot:\n%s", text)
	}
}
