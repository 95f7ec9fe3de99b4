// Small groups of any solvable kind, as tables. Each is a tower of cyclic extensions: from a
// group N, an automorphism f and an element c that f fixes, with f^k the conjugation by c,
// comes the group of the pairs (x, j) in which (x, j)(y, l) = (x f^j(y), j + l), and a carry past k multiplies by c.
//
// The semidirect products of group.go are few where the routers are a power of two, and seldom the best.

package invent

import "slices"

// mostTabled is the largest order of a table.
const mostTabled = 512

// table is a group's multiplication. The identity is 0.
type table struct {
	order    int
	products []uint16
}

func newTable(order int, product func(x, y int) int) *table {
	t := &table{order, make([]uint16, order*order)}
	for x := range order {
		for y := range order {
			t.products[x*order+y] = uint16(product(x, y))
		}
	}
	return t
}

func (t *table) times(x, y int) int { return int(t.products[x*t.order+y]) }

func (t *table) inverse(x int) int { return slices.Index(t.products[x*t.order:][:t.order], 0) }

// periods gives the order of each element.
func (t *table) periods() []int {
	periods := make([]int, t.order)
	for x := range periods {
		periods[x] = 1
		for power := x; power != 0; power = t.times(power, x) {
			periods[x]++
		}
	}
	return periods
}

// mapOf extends the images of some elements to a one-to-one homomorphism, with none outside
// the subgroup that they generate. It is nil if there is no such map.
func (t *table) mapOf(generators, images []int) []int {
	image, queue := slices.Repeat([]int{none}, t.order), []int{0}
	image[0] = 0
	for head := 0; head < len(queue); head++ {
		for i, generator := range generators {
			x, y := t.times(queue[head], generator), t.times(image[queue[head]], images[i])
			if image[x] == none && y != 0 {
				image[x], queue = y, append(queue, x)
			} else if image[x] != y {
				return nil
			}
		}
	}
	return image
}

// generators draws elements until they generate the group.
func (t *table) generators(random *stream) (generators []int) {
	reached := t.mapOf(nil, nil)
	for _, x := range random.shuffled(t.order) {
		if reached[x] == none {
			generators = append(generators, int(x))
			reached = t.mapOf(generators, generators)
		}
	}
	return generators
}

// anyAutomorphism may return nil.
func (t *table) anyAutomorphism(random *stream) (image []int) {
	generators, periods := t.generators(random), t.periods()
	var images []int
	for i, generator := range generators {
		image = nil
		for _, x := range random.shuffled(t.order) {
			if periods[x] == periods[generator] && image == nil {
				images = append(images[:i], int(x))
				image = t.mapOf(generators[:i+1], images)
			}
		}
		if image == nil {
			return nil
		}
	}
	return image
}

// extended draws an extension by Z_k, or returns nil.
func (t *table) extended(k int, random *stream) *table {
	f, n := t.anyAutomorphism(random), t.order
	if f == nil {
		return nil
	}
	powers := [][]int{make([]int, n)}
	for x := range n {
		powers[0][x] = x
	}
	for range k {
		power := slices.Clone(powers[len(powers)-1])
		for x := range power {
			power[x] = f[power[x]]
		}
		powers = append(powers, power)
	}
	closes := func(c int32) bool {
		return f[c] == int(c) && !slices.ContainsFunc(powers[0], func(x int) bool { return t.times(powers[k][x], int(c)) != t.times(int(c), x) })
	}
	candidates := random.shuffled(n)
	at := slices.IndexFunc(candidates, closes)
	if at < 0 {
		return nil
	}
	return newTable(n*k, func(a, b int) int {
		x, j := t.times(a%n, powers[a/n][b%n]), a/n+b/n
		if j >= k {
			return (j-k)*n + t.times(x, int(candidates[at]))
		}
		return j*n + x
	})
}

// anyTower draws a group of an order, or returns nil.
func anyTower(order int, random *stream) *table {
	const mostFloors, patience = 4, 8
	t := newTable(1, func(_, _ int) int { return 0 })
	for floor := 1; t != nil && t.order < order; floor++ {
		factors := divisors(order / t.order)[1:]
		k := factors[len(factors)-1]
		if floor < mostFloors && len(factors) > 1 {
			// The first floor must leave something to build on it.
			k = factors[random.below(len(factors)-max(0, 2-floor))]
		}
		below := t
		if floor == 1 {
			t = newTable(k, func(x, y int) int { return (x + y) % k })
			continue
		}
		t = nil
		for try := 0; t == nil && try < patience; try++ {
			t = below.extended(k, random)
		}
	}
	return t
}

// fingerprint is the same for isomorphic groups, and seldom for others. It colours each element by its order, square
// roots and centraliser, and then by the colours of its products. commuting counts the pairs that commute.
func (t *table) fingerprint() (sum uint64, commuting int) {
	mix := func(x uint64) uint64 { return (&stream{x}).next() }
	roots, colours := make([]uint64, t.order), make([]uint64, t.order)
	for x := range t.order {
		roots[t.times(x, x)]++
	}
	for x, period := range t.periods() {
		centraliser := 0
		for y := range t.order {
			if t.times(x, y) == t.times(y, x) {
				centraliser++
			}
		}
		commuting += centraliser
		colours[x] = mix(uint64(period)<<48 | uint64(centraliser)<<32 | roots[x]<<16 | roots[t.times(x, x)])
	}
	for x, own := range colours {
		for y, colour := range colours {
			own += mix(3*colour + colours[t.times(x, y)])
		}
		sum += mix(own)
	}
	return sum, commuting
}

// asGroup takes an element r of the greatest order as Z_m, and numbers r^i t_j as j m + i, with one t_j from each coset.
// number has the new number of each element.
func (t *table) asGroup() (g group, number []int) {
	periods := t.periods()
	m := slices.Max(periods)
	r := slices.Index(periods, m)
	number, elements := slices.Repeat([]int{none}, t.order), make([]int, 0, t.order)
	for first := range t.order {
		for x := first; number[x] == none; x = t.times(r, x) {
			number[x], elements = len(elements), append(elements, x)
		}
	}
	renumbered := newTable(t.order, func(x, y int) int { return number[t.times(elements[x], elements[y])] })
	return group{m: m, k: t.order / m, table: renumbered}, number
}

// tabled is a group's table.
func (g *arithmetic) tabled() *table {
	if g.table != nil {
		return g.table
	}
	return newTable(g.order(), func(x, y int) int {
		product := g.times(x/g.m, element{int32(y % g.m), int32(y / g.m)})
		return int(product.j)*g.m + wrap(x%g.m+int(product.i), g.m)
	})
}

// halved draws an involution that commutes with all elements, and returns the quotient by it, with each element's number there. It may return nil.
func (t *table) halved(random *stream) (half *table, number []int) {
	elements := random.shuffled(t.order)
	at := slices.IndexFunc(elements, func(z int32) bool {
		differs := func(x int32) bool { return t.times(int(x), int(z)) != t.times(int(z), int(x)) }
		return z != 0 && t.times(int(z), int(z)) == 0 && !slices.ContainsFunc(elements, differs)
	})
	if at < 0 {
		return nil, nil
	}
	var kept []int
	number = make([]int, t.order)
	for x := range t.order {
		if twin := t.times(int(elements[at]), x); x < twin {
			number[x], number[twin] = len(kept), len(kept)
			kept = append(kept, x)
		}
	}
	return newTable(len(kept), func(x, y int) int { return number[t.times(kept[x], kept[y])] }), number
}
