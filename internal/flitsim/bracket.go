package flitsim

// The loads that the search for saturation tries. A run far past saturation ends soon, and the rate that
// it carries is nearly the saturation load. A run near saturation is long. So the search comes from above,
// jumps to that rate, and goes on in strides that start small. All that only picks loads: both ends come from runs.

import "math"

const (
	// The search ends when its ends are within resolution. So they are after a firstStride, however it is rounded.
	resolution  = 1.025
	firstStride = 1.02
	// No move is longer than longestStride, since some networks carry far less once they are overloaded.
	longestStride = 1.4
	// surplus is about what an overloaded network carries, over its saturation load.
	surplus = 1.015
)

// bracket is what the runs so far say of the saturation load.
type bracket struct {
	// low is 0 and high infinite until a run has fallen on that side.
	low, high float64
	stride    float64
}

func newBracket() bracket { return bracket{high: math.Inf(1), stride: firstStride} }

func (b *bracket) isClosed() bool { return b.low >= 1 || b.high <= b.low*resolution }

// narrow takes in a run, and returns the load to try next.
func (b *bracket) narrow(run Point) float64 {
	if !run.Saturated {
		b.low = run.Offered
		return min(b.low*b.takeStride(), b.middle(), 1)
	}
	b.high = run.Offered
	load := max(run.Accepted/surplus, b.high/longestStride)
	if load > b.high/b.stride {
		load = b.high / b.takeStride()
	}
	return max(load, b.middle())
}

// middle is 0 or infinite while one end is.
func (b *bracket) middle() float64 { return math.Sqrt(b.low * b.high) }

// takeStride returns the stride, and doubles the next, so that a poor guess costs few runs.
func (b *bracket) takeStride() float64 {
	stride := b.stride
	b.stride = min(stride*stride, longestStride)
	return stride
}
