package distance

// The kernel of the bitset search (Then et al., "The More the Merrier", 2014).
//
// A router's state is the set of a batch's sources that have reached it. The
// set at one level is the union of the router's own and of its predecessors'
// at the level before. A full set makes every successor full one level later,
// so full routers can leave the search: their stale lines change nothing.

import "math/bits"

const (
	// batchSize is the number of sources that are searched at once.
	batchSize = 512
	lineBytes = batchSize / 8
)

// line is a set of a batch's sources, and fills one cache line.
type line [batchSize / 64]uint64

// step holds what a kernel needs to advance groups by one level.
type step struct {
	// The columns of group i are starts[i] up to starts[i+1].
	starts   []int32
	columns  []column
	from, to []line
	// full is the set of all sources.
	full line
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
	for i, group := range groups {
		columns, size := s.columns[s.starts[group]:s.starts[group+1]], 0
		for member := range groupSize {
			slot := int(group)*groupSize + member
			set := &s.to[slot]
			unite(set, &s.from[slot], s.from, columns, member)
			size += bits.OnesCount64(set[0]) + bits.OnesCount64(set[1]) + bits.OnesCount64(set[2]) + bits.OnesCount64(set[3]) +
				bits.OnesCount64(set[4]) + bits.OnesCount64(set[5]) + bits.OnesCount64(set[6]) + bits.OnesCount64(set[7])
		}
		sizes[i] = int32(size)
	}
}

// unite sets union to own and the lines of one member's predecessors. It is a
// function of its own so that the eight words stay in registers.
func unite(union, own *line, lines []line, columns []column, member int) {
	w0, w1, w2, w3, w4, w5, w6, w7 := own[0], own[1], own[2], own[3], own[4], own[5], own[6], own[7]
	for i := range columns {
		l := &lines[columns[i][member&(groupSize-1)]/lineBytes]
		w0, w1, w2, w3 = w0|l[0], w1|l[1], w2|l[2], w3|l[3]
		w4, w5, w6, w7 = w4|l[4], w5|l[5], w6|l[6], w7|l[7]
	}
	union[0], union[1], union[2], union[3] = w0, w1, w2, w3
	union[4], union[5], union[6], union[7] = w4, w5, w6, w7
}
