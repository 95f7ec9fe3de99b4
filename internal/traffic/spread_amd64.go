package traffic

import "golang.org/x/sys/cpu"

// spreaders returns those that this processor can run, the quickest first.
func spreaders() (usable []spreader) {
	if cpu.X86.HasAVX512F && cpu.X86.HasAVX2 {
		usable = append(usable, spreadAVX512)
	}
	if cpu.X86.HasAVX2 {
		usable = append(usable, spreadAVX2)
	}
	return append(usable, spreadPlain)
}

// nibbles has, for each set of four lanes, 1 in those lanes and 0 in the others.
var nibbles = [16][4]float64{
	{0, 0, 0, 0}, {1, 0, 0, 0}, {0, 1, 0, 0}, {1, 1, 0, 0}, {0, 0, 1, 0}, {1, 0, 1, 0}, {0, 1, 1, 0}, {1, 1, 1, 0},
	{0, 0, 0, 1}, {1, 0, 0, 1}, {0, 1, 0, 1}, {1, 1, 0, 1}, {0, 0, 1, 1}, {1, 0, 1, 1}, {0, 1, 1, 1}, {1, 1, 1, 1},
}

func spreadAVX2(from *vector, hops []inLane, targets []int32, flows []vector, carrying []lanes, load []float64) {
	spreadByNibbles(from, hops, targets, flows, carrying, load, &nibbles)
}

//go:noescape
func spreadAVX512(from *vector, hops []inLane, targets []int32, flows []vector, carrying []lanes, load []float64)

//go:noescape
func spreadByNibbles(from *vector, hops []inLane, targets []int32, flows []vector, carrying []lanes, load []float64, nibbles *[16][4]float64)
