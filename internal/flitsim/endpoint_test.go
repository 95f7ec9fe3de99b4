package flitsim

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"toposweep/internal/deadlock"
	"toposweep/internal/protocol"
)

// randomExchange is randomDesign under a chain of two or three kinds, each with its own length.
func randomExchange(seed uint64) (Config, string) {
	c, name := randomDesign(seed)
	random := rand.New(rand.NewPCG(seed, 3))
	length := func() int { return 1 + random.IntN(c.PacketFlits) }
	c.Protocol = must(protocol.Parse(fmt.Sprintf("%s:a=%d,b=%d", pick(random, "a-b", "a-b", "a-b-c"), length(), length())))
	return c, name + ", " + c.Protocol.Name()
}

// drain overloads a network for a while, and runs it until it is empty, deadlocks, or plainly never will.
func drain(c Config) (*network, Point) {
	const cycles, never = 150, 100_000
	n := newNetwork(alone, must(newModel(alone, c)), 1)
	n.silence = cycles
	return n, must(n.measure(alone, 1, 0, never, func(left backlog) bool { return n.now < cycles || left.packets > 0 && n.now < never }))
}

// checkDrained finds any message that was lost, sent twice or left unanswered.
func checkDrained(t *testing.T, name string, n *network) {
	t.Helper()
	transactions := n.delivered.packets / int64(len(n.kinds))
	if n.backlog().packets > 0 || transactions == 0 || n.delivered.packets%int64(len(n.kinds)) != 0 || n.ejected != transactions*int64(n.transactionFlits) {
		t.Errorf("%s: %v messages are left, and %d were taken in %d flits", name, n.backlog().packets, n.delivered.packets, n.ejected)
	}
	if slices.ContainsFunc(n.answers, func(box answerBox) bool { return box.taken != 0 || box.born != 0 }) {
		t.Errorf("%s: some place for an answer is still taken", name)
	}
}

func TestOnlyTheChainsThatAreRefutedDeadlock(t *testing.T) {
	free, deadlocked := 0, 0
	for seed := range uint64(120) {
		c, name := randomExchange(seed)
		checker := deadlock.NewChecker(alone, c.Graph, c.Routing).Under(c.Protocol)
		if least, _, err := checker.MinVCs(); err == nil && least <= maxVCs {
			if c.MinVCs = least; seed%2 == 0 {
				c.VCs = least
			}
		}
		verdict := must(checker.Verdict(c.VCs))
		c.EscapeVCs = verdict.EscapeVCs
		switch n, point := drain(c); {
		case point.Deadlock == nil:
			free += oneIf(verdict.Outcome == deadlock.Free)
			checkDrained(t, name, n)
		case verdict.Outcome == deadlock.Free:
			t.Errorf("%s: proved free, but deadlocked on %+v", name, point.Deadlock)
		default:
			deadlocked++
			checkNeverMoves(t, name, n, point.Deadlock)
			c.Recover = true
			n, _ = drain(c)
			checkDrained(t, name+", recovering", n)
		}
	}
	if free < 50 || deadlocked < 10 {
		t.Errorf("only %d designs were proved free, and %d deadlocked", free, deadlocked)
	}
}

func TestRepliesDeadlockAMeshWithOneVC(t *testing.T) {
	c := design("mesh:dims=4x4", "dor", "bitcomp", 1)
	c.Protocol, c.Cycles = must(protocol.Parse("request-reply")), 2000
	circle := pointAt(c, 0.8).Deadlock
	if !slices.ContainsFunc(circle, func(w Wait) bool { return w.EndpointLink == "ejection" && w.Message == "request" }) {
		t.Errorf("with one VC, no request waits for its reply to be sent: %+v", circle)
	}
	c.VCs = 2
	if point := pointAt(c, 0.8); point.Deadlock != nil || point.Accepted < 0.3 {
		t.Errorf("with two VCs: %+v", point)
	}
}

// On a line of two, every packet of a shift takes one channel: 11 cycles, and one for each flit.
func TestEachKindHasItsOwnLength(t *testing.T) {
	for _, switching := range []Switching{Wormhole, CutThrough} {
		c := design("mesh:dims=2", "dor", "shift", 2)
		c.Protocol, c.Switching, c.Cycles = must(protocol.Parse("request-reply:request=2,reply=7")), switching, 400_000
		if got := pointAt(c, 0.004); !within(got.Latency, 11+(2+7)/2.0, 0.005) || !within(got.Accepted, 0.004, 0.15) {
			t.Errorf("%s: %+v", switching, got)
		}
	}
}
