package invent

import "golang.org/x/sys/cpu"

// vectorKernels returns the assembly kernels that this processor runs, fastest first.
func vectorKernels() (kernels []kernel) {
	if cpu.X86.HasAVX512F && cpu.X86.HasAVX512VPOPCNTDQ {
		kernels = append(kernels, kernel{alignedAVX512, shiftedAVX512})
	}
	if cpu.X86.HasAVX2 {
		kernels = append(kernels, kernel{alignedAVX2, shiftedAVX2})
	}
	return kernels
}

//go:noescape
func alignedAVX512(l *level) int

//go:noescape
func shiftedAVX512(l *level) int

//go:noescape
func alignedAVX2(l *level) int

//go:noescape
func shiftedAVX2(l *level) int
