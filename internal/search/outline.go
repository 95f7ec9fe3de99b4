package search

import (
	"cmp"
	"math"

	"toposweep/internal/graph"
)

// outline is what formulas tell of a shape that is not built. Its figures need
// only rise and fall with the true ones: predictions correct them by evaluated neighbours.
type outline struct {
	counts graph.Counts
	// switches counts the routers of one copy by their ports.
	switches             []switchKind
	railNetworks, planes int32
	// uniform is the busiest channel's load under uniform traffic, and worst that
	// under the worst permutation, both on direct routes.
	uniform, worst float64
	hops, diameter float64
	// halving is the load that uniform traffic puts on the links between the two halves of the network.
	halving float64
	// guessed says that the hops are the least that the degree allows, for lack of a formula.
	guessed bool
	// form tells apart shapes that are laid out differently, such as grids by their dimensions.
	form float64
}

type switchKind struct{ count, ports int32 }

func outlineOf(bp *graph.Blueprint) outline {
	one := bp.Held().Counts
	one.Endpoints, one.EndpointsPerRouter = one.Endpoints/int64(bp.RailCount()), bp.Counts.EndpointsPerRouter
	o := outline{counts: one, railNetworks: int32(bp.RailCount()), planes: int32(bp.PlaneCount())}
	switch {
	case bp.Grid != nil:
		o.describeGrid(bp.Grid.Axes)
	case bp.Groups != nil:
		o.describeGroups(bp.Groups)
	case bp.Levels != nil:
		o.describeLevels(bp.Levels)
	default:
		o.guessed = true
		o.describeEvenLoad(mooreBound(one))
	}
	o.halving = cmp.Or(o.halving, o.uniform)
	if o.switches == nil {
		o.switches = usualSwitches(one)
	}
	if o.railNetworks > 1 {
		o.worst = float64(o.railNetworks) * max(1, o.worst) // a whole domain may send to one rail
	}
	o.counts = bp.Counts
	return o
}

// usualSwitches has as many routers of the full radix as the ports allow, and the rest with the fewest ports.
func usualSwitches(c graph.Counts) []switchKind {
	fewest := min(c.DegreeMin+c.EndpointsPerRouter, c.Ports/c.Routers)
	if fewest >= c.Radix {
		return []switchKind{{int32(c.Routers), int32(c.Radix)}}
	}
	if c.DegreeMax-c.DegreeMin > 1 && c.Endpoints == c.Routers*c.EndpointsPerRouter {
		// In a mesh, most routers lie between the extremes.
		fewest = c.Ports / c.Routers
		fuller := c.Ports % c.Routers
		return []switchKind{{int32(fuller), int32(fewest + 1)}, {int32(c.Routers - fuller), int32(fewest)}}
	}
	full := (c.Ports - fewest*c.Routers) / (c.Radix - fewest)
	return []switchKind{{int32(full), int32(c.Radix)}, {int32(c.Routers - full), int32(fewest)}}
}

// describeGrid follows dimension-order routes. A channel of one axis is open to the
// senders that differ in the axes before it, and to the receivers that differ in those after it.
func (o *outline) describeGrid(axes []graph.Axis) {
	p := float64(o.counts.EndpointsPerRouter)
	before, after := 1.0, float64(o.counts.Routers)
	for _, axis := range axes {
		k := float64(axis.Size)
		after /= k
		if axis.Size > 1 {
			row := rowOf(axis, before, after)
			o.uniform = max(o.uniform, p*row.uniform/float64(axis.Trunk))
			o.worst = max(o.worst, p*row.worst/float64(axis.Trunk))
			o.hops += row.hops
			o.diameter += row.diameter
		}
		before *= k
	}
	o.form = float64(len(axes))/2 + math.Log(float64(axes[0].Size)/float64(axes[len(axes)-1].Size))/2
}

// rowOf gives the figures of one axis, for one endpoint on a router and single links.
func rowOf(axis graph.Axis, before, after float64) outline {
	k := float64(axis.Size)
	half := float64(axis.Size / 2)
	across := half * (k - half)
	// A channel serves x senders and the receivers of the other reach-x places.
	matched := func(reach float64) float64 {
		x := math.Floor(reach * after / (before + after))
		return max(before*x, after*(reach-x-1))
	}
	switch axis.Kind {
	case graph.Clique:
		return outline{uniform: 1 / k, worst: min(before, after), hops: 1 - 1/k, diameter: 1}
	case graph.Ring:
		return outline{uniform: across / k / 2, worst: min(before, after) * (k - 1) / 2, hops: across / k, diameter: half}
	case graph.OneWayRing:
		return outline{uniform: (k - 1) / 2, worst: k - 1, hops: (k - 1) / 2, diameter: k - 1}
	}
	return outline{uniform: across / k, worst: matched(k), hops: (k - 1/k) / 3, diameter: k - 1}
}

// describeGroups follows local, global, local routes.
func (o *outline) describeGroups(g *graph.Groups) {
	p, groups, trunk := float64(o.counts.EndpointsPerRouter), float64(g.Count), float64(g.Trunk)
	holders := g.Size - g.Leaves
	ports := g.Trunk * (g.Count - 1)
	each, fuller := ports/holders, ports%holders
	a := float64(holders)
	// The fullest holder has so much of a group's traffic to all groups, and of that to one.
	toAll := math.Ceil(float64(ports)/a) / trunk / groups
	toOne := math.Ceil(trunk/a) / trunk
	o.uniform, o.worst = a*p/groups/trunk, a*p/trunk
	o.halving = o.uniform
	o.diameter, o.form = 3, math.Log(a)
	ownPorts := int32(o.counts.DegreeMax) - int32(each+min(fuller, 1))
	if g.Leaves == 0 {
		ownPorts += int32(p)
		second := toAll
		if fuller == 1 {
			second = float64(each) / trunk / groups
		}
		o.uniform = max(o.uniform, p*(toAll+second+1/(a*groups)))
		o.worst = max(o.worst, p*max(1, 2*toOne))
		o.hops = (1-1/groups)*(3-2/a) + (1-1/a)/groups
	} else {
		ownPorts = int32(g.Leaves)
		o.switches = []switchKind{{int32(g.Count * g.Leaves), int32(holders) + int32(p)}}
		o.uniform = max(o.uniform, p*(toAll+(1-1/a)/(a*groups)))
		o.worst = max(o.worst, p*toOne)
		o.hops = 3*(1-1/groups) + 2*(1-1/a)/groups
	}
	o.switches = append(o.switches,
		switchKind{int32(g.Count * fuller), ownPorts + int32(each+1)},
		switchKind{int32(g.Count * (holders - fuller)), ownPorts + int32(each)})
}

// describeLevels spreads what leaves a unit evenly over its uplinks.
func (o *outline) describeLevels(levels []graph.Level) {
	n := float64(o.counts.Endpoints)
	for _, level := range levels {
		o.switches = append(o.switches, switchKind{int32(level.Switches), int32(level.Ports)})
		if level.Uplinks == 0 {
			continue
		}
		inside, uplinks := float64(level.Endpoints), float64(level.Uplinks)
		o.uniform = max(o.uniform, inside*(n-inside)/n/uplinks)
		o.worst = max(o.worst, min(inside, n-inside)/uplinks/(1-level.Unshared))
		if level.Unshared > 0 {
			o.form += 0.5 // its uniform load is uneven too, which no formula here covers
		}
		o.hops += 2 * (1 - inside/n)
		o.diameter += 2
	}
	o.form += float64(len(levels))
}

// describeEvenLoad spreads the traffic over all channels alike. A permutation can keep a whole router's on one route.
func (o *outline) describeEvenLoad(hops, diameter float64) {
	c := o.counts
	o.hops, o.diameter = hops, diameter
	o.uniform = float64(c.Endpoints) * hops / float64(max(1, c.Channels))
	o.halving = o.uniform
	o.worst = max(o.uniform, float64(c.EndpointsPerRouter)) * hops
}

// mooreBound is the least mean distance and diameter that the mean degree allows.
func mooreBound(c graph.Counts) (hops, diameter float64) {
	routers := float64(c.Routers)
	degree := float64(c.Channels) / routers
	if degree <= 2 {
		return routers / 4, routers / 2
	}
	left, reached := routers-1, degree
	for left > 0 {
		diameter++
		hops += left / routers
		left -= reached
		reached *= degree - 1
	}
	return hops, diameter
}

// features place a shape among those of its family, so that near ones behave alike.
type features [6]float32

func (o *outline) features() features {
	log := func(x float64) float32 { return float32(math.Log(x + epsilon)) }
	c := o.counts
	return features{
		log(float64(c.EndpointsPerRouter)), log(float64(c.Channels) / float64(c.Routers)),
		log(o.uniform), log(o.worst) / 2, 2 * log(o.hops), float32(o.form),
	}
}

func (f *features) distance(other *features) (squared float32) {
	for i, value := range f {
		gap := value - other[i]
		squared += float32(gap * gap)
	}
	return squared
}
