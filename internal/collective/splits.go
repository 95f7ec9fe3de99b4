package collective

import (
	"toposweep/internal/demand"
	"toposweep/internal/graph"
	"toposweep/internal/routing"
	"toposweep/internal/work"
)

// splits gives the chance that a hashed flow takes a channel, averaged over the flow on that channel. It is
// 1 where routes leave no choice, and 1/32 on each of a leaf's 32 uplinks.
type splits struct {
	// poolOf puts channels together whose chances are averaged. It is nil where each channel has its own.
	poolOf []int32
	// shares sums, over the flows that were followed, their amounts times their chances. squares has the chances twice.
	shares, squares []float64
}

// of returns 0, the worst case, for a channel of which nothing is known.
func (s splits) of(channel int32) float64 {
	if s.poolOf != nil {
		channel = s.poolOf[channel]
	}
	if s.shares == nil || s.shares[channel] == 0 {
		return 0
	}
	return s.squares[channel] / s.shares[channel]
}

// splitsOf follows every flow of a small demand. Of a large one it follows a sample, and pools like channels.
// A detour goes by any router, so it takes each channel with next to no chance.
func (f *Fabric) splitsOf(r routing.Routing, d *demand.Demand) splits {
	const slight, sampledDestinations, sampledSources = 4e6, 12, 3
	g := f.g
	if r.Traits().Detour != nil {
		return splits{}
	}
	s, pools := splits{}, g.Channels()
	destinations, sources := d.Destinations, g.Routers()
	if d.Pairs*float64(g.Channels()) > slight {
		s.poolOf, pools = channelPools(g)
		destinations, sources = work.Spaced(destinations, sampledDestinations), sampledSources
	}
	s.shares, s.squares = make([]float64, pools), make([]float64, pools)
	read, follow := d.Reader(), follower{routing: r, traits: r.Traits()}
	for _, destination := range destinations {
		follow.aim(g, destination)
		flows := read(destination)
		sample := work.Spaced(flows, sources)
		for _, flow := range sample {
			amount := flow.Amount * float64(len(flows)) / float64(len(sample))
			for _, taken := range follow.from(flow.Source) {
				pool := taken.key
				if s.poolOf != nil {
					pool = s.poolOf[pool]
				}
				s.shares[pool] += float64(amount * taken.chance)
				s.squares[pool] += float64(amount * taken.chance * taken.chance)
			}
		}
	}
	return s
}

// channelPools tells channels apart by how far their two ends are from an endpoint, and by whether they leave a group.
func channelPools(g *graph.Graph) (poolOf []int32, pools int) {
	type poolsKey struct{}
	type numbering struct {
		poolOf []int32
		pools  int
	}
	found := graph.Derived(g, poolsKey{}, func() numbering {
		type kind struct {
			from, to int32
			global   bool
		}
		level, _ := levelsOf(g)
		numbers, poolOf := map[kind]int32{}, make([]int32, g.Channels())
		for c, from := range g.Sources() {
			to := g.Targets[c]
			k := kind{level[from], level[to], g.Groups != nil && int(from)/g.Groups.Size != int(to)/g.Groups.Size}
			if _, known := numbers[k]; !known {
				numbers[k] = int32(len(numbers))
			}
			poolOf[c] = numbers[k]
		}
		return numbering{poolOf, len(numbers)}
	})
	return found.poolOf, found.pools
}

// follower spreads one flow at a time over its routes to a destination. The routes must not loop.
type follower struct {
	routing routing.Routing
	traits  routing.Traits
	goal    routing.Goal
	hops    []routing.Hop
	// here and next hold the packets after so many hops, and after one more.
	here, next chances[routing.Packet]
	channels   chances[int32]
}

func (w *follower) aim(g *graph.Graph, destination int32) {
	w.routing.Aim(&w.goal, destination)
	w.traits.Address(&w.goal, w.traits.Endpoints(g, destination)[0])
}

// from returns the chance of each channel that the flow may take. It is valid until the next call.
func (w *follower) from(source int32) []chanceOf[int32] {
	w.channels.reset()
	w.next.reset()
	for phase := range w.traits.Starts {
		w.next.add(routing.Start(source, phase), 1/float64(w.traits.Starts))
	}
	for len(w.next.list) > 0 {
		w.here, w.next = w.next, w.here
		w.next.reset()
		for _, at := range w.here.list {
			if !at.key.Arrived(w.goal.Router) {
				w.pass(at.key, at.chance)
			}
		}
	}
	return w.channels.list
}

func (w *follower) pass(at routing.Packet, chance float64) {
	w.hops = w.routing.Next(w.hops[:0], at, &w.goal)
	weight := 0
	for _, hop := range w.hops {
		weight += int(hop.Weight)
	}
	for _, hop := range w.hops {
		if hop.Weight > 0 {
			share := chance * float64(hop.Weight) / float64(weight)
			w.channels.add(hop.Channel, share)
			w.next.add(hop.Packet, share)
		}
	}
}

// chances adds up by key, and keeps the order in which the keys came.
type chances[K comparable] struct {
	list  []chanceOf[K]
	index map[K]int
}

type chanceOf[K comparable] struct {
	key    K
	chance float64
}

func (c *chances[K]) reset() {
	if c.index == nil {
		c.index = map[K]int{}
	}
	clear(c.index)
	c.list = c.list[:0]
}

func (c *chances[K]) add(key K, chance float64) {
	at, known := c.index[key]
	if !known {
		at = len(c.list)
		c.index[key] = at
		c.list = append(c.list, chanceOf[K]{key: key})
	}
	c.list[at].chance += chance
}
