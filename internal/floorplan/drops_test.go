package floorplan

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"toposweep/internal/graph"
	"toposweep/internal/graph/graphtest"
)

// plainDrops measures each endpoint's cable on its own.
func plainDrops(s Room, g *graph.Graph, at []Point) (metres []float64) {
	hosts, server := g.SendAt, max(1, s.Server)
	if g.Rails > 1 {
		hosts = slices.Sorted(slices.Values(g.SendAt))
	}
	servers := map[int32][]int{}
	for first := 0; first < len(hosts); first += server {
		servers[hosts[first]] = append(servers[hosts[first]], first)
	}
	slots := s.slots(g)
	for e, router := range g.SendAt {
		first := e - e%server
		host := hosts[first]
		racks := ceilDiv(slots[host], s.rackSlots())
		along := ((slices.Index(servers[host], first)+1)*racks - 1) / len(servers[host])
		metres = append(metres, at[router].distance(Point{at[host].X + float64(along-racks/2)*s.RackWidth, at[host].Y}))
	}
	return metres
}

func TestDropsAreThoseOfEachEndpointAlone(t *testing.T) {
	graphs := []*graph.Graph{built(t, "clos:radix=48,levels=2,leaves=8,rails=4"), built(t, "mesh:dims=3x3,p=37")}
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 1))
		g := graphtest.Random(seed, 12, 20, graphtest.Options{Connected: true})
		g.Attach(func(int32) int { return random.IntN(45) })
		rates := make([]float64, g.Endpoints())
		for e := range rates {
			rates[e] = float64(1 + random.IntN(8)/7)
		}
		g.SetRates(slices.Repeat([]float64{1}, g.Channels()), rates)
		graphs = append(graphs, g)
	}
	for i, g := range graphs {
		for _, server := range []int{0, 3, 4} {
			s := room
			s.Server = server
			at := placed(t, g, s).At
			drops, dropOf := s.drops(g, at)
			links := make([]int64, len(drops))
			for e, want := range plainDrops(s, g, at) {
				links[dropOf[e]]++
				if got := drops[dropOf[e]]; math.Abs(got.Metres-want) > 1e-9 || got.Rate != g.EndpointRate(int32(e)) {
					t.Fatalf("graph %d, servers of %d: endpoint %d has %+v, and needs %g m", i, server, e, got, want)
				}
			}
			if !slices.EqualFunc(drops, links, func(run Run, links int64) bool { return run.Links == links && run.Channels == 2*links }) {
				t.Errorf("graph %d, servers of %d: %+v do not have %v cables", i, server, drops, links)
			}
		}
	}
}
