package deadlock

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"toposweep/internal/graph"
	"toposweep/internal/routing"
)

// reclassed is a routing whose classes a test has tampered with. It claims no symmetry.
type reclassed struct {
	routing.Routing
	class func(at routing.Packet, hop routing.Hop) int32
}

func (*reclassed) Respects(graph.Symmetry) (paths, classes bool) { return false, false }

func (r *reclassed) Next(hops []routing.Hop, at routing.Packet, goal *routing.Goal) []routing.Hop {
	first := len(hops)
	hops = r.Routing.Next(hops, at, goal)
	for i := first; i < len(hops); i++ {
		hops[i].Class = r.class(at, hops[i])
	}
	return hops
}

// viewed lets the proof by views run on a tampered routing.
type viewed struct {
	*reclassed
	routing.Viewer
}

func TestBrokenRoutingsAreNeverFree(t *testing.T) {
	for _, c := range []struct {
		fault, topology, routing string
		class                    func(at routing.Packet, hop routing.Hop) int32
	}{
		{"no dateline", "torus:dims=5x4", "dor", func(routing.Packet, routing.Hop) int32 { return 0 }},
		{"a class that is not reset", "torus:dims=6x6", "dor", func(at routing.Packet, hop routing.Hop) int32 { return max(at.Class, hop.Class) }},
		{"an escape that an adaptive hop makes forget the dateline", "ring:n=8", "duato", func(at routing.Packet, hop routing.Hop) int32 {
			switch wraps := at.Router+hop.Router == 7 && at.Router*hop.Router == 0; {
			case hop.Class == 2:
				return 2
			case wraps || at.Class == 1:
				return 1
			}
			return 0
		}},
	} {
		g := build(t, c.topology)
		sound := route(t, g, c.routing)
		intact := &reclassed{sound, func(_ routing.Packet, hop routing.Hop) int32 { return hop.Class }}
		if verdict := explain(t, check(g, intact), 3); verdict.Outcome != Free {
			t.Errorf("without %s: %s", c.fault, verdict.Outcome)
		}
		broken := &reclassed{sound, c.class}
		for _, r := range []routing.Routing{broken, viewed{broken, sound.(routing.Viewer)}} {
			for vcs := 1; vcs <= 4; vcs++ {
				if verdict := explain(t, check(g, r), vcs); verdict.Outcome == Free {
					t.Errorf("%s is free with %d VCs, by %s", c.fault, vcs, verdict.Method)
				}
			}
		}
	}
}

func TestTablesWithAHoleOrALoopAreNeverFree(t *testing.T) {
	var sound strings.Builder
	for router := range 4 {
		for destination := range 4 {
			fmt.Fprintf(&sound, "%d,%d,%d\n", router, destination, min(max(destination, router-1), router+1))
		}
	}
	for _, c := range []struct{ row, instead, outcome, reason string }{
		{"", "", Free, ""},
		{"1,3,2\n", "", Unknown, "no route at router 1"},
		{"1,3,2\n", "1,3,0\n", "", ""},
		{"1,3,2\n", "1,3,2\n1,3,0\n", "", ""},
	} {
		path := filepath.Join(t.TempDir(), "routes.csv")
		if err := os.WriteFile(path, []byte(strings.Replace(sound.String(), c.row, c.instead, 1)), 0o600); err != nil {
			t.Fatal(err)
		}
		g := build(t, "line:n=4")
		verdict := explain(t, check(g, route(t, g, "table:"+path)), 2)
		if (verdict.Outcome == Free) != (c.outcome == Free) || !strings.Contains(verdict.Reason, c.reason) {
			t.Errorf("with %q for %q: %s (%s)", c.instead, c.row, verdict.Outcome, verdict.Reason)
		}
	}
}
