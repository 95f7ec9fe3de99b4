//go:build !amd64

package invent

func vectorKernels() []kernel { return nil }
