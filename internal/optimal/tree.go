package optimal

import (
	"math"

	"toposweep/internal/demand"
	"toposweep/internal/work"
)

// tree is Dijkstra's tree of shortest paths to one destination, grown until it
// holds all of the destination's sources.
type tree struct {
	*problem
	readers []func(int32) []demand.Flow
	// flows are those to the destination, and waiting their sum on each router.
	flows   []demand.Flow
	waiting []float64

	distance []float64
	// A router's first hop leads to parent, over the resource via.
	parent, via []int32
	// settled lists the tree's routers, nearest first.
	settled []int32
	queue   heap
	// operations is the work of the last search.
	operations float64
}

func newTree(p *problem) *tree {
	routers := p.g.Routers()
	t := &tree{
		problem: p, waiting: make([]float64, routers), distance: make([]float64, routers),
		parent: make([]int32, routers), via: make([]int32, routers), queue: heap{place: make([]int32, routers)},
	}
	for _, part := range p.parts {
		t.readers = append(t.readers, part.Reader())
	}
	return t
}

// grow searches from a target under the resources' lengths. It declines if a source has no path.
func (t *tree) grow(to target, length []float64) error {
	clear(t.waiting)
	t.flows = t.readers[to.part](to.destination)
	missing := 0
	for _, f := range t.flows {
		if t.waiting[f.Source] == 0 && f.Amount > 0 {
			missing++
		}
		t.waiting[f.Source] += f.Amount
	}
	distance, back := t.distance, t.back
	for r := range distance {
		distance[r] = math.Inf(1)
	}
	distance[to.destination] = 0
	t.settled = t.settled[:0]
	t.queue.entries = t.queue.entries[:0]
	t.queue.add(to.destination, 0)
	scanned := 0
	for missing > 0 && len(t.queue.entries) > 0 {
		near := t.queue.pop()
		t.settled = append(t.settled, near)
		if t.waiting[near] > 0 {
			missing--
		}
		behind, sofar := back.Neighbours(near), distance[near]
		resources := t.resource[back.Offsets[near]:][:len(behind)]
		scanned += len(behind)
		for i, far := range behind {
			through := sofar + length[resources[i]]
			if through >= distance[far] {
				continue
			}
			if math.IsInf(distance[far], 1) {
				t.queue.add(far, through)
			} else {
				t.queue.lower(far, through)
			}
			distance[far], t.parent[far], t.via[far] = through, near, resources[i]
		}
	}
	t.operations = searchWork(len(distance), len(t.settled), scanned)
	for _, f := range t.flows {
		if missing > 0 && f.Amount > 0 && math.IsInf(distance[f.Source], 1) {
			return work.Decline("there is no path from router %s to router %s", t.g.Name(f.Source), t.g.Name(to.destination))
		}
	}
	return nil
}

// cost returns the sum of amount x distance over the flows.
func (t *tree) cost() (sum float64) {
	for _, r := range t.settled {
		sum += float64(t.waiting[r] * t.distance[r])
	}
	return sum
}

// carryAll adds all of the flows to a tally. It uses waiting up.
func (t *tree) carryAll(onto *tally, scale float64) {
	for i := len(t.settled) - 1; i > 0; i-- {
		if r := t.settled[i]; t.waiting[r] > 0 {
			onto.add(t.via[r], float64(t.waiting[r]*scale))
			t.waiting[t.parent[r]] += t.waiting[r]
		}
	}
}

// carry adds one of the flows to a tally.
func (t *tree) carry(onto *tally, f demand.Flow, scale float64) {
	for r := f.Source; f.Amount > 0 && r != t.settled[0]; r = t.parent[r] {
		onto.add(t.via[r], float64(f.Amount*scale))
	}
}

// heap is a binary heap of routers by distance, in which a distance can be lowered.
type heap struct {
	entries []entry
	place   []int32
}

type entry struct {
	distance float64
	router   int32
}

func (h *heap) add(router int32, distance float64) {
	h.entries = append(h.entries, entry{})
	h.rise(len(h.entries)-1, entry{distance, router})
}

func (h *heap) lower(router int32, distance float64) {
	h.rise(int(h.place[router]), entry{distance, router})
}

// rise puts e in the hole at i, or above it.
func (h *heap) rise(i int, e entry) {
	for i > 0 && e.distance < h.entries[(i-1)/2].distance {
		h.put(i, h.entries[(i-1)/2])
		i = (i - 1) / 2
	}
	h.put(i, e)
}

func (h *heap) put(i int, e entry) {
	h.entries[i] = e
	h.place[e.router] = int32(i)
}

// pop removes the nearest router. The hole sinks to a leaf, from where the last entry seldom rises far.
func (h *heap) pop() int32 {
	nearest, last := h.entries[0].router, len(h.entries)-1
	hole := 0
	for child := 1; child < last; child = 2*hole + 1 {
		right := 0
		if h.entries[child+1].distance < h.entries[child].distance {
			right = 1
		}
		h.put(hole, h.entries[child+right])
		hole = child + right
	}
	if hole < last {
		h.rise(hole, h.entries[last])
	}
	h.entries = h.entries[:last]
	return nearest
}
