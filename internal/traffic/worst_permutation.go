package traffic

import (
	"slices"

	"toposweep/internal/demand"
	"toposweep/internal/work"
)

// Pattern returns the permutation that loads some channel most.
func (a *Adversary) Pattern() (demand.Pattern, error) {
	pattern, _, err := a.patternAndShare()
	return pattern, err
}

// patternAndShare also returns the share of detours that the permutation is the worst against.
func (a *Adversary) patternAndShare() (demand.Pattern, float64, error) {
	o, err := a.play(nil)
	var partners []int32
	if err == nil && !o.worst.Exact {
		partners, err = a.usualWorseThan(o)
	}
	if err == nil && partners == nil {
		partners, err = a.partnersFor(o)
	}
	return demand.Adversary.WithPartners(partners), o.share, err
}

// partnersFor adds the other strikes that decide a mix where there is room, so that no other mix does better.
func (a *Adversary) partnersFor(o outcome) ([]int32, error) {
	p := newPermutation(a.g.Endpoints())
	others := slices.DeleteFunc(o.binding, func(s strike) bool { return s.class == o.worst.class && s.load == o.worst.load })
	for _, s := range append([]strike{o.worst}, others...) {
		if s.class == nobody {
			continue
		}
		if err := a.addStrike(p, s, o.share); err != nil {
			return nil, err
		}
	}
	return p.complete(), nil
}

// usualWorseThan returns the worse of the shift and the random permutation, or nil if neither is worse than the outcome.
func (a *Adversary) usualWorseThan(o outcome) (partners []int32, err error) {
	busiest := o.worst.score
	for _, p := range []demand.Pattern{demand.Shift, demand.Permutation} {
		load, err := measureMixed(a.b, a.g, a.r, p, &o.share)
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
func (a *Adversary) addStrike(p *permutation, s strike, share float64) error {
	var channels []int32
	for c, class := range a.classOf {
		if class == s.class {
			channels = append(channels, int32(c))
		}
	}
	const attempts = 4
	for _, channel := range slices.Insert(work.Spaced(channels[1:], attempts), 0, channels[0]) {
		pairs, err := a.aim(a.b, channel, share)
		if err != nil || p.add(pairs) {
			return err
		}
	}
	return nil
}
