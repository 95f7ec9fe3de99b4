package flitsim

import (
	"fmt"
	"runtime"
	"testing"
)

// auditor follows every flit over every link from outside the network.
type auditor struct {
	*network
	// last is the latest flit to enter each lane.
	last      map[int32]flit
	delivered map[trip]bool
}

// step checks the flits that are about to arrive, steps, and checks the books.
func (a *auditor) step() error {
	for _, f := range a.after(0).flits {
		if err := a.checkArrival(f); err != nil {
			return err
		}
	}
	a.network.step()
	return a.checkCredits()
}

func (a *auditor) checkArrival(f flit) error {
	previous, midway := a.last[f.lane]
	midway = midway && int(previous.index) < a.PacketFlits-1
	// Recovery may erase the start of a packet from a lane, and then another head follows it.
	cutShort := a.deadlocks > 0 && f.index == 0
	if midway && !cutShort && f != (flit{f.lane, previous.packet, previous.index + 1}) || !midway && f.index != 0 {
		return fmt.Errorf("flit %v follows %v", f, previous)
	}
	a.last[f.lane] = f
	p, port := a.packet[f.packet], a.portOf(f.lane)
	if a.Graph.Channels() > int(port) && f.index == 0 && a.Graph.Targets[port] != p.route.Router {
		return fmt.Errorf("packet %+v is on channel %d", p, port)
	}
	if port >= a.firstExit && int(f.index) == a.PacketFlits-1 {
		id := trip{source: int(p.source), born: int(p.born)}
		if a.delivered[id] || port != a.exitTo(p.destination) || !p.route.Arrived(a.Graph.ReceiveAt[p.destination]) {
			return fmt.Errorf("packet %+v leaves by port %d; seen before: %v", p, port, a.delivered[id])
		}
		a.delivered[id] = true
	}
	return nil
}

func (a *auditor) checkCredits() error {
	onLinks := make([]int32, len(a.lane))
	for _, due := range a.wheel {
		for _, f := range due.flits {
			onLinks[f.lane]++
		}
		for _, id := range due.credits {
			onLinks[id]++
		}
	}
	requests := make([]int, len(a.lane))
	for _, r := range a.ready {
		requests[r.lane]++
	}
	for id, l := range a.lane {
		if l.credits < 0 || l.flits < 0 || int(l.credits+l.flits+onLinks[id]) != a.BufferFlits {
			return fmt.Errorf("lane %d is %+v, with %d on its link", id, l, onLinks[id])
		}
		if requests[id] != oneIf(l.out >= 0 && l.flits > 0 && a.lane[l.out].credits > 0) {
			return fmt.Errorf("lane %d is %+v, with %d requests", id, l, requests[id])
		}
		if a.traits.Escape && a.portOf(int32(id)) < a.firstEntry && l.front != none && l.front != l.back {
			return fmt.Errorf("lane %d holds two packets under Duato's rule", id)
		}
	}
	return nil
}

// Overloaded random designs, some of which deadlock and recover, are drained to the last flit.
func TestNoFlitIsLostDoubledOrReordered(t *testing.T) {
	recovered := 0
	for seed := range uint64(100) {
		c, name := randomDesign(seed)
		c.Recover = true
		a := auditor{newNetwork(alone, must(newModel(alone, c)), 0.7), map[int32]flit{}, map[trip]bool{}}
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
