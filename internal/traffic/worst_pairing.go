package traffic

import (
	"slices"

	"toposweep/internal/graph"
	"toposweep/internal/matching"
)

// pairing is a matching between kinds of senders and kinds of receivers.
// Its functions give an endpoint's kind, or nobody. The zero pairing is empty.
type pairing struct {
	senderKind, receiverKind func(endpoint int32) int32
	matches                  []matching.Match
}

// pairRouters returns a pairing in which an endpoint's kind is that of its router.
func pairRouters(g *graph.Graph, senderKind, receiverKind func(router int32) int32, matches []matching.Match) pairing {
	return pairing{
		senderKind:   func(e int32) int32 { return senderKind(g.SendAt[e]) },
		receiverKind: func(e int32) int32 { return receiverKind(g.ReceiveAt[e]) },
		matches:      matches,
	}
}

// pairSets matches as many endpoints as it can, from one set of routers to another.
func pairSets(g *graph.Graph, sends, receives func(router int32) bool) pairing {
	var senders, receivers int64
	for r := range int32(g.Routers()) {
		if sends(r) {
			senders += int64(g.Senders[r])
		}
		if receives(r) {
			receivers += int64(g.Receivers[r])
		}
	}
	kindIf := func(member func(int32) bool) func(int32) int32 {
		return func(r int32) int32 {
			if member(r) {
				return 0
			}
			return nobody
		}
	}
	return pairRouters(g, kindIf(sends), kindIf(receives), []matching.Match{{Units: min(senders, receivers/int64(g.RailCount()))}})
}

// permutation is made of pairings. It has each sender's partner and each receiver's, or nobody.
type permutation struct {
	sendsTo, hearsFrom []int32
	pairs              int
	// rails counts the rail networks, if there are several. Pairings take the receivers of the first.
	rails int32
}

func newPermutation(endpoints int) *permutation {
	return &permutation{sendsTo: slices.Repeat([]int32{nobody}, endpoints), hearsFrom: slices.Repeat([]int32{nobody}, endpoints)}
}

// add makes all of a pairing's matches among the free endpoints, or reports that they are too few and makes none.
func (p *permutation) add(pairs pairing) bool {
	if len(pairs.matches) == 0 {
		return true
	}
	senders := freeByKind(p.sendsTo, pairs.senderKind)
	receivers := freeByKind(p.hearsFrom, func(e int32) int32 {
		if p.rails > 1 && e%p.rails != 0 {
			return nobody
		}
		return pairs.receiverKind(e)
	})
	var made [][2]int32
	for _, m := range pairs.matches {
		from, to := senders[m.Sender], receivers[m.Receiver]
		if int64(min(len(from), len(to))) < m.Units {
			return false
		}
		for i := range m.Units {
			made = append(made, [2]int32{from[i], to[i]})
		}
		senders[m.Sender], receivers[m.Receiver] = from[m.Units:], to[m.Units:]
	}
	p.pairs += len(made)
	for _, pair := range made {
		p.sendsTo[pair[0]], p.hearsFrom[pair[1]] = pair[1], pair[0]
	}
	return true
}

func freeByKind(partners []int32, kindOf func(endpoint int32) int32) map[int32][]int32 {
	free := map[int32][]int32{}
	for e, partner := range partners {
		if kind := kindOf(int32(e)); partner == nobody && kind != nobody {
			free[kind] = append(free[kind], int32(e))
		}
	}
	return free
}

// complete shifts the free senders halfway round the free receivers, so that they too load the network.
func (p *permutation) complete() []int32 {
	anyKind := func(int32) int32 { return 0 }
	senders, receivers := freeByKind(p.sendsTo, anyKind)[0], freeByKind(p.hearsFrom, anyKind)[0]
	if p.rails > 1 { // neighbours then send to one rail, through one gateway
		slices.SortStableFunc(receivers, func(a, b int32) int { return int(a%p.rails - b%p.rails) })
	}
	for i, sender := range senders {
		p.sendsTo[sender] = receivers[(i+len(senders)/2)%len(senders)]
	}
	return p.sendsTo
}
