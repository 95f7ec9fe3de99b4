package floorplan

import (
	"cmp"
	"testing"

	"toposweep/internal/graph"
	"toposweep/internal/work"
	"toposweep/topology"
)

func tiled(t *testing.T, name string, folded bool) (*graph.Graph, tiling, *Plan) {
	t.Helper()
	b, die := work.Alone(work.Normal), Die{Tile: 1, Folded: folded}
	shape, err := topology.Parse(name)
	if err != nil {
		t.Fatal(err)
	}
	network, buildErr := shape.Build()
	g := graph.Of(network)
	l, arrangeErr := die.arrange(b, g)
	plan, placeErr := Place(b, g, die)
	if err := cmp.Or(buildErr, arrangeErr, placeErr); err != nil {
		t.Fatal(err)
	}
	return g, l.snaked().tiles(g), plan
}

func TestChannelsAcrossATileFollowFormulas(t *testing.T) {
	for name, want := range map[string]float64{
		"mesh:dims=12x12": 2, "mesh:dims=8x4": 2, "torus:dims=12x12": 4, "torus:dims=5x7": 4, "bus:n=16": 1,
		"hyperx:dims=6x6": 2 * 3 * 3, "hyperx:dims=4x4,trunk=2": 2 * 2 * 2 * 2,
		"hypercube:dim=6": 2 * 5, // a cube of n in a row needs floor(2n/3) tracks
	} {
		for _, folded := range []bool{true, false} {
			if _, _, plan := tiled(t, name, folded); plan.EdgeChannels != want {
				t.Errorf("%s, folded %v: %v channels, want %v", name, folded, plan.EdgeChannels, want)
			}
		}
	}
}

func TestChannelsAcrossATileMatchWalkingEachWire(t *testing.T) {
	for _, name := range []string{
		"ring:n=30", "ring:n=9,directed=true", "mesh:dims=3x3,p=4", "torus:dims=3x4x3,p=2", "slimfly:q=5", "fattree:levels=4",
		"karytree:k=3,levels=3", "crossbar:n=20", "omega:n=16", "jellyfish:n=23,degree=4,p=3", "dragonfly:a=4,h=2,p=2",
	} {
		g, tiles, plan := tiled(t, name, true)
		crossings, most := map[[2]cell]float64{}, 0.0
		walk := func(at, to cell) {
			for at != to {
				next := cell{at.x + int32(cmp.Compare(to.x, at.x)), at.y}
				if next == at {
					next.y += int32(cmp.Compare(to.y, at.y))
				}
				edge := [2]cell{{min(at.x, next.x), min(at.y, next.y)}, {max(at.x, next.x), max(at.y, next.y)}}
				crossings[edge]++
				most, at = max(most, crossings[edge]), next
			}
		}
		for channel, from := range g.Sources() {
			walk(tiles.routers[from], tiles.routers[g.Targets[channel]])
		}
		taken := map[cell]bool{}
		for e, tile := range tiles.endpoints {
			walk(tile, tiles.routers[g.SendAt[e]])
			walk(tiles.routers[g.ReceiveAt[e]], tile)
			taken[tile] = true
		}
		if plan.EdgeChannels != most || len(taken) != g.Endpoints() {
			t.Errorf("%s: %v channels, want %v; %d tiles for %d endpoints", name, plan.EdgeChannels, most, len(taken), g.Endpoints())
		}
	}
}
