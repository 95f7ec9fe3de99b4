package bisection

import (
	"math"
	"math/rand/v2"
)

// Mean-field annealing (Peterson and Anderson, 1988). Each node has a leaning between the two
// sides, and takes on that of its neighbours, times a gain that rises from sweep to sweep.
//
// A well-mixed network has no clusters, so coarsening keeps nearly all of its edges on every
// level, and finds little. A few dozen sweeps cut it better, in a part of the time.
// Leanings are integers, so that every processor finds the same cut.

const (
	// firm is the leaning of a node that is wholly on side 1, and -firm of one on side 0.
	firm = math.MaxInt8
	// A network is worth annealing from so many channels, and from this mean degree.
	annealedChannels, annealedDegree = 1 << 16, 6
)

// worthAnnealing reports whether a level is large and dense enough that it may be well mixed.
func worthAnnealing(l *level) bool {
	return len(l.targets) >= max(annealedChannels, annealedDegree*l.nodes())
}

// seemsRandom reports whether a bisection cuts as many edges as it would in a random graph of the
// mean degree d. The best one there keeps (1 + 1.53/√d) / 2 of them whole (Dembo, Montanari and Sen, 2017).
func seemsRandom(l *level, side []uint8) bool {
	const most = 1.6
	whole := 0
	for v, own := range side {
		targets, _ := l.edges(int32(v))
		for _, u := range targets {
			whole += int(side[u] ^ own ^ 1)
		}
	}
	ends := float64(len(l.targets))
	return (float64(2*whole)/ends-1)*math.Sqrt(ends/float64(l.nodes())) <= most
}

// anneal returns a balanced split of a level whose edges all cost the same. It is valid until the next call.
func (p *partitioner) anneal(l *level, w window, how thoroughness, random *rand.Rand) []uint8 {
	p.leaning = resized(p.leaning, l.nodes())
	for v := range p.leaning {
		p.leaning[v] = int8(random.IntN(firm/2*2+1) - firm/2)
	}
	// The gains are over the root of the degree. A random graph's eigenvalues end at twice that root, so leanings grow from a gain of 1/2.
	const firstGain, rise = 0.6, 0.3
	root := math.Sqrt(1 + float64(len(l.targets))/float64(l.nodes()))
	for sweep := 0; sweep < how.sweeps && p.ctx.Err() == nil; sweep++ {
		gain := firstGain + rise*float64(sweep)/float64(how.sweeps-1)
		lean(l, p.leaning, gain/root)
	}
	p.spare = resized(p.spare, l.nodes())
	for v, leaning := range p.leaning {
		p.spare[v] = 0
		if leaning >= 0 {
			p.spare[v] = 1
		}
	}
	return p.improve(l, w, how, p.spare)
}

// lean is one sweep. The sum of all leanings pushes each the other way, which keeps the sides even.
func lean(l *level, leanings []int8, gain float64) {
	// These are shifts: the bits of fraction in a gain, and the weakening of that push.
	const fraction, evenness = 16, 5
	cost := int64(1)
	if len(l.cost) > 0 {
		cost = int64(l.cost[0])
	}
	perEdge := int64(gain * (1 << fraction))
	perBias := perEdge * firm / cost
	var sum int64
	for _, leaning := range leanings {
		sum += int64(leaning)
	}
	for v, before := range leanings {
		row := l.targets[l.offsets[v]:l.offsets[v+1]]
		var field int64
		for ; len(row) >= 4; row = row[4:] {
			field += int64(leanings[row[0]]) + int64(leanings[row[1]]) + int64(leanings[row[2]]) + int64(leanings[row[3]])
		}
		for _, u := range row {
			field += int64(leanings[u])
		}
		wanted := (field*perEdge+int64(l.bias[v])*perBias)>>fraction - sum>>evenness
		// Going past the wanted leaning saves sweeps, as in successive over-relaxation.
		after := min(max(wanted+(wanted-int64(before))*7>>3, -firm), firm)
		leanings[v] = int8(after)
		sum += after - int64(before)
	}
}
