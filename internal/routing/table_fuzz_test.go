package routing

import (
	"testing"

	"toposweep/internal/graph"
	"toposweep/topology"
)

// A table is refused, or every hop that it gives takes a channel that leaves the packet's router.
func FuzzTable(f *testing.F) {
	f.Add("0,2,1\n1,2,2\n")
	f.Add("router,destination,next,in_vc,out_vc,from\n0,2,1,,0,\n1,2,2,0,1,0\n")
	f.Add("router;destination;state;next;link;next_state;weight;adaptive\n0;1;new;1;0;done;2;false\n")
	f.Add("router,destination,next\n0,9,3\n")
	shape, err := topology.Parse("ring:n=4")
	if err != nil {
		f.Fatal(err)
	}
	network, err := shape.Build()
	if err != nil {
		f.Fatal(err)
	}
	g := graph.Of(network)
	f.Fuzz(func(t *testing.T, text string) {
		file, err := readTable(text, "")
		if err != nil {
			return
		}
		table, err := newTable(g, "table:fuzz", file)
		if err != nil {
			return
		}
		for router, routes := range table.routes {
			for _, route := range routes {
				if g.Sources()[route.Channel] != int32(router) {
					t.Errorf("router %d has a route over channel %d", router, route.Channel)
				}
			}
		}
	})
}
