// A random permutation on a large lattice has too many shortest paths to follow
// them all, so each endpoint's flow is sent as a few packets that draw their hops.
// Every pair is still routed, and only the splitting is sampled. A packet is counted
// in equal parts on all channels open to it, which takes the last draw out of the noise.

package traffic

import (
	"math"
	"math/bits"
	"slices"

	"toposweep/internal/graph"
	"toposweep/internal/work"
)

const (
	// A packet is counted in so many parts, which up to walkPorts channels share without a rest.
	walkPorts, walkParts = 6, 60
	// A router's counts are packed, three ports to a word.
	countBits      = 21
	walkOperations = 3
)

type portCounts [2]uint64

// walkGuide is what packets read on their way.
type walkGuide struct {
	*lattice
	// guide has, for each image, its class above the ports that are open. None is at a root or on a run.
	guide []uint16
	runs  *straightRuns
	// deltas has 8 ports for each class. For each set of open ports, choices lists them, and parts is what a packet adds.
	deltas  [256 * 8]int32
	choices [1 << walkPorts][8]uint8
	parts   [1 << walkPorts]portCounts
}

// walkSample returns nil unless the network is a lattice of low degree.
func walkSample(b work.Budget, g *graph.Graph, d *demand) *sample {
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
		run:        func() ([]float64, error) { return w.carry(b, d, packets) },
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

// walker is one core's counts. They are whole numbers, so their sums do not depend on the cores.
type walker struct {
	*walkGuide
	read    func(int32) []flow
	counts  []portCounts
	marks   runMarks
	packets []walkingPacket
	steps   int64
}

type walkingPacket struct{ router, image, destination int32 }

func (w *walkGuide) carry(b work.Budget, d *demand, perEndpoint int) ([]float64, error) {
	batches := slices.Collect(slices.Chunk(d.destinations, 256))
	walkers, err := work.Each(b, len(batches), func() *walker {
		return &walker{walkGuide: w, read: d.reader(), counts: make([]portCounts, w.routers), marks: w.runs.newMarks()}
	}, func(k *walker, batch int) {
		k.packets = k.packets[:0]
		for _, destination := range batches[batch] {
			for _, f := range k.read(destination) {
				packet := walkingPacket{f.source, w.image(f.source, destination), destination}
				for range int(f.amount) * perEndpoint {
					k.packets = append(k.packets, packet)
				}
			}
		}
		k.walk(b.Random("walks", batch).Uint64())
	})
	if err != nil {
		return nil, err
	}
	load, lost := make([]float64, w.routers*w.degree), int64(0)
	for _, k := range walkers {
		lost += walkParts * k.steps
		for r, counts := range k.counts {
			for port := range w.degree {
				count := counts[port/3] >> (port % 3 * countBits) % (1 << countBits)
				load[w.channel(int32(r), port)] += float64(count)
				lost -= int64(count)
			}
		}
		w.runs.spread(k.marks, func(channel int32, packets int64) { load[channel] += float64(walkParts * packets) })
	}
	if lost != 0 {
		return nil, work.Decline("the load is too high to be sampled, and too much work to be exact at this effort")
	}
	for c := range load {
		load[c] /= float64(walkParts * perEndpoint)
	}
	return load, nil
}

// walk keeps a few packets moving at once, so that their cache misses overlap.
func (k *walker) walk(random uint64) {
	const abreast = 32
	moving, waiting := k.packets[:min(abreast, len(k.packets))], k.packets[min(abreast, len(k.packets)):]
	for i := 0; len(moving) > 0; {
		i, random = k.advance(moving, i, random)
		k.runs.mark(k.marks, moving[i])
		if len(waiting) > 0 {
			moving[i], waiting = waiting[0], waiting[1:]
		} else {
			moving[i], moving = moving[len(moving)-1], moving[:len(moving)-1]
		}
	}
}

// advance moves the packets in turn, from the one at first, until one has no hop left to draw.
func (k *walker) advance(moving []walkingPacket, first int, random uint64) (stopped int, _ uint64) {
	w, guide, class, counts := k.walkGuide, k.guide, k.class, k.counts
	for ; ; first = 0 {
		for i := first; i < len(moving); i++ {
			p := &moving[i]
			entry := uint(guide[p.image])
			open := entry % (1 << walkPorts)
			if open == 0 {
				k.steps += int64(i - first)
				return i, random
			}
			random = random*6364136223846793005 + 1442695040888963407 // Knuth's MMIX generator
			port := uint(w.choices[open][(random>>32*uint64(bits.OnesCount(open))>>32)%8]) % 8
			count := &counts[p.router]
			count[0] += w.parts[open][0]
			count[1] += w.parts[open][1]
			p.image += w.deltas[entry>>walkPorts%256*8+port]
			p.router += w.deltas[uint(class[p.router])*8+port]
		}
		k.steps += int64(len(moving) - first)
	}
}
