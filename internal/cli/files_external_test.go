//go:build external

package cli

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func outputOf(t *testing.T, program string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Stderr = &stderr
	output, err := cmd.Output()
	if err != nil || stderr.Len() > 0 {
		t.Fatalf("%s %v: %v\n%s%s", program, args, err, output, stderr.String())
	}
	return string(output)
}

// TestOtherToolsOpenExports has NetworkX, METIS and Graphviz count what they find.
func TestOtherToolsOpenExports(t *testing.T) {
	named := filepath.Join(t.TempDir(), "named.csv")
	if err := os.WriteFile(named, []byte("from,to\nR&D <1>,\"the \"\"core\"\"\"\nR&D <1>,Zürich\\\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	var forNetworkX, fromNetworkX []string
	for _, name := range append([]string{named}, exportedTopologies...) {
		row := figuresOf(t, name, "--only", "structure")
		counts := fmt.Sprint(row["routers"], row["links"])
		for _, path := range exportsOf(t, name) {
			switch filepath.Ext(path) {
			case ".edges":
				forNetworkX, fromNetworkX = append(forNetworkX, path), append(fromNetworkX, fmt.Sprint(row["links"]))
			case ".graphml":
				forNetworkX, fromNetworkX = append(forNetworkX, path), append(fromNetworkX, counts)
			case ".metis":
				want := fmt.Sprintf("#Vertices: %v, #Edges: %v,", row["routers"], row["links"])
				if got := outputOf(t, "gpmetis", path, "2"); !strings.Contains(got, want) || !strings.Contains(got, "Edgecut") {
					t.Errorf("%s: gpmetis printed %s, want %s", name, got, want)
				}
			case ".dot":
				plain := outputOf(t, "dot", "-Tplain", path)
				if got := fmt.Sprint(strings.Count(plain, "\nnode "), strings.Count(plain, "\nedge ")); got != counts {
					t.Errorf("%s: Graphviz drew %s nodes and edges, want %s", name, got, counts)
				}
			}
		}
	}
	got := outputOf(t, "python3", append([]string{"testdata/count_with_networkx.py"}, forNetworkX...)...)
	if want := strings.Join(fromNetworkX, "\n") + "\n"; got != want {
		t.Errorf("NetworkX counted\n%swant\n%s", got, want)
	}
}
