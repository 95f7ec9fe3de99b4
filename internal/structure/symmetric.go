package structure

import (
	"cmp"
	"slices"

	"toposweep/internal/graph"
	"toposweep/internal/work"
)

// The search for automorphisms, by individualisation and refinement (McKay,
// 1981). Singling out a router and refining gives a colouring that any
// automorphism must keep. So two routers whose colourings differ prove the
// network asymmetric, and so does a search that runs out of choices. An
// automorphism counts only after it has been checked link by link.

// alwaysSearched is the number of routers up to which the search may take a large share of the effort.
const alwaysSearched = 512

func isSymmetric(b work.Budget, g *graph.Graph) (bool, error) {
	if !routersAlike(g) {
		return false, nil
	}
	orbits := g.Orbits()
	if len(orbits.First) <= 1 {
		return true, nil
	}
	allowed := float64(b.Effort) / 4
	if g.Routers() > alwaysSearched && b.Effort <= work.Normal {
		allowed = min(allowed, 3e7+400*sweep(g))
	}
	s := &symmetrySearch{painter: newPainter(b, g, min(allowed, 1e11)), orbits: orbits}
	symmetric := !s.distancesDiffer() && s.transitive()
	if err := b.Context.Err(); err != nil {
		return false, err
	}
	if s.gaveUp {
		return false, work.DeclineEffort("neither automorphisms nor a difference between routers were found within the effort")
	}
	return symmetric, nil
}

// routersAlike compares degrees and endpoints.
func routersAlike(g *graph.Graph) bool {
	for r := range int32(g.Routers()) {
		if len(g.Neighbours(r)) != len(g.Neighbours(0)) || g.Senders[r] != g.Senders[0] || g.Receivers[r] != g.Receivers[0] {
			return false
		}
	}
	for r := range int32(g.Routers()) {
		if len(g.Backward().Neighbours(r)) != len(g.Neighbours(0)) {
			return false
		}
	}
	return true
}

type symmetrySearch struct {
	*painter
	orbits graph.Orbits
	// path holds the colourings on the way down from router 0, which every attempt is matched against.
	path []colouring
}

// distancesDiffer compares a few orbits' distance profiles, which is enough for most large networks.
func (s *symmetrySearch) distancesDiffer() bool {
	const samples = 8
	blank, firsts := make([]uint64, s.g.Routers()), s.orbits.First
	wanted := s.singleOut(blank, 0).digest
	for i := 1; i <= min(samples, len(firsts)-1); i++ {
		if s.singleOut(blank, firsts[i*(len(firsts)-1)/min(samples, len(firsts)-1)]).digest != wanted {
			return true
		}
	}
	return false
}

// transitive looks for automorphisms until router 0's orbit holds every router.
func (s *symmetrySearch) transitive() bool {
	blank := make([]uint64, s.g.Routers())
	s.path = []colouring{s.refine(s.singleOut(blank, 0))}
	symmetries := slices.Clone(s.g.Symmetries)
	for len(s.orbits.First) > 1 {
		image := s.match(0, blank, s.orbits.First[len(s.orbits.First)-1])
		if image == nil {
			return false
		}
		symmetries = append(symmetries, graph.Symmetry{Map: func(r int32) int32 { return image[r] }})
		s.orbits = graph.OrbitsOf(s.g.Routers(), symmetries)
		s.spend(4 * float64(len(symmetries)*s.g.Routers()))
	}
	return true
}

// match singles out r in the colours, and returns an automorphism that takes path[depth] to the result, or nil.
func (s *symmetrySearch) match(depth int, colours []uint64, r int32) []int32 {
	own, other := s.path[depth], s.refine(s.singleOut(colours, r))
	if s.gaveUp || own.digest != other.digest {
		return nil
	}
	from, to := s.byColour(own), s.byColour(other)
	image := make([]int32, len(from))
	for i, r := range from {
		image[r] = to[i]
	}
	if s.isAutomorphism(image) {
		return image
	}
	first, end := largestClass(own, from)
	if end-first == 1 {
		return nil
	}
	if len(s.path) == depth+1 {
		s.path = append(s.path, s.refine(s.singleOut(own.colours, from[first])))
	}
	for _, candidate := range slices.Backward(to[first:end]) {
		if image := s.match(depth+1, other.colours, candidate); image != nil || s.gaveUp {
			return image
		}
	}
	return nil
}

// byColour sorts the routers by colour, and then by number.
func (s *symmetrySearch) byColour(c colouring) []int32 {
	routers := make([]int32, len(c.colours))
	for r := range routers {
		routers[r] = int32(r)
	}
	slices.SortFunc(routers, func(a, b int32) int {
		return cmp.Or(cmp.Compare(c.colours[a], c.colours[b]), cmp.Compare(a, b))
	})
	s.spend(100 * float64(len(routers)))
	return routers
}

// largestClass returns the longest run of one colour in sorted.
func largestClass(c colouring, sorted []int32) (first, end int) {
	start := 0
	for i, r := range sorted {
		if c.colours[r] != c.colours[sorted[start]] {
			start = i
		}
		if i+1-start > end-first {
			first, end = start, i+1
		}
	}
	return first, end
}

// isAutomorphism checks a permutation of routers that all have the same degree and endpoints.
func (s *symmetrySearch) isAutomorphism(image []int32) bool {
	surplus := make([]int32, len(image))
	for r, mapped := range image {
		s.spend(3 * float64(len(s.g.Neighbours(mapped))))
		for _, next := range s.g.Neighbours(mapped) {
			surplus[next]++
		}
		for _, next := range s.g.Neighbours(int32(r)) {
			if surplus[image[next]]--; surplus[image[next]] < 0 {
				return false
			}
		}
	}
	return true
}
