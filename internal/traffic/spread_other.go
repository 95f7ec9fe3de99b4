//go:build !amd64

package traffic

func spreaders() []spreader { return []spreader{spreadPlain} }
