package floorplan

import (
	"cmp"
	"math"
	"slices"

	"toposweep/internal/graph"
)

// dropTally counts the endpoints' cables by the distance that they cover, and by their rate.
type dropTally struct {
	runs  []Run
	known map[Run]int32
	last  int32
}

// add counts one cable, and returns its run.
func (t *dropTally) add(metres, rate float64) int32 {
	if len(t.runs) == 0 || t.runs[t.last].Metres != metres || t.runs[t.last].Rate != rate {
		kind := Run{Metres: metres, Rate: rate}
		if _, ok := t.known[kind]; !ok {
			t.known[kind] = int32(len(t.runs))
			t.runs = append(t.runs, kind)
		}
		t.last = t.known[kind]
	}
	t.runs[t.last].Links++
	t.runs[t.last].Channels += 2
	return t.last
}

// sorted returns the runs by rising length, and renumbers dropOf to suit.
func (t *dropTally) sorted(dropOf []int32) []Run {
	slices.SortFunc(t.runs, func(a, b Run) int { return cmp.Or(cmp.Compare(a.Metres, b.Metres), cmp.Compare(a.Rate, b.Rate)) })
	renumbered := make([]int32, len(t.runs))
	for i, run := range t.runs {
		renumbered[t.known[Run{Metres: run.Metres, Rate: run.Rate}]] = int32(i)
	}
	for i, run := range dropOf {
		dropOf[i] = renumbered[run]
	}
	return t.runs
}

// drops returns the plan's Drops and DropOf. An endpoint stands with the switch on which it sends, or in a rack
// beside it. Under rails, it stands where it would without them, next to the others of its domain.
// All of a server stands where its first endpoint does.
func (s Room) drops(g *graph.Graph, at []Point) (drops []Run, dropOf []int32) {
	hosts := g.SendAt
	if g.Rails > 1 {
		hosts = slices.Sorted(slices.Values(g.SendAt))
	}
	tally := dropTally{known: map[Run]int32{}}
	slots, server := s.slots(g), max(1, s.Server)
	// housed counts the servers that stand with each router, and placed those that have been met.
	housed, placed := make([]int, g.Routers()), make([]int, g.Routers())
	for first := 0; first < len(hosts); first += server {
		housed[hosts[first]]++
	}
	dropOf = make([]int32, 0, len(hosts))
	for e := range hosts {
		host := hosts[e-e%server]
		if e%server == 0 {
			placed[host]++
		}
		rack := Point{at[host].X - at[g.SendAt[e]].X, at[host].Y - at[g.SendAt[e]].Y}
		if slots[host] > s.rackSlots() {
			wide := ceilDiv(slots[host], s.rackSlots())
			along := (placed[host]*wide - 1) / housed[host]
			rack.X += float64(float64(along-wide/2) * s.RackWidth)
		}
		distance := math.RoundToEven(rack.distance(Point{})*partsOfMetre) / partsOfMetre
		dropOf = append(dropOf, tally.add(distance, g.EndpointRate(int32(e))))
	}
	for e, receiver := range g.ReceiveAt {
		if e >= len(g.SendAt) {
			dropOf = append(dropOf, tally.add(0, 1))
		} else if g.SendAt[e] != receiver {
			dropOf = append(dropOf, tally.add(at[receiver].distance(at[g.SendAt[e]]), g.EndpointRate(int32(e))))
		}
	}
	return tally.sorted(dropOf), dropOf
}
