// Package deadlock proves or refutes that a routing is free of deadlock. Its
// words are those of Dally and Towles, chapter 14, but for one: a lane here is not one
// VC, but a set of a channel's VCs that any packet may use alike.
//
// A routing puts each hop in a class, and routing.Deal gives each lane some
// classes. There is a dependency from one channel's
// lane to another's if some packet can hold the first and ask for the second.
//
// A proof shows that every packet arrives, and gives ranks that meet one of two conditions:
//
//   - Dally and Seitz (1987): every lane has a rank, which rises along every
//     dependency. The packet in the occupied lane of highest rank can then move.
//   - Duato (1993): only the escape lanes have ranks, every packet may always ask for
//     one, and ranks rise from each that a packet takes to any that it asks for later.
//     The same packet can then move, if it is alone in its VC and so at the front.
//
// A witness is a set of packets, one in each of some lanes, none of which can go
// anywhere but into those lanes.
//
// With one lane fewer, two lanes merge. So a proof for some number of VCs holds for
// more, and a witness for fewer. A Checker narrows the gap between the two once, and
// answers for every number from that. settle.go lists the methods in the order
// in which they are tried. Each has a file, headed by its lemma and its assumptions.
//
// A ChainChecker adds the dependencies of a protocol, in which endpoints answer messages.
//
// All methods assume that a routing's code gives the same answer whenever it is
// asked, and that the network has the grid, groups and symmetries that its traits
// say. The conformance suite of package topology checks those for every family.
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
	ByBypasses    = "bypasses"
	ByLegs        = "legs"
	ByWitness     = "witness"
)

// Verdict is the answer for one number of VCs.
type Verdict struct {
	// Method is empty, and Reason is set, where the Outcome is Unknown.
	Outcome, Method, Reason string
	// Lanes says which VCs serve each class.
	Lanes routing.Lanes
	// Escape lists the escape lanes where the proof is of Duato's condition. A VC
	// must then hold one packet at a time. It is nil under Dally and Seitz's.
	Escape []int32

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
	// Endpoint is the one that the packet is for, if the routing is ByEndpoint.
	Endpoint int32
	// Kind is its place in a chain of messages. Arrived says that it waits for its answer to be sent.
	Kind    int
	Arrived bool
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
	case known.fault == "" && !c.countsHops && known.unsafe >= c.openLanes(known):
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
	verdict := Verdict{Lanes: routing.Deal(c.r, known.safe, vcs)}
	switch lanes := verdict.Lanes.Count(); {
	case known.safe > 0 && lanes >= known.safe:
		p := known.proofFor(lanes)
		verdict.Outcome, verdict.Method = Free, p.method
		for lane := int32(0); p.escape != 0 && int(lane) < lanes; lane++ {
			if p.isEscape(lane) {
				verdict.Escape = append(verdict.Escape, lane)
			}
		}
	case lanes <= known.unsafe:
		verdict.Outcome, verdict.Method = Deadlock, ByWitness
	default:
		verdict.Outcome, verdict.Reason = Unknown, known.reason(lanes)
	}
	return verdict, nil
}

// Memory estimates the bytes of the proofs that scale. Plain enumeration, which is rarely needed, keeps to maxRecord.
func Memory(bp *graph.Blueprint) int64 { return 24*bp.Counts.Channels + 200*bp.Counts.Routers }
