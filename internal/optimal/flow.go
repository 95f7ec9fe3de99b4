package optimal

import (
	"cmp"
	"slices"

	"toposweep/internal/demand"
	"toposweep/internal/work"
)

const (
	// Up to maxPairs pairs of routers are each a commodity. Past that, destinations
	// are bundled into as many commodities as have bundleEntries resources together.
	maxPairs      = 1 << 16
	bundleEntries = 1 << 22
	leastBundles  = 16
	// A commodity keeps so many routes, and merges the lightest two beyond that.
	pairRoutes, bundleRoutes = 256, 3
	// maxPasses caps the passes over the routes that there are, between two searches for more.
	maxPasses = 30
	// The least and the most steepness of the potential.
	gentle, steep = 3, 12
)

// flow carries all of the traffic, as the sum of its commodities.
type flow struct {
	*problem
	prices
	bundles []bundle
	tree    *tree
	tally   tally
	// scratch is a route that is being weighed.
	scratch route
	// In the last round, the pairs that are commodities paid so much for their routes, and would have paid shortest for the best.
	paid, shortest float64
	// operations counts the work so far.
	operations float64
}

// bundle is some targets, whose flows are one commodity; or one target, each of whose flows is one.
type bundle struct {
	targets     []target
	byPair      bool
	commodities []commodity
}

func newFlow(p *problem) *flow {
	f := &flow{problem: p, prices: newPrices(p.capacity), tree: newTree(p), tally: newTally(len(p.capacity))}
	for i, part := range p.parts {
		targets := slices.DeleteFunc(slices.Clone(p.targets), func(t target) bool { return t.part != i })
		if len(targets) == 0 {
			continue
		}
		byPair := part.Pairs*float64(len(targets))/float64(len(part.Destinations)) <= maxPairs
		count := len(targets)
		if !byPair {
			count = min(count, max(leastBundles, bundleEntries/max(1, len(p.capacity))))
		}
		bundles := make([]bundle, count)
		for j, t := range targets {
			bundles[j%count].targets = append(bundles[j%count].targets, t)
			bundles[j%count].byPair = byPair
		}
		f.bundles = append(f.bundles, bundles...)
	}
	return f
}

// lowerBound returns the bound that any prices give, with a resource's price shared among its channels as their length.
func (f *flow) lowerBound(b work.Budget, price []float64) (float64, error) {
	length := make([]float64, len(price))
	for k := range length {
		length[k] = price[k] / f.capacity[k]
	}
	costs, operations, failures := make([]float64, len(f.targets)), make([]float64, len(f.targets)), make([]error, len(f.targets))
	_, err := work.Each(b, len(f.targets), func() *tree { return newTree(f.problem) }, func(t *tree, i int) {
		failures[i] = t.grow(f.targets[i], length)
		costs[i], operations[i] = f.targets[i].scale*t.cost(), t.operations
	})
	f.operations += demand.Total(operations)
	if err := cmp.Or(err, cmp.Or(failures...)); err != nil || len(price) == 0 {
		return 0, err
	}
	return demand.Total(costs) / demand.Total(price), nil
}

// steepnessAt returns the steepness at which one pair's flow moves an exponent by
// about 1. Pairs that move it further displace each other, and converge slowly.
func (f *flow) steepnessAt(level float64) float64 {
	return min(max(level*f.pairs/f.offered, gentle), steep)
}

// start routes the commodities one after the other, each round the load of those before it.
func (f *flow) start(b work.Budget, expected float64) error {
	const steps = 16
	f.shuffle(b)
	routed := 0
	for bundles := range slices.Chunk(f.bundles, 1+len(f.bundles)/steps) {
		routed += len(bundles)
		share := float64(routed) / float64(len(f.bundles))
		f.setLevel(max(expected*share, f.busiest(f.load)), f.steepnessAt(expected)*share)
		if err := f.reroute(b, bundles); err != nil {
			return err
		}
	}
	return nil
}

func (f *flow) shuffle(b work.Budget) {
	random := b.Random("optimal", int(f.operations))
	random.Shuffle(len(f.bundles), func(i, j int) { f.bundles[i], f.bundles[j] = f.bundles[j], f.bundles[i] })
}

// improve offers each commodity a route, and then shifts flow among the routes that
// there are. Paths are short, so pairs go on until that has cost as much as the searches.
func (f *flow) improve(b work.Budget) error {
	before := f.operations
	f.paid, f.shortest = 0, 0
	f.shuffle(b)
	if err := f.reroute(b, f.bundles); err != nil {
		return err
	}
	enough := f.operations + (f.operations - before)
	for pass := 0; pass < maxPasses && f.operations < enough; pass++ {
		for _, bundle := range f.bundles {
			if pass > 0 && !bundle.byPair {
				continue
			}
			for i := range bundle.commodities {
				f.equalise(&bundle.commodities[i])
			}
		}
	}
	return b.Context.Err()
}

// reroute offers each commodity its shortest routes, at the lengths that those before it have left.
func (f *flow) reroute(b work.Budget, bundles []bundle) error {
	for i := range bundles {
		bundle := &bundles[i]
		for _, to := range bundle.targets {
			if err := cmp.Or(b.Context.Err(), f.tree.grow(to, f.length)); err != nil {
				return err
			}
			f.operations += f.tree.operations
			if !bundle.byPair {
				f.tree.carryAll(&f.tally, to.scale)
			}
		}
		if !bundle.byPair {
			f.offer(bundle.commodity(0), bundle.byPair)
			continue
		}
		for j, pair := range f.tree.flows {
			f.tree.carry(&f.tally, pair, bundle.targets[0].scale)
			f.offer(bundle.commodity(j), bundle.byPair)
		}
	}
	return nil
}

// commodity returns the bundle's commodity i, which is added when it is first asked for.
func (b *bundle) commodity(i int) *commodity {
	if i == len(b.commodities) {
		b.commodities = append(b.commodities, nil)
	}
	return &b.commodities[i]
}

// recount sums the loads afresh from the routes, so that the upper bound owes nothing to running totals.
func (f *flow) recount() {
	clear(f.load)
	for _, bundle := range f.bundles {
		for _, routes := range bundle.commodities {
			for _, r := range routes {
				for i, k := range r.resources {
					f.load[k] += float64(r.share * r.amounts[i])
				}
				f.operations += float64(2 * len(r.resources))
			}
		}
	}
}
