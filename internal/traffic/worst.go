// The worst case. Where a routing splits each pair's flow in fixed shares, the most
// that a permutation can put on one channel is a heaviest matching of senders to
// receivers, each pair weighted by its share on that channel (Towles and Dally,
// "Worst-case traffic for oblivious routing functions", 2002).
//
// Channels whose matchings are alike form a class, and a strike is a class under its
// own worst permutation. In a 3 x 3 mesh under dor, the three eastward channels that leave
// the middle column are a class: each joins two senders to three receivers, so its strike
// has the load 2. Where no structure gives the shares, they are read from charts: a chart
// is all routes to one receiver.
//
// A detour by way of a random router loads the channels alike under every
// permutation, since each leg depends on one end alone. So a fixed mix adds a
// constant to each channel's worst direct load, and needs no matching of its own.

package traffic

import (
	"errors"

	"toposweep/internal/demand"
	"toposweep/internal/graph"
	"toposweep/internal/routing"
	"toposweep/internal/work"
)

// targets is the channels under one routing, in classes. Those of a class
// have the same worst load, and the same load under uniform traffic.
type targets struct {
	classOf []int32
	classes int
	// worst returns the class that scores highest, when a share of the flow makes a detour.
	worst func(b work.Budget, share float64, score scoring) (strike, error)
	// aim returns the pairs of endpoints that give a channel its worst load.
	aim func(b work.Budget, channel int32, share float64) (pairing, error)
}

// scoring rates a class by the load that one permutation gives it. It must not fall as the load grows.
type scoring func(class int32, load mixed) float64

// mixed is a channel's load under one permutation, if all flow goes directly, and if all makes a detour.
type mixed struct{ direct, detour float64 }

func (m mixed) at(share float64) float64 {
	return float64((1-share)*m.direct) + float64(share*m.detour)
}

// strike is a class under its worst permutation. It is the one that scores highest, as far as its Certainty says.
type strike struct {
	class int32
	load  mixed
	score float64
	Certainty
}

// Certainty says how a worst case was found.
type Certainty struct {
	// Exact says that none is worse, by proof.
	Exact bool
	// Partial says that only the endpoints near a channel were matched, so the true worst case may be far worse.
	Partial bool
}

// unbeaten is where a search for the highest score among exact loads starts.
var unbeaten = strike{class: nobody, Certainty: Certainty{Exact: true}}

// nobody is the class of a strike where no channel carries anything, and that of an endpoint outside a pairing.
const nobody = -1

// rounding is the relative difference below which two loads count as equal.
const rounding = 1e-12

// consider replaces the strike by one that scores higher.
func (s *strike) consider(class int32, load mixed, score scoring) {
	if rated := score(class, load); rated > s.score*(1+rounding) {
		s.class, s.load, s.score = class, load, rated
	}
}

// closedForm returns the targets whose worst direct loads are all known.
func closedForm(classOf []int32, loads []float64, aim func(channel int32) pairing) *targets {
	return &targets{
		classOf: classOf, classes: len(loads),
		worst: func(_ work.Budget, _ float64, score scoring) (strike, error) {
			worst := unbeaten
			for class, load := range loads {
				worst.consider(int32(class), mixed{direct: load}, score)
			}
			return worst, nil
		},
		aim: func(_ work.Budget, channel int32, _ float64) (pairing, error) { return aim(channel), nil },
	}
}

// subject is a routing that makes no detours, on its network.
type subject struct {
	b work.Budget
	g *graph.Graph
	r routing.Routing
	limits
}

// targets are shared by the routings with the same paths.
func (s subject) targets() (*targets, error) {
	type targetsKey struct {
		paths pathsKey
		limits
	}
	key := targetsKey{pathsKeyOf(s.r), s.limits}
	return rememberOn(s.g, key, func() (t *targets, err error) {
		if s.g.RailCount() > 1 {
			return s.railTargets(key.paths.kind)
		}
		for m := range methodsFor(&s.g.Traits, key.paths.kind) {
			t, err = m.attack(s)
			if !errors.Is(err, errUnfit) {
				break
			}
		}
		return t, err
	})
}

// Adversary finds the worst permutations for one routing on one network. It is for one goroutine.
type Adversary struct {
	b work.Budget
	g *graph.Graph
	r routing.Routing
	*targets
	// detours is each class's load from the detours of any permutation. It is nil if that depends on the permutation.
	detours []float64
	// optional says that the share of the flow that makes a detour can be chosen. Otherwise it is the fixed one.
	optional bool
	fixed    float64
	// sampled says that the detours' load is, so that nothing is proved.
	sampled bool
	// domain is the endpoints in a domain, or 1.
	domain int
}

// NewAdversary declines only where some traffic does not arrive, or where Valiant's own load is beyond the effort.
func NewAdversary(b work.Budget, g *graph.Graph, r routing.Routing, purpose Purpose) (*Adversary, error) {
	if g.Endpoints() == 0 {
		return nil, work.Decline("the network has no endpoints")
	}
	if err := checkRails(g, r); err != nil {
		return nil, err
	}
	a := &Adversary{b: b, g: g, r: r, domain: g.RailCount()}
	detour, err := legsOf(r)
	if err != nil {
		return nil, err
	}
	direct := subject{b, g, r, purpose.limits(b.Effort)}
	if detour != nil {
		direct.r = detour.Leg
	}
	switch {
	case detour == nil, detour.GroupSize == 0 && len(detour.Routers) == 0:
		a.targets, err = direct.targets()
		return a, err
	case detour.GroupSize > 0:
		a.targets, err = attackGroups(g, g.Groups.Count > 2)
		if errors.Is(err, errUnfit) {
			err = work.Decline("its detours go by group, and the groups are not alike")
		}
	default:
		err = a.addDetours(detour, direct)
	}
	if err != nil {
		return nil, err
	}
	a.optional, a.fixed = detour.Optional, 1
	return a, nil
}

// addDetours takes the load of detours by way of any router from uniform traffic.
func (a *Adversary) addDetours(detour *routing.Detour, direct subject) error {
	load, err := job{b: a.b, g: a.g}.twoLegs(detour, demand.AllToAll(a.g))
	if err != nil {
		return err
	}
	if detour.Optional {
		a.targets, err = direct.targets()
	} else {
		a.targets = closedForm(graph.NewPartition(a.g.Channels()), make([]float64, a.g.Channels()), func(int32) pairing { return pairing{} })
	}
	if err != nil {
		return err
	}
	a.detours, a.sampled = make([]float64, a.classes), load.doubt.sampling > 0
	for c, class := range a.classOf {
		a.detours[class] = max(a.detours[class], load.channel[c])
	}
	return nil
}

// outcome is the share of the flow that makes a detour, and the worst strike against that.
type outcome struct {
	share float64
	worst strike
	// binding has the strikes that decide a chosen share.
	binding []strike
}

// play lets the routing pick its mix for these capacities, before the permutation is known.
func (a *Adversary) play(capacity []float64) (o outcome, err error) {
	if !a.optional {
		o.share = a.fixed
		o.worst, err = a.strikeAt(o.share, capacity)
		return o, err
	}
	strikes := map[mixed]strike{}
	var binding []mixed
	o.share, binding = bestMix(func(share float64) mixed {
		if err == nil {
			// Every strike is that of a real permutation, so only the last needs to be the worst.
			o.worst, err = a.strikeAt(share, capacity)
		}
		line := o.worst.load
		if capacity != nil && err == nil && o.worst.class != nobody {
			line = mixed{line.direct / capacity[o.worst.class], line.detour / capacity[o.worst.class]}
		}
		strikes[line] = o.worst
		return line
	})
	for _, line := range binding {
		o.binding = append(o.binding, strikes[line])
	}
	return o, err
}

// strikeAt returns the class with the most load for its capacity. Nil capacities are all 1.
func (a *Adversary) strikeAt(share float64, capacity []float64) (strike, error) {
	complete := func(class int32, load mixed) mixed {
		if a.detours != nil && class != nobody {
			load.detour = a.detours[class]
		}
		return load
	}
	s, err := a.worst(a.b, share, func(class int32, load mixed) float64 {
		if capacity == nil {
			return complete(class, load).at(share)
		}
		return complete(class, load).at(share) / capacity[class]
	})
	s.load, s.Exact = complete(s.class, s.load), s.Exact && !a.sampled
	return s, err
}

// Classes returns each channel's class, and their number. The channels of a class have the same worst load.
func (a *Adversary) Classes() (classOf []int32, count int) { return a.classOf, a.classes }

// Congestion is the greatest ratio, over all channels, of a channel's own worst load to its capacity.
// Unless it is exact, it is that of the worst permutation found.
type Congestion struct {
	Ratio float64
	Certainty
}

// Congestion takes the least capacity in each class, or nil if all are 1.
func (a *Adversary) Congestion(capacity []float64) (Congestion, error) {
	o, err := a.play(capacity)
	return Congestion{o.worst.score, o.worst.Certainty}, err
}
