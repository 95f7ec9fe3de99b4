package traffic

import "golang.org/x/sys/cpu"

// kernels returns those that this processor can run, the quickest first.
func kernels() []kernel {
	if cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		return []kernel{{advanceAVX2, gatherAVX2}, plainKernel}
	}
	return []kernel{plainKernel}
}

//go:noescape
func advanceAVX2(s *levelSearch, candidates []int32)

//go:noescape
func gatherAVX2(l *laneRouter, visits []visit, pull bool)
