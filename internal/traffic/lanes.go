// Every shortest hop, for eight destinations at a time: Brandes's accumulation (2001), with even
// splits at each hop. A router's share is its flow over its ways, which is what each of those carries.
// The shares of a level are one cache line a router, with 0 in the lanes in which it lies on another.
//
// From the farthest level in, a router adds up the lines of all routers that have a channel to it, without
// asking which of them lie one level farther: the others hold 0. That needs only two arrays, for the odd
// and the even levels, since a line's other lanes are of levels too far away to have a channel to it.
// Where the farther level is much the smaller, it hands its shares over one by one instead.

package traffic

import (
	"toposweep/internal/demand"
	"toposweep/internal/graph"
)

// vector has a flow for each lane of a group.
type vector = [groupLanes]float64

type laneRouter struct {
	search *levelSearch
	d      *demand.Demand
	read   func(int32) []demand.Flow
	gather func(l *laneRouter, visits []visit, pull bool)
	// crowded, if set, takes the batches in which a router has too many ways to count.
	crowded worker

	// The channels into router r come from sources[offsets[r]:offsets[r+1]], as sourcesOf numbers them.
	offsets, sources []int32
	// ahead is by how many visits a kernel asks for shares before it needs them.
	ahead int
	// near has the shares of the level at hand, and far those of the one beyond.
	near, far []vector
	// Router r sends weights[r] times offered[r&offeredMask]. The mask is 0 where one vector serves all.
	weights     []float64
	offered     []vector
	offeredMask int64
	// pulled has the load of each channel, in the order of sources.
	pulled []float64
	// nearWays is scratch for push, and 0 between steps.
	nearWays   [][groupLanes]uint8
	operations float64
}

// laneEngine keeps two loads for each channel: first those that were pushed, then those that were pulled.
func laneEngine(g *graph.Graph, d *demand.Demand, k kernel) engine {
	least := float64(4 * g.Routers())
	if d.From != nil && len(d.Destinations) >= laneCount {
		least += float64(4 * g.Channels())
	}
	return engine{
		method: inLanes, width: laneCount, least: least, spare: g.Channels(),
		arrange: func(destinations []int32) []int32 { return cluster(g, destinations) },
		start:   func() worker { return newLaneRouter(g, d, k) },
		fold: func(load, pulled []float64) {
			for i, channel := range g.Incoming() {
				load[channel] += pulled[i]
			}
		},
	}
}

func newLaneRouter(g *graph.Graph, d *demand.Demand, k kernel) *laneRouter {
	n, back := g.Routers(), g.Backward()
	l := &laneRouter{
		search: newLevelSearch(g, k), d: d, read: d.Reader(), gather: k.gather, offsets: back.Offsets, sources: sourcesOf(back),
		near: make([]vector, n), far: make([]vector, n), nearWays: make([][groupLanes]uint8, n),
		weights: d.From, offered: make([]vector, 1), ahead: 1 + lookAhead*n/max(1, g.Channels()),
	}
	if d.From == nil {
		l.weights, l.offered, l.offeredMask = make([]float64, n), make([]vector, n), -1
	}
	for router := range int32(n) {
		if d.From == nil {
			l.weights[router] = 1
		} else if d.From[router] > 0 {
			l.search.wanted[router] = ^lanes(0)
		}
		if len(g.Neighbours(router)) > maxWays && l.crowded == nil {
			l.crowded = pairEngine(g, d).start()
		}
	}
	return l
}

// lookAhead is about how many channels a kernel passes while a line comes from the last cache.
const lookAhead = 24

// sourcesOf returns the rows of a graph with each router as the index of its first share, and with room
// for a kernel to read the longest row's length from the start of any.
func sourcesOf(back *graph.Graph) []int32 {
	type sourcesKey struct{}
	return graph.Derived(back, sourcesKey{}, func() []int32 {
		longest := 0
		for router := range int32(back.Routers()) {
			longest = max(longest, len(back.Neighbours(router)))
		}
		sources := make([]int32, back.Channels()+longest)
		for c, router := range back.Targets {
			sources[c] = router * groupLanes
		}
		return sources
	})
}

func (l *laneRouter) route(batch []int32, load []float64) (float64, error) {
	s := l.search
	if l.d.From == nil {
		clear(s.wanted)
		for index, destination := range batch {
			for _, f := range l.read(destination) {
				s.wanted[f.Source] |= laneOf(index)
			}
		}
	}
	if lost, index := s.run(batch); lost != nobody {
		return 0, noRoute(s.g, lost, batch[index])
	}
	l.operations, l.pulled = s.operations, load[s.g.Channels():]
	if l.crowded != nil && s.overflowed() {
		return l.routeCrowded(batch, load)
	}
	for first := 0; first < len(batch); first += groupLanes {
		l.offer(batch[first:min(first+groupLanes, len(batch))])
		l.descend(first/groupLanes, load)
	}
	return l.operations, nil
}

func (l *laneRouter) routeCrowded(batch []int32, load []float64) (float64, error) {
	for i := range batch {
		operations, err := l.crowded.route(batch[i:i+1], load)
		if err != nil {
			return 0, err
		}
		l.operations += operations
	}
	return l.operations, nil
}

func (l *laneRouter) offer(destinations []int32) {
	clear(l.offered)
	for lane, destination := range destinations {
		if l.d.From != nil {
			l.offered[0][lane] = l.d.To[destination]
			continue
		}
		flows := l.read(destination)
		for _, f := range flows {
			l.offered[f.Source][lane] += f.Amount
		}
		l.operations += float64(4 * len(flows))
	}
	l.operations += float64(len(l.offered))
}

// descend passes one group's flows down its levels.
func (l *laneRouter) descend(group int, load []float64) {
	s := l.search
	clear(l.near)
	clear(l.far)
	l.operations += float64(2 * len(l.near))
	var farther []visit
	for level := s.levels() - 1; level >= 0; level-- {
		visits := s.level(group, level)
		pull := 2*len(farther) > len(visits)
		if pull {
			l.operations += s.scanning(len(visits), 1, 0)
		} else if len(farther) > 0 {
			l.push(farther, visits, load)
		}
		l.gather(l, visits, pull)
		l.operations += float64(4 * len(visits))
		l.near, l.far, farther = l.far, l.near, visits
	}
}

// push adds the shares of the farther level to the flows of the nearer, lane by lane.
func (l *laneRouter) push(farther, nearer []visit, load []float64) {
	g, near, nearWays, pushed := l.search.g, l.near, l.nearWays, 0
	for i := range nearer {
		v := &nearer[i] // reading a copy would wait for its overlapping stores
		nearWays[v.router] = v.ways
	}
	for _, v := range farther {
		row := g.Neighbours(v.router)
		loads := load[g.Offsets[v.router]:][:len(row)]
		for open := v.lanes(); open != 0; open &= open - 1 {
			pushed++
			lane := firstLane(open)
			share := l.far[v.router][lane]
			for i, next := range row {
				if nearWays[next][lane] != 0 {
					near[next][lane] += share
					loads[i] += share
				}
			}
		}
	}
	if len(nearer) > len(nearWays)/8 {
		clear(nearWays)
	} else {
		for i := range nearer {
			nearWays[nearer[i].router] = [groupLanes]uint8{}
		}
	}
	l.operations += l.search.scanning(pushed, 1.5, 4) + float64(len(nearer))
}
