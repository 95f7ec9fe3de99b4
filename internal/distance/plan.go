package distance

import (
	"slices"
	"sync"

	"toposweep/internal/work"
)

type strategy uint8

const (
	byQueue strategy = iota
	bySweep
	byWave
)

// plan is one way to search from a set of sources.
type plan struct {
	*network
	strategy strategy
	batches  []batch
	// order holds all routers, in classes, as a bitset search lays them out.
	order []batch
	// mirrored says that d(u,v) = d(v,u), and that every target is a source too.
	mirrored bool
	pull     kernel
	push     pusher
	layout   func() *layout
	// operations is estimated from the graph alone.
	operations float64
}

// searcher is one core's state for a plan.
type searcher interface {
	// count adds the pairs from one batch. Unless the network has sides, an
	// endpoint's pair with itself is among them. Items must ascend.
	count(item int, into *histogram)
	release()
}

// run searches from every batch and returns all pairs. Unless it is nil, each
// gets every batch's own, on any core.
func (p *plan) run(b work.Budget, each func(item int, pairs histogram)) (histogram, error) {
	return p.runItems(b, len(p.batches), func(item int) int { return item }, each)
}

// runItems is run for the batches that an ascending function picks.
func (p *plan) runItems(b work.Budget, count int, pick func(i int) int, each func(item int, pairs histogram)) (histogram, error) {
	type core struct {
		searcher
		total, last histogram
	}
	cores, err := work.Each(b, count, func() *core {
		if p.strategy == byQueue {
			return &core{searcher: queueSearch{p, newSurvey(p.g)}}
		}
		return &core{searcher: newBitsetSearch(b.Context, p, p.layout())}
	}, func(c *core, i int) {
		item := pick(i)
		c.last = c.last[:0]
		c.count(item, &c.last)
		if p.ownReceivers == nil {
			batch := p.batches[item]
			c.last[0] -= batch.weight * uint64(len(batch.routers))
		}
		c.total.merge(c.last)
		if each != nil {
			each(item, c.last)
		}
	})
	var total histogram
	for _, c := range cores {
		total.merge(c.total)
		c.release()
	}
	return total, err
}

// cheapestPlan returns the best way to search from the sources.
func (n *network) cheapestPlan(b work.Budget, s sources) *plan {
	byNumber := n.numberOrder()
	best := n.sweepPlan(byNumber, n.batchesIn(byNumber, s, batchSize))
	if n.wavesMayPay(b, best) {
		// Consecutive numbers are often neighbours, and in a hypercube the best batches.
		probes := n.waveProbes()
		orders := [][]batch{byNumber}
		if meanSpread(probes, best.batches) > 1.25*ballSpread(probes, int(batchSize/n.visits(1))) {
			orders = append(orders, n.cluster(byNumber))
		}
		// A wave wins a near tie, as it keeps to fewer lines at a time.
		bar := 1.2 * best.operations
		for _, order := range orders {
			if p := n.wavePlan(order, n.batchesIn(order, s, batchSize), probes); p.operations < bar {
				best, bar = p, p.operations
			}
		}
	}
	if float64(s.count)*n.queueCost() < best.operations {
		return n.queuePlan(n.batchesIn(byNumber, s, 1))
	}
	best.mirrored = !s.symmetric && n.isReversible()
	return best
}

// wavesMayPay says whether to spend the dozen searches that planning waves takes.
func (n *network) wavesMayPay(b work.Budget, sweep *plan) bool {
	const lowDiameter, planningSearches = 8, 40
	return n.pulledLevels() > lowDiameter && sweep.operations > planningSearches*n.queueCost() &&
		b.Allows(float64(len(sweep.batches))*n.queueCost())
}

func (n *network) queuePlan(batches []batch) *plan {
	return &plan{network: n, strategy: byQueue, batches: batches, operations: float64(len(batches)) * n.queueCost()}
}

func (n *network) bitsetPlan(how strategy, order, batches []batch, costPerBatch float64) *plan {
	p := &plan{network: n, strategy: how, order: order, batches: batches, pull: fastestKernel(), push: fastestPusher()}
	// Laying the network out costs about as much as a queue search.
	p.operations = sum(float64(len(batches))*costPerBatch, n.queueCost())
	p.layout = sync.OnceValue(func() *layout { return newLayout(p) })
	return p
}

func (n *network) sweepPlan(order, batches []batch) *plan {
	return n.bitsetPlan(bySweep, order, batches, n.sweepCost())
}

// sweepCost is the operations for one batch. The pushes count as one more pass.
func (n *network) sweepCost() float64 {
	return n.passCost(float64(n.g.Routers())) * (n.visits(float64(n.pulledLevels())) + 1)
}

// wavePlan estimates from the probes how many levels a group stays in the search.
func (n *network) wavePlan(order, batches []batch, probes []*survey) *plan {
	// A group waits for the wave to cross the one before it, and is then crossed itself.
	levels := 1 + meanSpread(probes, batches) + 2*meanSpread(probes, split(order, groupSize))
	inWave := min(float64(n.g.Routers()), levels*float64(slices.Max(n.widths)))
	return n.bitsetPlan(byWave, order, batches, n.passCost(inWave)*(n.visits(levels)+1))
}

// passCost is the operations to visit every router once, while so many lines are in use.
func (s scale) passCost(lines float64) float64 {
	return (s.channels + 2*s.routers) * lineCost(lines)
}

// pulledLevels estimates the levels that a sweep has left after its pushes.
func (n *network) pulledLevels() int {
	for level, width := range n.widths {
		if batchSize*float64(width) > pushShare*float64(n.g.Routers()) {
			return len(n.widths) - 1 - level
		}
	}
	return len(n.widths) - 1
}

// visits returns how often a router is visited in so many levels.
func (n *network) visits(levels float64) float64 {
	if n.bipartite {
		return levels / 2
	}
	return levels
}

// nearLines is the most lines that are mostly found in a core's own cache.
const nearLines = 1 << 15

// lineCost is the operations to read one of so many lines at random: from a
// core's own cache, from the shared one, or from memory.
func lineCost(lines float64) float64 {
	switch {
	case lines <= nearLines:
		return 0.75
	case lines <= 1<<18:
		return 1.25
	default:
		return 5
	}
}

// queueCost is the operations of one queue search, whose state is a sixteenth of a line.
func (s scale) queueCost() float64 {
	return (s.channels + 6*s.routers) * (0.5 + lineCost(s.routers/16))
}

// sum adds without a fused multiply, so that estimates agree on every processor.
func sum(a, b float64) float64 { return float64(a) + float64(b) }

// scale is the size of a network.
type scale struct{ routers, channels float64 }
