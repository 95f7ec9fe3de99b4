package traffic

import (
	"gonum.org/v1/gonum/floats"

	"toposweep/internal/demand"
	"toposweep/internal/routing"
)

// detoured carries the pattern by Valiant's routes or, where those are optional, by the best mix with the direct ones.
func (j job) detoured(detour *routing.Detour) (carried, error) {
	directly := func(d *demand.Demand) (carried, error) { return carry(j.b, j.g, detour.Leg, d) }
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
	share := bestMix(direct.channel, indirect.channel)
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
	first, err := carry(j.b, j.g, r, out)
	second := first
	if err == nil && (!out.Uniform || !back.Uniform) {
		second, err = carry(j.b, j.g, r, back)
	}
	if err != nil {
		return carried{}, err
	}
	return combine(scale*outScale, first, scale*backScale, second), nil
}

// product returns a demand and a factor that together send from[s]*to[d]. As a rule that is uniform traffic, whose load may be known.
func (j job) product(from, to []float64) (*demand.Demand, float64) {
	perSender, perReceiver := perEndpoint(from, j.g.Senders), perEndpoint(to, j.g.Receivers)
	if perSender == 0 || perReceiver == 0 {
		return demand.Product(from, to, 1), 1
	}
	return demand.AllToAll(j.g), perSender * perReceiver * float64(j.g.Endpoints())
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

// bestMix returns the least share of indirect traffic that makes the busiest
// channel's load least. That load is convex in the share: the top of one line for
// each channel. The search keeps a falling line and one that is not, tries where
// they cross, and replaces one of them by the line that is on top there.
func bestMix(direct, indirect []float64) float64 {
	type line struct{ start, slope float64 }
	at := func(l line, share float64) float64 { return l.start + float64(l.slope*share) }
	top := func(share float64) (top line) {
		height := 0.0
		for c, start := range direct {
			if l := (line{start, indirect[c] - start}); at(l, share) > height {
				top, height = l, at(l, share)
			}
		}
		return top
	}
	const rounding = 1e-12
	falls := func(l line) bool { return l.slope < -rounding*l.start }
	left := top(0)
	if !falls(left) {
		return 0
	}
	right := top(1)
	if falls(right) {
		return 1
	}
	for {
		share := min(max((left.start-right.start)/(right.slope-left.slope), 0), 1)
		next := top(share)
		switch {
		case at(next, share) <= max(at(left, share), at(right, share))*(1+rounding):
			return share
		case falls(next):
			left = next
		default:
			right = next
		}
	}
}
