//go:build !amd64

package distance

func vectorKernels() []kernel { return nil }

func fastestPusher() pusher { return pushGo }
