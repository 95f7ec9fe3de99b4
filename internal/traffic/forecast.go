package traffic

import (
	"math"

	"toposweep/internal/graph"
	"toposweep/internal/routing"
	"toposweep/internal/work"
)

// Memory returns the most bytes that Measure holds at once, beside the graph
// itself: those that all cores share, and those of each.
func Memory(bp *graph.Blueprint) (shared, perCore int64) {
	c := bp.Counts
	switch outlineOf(bp).structure {
	case byDimension, byGroups:
		return 32*c.Channels + 80*c.Routers + 40*c.Endpoints, 16 * c.Routers
	case byStages:
		return 32*c.Channels + 40*c.Routers + 40*c.Endpoints, 0
	}
	return 48*c.Channels + 80*c.Routers + 40*c.Endpoints, 8*c.Channels + 200*c.Routers
}

// Forecast guesses the operations that the patterns take under all of the
// routings, and whether every load will be computed within the effort.
func Forecast(bp *graph.Blueprint, effort work.Effort, routings []routing.Spec, patterns []Pattern) (operations float64, computed bool) {
	o := outlineOf(bp)
	o.budget.Effort, computed = effort, true
	// Loads that take a search are remembered, so the routings with the same paths share them.
	type piece struct{ paths, pattern string }
	done := map[piece]bool{}
	for _, spec := range routings {
		paths, passes := spec.Name(), 1.0
		switch paths {
		case "valiant", "ugal":
			paths, passes = routing.Usual(bp).Name(), 3
		case "duato":
			paths = "minimal"
		}
		for _, p := range patterns {
			operations += passes * o.pass()
			needed := []string{p.name}
			if spec.Name() == "valiant" {
				needed = []string{Uniform.name}
			} else if spec.Name() == "ugal" || p.hasEvenShare {
				needed = append(needed, Uniform.name)
			}
			for _, pattern := range needed {
				if done[piece{paths, pattern}] {
					continue
				}
				done[piece{paths, pattern}] = true
				if search := o.search(paths, pattern); o.budget.Allows(search) {
					operations += search
				} else {
					operations, computed = operations+10*o.pass(), false
				}
			}
		}
	}
	return operations, computed
}

// outline is what a blueprint tells of the work.
type outline struct {
	budget                       work.Budget
	routers, channels, endpoints float64
	// holders is about how many routers have endpoints, and orbits how many kinds of them there are.
	holders, orbits, symmetries float64
	// structure is the method that needs no search under the usual routing, if any.
	structure string
}

func outlineOf(bp *graph.Blueprint) outline {
	c := bp.Counts
	o := outline{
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
	switch {
	case routing.Usual(bp).Name() == "dor":
		o.structure = byDimension
	case bp.Groups != nil:
		o.structure = byGroups
	case bp.Stages != nil:
		o.structure = byStages
	case bp.Layout.Block != nil && o.holders < o.routers && !bp.Provisional, c.Links < c.Routers:
		o.structure = byTree
	case c.DegreeMax <= 4 && 20*c.Links < 21*c.Routers && !bp.Provisional:
		o.structure = byRings
	}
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

// search is the further operations for one pattern, on the paths of the named routing.
func (o outline) search(paths, pattern string) float64 {
	degree := o.channels / o.routers
	// A pair takes about this many hops in a well-mixed network, or in a lattice.
	hops := 1 + math.Log(o.routers)/math.Log(max(2, degree-1))
	lattice := o.orbits == 1 && degree <= 6 && o.structure != byTree
	if lattice {
		hops = math.Pow(o.routers, 2/max(4, degree)) * 0.7
	}
	inLanes := func(destinations float64) float64 {
		return math.Ceil(destinations/laneCount) * min(hops, 8) * (3*o.channels + 20*o.routers)
	}
	switch paths {
	case "dor", "dor-balanced", "dor-cut", "o1turn", "lgl":
		return 0
	case "updown":
		return 2 * inLanes(o.holders)
	case "minimal":
	default:
		return o.holders * (60*o.routers + 10*o.channels)
	}
	switch {
	case o.structure == byStages, o.structure == byTree, o.structure == byRings:
		return 20 * o.endpoints * min(hops, 20)
	case pattern == Uniform.name, pattern == "shift" && o.orbits == 1:
		return inLanes(o.orbits) + 20*o.symmetries*o.channels
	}
	pairs := min(o.endpoints, o.holders*o.holders)
	if pattern == "shift" {
		pairs = o.holders
	}
	if lattice {
		exact := inLanes(o.holders)
		if sampled := walkOperations * max(pairs*hops, 800*o.channels); !o.prefersExact(exact) {
			return min(exact, sampled)
		}
		return exact
	}
	return min(inLanes(o.holders), pairs*(100+2*hops*math.Sqrt(o.channels)))
}

func (o outline) prefersExact(operations float64) bool { return prefersExact(o.budget, operations) }
