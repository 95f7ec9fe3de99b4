package structure

import (
	"slices"

	"toposweep/internal/graph"
	"toposweep/internal/work"
)

// In a one-way network, the weak points are the routers and channels that
// dominate a receiver as seen from some sender. If all endpoints' routers reach
// each other, every path may as well go through one of them, so its dominators
// forwards and backwards are enough (Italiano, Laura and Santaroni, 2012).
// Otherwise each sender is searched from, or one for each orbit.

// dominatorCost is the operations of finding one source's dominators, in sweeps.
const dominatorCost = 8

// marks are the weak points found so far.
type marks struct {
	router, channel []bool
	// parted says that some sender misses a receiver.
	parted bool
}

func newMarks(g *graph.Graph) *marks {
	return &marks{router: make([]bool, g.Routers()), channel: make([]bool, g.Channels())}
}

// add marks what dominates a receiver from the source. The router spared, if not -1, is not counted as one.
func (m *marks) add(d *dominators, source, spared int32) {
	d.from(source)
	g, reached := d.g, 0
	needed := make([]bool, len(d.nodes)) // whether a node dominates a receiver other than itself
	for v := int32(len(d.nodes) - 1); v >= 1; v-- {
		r := d.nodes[v].router
		receives := g.Receivers[r] > 0 && r != spared
		if receives {
			reached += int(g.Receivers[r])
		}
		if v > 1 && (receives || needed[v]) {
			needed[d.nodes[v].idom] = true
			m.router[r] = m.router[r] || needed[v]
			if c := d.onlyWayIn(v); c >= 0 {
				m.channel[c] = true
			}
		}
	}
	if spared >= 0 {
		reached++
	}
	m.parted = m.parted || reached < len(g.ReceiveAt)
}

func (m *marks) count() weakPoints {
	count := func(marked []bool) (n int64) {
		for _, is := range marked {
			if is {
				n++
			}
		}
		return n
	}
	return weakPoints{connected: !m.parted, bridges: count(m.channel), cutRouters: count(m.router)}
}

func oneWayWeakPoints(b work.Budget, g *graph.Graph) (weakPoints, error) {
	if g.Endpoints() < 2 {
		return weakPoints{connected: true}, nil
	}
	if slices.Equal(g.SendAt, g.ReceiveAt) && reachEachOther(g, -1) {
		return throughOneRouter(g), b.Context.Err()
	}
	senders, symmetries := sendersToSearch(g)
	if !b.Allows(dominatorCost * sweep(g) * float64(len(senders)+len(symmetries))) {
		return weakPoints{}, work.DeclineEffort("a search from each of %d sending routers is beyond the effort", len(senders))
	}
	type state struct {
		*marks
		*dominators
	}
	states, err := work.Each(b, len(senders),
		func() state { return state{newMarks(g), newDominators(g, g.Backward())} },
		func(s state, i int) { s.add(s.dominators, senders[i].router, senders[i].spared) })
	if err != nil {
		return weakPoints{}, err
	}
	all := states[0].marks
	for _, s := range states[1:] {
		all.parted = all.parted || s.parted
		unite(all.router, s.router)
		unite(all.channel, s.channel)
	}
	all.spread(b, g, symmetries)
	return all.count(), b.Context.Err()
}

func unite(into, other []bool) {
	for i, is := range other {
		into[i] = into[i] || is
	}
}

// throughOneRouter finds the weak points of a network whose endpoints all reach each other.
func throughOneRouter(g *graph.Graph) weakPoints {
	root, there, back := g.SendAt[0], newMarks(g), newMarks(g)
	there.add(newDominators(g, g.Backward()), root, -1)
	back.add(newDominators(g.Backward(), g), root, -1)
	unite(there.router, back.router)
	for mirror, c := range g.Incoming() {
		there.channel[c] = there.channel[c] || back.channel[mirror]
	}
	there.router[root] = !reachEachOther(g, root)
	return there.count()
}

// spread marks the images of all that is marked.
func (m *marks) spread(b work.Budget, g *graph.Graph, symmetries []graph.Symmetry) {
	if len(symmetries) == 0 {
		return
	}
	orbits := g.Orbits()
	weak := make([]bool, len(orbits.First))
	for r, orbit := range orbits.Of {
		weak[orbit] = weak[orbit] || m.router[r]
	}
	for r, orbit := range orbits.Of {
		m.router[r] = weak[orbit]
	}
	// Where all of a router's channels are marked, so are those of its whole orbit.
	whole := make([]bool, len(orbits.First))
	for r, orbit := range orbits.Of {
		whole[orbit] = whole[orbit] || !slices.Contains(m.channel[g.Offsets[r]:g.Offsets[r+1]], false)
	}
	var pending [][2]int32
	g.EachLink(func(c, from, to int32) {
		if whole[orbits.Of[from]] {
			m.channel[c] = true
		} else if m.channel[c] {
			pending = append(pending, [2]int32{from, to})
		}
	})
	for done := 0; len(pending) > 0 && (done%(1<<14) != 0 || b.Context.Err() == nil); done++ {
		link := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		for _, symmetry := range symmetries {
			from, to := symmetry.Map(link[0]), symmetry.Map(link[1])
			if c, _ := g.Between(from, to); !m.channel[c] {
				m.channel[c] = true
				pending = append(pending, [2]int32{from, to})
			}
		}
	}
}
