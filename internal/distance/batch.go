package distance

import (
	"cmp"
	"iter"
	"slices"
)

// batch is routers of one weight and one colour: sources that are searched at
// once, or a whole class of them.
type batch struct {
	routers []int32
	weight  uint64
}

// classes parts routers by weight and colour, and keeps their order within each.
func (n *network) classes(routers iter.Seq[int32], weights []int32) []batch {
	var classes []batch
	places := map[int32]int{}
	last, place := int32(-1), 0
	for r := range routers {
		if key := 2*weights[r] + int32(n.colour(r)); key != last {
			var known bool
			if place, known = places[key]; !known {
				place = len(classes)
				places[key] = place
				classes = append(classes, batch{weight: uint64(weights[r])})
			}
			last = key
		}
		classes[place].routers = append(classes[place].routers, r)
	}
	// The largest come first, which leaves the fewest targets to the rest.
	slices.SortStableFunc(classes, func(a, b batch) int { return cmp.Compare(len(b.routers), len(a.routers)) })
	return classes
}

// numberOrder returns all routers in classes by their receivers, each ascending.
func (n *network) numberOrder() []batch {
	return n.classes(func(yield func(int32) bool) {
		for r := range int32(n.g.Routers()) {
			if !yield(r) {
				return
			}
		}
	}, n.g.Receivers)
}

// batchesIn returns the sources in batches of a size, as they come in an order of all routers.
func (n *network) batchesIn(order []batch, s sources, size int) []batch {
	return split(n.classes(func(yield func(int32) bool) {
		for _, class := range order {
			for _, r := range class.routers {
				if s.weights[r] > 0 && !yield(r) {
					return
				}
			}
		}
	}, s.weights), size)
}

// split cuts each class into batches of a size.
func split(classes []batch, size int) (batches []batch) {
	for _, class := range classes {
		for routers := range slices.Chunk(class.routers, size) {
			batches = append(batches, batch{routers, class.weight})
		}
	}
	return batches
}
