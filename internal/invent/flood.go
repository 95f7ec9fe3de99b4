// A flood is a breadth-first search from many sources at once, in a graph that a cyclic group turns.
//
// A row holds one orbit of m routers, with a bit for each router and source. Every link of
// the orbit leads to one other row, turned by a fixed amount. Each row is stored twice over, so
// a turned row is a plain load from the middle of it. One level of the search is then, for
// each row, the OR of a few unaligned vectors. With m = 1 this is the usual bit-parallel search.

package invent

import (
	"encoding/binary"
	"math"
	"math/bits"
)

const vectorBytes = 64

// tap is where a row reads another: from bit right of a byte on. left is 8 - right.
type tap struct{ offset, right, left uint32 }

// level is one call of a kernel. The assembly knows its fields by name.
type level struct {
	from, to []byte
	// taps has fan entries for each row. The first is the row itself.
	taps []tap
	// mask has a 1 for each bit of a row's first copy, which takes length bytes.
	mask                      []byte
	rows, fan, stride, length int
	// The second copy starts at byte again, with the first copy's bit echo.right.
	again int
	echo  tap
}

// A kernel fills to, and counts the bits of the first copies. aligned needs all taps on whole bytes.
type kernel struct{ aligned, shifted func(*level) int }

var (
	plainKernel = kernel{floodPlainly, floodPlainly}
	bestKernel  = append(vectorKernels(), plainKernel)[0]
)

func floodPlainly(l *level) (reached int) {
	const wordBytes = 8
	read := func(from []byte, t tap, at int) uint64 {
		from = from[int(t.offset)+at:]
		word := binary.LittleEndian.Uint64(from)
		if t.right == 0 {
			return word
		}
		return word>>(t.right%wordBytes) | uint64(from[wordBytes])<<((64-t.right)%64)
	}
	for row := range l.rows {
		to, taps := l.to[row*l.stride:], l.taps[row*l.fan:][:l.fan]
		for at := 0; at < l.length; at += wordBytes {
			var word uint64
			for _, t := range taps {
				word |= read(l.from, t, at)
			}
			binary.LittleEndian.PutUint64(to[at:], word)
			reached += bits.OnesCount64(word & binary.LittleEndian.Uint64(l.mask[at:]))
		}
		for at := 0; at < l.length && l.again > 0; at += wordBytes {
			binary.LittleEndian.PutUint64(to[l.again+at:], read(to, l.echo, at))
		}
	}
	return reached
}

// frame is the size of a flood: rows of m routers with so many links each.
type frame struct{ rows, m, degree, sources int }

// lanes is the bits that a router takes. Whole bytes waste some, but halve the loads.
func (f frame) lanes() int {
	padded := (f.sources + 7) / 8 * 8
	if f.m == 1 || f.levelCost(padded) <= f.levelCost(f.sources) {
		return padded
	}
	return f.sources
}

// levelCost is the operations of one level.
func (f frame) levelCost(lanes int) int64 {
	const perCall = 12
	vectors := int64(f.rows) * int64(ceilDiv(f.m*lanes, 8*vectorBytes))
	if lanes%8 == 0 {
		return perCall + vectors*int64(f.degree+4)*2/5
	}
	return perCall + vectors*int64(f.degree+4)*4/5
}

// bytes is about the memory of a flood.
func (f frame) bytes() int64 {
	const buffers, tapBytes = 3, 12
	stride := min(f.m, 2) * (f.m*f.lanes()/8 + vectorBytes)
	return int64(f.rows) * int64(buffers*stride+tapBytes*f.degree)
}

type flood struct {
	level
	frame   frame
	lanes   int
	step    func(*level) int
	start   []byte
	buffers [2][]byte
	// unreached counts, after each number of hops from 0 on, the pairs of a source and a router that are further apart.
	unreached []int64
	// mostHops is the diameter past which a graph counts as being in pieces.
	mostHops int
	// ceiling, where it has an entry, is the most pairs that may be unreached after so many hops.
	ceiling []int64
	// spent counts operations.
	spent, perLevel int64
}

// newFlood puts each source on the first router of a row. No row has a link yet.
func newFlood(f frame, k kernel, rowOf func(source int) int) *flood {
	lanes := f.lanes()
	rowBits := f.m * lanes
	length := ceilDiv(rowBits, 8)
	covered := ceilDiv(length, vectorBytes) * vectorBytes
	l := level{rows: f.rows, fan: f.degree + 1, stride: covered, length: length, mask: make([]byte, covered)}
	if f.m > 1 {
		l.again, l.echo = length, tapAt(8*length-rowBits)
		l.stride = covered + ceilDiv(length+1, vectorBytes)*vectorBytes
	}
	for bit := range rowBits {
		l.mask[bit/8] |= 1 << (bit % 8)
	}
	l.taps = make([]tap, l.rows*l.fan)
	for i := range l.taps {
		l.taps[i] = tapAt(i / l.fan * l.stride * 8)
	}
	size := l.rows*l.stride + vectorBytes
	fl := &flood{
		level: l, frame: f, lanes: lanes, step: k.shifted, perLevel: f.levelCost(lanes), mostHops: math.MaxInt,
		start: make([]byte, size), buffers: [2][]byte{make([]byte, size), make([]byte, size)},
	}
	if lanes%8 == 0 {
		fl.step = k.aligned
	}
	for source := range f.sources {
		row := fl.start[rowOf(source)*l.stride:]
		for bit := source; bit < 8*l.stride; bit += rowBits {
			row[bit/8] |= 1 << (bit % 8)
		}
	}
	return fl
}

func tapAt(bit int) tap {
	right := uint32(bit) % 8
	return tap{uint32(bit >> 3), right, 8 - right}
}

// aim makes a port of each router i of a row lead to router i+turn of another.
func (f *flood) aim(row, port, other, turn int) {
	f.taps[row*f.fan+1+port] = tapAt(other*f.stride*8 + turn*f.lanes)
}

// goal is what an annealer minimises: the sum of distances, in which each hop past a diameter counts several times.
type goal struct {
	diameter  int
	farWeight int64
}

var leastSum = goal{0, 1}

// weight is that of the hop after so many.
func (g goal) weight(hops int) int64 {
	if hops >= g.diameter {
		return g.farWeight
	}
	return 1
}

// varied draws a goal that weighs far pairs up to four times as much.
func (g goal) varied(random *stream) goal {
	return goal{g.diameter, 4 * g.farWeight >> random.below(3)}
}

// unlimited is the energy of a graph in pieces.
const unlimited = math.MaxInt64

// energy searches the graph. It gives up, with unlimited, once the energy must exceed the limit.
func (f *flood) energy(g goal, limit int64) int64 {
	pairs := int64(f.rows) * int64(f.frame.m) * int64(f.frame.sources)
	left := pairs - int64(f.frame.sources)
	f.unreached = f.unreached[:0]
	f.from = f.start
	var energy int64
	for hops := 0; left > 0; hops++ {
		f.unreached = append(f.unreached, left)
		energy += left * g.weight(hops)
		if energy > limit || hops == f.mostHops || hops < len(f.ceiling) && left > f.ceiling[hops] {
			return unlimited
		}
		f.to = f.buffers[hops%2]
		before := left
		left = pairs - int64(f.step(&f.level))
		f.spent += f.perLevel
		if left == before {
			return unlimited
		}
		f.from = f.to
	}
	return energy
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }
