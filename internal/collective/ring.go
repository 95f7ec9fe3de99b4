package collective

import "slices"

// ring passes parts of the vector from each rank to the next, and a broadcast along the same chain.
//
// With domains there is one ring for each rail, with an equal share of the vector. Each enters a domain
// at its rail's endpoint, visits the others, and comes back to leave on the same rail.
var ring = algorithm{
	name:   "ring",
	serves: []Operation{AllReduce, AllGather, ReduceScatter, Broadcast},
	stages: func(t *Team, op Operation) []stage { return ringStages(t, op, "ring", 1) },
}

// twoWayRing sends half of the vector each way round, which halves the load on the channels that only one way uses.
var twoWayRing = algorithm{
	name:   "two-way-ring",
	serves: ring.serves,
	stages: func(t *Team, op Operation) []stage { return ringStages(t, op, "two-way ring", 2) },
}

func ringStages(t *Team, op Operation, name string, ways int) []stage {
	s := stage{
		volume: op.BusFactor(t.ranks), pipelined: op == Broadcast,
		steps: op.passes() * float64(t.runs-1), domainSteps: op.passes() * float64(t.ranks-t.runs),
	}
	closed := op != Broadcast
	if s.name = name; !closed {
		s.name += ", open"
	}
	s.add = func(f *flows, group []int32) {
		runs := f.runsOf(group)
		for range ways {
			f.addRing(runs, 1/float64(ways), closed)
			slices.Reverse(runs[1:])
		}
	}
	return []stage{s}
}

// addRing sends an amount round each run, and from each run to the next. An open ring ends at the last run.
func (f *flows) addRing(runs [][]int32, amount float64, closed bool) {
	for i, run := range runs {
		f.circle(run, amount)
		if i+1 < len(runs) || closed && i > 0 {
			f.bridge(run, runs[(i+1)%len(runs)], amount)
		}
	}
}

// circle sends an amount from each rank of a run to the next, and from the last to the first.
func (f *flows) circle(run []int32, amount float64) {
	for i, e := range run {
		f.crossDomain(e, run[(i+1)%len(run)], amount)
	}
}

// bridge shares an amount among as many pairs of ranks as two runs have.
func (f *flows) bridge(from, to []int32, amount float64) {
	pairs := min(len(from), len(to))
	for i := range pairs {
		f.send(from[i], to[i], amount/float64(pairs))
	}
}
