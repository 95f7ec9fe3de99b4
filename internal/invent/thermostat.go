package invent

import (
	"context"
	"math"
	"math/bits"
)

// stream is SplitMix64. An annealer draws several numbers in a step of 100 ns, so the calls must inline.
type stream struct{ state uint64 }

func (s *stream) next() uint64 {
	s.state += 0x9e3779b97f4a7c15
	z := (s.state ^ s.state>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

func (s *stream) below(n int) int { return int(s.next() >> 32 * uint64(n) >> 32) }

// fork starts a stream for another piece of work.
func (s *stream) fork() *stream { return &stream{s.next()} }

// rank draws a place among n, each doubling of the places about as often as the next.
func (s *stream) rank(n int) int {
	return s.below(min(n, 1<<s.below(bits.Len(uint(n))+1)))
}

// shuffled returns the numbers below n in a random order.
func (s *stream) shuffled(n int) []int32 {
	order := make([]int32, n)
	for i := range order {
		at := s.below(i + 1)
		order[i] = order[at]
		order[at] = int32(i)
	}
	return order
}

// exponential is about -log2 of a uniform number, and is the same on every processor.
func (s *stream) exponential() float64 {
	word := s.next()
	return float64(bits.TrailingZeros64(word)<<16+int(word>>48)) / (1 << 16)
}

// thermostat finds an annealer's temperature by feedback. Each step warms it a little, and each step
// uphill that is taken cools it, so that a wanted share of steps goes uphill. That share falls as the run goes on.
type thermostat struct {
	temperature float64
	// gain is the share by which a step uphill cools, and warming the factor of every step.
	gain, warming, share float64
	// The share falls after each period of operations, next at due.
	period, due int64
}

// climate is how a thermostat is set.
type climate struct {
	// heat scales the share of steps that go uphill.
	heat float64
	// gain is the thermostat's. A high one also shakes the temperature, which frees a search among few graphs.
	gain float64
}

var mild = climate{heat: 0.25, gain: 0.1}

// varied draws a climate near this one.
func (c climate) varied(random *stream) climate {
	factors := [...]float64{0.5, 1, 1, 2}
	return climate{
		heat: min(max(c.heat*factors[random.below(len(factors))], 1.0/128), 4),
		gain: min(max(c.gain*factors[random.below(len(factors))], 0.025), 0.4),
	}
}

const (
	stages    = 16
	shareFall = 0.8
)

// thermostat is for a run of so many steps and operations. A longer run on fewer links can afford to be colder.
func (c climate) thermostat(temperature float64, links int, steps, effort int64) thermostat {
	const mostShare = 0.1
	share := min(mostShare, c.heat*math.Sqrt(float64(links)/float64(steps+1)))
	return thermostat{temperature: temperature, gain: c.gain, share: share / shareFall, period: effort/stages + 1}
}

// limit draws the most energy that the next step may lead to.
func (t *thermostat) limit(energy int64, random *stream, spent int64) int64 {
	for spent >= t.due {
		t.due += t.period
		t.share *= shareFall
		t.warming = 1 + float64(t.gain*t.share)
	}
	const hottest = 1 << 50
	t.temperature = min(t.temperature*t.warming, hottest)
	return energy + min(int64(t.temperature*random.exponential()), unlimited-energy)
}

func (t *thermostat) wentUphill() { t.temperature *= 1 - t.gain }

// watch looks at a context about once in a millisecond's operations.
type watch struct {
	ctx context.Context
	due int64
}

func (w *watch) ended(spent int64) bool {
	const period = 1_000_000
	if spent < w.due {
		return false
	}
	w.due = spent + period
	return w.ctx.Err() != nil
}
