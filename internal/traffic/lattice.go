// A lattice is a network whose commuting symmetries, its translations, take any
// router to one of at most two roots: a circulant, a chordal ring, a torus. Its
// ports can be numbered so that translations keep the numbers. One search from each
// root then tells the shortest hops of every pair: translate the destination to
// its root, and let the source's image take the same ports as the packet does.

package traffic

import (
	"slices"

	"toposweep/internal/distance"
	"toposweep/internal/graph"
)

type lattice struct {
	routers, degree int32
	translations    []cycles
	// The translations, each to its power, take a root to a router. Router r's powers start at r*len(translations).
	powers []int32
	roots  []int32
	rootOf []uint8
	// Routers of one class step alike. Port p of class k is steps[k*degree+p].
	class []uint8
	steps []portStep
	// The image of a router on the way to root i is i*routers plus its number. It is
	// so many hops away, and nearer has a bit for each port that leads a hop nearer.
	hops   []int32
	nearer []uint64
}

// portStep is what a port adds to a router's number, and its channel's place in the row.
type portStep struct{ delta, place int32 }

// cycles is a permutation whose cycles, all of one length, lie one after another in order.
type cycles struct {
	image, order, index []int32
	length              int32
}

// undo takes a power below the length.
func (c cycles) undo(r, power int32) int32 {
	at := c.index[r]
	if at%c.length < power {
		at += c.length
	}
	return c.order[at-power]
}

// latticeOf returns nil unless the network is a connected lattice.
func latticeOf(g *graph.Graph) *lattice {
	const mostPorts, mostSymmetries = 64, 6
	degree := len(g.Neighbours(0))
	if g.OneWay || len(g.Symmetries) == 0 || len(g.Symmetries) > mostSymmetries || degree > mostPorts || degree*g.Routers() != g.Channels() {
		return nil
	}
	type latticeKey struct{}
	return graph.Derived(g, latticeKey{}, func() *lattice {
		l := &lattice{routers: int32(g.Routers()), degree: int32(degree)}
		for _, symmetry := range g.Symmetries {
			l.adopt(symmetry)
		}
		if ports := l.numberPorts(g); ports == nil || !l.classify(g, ports) || !l.search(g, ports) {
			return nil
		}
		return l
	})
}

// adopt takes a symmetry as a translation if its cycles are equal and it commutes with the others.
func (l *lattice) adopt(symmetry graph.Symmetry) {
	c := cycles{image: make([]int32, l.routers), order: make([]int32, 0, l.routers), index: slices.Repeat([]int32{-1}, int(l.routers))}
	for first := range l.routers {
		length := int32(0)
		for r := first; c.index[r] < 0; r, length = c.image[r], length+1 {
			c.image[r], c.index[r], c.order = symmetry.Map(r), int32(len(c.order)), append(c.order, r)
		}
		if first == 0 {
			c.length = length
		}
		if length > 0 && length != c.length {
			return
		}
	}
	for _, other := range l.translations {
		for r, image := range c.image {
			if other.image[image] != c.image[other.image[r]] {
				return
			}
		}
	}
	l.translations = append(l.translations, c)
}

// numberPorts returns where each router's ports lead, or nil if no numbering survives the translations.
func (l *lattice) numberPorts(g *graph.Graph) []int32 {
	k := int32(len(l.translations))
	ports, seen := make([]int32, g.Channels()), make([]bool, l.routers)
	l.powers, l.rootOf = make([]int32, l.routers*k), make([]uint8, l.routers)
	for root := range l.routers {
		if seen[root] {
			continue
		}
		if len(l.roots) == 2 || len(g.Neighbours(root)) != int(l.degree) {
			return nil
		}
		copy(ports[root*l.degree:], g.Neighbours(root))
		seen[root], l.rootOf[root], l.roots = true, uint8(len(l.roots)), append(l.roots, root)
		for queue, head := []int32{root}, 0; head < len(queue); head++ {
			r := queue[head]
			for i, t := range l.translations {
				image := t.image[r]
				fresh, row := !seen[image], ports[image*l.degree:][:l.degree]
				for port, next := range ports[r*l.degree:][:l.degree] {
					if !fresh && row[port] != t.image[next] {
						return nil
					}
					row[port] = t.image[next]
				}
				if fresh {
					seen[image], l.rootOf[image], queue = true, l.rootOf[r], append(queue, image)
					copy(l.powers[image*k:][:k], l.powers[r*k:])
					l.powers[image*k+int32(i)]++
				}
			}
		}
	}
	return ports
}

// classify reports whether the routers step in few enough ways, and over no parallel links.
func (l *lattice) classify(g *graph.Graph, ports []int32) bool {
	l.class = make([]uint8, l.routers)
	class := int32(0)
	for r := range l.routers {
		row, known := ports[r*l.degree:][:l.degree], int32(len(l.steps))/max(1, l.degree)
		fits := func(class int32) bool {
			return slices.EqualFunc(row, l.steps[class*l.degree:][:l.degree], func(next int32, s portStep) bool { return next-r == s.delta })
		}
		if known == 0 || !fits(class) {
			for class = 0; class < known && !fits(class); {
				class++
			}
		}
		if class == known {
			for _, next := range row {
				first, end := g.Between(r, next)
				if end-first > 1 || class > 255 {
					return false
				}
				l.steps = append(l.steps, portStep{next - r, first - g.Offsets[r]})
			}
		}
		l.class[r] = uint8(class)
	}
	return true
}

// search reports whether every router reaches the roots.
func (l *lattice) search(g *graph.Graph, ports []int32) bool {
	images := len(l.roots) * g.Routers()
	l.hops, l.nearer = make([]int32, images), make([]uint64, images)
	queue := make([]int32, l.routers)
	for i, root := range l.roots {
		hops, nearer := l.hops[i*g.Routers():][:l.routers], l.nearer[i*g.Routers():]
		distance.From(g, root, hops, queue)
		for r, own := range hops {
			for port, next := range ports[r*int(l.degree):][:l.degree] {
				nearer[r] |= uint64(uint32(hops[next]-own)>>31) << port
			}
		}
	}
	return slices.Min(l.hops) >= 0
}

// image returns where the source lies once the destination is translated to its root.
func (l *lattice) image(source, destination int32) int32 {
	for i, t := range l.translations {
		source = t.undo(source, l.powers[int(destination)*len(l.translations)+i])
	}
	return int32(l.rootOf[destination])*l.routers + source
}
