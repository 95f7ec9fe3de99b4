package deadlock

import (
	"fmt"
	"testing"

	"toposweep/internal/reference"
)

func TestReference(t *testing.T) {
	for _, row := range reference.Rows(t, "deadlock") {
		t.Run(row["topology"]+" "+row["routing"]+" "+row["vcs"], func(t *testing.T) {
			g := build(t, row["topology"])
			verdict := explain(t, check(g, route(t, g, row["routing"])), int(row.Number(t, "vcs")))
			if verdict.Outcome != row["deadlock"] {
				t.Errorf("%s (%s), want %s", verdict.Outcome, verdict.Reason, row["deadlock"])
			}
			if want := int(row.Number(t, "dependencies")); len(verdict.Graph) != want || *verdict.Dependencies != int64(want) {
				t.Errorf("%d dependencies, want %d", len(verdict.Graph), want)
			}
		})
	}
}

func TestFewestVCs(t *testing.T) {
	for _, c := range []struct {
		topology, routing string
		want              int
	}{
		// Dimension order on a torus can deadlock with one VC from 4 routers a dimension, and at 3 it cannot.
		{"torus:dims=3x3x3", "dor", 1},
		{"torus:dims=3x4x3", "dor", 2},
		// Two VCs do in any number of dimensions.
		{"torus:dims=4x4x4x4x4", "dor", 2},
		// One VC does only by detours, and not on a one-way ring.
		{"torus:dims=8x7", "dor-cut", 1},
		{"ring:n=8,directed=true", "dor", 2},
		{"ring:n=8,directed=true", "minimal", 7},
		// Duato's routing needs 2 on a mesh and 3 on a torus.
		{"mesh:dims=5x4x3", "duato", 2},
		{"torus:dims=6x5", "duato", 3},
		{"mesh:dims=8x8", "minimal", 8},
		{"torus:dims=5x5", "valiant", 4},
		{"clos:radix=4,levels=3", "ugal", 5},
		{"jellyfish:n=30,degree=4", "updown", 1},
		{"crossbar:n=8", "valiant", 1},
	} {
		g := build(t, c.topology)
		checker := check(g, route(t, g, c.routing))
		if vcs, exact, err := checker.MinVCs(); vcs != c.want || !exact || err != nil {
			t.Errorf("%s on %s: %d, exact %t, %v; want exactly %d", c.routing, c.topology, vcs, exact, err, c.want)
		} else if vcs > 1 && explain(t, checker, vcs-1).Outcome != Deadlock {
			t.Errorf("%s on %s has no witness with %d VCs", c.routing, c.topology, vcs-1)
		}
	}
}

func TestAdaptiveRoutingIsSafeWithCycles(t *testing.T) {
	g := build(t, "mesh:dims=4x4")
	c := check(g, route(t, g, "duato"))
	if verdict := explain(t, c, 2); verdict.Outcome != Free || len(verdict.Escape) != 1 {
		t.Errorf("%s, by its escape %v", verdict.Outcome, verdict.Escape)
	}
	if c.enumerate(2, 0, 1e9).fold(c.deal(2)).dependencies().Acyclic(t.Context()) {
		t.Error("the dependency graph has no cycle")
	}
}

// Each packet that draws among parallel links is one entry of the record, and not one for each link.
func TestARecordGrowsWithParallelLinksAndNotWithTheirSquare(t *testing.T) {
	const trunk = 50
	g := build(t, fmt.Sprintf("hyperx:dims=3x2,trunk=%dx%[1]d", trunk))
	record := check(g, route(t, g, "dor")).enumerate(1, 0, 1e12)
	if !record.complete || len(record.holds) > g.Channels() {
		t.Errorf("%d holds for %d channels", len(record.holds), g.Channels())
	}
}
