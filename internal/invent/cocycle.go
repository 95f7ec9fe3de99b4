// A central extension doubles a group: its elements are the pairs (x, a) with a bit a, and (x, a)(y, b) = (xy, a + b + c(x, y)).
// The functions c that make this a group are called cocycles, and are a vector space over the bits.
//
// To find them, give a bit to each edge of the group's Cayley graph, with 0 on a spanning tree. c(x, y) is the sum along the
// tree's path to y, when that starts from x. It is a cocycle if each cycle keeps its sum when a generator moves it.

package invent

import (
	"math/bits"
	"slices"
)

// cayley is a group's Cayley graph with a spanning tree. Edge x len(generators) + s leads from x to x generators[s].
type cayley struct {
	*table
	generators []int
	// elements are in the order of a search from the identity, which reached each by the edge in arrival.
	elements, arrival []int
}

func newCayley(t *table, random *stream) *cayley {
	c := &cayley{table: t, generators: t.generators(random), elements: []int{0}, arrival: make([]int, t.order)}
	reached := make([]bool, t.order)
	reached[0] = true
	for head := 0; head < len(c.elements); head++ {
		x := c.elements[head]
		for s, generator := range c.generators {
			if y := t.times(x, generator); !reached[y] {
				reached[y] = true
				c.arrival[y] = c.edge(x, s)
				c.elements = append(c.elements, y)
			}
		}
	}
	return c
}

func (c *cayley) edge(x, s int) int { return x*len(c.generators) + s }

// parent is the element before y in the tree, and the generator between them.
func (c *cayley) parent(y int) (x, s int) {
	return c.arrival[y] / len(c.generators), c.arrival[y] % len(c.generators)
}

// appendPath lists the edges of the tree's path to y, when that starts from x.
func (c *cayley) appendPath(edges []int, x, y int) []int {
	for y != 0 {
		before, s := c.parent(y)
		edges = append(edges, c.edge(c.times(x, before), s))
		y = before
	}
	return edges
}

// cocycles has independent cocycles of a group, one in each bit of a word. A word, called a choice, also names the sum of some of them.
type cocycles struct {
	*cayley
	count  int
	onEdge []uint64
}

// cocycles finds at most so many, for extensions in which some involutions are still their own inverses.
func (c *cayley) cocycles(involutions []int, most int) cocycles {
	system := newEquations(c.order * len(c.generators))
	for _, y := range c.elements[1:] {
		system.require(c.arrival[y])
	}
	var edges []int
	for _, x := range c.generators {
		for _, y := range c.elements {
			for s, generator := range c.generators {
				edges = append(edges[:0], c.edge(y, s), c.edge(c.times(x, y), s))
				edges = c.appendPath(edges, x, y)
				edges = c.appendPath(edges, x, c.times(y, generator))
				system.require(edges...)
			}
		}
	}
	for _, x := range involutions {
		system.require(c.appendPath(edges[:0], x, x)...)
	}
	onEdge, count := system.solutions(most)
	return cocycles{c, count, onEdge}
}

// cost is the operations of finding and using them.
func (c cocycles) cost() int64 {
	edges := int64(len(c.onEdge))
	return 4000 + edges*(edges+400) + 4*int64(len(c.products))
}

// values has c(x, y) at y order + x.
func (c cocycles) values() []uint64 {
	values := make([]uint64, c.order*c.order)
	for _, y := range c.elements[1:] {
		before, s := c.parent(y)
		for x := range c.order {
			values[y*c.order+x] = values[before*c.order+x] ^ c.onEdge[c.edge(c.times(x, before), s)]
		}
	}
	return values
}

// extension numbers (x, a) as 2x + a.
func (c cocycles) extension(choice uint64) *table {
	values, order := c.values(), 2*c.order
	t := &table{order, make([]uint16, order*order)}
	for x := range c.order {
		even, odd := t.products[2*x*order:], t.products[(2*x+1)*order:]
		for y := range c.order {
			product := uint16(2*c.times(x, y) + parity(values[y*c.order+x]&choice))
			even[2*y], even[2*y+1] = product, product^1
			odd[2*y], odd[2*y+1] = product^1, product
		}
	}
	return t
}

func parity(word uint64) int { return bits.OnesCount64(word) % 2 }

// equations is a system of linear equations in bits. Each unknown has a row, which says of which free unknowns it is the sum.
type equations struct {
	rows [][]uint64
	free []bool
	sum  []uint64
}

func newEquations(unknowns int) *equations {
	words := ceilDiv(unknowns, 64)
	e := &equations{free: slices.Repeat([]bool{true}, unknowns), sum: make([]uint64, words)}
	all := make([]uint64, unknowns*words)
	for u := range unknowns {
		e.rows = append(e.rows, all[u*words:][:words])
		e.rows[u][u/64] = 1 << (u % 64)
	}
	return e
}

// require makes the sum of some unknowns 0.
func (e *equations) require(unknowns ...int) {
	clear(e.sum)
	for _, u := range unknowns {
		addBits(e.sum, e.rows[u])
	}
	for word, set := range slices.Backward(e.sum) {
		if set == 0 {
			continue
		}
		bit := bits.Len64(set) - 1
		e.free[64*word+bit] = false
		for _, row := range e.rows[64*word+bit:] {
			if row[word]>>bit&1 == 1 {
				addBits(row, e.sum)
			}
		}
		return
	}
}

func addBits(sum, term []uint64) {
	for i, word := range term {
		sum[i] ^= word
	}
}

// solutions returns at most so many independent ones. Each is one bit of every unknown's word.
func (e *equations) solutions(most int) (words []uint64, count int) {
	words = make([]uint64, len(e.rows))
	for u, isFree := range e.free {
		if !isFree || count == most {
			continue
		}
		for other, row := range e.rows {
			words[other] |= row[u/64] >> (u % 64) & 1 << count
		}
		count++
	}
	return words, count
}
