package distance

// The kernel of the bitset search (Then et al., "The More the Merrier", 2014).
//
// A router's state is the set of a batch's sources that have reached it. The
// set at one level is the union of the router's own and of its predecessors'
// at the level before. A full set makes every successor full one level later,
// so full routers can leave the search: their stale lines change nothing.

import (
	"math/bits"
	"unsafe"
)

const (
	// batchSize is the number of sources that are searched at once.
	batchSize = 512
	lineBytes = batchSize / 8
)

// line is a set of a batch's sources, and fills one cache line.
type line [batchSize / 64]uint64

// setTable has a line for each slot.
type setTable []line

func (l setTable) has(v visit) bool { return l[v.slot][v.source/64]>>(v.source%64)&1 != 0 }

func (l setTable) add(v visit) { l[v.slot][v.source/64] |= 1 << (v.source % 64) }

// step holds what a kernel needs to advance groups by one level.
type step struct {
	// The columns of group i are starts[i] up to starts[i+1].
	// Spare columns follow the last, one more than the longest group has.
	starts   []int32
	columns  []column
	from, to setTable
	// full is the set of all sources.
	full line
	// forget allows a kernel to leave out each router's own set. Where links are
	// two-way, its neighbours' sets hold all of that, from the second level on.
	forget bool
	// prefetch asks a kernel to fetch lines two groups ahead.
	prefetch bool
	// packed puts the sets of the listed groups one after the other, at the start of to.
	packed bool
}

// A kernel writes the next sets of the listed groups. For each, it also writes
// the sum of its sets' sizes to the same place in sizes.
type kernel func(s *step, groups, sizes []int32)

// fastestKernel returns the best kernel that this processor runs.
func fastestKernel() kernel {
	if vector := vectorKernels(); len(vector) > 0 {
		return vector[0]
	}
	return pullGo
}

func pullGo(s *step, groups, sizes []int32) {
	lines := unsafe.Pointer(&s.from[0])
	for i, group := range groups {
		columns := s.columns[s.starts[group]:s.starts[group+1]]
		place := int(group)
		if s.packed {
			place = i
		}
		own, sets := (*[groupSize]line)(s.from[group*groupSize:]), (*[groupSize]line)(s.to[place*groupSize:])
		fetch(lines, columns)
		for member := range groupSize {
			unite(&sets[member], &own[member], lines, columns, member)
		}
		sizes[i] = countBits(sets)
	}
}

// lineAt spares the kernel a bounds check, and the register that it takes.
func lineAt(lines unsafe.Pointer, offset uint32) *line { return (*line)(unsafe.Add(lines, offset)) }

// fetch reads a word of each line, so that their cache misses overlap.
//
//go:noinline
func fetch(lines unsafe.Pointer, columns []column) (unused uint64) {
	for i := range columns {
		c := &columns[i]
		unused |= lineAt(lines, c[0])[0] | lineAt(lines, c[1])[0] | lineAt(lines, c[2])[0] | lineAt(lines, c[3])[0] |
			lineAt(lines, c[4])[0] | lineAt(lines, c[5])[0] | lineAt(lines, c[6])[0] | lineAt(lines, c[7])[0]
	}
	return unused
}

// unite sets union to own and the lines of one member's predecessors. It is a
// function of its own so that the eight words stay in registers.
func unite(union, own *line, lines unsafe.Pointer, columns []column, member int) {
	w0, w1, w2, w3, w4, w5, w6, w7 := own[0], own[1], own[2], own[3], own[4], own[5], own[6], own[7]
	const stride = unsafe.Sizeof(column{})
	at := unsafe.Pointer(&columns[:1][0][member])
	for left := len(columns); left > 0; left, at = left-1, unsafe.Add(at, stride) {
		l := lineAt(lines, *(*uint32)(at))
		w0, w1, w2, w3 = w0|l[0], w1|l[1], w2|l[2], w3|l[3]
		w4, w5, w6, w7 = w4|l[4], w5|l[5], w6|l[6], w7|l[7]
	}
	union[0], union[1], union[2], union[3] = w0, w1, w2, w3
	union[4], union[5], union[6], union[7] = w4, w5, w6, w7
}

func countBits(sets *[groupSize]line) int32 {
	size := 0
	for i := range sets {
		set := &sets[i]
		size += bits.OnesCount64(set[0])
		size += bits.OnesCount64(set[1])
		size += bits.OnesCount64(set[2])
		size += bits.OnesCount64(set[3])
		size += bits.OnesCount64(set[4])
		size += bits.OnesCount64(set[5])
		size += bits.OnesCount64(set[6])
		size += bits.OnesCount64(set[7])
	}
	return int32(size)
}
