package flitsim

// The loads that the search for saturation tries. A run far past saturation ends soon, and the rate that
// it carries is nearly the saturation load. A run near saturation is long. So the search comes from above,
// jumps to that rate, and goes on in strides that start small. All that only picks loads: both ends come from runs.

import (
	"math"
	"strconv"
)

const (
	// The search ends when its ends are within resolution.
	resolution = 1.025
	// The first shortStrides are of one resolution. Each later one is twice the last, so that a poor guess costs few runs.
	shortStrides = 3
	// No move is longer than longestMove, since some networks carry far less once they are overloaded.
	longestMove = 1.8
)

// bracket is what the runs so far say of the saturation load.
type bracket struct {
	// low is 0 and high infinite until a run has fallen on that side.
	low, high float64
	// stride is the factor of the next of them, and strides counts those taken.
	stride  float64
	strides int
}

func newBracket() bracket { return bracket{high: math.Inf(1), stride: resolution} }

func (b *bracket) isClosed() bool { return b.low >= 1 || b.high <= b.low*resolution }

// narrow takes in a run, and returns the load to try next.
func (b *bracket) narrow(run Point) float64 {
	if !run.Saturated {
		b.low = run.Offered
		return min(tidyTowards(b.low*b.takeStride(), b.low), b.middle(), 1)
	}
	b.high = run.Offered
	load := max(run.Accepted, b.high/longestMove)
	if load > b.high/b.stride {
		load = b.high / b.takeStride()
	}
	return max(tidyTowards(load, b.high), b.middle())
}

// middle is 0 or infinite while one end is.
func (b *bracket) middle() float64 { return tidy(math.Sqrt(b.low * b.high)) }

func (b *bracket) takeStride() float64 {
	stride := b.stride
	b.strides++
	if b.strides >= shortStrides {
		b.stride = min(stride*stride, longestMove)
	}
	return stride
}

// tidy rounds a load to three digits, so that a user can type it again.
func tidy(load float64) float64 {
	load, _ = strconv.ParseFloat(strconv.FormatFloat(load, 'g', 3, 64), 64)
	return load
}

// tidyTowards rounds in the direction of another load, so that a stride does not grow past the resolution.
func tidyTowards(load, other float64) float64 {
	lastDigit := math.Pow10(int(math.Floor(math.Log10(load))) - 2)
	return tidy(load + math.Copysign(lastDigit/2, other-load))
}
