package invent

import (
	"math"
	"math/bits"
)

// arithmetic is a group with the tables that make it quick.
type arithmetic struct {
	group
	// A semidirect product has the powers of a, and 2^64/m.
	powers     []uint64
	reciprocal uint64
	// A group with a table has its elements by number, their inverses, and those that are their own.
	elements, inverses, involutions []element
}

func newArithmetic(g group) *arithmetic {
	ar := &arithmetic{group: g, reciprocal: math.MaxUint64 / uint64(g.m)}
	if g.table == nil {
		for power := 1 % g.m; len(ar.powers) < g.k; power = power * g.a % g.m {
			ar.powers = append(ar.powers, uint64(power))
		}
		return ar
	}
	numbered := func(x int) element { return element{int32(x % g.m), int32(x / g.m)} }
	for x := range g.order() {
		ar.elements = append(ar.elements, numbered(x))
		ar.inverses = append(ar.inverses, numbered(g.table.inverse(x)))
		if g.table.times(x, x) == 0 {
			ar.involutions = append(ar.involutions, numbered(x))
		}
	}
	return ar
}

func (g *arithmetic) number(e element) int { return int(e.j)*g.m + int(e.i) }

// times is (0, j) e. So (i, j) e has i more.
func (g *arithmetic) times(j int, e element) element {
	if g.table != nil {
		return g.elements[g.table.times(j*g.m, g.number(e))]
	}
	return element{int32(g.turn(e.i, j)), int32(wrap(j+int(e.j), g.k))}
}

// turn is s a^j modulo m, by Barrett's reduction.
func (g *arithmetic) turn(s int32, j int) int {
	product, m := uint64(s)*g.powers[j], uint64(g.m)
	quotient, _ := bits.Mul64(product, g.reciprocal)
	rest := product - quotient*m
	return int(min(rest, rest-m))
}

func (g *arithmetic) inverse(e element) element {
	if g.table != nil {
		return g.inverses[g.number(e)]
	}
	j := wrap(g.k-int(e.j), g.k)
	return element{int32(wrap(g.m-g.turn(e.i, j), g.m)), int32(j)}
}

func (g *arithmetic) anyElement(random *stream) element {
	return element{int32(random.below(g.m)), int32(random.below(g.k))}
}

// anyInvolution draws an element that is its own inverse. It may be the identity, and always is if the order is odd.
func (g *arithmetic) anyInvolution(random *stream) element {
	if g.table != nil {
		return g.involutions[random.below(len(g.involutions))]
	}
	j := 0
	if g.k%2 == 0 && random.below(8) > 0 { // at most two have j = 0
		j = g.k / 2
	}
	choices := gcd(int(g.powers[j])+1, g.m)
	return element{int32(random.below(choices) * (g.m / choices)), int32(j)}
}
