package matching

import "math"

// Staircase is the problem of a link in a ring. Sender i is i hops before the link,
// and receiver j is j hops beyond it. Their weight is 1 if i+j is below Reach. With a
// Tie it is a half where i+j equals Reach, and there are Reach+1 of each. Otherwise there are Reach.
//
// The heaviest matching has as many whole units as possible, and then as many halves.
// A cut at a takes the first a senders and the first Reach-a receivers, which covers
// all whole weights, so the least cut counts the whole units (König). Only sender a
// and receiver Reach-a can add halves, and only until another cut is as small.
type Staircase struct {
	Supply, Capacity []int64
	Reach            int
	Tie              bool
}

// Weight returns the greatest total weight.
func (s Staircase) Weight() float64 {
	wholes, halves := s.units()
	return float64(wholes) + float64(halves.Units)/2
}

func (s Staircase) units() (wholes int64, halves Match) {
	var cut int64
	for _, capacity := range s.Capacity[:s.Reach] {
		cut += capacity
	}
	at, least, second := 0, cut, int64(math.MaxInt64)
	for a := 1; a <= s.Reach; a++ {
		cut += s.Supply[a-1] - s.Capacity[s.Reach-a]
		second = min(second, max(cut, least))
		if cut < least {
			at, least = a, cut
		}
	}
	if s.Tie {
		halves = Match{int32(at), int32(s.Reach - at), min(s.Supply[at], s.Capacity[s.Reach-at], second-least)}
	}
	return least, halves
}

// Matches returns a heaviest matching. The farthest senders choose first, as they have the fewest choices.
func (s Staircase) Matches() []Match {
	_, halves := s.units()
	matches := []Match{halves}
	left := func(units []int64, i int, halved int32) int64 {
		if i == int(halved) {
			return units[i] - halves.Units
		}
		return units[i]
	}
	j, taken := 0, int64(0)
	for i := s.Reach - 1; i >= 0; i-- {
		for supply := left(s.Supply, i, halves.Sender); supply > 0 && i+j < s.Reach; {
			capacity := left(s.Capacity, j, halves.Receiver)
			units := min(supply, capacity-taken)
			matches = append(matches, Match{int32(i), int32(j), units})
			supply -= units
			taken += units
			if taken == capacity {
				j, taken = j+1, 0
			}
		}
	}
	return matches
}
