package demand

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"

	"toposweep/internal/graph"
	"toposweep/internal/input"
	"toposweep/internal/work"
)

// locality sends share to the neighbours: the endpoints of the nearest other
// routers that have any. The rest goes to all endpoints within radius hops, the
// sender included, or with radius 0 to all.
type locality struct {
	share  float64
	radius int
}

// maxStoredPairs bounds the pairs of routers that are held in memory.
const maxStoredPairs = 1 << 26

func parseLocal(text string) (Pattern, error) {
	settings, err := parseSettings("local", text, "share", "radius")
	if err != nil {
		return Pattern{}, err
	}
	l := &locality{}
	if l.share, err = parseShare("local", cmp.Or(settings["share"], "0.8")); err != nil {
		return Pattern{}, err
	}
	name := fmt.Sprint("local:share=", l.share)
	if text, given := settings["radius"]; given {
		radius, err := input.Count(text)
		if err != nil || radius < 1 {
			return Pattern{}, input.Errorf("traffic local needs a radius of 1 or more whole hops, got %q", text)
		}
		l.radius = int(radius)
		name += fmt.Sprint(",radius=", radius)
	}
	return Pattern{name: name, hasEvenShare: l.radius == 0 && l.share < 1, lay: l.lay}, nil
}

func (l *locality) lay(_ work.Budget, g *graph.Graph) (*offer, error) {
	// Where all endpoints are equally far from each other, all are neighbours.
	if g.AsBuilt().Stages != nil || int(g.Receivers[g.ReceiveAt[0]]) == g.Endpoints() {
		return &offer{even: 1}, nil
	}
	if l.radius > 0 {
		return &offer{local: l}, nil
	}
	return &offer{even: 1 - l.share, local: l}, nil
}

// nearest returns the first level that has endpoints, or the centre if none can be reached.
func nearest(g *graph.Graph, s *graph.Ball, centre int32) []int32 {
	routers, last := s.Grow(centre, func(hops int, level []int32) bool { return hops > 0 && receiversOn(g, level) > 0 })
	if last == len(routers) {
		return routers[:1]
	}
	return routers[last:]
}

func receiversOn(g *graph.Graph, routers []int32) (count int32) {
	for _, r := range routers {
		count += g.Receivers[r]
	}
	return count
}

// extent estimates, from a few senders, the pairs of neighbours and the pairs within the radius.
func (l *locality) extent(g *graph.Graph) (neighbours, within float64) {
	senders, around := Occupied(g.Senders), graph.NewBall(g)
	probes := work.Spaced(senders, 8)
	each := float64(len(senders)) / float64(len(probes))
	for _, r := range probes {
		neighbours += float64(each * float64(len(nearest(g, around, r))))
		within += float64(each * float64(len(around.Within(r, l.radius))))
	}
	return neighbours, within
}

func (l *locality) split(b work.Budget, g *graph.Graph) (Totals, *Demand, error) {
	neighbours, within := l.extent(g)
	const searches = 4 // to weigh, to total, and to route
	degree := float64(g.Channels()) / float64(g.Routers())
	if neighbours > maxStoredPairs || !b.Allows((neighbours+within)*searches*(degree+2)) {
		return Totals{}, nil, work.DeclineEffort("local traffic joins about %.2g pairs of routers, too many for this effort", neighbours+within)
	}
	around, senders, n := graph.NewBall(g), Occupied(g.Senders), float64(g.Endpoints())
	d := List(g.Routers(), func(send func(from, to int32, amount float64)) {
		for _, from := range senders {
			neighbours := nearest(g, around, from)
			each := l.share * float64(g.Senders[from]) / float64(receiversOn(g, neighbours))
			for _, to := range neighbours {
				if g.Receivers[to] > 0 {
					send(from, to, float64(each*float64(g.Receivers[to])))
				}
			}
		}
	})
	d.Invariant = true
	even := 1 - l.share
	if l.radius > 0 {
		even = 0
		if err := l.addRest(b, g, d, within); err != nil {
			return Totals{}, nil, err
		}
	}
	received := make([]float64, g.Routers())
	d.Own = make([]float64, g.Routers())
	err := d.Each(b, func(from, to int32, amount float64) {
		received[to] += amount / float64(g.Receivers[to])
		if from == to {
			d.Own[to] += amount / float64(g.Receivers[to])
		}
	})
	sum := Totals{Offered: n, Apart: n - even - Total(d.Own), Busiest: max(1, even+slices.Max(received))}
	sum.Received = graph.Pick(received, g.ReceiveAt)
	for e := range sum.Received {
		sum.Received[e] += even
	}
	return sum, d, err
}

// addRest adds the flows within the radius. They are too many to store, so each reader searches for them.
func (l *locality) addRest(b work.Budget, g *graph.Graph, d *Demand, pairs float64) error {
	orbits := g.Orbits()
	perReceiver := make([]float64, len(orbits.First))
	_, err := work.Each(b, len(perReceiver), func() *graph.Ball { return graph.NewBall(g) }, func(s *graph.Ball, orbit int) {
		if from := orbits.First[orbit]; g.Senders[from] > 0 {
			perReceiver[orbit] = (1 - l.share) * float64(g.Senders[from]) / float64(receiversOn(g, s.Within(from, l.radius)))
		}
	})
	stored := d.Reader()
	d.Destinations, d.Pairs = Occupied(g.Receivers), d.Pairs+pairs
	d.Reader = func() func(int32) []Flow {
		around := graph.NewBall(g.Backward())
		var flows []Flow
		return func(to int32) []Flow {
			flows = append(flows[:0], stored(to)...)
			for _, from := range around.Within(to, l.radius) {
				if g.Senders[from] > 0 {
					flows = append(flows, Flow{from, perReceiver[orbits.Of[from]] * float64(g.Receivers[to])})
				}
			}
			return flows
		}
	}
	return err
}

// aimer lists each router's neighbouring endpoints and those within the radius, to draw from.
func (l *locality) aimer(g *graph.Graph) (func(int32, *rand.Rand) int32, error) {
	if neighbours, within := l.extent(g); neighbours+within > maxStoredPairs {
		return nil, input.Errorf("local traffic joins about %.2g pairs of routers; the limit for drawing packets is %d", neighbours+within, maxStoredPairs)
	}
	endpointsOn := make([][]int32, g.Routers())
	for e, r := range g.ReceiveAt {
		endpointsOn[r] = append(endpointsOn[r], int32(e))
	}
	withEndpoints := func(routers []int32) []int32 {
		return slices.DeleteFunc(slices.Clone(routers), func(r int32) bool { return g.Receivers[r] == 0 })
	}
	beside, within := make([][]int32, g.Routers()), make([][]int32, g.Routers())
	around := graph.NewBall(g)
	for _, r := range Occupied(g.Senders) {
		beside[r], within[r] = withEndpoints(nearest(g, around, r)), withEndpoints(around.Within(r, l.radius))
	}
	fullest := slices.Max(g.Receivers)
	return func(source int32, random *rand.Rand) int32 {
		routers := beside[g.SendAt[source]]
		if l.radius > 0 && random.Float64() >= l.share {
			routers = within[g.SendAt[source]]
		}
		// Drawing a router and a place on the fullest one, until the place is taken, favours no endpoint.
		for {
			endpoints, place := endpointsOn[routers[random.IntN(len(routers))]], random.Int32N(fullest)
			if int(place) < len(endpoints) {
				return endpoints[place]
			}
		}
	}, nil
}
