package collective

import (
	"reflect"
	"testing"

	"toposweep/internal/graph"
	"toposweep/internal/routing"
	"toposweep/topology"
)

func TestAMemoChangesNoTime(t *testing.T) {
	technologies := []string{"gpu domain=4", "gpu domain=4 balancing=ecmp flows=4", "gpu domain=4 balancing=ecmp", "gpu domain=2", "gpu domain=4 link_efficiency=0.5"}
	for _, name := range []string{"dragonfly:p=4,a=2,h=1,groups=3,rail_networks=2", "slimfly:q=5,p=2"} {
		g := graph.Of(must(must(topology.Parse(name)).Build()))
		for _, memo := range []*Memo{{}, {WillHash: true}} {
			for _, routingName := range []string{"ugal", "minimal"} {
				spec := must(routing.Parse("", routingName))
				for _, technology := range technologies {
					own, shared := fabricOn(g, spec, technologyOf(technology)), fabricOn(g, spec, technologyOf(technology))
					shared.Share(memo)
					for _, op := range []Operation{AllReduce, AllToAll} {
						if got, want := run(shared, op, large, "", "random"), run(own, op, large, "", "random"); !reflect.DeepEqual(got, want) {
							t.Errorf("%s, %s, %s, %s: got %+v, want %+v", name, routingName, technology, op, got.Timing, want.Timing)
						}
					}
				}
			}
			if got := len(memo.groupings); got != 3 {
				t.Errorf("%s: the fabrics have %d groupings, want one for each domain and rate", name, got)
			}
		}
	}
}

// Rail networks that carry the same are routed once, and must count as they do when only the order of their flows differs.
func TestEqualRailNetworksCountAsOftenAsTheyAre(t *testing.T) {
	f := fabricOf("clos:radix=8,levels=2,down=6,rail_networks=2", "gpu domain=2 balancing=ecmp")
	ranks := must(f.Orders(spread, f.g.Endpoints()))[0].Endpoints
	var even, odd, oddTurned []int32
	for i := 0; i < len(ranks); i += 2 {
		even, odd = append(even, ranks[i]), append(odd, ranks[i+1])
		oddTurned = append(oddTurned, ranks[(i+3)%len(ranks)])
	}
	got, want := must(f.Team([][]int32{even, odd}).Time(Send, 1e6, "")), must(f.Team([][]int32{even, oddTurned}).Time(Send, 1e6, ""))
	lone := must(f.Team([][]int32{even}).Time(Send, 1e6, ""))
	if !within(1e-9, got.Seconds, want.Seconds) || !within(1e-9, got.Latency, want.Latency) || got.Seconds <= lone.Seconds {
		t.Errorf("got %+v, want %+v, and more than one rail's %+v", got, want, lone)
	}
}
