package internal

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// layers lists every package, the lowest first. One may import only those in lower layers.
var layers = [][]string{
	{"internal/machine"},
	{"internal/input", "internal/depgraph", "internal/verify", "internal/atomicfile", "internal/version", "internal/matching", "internal/pareto", "internal/slurm", "internal/galois"},
	{"internal/perm", "internal/protocol", "internal/work", "internal/filter", "internal/reference"},
	{"internal/graph"},
	{"internal/graph/graphtest", "topology/internal/netfile", "internal/multistage", "internal/bypass"},
	{"internal/invent"},
	{"topology"},
	{"sweeps", "internal/distance", "internal/balance", "internal/opensm"},
	{"internal/bisection", "internal/structure", "internal/routing"},
	{"internal/floorplan"},
	{"internal/demand"},
	{"internal/deadlock", "internal/traffic", "internal/optimal"},
	{"internal/timing", "internal/flitsim"},
	{"costmodel", "internal/booksim", "internal/collective"},
	{"internal/study", "internal/workload", "internal/search"},
	{"internal/faults"},
	{"explorer"},
	{"internal/review", "internal/picture", "internal/plots"},
	{"output/internal/report"},
	{"output"},
	{"internal/cli"},
	{"toposweep", "internal", "bench", "bench/compare", "bench/peers"},
}

func TestImportsRunOneWay(t *testing.T) {
	layerOf := func(path string) int {
		return slices.IndexFunc(layers, func(layer []string) bool { return slices.Contains(layer, strings.TrimPrefix(path, "toposweep/")) })
	}
	listing, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "../...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(listing)) {
		paths := strings.Fields(line)
		if layerOf(paths[0]) < 0 {
			t.Errorf("%s is in no layer", paths[0])
			continue
		}
		for _, imported := range paths[1:] {
			if layerOf(imported) >= layerOf(paths[0]) {
				t.Errorf("%s imports %s, which is not below it", paths[0], imported)
			}
		}
	}
}
