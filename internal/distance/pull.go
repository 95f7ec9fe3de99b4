package distance

// The kernel of the bitset search (Then et al., "The More the Merrier", 2014).
//
// A router's state is the set of a batch's sources that have reached it. The
// set at one level is the union of the router's own and of its predecessors'
// at the level before. A full set makes every successor full one level later,
// so a full router leaves the search: nothing reads its stale lines again.

import "math/bits"

// batchSize is the number of sources that are searched at once.
const batchSize = 512

// line is a set of a batch's sources, and fills one cache line.
type line [batchSize / 64]uint64

// step holds what a kernel needs to advance routers by one level.
type step struct {
	// offsets and targets are the rows of the routers' predecessors.
	offsets, targets []int32
	// weights says how many pairs a source makes by reaching a router.
	weights  []int32
	from, to []line
	// unused holds the bits past the end of a short batch, which count as present.
	unused line
}

// A kernel writes the listed routers' next sets, and replaces each router that
// is now full by -1. It returns the weighted number of sources still missing.
type kernel func(s *step, routers []int32) (missing uint64)

// fastestKernel returns the best kernel that this processor runs.
func fastestKernel() kernel {
	if vector := vectorKernels(); len(vector) > 0 {
		return vector[0]
	}
	return pullGo
}

func pullGo(s *step, routers []int32) (missing uint64) {
	for i, r := range routers {
		set := &s.to[r]
		unite(set, &s.from[r], &s.unused, s.from, s.targets[s.offsets[r]:s.offsets[r+1]])
		lacking := batchSize -
			bits.OnesCount64(set[0]) - bits.OnesCount64(set[1]) - bits.OnesCount64(set[2]) - bits.OnesCount64(set[3]) -
			bits.OnesCount64(set[4]) - bits.OnesCount64(set[5]) - bits.OnesCount64(set[6]) - bits.OnesCount64(set[7])
		missing += uint64(lacking) * uint64(s.weights[r])
		routers[i] = r | int32(lacking-1)>>31
	}
	return missing
}

// unite sets union to a, b and the lines of a row. It is a function of its own
// so that the eight words stay in registers.
func unite(union, a, b *line, lines []line, row []int32) {
	w0, w1, w2, w3 := a[0]|b[0], a[1]|b[1], a[2]|b[2], a[3]|b[3]
	w4, w5, w6, w7 := a[4]|b[4], a[5]|b[5], a[6]|b[6], a[7]|b[7]
	for _, r := range row {
		l := &lines[r]
		w0, w1, w2, w3 = w0|l[0], w1|l[1], w2|l[2], w3|l[3]
		w4, w5, w6, w7 = w4|l[4], w5|l[5], w6|l[6], w7|l[7]
	}
	union[0], union[1], union[2], union[3] = w0, w1, w2, w3
	union[4], union[5], union[6], union[7] = w4, w5, w6, w7
}

// advance runs a kernel over a list, and returns the routers that are not yet
// full. It works in pieces, since assembly cannot be preempted.
func (s *step) advance(pull kernel, routers []int32) (left []int32, missing uint64) {
	const piece = 2048
	kept := 0
	for start := 0; start < len(routers); start += piece {
		part := routers[start:min(start+piece, len(routers))]
		missing += pull(s, part)
		for _, r := range part {
			routers[kept] = r
			kept += int(^uint32(r) >> 31)
		}
	}
	return routers[:kept], missing
}
