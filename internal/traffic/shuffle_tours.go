// Tours of a circular tape, and their shortest paths: see shuffle.go.

package traffic

import (
	"math"
	"math/bits"
	"math/rand/v2"
)

// tape is the bits of a router's number.
type tape struct{ length int }

// move is one hop. forward takes the head to bit 1.
type move uint8

const (
	forward move = iota
	backward
	flip
	moves
)

func (t tape) all() int32 { return 1<<t.length - 1 }

// raised moves each bit up by so many places, at most the length, round the tape.
func (t tape) raised(x int32, places int) int32 {
	return int32(uint32(x)<<(places&31)|uint32(x)>>((t.length-places)&31)) & t.all()
}

func (t tape) after(x int32, m move) int32 {
	switch m {
	case forward:
		return t.raised(x, t.length-1)
	case backward:
		return t.raised(x, 1)
	}
	return x ^ 1
}

// tour is the bits that are yet to be flipped, and the place where the head is to end, both counted from the head.
type tour struct {
	flips int32
	end   int
}

// tours measures tours of one tape.
type tours struct {
	tape
	// longestRun has the most ones in a row in each number.
	longestRun []uint8
}

func newTours(t tape) *tours {
	runs := make([]uint8, 1<<(t.length-1))
	for x := 1; x < len(runs); x++ {
		runs[x] = 1 + runs[x&(x>>1)]
	}
	return &tours{t, runs}
}

// hops is the length of a tour's shortest paths. The head passes one of the two arcs to its
// end once. It goes into the other from both sides and back, and leaves out the longest stretch without a flip.
func (t *tours) hops(r tour) int {
	kept := ^r.flips & t.all()
	ahead := r.end + 2*(t.length-1-r.end-int(t.longestRun[kept>>((r.end+1)&31)]))
	behind := t.length
	if r.end > 0 {
		behind += 2*(r.end-1-int(t.longestRun[kept&(1<<(r.end&31)-1)>>1])) - r.end
	}
	return bits.OnesCount32(uint32(r.flips)) + min(ahead, behind)
}

// rest is what is left of a tour after a move.
func (t *tours) rest(r tour, m move) tour {
	r.flips = t.after(r.flips, m)
	switch {
	case m == forward && r.end == 0:
		r.end = t.length - 1
	case m == forward:
		r.end--
	case m == backward && r.end == t.length-1:
		r.end = 0
	case m == backward:
		r.end++
	}
	return r
}

// ways has a bit for each move that shortens a tour of so many hops.
func (t *tours) ways(r tour, hops int) (ways uint8) {
	for m := range moves {
		if t.hops(t.rest(r, m)) < hops {
			ways |= 1 << m
		}
	}
	return ways
}

// joining returns the tour between two routers whose head ends at a given place.
func (t *tours) joining(source, destination int32, end int) tour {
	return tour{source ^ t.raised(destination, end), end}
}

func (t *tours) anyTour(random *rand.Rand) tour {
	return tour{random.Int32() & t.all(), random.IntN(t.length)}
}

func (t *tours) distance(source, destination int32) int {
	least := math.MaxInt
	for end := range t.length {
		least = min(least, t.hops(t.joining(source, destination, end)))
	}
	return least
}

// meanHops is that of a sample of pairs, so large that its error is below 0.1%.
func (t *tours) meanHops(random *rand.Rand) float64 {
	const pairs = 1 << 17
	total := 0
	for range pairs {
		total += t.distance(random.Int32()&t.all(), random.Int32()&t.all())
	}
	return float64(total) / pairs
}

// maxTourHops bounds the hops of a tour on a tape of 24 bits, which is the most routers that a network has.
const maxTourHops = 64

// tapePath is a shortest path of a tour, with one hop marked. Before that hop it has done a part of the tour.
type tapePath struct {
	tour, done tour
	hops       int
	// weight is the load that it stands for, in a sample of one.
	weight float64
	// Each hop has its move, and the ways that it was drawn from.
	moves [maxTourHops]move
	ways  [maxTourHops]uint8
}

// chances returns, for each length, the chance with which a tour is kept. Long tours are rarely a pair's shortest, so few are drawn.
func (t *tours) chances(random *rand.Rand) (chances [maxTourHops + 1]float64) {
	const trials = 1 << 14
	var counts [maxTourHops + 1]int
	for range trials {
		counts[t.hops(t.anyTour(random))]++
	}
	shorter := 0
	for hops, count := range counts {
		rivals := float64(t.length*shorter) / trials
		chances[hops] = 1 / (1 + rivals*rivals/4)
		shorter += count
	}
	return chances
}

// draw returns paths whose marked hop is a given move.
func (t *tours) draw(random *rand.Rand, marked move, count int) []tapePath {
	chances, paths, trials := t.chances(random), make([]tapePath, 0, count), 0
	for len(paths) < count {
		trials++
		r := t.anyTour(random)
		if hops := t.hops(r); random.Float64() < chances[hops] {
			paths = append(paths, t.walk(random, r, hops, marked))
		}
	}
	allTours := float64(t.length << t.length)
	for i := range paths {
		paths[i].weight *= allTours * float64(count) / float64(trials) / chances[paths[i].hops]
	}
	return paths
}

// walk draws each hop of a tour evenly from its ways. Its weight is the number of hops that could have been marked.
func (t *tours) walk(random *rand.Rand, whole tour, hops int, marked move) tapePath {
	p, left, done := tapePath{tour: whole, hops: hops}, whole, tour{}
	for hop := range hops {
		ways := t.ways(left, hops-hop)
		p.ways[hop] = ways
		for range random.IntN(bits.OnesCount8(ways)) {
			ways &= ways - 1
		}
		m := move(bits.TrailingZeros8(ways))
		if m == marked {
			p.weight++
			if random.Float64()*p.weight < 1 {
				p.done = done
			}
		}
		p.moves[hop], left = m, t.rest(left, m)
		done.end = (whole.end - left.end + t.length) % t.length
		done.flips = whole.flips ^ t.raised(left.flips, done.end)
	}
	return p
}

// carried adds up what some paths bring to the channel that their marked hops take from a router.
func (t *tours) carried(paths []tapePath, router int32) (sum float64) {
	for i := range paths {
		p := &paths[i]
		sum += float64(p.weight * t.share(p, t.raised(router, p.done.end)^p.done.flips))
	}
	return sum
}

// share is the chance that a packet from a source takes a path, over the chance with which the path was drawn.
// It is less than 1 where other tours are as short, since their ways take flow too.
func (t *tours) share(p *tapePath, source int32) float64 {
	destination := t.raised(source^p.tour.flips, t.length-p.tour.end)
	var ties uint32
	for end := range t.length {
		hops := t.hops(t.joining(source, destination, end))
		if hops < p.hops {
			return 0
		}
		if hops == p.hops {
			ties |= 1 << end
		}
	}
	ties &^= 1 << p.tour.end
	if ties == 0 {
		return 1
	}
	ways, shared := p.ways, 0
	for ; ties != 0; ties &= ties - 1 {
		rival := t.joining(source, destination, bits.TrailingZeros32(ties))
		for hop, m := range p.moves[:p.hops] {
			own := t.ways(rival, p.hops-hop)
			ways[hop] |= own
			shared = max(shared, hop+1)
			if own>>m&1 == 0 {
				break
			}
			rival = t.rest(rival, m)
		}
	}
	share := 1.0
	for hop := range shared {
		share *= float64(bits.OnesCount8(p.ways[hop])) / float64(bits.OnesCount8(ways[hop]))
	}
	return share
}
