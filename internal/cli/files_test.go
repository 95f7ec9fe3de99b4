package cli

import (
	"encoding/json"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"toposweep/internal/graph"
	"toposweep/topology"
)

// figuresOf returns the row that eval prints for a topology.
func figuresOf(t *testing.T, name string, flags ...string) (row map[string]any) {
	t.Helper()
	var stdout, stderr strings.Builder
	status := Main(append([]string{"eval", name, "--json"}, flags...), &stdout, &stderr)
	isParted := strings.Contains(name, "fail=") && strings.Contains(stderr.String(), "the damage parts the network")
	if status != 0 || stderr.Len() > 0 && !isParted {
		t.Fatalf("eval %s: %s", name, stderr.String())
	}
	if err := json.Unmarshal([]byte(stdout.String()), &row); err != nil {
		t.Fatal(err)
	}
	return row
}

// exportsOf writes a topology in each format that can hold it, and returns the paths.
func exportsOf(t *testing.T, name string) (paths []string) {
	t.Helper()
	shape, err := topology.Parse(name)
	if err != nil {
		t.Fatal(err)
	}
	network, err := shape.Build()
	if err != nil {
		t.Fatal(err)
	}
	simple := !graph.Of(network).OneWay
	for r := range network.Routers() {
		simple = simple && len(slices.Compact(network.Neighbours(r))) == len(network.Neighbours(r))
	}
	for _, format := range []string{"edges", "metis", "anynet", "graphml", "dot"} {
		var stdout, stderr strings.Builder
		path := filepath.Join(t.TempDir(), "network."+format)
		status := Main([]string{"export", name, "-o", path}, &stdout, &stderr)
		if holds := simple || format != "metis" && format != "anynet"; holds && status == 0 {
			paths = append(paths, path)
		} else if holds || status != exitBadInput || !strings.Contains(stderr.String(), "can: edges, graphml, dot") {
			t.Fatalf("%s as %s: status %d, %s", name, format, status, stderr.String())
		}
	}
	return paths
}

// exportedTopologies have, between them, all that a file must keep: routers without endpoints or
// links, parallel and one-way links, and endpoints that send and receive on different routers.
var exportedTopologies = []string{
	"torus:dims=4x3,p=2", "slimfly:q=5", "karytree:k=2,levels=3", "fattree:levels=3", "ring:n=5,directed=true",
	"mesh:dims=4x4,fail=0.7", "omega:n=8", "benes:n=4", "crossbar:n=4", "bus:n=4",
}

func TestExportsGiveTheSameFigures(t *testing.T) {
	// A family may have a floor plan and proofs of its own, so these columns can differ from a file's.
	shared := strings.Fields(`status routers endpoints endpoints_per_router links ports radix degree_min degree_max
		connected symmetric bridges cut_routers diameter mean_distance distance_p99 bisection_upper
		mean_hops max_channel_load throughput cost_routers`)
	for _, name := range exportedTopologies {
		flags := []string{"--routing", "minimal", "--vcs", "8"}
		family := figuresOf(t, name, flags...)
		var first map[string]any
		for _, path := range exportsOf(t, name) {
			file := figuresOf(t, path, flags...)
			for column, want := range family {
				if got := file[column]; slices.Contains(shared, column) && got != want || got == nil && want != nil && column != "notes" {
					t.Errorf("%s as %s: %s is %v, want %v", name, filepath.Ext(path), column, got, want)
				}
			}
			// Notes and the busiest channel name routers as the file does, and METIS counts from 1.
			for _, column := range []string{"id", "topology", "fingerprint", "notes", "busiest_channel"} {
				delete(file, column)
			}
			if first == nil {
				first = file
			} else if !reflect.DeepEqual(file, first) {
				t.Errorf("%s as %s differs from its edge list:\n%v\n%v", name, filepath.Ext(path), file, first)
			}
		}
	}
}
