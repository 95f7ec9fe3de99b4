// Stalls for credits. Under wormhole switching, a packet that is longer than a buffer sends one bufferful over
// a link, and each further one only as the credits for the one before come back. If that round trip is longer than
// a bufferful takes to send, the tail falls behind by the difference, once for each further bufferful.
//
// On a route of unlike links the delay is the longest chain of such waits. The head is a few cycles slower through
// each router than the flits behind it, so a gap that opens early closes by that much in each later router. It
// does not close where that router's link holds up a bufferful in its turn.

package timing

import "slices"

// Stall is packets of one length, in buffers of one depth, on a floor.
type Stall struct {
	*Wires
	depth float64
	// refills counts the bufferfuls after the first.
	refills int
}

// Stall prepares to work out stalls.
func (w *Wires) Stall(packetFlits, bufferFlits int) Stall {
	s := Stall{Wires: w, depth: float64(bufferFlits)}
	if w.Model.Switching == Wormhole {
		s.refills = (packetFlits - 1) / bufferFlits
	}
	return s
}

// flitCycles is what a flit other than the head takes through a router. It needs neither a route nor a VC.
func (m *Model) flitCycles() float64 { return max(min(m.RouterCycles, 2), m.RouterCycles-2) }

// lag is the round trip of a credit on a link of so many cycles, less the time that a bufferful takes to send.
func (s Stall) lag(cycles float64) float64 {
	return s.Model.flitCycles() + cycles + cycles + 1 - s.depth
}

// Least returns the cycles that every packet loses on its destination's own link, and whether no route loses more.
func (s Stall) Least() (cycles float64, always bool) {
	const rounding = 1e-9
	last := max(0, s.lag(s.MeanDrop))
	return float64(s.refills) * last, s.refills == 0 || len(s.RunCycles) == 0 || s.lag(slices.Max(s.RunCycles)) <= last+rounding
}

// Along returns the cycles by which stalls delay the tail of a packet that is alone on a route of channels.
func (s Stall) Along(route []int32) float64 {
	lagOf := func(hop int) float64 { return s.lag(s.RunCycles[s.Plan.RunOf[route[hop]]]) }
	closing := s.Model.RouterCycles - s.Model.flitCycles()
	largest := max(0, s.lag(s.MeanDrop))
	longest := float64(s.refills) * largest
	// Only a link that lags more than all after it can start the longest chain.
	for start := len(route) - 1; start >= 0; start-- {
		if lagOf(start) <= largest {
			continue
		}
		largest = lagOf(start)
		chain := float64(s.refills) * largest
		for end := start; end < min(len(route), start+s.refills); end++ {
			chain -= largest - lagOf(end)
			longest = max(longest, chain-float64(closing*float64(len(route)-1-end)))
		}
	}
	return longest
}
