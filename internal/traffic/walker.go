package traffic

import (
	"cmp"
	"context"
	"slices"

	"toposweep/internal/demand"
	"toposweep/internal/work"
)

const (
	// A band is a range of routers whose counts fit a core's own cache.
	bandShift = 14
	// A batch has enough packets to use each count many times while its band is there.
	batchPackets = 1 << 18
)

// walker is one core's counts. They are whole numbers, so their sums do not depend on the cores.
type walker struct {
	*walkGuide
	counts []portCounts
	marks  runMarks
	// waiting holds the packets in each band.
	waiting [][]walkingPacket
	steps   int64
}

type walkingPacket struct{ router, image, destination int32 }

func (w *walkGuide) carry(b work.Budget, d *demand.Demand, perEndpoint int) ([]float64, error) {
	var senders []walkingPacket
	if err := d.Each(b, func(source, destination int32, amount float64) {
		for range int(amount) {
			senders = append(senders, walkingPacket{source, w.image(source, destination), destination})
		}
	}); err != nil {
		return nil, err
	}
	// Packets with nearby images read the same part of the guide.
	slices.SortFunc(senders, func(a, b walkingPacket) int { return int(cmp.Or(a.image-b.image, a.router-b.router)) })
	batches := slices.Collect(slices.Chunk(senders, 1+batchPackets/perEndpoint))
	walkers, err := work.Each(b, len(batches), func() *walker {
		return &walker{walkGuide: w, counts: w.newCounts(), marks: w.runs.newMarks(), waiting: make([][]walkingPacket, w.routers>>bandShift+1)}
	}, func(k *walker, batch int) {
		for _, packet := range batches[batch] {
			for range perEndpoint {
				k.park(packet)
			}
		}
		k.walk(b.Context, b.Random("walks", batch).Uint64())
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
		return nil, work.DeclineEffort("the load is too high to be sampled, and too much work to be exact at this effort")
	}
	for c := range load {
		load[c] /= float64(walkParts * perEndpoint)
	}
	return load, b.Context.Err()
}

// park puts a packet in its band's list, unless it has no hop left to draw.
func (k *walker) park(p walkingPacket) {
	if k.guide[p.image]%(1<<walkPorts) == 0 {
		k.runs.mark(k.marks, p)
	} else {
		k.waiting[p.router>>bandShift] = append(k.waiting[p.router>>bandShift], p)
	}
}

// walk empties the bands in turn, upwards and downwards, until all packets are done.
func (k *walker) walk(ctx context.Context, random uint64) {
	for pass := 0; ctx.Err() == nil && slices.ContainsFunc(k.waiting, func(list []walkingPacket) bool { return len(list) > 0 }); pass++ {
		for band := range k.waiting {
			if pass%2 == 1 {
				band = len(k.waiting) - 1 - band
			}
			for moving := range slices.Chunk(k.waiting[band], 256) {
				random = k.cross(int32(band), moving, random)
			}
			k.waiting[band] = k.waiting[band][:0]
		}
	}
}

// cross moves packets in turn, so that their reads overlap, until each has left the band or has no hop left to draw.
func (k *walker) cross(band int32, moving []walkingPacket, random uint64) uint64 {
	w, guide, counts := k.walkGuide, k.guide, k.counts
	for len(moving) > 0 {
		kept := 0
		for _, p := range moving {
			entry := uint(guide[p.image])
			open := entry % (1 << walkPorts)
			if open == 0 || p.router>>bandShift != band {
				k.park(p)
				continue
			}
			random = random*6364136223846793005 + 1442695040888963407 // Knuth's MMIX generator
			port := uint(w.choices[open][(random>>32*uint64(w.choices[open][7])>>32)%8])
			count := &counts[p.router]
			count[0] += w.parts[open][0]
			count[1] += w.parts[open][1]
			p.image += w.deltas[entry>>walkPorts%256*8+port%8]
			p.router += w.deltas[count.class()%256*8+port%8]
			moving[kept], kept = p, kept+1
		}
		k.steps, moving = k.steps+int64(kept), moving[:kept]
	}
	return random
}
