// Take a balanced cut of a damaged network, and bring the dead routers back, each
// to the side with fewer endpoints. The cut stays balanced, and gains at most the
// links that were lost. So the damaged width is at least the intact one, less those.

package bisection

import (
	"toposweep/internal/graph"
	"toposweep/internal/work"
)

// MeasureDamaged is Measure for a network with a mask, given the result for the intact one.
func MeasureDamaged(b work.Budget, g *graph.Graph, busiest func() (load float64, ok bool), intact Result) (Result, error) {
	left := max(0, intact.Lower-(g.Mask.Intact.Links()-g.Links()))
	if intact.Method == byConvention {
		half := min(intact.Upper, int64(g.Endpoints()/2))
		return Result{Lower: min(left, half), Upper: half, Method: byConvention}, nil
	}
	return bracket(b, g, busiest, left)
}
