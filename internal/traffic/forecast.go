package traffic

import (
	"math"

	"toposweep/internal/demand"
	"toposweep/internal/graph"
	"toposweep/internal/routing"
	"toposweep/internal/work"
)

// Memory returns the most bytes that Measure holds at once under the usual routing
// or any of these, beside the graph itself: those that all cores share, and those of each.
func Memory(bp *graph.Blueprint, routings []routing.Spec) (shared, perCore int64) {
	o, remembered := outlineOf(bp), int64(0)
	for _, spec := range append([]routing.Spec{routing.Usual(bp)}, routings...) {
		paths := spec.Outline(bp).Paths
		m, _ := o.expected(paths, demand.Uniform.Name())
		own, ownPerCore := m.memory.of(bp.Counts)
		if m.charting != nil {
			charts, problem := chartBytes(bp.Counts)
			own, ownPerCore = own+charts, ownPerCore+problem
		}
		// What one routing remembers stays while the next is measured.
		shared, perCore = max(shared, own+remembered), max(perCore, ownPerCore)
		if paths == routing.EveryShortestHop && len(routings) > 1 {
			remembered = 8 * (1 + maxRemembered) * bp.Counts.Channels
		}
	}
	return shared, perCore
}

// chartBytes returns what the adversary's charts and listing hold, and the matching on each core.
func chartBytes(c graph.Counts) (shared, perCore int64) {
	const perPair, perShare = 100, 16
	pairs := c.Routers * c.Routers
	shares := min(pairs, maxShares) * perShare
	return min(pairs*perPair, maxAtlasBytes) + 2*shares, shares
}

// Forecast guesses the operations that the patterns take under all of the
// routings, and whether every load will be computed within the effort.
func Forecast(bp *graph.Blueprint, effort work.Effort, routings []routing.Spec, patterns []demand.Pattern) (operations float64, computed bool) {
	o := outlineOf(bp)
	o.budget.Effort, computed = effort, true
	// Loads that take a search are remembered, so the routings with the same paths share them.
	type piece struct {
		paths   routing.Paths
		pattern string
	}
	done := map[piece]bool{}
	for _, spec := range routings {
		routes := spec.Outline(bp)
		direct, _ := o.expected(routes.Paths, demand.Uniform.Name())
		for i, p := range patterns {
			maySkip := i > 0 && MaySkip(patterns, p, int(o.endpoints))
			outweighed := maySkip && effort != work.Exact
			if maySkip && direct.charting == nil || outweighed && IsShuffled(p) {
				continue
			}
			operations += o.pass()
			if routes.Detours {
				operations += 2 * o.pass()
			}
			for _, pattern := range demandsOf(routes, p) {
				if done[piece{routes.Paths, pattern}] {
					continue
				}
				done[piece{routes.Paths, pattern}] = routes.Paths != routing.OtherPaths
				m, search := o.expected(routes.Paths, pattern)
				if pattern == demand.Adversary.Name() {
					operations += o.attacking(m, PurposeIn(patterns).limits(effort))
					continue
				}
				if outweighed && pattern == p.Name() && search > float64(sparingEffort) {
					search = 10 * o.pass()
				}
				if !o.budget.Allows(search) {
					search, computed = 10*o.pass(), false
				}
				operations += search
			}
		}
	}
	return operations, computed
}

// demandsOf names the patterns whose direct loads make up the load of one.
func demandsOf(routes routing.Outline, p demand.Pattern) []string {
	var names []string
	if routes.Direct {
		names = append(names, p.Name())
	}
	if routes.Detours || p.HasEvenShare() {
		names = append(names, demand.Uniform.Name())
	}
	return names
}

// outline is what a blueprint tells of the work.
type outline struct {
	*graph.Traits
	budget                       work.Budget
	routers, channels, endpoints float64
	// holders is about how many routers have endpoints, and orbits how many kinds of them there are.
	holders, orbits, symmetries float64
	// likeTree and likeRings say that the network seems to fold into a tree, or to be a tree of rings.
	likeTree, likeRings bool
}

func outlineOf(bp *graph.Blueprint) outline {
	c := bp.Counts
	o := outline{
		Traits:  &bp.Traits,
		routers: float64(c.Routers), channels: float64(c.Channels), endpoints: float64(c.Endpoints),
		symmetries: float64(len(bp.Symmetries)),
	}
	o.holders = min(o.routers, math.Ceil(o.endpoints/float64(max(1, c.EndpointsPerRouter))))
	o.orbits = o.holders
	if len(bp.Symmetries) > 0 {
		const many = 4096
		if size := orbitSize(bp.Symmetries, int32(o.holders)-1, many); size < many {
			o.orbits = math.Ceil(o.holders / float64(size))
		} else {
			o.orbits = 1
		}
	}
	o.likeTree = bp.Stages != nil || c.Links < c.Routers ||
		bp.Layout.Block != nil && bp.Groups == nil && o.holders < o.routers && !bp.Provisional
	o.likeRings = c.DegreeMax <= 4 && 20*c.Links < 21*c.Routers && !bp.Provisional
	return o
}

// orbitSize counts the routers that look like one, up to about a limit.
func orbitSize(symmetries []graph.Symmetry, router int32, limit int) int {
	orbit, seen := []int32{router}, map[int32]bool{router: true}
	for head := 0; head < len(orbit) && len(orbit) < limit; head++ {
		for _, symmetry := range symmetries {
			if image := symmetry.Map(orbit[head]); !seen[image] {
				orbit, seen[image] = append(orbit, image), true
			}
		}
	}
	return len(orbit)
}

// pass is the operations that any load takes.
func (o outline) pass() float64 { return 15*o.channels + 60*o.endpoints }

// expected returns the method that Measure is likely to use, and its operations beyond a pass.
func (o outline) expected(paths routing.Paths, pattern string) (m method, operations float64) {
	for m = range methodsFor(o.Traits, paths) {
		operations = m.cost(o, pattern)
		if operations != unlikely {
			break
		}
	}
	return m, operations
}

// isLattice guesses that the network is a lattice of low degree.
func (o outline) isLattice() bool { return o.orbits == 1 && o.channels <= 6*o.routers && !o.likeTree }

// hops is about how far a pair is apart, in a lattice or in a well-mixed network.
func (o outline) hops() float64 {
	degree := o.channels / o.routers
	if o.isLattice() {
		return math.Pow(o.routers, 2/max(4, degree)) * 0.7
	}
	return 1 + math.Log(o.routers)/math.Log(max(2, degree-1))
}

func (o outline) inLanes(destinations float64) float64 {
	return math.Ceil(destinations/groupLanes) * min(o.hops(), 8) * (0.4*o.channels + 4*o.routers)
}

// walking is the cost of following each endpoint's flow through a structure, if the network seems to have it.
func (o outline) walking(likely bool) float64 {
	if !likely {
		return unlikely
	}
	return 20 * o.endpoints * min(o.hops(), 20)
}

// searching is the cost of every shortest hop in a network without structure.
func (o outline) searching(pattern string) float64 {
	if pattern == demand.Uniform.Name() || pattern == "shift" && o.orbits == 1 {
		exact := o.inLanes(o.orbits) + 20*o.symmetries*o.channels
		if o.Random && !prefersExact(o.budget, exact, true) {
			return expanderOperations(o.routers, o.channels)
		}
		return exact
	}
	pairs := min(o.endpoints, o.holders*o.holders)
	if pattern == "shift" {
		pairs = o.holders
	}
	exact := o.inLanes(o.holders)
	switch {
	case !o.isLattice():
		return min(exact, pairs*(100+2*o.hops()*math.Sqrt(o.channels)))
	case prefersExact(o.budget, exact, false):
		return exact
	}
	return min(exact, walkOperations*max(pairs*o.hops(), 800*o.channels))
}

// chartWork is the operations of a survey and of a listing's pass, and the orbits of receivers.
type chartWork struct{ survey, pass, orbits float64 }

func (o outline) shortestCharts() chartWork {
	return chartWork{o.holders * (8*o.channels + 30*o.routers), o.inLanes(o.holders)/3 + 4*o.holders*o.routers, o.holders}
}

func (o outline) symmetricCharts() chartWork {
	w := o.shortestCharts()
	return chartWork{w.survey * o.orbits / o.holders, w.pass, o.orbits}
}

func (o outline) enumeratedCharts() chartWork {
	pass := o.holders * (8*o.channels + 130*o.routers)
	return chartWork{pass, pass, o.holders}
}

// attacking is the cost of the adversary: passes over the receivers' charts, and then matchings that grow with the pairs.
func (o outline) attacking(m method, allowed limits) float64 {
	if m.charting == nil {
		return 0
	}
	// A matching takes longer than its operations say, since its memory is cold.
	const perPair, slowdown = 600, 3
	w := m.charting(o)
	return min(w.survey, allowed.proof) + 2*min(w.pass, allowed.probe) + min(perPair*o.holders*w.orbits, slowdown*allowed.proof)
}
