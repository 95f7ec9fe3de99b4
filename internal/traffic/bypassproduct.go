// The load of a routing.Bypassing, for a demand such as uniform traffic, in which
// each router s sends from[s]*to[d] to each d. No pair is looked at:
//
//   - An open channel carries what it would in the intact grid, with each pocket's traffic moved to its gate.
//   - The sources of a gap lie behind it, and its destinations ahead, so its flow is a product of sums.
//   - A bypass may pass a packet's destination before its own end. The rest of that flow is taken off again.

package traffic

import (
	"slices"

	"toposweep/internal/bypass"
	"toposweep/internal/demand"
	"toposweep/internal/routing"
	"toposweep/internal/work"
)

func (l *bypassLoader) addProduct(b work.Budget, d *demand.Demand) error {
	from, to := make([]float64, len(l.Gate)), make([]float64, len(l.Gate))
	for r := range int32(l.g.Routers()) {
		router := l.g.InWhole(r)
		from[router], to[router] = d.From[r], d.To[r]
		if from[router]+to[router] > 0 && l.Gate[router] == bypass.None {
			return noRoute(l.g, r, l.g.FromWhole(slices.Max(l.Gate)))
		}
	}
	for _, gap := range l.Gaps {
		l.operations += float64(5*(l.Grid[gap.First.Axis()].Size+l.Grid[gap.Last.Axis()].Size) + 40*hopCost)
	}
	if !b.Allows(l.operations) {
		return tooMuch(b, l.operations)
	}
	received := slices.Clone(to)
	l.moveToGates(from, to)
	if err := l.addIdeal(b, demand.Product(from, to, 1)); err != nil {
		return err
	}
	sums := sumsByAxis(l.Grid, from, to)
	var crowd gapCrowd
	for i, gap := range l.Gaps {
		if i%256 == 0 && b.Context.Err() != nil {
			break
		}
		crowd.gather(l.Plan, gap, sums[gap.First.Axis()].sent)
		flow := crowd.flow(sums[gap.Last.Axis()].received) / float64(len(gap.Bypasses))
		for _, first := range gap.Bypasses {
			l.addSteps(first, bypass.None, flow)
			l.takeOffArrivals(&crowd, first, received)
		}
	}
	return b.Context.Err()
}

// moveToGates loads the pockets' trees, and leaves their weights on their gates.
func (l *bypassLoader) moveToGates(from, to []float64) {
	allFrom, allTo := demand.Total(from), demand.Total(to)
	for _, router := range slices.Backward(l.Pockets) {
		parent := l.Parent[router]
		l.addHop(router, parent, float64(from[router]*(allTo-to[router])))
		l.addHop(parent, router, float64(to[router]*(allFrom-from[router])))
		from[parent] += from[router]
		to[parent] += to[router]
		from[router], to[router] = 0, 0
	}
}

// addIdeal adds the load of dimension order in the intact grid, on the channels that are open.
func (l *bypassLoader) addIdeal(b work.Budget, d *demand.Demand) error {
	whole := l.g.Whole()
	dor, err := routing.IdealOf(b, whole)
	if err != nil {
		return err
	}
	ideal, err := carryByDimension(b, whole, dor, d)
	if err != nil {
		return err
	}
	for channel, source := range l.g.Sources() {
		if !l.InCore(l.g.InWhole(source)) || !l.InCore(l.g.InWhole(l.g.Targets[channel])) {
			continue
		}
		original := int32(channel)
		if l.g.Mask != nil {
			original = l.g.Mask.Channel[channel]
		}
		l.load[channel] += ideal.channel[original]
	}
	return nil
}

// takeOffArrivals removes, for each router that a bypass passes, the flow for it that was counted beyond it.
func (l *bypassLoader) takeOffArrivals(crowd *gapCrowd, first *bypass.Step, received []float64) {
	for step := first.Next; step != nil; step = step.Next {
		passed := step.From
		if sent := crowd.sentTo(passed); sent > 0 {
			amount := sent * received[passed] / float64(len(crowd.Bypasses))
			l.addAcrossCore(crowd.To, passed, l.addSteps(step, passed, -amount))
		}
	}
}

// axisSums holds the weights of the routes along one axis. sent is summed over the lower
// axes, and indexed by router/Stride. received is summed over the higher, and indexed by router%(Stride*Size).
type axisSums struct{ sent, received []float64 }

func sumsByAxis(grid bypass.Grid, from, to []float64) []axisSums {
	sums := make([]axisSums, len(grid))
	for i, a := range grid {
		stride, span := int(a.Stride), int(a.Stride*a.Size)
		sums[i] = axisSums{make([]float64, len(from)/stride), make([]float64, span)}
		for router := range from {
			sums[i].sent[router/stride] += from[router]
			sums[i].received[router%span] += to[router]
		}
	}
	return sums
}

// gapCrowd is the sources whose ideal routes may cross one gap.
type gapCrowd struct {
	*bypass.Gap
	plan        *bypass.Plan
	first, last bypass.Axis
	// behind[u] is the weight of those that start the first axis at most u hops before the gap.
	behind []float64
}

// gather sums the sources. If the hop into the gap's start is not open, those further back are in another gap.
func (c *gapCrowd) gather(plan *bypass.Plan, gap *bypass.Gap, sent []float64) {
	*c = gapCrowd{Gap: gap, plan: plan, first: plan.Grid[gap.First.Axis()], last: plan.Grid[gap.Last.Axis()], behind: c.behind[:0]}
	x, sum := c.first.Coordinate(gap.From), 0.0
	row := sent[gap.From/c.first.Stride-x:]
	for _, y := range c.row(c.first, gap.From, gap.First.Reverse()) {
		sum += row[y]
		c.behind = append(c.behind, sum)
	}
}

// row yields the hops and the coordinates from a router on, as far as a route goes
// in a heading. It stops after the router's own if that cannot send straight on.
func (c *gapCrowd) row(a bypass.Axis, router int32, h bypass.Heading) func(yield func(hops, coordinate int32) bool) {
	return func(yield func(hops, coordinate int32) bool) {
		y, open := a.Coordinate(router), c.plan.Open(router, h)
		for hops := int32(0); yield(hops, y) && open && a.Share(hops+1) > 0; hops++ {
			y += h.Sign()
			if y >= 0 && y < a.Size {
				continue
			}
			if !a.Ring {
				return
			}
			y -= h.Sign() * a.Size
		}
	}
}

// flow returns all that crosses the gap.
func (c *gapCrowd) flow(received []float64) (flow float64) {
	lower := c.To % c.last.Stride
	firstHops, lastHops := c.plan.Hops(c.Ends, c.First), c.plan.Hops(c.Ends, c.Last)
	for beyond, y := range c.row(c.last, c.To, c.Last) {
		flow += float64(c.sent(firstHops, lastHops+beyond) * received[lower+y*c.last.Stride])
	}
	return flow
}

// sentTo returns the weight of the sources whose flow for one router crosses the gap.
func (c *gapCrowd) sentTo(router int32) float64 {
	beyond := c.last.Ahead(c.last.Coordinate(c.To), c.last.Coordinate(router), c.Last.Sign())
	if router%c.last.Stride != c.To%c.last.Stride || beyond < 0 || beyond > 0 && !c.plan.Open(c.To, c.Last) {
		return 0
	}
	return c.sent(c.plan.Hops(c.Ends, c.First), c.plan.Hops(c.Ends, c.Last)+beyond)
}

// sent returns the weight that crosses the gap, for a destination so many hops on along the first axis and the last.
func (c *gapCrowd) sent(firstHops, lastHops int32) float64 {
	if c.First == c.Last {
		return c.heading(lastHops)
	}
	return c.heading(firstHops) * c.Share * c.last.Share(lastHops)
}

// heading returns the weight that takes the first heading, for a coordinate so many hops past the gap's start.
func (c *gapCrowd) heading(hops int32) float64 {
	upTo := func(u int32) float64 {
		if u < 0 {
			return 0
		}
		return c.behind[min(int(u), len(c.behind)-1)]
	}
	if !c.first.Ring {
		return upTo(c.first.Size)
	}
	// The two differ by the sources at a tie, which send half.
	return (upTo((c.first.Size-1)/2-hops) + upTo(c.first.Size/2-hops)) / 2
}
