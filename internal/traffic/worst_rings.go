// The worst case of a tree of rings. Each member of a ring stands for all endpoints
// that hang from it, and the head for the rest, so a channel's matching is a staircase.

package traffic

import (
	"toposweep/internal/demand"
	"toposweep/internal/graph"
	"toposweep/internal/matching"
	"toposweep/internal/work"
)

// ringTargets has running sums of the endpoints that the cactus's members stand for.
type ringTargets struct {
	*cactus
	g                  *graph.Graph
	senders, receivers []float64
}

// ringChannel is a channel from one place in a ring to the next, in the direction 1 or -1.
type ringChannel struct{ ring, first, size, tail, direction int32 }

func attackRings(s subject) (*targets, error) {
	g, c := s.g, cactusOf(s.g)
	if c == nil {
		return nil, errUnfit
	}
	classOf, classes, err := g.ChannelOrbits(s.b.Context, g.Symmetries)
	if err != nil {
		return nil, err
	}
	sums := func(counts []int32) []float64 {
		return runningSums(make([]float64, len(c.members)+1), c.bySlot(demand.Weights(counts)))
	}
	t := ringTargets{c, g, sums(g.Senders), sums(g.Receivers)}
	channels, bounds := firstOfEach(classOf, classes), make([]float64, classes)
	for class, channel := range channels {
		bounds[class] = t.bound(t.locate(channel))
	}
	search := &search{bound: bounds, estimate: bounds, firstBatch: 1, allowance: s.probe, solved: map[problem]solution{}}
	search.match = func(b work.Budget, batch []int32, _ bool) ([]solution, error) {
		solutions := make([]solution, len(batch))
		return solutions, work.For(b, len(batch), func(i int) {
			stairs := t.staircase(t.locate(channels[batch[i]]))
			solutions[i] = solution{load: stairs.Weight(), Certainty: Certainty{Exact: true}, operations: float64(100 + 20*stairs.Reach)}
		})
	}
	return &targets{classOf: classOf, classes: classes, worst: search.worst, aim: t.aim}, nil
}

func (t ringTargets) locate(channel int32) ringChannel {
	tail, head := t.g.Sources()[channel], t.g.Targets[channel]
	ring := t.ring[tail]
	if t.depth[head] > t.depth[tail] {
		ring = t.ring[head]
	}
	place := func(r int32) int32 {
		if t.ring[r] != ring {
			return 0
		}
		return t.place[r]
	}
	c := ringChannel{ring: ring, first: t.starts[ring], size: t.starts[ring+1] - t.starts[ring], tail: place(tail), direction: 1}
	if place(head) != (c.tail+1)%c.size {
		c.direction = -1
	}
	return c
}

// place returns the member so many hops on from the channel's tail.
func (c ringChannel) place(hops int32) int32 { return (c.tail + hops*c.direction + c.size) % c.size }

// bound is the lesser of the senders and the receivers that are near enough to use the channel.
func (t ringTargets) bound(c ringChannel) float64 {
	reach := c.size / 2
	between := func(sums []float64, first, last int32) float64 {
		first, last = c.place(first), c.place(last)
		if c.direction < 0 {
			first, last = last, first
		}
		sum := sums[c.first+last+1] - sums[c.first+first]
		if last < first {
			sum += sums[c.first+c.size] - sums[c.first]
		}
		return sum
	}
	return min(between(t.senders, 1-reach, 0), between(t.receivers, 1, reach))
}

func (t ringTargets) staircase(c ringChannel) matching.Staircase {
	s := ringStaircase(int(c.size))
	at := func(sums []float64, hops int32) int64 {
		slot := c.first + c.place(hops)
		return int64(sums[slot+1] - sums[slot])
	}
	for hops := range c.size / 2 {
		s.Supply, s.Capacity = append(s.Supply, at(t.senders, -hops)), append(s.Capacity, at(t.receivers, hops+1))
	}
	return s
}

func (t ringTargets) aim(_ work.Budget, channel int32, _ float64) (pairing, error) {
	c := t.locate(channel)
	// The place in this ring that each router hangs from. The head's is 0.
	hangsFrom := make([]int32, t.g.Routers())
	for _, r := range t.order[1:] {
		hangsFrom[r] = hangsFrom[t.head(r)]
		if t.ring[r] == c.ring {
			hangsFrom[r] = t.place[r]
		}
	}
	before := func(r int32) int32 { return ((c.tail-hangsFrom[r])*c.direction + c.size) % c.size }
	beyond := func(r int32) int32 { return c.size - 1 - before(r) }
	return pairRouters(t.g, before, beyond, t.staircase(c).Matches()), nil
}
