// The worst case. Where a routing splits each pair's flow in fixed shares, the most
// that a permutation can put on one channel is a heaviest matching of senders to
// receivers, each pair weighted by its share on that channel (Towles and Dally,
// "Worst-case traffic for oblivious routing functions", 2002).
//
// A detour by way of a random router loads the channels alike under every
// permutation, since each leg depends on one end alone. So a fixed mix adds a
// constant to each channel's worst direct load, and needs no matching of its own.

package traffic

import (
	"errors"
	"slices"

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

// strike is a class under its worst permutation. It is exact if no other scores higher, by proof.
type strike struct {
	class int32
	load  mixed
	score float64
	exact bool
}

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
			worst := strike{class: nobody, exact: true}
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
	// share is the part of the flow that makes a detour. Where the routing lets it be
	// chosen, it is the best against the worst permutation, and binding has the strikes that decide it.
	share   float64
	binding []strike
	// settled says that the share is proved the best.
	settled bool
}

// NewAdversary declines only where some traffic does not arrive, or where Valiant's own load is beyond the effort.
func NewAdversary(b work.Budget, g *graph.Graph, r routing.Routing, purpose Purpose) (*Adversary, error) {
	if g.Endpoints() == 0 {
		return nil, work.Decline("the network has no endpoints")
	}
	a := &Adversary{b: b, g: g, r: r, settled: true}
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
	default:
		err = a.addDetours(detour, direct)
	}
	if err != nil {
		return nil, err
	}
	a.share = 1
	if detour.Optional {
		err = a.chooseShare()
	}
	return a, err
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
		a.targets = closedForm(newPartition(a.g.Channels()), make([]float64, a.g.Channels()), func(int32) pairing { return pairing{} })
	}
	if err != nil {
		return err
	}
	a.detours = make([]float64, a.classes)
	for c, class := range a.classOf {
		a.detours[class] = max(a.detours[class], load.channel[c])
	}
	return nil
}

// chooseShare picks the mix before the permutation is known.
func (a *Adversary) chooseShare() error {
	var failure error
	strikes := map[mixed]strike{}
	share, binding := bestMix(func(share float64) mixed {
		s, err := a.strikeAt(share, nil)
		if err != nil {
			failure = err
		}
		// Every strike is that of a real permutation, so only the last needs to be the worst.
		strikes[s.load], a.settled = s, s.exact
		return s.load
	})
	a.share = share
	for _, load := range binding {
		a.binding = append(a.binding, strikes[load])
	}
	return failure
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
	s.load = complete(s.class, s.load)
	return s, err
}

// Classes returns each channel's class, and their number. The channels of a class have the same worst load.
func (a *Adversary) Classes() (classOf []int32, count int) { return a.classOf, a.classes }

// EndpointLoad is the flow that any permutation puts on an endpoint's link, or on a shared medium.
func (a *Adversary) EndpointLoad() float64 {
	if a.g.Medium {
		return float64(a.g.Endpoints())
	}
	return 1
}

// Congestion returns the greatest ratio, over all channels, of a channel's own worst load to
// its capacity. It takes the least capacity in each class, or nil if all are 1. Past the
// effort the ratio is that of the worst permutation found, and not exact.
func (a *Adversary) Congestion(capacity []float64) (ratio float64, exact bool, err error) {
	s, err := a.strikeAt(a.share, capacity)
	return s.score, s.exact && a.settled, err
}

// Pattern returns the permutation that loads some channel most.
func (a *Adversary) Pattern() (demand.Pattern, error) {
	worst, err := a.strikeAt(a.share, nil)
	if err != nil {
		return demand.Pattern{}, err
	}
	if !worst.exact {
		if usual, err := a.usualWorseThan(worst.score); usual != nil || err != nil {
			return demand.Adversary.WithPartners(usual), err
		}
	}
	p := newPermutation(a.g.Endpoints())
	// The other strikes that decide a mix are added where there is room, so that no other mix does better.
	for i, s := range slices.Insert(slices.Clone(a.binding), 0, worst) {
		if s.class == nobody || i > 0 && s.class == worst.class && s.load == worst.load {
			continue
		}
		if err := a.addStrike(p, s); err != nil {
			return demand.Pattern{}, err
		}
	}
	return demand.Adversary.WithPartners(p.complete()), nil
}

// usualWorseThan returns the worse of the shift and the random permutation, or nil if neither exceeds a load.
func (a *Adversary) usualWorseThan(busiest float64) (partners []int32, err error) {
	for _, p := range []demand.Pattern{demand.Shift, demand.Permutation} {
		load, err := measureMixed(a.b, a.g, a.r, p, &a.share)
		if work.IsDeclined(err) || err == nil && load.Max <= busiest {
			continue
		}
		if err != nil {
			return nil, err
		}
		busiest, partners = load.Max, make([]int32, a.g.Endpoints())
		if err := p.EachFlow(a.b, a.g, func(source, destination int32, _ float64) { partners[source] = destination }); err != nil {
			return nil, err
		}
	}
	return partners, nil
}

// addStrike aims at the first of a few channels of the class whose endpoints are all still free.
func (a *Adversary) addStrike(p *permutation, s strike) error {
	var channels []int32
	for c, class := range a.classOf {
		if class == s.class {
			channels = append(channels, int32(c))
		}
	}
	const attempts = 4
	for _, channel := range slices.Insert(work.Spaced(channels[1:], attempts), 0, channels[0]) {
		pairs, err := a.aim(a.b, channel, a.share)
		if err != nil || p.add(pairs) {
			return err
		}
	}
	return nil
}
