// A random permutation on a large lattice has too many shortest paths to follow
// them all, so each endpoint's flow is sent as a few packets that draw their hops.
// Every pair is still routed, and only the splitting is sampled. A packet is counted
// in equal parts on all channels open to it, which takes the last draw out of the noise.

package traffic

import (
	"math"
	"math/bits"

	"toposweep/internal/demand"
	"toposweep/internal/graph"
	"toposweep/internal/work"
)

const (
	// A packet is counted in so many parts, which up to walkPorts channels share without a rest.
	walkPorts, walkParts = 6, 60
	// A router's counts are packed, three ports to a word, below a half of its class each.
	countBits      = 20
	classShift     = 3 * countBits
	walkOperations = 3
	// walkError is what tests hold the busiest channel to.
	walkError = 0.05
)

// portCounts is all that a hop reads and writes of a router, so it costs one cache miss.
type portCounts [2]uint64

func (c *portCounts) class() uint { return uint(c[0]>>classShift | c[1]>>classShift<<4) }

func (w *walkGuide) newCounts() []portCounts {
	counts := make([]portCounts, w.routers)
	for r, class := range w.class {
		counts[r] = portCounts{uint64(class) << classShift, uint64(class>>4) << classShift}
	}
	return counts
}

// walkGuide is what packets read on their way.
type walkGuide struct {
	*lattice
	// guide has, for each image, its class above the ports that are open. None is at a root or on a run.
	guide []uint16
	runs  *straightRuns
	// deltas has 8 ports for each class. For each set of open ports, choices lists them and ends
	// with their number, and parts is what a packet adds.
	deltas  [256 * 8]int32
	choices [1 << walkPorts][8]uint8
	parts   [1 << walkPorts]portCounts
}

// walkSample returns nil unless the network is a lattice of low degree.
func walkSample(b work.Budget, g *graph.Graph, d *demand.Demand) *sample {
	if g.Channels() > walkPorts*g.Routers() {
		return nil
	}
	l := latticeOf(g)
	if l == nil {
		return nil
	}
	w := newWalkGuide(l)
	hops, drawn := w.meanHops()
	endpoints, perChannel := float64(g.Endpoints()), float64(g.Endpoints())/float64(g.Channels())
	packets := packetsPerEndpoint(hops*perChannel, drawn*perChannel)
	return &sample{
		operations: endpoints*float64(packets)*(walkOperations*drawn+20) + 100*float64(g.Routers()),
		run: func() (carried, error) {
			load, err := w.carry(b, d, packets)
			c := scaled(load, d.Scale, sampled)
			c.doubt.sampling = walkError
			return c, err
		},
	}
}

// packetsPerEndpoint takes a channel's mean load, and the part of it that is not on straight runs.
// The noise has to be small against the busiest channel's load, and also against the
// true spread of the loads, or else the busiest would just be the luckiest.
func packetsPerEndpoint(mean, drawn float64) int {
	variance, busiest := drawn/2, mean+3*math.Sqrt(mean)
	const noise, lift = 0.015, 0.015
	return int(math.Ceil(max(1, variance/(noise*noise*busiest*busiest), 3*variance/(lift*math.Sqrt(mean)*busiest))))
}

func newWalkGuide(l *lattice) *walkGuide {
	w := &walkGuide{lattice: l, guide: make([]uint16, len(l.nearer)), runs: findRuns(l)}
	for image, open := range l.nearer {
		if w.runs.kindOf[image] == 0 {
			w.guide[image] = uint16(l.class[image%int(l.routers)])<<walkPorts | uint16(open)
		}
	}
	for i, step := range l.steps {
		w.deltas[i/int(l.degree)*8+i%int(l.degree)] = step.delta
	}
	for open := range uint(len(w.choices)) {
		ways := 0
		for port := range walkPorts {
			if open>>port&1 == 1 {
				w.choices[open][ways], ways = uint8(port), ways+1
				w.parts[open][port/3] += uint64(walkParts/bits.OnesCount(open)) << (port % 3 * countBits)
			}
		}
		w.choices[open][7] = uint8(ways)
	}
	return w
}

// meanHops returns a random pair's hops, and how many of them a packet makes one by one.
func (w *walkGuide) meanHops() (all, drawn float64) {
	ahead := make([]float32, len(w.guide))
	for _, image := range w.runs.order {
		open, class := uint(w.guide[image]%(1<<walkPorts)), int(w.guide[image]>>walkPorts)
		ways := bits.OnesCount(open)
		for _, port := range w.choices[open][:ways] {
			ahead[image] += (1 + ahead[image+w.deltas[class*8+int(port)]]) / float32(ways)
		}
		all, drawn = all+float64(w.hops[image]), drawn+float64(ahead[image])
	}
	return all / float64(len(ahead)), drawn / float64(len(ahead))
}
