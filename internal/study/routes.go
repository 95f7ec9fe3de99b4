package study

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"toposweep/internal/demand"
	"toposweep/internal/routing"
	"toposweep/internal/work"
)

// How many routes are listed at most, at exact effort and below it, and how many are drawn where there are more.
const (
	maxRoutesExactly = 1 << 20
	maxRoutes        = 1 << 15
	drawnRoutes      = 4096
	fewestDrawn      = 64
)

// routeList is the whole routes that some traffic takes, for the figures that do not follow from channel loads.
type routeList struct {
	// Route i is channels[ends[i-1]:ends[i]].
	channels []int32
	ends     []int
	// flows has each route's, and is nil if the routes were drawn at random.
	flows []float64
}

// mean returns that of a figure over the packets, and half its 95% interval, which is 0 unless the routes were drawn.
func (l *routeList) mean(of func(route []int32) float64) (mean, margin float64) {
	figures, first := make([]float64, len(l.ends)), 0
	for i, end := range l.ends {
		figures[i], first = of(l.channels[first:end]), end
	}
	if l.flows != nil {
		floats.Mul(figures, l.flows)
		return demand.Total(figures) / demand.Total(l.flows), 0
	}
	const normalQuantile = 1.96
	count := float64(len(figures))
	return demand.Total(figures) / count, normalQuantile * stat.StdErr(stat.StdDev(figures, nil), count)
}

// routeFinder follows packets that are alone in the network, and so take no optional detour.
type routeFinder struct {
	*Study
	routeList
	r      routing.Routing
	traits routing.Traits
	// read lists the flows to a router.
	read func(destination int32) []demand.Flow
	// goal is aimed at the destination, and via at a packet's first target.
	goal, via routing.Goal
	route     []int32
	limit     int
}

// routesOf lists all routes of some traffic if they are few, and otherwise draws a seeded sample.
func (s *Study) routesOf(r routing.Routing, t demand.Traffic) (*routeList, error) {
	d := t.Entering(s.Graph)
	f := &routeFinder{Study: s, r: r, traits: r.Traits(), read: d.Reader(), limit: maxRoutes}
	if s.Budget.Effort == work.Exact {
		f.limit = maxRoutesExactly
	}
	if detour := f.traits.Detour; detour != nil && detour.Optional {
		f.traits.Detour, f.traits.Starts = nil, 1
	}
	if f.mayList(d) && f.listAll(d.Destinations) {
		return &f.routeList, s.Budget.Context.Err()
	}
	f.routeList, f.route = routeList{}, nil
	return &f.routeList, f.draw(t, d.Pairs/float64(len(d.Destinations)))
}

// aims returns how many searches of the network, each with so many further operations, the effort allows.
func (f *routeFinder) aims(further float64) float64 {
	const effortShare, operationsEach = 1.0 / 16, 4
	if f.traits.Searches {
		further += float64(f.Graph.Routers() + f.Graph.Channels())
	}
	return effortShare * float64(f.Budget.Effort) / (operationsEach * further)
}

func (f *routeFinder) mayList(d *demand.Demand) bool {
	routes, aims := d.Pairs, float64(len(d.Destinations))
	if f.traits.Detour != nil {
		routes *= float64(len(f.traits.Detour.Vias()))
		aims += routes
	}
	// A pair may come twice.
	return routes <= float64(2*f.limit) && aims <= f.aims(1) && !f.traits.ByEndpoint
}

// listAll reports false once the routes are too many.
func (f *routeFinder) listAll(destinations []int32) bool {
	for _, destination := range destinations {
		f.r.Aim(&f.goal, destination)
		for _, flow := range f.read(destination) {
			vias := f.vias(flow.Source, destination)
			for phase := range f.traits.Starts {
				for _, via := range vias {
					packet := routing.Start(flow.Source, phase)
					packet.Via = via
					if via != routing.None {
						f.r.Aim(&f.via, via)
					}
					if !f.branch(packet, destination, flow.Amount/float64(f.traits.Starts*len(vias))) {
						return false
					}
				}
			}
		}
		if f.Budget.Context.Err() != nil {
			break
		}
	}
	return true
}

// vias lists a new packet's equally likely Vias.
func (f *routeFinder) vias(source, destination int32) (vias []int32) {
	if detour := f.traits.Detour; detour != nil {
		for choice := range detour.Choices(source, destination) {
			vias = append(vias, detour.Via(source, destination, choice))
		}
	}
	if vias == nil {
		return []int32{routing.None}
	}
	return vias
}

func (f *routeFinder) branch(at routing.Packet, destination int32, flow float64) bool {
	if at.Arrived(destination) {
		f.keep()
		f.flows = append(f.flows, flow)
		const hopsEach = 64
		return len(f.flows) <= f.limit && len(f.channels) <= hopsEach*f.limit
	}
	hops, total := f.hops(at)
	for _, hop := range hops {
		if hop.Weight == 0 {
			continue
		}
		f.route = append(f.route, hop.Channel)
		if !f.branch(hop.Packet, destination, flow*float64(hop.Weight)/float64(total)) {
			return false
		}
		f.route = f.route[:len(f.route)-1]
	}
	return true
}

func (f *routeFinder) keep() {
	f.channels = append(f.channels, f.route...)
	f.ends = append(f.ends, len(f.channels))
}

// hops returns those open to a packet, and their weights together.
func (f *routeFinder) hops(at routing.Packet) (hops []routing.Hop, total int64) {
	goal := &f.goal
	if at.Via != routing.None && f.traits.Detour != nil {
		goal = &f.via
	}
	hops = f.r.Next(nil, at, goal)
	for _, hop := range hops {
		total += int64(hop.Weight)
	}
	return hops, total
}

// draw picks destinations by what they receive, and for each a source by what it sends there.
func (f *routeFinder) draw(t demand.Traffic, flowsToOne float64) error {
	g, random := f.Graph, f.Budget.Random("routes", 0)
	count := int(max(fewestDrawn, min(drawnRoutes, f.aims(flowsToOne))))
	sums := runningSums(nil, g.Endpoints(), t.ReceivedBy)
	endpoints := make([]int32, count)
	for i := range endpoints {
		endpoints[i] = int32(pickBy(sums, random))
	}
	slices.SortFunc(endpoints, func(a, b int32) int { return cmp.Or(cmp.Compare(g.ReceiveAt[a], g.ReceiveAt[b]), cmp.Compare(a, b)) })
	var flows []demand.Flow
	for i, endpoint := range endpoints {
		destination := g.ReceiveAt[endpoint]
		if i == 0 || destination != g.ReceiveAt[endpoints[i-1]] {
			f.r.Aim(&f.goal, destination)
			flows = f.read(destination)
			sums = runningSums(sums[:0], len(flows), func(i int) float64 { return flows[i].Amount })
		}
		f.traits.Address(&f.goal, endpoint)
		if len(flows) > 0 {
			f.follow(flows[pickBy(sums, random)].Source, destination, random)
		}
		if err := f.Budget.Context.Err(); err != nil {
			return err
		}
	}
	return nil
}

// follow draws one route. The load has shown that every packet arrives.
func (f *routeFinder) follow(source, destination int32, random *rand.Rand) {
	at := routing.Start(source, 0)
	if f.traits.Detour != nil || f.traits.Starts > 1 {
		at = routing.Launch(f.r, source, destination, random)
	}
	if at.Via != routing.None {
		f.r.Aim(&f.via, at.Via)
	}
	f.route = f.route[:0]
	for !at.Arrived(destination) {
		hops, total := f.hops(at)
		if total == 0 {
			return
		}
		drawn := 0
		for left := random.Int64N(total); left >= int64(hops[drawn].Weight); drawn++ {
			left -= int64(hops[drawn].Weight)
		}
		f.route = append(f.route, hops[drawn].Channel)
		at = hops[drawn].Packet
	}
	f.keep()
}

func runningSums(sums []float64, count int, weight func(int) float64) []float64 {
	total := 0.0
	for i := range count {
		total += weight(i)
		sums = append(sums, total)
	}
	return sums
}

// pickBy draws an item, given the running sums of the weights.
func pickBy(sums []float64, random *rand.Rand) int {
	item, _ := slices.BinarySearch(sums[:len(sums)-1], (1-random.Float64())*sums[len(sums)-1])
	return item
}
