package traffic

import (
	"math"

	"toposweep/internal/demand"
)

// doubt says how far the busiest channel of a sum of loads may be off.
//
// A rough load has the right top, but on the wrong channel. That does no harm until another load is added to it:
// a hot spot's channel may then carry more or less of the rough one than it seems to.
type doubt struct {
	// sampling is the error of the samples in the sum, as a share. It is 0 if there are none.
	sampling float64
	// excess is what the top of the rough part has above its mean, and spread the most by which the other parts tell two channels apart.
	excess, spread float64
}

// plus adds the doubt of a multiple of another load.
func (d doubt) plus(factor float64, other doubt) doubt {
	return doubt{
		sampling: max(d.sampling, other.sampling),
		excess:   d.excess + float64(math.Abs(factor)*other.excess),
		spread:   d.spread + float64(math.Abs(factor)*other.spread),
	}
}

// or returns the doubt of two loads on different channels.
func (d doubt) or(other doubt) doubt {
	return doubt{max(d.sampling, other.sampling), max(d.excess, other.excess), max(d.spread, other.spread)}
}

// setDoubt says how far a load's channels may be trusted.
func (l *Load) setDoubt(d doubt) {
	l.doubt, l.Error = d, d.sampling
	l.Exact, l.Rough = d.sampling == 0, d.excess > 0
	if misplaced := min(d.excess, d.spread); misplaced > 0 {
		l.Error += misplaced / Busiest(l.Channel)
	}
}

// spreadOf returns the highest of some loads less the lowest.
func spreadOf(loads []float64) float64 {
	highest := Busiest(loads)
	lowest := highest
	for _, load := range loads {
		if load < lowest {
			lowest = load
		}
	}
	return highest - lowest
}

// roughly is scaled for loads of which only the top and the mean are known, the top to within an error.
func roughly(channel []float64, scale float64, method string, sampling float64) carried {
	c := scaled(channel, scale, method)
	c.doubt = doubt{sampling: sampling, excess: Busiest(channel) - demand.Total(channel)/float64(len(channel))}
	return c
}
