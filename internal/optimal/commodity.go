package optimal

import (
	"cmp"
	"slices"
)

// commodity is some of the traffic, as a mix of routes whose shares add up to 1.
type commodity []route

// route is one way to carry a whole commodity: a path, some trees, or a mix of those.
type route struct {
	resources []int32
	amounts   []float64
	share     float64
	// cost is the sum of amount x length, when it was last needed.
	cost float64
}

// tally sums amounts by resource, and remembers which it has touched.
type tally struct {
	amounts []float64
	listed  []bool
	touched []int32
}

func newTally(resources int) tally {
	return tally{amounts: make([]float64, resources), listed: make([]bool, resources)}
}

func (t *tally) add(resource int32, amount float64) {
	if !t.listed[resource] {
		t.listed[resource] = true
		t.touched = append(t.touched, resource)
	}
	t.amounts[resource] += amount
}

func (t *tally) addRoute(r *route, times float64) {
	for i, k := range r.resources {
		t.add(k, float64(times*r.amounts[i]))
	}
}

// take empties the tally into a route, whose memory it reuses.
func (t *tally) take(r *route) {
	r.resources, r.amounts = r.resources[:0], r.amounts[:0]
	for _, k := range t.touched {
		if t.amounts[k] != 0 {
			r.resources = append(r.resources, k)
			r.amounts = append(r.amounts, t.amounts[k])
		}
		t.amounts[k], t.listed[k] = 0, false
	}
	t.touched = t.touched[:0]
}

// The operations for each resource of a route that is priced, and of one that flow is shifted from.
const priceWork, shiftWork = 2, 30

// offer gives a commodity the route in the tally, unless it has one as short.
func (f *flow) offer(c *commodity, isPair bool) {
	offered := &f.scratch
	f.tally.take(offered)
	if len(*c) == 0 {
		*c = append(*c, route{resources: slices.Clone(offered.resources), amounts: slices.Clone(offered.amounts), share: 1})
		f.move(offered, 1)
		return
	}
	best := f.cheapest(*c)
	cost := f.cost(offered)
	if isPair {
		f.shortest += cost
		for _, r := range *c {
			f.paid += float64(r.share * r.cost)
		}
	}
	if cost < (*c)[best].cost*(1-rounding) {
		best = len(*c)
		*c = append(*c, route{resources: slices.Clone(offered.resources), amounts: slices.Clone(offered.amounts), cost: cost})
	}
	f.shiftTo(c, best)
	if len(*c) > pairRoutes || !isPair && len(*c) > bundleRoutes {
		f.mergeLightest(c)
	}
}

// equalise shifts flow onto the shortest of a commodity's routes.
func (f *flow) equalise(c *commodity) {
	if len(*c) > 1 {
		f.shiftTo(c, f.cheapest(*c))
	}
}

// cheapest prices all routes, and returns the index of the shortest.
func (f *flow) cheapest(c commodity) (best int) {
	for i := range c {
		c[i].cost = f.cost(&c[i])
		if c[i].cost < c[best].cost {
			best = i
		}
	}
	return best
}

func (f *flow) cost(r *route) (sum float64) {
	for i, k := range r.resources {
		sum += float64(r.amounts[i] * f.length[k])
	}
	f.operations += float64(priceWork * (len(r.resources) + 4))
	return sum
}

// shiftTo moves flow onto one route from each other in turn, while that lowers
// the potential, and drops the routes that are left with none.
func (f *flow) shiftTo(c *commodity, best int) {
	routes, change := *c, &f.scratch
	for i := range routes {
		from, to := &routes[i], &routes[best]
		if i == best || f.cost(from) <= f.cost(to) {
			continue
		}
		f.tally.addRoute(to, 1)
		f.tally.addRoute(from, -1)
		f.tally.take(change)
		step := f.step(change, from.share)
		f.move(change, step)
		from.share -= step
		to.share += step
		f.operations += float64(shiftWork * (len(from.resources) + 2))
	}
	*c = slices.DeleteFunc(routes, func(r route) bool { return r.share == 0 })
}

// mergeLightest replaces the two routes with the least share by their mix, which leaves the flow as it is.
func (f *flow) mergeLightest(c *commodity) {
	routes := *c
	slices.SortStableFunc(routes, func(a, b route) int { return cmp.Compare(b.share, a.share) })
	last := len(routes) - 1
	kept, dropped := &routes[last-1], &routes[last]
	share := kept.share + dropped.share
	f.tally.addRoute(kept, kept.share/share)
	f.tally.addRoute(dropped, dropped.share/share)
	f.tally.take(kept)
	kept.share = share
	*c = slices.Delete(routes, last, last+1)
}
