// Every shortest hop, in a multistage network with one route for each pair, such
// as Omega. Class its switches by the outputs that they reach: the classes form a
// tree. With outputs numbered along that tree each class reaches a range of them,
// and a packet takes the one channel whose range holds its destination.

package traffic

import (
	"toposweep/internal/demand"
	"toposweep/internal/graph"
	"toposweep/internal/routing"
	"toposweep/internal/work"
)

// span is a range of the routers that receive.
type span struct{ first, size uint32 }

// fanning has the span that each router reaches.
type fanning []span

func carryByStages(b work.Budget, g *graph.Graph, _ routing.Routing, d *demand.Demand) (carried, error) {
	f := fanningOf(g)
	if f == nil || !b.Allows(f.operations(g, d)) {
		return carried{}, errUnfit
	}
	load, err := f.carry(b, g, d)
	return scaled(load, d.Scale, byStages), err
}

// fanningOf returns nil unless every sender has exactly one route to every receiver.
func fanningOf(g *graph.Graph) fanning {
	if g.Stages == nil {
		return nil
	}
	type fanningKey struct{}
	return graph.Derived(g, fanningKey{}, func() fanning {
		class, classes := classByReach(g)
		if classes == nil {
			return nil
		}
		root := len(classes) - 1
		for i := root - 1; i >= 0; i-- {
			if classes[i].parent < 0 {
				return nil
			}
			classes[i].first += classes[classes[i].parent].first
		}
		f := make(fanning, len(class))
		for r, own := range class {
			if g.Senders[r] > 0 && int(own) != root {
				return nil
			}
			f[r] = classes[own].span
		}
		return f
	})
}

// reachClass is the routers that reach the same receivers. Its span starts from its parent's.
type reachClass struct {
	span
	parent, children int32
	// visitor is the last router found to lead here.
	visitor int32
}

// classByReach works back from the receivers, so children come before their parents.
// It returns nil if two routers' reaches overlap in part, or two routes join.
func classByReach(g *graph.Graph) (class []int32, classes []reachClass) {
	class = make([]int32, g.Routers())
	for r := int32(g.Routers()) - 1; r >= 0; r-- {
		row := g.Neighbours(r)
		if (len(row) == 0) != (g.Receivers[r] > 0) || len(row) > 0 && row[0] < r {
			return nil, nil
		}
		known := int32(-1)
		if len(row) > 0 {
			known = classes[class[row[0]]].parent
		}
		if class[r] = known; known < 0 {
			class[r] = int32(len(classes))
			classes = append(classes, reachClass{parent: -1, children: int32(len(row)), visitor: -1})
		}
		own := &classes[class[r]]
		for _, next := range row {
			child := &classes[class[next]]
			if child.parent != known || child.visitor == r || int(own.children) != len(row) {
				return nil, nil
			}
			if child.visitor = r; known < 0 {
				child.parent, child.first = class[r], own.size
				own.size += child.size
			}
		}
		own.size = max(own.size, 1)
	}
	return class, classes
}

func (f fanning) operations(g *graph.Graph, d *demand.Demand) float64 {
	if d.From != nil {
		return 0
	}
	return d.Pairs * float64(len(g.Stages.First)*(10+g.Stages.Outputs))
}

func (f fanning) carry(b work.Budget, g *graph.Graph, d *demand.Demand) ([]float64, error) {
	load := make([]float64, g.Channels())
	if d.From != nil {
		f.addProduct(g, d, load)
		return load, b.Context.Err()
	}
	packets := make([]stagedPacket, 0, int(min(d.Pairs, 1<<18))+1)
	err := d.Each(b, func(source, destination int32, amount float64) {
		if packets = append(packets, stagedPacket{source, f[destination].first, amount}); len(packets) == cap(packets) {
			f.deliver(g, packets, load)
			packets = packets[:0]
		}
	})
	f.deliver(g, packets, load)
	return load, err
}

// addProduct relies on a channel carrying all senders behind it to all receivers ahead of it.
func (f fanning) addProduct(g *graph.Graph, d *demand.Demand, load []float64) {
	sums := make([]float64, len(f))
	for r := int32(len(f)) - 1; r >= 0; r-- {
		sums[r] = d.To[r]
		for c := g.Offsets[r]; c < g.Offsets[r+1]; c++ {
			load[c] = sums[g.Targets[c]]
			sums[r] += load[c]
		}
	}
	copy(sums, d.From)
	for r := range sums {
		for c := g.Offsets[r]; c < g.Offsets[r+1]; c++ {
			load[c] *= sums[r]
			sums[g.Targets[c]] += sums[r]
		}
	}
}

type stagedPacket struct {
	router int32
	output uint32
	amount float64
}

// deliver moves all packets a stage at a time, so that their cache misses overlap.
func (f fanning) deliver(g *graph.Graph, packets []stagedPacket, load []float64) {
	for len(packets) > 0 {
		moving := packets[:0]
		for _, p := range packets {
			row, taken := g.Neighbours(p.router), 0
			if len(row) == 0 {
				continue
			}
			for i, next := range row {
				if reach := f[next]; p.output-reach.first < reach.size {
					taken = i
				}
			}
			load[int(g.Offsets[p.router])+taken] += p.amount
			moving = append(moving, stagedPacket{row[taken], p.output, p.amount})
		}
		packets = moving
	}
}
