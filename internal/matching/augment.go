package matching

import "math"

const (
	// rounding is a gain too small to pursue. Weights are shares of a flow, so they are about 1 at most.
	rounding  = 1e-14
	unreached = math.MaxFloat64
	// settled is the distance of a sender while its holders are searched, which no path can undercut.
	settled = -1
)

// search is Dijkstra's, from one receiver. A path goes to a sender, on to a receiver that
// holds units of it, and so on. An edge's length is what it falls short of price and profit.
type search struct {
	visit            int32
	queue            []queued
	done             []queued
	touched, visited []int32
	// The shortest path so far has this length. It ends at a sender with units
	// to spare or, if that is none, at a receiver that gives its units up.
	length                 float64
	endSender, endReceiver int32
}

type queued struct {
	distance float64
	sender   int32
}

// augment moves units to a receiver along a shortest path, and returns how many. That is 0 if none gains.
func (s *Solver) augment(r int32, wanted int64) int64 {
	s.visit++
	s.queue, s.done, s.touched, s.visited = s.queue[:0], s.done[:0], s.touched[:0], s.visited[:0]
	s.length = unreached
	s.reach(r, none, 0)
	for len(s.queue) > 0 && s.queue[0].distance < s.length-rounding {
		next := s.pop()
		sender := &s.senders[next.sender]
		if sender.distance == settled {
			continue
		}
		sender.distance = settled
		s.done = append(s.done, next)
		for h := sender.holders; h != none; h = s.holdings[h].next {
			if holder := s.holdings[h].Receiver; s.buyers[holder].visit != s.visit {
				s.reach(holder, h, next.distance)
			}
		}
	}
	s.reprice()
	return s.shift(r, wanted)
}

// reach goes on from a receiver to all of its senders.
func (s *Solver) reach(r, via int32, distance float64) {
	buyer := &s.buyers[r]
	buyer.via, buyer.visit, buyer.distance = via, s.visit, distance
	s.visited = append(s.visited, r)
	base := distance + buyer.profit
	if base < s.length {
		s.length, s.endSender, s.endReceiver = base, none, r
	}
	edges := s.edgesOf(r)
	s.Operations += float64(20 + 2*len(edges))
	for _, e := range edges {
		sender := &s.senders[e.sender]
		further := base + sender.price - e.weight
		if further >= s.length || further >= sender.distance {
			continue
		}
		if sender.distance == unreached {
			s.touched = append(s.touched, e.sender)
		}
		further = max(further, distance)
		sender.distance, sender.via, sender.weight = further, r, e.weight
		if sender.spare > 0 {
			s.length, s.endSender = further, e.sender
		} else {
			s.push(queued{further, e.sender})
		}
	}
}

// reprice makes every edge of the shortest path exactly as long as 0.
func (s *Solver) reprice() {
	for _, q := range s.done {
		s.senders[q.sender].price += s.length - q.distance
	}
	for _, r := range s.visited {
		s.buyers[r].profit -= s.length - s.buyers[r].distance
	}
	for _, sender := range s.touched {
		s.senders[sender].distance = unreached
	}
}

// shift moves as many units as the shortest path allows.
func (s *Solver) shift(start int32, wanted int64) (units int64) {
	units, last := wanted, s.endReceiver
	if s.endSender != none {
		units, last = min(units, s.senders[s.endSender].spare), s.senders[s.endSender].via
	} else if last == start {
		return 0
	}
	for r := last; r != start; {
		held := s.holdings[s.buyers[r].via]
		units = min(units, held.Units)
		r = s.senders[held.Sender].via
	}
	if s.endSender != none {
		s.buy(last, edge{s.endSender, s.senders[s.endSender].weight}, units)
	}
	for r := last; r != start; {
		h := s.buyers[r].via
		sender := s.holdings[h].Sender
		r = s.senders[sender].via
		s.release(h, units)
		s.hold(sender, r, s.senders[sender].weight, units)
	}
	return units
}

// The queue is a binary heap. It is the hot loop, where container/heap would box every item.

func (s *Solver) push(item queued) {
	s.Operations += 20
	at := len(s.queue)
	s.queue = append(s.queue, item)
	for at > 0 && s.queue[(at-1)/2].distance > item.distance {
		s.queue[at] = s.queue[(at-1)/2]
		at = (at - 1) / 2
	}
	s.queue[at] = item
}

func (s *Solver) pop() queued {
	nearest, item := s.queue[0], s.queue[len(s.queue)-1]
	s.queue = s.queue[:len(s.queue)-1]
	if len(s.queue) == 0 {
		return nearest
	}
	at := 0
	for child := 1; child < len(s.queue); child = 2*at + 1 {
		if child+1 < len(s.queue) && s.queue[child+1].distance < s.queue[child].distance {
			child++
		}
		if s.queue[child].distance >= item.distance {
			break
		}
		s.queue[at], at = s.queue[child], child
	}
	s.queue[at] = item
	return nearest
}
