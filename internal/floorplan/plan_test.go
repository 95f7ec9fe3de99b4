package floorplan

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"toposweep/internal/graph"
	"toposweep/internal/graph/graphtest"
	"toposweep/internal/work"
	"toposweep/topology"
)

// room has 10 slots a rack, and a switch of up to 100 ports takes one.
var room = Room{
	RackWidth: 1, RackDepth: 2, Aisle: 1, RacksPerRow: 4, RackUnits: 10, EndpointsPerUnit: 1, PortsPerUnit: 100,
	InRack: 0.5, Slack: 2, Folded: true,
}

func placed(t *testing.T, g *graph.Graph, site Site) *Plan {
	t.Helper()
	plan, err := Place(work.Alone(work.Normal), g, site)
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

func built(t *testing.T, name string) *graph.Graph {
	t.Helper()
	shape, err := topology.Parse(name)
	if err != nil {
		t.Fatal(err)
	}
	network, err := shape.Build()
	if err != nil {
		t.Fatal(err)
	}
	return graph.Of(network)
}

func total(runs []Run) (metres float64, links int64) {
	for _, run := range runs {
		metres += run.Metres * float64(run.Links)
		links += run.Links
	}
	return metres, links
}

// randomlyLaidOut returns a random graph with one of the four kinds of layout.
func randomlyLaidOut(seed uint64) *graph.Graph {
	random := rand.New(rand.NewPCG(seed, 1))
	var axes []graph.Axis
	routers := 1
	for range 1 + random.IntN(3) {
		axes = append(axes, graph.Axis{Size: 1 + random.IntN(36/routers+1), Kind: graph.AxisKind(random.IntN(4))})
		routers *= axes[len(axes)-1].Size
	}
	g := graphtest.Random(seed, routers, 3*routers, graphtest.Options{OneWay: random.IntN(2) == 0, Uneven: true})
	cells, width := random.Perm(3*routers), 1+random.IntN(routers)
	g.Layout = []graph.Layout{
		{}, {Axes: axes},
		{Block: func(r int32) int32 { return r%int32(width) - 1 }},
		{Point: func(r int32) (x, y int32) { return int32(cells[r] % width), int32(cells[r] / width) }},
	}[seed%4]
	return g
}

func TestEveryPlanAgreesWithItsPositions(t *testing.T) {
	sites := []Site{Grid{Pitch: 1.5, Folded: true}, Die{Tile: 0.3}, Die{Tile: 0.3, Field: Point{0.7, 1.1}, Gap: 0.05, Folded: true}, room}
	for seed := range uint64(400) {
		g := randomlyLaidOut(seed)
		for _, site := range sites {
			plan, held := placed(t, g, site), map[Point]int32{}
			for r, p := range plan.At {
				_, shared := held[p]
				held[p] += 1 + g.Senders[r]
				if p.X < 0 || p.Y < 0 || p.X > plan.Size.X || p.Y > plan.Size.Y || shared && site != room || held[p] > 10 {
					t.Fatalf("seed %d, %+v: no room for router %d at %v in %v", seed, site, r, p, plan.Size)
				}
			}
			for channel, from := range g.Sources() {
				a, b := plan.At[from], plan.At[g.Targets[channel]]
				want := math.Abs(a.X-b.X) + math.Abs(a.Y-b.Y)
				if site == room {
					if want += 2; a == b {
						want = 0.5
					}
				}
				if got := plan.Runs[plan.RunOf[channel]].Metres; math.Abs(got-want) > 1e-11 {
					t.Fatalf("seed %d, %+v: channel %d is %g m, want %g", seed, site, channel, got, want)
				}
			}
			_, links := total(plan.Runs)
			if _, drops := total(plan.Drops); links != g.Count().Links || drops != int64(g.Endpoints()) {
				t.Fatalf("seed %d, %+v: %d links and %d of endpoints for %+v", seed, site, links, drops, g.Count())
			}
		}
	}
}

func TestBisectionFindsAHiddenMesh(t *testing.T) {
	for _, name := range []string{"mesh:dims=32x32", "mesh:dims=23x23"} {
		mesh := built(t, name)
		number := rand.New(rand.NewPCG(1, 1)).Perm(mesh.Routers())
		hidden := graph.New(mesh.Routers(), graph.Traits{}, func(link func(a, b int32)) {
			mesh.EachLink(func(_, a, b int32) { link(int32(number[a]), int32(number[b])) })
		}).Attach(func(int32) int { return 1 })
		// A random placement has links of two thirds of the side, and the best one of 1.
		metres, links := total(placed(t, hidden, Grid{Pitch: 1}).Runs)
		if t.Log(metres / float64(links)); metres > 2*float64(links) {
			t.Errorf("%s: %d links take %g m", name, links, metres)
		}
	}
}

func TestADieIsTheSameForEveryShapeOfASize(t *testing.T) {
	for name, want := range map[string]struct{ wire, drop float64 }{
		"mesh:dims=8x8":     {112, 0.5},
		"mesh:dims=4x4,p=4": {24 * 2, 1},
		"line:n=64":         {63, 0.5},
		"ring:n=64":         {64 + 3*2, 0.5}, // the outer lane takes two more at each turn
		"mesh:dims=1,p=64":  {0, 4},
	} {
		plan := placed(t, built(t, name), Die{Tile: 1, Folded: true})
		if wire, _ := total(plan.Runs); plan.Size != (Point{8, 8}) || wire != want.wire || plan.Drops[0].Metres != want.drop {
			t.Errorf("%s: a die of %v with %g of wire and %g to an endpoint, want %+v", name, plan.Size, wire, plan.Drops[0].Metres, want)
		}
	}
}

func TestARoomKeepsGroupsAndBricksTogether(t *testing.T) {
	for name, want := range map[string]int64{
		"dragonfly:a=3,h=2,p=1": 7 * 3,          // every link within a group
		"torus:dims=8x8":        16 * 4,         // squares of 2 x 2
		"hyperx:dims=4x4x4":     16 * 4 * 3 / 2, // cliques of 4
	} {
		inRack := int64(0)
		for _, run := range placed(t, built(t, name), room).Runs {
			if run.Metres == room.InRack {
				inRack += run.Links
			}
		}
		if inRack != want {
			t.Errorf("%s: %d links stay in their rack, want %d", name, inRack, want)
		}
	}
}

func TestEndpointsSpillIntoTheRacksBeside(t *testing.T) {
	// A switch and 27 endpoints take three racks, so two thirds of the cables leave the middle one.
	if metres, _ := total(placed(t, built(t, "mesh:dims=1,p=27"), room).Drops); metres != 9*0.5+18*(1+2) {
		t.Errorf("the endpoints' cables take %g m", metres)
	}
}

func TestZOrderSortsByInterleavedBits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	l := points(2000, func(int32) (x, y int32) { return random.Int32N(100), random.Int32N(5000) })
	var keys []int32
	for _, r := range l.zOrder() {
		key := int32(0)
		for bit := 12; bit >= 0; bit-- {
			key = key<<2 | l.cells[r].x>>bit&1<<1 | l.cells[r].y>>bit&1
		}
		keys = append(keys, key)
	}
	if !slices.IsSorted(keys) || len(slices.Compact(slices.Sorted(slices.Values(l.zOrder())))) != 2000 {
		t.Errorf("not every cell once and in order: %v", keys)
	}
}
