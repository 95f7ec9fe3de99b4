package flitsim

import (
	"fmt"
	"runtime"
	"testing"
)

// arrivingTails returns the packets that the next step delivers, without a protocol.
func arrivingTails(n *network) (tails []packet) {
	for _, id := range n.due(0)[exitFlitList] {
		if int(n.gauge[id].toGo()) == n.PacketFlits-1 {
			tails = append(tails, n.packet[n.lane[id].front])
		}
	}
	return tails
}

// auditor accounts for every flit and credit from outside the network.
type auditor struct {
	*network
	delivered map[trip]bool
}

// step checks the packets that are about to arrive, steps, and checks the books.
func (a *auditor) step() error {
	for _, p := range arrivingTails(a.network) {
		id := trip{source: int(p.source), born: int(p.born)}
		if a.delivered[id] || a.portOf(p.at) != a.exitTo(p.destination) || !p.route.Arrived(a.Graph.ReceiveAt[p.destination]) {
			return fmt.Errorf("packet %+v leaves; seen before: %v", p, a.delivered[id])
		}
		a.delivered[id] = true
	}
	a.network.step()

	flits, credits, requests := make([]int32, len(a.lane)), make([]int32, len(a.lane)), make([]int, len(a.lane))
	for slot, list := range a.wheel {
		for _, id := range list {
			if slot%listsPerCycle == creditList {
				credits[id]++
			} else {
				flits[id]++
			}
		}
	}
	for _, r := range a.ready {
		requests[r.lane()]++
	}
	for id := range int32(len(a.lane)) {
		l, g := a.lane[id], a.gauge[id]
		if int(g.credits()+g.flits()+flits[id]+credits[id]) != a.BufferFlits {
			return fmt.Errorf("lane %d has %d credits and %d flits, with %d on its link", id, g.credits(), g.flits(), flits[id]+credits[id])
		}
		if requests[id] != oneIf(l.out >= 0 && g.flits() > 0 && a.gauge[l.out].credits() > 0) {
			return fmt.Errorf("lane %d is %+v, with %d requests", id, l, requests[id])
		}
		if err := a.checkQueue(id, flits[id]); err != nil {
			return err
		}
	}
	return nil
}

// checkQueue finds each flit of a lane's packets: gone on, in the buffer, on the link, or yet to be sent.
func (a *auditor) checkQueue(id, onLink int32) error {
	l, port, packets := a.lane[id], a.portOf(id), 0
	for p := l.front; p != none; p = a.packet[p].behind {
		packets++
		if p == l.back {
			break
		}
	}
	found := a.gauge[id].flits() + onLink
	if port >= a.firstExit {
		found += a.gauge[id].toGo()
	} else {
		found += a.sent(id)
	}
	if a.isOwned(id) {
		found += a.gauge[a.owner[id]].toGo()
	} else if e := port - a.firstEntry; e >= 0 && port < a.firstExit && a.source[e].lane == id && a.source[e].packet != none {
		found += int32(a.PacketFlits) - a.source[e].sent
	}
	switch {
	case int(found) != packets*a.PacketFlits:
		return fmt.Errorf("lane %d has %d packets, and %d of their flits", id, packets, found)
	case port >= a.firstEntry:
		return nil
	case a.traits.Escape && packets > 1:
		return fmt.Errorf("lane %d holds two packets under Duato's rule", id)
	case a.isOwned(id) && a.sent(a.owner[id]) == 0 && a.packet[l.back].route.Router != a.Graph.Targets[port]:
		return fmt.Errorf("packet %+v has taken channel %d", a.packet[l.back], port)
	}
	return nil
}

// Overloaded random designs, some of which deadlock and recover, are drained to the last flit.
func TestNoFlitIsLostDoubledOrReordered(t *testing.T) {
	recovered := 0
	for seed := range uint64(100) {
		c, name := randomDesign(seed)
		c.Recover = true
		a := auditor{newNetwork(alone, must(newModel(alone, c)), 0.7), map[trip]bool{}}
		a.silence = 100
		born := map[trip]bool{}
		for a.now < a.silence || a.backlog().packets > 0 {
			// The packet after each source's present one is drawn ahead, so all births pass through here.
			for e, s := range a.source {
				if s.birth != never {
					born[trip{source: e, born: int(s.birth)}] = true
				}
			}
			if err := a.step(); err != nil || a.now > 200_000 {
				t.Fatalf("%s: cycle %d: %v", name, a.now, err)
			}
			if a.now%16 == 0 {
				a.examine(8)
			}
		}
		if len(a.delivered) != len(born) || int(a.ejected) != len(born)*c.PacketFlits {
			t.Errorf("%s: %d packets born, %d delivered in %d flits", name, len(born), len(a.delivered), a.ejected)
		}
		recovered += oneIf(a.deadlocks > 0)
	}
	if recovered < 10 {
		t.Errorf("only %d designs needed recovery", recovered)
	}
}

func TestACycleAllocatesNothing(t *testing.T) {
	for _, c := range []Config{
		design("mesh:dims=4x4", "dor", "uniform", 2),
		design("torus:dims=4x4", "duato", "uniform", 3),
		design("dragonfly:p=1,a=3,h=1", "ugal", "shift", 3),
	} {
		n := newNetwork(alone, must(newModel(alone, c)), 0.9)
		run := func() {
			for range 100 {
				for range checkCycles {
					n.step()
				}
				n.examine(1)
			}
		}
		// The lists grow to their working size in the run that AllocsPerRun leaves out, but for a rare new peak.
		if allocations := testing.AllocsPerRun(1, run); allocations > 3 {
			t.Errorf("%s: %v allocations in %d cycles", c.Routing.Traits().Name, allocations, 100*checkCycles)
		}
	}
}

func TestTenThousandRoutersFitIn500MB(t *testing.T) {
	c := design("torus:dims=100x100", "dor", "uniform", 8)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	n := newNetwork(alone, must(newModel(alone, c)), 1)
	for range 60 {
		n.step()
	}
	runtime.ReadMemStats(&after)
	used, full := int64(after.TotalAlloc-before.TotalAlloc), c.Bytes(c.Graph.Count())
	if max(used, 2*full) > 500e6 {
		t.Errorf("%d bytes were allocated, and %d are expected with the buffers half full", used, full)
	}
}
