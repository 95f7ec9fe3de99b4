package structure

import (
	"math/bits"

	"toposweep/internal/graph"
	"toposweep/internal/work"
)

// colouring gives each router a hash of what is known of it. Nothing in it
// depends on the routers' numbers, so digests that differ prove a difference,
// and a collision can only hide one.
type colouring struct {
	colours []uint64
	// digest hashes how often each colour occurs.
	digest uint64
}

// painter makes colourings within an allowance of operations.
type painter struct {
	b      work.Budget
	g      *graph.Graph
	left   float64
	gaveUp bool

	distance, queue []int32
	spare, table    []uint64
}

func newPainter(b work.Budget, g *graph.Graph, operations float64) *painter {
	return &painter{b: b, g: g, left: operations, distance: make([]int32, g.Routers()), queue: make([]int32, g.Routers())}
}

func (p *painter) spend(operations float64) {
	p.left -= operations
	p.gaveUp = p.gaveUp || p.left < 0
}

// mix is the finaliser of SplitMix64.
func mix(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// singleOut adds to each router's colour its distance from r, which saves as many rounds of refinement.
func (p *painter) singleOut(colours []uint64, r int32) colouring {
	p.left -= 2 * sweep(p.g)
	clear(p.distance)
	p.distance[r] = 1
	queue := append(p.queue[:0], r)
	for head := 0; head < len(queue) && len(queue) < len(colours); head++ {
		for _, next := range p.g.Neighbours(queue[head]) {
			if p.distance[next] == 0 {
				p.distance[next] = p.distance[queue[head]] + 1
				queue = append(queue, next)
			}
		}
	}
	c := colouring{colours: make([]uint64, len(colours))}
	for v, colour := range colours {
		c.colours[v] = mix(colour + uint64(p.distance[v]))
		c.digest += c.colours[v]
	}
	return c
}

// refine adds to each router's colour those of its neighbours, until no class splits.
func (p *painter) refine(c colouring) colouring {
	if p.spare == nil {
		p.spare, p.table = make([]uint64, len(c.colours)), make([]uint64, 2<<bits.Len(uint(len(c.colours))))
	}
	around := func(g *graph.Graph, r int32) (sum uint64) {
		for _, next := range g.Neighbours(r) {
			sum += c.colours[next]
		}
		return sum
	}
	back := p.g.Backward()
	for before, classes := 0, p.classes(c.colours); classes > before; before, classes = classes, p.classes(c.colours) {
		p.spend(sweep(p.g) + 8*float64(len(c.colours)))
		if p.gaveUp = p.gaveUp || p.b.Context.Err() != nil; p.gaveUp {
			break
		}
		for r := range int32(len(c.colours)) {
			colour := mix(mix(c.colours[r]) + around(p.g, r))
			if p.g.OneWay {
				colour = mix(colour + around(back, r))
			}
			p.spare[r] = colour
			c.digest += colour
		}
		c.colours, p.spare = p.spare, c.colours
	}
	return c
}

// classes counts the different colours, in a table with open addressing.
func (p *painter) classes(colours []uint64) (n int) {
	clear(p.table)
	mask := uint64(len(p.table) - 1)
	for _, colour := range colours {
		at, key := colour>>1&mask, colour|1
		for p.table[at] != 0 && p.table[at] != key {
			at = (at + 1) & mask
		}
		if p.table[at] == 0 {
			p.table[at] = key
			n++
		}
	}
	return n
}
