// Package bisection brackets a network's bisection width between a bound that
// is proved and a cut that is counted on the graph, and orders routers for
// placement with the same partitioner.
//
// A cut is balanced when its sides' endpoints differ by no more than the fullest
// router has. One-way links count in the cut's weaker direction. Methods run
// from the cheapest to the dearest, and stop as soon as the two ends meet.
package bisection

import (
	"math"
	"slices"

	"toposweep/internal/graph"
	"toposweep/internal/work"
)

// Result is an interval that holds the bisection width, in links.
type Result struct {
	Lower, Upper int64
	// Method says what proves Lower.
	Method string
	// Side gives each router's side in a balanced cut of Upper links. It is nil
	// from Shortcut, and for a convention.
	Side []bool
}

// The values of Result.Method.
const (
	byConvention   = "convention"
	byTheorem      = "theorem"
	byIntact       = "intact"
	byConnectivity = "connectivity"
	byRouting      = "routing"
	byBroadcast    = "broadcast"
	bySpectrum     = "spectral (numerical)"
	bySearch       = "exhaustive"
)

// Shortcut gives the width where it is known without building the network.
func Shortcut(bp *graph.Blueprint) (Result, bool) {
	if bp.Bisection == nil {
		return Result{}, false
	}
	return known(bp.Bisection), true
}

// Forecast estimates the operations of Measure at the normal effort, where there is no Shortcut.
func Forecast(bp *graph.Blueprint) float64 {
	if bp.Bisection != nil {
		return 0
	}
	one := startCost * sweepOf(bp.Counts.Channels, bp.Counts.Routers)
	return one + worthOfStarts(&bp.Traits, bp.Counts.Channels, one) // the bounds take about as long as a run
}

func known(width *graph.KnownBisection) Result {
	method := byTheorem
	if width.Convention {
		method = byConvention
	}
	return Result{Lower: width.Links, Upper: width.Links, Method: method}
}

// Measure brackets g's bisection width. busiest, which may be nil, gives the
// exact load of the busiest channel under uniform traffic and any routing. It
// is called at most once, and only if it could raise the lower end.
func Measure(b work.Budget, g *graph.Graph, busiest func() (load float64, ok bool)) (Result, error) {
	if g.Bisection != nil && g.Bisection.Convention {
		return known(g.Bisection), nil
	}
	return bracket(b, g, busiest, 0)
}

// bracket starts from a width that the intact network proves.
func bracket(b work.Budget, g *graph.Graph, busiest func() (float64, bool), inherited int64) (Result, error) {
	if g.OneWay && !slices.Equal(g.Senders, g.Receivers) {
		return Result{}, work.Decline("endpoints send and receive on different routers, so no cut halves them")
	}
	in := newInterval(b, g, busiest)
	if inherited > 0 {
		in.prove(float64(inherited), byIntact)
	}
	for _, method := range []func(){
		in.boundByTraits, in.cutNaturally, in.boundByConnectivity, in.boundByBroadcast,
		in.refineBestCut, in.cutByAnnealing, in.cutByPartitioner, in.boundBySpectrum, in.boundByRouting, in.searchExhaustively,
	} {
		method()
		if err := b.Context.Err(); err != nil {
			return Result{}, err
		}
		if in.closed() {
			break
		}
	}
	return in.Result, nil
}

// interval is a Result while its ends draw together.
type interval struct {
	Result
	b       work.Budget
	g       *graph.Graph
	busiest func() (float64, bool)
	// window holds the endpoints that one side may have.
	window window
	// Every balanced cut is a multiple of step, plus remainder.
	step, remainder int64
	finest          *level
	// wellMixed says that the network was drawn at random, and that annealing found no clusters in it either.
	wellMixed bool
}

func newInterval(b work.Budget, g *graph.Graph, busiest func() (float64, bool)) *interval {
	in := &interval{
		Result: Result{Upper: math.MaxInt64, Method: byConnectivity},
		b:      b, g: g, busiest: busiest, window: balanced(g.Senders),
	}
	in.step, in.remainder = parity(g)
	return in
}

// balanced returns the window of a bisection, narrowed to multiples of what divides all weights.
func balanced(weights []int32) window {
	var total, fullest, unit int64
	for _, weight := range weights {
		w := int64(weight)
		total, fullest = total+w, max(fullest, w)
		for w != 0 && w != unit {
			unit, w = w, unit%w
		}
	}
	if total == 0 {
		return window{}
	}
	low := (total - fullest + 2*unit - 1) / (2 * unit) * unit
	return window{low, total - low}
}

// parity uses that a two-way cut is odd exactly when a side's degrees have an odd sum.
func parity(g *graph.Graph) (step, remainder int64) {
	odd, alike := 0, true
	for r := range int32(g.Routers()) {
		odd += len(g.Neighbours(r)) % 2
		alike = alike && g.Senders[r] == g.Senders[0] && g.Senders[r] > 0
	}
	switch {
	case g.OneWay:
		return 1, 0
	case odd == 0:
		return 2, 0
	case odd == g.Routers() && alike:
		return 2, int64(odd / 2 % 2)
	}
	return 1, 0
}

func (in *interval) closed() bool { return in.Lower >= in.Upper }

// The relative errors that are allowed for in a few operations, and in a load that sums many flows.
const (
	roundingError = 1e-12
	loadError     = 1e-7
)

// whole returns the least width that a cut can have if it has at least so many links.
func (in *interval) whole(links float64) int64 {
	width := int64(math.Ceil(max(links, 0) * (1 - roundingError)))
	return width + (width+in.remainder)%in.step
}

// prove raises the lower end.
func (in *interval) prove(links float64, method string) {
	if width := in.whole(links); width > in.Lower {
		in.Lower, in.Method = width, method
	}
}

// offer lowers the upper end to a balanced cut's width.
func (in *interval) offer(side []uint8, width int64) {
	if width >= in.Upper {
		return
	}
	in.Upper, in.Side = width, resized(in.Side, len(side))
	for r, s := range side {
		in.Side[r] = s == 1
	}
}

// crossing is the uniform traffic that crosses the most uneven balanced cut in each direction.
func (in *interval) crossing() float64 {
	return float64(in.window.low) * float64(in.window.high) / float64(max(in.g.Endpoints(), 1))
}

// sweep is the operations of one pass over the graph.
func (in *interval) sweep() float64 { return sweepOf(int64(in.g.Channels()), int64(in.g.Routers())) }

func sweepOf(channels, routers int64) float64 { return float64(channels + 4*routers) }

// allowance returns the operations that a method may take. It is what the method
// wants at Normal effort, within a share of the effort, and more at a higher one.
func (in *interval) allowance(wanted, share float64) float64 {
	const mostFactor = 30
	effort := min(float64(in.b.Effort), mostFactor*float64(work.Normal))
	return min(wanted*max(effort/float64(work.Normal), 1), effort*share)
}
