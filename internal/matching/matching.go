// Package matching solves transportation problems: senders with a supply and
// receivers with a capacity are matched, unit by unit, for the greatest weight.
//
// It takes the receivers in turn, and moves each one's units along shortest
// augmenting paths (Jonker and Volgenant, 1987). Every sender has a price and
// every receiver a profit, which together are at least the weight between them,
// and equal to it where they are matched. A sender with supply to spare costs
// nothing, and a receiver with capacity to spare gains nothing. Those are the
// conditions under which a matching is the heaviest.
package matching

import (
	"cmp"
	"math"
	"slices"
)

// Problem lists the weights by receiver. The zero Problem is empty.
type Problem struct {
	supply []int64
	// latest has the index of each sender's last edge, or none.
	latest    []int32
	receivers []receiver
	edges     []edge
}

// receiver has edges[first:end], of which the heaviest weighs so much.
type receiver struct {
	capacity   int64
	first, end int32
	heaviest   float64
}

type edge struct {
	sender int32
	weight float64
}

// Match is so many units from a sender to a receiver.
type Match struct {
	Sender, Receiver int32
	Units            int64
}

// Reset empties the problem, and keeps its memory.
func (p *Problem) Reset() {
	p.supply, p.latest, p.receivers, p.edges = p.supply[:0], p.latest[:0], p.receivers[:0], p.edges[:0]
}

// AddSender returns the new sender's number. They count from 0.
func (p *Problem) AddSender(supply int64) int32 {
	p.supply, p.latest = append(p.supply, supply), append(p.latest, none)
	return int32(len(p.supply) - 1)
}

// AddReceiver starts the next receiver. They count from 0.
func (p *Problem) AddReceiver(capacity int64) {
	// The receiver may have an edge from every sender. Doubling spares most copies.
	if len(p.edges)+len(p.supply) > cap(p.edges) {
		p.edges = slices.Grow(p.edges, max(len(p.supply), len(p.edges)))
	}
	at := int32(len(p.edges))
	p.receivers = append(p.receivers, receiver{capacity: capacity, first: at, end: at})
}

// Join adds to the weight of one unit from a sender to the latest receiver.
func (p *Problem) Join(sender int32, weight float64) {
	if weight <= 0 || p.supply[sender] == 0 {
		return
	}
	r := &p.receivers[len(p.receivers)-1]
	if known := p.latest[sender]; known >= r.first {
		weight += p.edges[known].weight
		p.edges[known].weight = weight
	} else {
		p.edges, p.latest[sender] = append(p.edges, edge{sender, weight}), r.end
		r.end++
	}
	if weight > r.heaviest {
		r.heaviest = weight
	}
}

// Solver holds the memory for one problem after another. The zero Solver is ready.
type Solver struct {
	// Operations counts the work on the latest problem.
	Operations float64

	*Problem
	senders  []senderState
	buyers   []receiverState
	holdings []holding
	order    []int32
	search
}

type senderState struct {
	price float64
	// distance is from the receiver that the search started at, over an edge of this weight from via.
	distance, weight float64
	spare            int64
	via              int32
	// holders is the first of its holdings.
	holders int32
}

type receiverState struct {
	profit, distance float64
	// via is the holding through which the search came here, and visit the number of that search.
	via, visit int32
}

// holding is a match, in its sender's list.
type holding struct {
	Match
	weight float64
	next   int32
}

const none = -1

// Solve returns the greatest total weight.
func (s *Solver) Solve(p *Problem) float64 {
	total, _ := s.SolveWithin(p, math.Inf(1))
	return total
}

// SolveWithin displaces no receiver once it has spent so many operations, and is greedy
// from then on. It returns the matching's total weight, and whether that is the greatest.
func (s *Solver) SolveWithin(p *Problem, operations float64) (total float64, exact bool) {
	s.start(p)
	exact = true
	for _, r := range s.order {
		exact = s.serve(r, operations) && exact
	}
	for _, h := range s.holdings {
		total += float64(float64(h.Units) * h.weight)
	}
	return total, exact
}

// Matches returns the latest solution.
func (s *Solver) Matches() []Match {
	var matches []Match
	for _, h := range s.holdings {
		if h.Units > 0 {
			matches = append(matches, h.Match)
		}
	}
	return matches
}

func (s *Solver) start(p *Problem) {
	s.Problem, s.visit = p, 0
	s.Operations = float64(10*len(p.supply) + 50*len(p.receivers))
	s.senders, s.buyers, s.holdings, s.order = s.senders[:0], s.buyers[:0], s.holdings[:0], s.order[:0]
	for _, supply := range p.supply {
		s.senders = append(s.senders, senderState{distance: unreached, spare: supply, holders: none})
	}
	for i, r := range p.receivers {
		s.buyers = append(s.buyers, receiverState{})
		if r.capacity > 0 && r.end > r.first {
			s.order = append(s.order, int32(i))
		}
	}
	// Those with most to gain and fewest choices go first, so that few are displaced.
	slices.SortFunc(s.order, func(i, j int32) int {
		a, b := &p.receivers[i], &p.receivers[j]
		if a.heaviest != b.heaviest {
			return cmp.Compare(b.heaviest, a.heaviest)
		}
		return int(cmp.Or(a.end-a.first-(b.end-b.first), i-j))
	})
}

// serve matches a receiver's units for as long as that gains anything. It reports whether it needed no greedy choice.
func (s *Solver) serve(r int32, operations float64) (exact bool) {
	edges := s.edgesOf(r)
	exact = true
	for wanted := s.receivers[r].capacity; wanted > 0; {
		profit, freeProfit, free := s.bestOffers(edges)
		s.buyers[r].profit = profit
		var units int64
		switch {
		case profit <= rounding:
		case freeProfit >= profit-rounding:
			units = s.buy(r, edges[free], wanted)
		case s.Operations < operations:
			units = s.augment(r, wanted)
		case free != none:
			units, exact = s.buy(r, edges[free], wanted), false
		default:
			exact = false
		}
		if units == 0 {
			break
		}
		wanted -= units
	}
	return exact
}

func (s *Solver) edgesOf(r int32) []edge { return s.edges[s.receivers[r].first:s.receivers[r].end] }

// bestOffers returns the greatest profit, and the greatest from a sender with supply to spare, with its edge or none.
// Of equal ones it takes the last, which callers should make the one that fewest others want.
func (s *Solver) bestOffers(edges []edge) (profit, freeProfit float64, free int) {
	free = none
	for i, e := range edges {
		sender := &s.senders[e.sender]
		offer := e.weight - sender.price
		if offer > profit {
			profit = offer
		}
		if offer >= freeProfit && sender.spare > 0 {
			free, freeProfit = i, offer
		}
	}
	s.Operations += float64(2 * len(edges))
	return profit, freeProfit, free
}

// buy takes spare units, and returns how many.
func (s *Solver) buy(r int32, e edge, wanted int64) int64 {
	units := min(wanted, s.senders[e.sender].spare)
	s.senders[e.sender].spare -= units
	s.hold(e.sender, r, e.weight, units)
	return units
}

func (s *Solver) hold(sender, r int32, weight float64, units int64) {
	first := s.senders[sender].holders
	for h := first; h != none; h = s.holdings[h].next {
		if s.holdings[h].Receiver == r {
			s.holdings[h].Units += units
			return
		}
	}
	s.senders[sender].holders = int32(len(s.holdings))
	s.holdings = append(s.holdings, holding{Match{sender, r, units}, weight, first})
}

// release takes units from a holding, and an empty one from its list.
func (s *Solver) release(h int32, units int64) {
	held := &s.holdings[h]
	held.Units -= units
	if held.Units > 0 {
		return
	}
	link := &s.senders[held.Sender].holders
	for *link != h {
		link = &s.holdings[*link].next
	}
	*link = held.next
}
