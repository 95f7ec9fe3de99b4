package collective

import (
	"fmt"
	"slices"
)

// hierarchical reduces round small rings first, and what is left round rings of those: within each domain,
// router and block, or along each axis of a grid in turn. It takes far fewer steps than one ring.
var hierarchical = algorithm{
	name:   "hierarchical",
	serves: []Operation{AllReduce, AllGather, ReduceScatter},
	needs:  "ranks that fill several domains, routers, groups or rows of a grid alike",
	stages: func(t *Team, op Operation) (stages []stage) {
		units := t.nestedUnits()
		if len(units) < 2 {
			return nil
		}
		inner := 1
		for _, outer := range units {
			size := outer / inner
			stages = append(stages, stage{
				pattern: rings(inner, size), volume: op.BusFactor(size) / float64(inner), steps: op.passes() * float64(size-1),
			})
			inner = outer
		}
		return stages
	},
}

// rings joins ranks that are a stride apart into rings of some size.
func rings(stride, size int) pattern {
	return pattern{fmt.Sprint("rings ", stride, size), func(f *flows, group []int32) {
		for unit := range slices.Chunk(group, stride*size) {
			for i, e := range unit {
				f.send(e, unit[(i+stride)%len(unit)], 1)
			}
		}
	}}
}

// nestedUnits returns the numbers of consecutive ranks that lie together, going by the first of the first group. Each is
// a multiple of the one before, and the last is the whole group. Any such numbers make a correct algorithm.
func (t *Team) nestedUnits() []int {
	group, sizes := t.groups[0], []int{t.ranks}
	for _, unitOf := range t.localities() {
		first := unitOf(group[0])
		sizes = append(sizes, slices.IndexFunc(group, func(e int32) bool { return unitOf(e) != first }))
	}
	slices.Sort(sizes)
	var units []int
	inner := 1
	for _, size := range sizes {
		if size > inner && size%inner == 0 && t.ranks%size == 0 {
			units, inner = append(units, size), size
		}
	}
	return units
}

// localities returns functions that give an endpoint's domain, its router, its block, and its row or plane in a grid.
func (f *Fabric) localities() []func(endpoint int32) int32 {
	g, built := f.g, f.g.AsBuilt()
	routerOf := func(e int32) int32 {
		if g.Mask != nil {
			return g.Mask.Router[g.SendAt[e]]
		}
		return g.SendAt[e]
	}
	units := []func(int32) int32{func(e int32) int32 { return f.domain[e] }, routerOf}
	if block := built.Layout.Block; block != nil {
		units = append(units, func(e int32) int32 { return block(routerOf(e)) })
	}
	if built.Grid != nil {
		routers := int32(1)
		for _, axis := range built.Grid.Axes {
			routers *= int32(axis.Size)
			size := routers
			units = append(units, func(e int32) int32 { return routerOf(e) / size })
		}
	}
	return units
}
