package deadlock

import "fmt"

// bounds is what is known of a routing, in numbers of lanes.
type bounds struct {
	proof
	// unsafe is the most with a witness, or 0. For that many or fewer, evidence
	// finds again a record that holds one.
	unsafe   int
	evidence func() *waits
	// ring finds that witness too, where it is one of shortest paths.
	ring func() ring
	// longest bounds the hops of a shortest path, where it is above 0.
	longest int
	// cyclic is the most for which all routes were walked and had a cycle.
	cyclic int
	// fault is about a route that never arrives.
	fault string
}

// proof says that safe lanes are enough. The zero proof says nothing.
type proof struct {
	safe     int
	method   string
	byEscape bool
}

// met reports whether nothing is left to find out.
func (b *bounds) met() bool { return b.safe == b.unsafe+1 }

func (b *bounds) prove(p proof) {
	if p.safe > 0 && (b.safe == 0 || p.safe < b.safe) {
		b.proof = p
	}
}

func (b *bounds) refute(lanes int, evidence func() *waits) {
	if lanes > b.unsafe {
		b.unsafe, b.evidence, b.ring = lanes, evidence, nil
	}
}

// reason says why so many lanes have no verdict.
func (b *bounds) reason(lanes int) string {
	switch {
	case b.fault != "":
		return "a route never arrives: " + b.fault
	case lanes <= b.cyclic:
		return "the dependency graph has a cycle, but no witness was found: the packets on it have other ways out"
	case b.safe > 0:
		return fmt.Sprintf("over the budget: neither a proof nor a witness was found within the effort; %d VCs are proved safe", b.safe)
	}
	return "over the budget: neither a proof nor a witness was found within the effort"
}

// most returns the highest number above low, up to high, for which a test
// holds that holds for all lower ones too, or else low. It tries high first.
func most(low, high int, holds func(int) bool) int {
	for next := high; low < high; next = (low + high + 1) / 2 {
		if holds(next) {
			low = next
		} else {
			high = next - 1
		}
	}
	return low
}
