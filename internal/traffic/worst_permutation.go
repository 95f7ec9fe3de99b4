package traffic

import (
	"math"
	"slices"

	"toposweep/internal/demand"
	"toposweep/internal/work"
)

// Attack is the permutation that loads some channel most.
type Attack struct {
	Pattern demand.Pattern
	// So many Senders are aimed at the Channel, and give it the Load. None is where every
	// permutation does as much, or where the worst one found is a shift or a random one.
	Channel int32
	Senders int
	Load    float64
	Certainty
	// Measured is its load, if the adversary IsBound.
	Measured *Load
	// share is that of the detours which it is the worst against.
	share float64
}

// Attack adds the other strikes that decide a mix where there is room, so that no other mix does better.
func (a *Adversary) Attack() (Attack, error) {
	o, err := a.play(a.slowestRates())
	if err != nil {
		return Attack{}, err
	}
	attack := Attack{Load: o.worst.score, Certainty: o.worst.Certainty, share: o.share}
	if !attack.Exact {
		partners, err := a.usualWorseThan(o)
		if err != nil {
			return Attack{}, err
		}
		if partners != nil {
			return a.verified(attack, partners)
		}
	}
	p := newPermutation(a.g.Endpoints())
	p.rails = int32(a.g.RailCount())
	if attack.Channel, err = a.addStrike(p, o.worst, o.share); err != nil {
		return Attack{}, err
	}
	attack.Senders = p.pairs
	for _, s := range o.binding {
		if s.class == o.worst.class && s.load == o.worst.load {
			continue
		}
		if _, err := a.addStrike(p, s, o.share); err != nil {
			return Attack{}, err
		}
	}
	return a.verified(attack, p.complete())
}

// slowestRates returns the least rate in each class, or nil if all channels have the reference rate.
func (a *Adversary) slowestRates() []float64 {
	if a.g.ChannelClass == nil {
		return nil
	}
	rates := slices.Repeat([]float64{math.Inf(1)}, a.classes)
	for c, class := range a.classOf {
		rates[class] = min(rates[class], a.g.ChannelRate(int32(c)))
	}
	return rates
}

// usualWorseThan returns the worse of the shift and the random permutation, or nil if neither is worse than the outcome.
func (a *Adversary) usualWorseThan(o outcome) (partners []int32, err error) {
	busiest := o.worst.score
	for _, p := range []demand.Pattern{demand.Shift, demand.Permutation} {
		load, err := job{b: a.b, g: a.g, share: &o.share}.measure(a.r, p.InDomains(a.domain))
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

// addStrike aims at the first of a few channels of the class whose endpoints are all still free, and returns it or nobody.
func (a *Adversary) addStrike(p *permutation, s strike, share float64) (int32, error) {
	if s.class == nobody {
		return nobody, nil
	}
	var channels []int32
	for c, class := range a.classOf {
		if class == s.class {
			channels = append(channels, int32(c))
		}
	}
	if rates := a.slowestRates(); rates != nil {
		channels = slices.DeleteFunc(channels, func(c int32) bool { return a.g.ChannelRate(c) > rates[s.class] })
	}
	const attempts = 4
	for _, channel := range slices.Insert(work.Spaced(channels[1:], attempts), 0, channels[0]) {
		pairs, err := a.aim(a.b, channel, share)
		if err != nil || p.add(pairs) {
			return channel, err
		}
	}
	return nobody, nil
}
