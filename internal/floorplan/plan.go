// Package floorplan gives routers positions in metres, and links their lengths.
//
// A network's graph.Layout, or recursive bisection where it has none, puts the
// routers on a lattice without units. A Site turns that into metres. The links
// are then tallied by length, so that nothing later has to look at each one.
package floorplan

import (
	"math"
	"math/bits"
	"sync"

	"toposweep/internal/graph"
	"toposweep/internal/work"
)

// Point is a position in metres.
type Point struct{ X, Y float64 }

func (p Point) distance(q Point) float64 { return math.Abs(p.X-q.X) + math.Abs(p.Y-q.Y) }

// Box is a rack or a die.
type Box struct{ Min, Max Point }

// Run counts the links of one length and one rate, in all copies of the network.
type Run struct {
	Metres float64
	// Rate is a multiple of the network's reference rate.
	Rate            float64
	Links, Channels int64
}

// Plan is a placed network. It is read-only.
type Plan struct {
	// Size is the floor's width and depth.
	Size Point
	// At is each router's position. Routers in one rack share one.
	At []Point
	// Runs tallies the links between routers, and RunOf gives each channel's run.
	Runs  []Run
	RunOf []int32
	// Drops tallies the endpoints' own links, of which the longest is LongestDrop.
	Drops       []Run
	LongestDrop float64
	// DropOf gives each endpoint's run among the drops, and then that of each which receives on another router.
	// It is nil outside a room, where one run has the mean length and rate of all.
	DropOf []int32
	// EdgeChannels is the most channels that cross one edge of one tile, on a die.
	EdgeChannels float64
	// Boxes lists the racks or dies, and BoxName says which they are.
	Boxes   func() []Box
	BoxName string
	// Intact is set for a damaged network. At and RunOf then cover what is alive,
	// and the other fields all that was built.
	Intact *Plan
}

// Site is a kind of floor with its dimensions: a Grid, a Die or a Room.
type Site interface {
	place(b work.Budget, g *graph.Graph) (*Plan, error)
}

// Place lays a network out. The plan is remembered on the graph, for each site.
func Place(b work.Budget, g *graph.Graph, site Site) (*Plan, error) {
	return remember(b, g, site, func() (*Plan, error) {
		if g.Mask == nil {
			plan, err := site.place(b, g)
			if err == nil {
				plan.splitByRate(g)
				plan.countCopies(g)
			}
			return plan, err
		}
		intact, err := Place(b, g.Mask.Intact, site)
		if err != nil {
			return nil, err
		}
		plan := *intact
		plan.At = graph.Pick(intact.At, g.Mask.Router)
		plan.RunOf = graph.Pick(intact.RunOf, g.Mask.Channel)
		plan.Intact = intact
		return &plan, nil
	})
}

// remember is graph.Derived for work that can be interrupted, and is then tried again.
func remember[T any](b work.Budget, g *graph.Graph, key any, compute func() (T, error)) (T, error) {
	type memo struct {
		sync.Mutex
		value T
		done  bool
	}
	m := graph.Derived(g, key, func() *memo { return new(memo) })
	m.Lock()
	defer m.Unlock()
	err := b.Context.Err()
	if !m.done && err == nil {
		m.value, err = compute()
		m.done = err == nil
	}
	return m.value, err
}

// Lengths are rounded to this many parts of a metre, so that the same distance
// between different positions is the same number.
const partsOfMetre = 1e12

// measure tallies the links by the Manhattan distance between their routers.
func (p *Plan) measure(g *graph.Graph) {
	// A direct-mapped cache answers for the map nearly always.
	type entry struct {
		parts float64
		run   int32
	}
	cacheBits := min(bits.Len(uint(g.Routers()))+1, 16)
	cache := make([]entry, 1<<cacheBits)
	for i := range cache {
		cache[i].parts = -1
	}
	known := map[float64]int32{}
	p.RunOf = make([]int32, g.Channels())
	for r, from := range p.At {
		row := g.Neighbours(int32(r))
		runOf := p.RunOf[g.Offsets[r]:][:len(row)]
		// Each step takes the parallel channels to one neighbour.
		for first, end := 0, 0; first < len(row); first = end {
			to := row[first]
			parts := math.RoundToEven(from.distance(p.At[to]) * partsOfMetre)
			cached := &cache[math.Float64bits(parts)*0x9e3779b97f4a7c15>>(64-cacheBits)]
			if cached.parts != parts {
				run, ok := known[parts]
				if !ok {
					run = int32(len(p.Runs))
					known[parts] = run
					p.Runs = append(p.Runs, Run{Metres: parts / partsOfMetre})
				}
				*cached = entry{parts, run}
			}
			for ; end < len(row) && row[end] == to; end++ {
				runOf[end] = cached.run
			}
			p.Runs[cached.run].Channels += int64(end - first)
		}
	}
	for i := range p.Runs {
		p.Runs[i].Links = p.Runs[i].Channels
		if !g.OneWay {
			p.Runs[i].Links /= 2
		}
	}
}

// allDrops is one run of all the endpoints' own links. An endpoint that sends
// on one router and receives on another has two one-way links.
func allDrops(g *graph.Graph, metres float64) []Run {
	channels := int64(len(g.SendAt) + len(g.ReceiveAt))
	links := channels
	for e := range min(len(g.SendAt), len(g.ReceiveAt)) {
		if g.SendAt[e] == g.ReceiveAt[e] {
			links--
		}
	}
	return []Run{{Metres: metres, Rate: g.EndpointRates() / float64(max(1, g.Endpoints())), Links: links, Channels: channels}}
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }
