// Messages that wait for each other: a protocol.Chain.
//
// An endpoint takes a message only when it can send the next kind. So there are
// also dependencies from the last hop of each message to the first hop of its answer.
//
// Lemma. If each kind has VCs of its own, on the endpoints' links too, those dependencies lead only
// from one kind to the next, and lie on no cycle. Any endpoint may send any kind to any other, so each kind
// has the dependencies of the routing alone. The chain is then free exactly if the routing is, with the VCs
// of the kind that has fewest. The routing's ranks serve once for each kind, with each copy above the one before.
//
// With fewer VCs than kinds there is always a witness: see chain_witness.go.

package deadlock

import (
	"toposweep/internal/protocol"
	"toposweep/internal/routing"
)

// ChainChecker checks one routing on one network, under a protocol or none. Its numbers of VCs are those of all kinds together.
type ChainChecker struct {
	kind  *Checker
	chain protocol.Chain
}

// Under returns the checker for a protocol's messages.
func (c *Checker) Under(chain protocol.Chain) *ChainChecker { return &ChainChecker{c, chain} }

// ChainVerdict is the answer for one number of VCs. Its Lanes and Escape are those of the first kind.
type ChainVerdict struct {
	Verdict
	Shares []routing.Share
	// EscapeVCs lists the VCs that have ranks, where the proof is of Duato's condition.
	EscapeVCs []int
	// Shared says that kinds share a VC, which is the cause of the deadlock.
	Shared bool
}

// MinVCs is that of a Checker, once for each kind.
func (c *ChainChecker) MinVCs() (vcs int, exact bool, err error) {
	vcs, exact, err = c.kind.MinVCs()
	return vcs * c.chain.Kinds(), exact, err
}

// Verdict checks the design with so many VCs, at least 1.
func (c *ChainChecker) Verdict(vcs int) (ChainVerdict, error) {
	if vcs < c.chain.Kinds() {
		verdict := Verdict{Outcome: Deadlock, Method: ByWitness, Lanes: c.kind.deal(1)}
		return ChainVerdict{Verdict: verdict, Shares: routing.DealShares(c.kind.r, c.chain, 0, vcs), Shared: true}, nil
	}
	known, err := c.kind.settled()
	if err != nil {
		return ChainVerdict{}, err
	}
	verdict := ChainVerdict{Shares: routing.DealShares(c.kind.r, c.chain, known.safe*c.chain.Kinds(), vcs)}
	if verdict.Verdict, err = c.kind.Verdict(c.chain.LeastShare(vcs)); err != nil || verdict.Escape == nil {
		return verdict, err
	}
	for _, share := range verdict.Shares {
		p := known.proofFor(share.Lanes.Count())
		for vc := range share.Lanes.FirstVC(int32(share.Lanes.Count())) {
			if p.isEscape(share.Lanes.OfVC(vc)) {
				verdict.EscapeVCs = append(verdict.EscapeVCs, int(share.Offset+vc))
			}
		}
	}
	return verdict, nil
}

// EscapeVCs returns the Verdict's, at no cost for a routing that can have none.
func (c *ChainChecker) EscapeVCs(vcs int) ([]int, error) {
	if !c.kind.mayHaveEscape() {
		return nil, nil
	}
	verdict, err := c.Verdict(vcs)
	return verdict.EscapeVCs, err
}

// Explain is Verdict with its evidence, as a Checker's is.
func (c *ChainChecker) Explain(vcs int) (ChainVerdict, error) {
	verdict, err := c.Verdict(vcs)
	if err != nil {
		return verdict, err
	}
	if verdict.Shared {
		verdict.Cycle, verdict.Others = c.kind.waitingForAnswers(int32(vcs-1), c.chain.Kinds()-2)
	} else if verdict.Verdict, err = c.kind.Explain(c.chain.LeastShare(vcs)); err != nil {
		return verdict, err
	}
	if c.chain.IsNone() {
		return verdict, nil
	}
	verdict.Graph, verdict.Dependencies = c.kind.chainGraph(verdict.Shares), nil
	if own := verdict.Cycle; verdict.Graph != nil && len(own) > 0 && own[0].Channel == Injection {
		verdict.Graph = append(verdict.Graph, Dependency{own[0].Lane, own[1].Lane}, Dependency{own[1].Lane, own[0].Lane})
	}
	if verdict.Graph != nil {
		verdict.Dependencies = new(int64(len(verdict.Graph)))
	}
	return verdict, c.kind.Context.Err()
}

// Cures names the other routings that are proved free with so many VCs.
func (c *ChainChecker) Cures(vcs int) ([]string, error) {
	if vcs < c.chain.Kinds() {
		return nil, nil
	}
	return c.kind.Cures(c.chain.LeastShare(vcs))
}
