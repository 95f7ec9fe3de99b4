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
	// dropOf has each cable's run.
	dropOf []int32
}

// add counts so many cables.
func (t *dropTally) add(cables int, metres, rate float64) {
	if len(t.runs) == 0 || t.runs[t.last].Metres != metres || t.runs[t.last].Rate != rate {
		kind := Run{Metres: metres, Rate: rate}
		if _, ok := t.known[kind]; !ok {
			t.known[kind] = int32(len(t.runs))
			t.runs = append(t.runs, kind)
		}
		t.last = t.known[kind]
	}
	t.runs[t.last].Links += int64(cables)
	t.runs[t.last].Channels += 2 * int64(cables)
	first := len(t.dropOf)
	t.dropOf = slices.Grow(t.dropOf, cables)[:first+cables]
	added, run := t.dropOf[first:], t.last
	for i := range added {
		added[i] = run
	}
}

// sorted returns the runs by rising length, and dropOf renumbered to suit.
func (t *dropTally) sorted() (runs []Run, dropOf []int32) {
	slices.SortFunc(t.runs, func(a, b Run) int { return cmp.Or(cmp.Compare(a.Metres, b.Metres), cmp.Compare(a.Rate, b.Rate)) })
	renumbered := make([]int32, len(t.runs))
	for i, run := range t.runs {
		renumbered[t.known[Run{Metres: run.Metres, Rate: run.Rate}]] = int32(i)
	}
	if !slices.IsSorted(renumbered) {
		for i, run := range t.dropOf {
			t.dropOf[i] = renumbered[run]
		}
	}
	return t.runs, t.dropOf
}

// drops returns the plan's Drops and DropOf. An endpoint stands with the switch on which it sends, or in a rack
// beside it. Under rails, it stands where it would without them, next to the others of its domain.
// All of a server stands where its first endpoint does.
func (s Room) drops(g *graph.Graph, at []Point) (drops []Run, dropOf []int32) {
	hosts := g.SendAt
	if g.Rails > 1 {
		hosts = slices.Sorted(slices.Values(g.SendAt))
	}
	tally := dropTally{known: map[Run]int32{}, dropOf: make([]int32, 0, len(hosts))}
	slots, server := s.slots(g), max(1, s.Server)
	// housed counts the servers that stand with each router, and placed those that have been met.
	housed, placed := g.Senders, make([]int32, g.Routers())
	if server > 1 {
		housed = make([]int32, g.Routers())
		for first := 0; first < len(hosts); first += server {
			housed[hosts[first]]++
		}
	}
	// Each step takes the endpoints from e on that have the same cable.
	for e, count := 0, 0; e < len(hosts); e += count {
		inServer, most := 0, len(hosts)-e
		if server > 1 {
			inServer = e % server
			most = min(most, server-inServer)
		}
		host := hosts[e-inServer]
		if inServer == 0 {
			placed[host]++
		}
		rack := Point{at[host].X - at[g.SendAt[e]].X, at[host].Y - at[g.SendAt[e]].Y}
		if slots[host] > s.rackSlots() {
			wide, all, own := ceilDiv(slots[host], s.rackSlots()), int(housed[host]), int(placed[host])
			along := (own*wide - 1) / all
			rack.X += float64(float64(along-wide/2) * s.RackWidth)
			lastInRack := (along + 1) * all / wide
			most = min(most, server*(lastInRack-own+1))
		}
		count = alikeEndpoints(g, hosts, e, most)
		if server == 1 {
			placed[host] += int32(count - 1)
		}
		distance := math.RoundToEven(rack.distance(Point{})*partsOfMetre) / partsOfMetre
		tally.add(count, distance, g.EndpointRate(int32(e)))
	}
	if slices.Equal(g.SendAt, g.ReceiveAt) {
		return tally.sorted()
	}
	for e, receiver := range g.ReceiveAt {
		if e >= len(g.SendAt) {
			tally.add(1, 0, 1)
		} else if g.SendAt[e] != receiver {
			tally.add(1, at[receiver].distance(at[g.SendAt[e]]), g.EndpointRate(int32(e)))
		}
	}
	return tally.sorted()
}

// alikeEndpoints counts up to so many in a row that have the first one's host, router and rate.
func alikeEndpoints(g *graph.Graph, hosts []int32, first, most int) int {
	hosts, routers := hosts[first:][:most], g.SendAt[first:][:most]
	for i, host := range hosts {
		if host != hosts[0] || routers[i] != routers[0] || g.EndpointClass != nil && g.EndpointClass[first+i] != g.EndpointClass[first] {
			return i
		}
	}
	return most
}
