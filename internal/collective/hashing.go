// With ECMP, each flow keeps to one of its routes, chosen by a hash. If a flow takes a channel
// with the chance p, and N flows may, the channel gets a binomial number of them. The load with
// perfect spraying gives N x p, and splits.go gives p. A stage waits for the fullest channel, so
// its time is the expected maximum of those numbers, each over its channel's rate:
//
//	E[max] = t0 + the integral from t0 up of (1 - the product of P(channel needs at most t))
//
// where t0 is the time with spraying. Channels count as independent. That errs on the slow
// side where two carry the very same flows, as an uplink and the downlink behind it may.

package collective

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"
)

// collisions gathers the channels on which the number of flows is left to chance, with one flow for each pair of ranks.
type collisions struct {
	classes []channelClass
	index   map[classKey]int
	// latest is the class of the channel before, which the next is likely to share.
	latest int
}

// channelClass is channels whose flows are distributed alike, to within 1%.
type channelClass struct {
	key      classKey
	first    Link
	channels float64
	// mean is the flows on each, and candidates the N that may take it. Both are summed over the channels.
	mean, candidates float64
	// perFlow is the time that each flow adds, in seconds for a byte of the volume.
	perFlow float64
}

type classKey struct {
	mean, candidates uint64
	perFlow          float64
}

// coarse keeps a number's exponent and the first 7 bits of its mantissa.
func coarse(x float64) uint64 { return math.Float64bits(x) >> (52 - 7) }

// countless flows even out, to within 0.1%.
const countless = 1e8

// add takes in so many rail networks with the same loads, from the one that it is given, in each of their planes.
func (c *collisions) add(f *Fabric, rail, rails int, loads []float64, chance splits, flowSize float64) {
	copies := float64(rails * f.g.PlaneCount())
	for first, end := int32(0), int32(0); int(first) < len(loads); first = end {
		end++
		load := loads[first]
		if load == 0 || load > countless*flowSize {
			continue
		}
		// A router's channels are often alike, and are then taken at once.
		p, rate := chance.of(first), f.channelRate[first]
		for int(end) < len(loads) && loads[end] == load && f.channelRate[end] == rate && chance.of(end) == p {
			end++
		}
		if p < 1-rounding {
			c.addChannels(Link{BetweenRouters, first, rail}, copies*float64(end-first), load/flowSize, p, flowSize/rate)
		}
	}
}

// addChannels takes channels that carry so many flows on average, of which each comes with the chance p.
func (c *collisions) addChannels(link Link, channels, mean, p, perFlow float64) {
	// So many candidates stand for any larger number: the distribution is then Poisson's.
	const leastChance = 1e-4
	candidates := mean / max(p, leastChance)
	key := classKey{coarse(mean * (1 + rounding)), coarse(candidates * (1 + rounding)), perFlow}
	if len(c.classes) == 0 || c.classes[c.latest].key != key {
		c.latest = c.classOf(key, link)
	}
	class := &c.classes[c.latest]
	class.channels += channels
	class.mean += float64(channels * mean)
	class.candidates += float64(channels * candidates)
}

func (c *collisions) classOf(key classKey, first Link) int {
	at, known := c.index[key]
	if !known {
		if c.index == nil {
			c.index = map[classKey]int{}
		}
		at = len(c.classes)
		c.index[key] = at
		c.classes = append(c.classes, channelClass{key: key, first: first, perFlow: key.perFlow})
	}
	return at
}

// split returns the class with each flow in so many.
func (class channelClass) split(flows float64) channelClass {
	class.mean *= flows
	class.candidates *= flows
	class.perFlow /= flows
	return class
}

// threshold is a time that some channels may need. Below it, the logarithm of the chance that none needs more falls by a step.
type threshold struct {
	time, step float64
	class      int
}

// thresholds appends those of a class that are above the floor, which its mean is not.
func (class channelClass) thresholds(list []threshold, index int, floor float64) []threshold {
	// The chance of more than so many deviations, and so many flows, above the mean is below 10^-14.
	const deviations, spare = 8, 12
	mean := class.mean / class.channels
	if mean > countless {
		return list
	}
	n := max(math.Round(class.candidates/class.channels), math.Ceil(mean*(1-rounding)))
	flows := distuv.Binomial{N: n, P: mean / n}
	least := math.Floor(floor/class.perFlow*(1+2*rounding)) + 1
	tail := 0.0
	for k := min(n, math.Ceil(mean+float64(deviations*math.Sqrt(mean))+spare)); k >= least; k-- {
		above := tail
		tail += flows.Prob(k)
		list = append(list, threshold{k * class.perFlow, class.channels * (math.Log1p(-tail) - math.Log1p(-above)), index})
	}
	return list
}

// fullest returns the expected time of the fullest channel, or the floor if that is longer, and a
// channel of the class that is the likeliest to pass the floor, with so many flows for each pair. No channel's mean may be above the floor.
func (c *collisions) fullest(floor float64, flows int) (float64, Link) {
	var thresholds []threshold
	for i, class := range c.classes {
		thresholds = class.split(float64(flows)).thresholds(thresholds, i, floor)
	}
	if len(thresholds) == 0 {
		return floor, Link{}
	}
	slices.SortStableFunc(thresholds, func(a, b threshold) int { return cmp.Compare(b.time, a.time) })
	expected, logWithin := floor, 0.0
	blame := make([]float64, len(c.classes))
	for i, t := range thresholds {
		below := floor
		if i+1 < len(thresholds) {
			below = thresholds[i+1].time
		}
		blame[t.class] -= float64(math.Exp(logWithin) * math.Expm1(t.step))
		logWithin += t.step
		expected -= float64((t.time - below) * math.Expm1(logWithin))
	}
	return expected, c.classes[slices.Index(blame, slices.Max(blame))].first
}
