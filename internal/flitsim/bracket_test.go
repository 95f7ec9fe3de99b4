package flitsim

import (
	"math"
	"math/rand/v2"
	"testing"
)

// The rate that an overloaded run carries may mislead the search, which then takes longer but ends as near.
func TestTheBracketClosesRoundSaturationWhateverIsCarried(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	for _, network := range []struct {
		name     string
		carries  func(load, saturation float64) float64
		mostRuns int
	}{
		{"level", func(load, saturation float64) float64 { return min(load, 1.03*saturation) }, 12},
		{"collapsing", func(_, _ float64) float64 { return 0 }, 16},
		{"carrying all", func(load, _ float64) float64 { return load }, 16},
		{"erratic", func(load, _ float64) float64 { return 1.1 * load * random.Float64() }, 18},
	} {
		for range 1000 {
			saturation := math.Pow(10, -2*random.Float64())
			ends, load, runs := newBracket(), tidy(min(1, saturation*(0.8+2*random.Float64()))), 0
			for ; !ends.isClosed() && runs <= network.mostRuns; runs++ {
				load = ends.narrow(Point{Offered: load, Accepted: network.carries(load, saturation), Saturated: load > saturation})
			}
			if runs > network.mostRuns || ends.low > saturation || ends.low*resolution < saturation {
				t.Fatalf("%s: %+v after %d runs, for %v", network.name, ends, runs, saturation)
			}
		}
	}
}
