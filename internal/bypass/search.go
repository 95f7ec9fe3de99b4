// The search for a bypass is A* (Hart, Nilsson and Raphael, 1968) over a packet's
// states, with the distance in the intact grid as its estimate.

package bypass

import (
	"container/heap"
	"slices"
)

// state is a packet in a bypass, after a hop.
type state struct {
	router        int32
	along, serves Heading
	// wrapped says that it has taken the wrap link of the heading served within this bypass.
	wrapped bool
}

// visit is a state with the cheapest way to it that is known.
type visit struct {
	state
	// before indexes the previous visit, and left is the estimate of the hops to go.
	before, hops, left int32
	cost               float64
}

// searcher finds bypasses. It is the heap of the visits that wait, by their indices.
type searcher struct {
	*Plan
	visits  []visit
	waiting []int32
	least   map[state]float64
	// spent counts the visits of all searches.
	spent int64
}

func (s *searcher) Len() int      { return len(s.waiting) }
func (s *searcher) Swap(i, j int) { s.waiting[i], s.waiting[j] = s.waiting[j], s.waiting[i] }

// Push and Pop leave it to the caller to add and to drop the last index, which spares boxing it.
func (*searcher) Push(any) {}
func (s *searcher) Pop() any {
	s.waiting = s.waiting[:len(s.waiting)-1]
	return nil
}

func (s *searcher) Less(i, j int) bool {
	a, b := &s.visits[s.waiting[i]], &s.visits[s.waiting[j]]
	if x, y := a.cost+float64(a.left), b.cost+float64(b.left); x != y {
		return x < y
	}
	if a.left != b.left {
		return a.left < b.left
	}
	return s.waiting[i] < s.waiting[j]
}

// request is what a search is for.
type request struct {
	Ends
	// maxHops bounds the path if it is above 0, and toll, if set, adds to a hop's cost of 1.
	maxHops int32
	toll    func(router int32, along Heading) float64
}

// maxVisits ends a search. It allows for a wall of thousands of dead routers.
const maxVisits = 1 << 16

// find returns the cheapest bypass, or nil. Its steps are not yet linked.
func (s *searcher) find(r request) []Step {
	const fewStates = 512 // clearing a map takes as long as it has ever been large
	if s.least == nil || len(s.least) > fewStates {
		s.least = map[state]float64{}
	}
	clear(s.least)
	start := visit{state: state{router: r.From, along: r.First, serves: r.First}, before: None}
	s.visits = append(s.visits[:0], start)
	s.waiting = append(s.waiting[:0], 0)
	defer func() { s.spent += int64(len(s.visits)) }()
	for len(s.waiting) > 0 && len(s.visits) < maxVisits {
		index := s.waiting[0]
		heap.Pop(s)
		at := s.visits[index]
		if at.router == r.To {
			return s.pathTo(index)
		}
		if at.cost > s.least[at.state] {
			continue
		}
		for serves := at.serves; serves <= r.Last; serves++ {
			aside := plusAlong(s.aside(serves))
			for _, along := range [...]Heading{serves, aside, aside.Reverse()} {
				if next, allowed := s.after(r.Ends, at.state, along, serves); allowed {
					s.reach(r, index, next)
				}
			}
		}
	}
	return nil
}

// after returns the state that a hop leads to, and whether the rules allow the hop.
func (s *searcher) after(gap Ends, at state, along, serves Heading) (next state, allowed bool) {
	if !s.Open(at.router, along) {
		return next, false
	}
	router, wraps := s.Step(at.router, along)
	goesOn := serves == at.serves
	next = state{router: router, along: along, serves: serves, wrapped: goesOn && at.wrapped}
	axis := s.Grid[along.Axis()]
	if along != serves {
		// Hops aside would close a cycle if they turned back, or went all round a ring.
		turnsBack := goesOn && along == at.along.Reverse()
		passesOrigin := goesOn && along == at.along && axis.Ring && axis.Coordinate(at.router) == 0
		return next, !turnsBack && !passesOrigin
	}
	if serves == gap.Last && axis.Coordinate(at.router) == axis.Coordinate(gap.To) {
		return next, false // there would be no way back
	}
	if !wraps {
		return next, true
	}
	// A packet takes a wrap link once in each heading, and serves the first and the last outside the bypass too.
	servedOutside := serves == gap.First || serves == gap.Last
	allowed = !next.wrapped && (!servedOutside || s.Wraps(gap, serves))
	next.wrapped = true
	return next, allowed
}

func (s *searcher) reach(r request, before int32, next state) {
	from := &s.visits[before]
	v := visit{state: next, before: before, hops: from.hops + 1, left: s.distance(next.router, r.To), cost: from.cost + 1}
	if r.maxHops > 0 && v.hops+v.left > r.maxHops {
		return
	}
	if r.toll != nil {
		v.cost += r.toll(from.router, next.along)
	}
	if least, seen := s.least[next]; seen && least <= v.cost {
		return
	}
	s.least[next] = v.cost
	s.waiting = append(s.waiting, int32(len(s.visits)))
	s.visits = append(s.visits, v)
	heap.Push(s, nil)
}

func (s *searcher) pathTo(index int32) []Step {
	path := make([]Step, 0, s.visits[index].hops)
	for v := s.visits[index]; v.before != None; v = s.visits[v.before] {
		path = append(path, Step{From: s.visits[v.before].router, Along: v.along, Serves: v.serves})
	}
	slices.Reverse(path)
	return path
}
