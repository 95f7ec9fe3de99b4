package balance

import (
	"context"
	"iter"
	"math"
	"math/rand/v2"

	"toposweep/internal/graph"
)

// annealer changes single entries of the tables, one column at a time.
type annealer struct {
	*tree
	loads
	reverse []int32
	columns []column
	order   order
	random  *rand.Rand

	// limit is the most descents on a route, and fine the energy of one, for each pair that makes it.
	limit int32
	fine  float64
	// ceiling is a load that no move may pass.
	ceiling int64

	// toGo is the sum of the slopes and fines on each router's route, as of its last visit.
	toGo []float64
	// onRoute holds stamp at the routers of the route that a move would leave.
	onRoute []int64
	stamp   int64
	// feeders are the children of the router that is being tried.
	feeders []int32
	// operations counts the work of the sweeps so far, and repaired the columns that enforce has changed.
	operations float64
	repaired   int
}

// The operations for each router and channel of a visit, each channel that is weighed, and each hop that is followed or priced.
const routerWork, channelWork, weighWork, followWork, priceWork = 130, 8, 30, 8, 40

func newAnnealer(g *graph.Graph, columns []column, o order, random *rand.Rand) *annealer {
	a := &annealer{
		tree: newTree(g), loads: newLoads(g.Channels()), reverse: g.Incoming(), columns: columns, order: o, random: random,
		limit: int32(g.Routers()), ceiling: math.MaxInt64, toGo: make([]float64, g.Routers()), onRoute: make([]int64, g.Routers()),
	}
	a.recount()
	return a
}

func (a *annealer) recount() {
	clear(a.load)
	for i := range a.columns {
		a.open(&a.columns[i], a.order)
		for _, r := range a.downward {
			a.load[a.out[r]] += a.flow[r]
		}
	}
}

// enforce makes limit the most descents on a route, from here on.
func (a *annealer) enforce(limit int32) {
	a.limit, a.fine = limit, 0
	byRank := a.order.inverse()
	for i := range a.columns {
		a.open(&a.columns[i], a.order)
		if a.repair(a.order, byRank, limit) {
			a.repaired++
		}
	}
	if a.repaired > 0 {
		a.recount()
	}
}

// phase yields for each sweep of a stint how far that will have got with it. The last is 1.
func (a *annealer) phase(s stint) iter.Seq[float64] {
	return func(yield func(float64) bool) {
		begun, sweepWork := a.operations, 0.0
		for sweep, progress := 1.0, 0.0; progress < 1; sweep++ {
			before := a.operations
			progress = min(1, max(sweep/s.sweeps, (before+sweepWork-begun)/max(1, s.operations)))
			if !yield(progress) {
				return
			}
			sweepWork = a.operations - before
		}
	}
}

// cool sets the energy for a sweep. It grows steeper, and the loads' jitter falls from a share of the busiest to a part of one pair.
// A stint of fewer than settlingSweeps starts cooler, as it could not undo the disorder.
func (a *annealer) cool(progress, sweeps float64) {
	const (
		firstSteepness, lastSteepness = 4, 32
		firstJitter, lastJitter       = 0.05, 0.3
		settlingSweeps                = 20
	)
	a.adaptMultipliers()
	leisure := min(1, sweeps/settlingSweeps)
	hottest := max(lastJitter, firstJitter*a.busiest()*leisure*leisure)
	a.setLevel(between(firstSteepness, lastSteepness, progress), between(hottest, lastJitter, progress))
}

// shorten takes every shorter route that keeps the loads within a ceiling.
func (a *annealer) shorten(ctx context.Context, ceiling int64) error {
	a.recount()
	a.ceiling = ceiling
	clear(a.multiplier)
	a.setLevel(1, 0)
	return a.sweep(ctx, nil)
}

// sweep tries one move for each entry, from its destination outwards. It shows each column to visited, if that is set.
func (a *annealer) sweep(ctx context.Context, visited func(*tree)) error {
	for i := range a.columns {
		if err := ctx.Err(); err != nil {
			return err
		}
		a.open(&a.columns[i], a.order)
		a.toGo[a.destination] = 0
		for _, r := range a.downward {
			a.refresh(r)
		}
		for _, r := range a.downward {
			a.refresh(r)
			a.try(r)
		}
		a.operations += float64(routerWork*a.g.Routers() + channelWork*a.g.Channels())
		if visited != nil {
			visited(a.tree)
		}
	}
	return nil
}

func (a *annealer) refresh(r int32) {
	descent := a.countAhead(r, a.order)
	a.toGo[r] = a.toGo[a.parent[r]] + a.slope[a.out[r]] + float64(a.fine*float64(descent))
}

func (a *annealer) findFeeders(r int32) {
	a.feeders = a.feeders[:0]
	entering := a.reverse[a.g.Offsets[r]:]
	for i, far := range a.g.Neighbours(r) {
		if a.out[far] == entering[i] {
			a.feeders = append(a.feeders, far)
		}
	}
}

// turnsInto returns what leaving by a channel means for the feeders' routes: the
// most descents that one has then made, and the flow that descends here.
func (a *annealer) turnsInto(out int32) (behind int32, descending int64) {
	for _, child := range a.feeders {
		descent := a.order.descent(a.out[child], out)
		behind = max(behind, a.behind[child]+descent)
		descending += int64(descent) * a.flow[child]
	}
	return behind, descending
}

// try draws how much the energy may rise, and then one of the router's channels that, by the
// slopes, keeps within that. The energy is convex, so the slopes seldom rule out a move that would pass.
func (a *annealer) try(r int32) {
	a.findFeeders(r)
	_, descending := a.turnsInto(a.out[r])
	allowance := float64(a.heat*a.random.ExpFloat64()) + float64(a.fine*float64(descending))
	perPair := 1 / float64(max(1, a.flow[r]))
	const rounding = 1e-9
	dearest := a.toGo[r] + float64(allowance*perPair) - rounding

	choice, margins := int32(none), 0.0
	for i, far := range a.g.Neighbours(r) {
		c := a.g.Offsets[r] + int32(i)
		margin := dearest - a.slope[c] - a.toGo[far]
		if margin <= 0 || c == a.out[r] || a.parent[far] == r {
			continue
		}
		a.operations += weighWork
		descent := a.order.descent(c, a.out[far])
		behind, turning := a.turnsInto(c)
		margin -= float64(a.fine * (float64(descent) + float64(float64(turning)*perPair)))
		if margin <= 0 || behind+descent+a.ahead[far] > a.limit {
			continue
		}
		margins += margin
		if a.random.Float64()*margins <= margin {
			choice = c
		}
	}
	if choice == none {
		return
	}
	behind, turning := a.turnsInto(choice)
	change, ok := a.weigh(r, choice)
	if ok && behind+change.descents <= a.limit && change.energy+float64(a.fine*float64(turning)) <= allowance {
		a.move(r, choice, change.junction, behind)
	}
}

// change is what comes of a router's leaving by another channel.
type change struct {
	// junction is where the route joins the one that it leaves.
	junction int32
	// descents are those ahead, and energy includes their fines.
	descents int32
	energy   float64
}

// weigh follows both routes. It reports false if the other loops, or passes the ceiling.
func (a *annealer) weigh(r, channel int32) (change, bool) {
	flow := a.flow[r]
	a.stamp++
	before := int32(0)
	for at := r; at != a.destination; at = a.parent[at] {
		a.onRoute[a.parent[at]] = a.stamp
		before += a.order.descent(a.out[at], a.out[a.parent[at]])
		a.operations += followWork
	}
	after := change{junction: none}
	for c := channel; c != none; c = a.out[a.g.Targets[c]] {
		at := a.g.Targets[c]
		a.operations += followWork
		if at == r || after.junction == none && a.load[c] > a.ceiling-flow {
			return after, false
		}
		after.descents += a.order.descent(c, a.out[at])
		if after.junction != none {
			continue
		}
		after.energy += a.rise(c, flow)
		a.operations += priceWork
		if a.onRoute[at] == a.stamp {
			after.junction = at
		}
	}
	for at := r; at != after.junction; at = a.parent[at] {
		after.energy += a.rise(a.out[at], -flow)
	}
	after.energy += float64(a.fine * float64(flow*int64(after.descents-before)))
	return after, true
}

func (a *annealer) move(r, channel, junction, behind int32) {
	a.carry(r, junction, -a.flow[r])
	a.set(r, channel)
	a.carry(r, junction, a.flow[r])
	a.behind[r] = behind
	for at := r; a.parent[at] != a.destination; at = a.parent[at] {
		parent := a.parent[at]
		behind = a.behind[at] + a.order.descent(a.out[at], a.out[parent])
		if behind <= a.behind[parent] {
			break
		}
		a.behind[parent] = behind
	}
	a.refresh(r)
}

// carry adds flow to the route from r, as far as a junction.
func (a *annealer) carry(r, junction int32, flow int64) {
	for at := r; at != junction; at = a.parent[at] {
		a.add(a.out[at], flow)
		if at != r {
			a.flow[at] += flow
		}
		a.operations += priceWork / 2
	}
}
