package traffic

import (
	"math/bits"

	"toposweep/internal/demand"
)

// translator passes each pair's flow down a lattice, level by level. It searches
// for nothing, and so touches only the routers on the pair's shortest paths.
type translator struct {
	*lattice
	read func(int32) []demand.Flow
	// slots holds where an image was last put in a level. It is never cleared, so the level has to confirm it.
	slots       []uint32
	level, next []parcelAt
}

// parcelAt is flow at a router, with the router's image.
type parcelAt struct {
	router, image int32
	flow          float64
}

func (l *lattice) engine(d *demand.Demand) engine {
	return engine{method: byTranslation, width: 1, start: func() worker {
		return &translator{lattice: l, read: d.Reader(), slots: make([]uint32, l.routers)}
	}}
}

func (t *translator) route(batch []int32, load []float64) (float64, error) {
	taken, base := 0, int32(t.rootOf[batch[0]])*t.routers
	flows := t.read(batch[0])
	for _, f := range flows {
		image := t.image(f.Source, batch[0])
		t.level = append(t.level[:0], parcelAt{f.Source, image - base, f.Amount})
		for range t.hops[image] {
			taken += t.descend(t.nearer[base:], load)
		}
	}
	// The loads of a large network do not fit the caches.
	return float64(taken)*(5+min(float64(len(load))/(1<<19), 40)) + float64(100*len(flows)), nil
}

// descend moves the level's flows one hop, and counts the channels taken.
func (t *translator) descend(nearer []uint64, load []float64) (taken int) {
	next, slots, degree := t.next[:0], t.slots, int(t.degree)
	for _, p := range t.level {
		open := nearer[p.image]
		ways := bits.OnesCount64(open)
		share := p.flow / float64(ways)
		own, imaged := t.steps[int(t.class[p.router])*degree:], t.steps[int(t.class[p.image])*degree:]
		row := load[int(p.router)*degree:]
		for taken += ways; open != 0; open &= open - 1 {
			port := bits.TrailingZeros64(open)
			step, image := own[port], p.image+imaged[port].delta
			row[step.place] += share
			if slot := slots[image]; int(slot) < len(next) && next[slot].image == image {
				next[slot].flow += share
			} else {
				slots[image] = uint32(len(next))
				next = append(next, parcelAt{p.router + step.delta, image, share})
			}
		}
	}
	t.level, t.next = next, t.level
	return taken
}
