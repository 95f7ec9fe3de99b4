// Package bypass takes dimension-order routes round the damage in a mesh or a
// torus, after Boppana and Chalasani, "Fault-tolerant wormhole routing algorithms
// for mesh networks" (1995). Routers have their numbers in the intact grid.
//
// The ideal route of a packet is that of dimension order in the intact grid.
// The packet keeps to it wherever it can. A gap is a piece of an ideal route that
// cannot be taken, and each gap has one or two fixed paths round it, its bypasses.
// With router x dead, a packet that heads east from a to b may go over 1, 2 and 3:
//
//	1 2 3
//	a x b
//
// Each hop serves a heading. It goes straight in that heading, in class 0, or
// aside along the next axis, in class 1 for a plus heading and 2 for a minus
// one. The headings that a packet serves only rise, and while it serves one it
// never moves against it or turns back, so no channels wait in a cycle. A torus
// has twice the classes, for before and after the wrap link of the heading served.
//
// Some healthy routers lie in pockets of the damage, from which no such path
// leads. The others are the core. A pocket's routers hang in a tree from a
// router of the core, their gate, and only their own packets enter it. So no
// healthy router is switched off.
//
// A Plan is a table. The rule in route.go reads it, and the deadlock proof and
// the load take nothing on trust from the search that filled it.
package bypass

import "toposweep/internal/graph"

// None stands for no router.
const None = graph.Dead

// Plan is the routes of one damaged grid. It is read-only.
type Plan struct {
	Grid
	// Gate gives each router the one of the core that stands for it, which may be
	// itself. It is None for one that is dead or cut off.
	Gate []int32
	// Parent gives a pocket's router the next one towards its gate, and Pockets lists those routers, parents first.
	Parent  map[int32]int32
	Pockets []int32
	Gaps    []*Gap

	// open has a bit for each heading in which a live link leads from a router of the core to another.
	open  []uint64
	torus bool
	gapOf map[Ends]*Gap
	// steps has those that leave each router, by their labels.
	steps map[int32][]*Step
}

// Ends names a gap. Its ideal route leaves From in the heading First, and enters To in the heading Last.
type Ends struct {
	From, To    int32
	First, Last Heading
}

// Gap is a piece of ideal routes, from a router of the core whose next hop is
// not open. It ends at the first router of the core from which the route can go
// straight on, or where it is done with the axis that it came along.
type Gap struct {
	Ends
	// Share is how much of a pair's flow comes this way after the ties on the axes between First's and Last's.
	Share float64
	// Bypasses holds the first step of each. They share the flow evenly.
	Bypasses []*Step
}

// Step is a hop of a bypass. Bypasses that end alike share their steps.
type Step struct {
	From          int32
	Along, Serves Heading
	// Next is nil at the end.
	Next *Step
	// label tells the steps that leave one router apart.
	label int
}

// InCore reports whether ideal routes may pass a router.
func (p *Plan) InCore(router int32) bool { return p.Gate[router] == router }

// Open reports whether a router of the core can send straight on in a heading.
func (p *Plan) Open(router int32, h Heading) bool { return p.open[router]>>h&1 == 1 }

// Hops returns those that a gap's ideal route makes in its First or its Last heading.
func (p *Plan) Hops(gap Ends, h Heading) int32 {
	a := p.Grid[h.Axis()]
	return a.Ahead(a.Coordinate(gap.From), a.Coordinate(gap.To), h.Sign())
}

// Wraps reports whether a gap's ideal route takes the wrap link in its First or its Last heading.
func (p *Plan) Wraps(gap Ends, h Heading) bool {
	a := p.Grid[h.Axis()]
	return (a.Coordinate(gap.To)-a.Coordinate(gap.From))*h.Sign() < 0
}

// Find returns a gap, or nil if the plan lacks it.
func (p *Plan) Find(ends Ends) *Gap { return p.gapOf[ends] }

// EachGap visits the gaps of all ideal routes between routers of the core, from
// the grid and its open hops alone, while visit returns true. Ends come twice
// where a tie leads to them both ways round a ring. With straight set, it leaves
// out the gaps in which the route turns.
func (p *Plan) EachGap(straight bool, visit func(ends Ends, share float64) bool) {
	going := true
	var extend func(gap Ends, share float64)
	extend = func(gap Ends, share float64) {
		axis := gap.Last.Axis()
		for hops := int32(1); going && p.Grid[axis].Share(hops) > 0; hops++ {
			gap.To, _ = p.Step(gap.To, gap.Last)
			if gap.To == None {
				return
			}
			if p.InCore(gap.To) {
				going = visit(gap, share)
				if p.Open(gap.To, gap.Last) {
					return
				}
				continue
			}
			turned, turning := gap, share
			if gap.Last != gap.First {
				turning *= p.Grid[axis].Share(hops)
			}
			for turned.Last = plusAlong(axis + 1); !straight && turned.Last < p.Headings(); turned.Last++ {
				extend(turned, turning)
			}
		}
	}
	all := uint64(1)<<p.Headings() - 1
	for router := range int32(len(p.open)) {
		if p.open[router] == all || !p.InCore(router) {
			continue
		}
		for h := range p.Headings() {
			if !p.Open(router, h) {
				extend(Ends{From: router, To: router, First: h, Last: h}, 1)
			}
		}
	}
}
