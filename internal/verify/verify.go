// Package verify checks a certificate against a table of routes, as docs/certificates.md
// defines both. It is meant to be audited, so it imports only Go's standard library,
// and shares no code with the routings or the proofs.
//
// Why ranks prove freedom. Suppose that some packets are stuck for ever. Among the ranked
// VCs that they occupy, with heads or tails, take one of the highest rank. Its packet has since
// taken no other ranked VC, which would be higher, though it may have taken some without
// a rank. Its head waits for a ranked VC among others (checkRanks: it has an escape), and that is
// higher than the one behind it, whatever unranked hops lie between (checkRanks: ranks rise).
// So that VC is not occupied, and the head can move into it. If the stuck packets occupy no
// ranked VC, any of them can move into one. Where some VCs have no rank, the head
// must also be at the front of its VC: one packet to a VC.
//
// Under a protocol, a head that has arrived waits for its answer to be sent. That answer, or
// a later one, waits in turn for a ranked VC, which is higher again (checkRanks: ranks rise through endpoints).
package verify

import (
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
)

// The outcomes of a check.
const (
	// Free says that the ranks prove the routes free of deadlock.
	Free = "free"
	// Deadlock says that the witness is confirmed.
	Deadlock = "deadlock"
	// Rejected says that the certificate does not show what it claims.
	Rejected = "rejected"
)

// Result is what a certificate shows of some routes.
type Result struct {
	Outcome string
	// Fault says why the certificate is Rejected.
	Fault string
	// Sources and Destinations count routers, and Rows the certificate's.
	Sources, Destinations, Rows int
	// Channels counts those that the ranks are for, and VCs is one more than the highest that the routes take.
	Channels, VCs int
	// Unranked counts the rows without a rank. If there are any, a VC must hold one packet at a time.
	Unranked int
	// Protocol has the longest chain of messages in the routes, or is nil.
	Protocol []string
}

// Check reads a certificate, and holds it against the routes. An error says that the file is malformed.
func (r *Routes) Check(certificate io.Reader) (Result, error) {
	result := Result{Outcome: Rejected, Sources: len(r.sources), Destinations: len(r.destinations), Protocol: r.longestChain()}
	result.VCs = int(slices.Max(slices.Collect(maps.Keys(r.vcs)))) + 1
	file, err := openCSV(certificate)
	if err != nil {
		return result, err
	}
	if slices.Contains(file.header, "destination") {
		packets, err := r.readWitness(file)
		if err != nil {
			return result, err
		}
		result.Rows, result.Fault = len(packets), r.checkWitness(packets)
		return result.unlessFaulty(Deadlock), nil
	}
	if err := file.expect(rankColumns, nil); err != nil {
		return result, err
	}
	if result.Fault = r.checkDelivery(); result.Fault != "" {
		return result, nil
	}
	ranks, err := r.readRanks(file)
	if err != nil {
		return result, err
	}
	channels := map[link]bool{}
	for c, rank := range ranks {
		channels[c.link] = true
		if rank == unranked {
			result.Unranked++
		}
	}
	result.Channels = len(channels)
	result.Rows, result.Fault = len(ranks), r.checkRanks(ranks)
	return result.unlessFaulty(Free), nil
}

func (r Result) unlessFaulty(outcome string) Result {
	if r.Fault == "" {
		r.Outcome = outcome
	}
	return r
}

// checkDelivery says which packet may fail to arrive, if any.
func (r *Routes) checkDelivery() string {
	if missing, found := r.missingEndpoint(); found {
		return fmt.Sprintf("no route leads to endpoint %d", missing)
	}
	for _, goal := range r.goals {
		if r.rows[goal] == nil {
			return fmt.Sprintf("no route leads to %v, which has routes for new packets; if it has no endpoints, export the table first", goal)
		}
		if _, fault := r.explore(goal, r.sources); fault != "" {
			return fault
		}
	}
	return ""
}

// unranked is the rank of a VC that is no escape.
const unranked = math.MinInt64

// checkRanks says which dependency is the first at fault, if any. All packets must arrive.
func (r *Routes) checkRanks(ranks map[channelVC]int64) string {
	// firsts has, for each kind of message and each source, the VC of least rank that a new packet may ask for first.
	firsts := map[origin]channelVC{}
	for _, goal := range r.goals {
		// lowest has, for each situation, the VC of least rank among those that the
		// packet may ask for next, at once or after some hops in VCs without a rank.
		lowest := map[situation]channelVC{}
		answer, answered := r.lowestAnswer(goal, firsts, ranks)
		situations, _ := r.explore(goal, r.sources)
		for _, at := range situations {
			hops := r.hops(goal, at)
			for _, hop := range hops {
				if _, listed := ranks[hop.takes]; !listed {
					return fmt.Sprintf("the certificate leaves out %v, which a packet for %v takes by line %d of the routes", hop.takes, goal, hop.line)
				}
				next, goesOn := lowest[hop.after]
				if hop.after.state == stateDone {
					next, goesOn = answer, answered
				}
				if ranks[hop.takes] != unranked {
					if goesOn && ranks[next] <= ranks[hop.takes] {
						return fmt.Sprintf("the rank does not rise along a dependency: a packet for %v holds %v, of rank %d, and then %s for %v, of rank %d",
							goal, hop.takes, ranks[hop.takes], whoAsks(hop), next, ranks[next])
					}
					next, goesOn = hop.takes, true
				}
				if least, known := lowest[at]; goesOn && (!known || ranks[next] < ranks[least]) {
					lowest[at] = next
				}
			}
			for _, awaited := range r.awaited(hops) {
				if !slices.ContainsFunc(awaited, func(h hop) bool { return ranks[h.takes] != unranked }) {
					return fmt.Sprintf("a packet for %v has no escape at router %d: it waits for %v, which has no rank", goal, at.router, awaited[0].takes)
				}
			}
		}
		r.noteFirsts(goal.message, lowest, firsts, ranks)
	}
	return ""
}

func whoAsks(h hop) string {
	if h.after.state == stateDone {
		return "its answer asks"
	}
	return "asks"
}

// checkWitness says which packet is not stuck, if any.
func (r *Routes) checkWitness(packets []packet) string {
	full := map[channelVC]bool{}
	for _, p := range packets {
		full[p.holds] = true
	}
	hasRoom := func(h hop) bool { return !full[h.takes] }
	isBlocked := func(awaited []hop) bool { return !slices.ContainsFunc(awaited, hasRoom) }
	for _, p := range packets {
		reaches, stuck := false, false
		situations, _ := r.explore(p.goal, []int32{p.source})
		for _, at := range situations {
			for _, hop := range r.hops(p.goal, at) {
				if hop.takes == p.holds {
					reaches = true
					waits := r.awaited(r.hops(p.goal, hop.after))
					if hop.after.state == stateDone {
						waits = r.awaitedByAnswer(p)
					}
					stuck = stuck || slices.ContainsFunc(waits, isBlocked)
				}
			}
		}
		switch {
		case !reaches:
			return fmt.Sprintf("the packet on line %d, from router %d for %v, never takes %v", p.line, p.source, p.goal, p.holds)
		case !stuck:
			return fmt.Sprintf("the packet on line %d, which holds %v, is not stuck", p.line, p.holds)
		}
	}
	return ""
}
