package invent

import (
	"cmp"
	"slices"
	"sync"
)

// mostBase bounds the base of a lift that has symmetry. Each base vertex takes a search, and a bit of every router.
const mostBase = 64

// knownProducts remembers productsOf, since a sweep plans thousands of shapes on a few numbers of routers.
var knownProducts sync.Map

// productsOf lists the semidirect products of an order, those with the smallest centres first.
func productsOf(order int) []group {
	if known, ok := knownProducts.Load(order); ok {
		return known.([]group)
	}
	var groups []group
	for _, k := range divisors(order) {
		groups = append(groups, groupsOf(order/k, k)...)
	}
	slices.SortStableFunc(groups, func(a, b group) int { return cmp.Compare(a.centre(), b.centre()) })
	knownProducts.Store(order, groups)
	return groups
}

// mayLift reports whether a group of that order has a lift with no free port. One dart that is left over needs an involution.
func mayLift(base, order, degree int) bool { return order > 1 && base*degree*order%2 == 0 }

// formsOn lists the lifts of so many routers and base vertices, in the order of productsOf.
func formsOn(routers, base, degree int) (forms []form) {
	if !mayLift(base, routers/base, degree) {
		return nil
	}
	for _, g := range productsOf(routers / base) {
		// The graph folds onto a lift by Z_k alone, which must not be a long way round.
		if g.k <= 4*base*degree*degree {
			forms = append(forms, form{base, g})
		}
	}
	return forms
}

// span is the vertices of the smallest graph of which the lift is an abelian one. The
// commutators of that graph's cycles are closed walks, so a small span forces short cycles.
func (f form) span() int { return f.base * f.group.twist }

// mostSoundBase is the largest base of a graph that is made without a race.
const mostSoundBase = 24

// soundForm returns a form whose random lifts are about as good as random graphs, with as small a base as that allows.
func soundForm(routers, degree, largestBase int) (best form, ok bool) {
	const independentCycles = 4
	leastBase := ceilDiv(2*independentCycles, degree-2)
	wanted := float64(min(sqrt(routers)/4, 64))
	least := 0.0
	for base := leastBase; base <= largestBase && (!ok || float64(base) < least); base++ {
		if routers%base != 0 {
			continue
		}
		for _, f := range formsOn(routers, base, degree) {
			shortfall := max(1, wanted/float64(f.span()))
			if flaw := float64(base) * shortfall * shortfall; float64(f.span()) >= min(wanted, 14) && (!ok || flaw < least) {
				best, least, ok = f, flaw, true
			}
		}
	}
	return best, ok
}

// smallBase is the least that is sound at a degree of 4.
const smallBase = 4

// SymmetricSize is the fewest routers, from least to most, that have a sound form on a small base. It is least if none has.
func SymmetricSize(least, most int) int {
	const base, degree = smallBase, 4
	for routers := ceilDiv(least, base) * base; routers <= most; routers += base {
		if f, ok := soundForm(routers, degree, mostSoundBase); ok && f.base == base {
			return routers
		}
	}
	return least
}

// isTrivial reports whether a circulant is the best graph.
func (p Problem) isTrivial() bool { return p.Degree <= 2 || 2*p.Degree >= p.Routers }

// leastCore is the fewest routers from which a graph is grown to the problem's.
func (p Problem) leastCore() int { return max(2*p.Degree+1, p.Routers-max(2, p.Routers/50)) }

// coreForm is the form for a graph that is made without a race. It has all the routers if that can be sound, and else nearly all.
func (p Problem) coreForm(largestBase int) form {
	for routers := p.Routers; routers >= p.leastCore(); routers-- {
		if f, ok := soundForm(routers, p.Degree, largestBase); ok {
			return f
		}
	}
	return form{p.Routers, trivial}
}
