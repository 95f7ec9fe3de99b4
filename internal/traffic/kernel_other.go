//go:build !amd64

package traffic

func kernels() []kernel { return []kernel{plainKernel} }
