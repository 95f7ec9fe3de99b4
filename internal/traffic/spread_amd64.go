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

//go:noescape
func spreadAVX512(from *vector, hops []inLane, targets []int32, flows []vector, carrying []lanes, load []float64)

//go:noescape
func spreadAVX2(from *vector, hops []inLane, targets []int32, flows []vector, carrying []lanes, load []float64)
