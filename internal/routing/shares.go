package routing

import "toposweep/internal/protocol"

// Share is the VCs of one kind of message.
type Share struct {
	// Lanes numbers the kind's VCs from 0. On a port, they start at Offset.
	Lanes  Lanes
	Offset int32
	// Message names the kind, and Answer the next. Each is empty where there is none.
	Message, Answer string
}

// DealShares is Deal for each kind of message, in that kind's VCs. minVCs and vcs count those of all kinds.
func DealShares(r Routing, chain protocol.Chain, minVCs, vcs int) []Share {
	shares := make([]Share, chain.Kinds())
	for kind := range shares {
		first, count := chain.VCs(kind, vcs)
		shares[kind] = Share{Lanes: Deal(r, chain.LeastShare(minVCs), count), Offset: int32(first), Message: chain.Kind(kind)}
		if kind > 0 {
			shares[kind-1].Answer = chain.Kind(kind)
		}
	}
	return shares
}

// VCs returns the port's VCs that a hop of this class may take, first up to end.
func (s Share) VCs(class int32) (first, end int32) {
	first, end = s.Lanes.VCs(class)
	return s.Offset + first, s.Offset + end
}

// Under returns the routing for the messages of a protocol. Its numbers of VCs are then those of all kinds together.
func (s Spec) Under(chain protocol.Chain) Spec {
	s.chain = chain
	return s
}

// Protocol returns the chain that was given to Under.
func (s Spec) Protocol() protocol.Chain { return s.chain }
