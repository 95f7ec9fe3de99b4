// Package balance makes forwarding tables that spread uniform traffic and cannot
// deadlock, for any network of two-way links.
//
// All channels are ranked, and a turn to a channel of lower rank is a descent. A packet
// takes the next VC at each descent, so with K VCs a route may have K-1 of them.
// Then (VC, rank) rises along every route, and no cycle of waits can form (Dally
// and Seitz, 1987). Within that rule, single entries of the tables are annealed
// against an energy that grows steeply with a channel's load.
//
// With two VCs or more, the ranks of up*/down* routing leave enough freedom. With
// one they do not, and the ranks are annealed too: see learn.go.
package balance

import (
	"math"

	"toposweep/internal/graph"
	"toposweep/internal/work"
)

const (
	// maxClasses is the most VCs that routes tell apart. More lower no load, and serve better as lanes of these.
	maxClasses = 4
	// maxWork is what a search takes at most, whatever the effort, unless leastSweeps take more.
	maxWork = 1e10
	// A sweep visits every entry. The number of sweeps is sweepScale over the root of the entries, within these limits.
	leastSweeps, maxSweeps, sweepScale = 4, 600, 30_000
	// A router's endpoints share columns where the tables would have more than searchEntries
	// entries, or more than shortestEntries if they need little search.
	searchEntries, shortestEntries = 1 << 20, 1 << 24
	maxEntries                     = 1 << 28
	// Shortest routes need little search if the limit on descents raises their load by no more than this factor.
	slightHindrance = 1.1
	// maxAttempts is the most times that a search starts afresh.
	maxAttempts = 4
)

// Tables gives each router one channel and one class for each destination endpoint. It is read-only.
type Tables struct {
	// Classes is the number of VCs that the routes need.
	Classes int
	// ByEndpoint says that two endpoints of some router have different columns.
	ByEndpoint bool

	g       *graph.Graph
	order   order
	columns []column
	classes [][]uint8
	// first gives each router's first column, and columnOf each endpoint's.
	first, columnOf []int32
}

// Make returns tables for so many VCs. It declines a network that is too large for the effort.
func Make(b work.Budget, g *graph.Graph, vcs int) (*Tables, error) {
	counts := g.Count()
	if counts.DegreeMax >= noPort {
		return nil, work.Decline("balanced tables take routers of fewer than %d links", noPort)
	}
	holders := float64(countHolders(g))
	if entries := holders * float64(g.Routers()); entries > maxEntries {
		return nil, work.Decline("balanced tables would have %.2g entries, and the limit is %.2g", entries, float64(maxEntries))
	}
	least := leastSweeps * holders * visitWork(counts)
	if !b.Allows(least) {
		return nil, work.DeclineEffort("balanced tables take about %.2g operations, and the effort allows %.2g", least, float64(b.Effort))
	}
	s := search{b: b, g: g, limit: int32(min(vcs, maxClasses) - 1), allowed: max(least, min(maxWork, float64(b.Effort)))}
	perRouter := func(entries, sweeps float64) int32 {
		columns := min(entries/float64(g.Routers()), s.allowed/(sweeps*visitWork(counts)))
		return max(1, min(int32(columns/holders), int32(counts.EndpointsPerRouter)))
	}
	// Endpoints that share a column share its channels, which uniform traffic does not notice, but a permutation does.
	coarse, fine := perRouter(searchEntries, 2*leastSweeps), perRouter(shortestEntries, 1)
	t := layOut(g, coarse)
	factor, hindered := s.hindrance(t.columns)
	if fine > coarse && factor <= slightHindrance {
		t = layOut(g, fine)
	}
	best, err := s.run(t.columns, vcs == 1 && hindered)
	if err != nil {
		return nil, err
	}
	t.columns, t.order = best.columns, best.order
	t.assignClasses()
	return t, nil
}

// Forecast guesses the operations of Make.
func Forecast(c graph.Counts, effort work.Effort) float64 {
	sweep := float64(c.Endpoints) * visitWork(c)
	if leastSweeps*float64(min(c.Routers, c.Endpoints))*visitWork(c) > float64(effort) {
		return 0
	}
	return min(2*sweep*sweepsFor(float64(c.Endpoints)*float64(c.Routers)), maxWork, float64(effort))
}

// visitWork is about the operations of one visit to a column.
func visitWork(c graph.Counts) float64 { return float64(250*c.Routers + 12*c.Channels) }

func sweepsFor(entries float64) float64 {
	return math.Round(min(max(sweepScale/math.Sqrt(entries), leastSweeps), maxSweeps))
}

func countHolders(g *graph.Graph) (holders int) {
	for _, endpoints := range g.Receivers {
		holders += int(min(endpoints, 1))
	}
	return holders
}

// layOut gives each router up to so many columns, and deals its endpoints among them.
func layOut(g *graph.Graph, perRouter int32) *Tables {
	t := &Tables{g: g}
	t.first, t.columnOf = make([]int32, g.Routers()), make([]int32, g.Endpoints())
	for r, endpoints := range g.Receivers {
		t.first[r] = int32(len(t.columns))
		for range min(endpoints, perRouter) {
			t.columns = append(t.columns, column{destination: int32(r)})
		}
		t.ByEndpoint = t.ByEndpoint || min(endpoints, perRouter) > 1
	}
	dealt := make([]int32, g.Routers())
	for endpoint, r := range g.ReceiveAt {
		t.columnOf[endpoint] = t.first[r] + dealt[r]%perRouter
		t.columns[t.columnOf[endpoint]].endpoints++
		dealt[r]++
	}
	return t
}

// assignClasses counts each entry's class down from the top by the descents ahead of it, so a packet need remember nothing.
func (t *Tables) assignClasses() {
	routes := newTree(t.g)
	t.Classes, t.classes = 1, make([][]uint8, len(t.columns))
	for i := range t.columns {
		routes.open(&t.columns[i], t.order)
		t.classes[i] = make([]uint8, t.g.Routers())
		for _, r := range routes.downward {
			t.classes[i][r] = uint8(routes.ahead[r])
			t.Classes = max(t.Classes, int(routes.ahead[r])+1)
		}
	}
	for _, classes := range t.classes {
		for r, ahead := range classes {
			classes[r] = uint8(t.Classes-1) - ahead
		}
	}
}

// Hop returns the channel and the class on which a router forwards to a destination, or
// false where it has no path. Unless ByEndpoint, the endpoint is not read.
func (t *Tables) Hop(router, destination, endpoint int32) (channel, class int32, ok bool) {
	if t.g.Receivers[destination] == 0 {
		return none, 0, false
	}
	i := t.first[destination]
	if t.ByEndpoint {
		i = t.columnOf[endpoint]
	}
	port := t.columns[i].ports[router]
	return t.g.Offsets[router] + int32(port), int32(t.classes[i][router]), port != noPort
}

// ToRouter returns the channel on which each router forwards to a router itself, or -1 where it has none.
// These routes keep to the same ranks, so the traffic that manages switches cannot close a cycle either.
func (t *Tables) ToRouter(destination int32) []int32 {
	routes := newTree(t.g)
	if t.g.Receivers[destination] > 0 {
		routes.open(&t.columns[t.first[destination]], t.order)
		return routes.out
	}
	columns := []column{{destination: destination}}
	startShortest(t.g, columns)
	routes.open(&columns[0], t.order)
	routes.repair(t.order, t.order.inverse(), int32(t.Classes-1))
	return routes.out
}
