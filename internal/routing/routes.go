package routing

import (
	"bufio"
	"cmp"
	"context"
	"io"
	"math"
	"slices"

	"github.com/dustin/go-humanize"

	"toposweep/internal/graph"
	"toposweep/internal/input"
)

// maxRoutes is the most rows that WriteRoutes writes.
const maxRoutes = 4_000_000

// CheckRoutesSize refuses a network that has more pairs of routers with endpoints than maxRoutes.
func CheckRoutesSize(g *graph.Graph) error {
	count := func(endpoints []int32) (routers int64) {
		for _, n := range endpoints {
			routers += int64(min(n, 1))
		}
		return routers
	}
	if count(g.Senders)*(count(g.Receivers)-1) > maxRoutes {
		return tooManyRoutes()
	}
	return nil
}

func tooManyRoutes() error {
	return input.Errorf("the routes are too many for a table: the limit is %s rows", humanize.Comma(maxRoutes))
}

// CheckRoutes says why WriteRoutes would refuse: the routes are more than maxRoutes, or the network needs none at all.
func CheckRoutes(ctx context.Context, g *graph.Graph, r Routing, shares []Share) error {
	if err := CheckRoutesSize(g); err != nil {
		return err
	}
	rows := 0
	err := eachHop(ctx, g, r, shares, func(l *routeLister, _ Packet, hop Hop) error {
		first, end := l.share.VCs(hop.Class)
		rows += int(end - first)
		switch {
		case end > maxTableVCs:
			return input.Errorf("a table has at most %d VCs", maxTableVCs)
		case rows > maxRoutes:
			return tooManyRoutes()
		}
		return nil
	})
	if err == nil && rows == 0 {
		return input.Errorf("no packet passes from one router to another, so there are no routes to write")
	}
	return err
}

// WriteRoutes writes every hop that a packet can take, as a table that Parse reads back unless it
// has several kinds of message. It writes nothing if CheckRoutes fails.
func WriteRoutes(ctx context.Context, w io.Writer, g *graph.Graph, r Routing, shares []Share) error {
	if err := CheckRoutes(ctx, g, r, shares); err != nil {
		return err
	}
	out := bufio.NewWriterSize(w, 1<<16)
	header := "router,destination,state,next,link,out_vc,next_state,weight,adaptive"
	if r.Traits().ByEndpoint {
		header += ",endpoint"
	}
	if len(shares) > 1 {
		header += ",message,next_message"
	}
	_, _ = out.WriteString(header + "\n") // Flush reports any error
	if err := eachHop(ctx, g, r, shares, func(l *routeLister, at Packet, hop Hop) error { return l.write(out, at, hop) }); err != nil {
		return err
	}
	return out.Flush()
}

// eachHop visits the hops of one kind of message after another.
func eachHop(ctx context.Context, g *graph.Graph, r Routing, shares []Share, visit func(l *routeLister, at Packet, hop Hop) error) error {
	for _, share := range shares {
		l := newRouteLister(g, r, share)
		if err := l.each(ctx, func(at Packet, hop Hop) error { return visit(l, at, hop) }); err != nil {
			return err
		}
	}
	return nil
}

// routeLister visits the hops of every packet, one destination at a time.
type routeLister struct {
	g      *graph.Graph
	r      Routing
	traits Traits
	share  Share
	// lastClass stops the count, where a hop's class is its number.
	lastClass int32
	// forgetsClass says that a packet's hops do not depend on the class that it holds, so that its state need not.
	forgetsClass bool

	destination, endpoint int32
	// goals has one for each target that packets for this destination head for.
	goals    map[int32]*Goal
	seen     map[Packet]bool
	queue    []Packet
	launches []Packet
	hops     []Hop
}

func newRouteLister(g *graph.Graph, r Routing, share Share) *routeLister {
	l := &routeLister{g: g, r: r, traits: r.Traits(), share: share, lastClass: math.MaxInt32, seen: map[Packet]bool{}, goals: map[int32]*Goal{}}
	if CountsHops(r) {
		l.lastClass = int32(share.Lanes.Count() - 1)
	}
	if t, isTable := r.(*table); isTable {
		l.forgetsClass = !t.asksVC
	}
	return l
}

// each calls visit for each hop of each packet. All new packets of a source count as Start(source, 0).
func (l *routeLister) each(ctx context.Context, visit func(at Packet, hop Hop) error) error {
	for l.destination = range int32(l.g.Routers()) {
		if l.g.Receivers[l.destination] == 0 {
			continue
		}
		for _, l.endpoint = range l.traits.Endpoints(l.g, l.destination) {
			if err := cmp.Or(ctx.Err(), l.eachToEndpoint(visit)); err != nil {
				return err
			}
		}
		if l.traits.Detour == nil {
			clear(l.goals)
		}
	}
	return nil
}

func (l *routeLister) eachToEndpoint(visit func(at Packet, hop Hop) error) error {
	clear(l.seen)
	l.queue = l.queue[:0]
	for source, senders := range l.g.Senders {
		if senders > 0 {
			l.queue = append(l.queue, Start(int32(source), 0))
		}
	}
	for head := 0; head < len(l.queue); head++ {
		at := l.queue[head]
		hops := l.hopsOf(at)
		for i, hop := range hops {
			if err := visit(at, hop); err != nil {
				return err
			}
			if hop.Arrived(l.destination) {
				continue
			}
			after := l.stateOf(hop.Packet)
			// Only the hops of one launch are drawn together.
			drawn := !l.traits.Adaptive && (at.Class != None || len(l.launches) == 1)
			if i > 0 && drawn && hop.Alike(hops[i-1]) && after != l.stateOf(hops[i-1].Packet) {
				return input.Errorf("states cannot express a packet that draws a link, takes any of several VCs on it, and is then routed by in_vc")
			}
			if !l.seen[after] {
				l.seen[after] = true
				l.queue = append(l.queue, after)
			}
		}
	}
	return nil
}

// stateOf returns what the table keeps of a packet after a hop.
func (l *routeLister) stateOf(p Packet) Packet {
	if l.forgetsClass {
		p.Class = 0
	}
	return p
}

// hopsOf returns a packet's hops, each once. A new packet has those of all of its launches,
// with weights that make the launches equally likely.
func (l *routeLister) hopsOf(at Packet) []Hop {
	l.hops = l.hops[:0]
	if at.Class != None {
		l.appendHops(at)
		return l.hops
	}
	l.launches = l.traits.Launches(l.launches[:0], at.Router, l.destination)
	if len(l.launches) == 1 {
		l.appendHops(l.launches[0])
		return l.hops
	}
	// totals has, for each hop, the weight of all hops of its launch.
	var totals []int64
	scale := int64(1)
	for _, launch := range l.launches {
		first, total := len(l.hops), int64(0)
		l.appendHops(launch)
		for _, hop := range l.hops[first:] {
			total += int64(hop.Weight)
		}
		total = max(1, total)
		totals = append(totals, slices.Repeat([]int64{total}, len(l.hops)-first)...)
		const maxScale = 1 << 16 // past which weights are rounded
		scale = min(maxScale, scale*total/greatestCommonDivisor(scale, total))
	}
	merged, places := l.hops[:0], map[Hop]int{}
	for i, hop := range l.hops {
		weight := int32((int64(hop.Weight)*scale + totals[i] - 1) / totals[i])
		hop.Weight = 0
		if _, known := places[hop]; !known {
			places[hop] = len(merged)
			merged = append(merged, hop)
		}
		merged[places[hop]].Weight += weight
	}
	return merged
}

func greatestCommonDivisor(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

func (l *routeLister) appendHops(at Packet) {
	target := at.Target(l.destination)
	goal := l.goals[target]
	if goal == nil {
		goal = new(Goal)
		l.r.Aim(goal, target)
		l.goals[target] = goal
	}
	l.traits.Address(goal, l.endpoint)
	first := len(l.hops)
	l.hops = l.r.Next(l.hops, at, goal)
	largest := int32(0)
	for i := first; i < len(l.hops); i++ {
		hop := &l.hops[i]
		hop.Class = min(hop.Class, l.lastClass)
		// Hops that are alike share the weight of the first, and a table may not draw a row without one.
		if i == first || !hop.Alike(l.hops[i-1]) {
			largest = 0
		}
		largest = max(largest, hop.Weight)
		if !l.traits.Adaptive {
			hop.Weight = max(1, largest)
		}
	}
}
