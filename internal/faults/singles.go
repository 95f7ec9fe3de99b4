// The single losses that hurt most. Every link and router is tried where the effort
// allows. Otherwise the likeliest are: those whose loss parts the network, and then
// the busiest of each kind, where a kind is what the network's symmetries map together.

package faults

import (
	"cmp"
	"math"
	"slices"

	"toposweep/internal/graph"
	"toposweep/internal/structure"
	"toposweep/internal/study"
	"toposweep/internal/work"
)

// Loss is what is left without one link or one router.
type Loss struct {
	// From is the router, or the link's first. To is the link's other.
	From, To int32
	Outcome
	// CutOff counts the remaining endpoints that send outside the largest part, if links are two-way.
	CutOff int
}

// Ranking is the worst losses of one sort, worst first, of so many that were tried.
type Ranking struct {
	Worst     []Loss
	Tried, Of int
}

// suspect is a loss that may be tried.
type suspect struct {
	from, to int32
	kill     func(*graph.Damage)
	// parts says that it is known to part the network. load is on it before the loss.
	parts bool
	load  float64
	kind  [2]int32
	// place is its rank by load among its kind.
	place int
}

// singlesShare is the part of the effort that each ranking may take.
const singlesShare = 0.25

// WorstLosses ranks the links and the routers of a connected network: first the losses that cut off the
// most endpoints, then by the first build's throughput, then by diameter. Parallel links count once, by their fastest.
func (e Experiment) WorstLosses(count int) (links, routers Ranking, err error) {
	g := e.Graph
	whole := study.Of(e.Budget, e.apply(graph.NewDamage(g)))
	loads, _, err := e.loads(whole)
	flows := make([]float64, g.Channels())
	if err == nil {
		flows = whole.Sum(loads, study.Messages(e.Routing.Protocol(), e.Builds[0].Technology)).Channel
	} else if !work.IsDeclined(err) {
		return links, routers, err
	}
	linkSuspects, routerSuspects := listSuspects(g, flows)
	if !g.OneWay {
		weak, err := structure.WeakPoints(e.Budget, g)
		if err != nil {
			return links, routers, err
		}
		markParting(linkSuspects, weak)
		markParting(routerSuspects, weak)
	}
	if links, err = e.rank(linkSuspects, count); err != nil {
		return links, routers, err
	}
	routers, err = e.rank(routerSuspects, count)
	return links, routers, err
}

func listSuspects(g *graph.Graph, flows []float64) (links, routers []suspect) {
	orbit := g.Orbits().Of
	for r := range int32(g.Routers()) {
		routers = append(routers, suspect{from: r, to: r, kind: [2]int32{orbit[r]}, kill: func(d *graph.Damage) { d.KillRouter(r) }})
	}
	for channel, from := range g.Sources() {
		routers[from].load += flows[channel]
	}
	g.EachLink(func(channel, a, b int32) {
		if channel != fastestBetween(g, a, b) {
			return
		}
		link := suspect{from: a, to: b, load: flows[channel], kill: func(d *graph.Damage) { d.KillLink(channel) }}
		link.kind = [2]int32{min(orbit[a], orbit[b]), max(orbit[a], orbit[b])}
		if !g.OneWay {
			link.load = max(link.load, flows[g.Incoming()[channel]])
		}
		links = append(links, link)
	})
	return links, routers
}

// fastestBetween returns the last of the fastest channels from one router to a neighbour.
func fastestBetween(g *graph.Graph, a, b int32) int32 {
	fastest, end := g.Between(a, b)
	for channel := fastest; channel < end; channel++ {
		if g.ChannelRate(channel) >= g.ChannelRate(fastest) {
			fastest = channel
		}
	}
	return fastest
}

func markParting(suspects []suspect, parting map[[2]int32]bool) {
	for i, s := range suspects {
		suspects[i].parts = parting[[2]int32{s.from, s.to}]
	}
}

// likeliestFirst takes the kinds in turn, so that many equal suspects do not crowd out another kind.
func likeliestFirst(suspects []suspect) {
	slices.SortStableFunc(suspects, func(a, b suspect) int { return cmp.Compare(b.load, a.load) })
	seen := map[[2]int32]int{}
	for i, s := range suspects {
		suspects[i].place = seen[s.kind]
		seen[s.kind]++
	}
	slices.SortStableFunc(suspects, func(a, b suspect) int { return cmp.Or(trueFirst(a.parts, b.parts), cmp.Compare(a.place, b.place)) })
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

func (e Experiment) rank(suspects []suspect, count int) (Ranking, error) {
	ranking := Ranking{Of: len(suspects)}
	each := Operations(study.Of(e.Budget, e.Graph).Blueprint, e.Budget.Effort, e.Routing, e.Traffic)
	if !e.Budget.Allows(each * float64(len(suspects)) / singlesShare) {
		likeliestFirst(suspects)
		affordable := int(singlesShare * float64(e.Budget.Effort) / each)
		suspects = suspects[:min(len(suspects), max(count, affordable))]
	}
	outcomes, err := e.each(len(suspects), false, func(i int, damage *graph.Damage) { suspects[i].kill(damage) })
	if err != nil {
		return ranking, err
	}
	losses := make([]Loss, len(suspects))
	err = work.For(e.Budget, len(suspects), func(i int) {
		losses[i] = Loss{From: suspects[i].from, To: suspects[i].to, Outcome: outcomes[i]}
		if !outcomes[i].Connected && !e.Graph.OneWay {
			damage := graph.NewDamage(e.Graph)
			suspects[i].kill(damage)
			losses[i].CutOff, _ = CutOff(damage.Apply())
		}
	})
	slices.SortFunc(losses, worseFirst)
	ranking.Worst, ranking.Tried = losses[:min(count, len(losses))], len(losses)
	return ranking, err
}

func worseFirst(a, b Loss) int {
	// Throughputs that differ by rounding alone are equal. One that is not known comes last.
	throughput := func(loss Loss) float32 {
		if loss.Throughput == nil {
			return math.MaxFloat32
		}
		return float32(loss.Throughput[0])
	}
	return cmp.Or(trueFirst(!a.Connected, !b.Connected), cmp.Compare(b.CutOff, a.CutOff), cmp.Compare(throughput(a), throughput(b)),
		cmp.Compare(b.Diameter, a.Diameter), cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To))
}

// CutOff counts the endpoints outside the largest part of a two-way network, and returns a router of one of them.
func CutOff(g *graph.Graph) (endpoints int, router int32) {
	ball, partOf := graph.NewBall(g), slices.Repeat([]int32{-1}, g.Routers())
	largestSize, largest := 0, int32(0)
	for first := range int32(g.Routers()) {
		if partOf[first] >= 0 {
			continue
		}
		within := 0
		for _, r := range ball.Within(first, g.Routers()) {
			partOf[r] = first
			within += int(g.Senders[r])
		}
		if within > largestSize {
			largestSize, largest = within, first
		}
	}
	if e := slices.IndexFunc(g.SendAt, func(r int32) bool { return partOf[r] != largest }); e >= 0 {
		router = g.SendAt[e]
	}
	return g.Endpoints() - largestSize, router
}
