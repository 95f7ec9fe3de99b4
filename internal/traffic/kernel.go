// The inner loops of levels.go and lanes.go, in plain Go.

package traffic

import (
	"encoding/binary"
	"math/bits"
)

// kernel is the two inner loops, in one set of instructions. All kernels give the same bits.
type kernel struct {
	advance func(s *levelSearch, candidates []int32)
	gather  func(l *laneRouter, visits []visit, pull bool)
}

var plainKernel = kernel{advancePlain, gatherPlain}

// advancePlain puts each candidate on the next level, in the unseen lanes in which it has a way to the
// frontier. It sets next, seen and reached, and adds the visits, for which every group has room.
func advancePlain(s *levelSearch, candidates []int32) {
	for _, router := range candidates {
		ways, fresh := countWays(s.g.Neighbours(router), s.frontier, ^s.seen[router])
		if fresh == 0 {
			continue
		}
		s.next[router] = fresh
		s.seen[router] |= fresh
		s.reached = append(s.reached, router)
		for group, counts := range ways {
			visits := s.visits[group]
			slot := &visits[:len(visits)+1][len(visits)]
			slot.router = router
			binary.LittleEndian.PutUint64(slot.ways[:], counts)
			s.visits[group] = visits[:len(visits)+occupancy(counts)]
		}
	}
}

// countWays returns a byte for each lane, by group, and the lanes whose count is not 0.
func countWays(row []int32, frontier []lanes, unseen lanes) (ways [laneGroups]uint64, fresh lanes) {
	if len(row) > maxWays {
		for _, next := range row {
			fresh |= frontier[next] & unseen
			for set := frontier[next] & unseen; set != 0; set &= set - 1 {
				bit := bits.TrailingZeros64(set)
				if group, shift := bit%laneGroups, bit-bit%laneGroups; uint8(ways[group]>>shift) < maxWays {
					ways[group] += 1 << shift
				}
			}
		}
		return ways, fresh
	}
	var w0, w1, w2, w3, w4, w5, w6, w7 uint64 // an array would not stay in registers
	for _, next := range row {
		set := frontier[next] & unseen
		fresh |= set
		w0 += set & firstGroup
		w1 += set >> 1 & firstGroup
		w2 += set >> 2 & firstGroup
		w3 += set >> 3 & firstGroup
		w4 += set >> 4 & firstGroup
		w5 += set >> 5 & firstGroup
		w6 += set >> 6 & firstGroup
		w7 += set >> 7 & firstGroup
	}
	return [...]uint64{w0, w1, w2, w3, w4, w5, w6, w7}, fresh
}

// gatherPlain sets the shares of a level. A router's flow is what was pushed to it, what it sends itself
// and, with pull, the shares of the routers that have a channel to it.
func gatherPlain(l *laneRouter, visits []visit, pull bool) {
	var open vector
	for i := range visits {
		v := &visits[i]
		flow, offered, weight := &l.near[v.router], &l.offered[int64(v.router)&l.offeredMask], l.weights[v.router]
		for lane := range groupLanes {
			flow[lane] += float64(weight * offered[lane])
			open[lane] = splits[v.ways[lane]].open
		}
		if pull {
			first, end := l.offsets[v.router], l.offsets[v.router+1]
			pullPlain(flow, &open, l.far, l.sources[first:end], l.pulled[first:end])
		}
		for lane := range groupLanes {
			flow[lane] = flow[lane] * open[lane] / splits[v.ways[lane]].divisor
		}
	}
}

// splits has min(ways, 1) and max(ways, 1), which would otherwise be branches that no processor predicts.
var splits = func() (table [maxWays + 1]struct{ open, divisor float64 }) {
	for ways := range table {
		table[ways].open, table[ways].divisor = float64(min(ways, 1)), float64(max(ways, 1))
	}
	return table
}()

func pullPlain(flow, open *vector, far []vector, sources []int32, loads []float64) {
	f0, f1, f2, f3, f4, f5, f6, f7 := flow[0], flow[1], flow[2], flow[3], flow[4], flow[5], flow[6], flow[7] // kept in registers
	loads = loads[:len(sources)]
	for i, source := range sources {
		shares := &far[uint32(source)/groupLanes]
		loads[i] += dot(shares, open)
		f0 += shares[0]
		f1 += shares[1]
		f2 += shares[2]
		f3 += shares[3]
		f4 += shares[4]
		f5 += shares[5]
		f6 += shares[6]
		f7 += shares[7]
	}
	*flow = vector{f0, f1, f2, f3, f4, f5, f6, f7}
}

// dot adds the open lanes in the order of the vector instructions. Its products are exact, so they may be fused.
func dot(s, open *vector) float64 {
	return ((s[0]*open[0] + s[4]*open[4]) + (s[1]*open[1] + s[5]*open[5])) + ((s[2]*open[2] + s[6]*open[6]) + (s[3]*open[3] + s[7]*open[7]))
}
