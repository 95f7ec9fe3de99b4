// Package deadlock proves or refutes that a routing is free of deadlock.
//
// With one VC fewer, two lanes of classes merge. So a proof for some number of
// VCs holds for more, and a witness for fewer. A Checker narrows the gap between
// the two once, and answers for every number from that. It tries the ways that
// scale first, and walks all routes only where those leave a gap.
package deadlock

import (
	"toposweep/internal/graph"
	"toposweep/internal/routing"
	"toposweep/internal/work"
)

// The outcomes of a check.
const (
	Free     = "free"
	Deadlock = "deadlock"
	Unknown  = "unknown"
)

// The methods. All but the last are proofs.
const (
	ByEnumeration = "enumeration"
	BySymmetry    = "symmetry"
	ByViews       = "views"
	ByTurns       = "turns"
	ByHopCount    = "hop-count"
	ByLegs        = "legs"
	ByWitness     = "witness"
)

// Verdict is the answer for one number of VCs.
type Verdict struct {
	// Method is empty, and Reason is set, where the Outcome is Unknown.
	Outcome, Method, Reason string
	// ByEscape says that the proof is of Duato's condition, not of Dally and Seitz's.
	ByEscape bool

	// The rest is set by Explain alone.

	// Dependencies counts the edges of Graph. Both are nil where there are too many to list.
	Dependencies *int64
	Graph        []Dependency
	// In Cycle, each packet waits for the next, and the last for the first. Where
	// they have other choices too, Others holds the packets that block those.
	Cycle, Others []Blocked
}

// Lane is the VCs of one channel that some classes share, named by the first of them.
type Lane struct{ Channel, VC int32 }

// Dependency says that some packet holds one lane and asks for the other.
type Dependency struct{ Held, Wanted Lane }

// Blocked is a packet that holds a lane and cannot go on.
type Blocked struct {
	Lane
	// Source and Destination are routers, and Via is the packet's at its source.
	Source, Via, Destination int32
}

// Checker checks one routing on one network.
type Checker struct{ *subject }

// NewChecker returns a checker, which works only when it is first asked.
func NewChecker(b work.Budget, g *graph.Graph, r routing.Routing) *Checker {
	return &Checker{newSubject(b, g, r)}
}

// MinVCs returns the fewest VCs that are proved safe, and whether fewer are
// known to fail. It declines where no number is proved.
func (c *Checker) MinVCs() (vcs int, exact bool, err error) {
	known, err := c.settled()
	switch {
	case err != nil:
		return 0, false, err
	case known.safe > 0:
		return known.safe, known.met(), nil
	case !c.countsHops() && known.unsafe >= c.traits.Classes:
		return 0, false, work.Decline("it can deadlock with any number of VCs")
	}
	return 0, false, work.Decline("%s", known.reason(c.deal(known.unsafe+1).Count()))
}

// Verdict checks the routing with so many VCs, at least 1.
func (c *Checker) Verdict(vcs int) (Verdict, error) {
	known, err := c.settled()
	if err != nil {
		return Verdict{}, err
	}
	switch lanes := routing.Deal(c.r, known.safe, vcs).Count(); {
	case lanes == known.safe:
		return Verdict{Outcome: Free, Method: known.method, ByEscape: known.byEscape}, nil
	case lanes <= known.unsafe:
		return Verdict{Outcome: Deadlock, Method: ByWitness}, nil
	default:
		return Verdict{Outcome: Unknown, Reason: known.reason(lanes)}, nil
	}
}

// Memory estimates the bytes of the proofs that scale. Plain enumeration, which is rarely needed, keeps to maxRecord.
func Memory(bp *graph.Blueprint) int64 { return 24*bp.Counts.Channels + 200*bp.Counts.Routers }
