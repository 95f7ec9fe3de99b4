package distance

import "golang.org/x/sys/cpu"

// vectorKernels returns the assembly kernels that this processor runs, fastest first.
func vectorKernels() (kernels []kernel) {
	if cpu.X86.HasAVX512F && cpu.X86.HasAVX512VPOPCNTDQ {
		kernels = append(kernels, pullAVX512)
	}
	if cpu.X86.HasAVX2 {
		kernels = append(kernels, pullAVX2)
	}
	return kernels
}

// fastestPusher goes with the vector kernels, so that without them the search is all Go.
func fastestPusher() pusher {
	if cpu.X86.HasAVX2 {
		return pushAhead
	}
	return pushGo
}

//go:noescape
func pushAhead(sets setTable, frontier []visit, offsets, targets []int32)

//go:noescape
func pullAVX512(s *step, groups, sizes []int32)

//go:noescape
func pullAVX2(s *step, groups, sizes []int32)
