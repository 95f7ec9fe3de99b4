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
	// byPool is nil where nothing is known.
	byPool []float64
}

// of returns 0, the worst case, for a channel of which nothing is known.
func (s splits) of(channel int32) float64 {
	if s.byPool == nil {
		return 0
	}
	return s.byPool[s.pool(channel)]
}

func (s splits) pool(channel int32) int32 {
	if s.poolOf == nil {
		return channel
	}
	return s.poolOf[channel]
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
	// shares sums the flows' amounts times their chances, and squares has the chances twice.
	shares, squares := make([]float64, pools), make([]float64, pools)
	read, follow := d.Reader(), f.followerOf(r)
	for _, destination := range destinations {
		follow.aim(g, destination)
		flows := read(destination)
		sample := work.Spaced(flows, sources)
		for _, flow := range sample {
			amount := flow.Amount * float64(len(flows)) / float64(len(sample))
			for _, taken := range follow.from(flow.Source) {
				pool := s.pool(taken.key)
				shares[pool] += float64(amount * taken.chance)
				squares[pool] += float64(amount * taken.chance * taken.chance)
			}
		}
	}
	s.byPool = squares
	for pool, share := range shares {
		if share != 0 {
			s.byPool[pool] /= share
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

// followerOf keeps the latest follower, which has room for the whole network.
func (f *Fabric) followerOf(r routing.Routing) *follower {
	if known := f.memo.follower; known == nil || known.routing != r {
		routers := f.g.Routers()
		f.memo.follower = &follower{
			routing: r, traits: r.Traits(),
			here: newChances[routing.Packet](routers), next: newChances[routing.Packet](routers), channels: newChances[int32](f.g.Channels()),
		}
	}
	return f.memo.follower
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
		w.next.add(source, routing.Start(source, phase), 1/float64(w.traits.Starts))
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
			w.channels.add(hop.Channel, hop.Channel, share)
			w.next.add(hop.Router, hop.Packet, share)
		}
	}
}

// chances adds up by key, and keeps the order in which the keys came. Each key lies at a place, its router or its channel,
// by which it is found several times as quickly as in a map.
type chances[K comparable] struct {
	list []chanceOf[K]
	// latest holds, for each place, one more than the index of the last key there, or 0.
	latest []int32
}

type chanceOf[K comparable] struct {
	key    K
	chance float64
	// earlier is what latest held at the key's place before it came.
	place, earlier int32
}

func newChances[K comparable](places int) chances[K] {
	return chances[K]{latest: make([]int32, places)}
}

func (c *chances[K]) reset() {
	for _, entry := range c.list {
		c.latest[entry.place] = 0
	}
	c.list = c.list[:0]
}

func (c *chances[K]) add(place int32, key K, chance float64) {
	for at := c.latest[place]; at > 0; at = c.list[at-1].earlier {
		if entry := &c.list[at-1]; entry.key == key {
			entry.chance += chance
			return
		}
	}
	c.list = append(c.list, chanceOf[K]{key, chance, place, c.latest[place]})
	c.latest[place] = int32(len(c.list))
}
