// Every shortest hop, for sixteen destinations at a time. Each router has a
// vector of flows, with a lane for each destination. One bit-parallel search
// from the destinations lists, level by level, the routers and the lanes in
// which they lie on that level. The flows then run down the levels: a channel
// takes a share in the lanes where its far end is one level nearer.

package traffic

import (
	"math/bits"

	"toposweep/internal/demand"
	"toposweep/internal/graph"
)

const laneCount = 16

type (
	// lanes is a set of lanes.
	lanes  = uint16
	vector = [laneCount]float64
)

// inLane is a router or a channel, with the lanes in which it counts.
type inLane struct {
	item  int32
	lanes lanes
}

type laneRouter struct {
	g, back *graph.Graph
	d       *demand.Demand
	read    func(int32) []demand.Flow
	spread  spreader
	// flows is 0 outside the lanes in which a router is carrying.
	flows    []vector
	carrying []lanes
	// seen has the lanes in which the search has reached a router. level is scratch, and empty between steps.
	seen, level []lanes
	// Level i is visits[starts[i]:starts[i+1]].
	visits     []inLane
	starts     []int
	touched    []int32
	hops       []inLane
	operations float64
}

func laneEngine(g *graph.Graph, d *demand.Demand, spread spreader) engine {
	return engine{
		method: inLanes, width: laneCount, least: float64(g.Channels()/2 + 4*g.Routers()),
		arrange: func(destinations []int32) []int32 { return cluster(g, destinations) },
		start: func() worker {
			n, degree := g.Routers(), int32(0)
			for r := range n {
				degree = max(degree, g.Offsets[r+1]-g.Offsets[r])
			}
			return &laneRouter{
				g: g, back: g.Backward(), d: d, read: d.Reader(), spread: spread,
				flows: make([]vector, n), carrying: make([]lanes, n), seen: make([]lanes, n), level: make([]lanes, n),
				touched: make([]int32, n+1), hops: make([]inLane, degree),
			}
		},
	}
}

// cluster orders destinations so that those of a batch are close together.
// A router then lies on few different levels, and its visits fill more lanes.
func cluster(g *graph.Graph, destinations []int32) []int32 {
	if len(destinations) <= laneCount {
		return destinations
	}
	waiting := make([]bool, g.Routers())
	for _, r := range destinations {
		waiting[r] = true
	}
	ordered, around := make([]int32, 0, len(destinations)), graph.NewBall(g)
	for _, centre := range destinations {
		if !waiting[centre] {
			continue
		}
		searched := 0
		around.Grow(centre, func(_ int, level []int32) bool {
			for _, r := range level {
				searched += len(g.Neighbours(r))
				if waiting[r] {
					waiting[r], ordered = false, append(ordered, r)
					if len(ordered)%laneCount == 0 {
						return true
					}
				}
			}
			return searched > 64*laneCount
		})
	}
	return ordered
}

func (l *laneRouter) route(batch []int32, load []float64) (float64, error) {
	l.operations = 0
	l.inject(batch)
	l.search(batch)
	for r, carrying := range l.carrying {
		if lost := carrying &^ l.seen[r]; lost != 0 {
			return 0, noRoute(l.g, int32(r), batch[bits.TrailingZeros16(lost)])
		}
	}
	for level := len(l.starts) - 2; level > 0; level-- {
		nearer := l.visits[l.starts[level-1]:l.starts[level]]
		l.mark(nearer)
		l.descend(l.visits[l.starts[level]:l.starts[level+1]], load)
		l.unmark(nearer)
	}
	return l.operations + float64(4*len(l.flows)+4*len(l.visits)), nil
}

func (l *laneRouter) inject(batch []int32) {
	if l.d.From != nil {
		var to vector
		for lane, destination := range batch {
			to[lane] = l.d.To[destination]
		}
		row, rowWeight := vector{}, 0.0
		for r, weight := range l.d.From {
			if weight != rowWeight {
				for lane := range row {
					row[lane] = weight * to[lane]
				}
			}
			l.flows[r], l.carrying[r], rowWeight = row, 0, weight
			if weight > 0 {
				l.carrying[r] = 1<<len(batch) - 1
			}
		}
		return
	}
	for r, carrying := range l.carrying {
		if carrying != 0 {
			l.flows[r], l.carrying[r] = vector{}, 0
		}
	}
	for lane, destination := range batch {
		for _, f := range l.read(destination) {
			l.flows[f.Source][lane] += f.Amount
			l.carrying[f.Source] |= 1 << lane
		}
	}
}

func (l *laneRouter) mark(visits []inLane) {
	for _, v := range visits {
		l.level[v.item] = v.lanes
	}
}

func (l *laneRouter) unmark(visits []inLane) {
	for _, v := range visits {
		l.level[v.item] = 0
	}
}

// search lists the levels, until every router that carries flow has been reached in its lanes.
func (l *laneRouter) search(batch []int32) {
	clear(l.seen)
	l.visits, l.starts = l.visits[:0], append(l.starts[:0], 0)
	for lane, destination := range batch {
		l.visit(destination, 1<<lane)
	}
	for unreached := 0; ; {
		frontier := l.visits[l.starts[len(l.starts)-1]:]
		l.starts = append(l.starts, len(l.visits))
		for unreached < len(l.seen) && l.carrying[unreached]&^l.seen[unreached] == 0 {
			unreached++
		}
		switch {
		case unreached == len(l.seen) || len(frontier) == 0:
			return
		case len(frontier) > len(l.seen)/4:
			l.pull(frontier, 1<<len(batch)-1)
		default:
			l.push(frontier)
		}
	}
}

func (l *laneRouter) visit(router int32, reached lanes) {
	if fresh := reached &^ l.seen[router]; fresh != 0 {
		l.seen[router] |= fresh
		l.visits = append(l.visits, inLane{router, fresh})
	}
}

func (l *laneRouter) push(frontier []inLane) {
	level, touched, count, scanned := l.level, l.touched, 0, 0
	for _, v := range frontier {
		row := l.back.Neighbours(v.item)
		scanned += len(row)
		for _, r := range row {
			before := level[r]
			level[r], touched[count] = before|v.lanes, r
			count += 1 - occupancy(before)
		}
	}
	if count > len(level)/16 {
		// In ascending order, a wide level reads its rows and loads as they lie in memory.
		count = 0
		for r, reached := range level {
			touched[count] = int32(r)
			count += occupancy(reached)
		}
	}
	for _, r := range touched[:count] {
		l.visit(r, level[r])
		level[r] = 0
	}
	l.operations += float64(scanned + 3*count)
}

func (l *laneRouter) pull(frontier []inLane, all lanes) {
	l.mark(frontier)
	level, scanned := l.level, 0
	for r, seen := range l.seen {
		if seen == all {
			continue
		}
		row, reached := l.g.Neighbours(int32(r)), lanes(0)
		scanned += len(row)
		for _, next := range row {
			reached |= level[next]
		}
		l.visit(int32(r), reached)
	}
	l.unmark(frontier)
	l.operations += float64(scanned / 2)
}

// occupancy is 0 for no lanes and otherwise 1, without a branch.
func occupancy(set lanes) int { return (int(set) + 1<<laneCount - 1) >> laneCount }

// descend passes one level's flows on to the next nearer one, which is marked.
func (l *laneRouter) descend(visits []inLane, load []float64) {
	scanned, taken := 0, 0
	for _, v := range visits {
		active := v.lanes & l.carrying[v.item]
		if active == 0 {
			continue
		}
		row := l.g.Neighbours(v.item)
		count := nearerHops(l.hops, row, l.g.Offsets[v.item], l.level, active)
		l.spread(&l.flows[v.item], l.hops[:count], l.g.Targets, l.flows, l.carrying, load)
		scanned, taken = scanned+len(row), taken+count
	}
	l.operations += float64(scanned + 4*taken)
}

// nearerHops lists the channels of a row that lead nearer in some active lane. Inlined, it would spill its registers.
//
//go:noinline
func nearerHops(hops []inLane, row []int32, first int32, nearer []lanes, active lanes) (count int) {
	for i, next := range row {
		open := nearer[next] & active
		hops[count] = inLane{first + int32(i), open}
		count += occupancy(open)
	}
	return count
}

// spreader splits each lane of a router's flow evenly over the hops that are
// open in it, of which there is at least one. It adds the shares to the far
// ends' flows and marks those as carrying, and adds their sum to each channel's
// load. That sum is taken by halves: lane i with i+8, then with i+4, i+2 and i+1.
type spreader func(from *vector, hops []inLane, targets []int32, flows []vector, carrying []lanes, load []float64)

func spreadPlain(from *vector, hops []inLane, targets []int32, flows []vector, carrying []lanes, load []float64) {
	var counts [laneCount]int32
	var shares vector
	var active lanes
	for _, hop := range hops {
		active |= hop.lanes
		for open := hop.lanes; open != 0; open &= open - 1 {
			counts[bits.TrailingZeros16(open)%laneCount]++
		}
	}
	for ; active != 0; active &= active - 1 {
		lane := bits.TrailingZeros16(active) % laneCount
		shares[lane] = from[lane] / float64(counts[lane])
	}
	for _, hop := range hops {
		next := targets[hop.item]
		carrying[next] |= hop.lanes
		to := &flows[next]
		var s [laneCount / 2]float64
		for open := hop.lanes; open != 0; open &= open - 1 {
			lane := bits.TrailingZeros16(open) % laneCount
			to[lane] += shares[lane]
			s[lane%len(s)] += shares[lane]
		}
		load[hop.item] += ((s[0] + s[4]) + (s[2] + s[6])) + ((s[1] + s[5]) + (s[3] + s[7]))
	}
}
