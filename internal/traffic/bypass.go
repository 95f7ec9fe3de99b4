// The load of a routing.Bypassing, for a demand that lists its pairs. A flow runs
// straight from one gap or turn to the next, which takes two marks in a running
// sum, so a pair costs as many steps as its route has gaps.

package traffic

import (
	"toposweep/internal/bypass"
	"toposweep/internal/demand"
	"toposweep/internal/graph"
	"toposweep/internal/routing"
	"toposweep/internal/work"
)

// bypassLoader follows flows through a plan, in whose numbers it names routers.
type bypassLoader struct {
	*bypass.Plan
	g    *graph.Graph
	part *routing.Bypassing
	load []float64
	// A run is a row of open hops in one heading, without a wrap link.
	// rise holds how much more each of its channels carries than the one before.
	runs       runsOfPlan
	rise       []float64
	operations float64
}

// runsOfPlan has, for each channel of a run, the hops left in it, and the next channel.
// order lists the channels, each after the next one of its run.
type runsOfPlan struct{ left, next, order []int32 }

// hopCost is the operations of finding and loading one channel.
const hopCost = 60

func carryRoundDamage(b work.Budget, g *graph.Graph, r routing.Routing, d *demand.Demand) (carried, error) {
	part := r.(*routing.Bypassing)
	l := &bypassLoader{Plan: part.Plan, g: g, part: part, operations: hopCost * float64(g.Channels())}
	if !b.Allows(l.operations) {
		return carried{}, tooMuch(b, l.operations)
	}
	type runsKey struct{ *bypass.Plan }
	l.runs = graph.Derived(g, runsKey{l.Plan}, l.findRuns)
	l.load, l.rise = make([]float64, g.Channels()), make([]float64, g.Channels())
	add := l.addPairs
	if d.From != nil {
		add = l.addProduct
	}
	if err := add(b, d); err != nil {
		return carried{}, err
	}
	l.sumRuns()
	return scaled(l.load, d.Scale, byBypasses), nil
}

func (l *bypassLoader) findRuns() runsOfPlan {
	runs := runsOfPlan{left: make([]int32, l.g.Channels()), next: make([]int32, l.g.Channels())}
	leaving := make([]int32, len(l.Gate))
	for h := range l.Headings() {
		for i := range int32(len(leaving)) {
			router := i
			if h.Sign() > 0 {
				router = int32(len(leaving)) - 1 - i
			}
			leaving[router] = routing.None
			to, wraps := l.Step(router, h)
			if !l.Open(router, h) || wraps {
				continue
			}
			channel, next := l.part.Channel(router, to), leaving[to]
			leaving[router], runs.next[channel], runs.left[channel] = channel, next, 1
			if next != routing.None {
				runs.left[channel] += runs.left[next]
			}
			runs.order = append(runs.order, channel)
		}
	}
	return runs
}

func (l *bypassLoader) sumRuns() {
	for i := len(l.runs.order) - 1; i >= 0; i-- {
		channel := l.runs.order[i]
		l.load[channel] += l.rise[channel]
		if next := l.runs.next[channel]; next != routing.None {
			l.rise[next] += l.rise[channel]
		}
	}
}

func (l *bypassLoader) addPairs(b work.Budget, d *demand.Demand) error {
	read := d.Reader()
	for i, destination := range d.Destinations {
		for _, f := range read(destination) {
			from, to := l.g.InWhole(f.Source), l.g.InWhole(destination)
			if from != to && (l.Gate[from] == bypass.None || l.Gate[to] == bypass.None) {
				return noRoute(l.g, f.Source, destination)
			}
			l.addPair(from, to, f.Amount)
		}
		if !b.Allows(l.operations) {
			return tooMuch(b, l.operations*float64(len(d.Destinations))/float64(i+1))
		}
		if i%256 == 0 && b.Context.Err() != nil {
			break
		}
	}
	return b.Context.Err()
}

func (l *bypassLoader) addPair(at, destination int32, amount float64) {
	for at != destination && (!l.InCore(at) || at == l.Gate[destination]) {
		next := l.InTree(at, destination)
		l.addHop(at, next, amount)
		at = next
	}
	if at == destination {
		return
	}
	l.addAcrossCore(at, destination, amount)
	for below := destination; !l.InCore(below); below = l.Parent[below] {
		l.addHop(l.Parent[below], below, amount)
	}
}

func (l *bypassLoader) addHop(from, to int32, amount float64) {
	l.load[l.part.Channel(from, to)] += amount
	l.operations += hopCost
}

// addAcrossCore sends a flow from a router of the core to the destination's gate.
func (l *bypassLoader) addAcrossCore(at, destination int32, amount float64) {
	gate := l.Gate[destination]
	if at == gate || amount == 0 {
		return
	}
	first, last, hops := l.Toward(at, gate)
	amount /= float64(1 + last - first)
	for h := first; h <= last; h++ {
		if l.Open(at, h) {
			l.addAcrossCore(l.addRun(at, h, hops, amount), destination, amount)
			continue
		}
		var room [4]bypass.Crossing
		for _, crossing := range l.Crossings(room[:0], at, h, gate) {
			each, through := amount*crossing.Part/float64(len(crossing.Bypasses)), 0.0
			for _, first := range crossing.Bypasses {
				through += l.addSteps(first, destination, each)
			}
			l.addAcrossCore(crossing.To, destination, through)
		}
	}
}

// addRun sends a flow straight on, for at least one hop and at most so many, and returns where it stops.
func (l *bypassLoader) addRun(at int32, h bypass.Heading, hops int32, amount float64) (end int32) {
	end, wraps := l.Step(at, h)
	if wraps || hops == 1 {
		l.addHop(at, end, amount)
		return end
	}
	channel, stride := l.part.Channel(at, end), h.Sign()*l.Grid[h.Axis()].Stride
	l.rise[channel] += amount
	l.operations += 2 * hopCost
	if left := l.runs.left[channel]; left <= hops {
		return at + left*stride
	}
	end = at + hops*stride
	l.rise[l.part.Channel(end, end+stride)] -= amount
	return end
}

// addSteps returns the flow at the end of a bypass, which is none if that passes the destination.
func (l *bypassLoader) addSteps(step *bypass.Step, destination int32, amount float64) float64 {
	for ; step != nil; step = step.Next {
		to, _ := l.Step(step.From, step.Along)
		l.addHop(step.From, to, amount)
		if to == destination {
			return 0
		}
	}
	return amount
}
