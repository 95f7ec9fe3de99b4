package graph

import (
	"context"
	"sync"
)

// ChannelOrbits numbers the orbits from 0. Given any symmetry, parallel channels are in one orbit.
// Those under g.Symmetries itself are remembered, so callers must not change them.
func (g *Graph) ChannelOrbits(ctx context.Context, symmetries []Symmetry) (orbitOf []int32, count int, err error) {
	if len(symmetries) == 0 || len(symmetries) != len(g.Symmetries) || &symmetries[0] != &g.Symmetries[0] {
		return g.findChannelOrbits(ctx, symmetries)
	}
	type memory struct {
		sync.Mutex
		orbitOf []int32
		count   int
	}
	type memoryKey struct{}
	m := Derived(g, memoryKey{}, func() *memory { return new(memory) })
	m.Lock()
	defer m.Unlock()
	if m.orbitOf == nil {
		m.orbitOf, m.count, err = g.findChannelOrbits(ctx, symmetries)
	}
	return m.orbitOf, m.count, err
}

func (g *Graph) findChannelOrbits(ctx context.Context, symmetries []Symmetry) (orbitOf []int32, count int, err error) {
	orbits := NewPartition(g.Channels())
	images, channelTo := make([]int32, g.Routers()), make([]int32, g.Routers())
	for _, symmetry := range symmetries {
		for r := range images {
			images[r] = symmetry.Map(int32(r))
		}
		for r, image := range images {
			if r%(1<<14) == 0 && ctx.Err() != nil {
				return nil, 0, ctx.Err()
			}
			for c := g.Offsets[image]; c < g.Offsets[image+1]; c++ {
				channelTo[g.Targets[c]] = c
			}
			for c := g.Offsets[r]; c < g.Offsets[r+1]; c++ {
				orbits.Join(c, channelTo[images[g.Targets[c]]])
			}
		}
	}
	for c, parent := range orbits {
		if int(parent) == c {
			orbits[c] = int32(count)
			count++
		} else {
			orbits[c] = orbits[parent]
		}
	}
	return orbits, count, nil
}

// Partition is a union-find forest in which no parent is above its child.
type Partition []int32

// NewPartition has each number below n in a set of its own.
func NewPartition(n int) Partition {
	p := make(Partition, n)
	for i := range p {
		p[i] = int32(i)
	}
	return p
}

// Lowest returns the lowest member of a number's set.
func (p Partition) Lowest(i int32) int32 {
	for p[i] != i {
		p[i] = p[p[i]]
		i = p[i]
	}
	return i
}

// Join unites two sets, and reports whether a and b were apart.
func (p Partition) Join(a, b int32) bool {
	a, b = p.Lowest(a), p.Lowest(b)
	p[max(a, b)] = min(a, b)
	return a != b
}
