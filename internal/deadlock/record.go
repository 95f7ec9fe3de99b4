package deadlock

import (
	"fmt"

	"toposweep/internal/depgraph"
)

func (w *walker) stepsOf(state int32) []step {
	if state == 0 {
		return w.steps[:w.reached[0].endStep]
	}
	return w.steps[w.reached[state-1].endStep:w.reached[state].endStep]
}

func (w *walker) setsOf(state int32) []int32 {
	if state == 0 {
		return w.sets[:w.reached[0].endSet]
	}
	return w.sets[w.reached[state-1].endSet:w.reached[state].endSet]
}

// recordHolds adds what the packet on each step of the finished walk may wait for.
func (w *walker) recordHolds() {
	lastVertex, lastSet := int32(nowhere), int32(nowhere)
	add := func(s step, j *journey) {
		if s.to == nowhere {
			return
		}
		for _, set := range w.setsOf(s.to) {
			if s.vertex != lastVertex || set != lastSet {
				lastVertex, lastSet = s.vertex, set
				w.add(hold{s.vertex, set, *j})
			}
		}
	}
	for i := range w.onward {
		add(w.onward[i].step, &w.onward[i].journey)
	}
	for i := range int32(len(w.reached)) {
		for _, s := range w.stepsOf(i) {
			add(s, &w.reached[i].journey)
		}
	}
}

func (w *walker) recordLoop(target int32) {
	states := depgraph.Graph{Nodes: len(w.reached), Successors: func(list []int32, state int32) []int32 {
		for _, s := range w.stepsOf(state) {
			if s.to != nowhere {
				list = append(list, s.to)
			}
		}
		return list
	}}
	if looping := states.OnCycle(w.Context); looping != nowhere && w.fault == "" {
		w.fault = w.loop(w.reached[looping], target)
	}
}

func (s *subject) loop(at state, target int32) string {
	return fmt.Sprintf("a packet from router %s to router %s can loop for ever through router %s", s.g.Name(at.source), s.g.Name(target), s.g.Name(at.Router))
}

func (w *walker) recordMoves() {
	for i := range int32(len(w.reached)) {
		for _, s := range w.stepsOf(i) {
			if s.to != nowhere {
				s.to += w.states
			}
			w.moves = append(w.moves, move{w.states + i, s})
		}
	}
	w.states += int32(len(w.reached))
}
