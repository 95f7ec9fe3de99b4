package routing

import (
	"math"
	"slices"
)

// Goal is what a routing has worked out about one router that packets head
// for. The zero Goal is ready for Aim. Next only reads it.
type Goal struct {
	Router int32
	// endpoint is one more than the one that the packet is for, or 0 if the routing may not ask.
	endpoint int32

	// The hops left from each place, -1 where there is no route. A kept goal has
	// them in narrow, plus one, if they fit.
	left   []int32
	narrow []uint8
	queue  []int32
}

// Address tells a goal which endpoint the packet is for, if the routing is ByEndpoint. Aim leaves that as it is.
func (t *Traits) Address(goal *Goal, endpoint int32) {
	if t.ByEndpoint {
		goal.endpoint = endpoint + 1
	}
}

// Endpoint returns the one that the packet is for. It panics unless the routing is
// ByEndpoint, since the engines then try only one endpoint of each router.
func (goal *Goal) Endpoint() int32 {
	if goal.endpoint == 0 {
		panic("a routing that is not ByEndpoint asks for a packet's endpoint")
	}
	return goal.endpoint - 1
}

// Keep returns a copy in as little memory as may be, for a caller that holds
// the goals of many routers: a byte for each router and phase, as a rule.
func (goal *Goal) Keep() Goal {
	kept := Goal{Router: goal.Router, narrow: goal.narrow}
	if len(goal.left) == 0 {
		return kept
	}
	if slices.Max(goal.left) >= math.MaxUint8 {
		kept.left = slices.Clone(goal.left)
		return kept
	}
	kept.narrow = make([]uint8, len(goal.left))
	for place, hops := range goal.left {
		kept.narrow[place] = uint8(hops + 1)
	}
	return kept
}

// reset makes room for a search over so many places, none of them reached.
func (goal *Goal) reset(router int32, places int) {
	goal.Router, goal.narrow = router, nil
	goal.left = slices.Grow(goal.left[:0], places)[:places]
	goal.queue = slices.Grow(goal.queue[:0], places)
	for place := range goal.left {
		goal.left[place] = -1
	}
}

// reach queues a place unless the search has been there.
func (goal *Goal) reach(place, hops int32) {
	if goal.left[place] < 0 {
		goal.left[place] = hops
		goal.queue = append(goal.queue, place)
	}
}

func (goal *Goal) hopsLeft(place int32) int32 {
	if goal.narrow != nil {
		return int32(goal.narrow[place]) - 1
	}
	return goal.left[place]
}

// tableless is the Aim of a routing that needs only the router's number.
type tableless struct{}

func (tableless) Aim(goal *Goal, router int32) { goal.Router = router }
