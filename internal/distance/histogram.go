package distance

import "math/bits"

// histogram counts pairs of endpoints at each distance. There are at most 2^48.
type histogram []uint64

// add counts pairs at one distance. Sums wrap, so adding -n takes n away.
func (h *histogram) add(distance int, pairs uint64) {
	for len(*h) <= distance {
		*h = append(*h, 0)
	}
	(*h)[distance] += pairs
}

func (h *histogram) merge(other histogram) {
	for distance, pairs := range other {
		h.add(distance, pairs)
	}
}

func (h histogram) pairs() (total uint64) {
	for _, pairs := range h {
		total += pairs
	}
	return total
}

// mean sums in 128 bits: a line of 2^24 routers needs 71.
func (h histogram) mean() float64 {
	total := h.pairs()
	if total == 0 {
		return 0
	}
	var sumHigh, sumLow uint64
	for distance, pairs := range h {
		high, low := bits.Mul64(uint64(distance), pairs)
		var carry uint64
		sumLow, carry = bits.Add64(sumLow, low, 0)
		sumHigh += high + carry
	}
	whole, rest := bits.Div64(sumHigh, sumLow, total)
	return float64(whole) + float64(rest)/float64(total)
}

// percentile returns the least distance within which that share of the pairs lies.
func (h histogram) percentile(percent uint64) int {
	total, within := h.pairs(), uint64(0)
	for distance, pairs := range h {
		if within += pairs; within*100 >= total*percent {
			return distance
		}
	}
	return 0
}

// exact sums up a histogram of all pairs that have a path.
func (h histogram) exact(endpoints int64, method string) Result {
	if h.pairs() != uint64(endpoints*(endpoints-1)) {
		return Result{Method: method}
	}
	return Result{
		Connected: true, Diameter: h.percentile(100), DiameterExact: true,
		Mean: h.mean(), P99: h.percentile(99), Method: method,
	}
}
