//go:build !amd64

package distance

func vectorKernels() []kernel { return nil }

func assemblyPusher() pusher { return nil }
