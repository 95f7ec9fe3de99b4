package balance

import (
	"math"
	"slices"

	"toposweep/internal/graph"
	"toposweep/internal/work"
)

// search tries several orders, each from the same tables, and keeps the best.
type search struct {
	b work.Budget
	g *graph.Graph
	// limit is the most descents on a route, and allowed the operations for the whole search.
	limit   int32
	allowed float64

	start  []column
	sweeps float64
	// floor is a load that no tables get below.
	floor int64
}

// outcome is tables with the load of their busiest channel.
type outcome struct {
	columns []column
	order   order
	load    int64
}

// stint is how long one phase of a search may go on.
type stint struct{ sweeps, operations float64 }

// The shares of a one-VC search that go to the ranks of up*/down*, and of each attempt that go to learning.
const upDownShare, learningShare = 0.15, 0.7

// fixedOrderShare is the part of the allowance that a search needs if it has no order to learn.
const fixedOrderShare = 0.7

// cheapAttempts is the most operations for which a search in a fixed order is repeated.
const cheapAttempts = 1.9e9

// learningSweeps is as many as help: past that, another attempt gains more.
const learningSweeps = 70

// run learns orders only if it is told that they may help.
func (s *search) run(columns []column, learns bool) (outcome, error) {
	s.start, s.floor = columns, startShortest(s.g, columns)
	if s.g.Channels() == 0 {
		return outcome{columns: columns}, nil
	}
	s.sweeps = sweepsFor(float64(len(columns)) * float64(s.g.Routers()))
	sweepWork := float64(len(columns)) * visitWork(s.g.Count())
	// Setting up, enforcing the limit and shortening the routes take about this much.
	left := s.allowed - 2*sweepWork
	s.sweeps = max(1, min(s.sweeps, math.Floor(left/sweepWork)))
	if !learns || !canLearn(s.g, left/sweepWork) {
		annealing := stint{s.sweeps, fixedOrderShare * left}
		best, err := s.attempt(0, stint{}, annealing)
		if err != nil {
			return best, err
		}
		// On a small network one pair is several per cent of the load, and chance decides it.
		further := min(maxAttempts-1, int(min(left, cheapAttempts)/(s.sweeps*sweepWork))-1)
		return s.improveOn(best, further, stint{}, annealing)
	}

	learning, annealing := stint{sweeps: min(2*s.sweeps, learningSweeps)}, stint{sweeps: min(s.sweeps, learningSweeps/2)}
	attempts := min(maxAttempts, max(1, int(left/(4*learningSweeps*sweepWork))))
	best, err := s.attempt(0, stint{}, stint{annealing.sweeps, upDownShare * left})
	if err != nil {
		return best, err
	}
	each := (1 - upDownShare) * left / float64(attempts)
	learning.operations, annealing.operations = learningShare*each, (1-learningShare)*each
	return s.improveOn(best, attempts, learning, annealing)
}

// improveOn makes further attempts, on idle cores too, and returns the best outcome.
func (s *search) improveOn(best outcome, attempts int, learning, annealing stint) (outcome, error) {
	if attempts <= 0 || s.isLeast(best.load) {
		return best, nil
	}
	outcomes := make([]outcome, attempts)
	err := work.For(s.b, attempts, func(i int) {
		// An attempt fails only with the context, which For reports.
		outcomes[i], _ = s.attempt(i+1, learning, annealing)
	})
	for _, o := range outcomes {
		if o.load < best.load {
			best = o
		}
	}
	return best, err
}

// hindrance returns by what factor the limit on descents, under up*/down*, raises the busiest
// load of shortest routes, and whether it changes any load at all. In a fat tree it does not.
func (s *search) hindrance(columns []column) (factor float64, some bool) {
	if s.g.Channels() == 0 {
		return 1, false
	}
	startShortest(s.g, columns)
	a := newAnnealer(s.g, columns, upDown(s.g, bestRoot(s.g)), nil)
	busiest, before := a.busiest(), slices.Clone(a.load)
	a.enforce(s.limit)
	return a.busiest() / busiest, !slices.Equal(a.load, before)
}

// isLeast reports whether a load is so near the floor that more work is wasted.
func (s *search) isLeast(load int64) bool { return load <= s.floor+s.floor/512 }

// attempt learns an order, if it has the time for that, and then anneals the tables within it.
func (s *search) attempt(number int, learning, annealing stint) (outcome, error) {
	root := bestRoot(s.g)
	a := newAnnealer(s.g, cloneColumns(s.start), upDown(s.g, root), s.b.Random("balance", number))
	if learning.sweeps > 0 {
		if err := a.learn(s.b.Context, root, learning); err != nil {
			return outcome{}, err
		}
	}
	a.enforce(s.limit)
	best := outcome{cloneColumns(a.columns), a.order, slices.Max(a.load)}
	for progress := range a.phase(annealing) {
		if s.isLeast(best.load) {
			break
		}
		a.cool(progress, annealing.sweeps)
		if err := a.sweep(s.b.Context, nil); err != nil {
			return outcome{}, err
		}
		if load := slices.Max(a.load); load <= best.load {
			best.load = load
			copyColumns(best.columns, a.columns)
		}
	}
	if a.operations == 0 && a.repaired == 0 {
		return best, nil // the routes are still the shortest
	}
	a.columns = best.columns
	return best, a.shorten(s.b.Context, best.load)
}

// bestRoot returns the router with the most links among those with endpoints. From
// a leaf of a fat tree, up*/down* allows every shortest path between leaves.
func bestRoot(g *graph.Graph) (root int32) {
	maxLinks := -1
	for r := range int32(g.Routers()) {
		if links := len(g.Neighbours(r)); g.Receivers[r] > 0 && links > maxLinks {
			root, maxLinks = r, links
		}
	}
	return root
}

// startShortest fills the columns with shortest routes, each the least loaded by the columns
// before it. It returns a load that no tables get below: the mean over the
// channels, or that of a router's own links.
func startShortest(g *graph.Graph, columns []column) (floor int64) {
	var around reach
	routes := newTree(g)
	load, toGo := make([]int64, g.Channels()), make([]int64, g.Routers())
	received := make([]int64, g.Routers())
	var nearestFirst []int32
	total := int64(0)
	for i := range columns {
		c := &columns[i]
		if i == 0 || c.destination != columns[i-1].destination {
			nearestFirst = around.from(g, c.destination)[1:]
		}
		c.ports = slices.Repeat([]uint16{noPort}, g.Routers())
		routes.column, toGo[c.destination] = c, 0
		for _, r := range nearestFirst {
			toGo[r], routes.flow[r] = math.MaxInt64, int64(g.Senders[r])*c.endpoints
			received[c.destination] += routes.flow[r]
			for port, far := range g.Neighbours(r) {
				channel := g.Offsets[r] + int32(port)
				if around.hops[far] < around.hops[r] && load[channel]+toGo[far] < toGo[r] {
					toGo[r] = load[channel] + toGo[far]
					routes.set(r, channel)
				}
			}
		}
		for _, r := range slices.Backward(nearestFirst) {
			load[routes.out[r]] += routes.flow[r]
			routes.flow[routes.parent[r]] += routes.flow[r]
			total += routes.flow[r]
		}
	}
	share := func(pairs int64, channels int) int64 { return (pairs + int64(channels) - 1) / int64(max(1, channels)) }
	floor = share(total, g.Channels())
	for r, pairs := range received {
		floor = max(floor, share(pairs, len(g.Neighbours(int32(r)))))
	}
	return max(0, floor)
}

func cloneColumns(columns []column) []column {
	clone := slices.Clone(columns)
	for i := range clone {
		clone[i].ports = slices.Clone(clone[i].ports)
	}
	return clone
}

func copyColumns(to, from []column) {
	for i := range to {
		copy(to[i].ports, from[i].ports)
	}
}
