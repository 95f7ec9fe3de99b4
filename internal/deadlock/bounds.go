package deadlock

import "fmt"

// proof says that so many lanes are safe. The zero proof says nothing.
type proof struct {
	safe   int
	method string
	// escape holds the escape lanes under Duato's condition, and is empty under Dally and Seitz's.
	escape laneSet
	// ranks works out the ranking, which only a certificate or an audit needs.
	ranks func() ranking
}

// laneSet has a bit for each lane.
type laneSet uint64

// maxEscapeLanes is the most lanes among which an escape is looked for.
const maxEscapeLanes = 64

func (set laneSet) has(lane int32) bool { return set>>lane&1 != 0 }

// ranking is a rank from 0 to limit-1 for each lane of each channel. That of a lane
// which is no escape, or which no packet takes, means nothing. The zero ranking is a failure.
type ranking struct {
	of    func(channel, lane int32) int64
	limit int64
}

// lane returns the lane of the proof that holds one of a finer dealing.
func (p proof) lane(finer int32) int32 { return min(finer, int32(p.safe-1)) }

// isEscape reports whether a lane must have a rank.
func (p proof) isEscape(lane int32) bool { return p.escape == 0 || p.escape.has(p.lane(lane)) }

// bounds is what is known of a routing, in numbers of lanes.
type bounds struct {
	proof
	// withoutEscape is a proof by Dally and Seitz's condition that takes more lanes than one by Duato's.
	withoutEscape proof
	// unsafe is the most with a witness, or 0. For that many or fewer, evidence
	// finds again a record that holds one.
	unsafe   int
	evidence func() *waits
	// forced finds that witness too, where it is one of shortest paths.
	forced func() forcedCycle
	// longest bounds the hops of a shortest path, where it is above 0.
	longest int
	// cyclic is the most for which all routes were walked and had a cycle.
	cyclic int
	// fault is about a route that never arrives.
	fault string
	// broken is about a hop that no routing may offer.
	broken string
}

// met reports whether nothing is left to find out.
func (b *bounds) met() bool { return b.safe > 0 && b.safe <= b.unsafe+1 }

// proofFor returns the proof that assumes least, for a number of lanes that is safe.
func (b *bounds) proofFor(lanes int) proof {
	if b.withoutEscape.safe > 0 && lanes >= b.withoutEscape.safe {
		return b.withoutEscape
	}
	return b.proof
}

func (b *bounds) prove(p proof) {
	if p.safe > 0 && (b.safe == 0 || p.safe < b.safe) {
		b.proof = p
	}
}

func (b *bounds) refute(lanes int, evidence func() *waits) {
	if lanes > b.unsafe {
		b.unsafe, b.evidence, b.forced = lanes, evidence, nil
	}
}

// contradiction says how the evidence goes against the proof, or is empty.
func (b *bounds) contradiction() string {
	switch {
	case b.broken != "":
		return b.broken
	case b.safe > 0 && b.fault != "":
		return fmt.Sprintf("it is proved free by %s, but %s", b.method, b.fault)
	case b.safe > 0 && b.unsafe >= b.safe:
		return fmt.Sprintf("it is proved free with %d VCs by %s, but packets deadlock with %d", b.safe, b.method, b.unsafe)
	}
	return ""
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

// highest returns the highest number above low, up to high, that passes a test, or
// else low. All numbers below one that passes must pass too. It tries high first.
func highest(low, high int, passes func(int) bool) int {
	for next := high; low < high; next = (low + high + 1) / 2 {
		if passes(next) {
			low = next
		} else {
			high = next - 1
		}
	}
	return low
}
