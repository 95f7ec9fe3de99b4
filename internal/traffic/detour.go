package traffic

import (
	"gonum.org/v1/gonum/floats"

	"toposweep/internal/demand"
	"toposweep/internal/routing"
	"toposweep/internal/work"
)

// legsOf returns nil for a routing that makes no detours.
func legsOf(r routing.Routing) (*routing.Detour, error) {
	if valiant, hasLegs := r.(*routing.Valiant); hasLegs {
		return &valiant.Detour, nil
	}
	if r.Traits().Detour != nil {
		return nil, work.Decline("its detours are not two legs of another routing")
	}
	return nil, nil
}

// detoured carries the pattern by Valiant's routes or, where those are optional, by the best mix with the direct ones.
func (j job) detoured(detour *routing.Detour) (carried, error) {
	directly := j.directly(detour.Leg)
	indirectly := func(d *demand.Demand) (carried, error) { return j.twoLegs(detour, d) }
	if detour.GroupSize > 0 {
		indirectly = func(d *demand.Demand) (carried, error) { return carryByGroups(j.b, j.g, d, true) }
	} else if len(detour.Routers) == 0 {
		return j.blend(directly)
	}
	indirect, err := j.blend(indirectly)
	if err != nil || !detour.Optional {
		return indirect, err
	}
	direct, err := j.blend(directly)
	if err != nil {
		return carried{}, err
	}
	if j.share != nil {
		return combine(1-*j.share, direct, *j.share, indirect), nil
	}
	share, _ := bestMix(busiestUnder(OverRates(j.g, direct.channel), OverRates(j.g, indirect.channel)))
	return combine(1-share, direct, share, indirect), nil
}

// twoLegs needs only what each router sends and receives, because the first leg's end is drawn regardless of both.
func (j job) twoLegs(detour *routing.Detour, d *demand.Demand) (carried, error) {
	routers := j.g.Routers()
	vias, scale := make([]float64, routers), d.Scale/float64(len(detour.Routers))
	for _, r := range detour.Routers {
		vias[r] = 1
	}
	sent, received := make([]float64, routers), make([]float64, routers)
	if d.From != nil {
		floats.ScaleTo(sent, demand.Total(d.To), d.From)
		floats.ScaleTo(received, demand.Total(d.From), d.To)
	} else if err := d.Each(j.b, func(source, destination int32, amount float64) {
		sent[source] += amount
		received[destination] += amount
	}); err != nil {
		return carried{}, err
	}
	both, err := j.legs(detour.Leg, sent, vias, received, scale)
	if err != nil {
		return carried{}, err
	}
	// Packets that an endpoint addresses to itself make the detour too, but do not count in hops.
	if d.Uniform {
		both.hops *= 1 - d.Scale
	} else if d.Own != nil && demand.Total(d.Own) > 0 {
		own, err := j.legs(detour.Leg, d.Own, vias, d.Own, scale)
		both.hops = max(0, both.hops-own.hops)
		return both, err
	}
	return both, nil
}

func (j job) legs(r routing.Routing, sent, vias, received []float64, scale float64) (carried, error) {
	out, outScale := j.product(sent, vias)
	back, backScale := j.product(vias, received)
	first, err := j.carrier.carry(j.b, j.g, r, out)
	second := first
	if err == nil && (!out.Uniform || !back.Uniform) {
		second, err = j.carrier.carry(j.b, j.g, r, back)
	}
	if err != nil {
		return carried{}, err
	}
	return combine(scale*outScale, first, scale*backScale, second), nil
}

// product returns a demand and a factor that together send from[s]*to[d]. As a rule that is uniform traffic, whose load may be known.
func (j job) product(from, to []float64) (*demand.Demand, float64) {
	perSender, perReceiver := perEndpoint(from, j.g.Senders), perEndpoint(to, j.g.Receivers)
	switch {
	case perSender != 0 && perReceiver != 0:
		return demand.AllToAll(j.g), perSender * perReceiver * float64(j.g.Endpoints())
	case j.carrier == nil:
		return demand.Product(from, to, 1), 1
	}
	// So the carrier knows a multiple of a product that it has had.
	from, sent := normalized(from)
	to, received := normalized(to)
	return demand.Product(from, to, 1), sent * received
}

// perEndpoint returns the weight of one endpoint, or 0 unless all have the same.
func perEndpoint(weights []float64, endpoints []int32) (each float64) {
	for r, weight := range weights {
		if each == 0 && endpoints[r] > 0 {
			if each = weight / float64(endpoints[r]); each == 0 {
				return 0
			}
		}
		if !alike(weight, each*float64(endpoints[r])) {
			return 0
		}
	}
	return each
}

// busiestUnder returns the function that finds the busiest channel for a share of detours.
func busiestUnder(direct, detour []float64) func(share float64) mixed {
	return func(share float64) (busiest mixed) {
		height := 0.0
		for c := range direct {
			if load := (mixed{direct[c], detour[c]}); load.at(share) > height {
				busiest, height = load, load.at(share)
			}
		}
		return busiest
	}
}

// bestMix returns the least share of detours that makes the busiest channel's load
// least, and the one or two loads that decide it. That load is convex in the share: the
// top of a set of lines. The search keeps a falling line and one that is not, tries where
// they cross, and replaces one of them by the line that is on top there. Its last try is the answer.
func bestMix(top func(share float64) mixed) (share float64, binding []mixed) {
	slope := func(m mixed) float64 { return m.detour - m.direct }
	falls := func(m mixed) bool { return slope(m) < -rounding*m.direct }
	left := top(0)
	if !falls(left) {
		return 0, []mixed{left}
	}
	right := top(1)
	if falls(right) {
		return 1, []mixed{right}
	}
	for {
		share := min(max((left.direct-right.direct)/(slope(right)-slope(left)), 0), 1)
		next := top(share)
		switch {
		case next.at(share) <= max(left.at(share), right.at(share))*(1+rounding):
			return share, []mixed{left, right}
		case falls(next):
			left = next
		default:
			right = next
		}
	}
}
