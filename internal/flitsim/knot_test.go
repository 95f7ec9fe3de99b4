package flitsim

import (
	"slices"
	"testing"

	"toposweep/internal/deadlock"
	"toposweep/internal/routing"
)

// checkCircle holds a circular wait against the checker's dependency graph.
func checkCircle(t *testing.T, name string, c Config, verdict deadlock.Verdict, circle []Wait) {
	t.Helper()
	// The checker names the VCs that some classes share by the first of them.
	laneOf := func(w Wait) (lane deadlock.Lane) {
		for class := range int32(c.VCs + c.Routing.Traits().Classes) {
			if first, end := routing.Deal(c.Routing, c.MinVCs, c.VCs).VCs(class); first <= w.VC && w.VC < end {
				lane = deadlock.Lane{Channel: w.Channel, VC: first}
			}
		}
		return lane
	}
	for i, held := range circle {
		wanted := circle[(i+1)%len(circle)]
		if held.To != wanted.From || !slices.Contains(verdict.Graph, deadlock.Dependency{Held: laneOf(held), Wanted: laneOf(wanted)}) {
			t.Errorf("%s: %+v waits for %+v, which is not among the %d dependencies", name, held, wanted, len(verdict.Graph))
		}
	}
}

func TestOneVCDeadlocksATorusOnACycleOfTheDependencyGraph(t *testing.T) {
	c := design("torus:dims=8x8", "dor", "uniform", 1)
	point := pointAt(c, 0.8)
	if len(point.Deadlock) != 8 || !point.Saturated || point.Packets != 0 {
		t.Fatalf("got %+v, want a wait all round one ring", point)
	}
	checkCircle(t, "torus", c, must(deadlock.NewChecker(alone, c.Graph, c.Routing).Explain(1)), point.Deadlock)
}

func TestOnlyWhatTheCheckerRefutesEverDeadlocks(t *testing.T) {
	free, deadlocked := 0, 0
	for seed := range uint64(300) {
		c, name := randomDesign(seed)
		checker := deadlock.NewChecker(alone, c.Graph, c.Routing)
		// Every other design has just the VCs that it needs, where a false proof would show.
		if least, _, err := checker.MinVCs(); err == nil {
			if c.MinVCs = least; seed%2 == 0 {
				c.VCs = least
			}
		}
		verdict := must(checker.Explain(c.VCs))
		c.EscapeVCs = must(checker.Under(c.Protocol).EscapeVCs(c.VCs))
		n := newNetwork(alone, must(newModel(alone, c)), 1)
		n.silence = 300
		// It ends only in a deadlock, or once the network is empty: a stall that went unseen would not.
		point := must(n.measure(alone, 1, 0, n.silence, func(backlog) bool { return n.now < 200_000 }))
		switch {
		case point.Deadlock == nil && point.Packets == 0:
			t.Errorf("%s: stalled without a circular wait", name)
		case point.Deadlock == nil:
			free += oneIf(verdict.Outcome == deadlock.Free)
		case verdict.Outcome == deadlock.Free:
			t.Errorf("%s: proved free, but deadlocked on %+v", name, point.Deadlock)
		default:
			deadlocked++
			checkCircle(t, name, c, verdict, point.Deadlock)
			checkNeverMoves(t, name, n, point.Deadlock)
		}
	}
	if free < 150 || deadlocked < 15 {
		t.Errorf("only %d designs were proved free, and %d deadlocked", free, deadlocked)
	}
}

func checkNeverMoves(t *testing.T, name string, n *network, circle []Wait) {
	t.Helper()
	fronts := func() (flits [][2]int32) {
		for _, w := range circle {
			id := n.firstLane(w.Channel) + w.VC
			flits = append(flits, [2]int32{n.lane[id].front, n.sent(id)})
		}
		return flits
	}
	before := fronts()
	for range 500 {
		n.step()
	}
	if !slices.Equal(fronts(), before) {
		t.Errorf("%s: a packet in the deadlock %+v moved on", name, circle)
	}
}

func TestNoLoadOfTheCurveUpToSaturationIsSaturated(t *testing.T) {
	c := design("torus:dims=6", "dor", "tornado", 1)
	c.BufferFlits, c.Cycles = 2, 2000
	lowered, b := 0, alone
	for b.Seed = range uint64(12) {
		limit, points, err := Survey(b, c)
		if err != nil || slices.ContainsFunc(points, func(p Point) bool { return p.Saturated && p.Offered <= limit.Load }) {
			t.Errorf("seed %d: saturation is %v, on the curve %+v (%v)", b.Seed, limit.Load, points, err)
		}
		lowered += oneIf(limit.Load < must(Saturation(b, c)).Load)
	}
	if lowered == 0 {
		t.Error("no curve deadlocked below the search's figure, so this shows nothing")
	}
}

func TestRecoveryKeepsADeadlockedRingGoing(t *testing.T) {
	c := design("torus:dims=8", "dor", "tornado", 1)
	c.PacketFlits, c.BufferFlits, c.Cycles = 16, 2, 100_000
	if stopped := pointAt(c, 0.03); stopped.Deadlock == nil || stopped.Packets != 0 || stopped.Dropped != 0 {
		t.Errorf("without recovery: %+v", stopped)
	}
	c.Recover = true
	got := pointAt(c, 0.03)
	if got.Packets == 0 || got.Dropped == 0 || got.WastedHops == 0 || !within(got.Accepted, 0.03, 0.1) {
		t.Errorf("with recovery: %+v", got)
	}
}
