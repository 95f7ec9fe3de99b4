//go:build !amd64

package distance

func vectorKernels() []kernel { return nil }
