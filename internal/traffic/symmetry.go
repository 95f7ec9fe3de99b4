// A group of automorphisms that keeps both the routing and the demand keeps the
// loads. So it is enough to route one destination of each orbit, with its flows
// multiplied by the orbit's size, and to average the loads over each orbit of channels.

package traffic

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"toposweep/internal/demand"
	"toposweep/internal/graph"
	"toposweep/internal/routing"
	"toposweep/internal/work"
)

// reduce returns the demand of one destination in each orbit, and the
// symmetries that it relies on. Where there are none, it returns d itself.
func reduce(g *graph.Graph, r routing.Routing, d *demand.Demand) (*demand.Demand, []graph.Symmetry) {
	// Every automorphism keeps the shortest paths.
	if len(d.Destinations) <= 2*groupLanes || routing.PathsOf(r) != routing.EveryShortestHop {
		return d, nil
	}
	var used []graph.Symmetry
	var orbits graph.Partition
	for _, symmetry := range g.Symmetries {
		if !keeps(g, symmetry, d) {
			continue
		}
		if orbits == nil {
			orbits = graph.NewPartition(g.Routers())
		}
		// A symmetry that joins no destinations would only add to the averaging.
		joined := false
		for _, destination := range d.Destinations {
			joined = orbits.Join(destination, symmetry.Map(destination)) || joined
		}
		if joined {
			used = append(used, symmetry)
		}
	}
	if used == nil {
		return d, nil
	}
	if len(used) == len(g.Symmetries) {
		used = g.Symmetries // the network remembers their orbits
	}
	sizes := make([]float64, g.Routers())
	for _, destination := range d.Destinations {
		sizes[orbits.Lowest(destination)]++
	}
	return weighted(d, sizes), used
}

// weighted multiplies the flows to each destination by its weight.
func weighted(d *demand.Demand, weights []float64) *demand.Demand {
	if d.From != nil {
		floats.Mul(weights, d.To)
		return demand.Product(d.From, weights, d.Scale)
	}
	w := &demand.Demand{Scale: d.Scale, Destinations: demand.Occupied(weights)}
	w.Pairs = d.Pairs * float64(len(w.Destinations)) / float64(len(d.Destinations))
	w.Reader = func() func(int32) []demand.Flow {
		read := d.Reader()
		var flows []demand.Flow
		return func(destination int32) []demand.Flow {
			flows = flows[:0]
			for _, f := range read(destination) {
				flows = append(flows, demand.Flow{Source: f.Source, Amount: f.Amount * weights[destination]})
			}
			return flows
		}
	}
	return w
}

// keeps reports whether a symmetry maps the demand onto itself.
func keeps(g *graph.Graph, symmetry graph.Symmetry, d *demand.Demand) bool {
	if d.Invariant {
		return true
	}
	if d.From != nil {
		for r := range int32(g.Routers()) {
			if image := symmetry.Map(r); !alike(d.From[r], d.From[image]) || !alike(d.To[r], d.To[image]) {
				return false
			}
		}
		return true
	}
	read := d.Reader()
	var mapped, original []demand.Flow
	for _, destination := range d.Destinations {
		mapped = mapped[:0]
		for _, f := range read(destination) {
			mapped = append(mapped, demand.Flow{Source: symmetry.Map(f.Source), Amount: f.Amount})
		}
		original = append(original[:0], read(symmetry.Map(destination))...)
		slices.SortFunc(mapped, compareFlows)
		slices.SortFunc(original, compareFlows)
		if !slices.Equal(mapped, original) {
			return false
		}
	}
	return true
}

func compareFlows(a, b demand.Flow) int {
	return cmp.Or(cmp.Compare(a.Source, b.Source), cmp.Compare(a.Amount, b.Amount))
}

// alike reports whether two sums differ by rounding alone.
func alike(a, b float64) bool { return math.Abs(a-b) <= 1e-13*max(a, b) }

func averagingOperations(g *graph.Graph, symmetries []graph.Symmetry) float64 {
	return 10 * float64(len(symmetries)) * float64(g.Routers()+g.Channels())
}

// average gives each channel the mean load of its orbit.
func average(b work.Budget, g *graph.Graph, symmetries []graph.Symmetry, load []float64) error {
	orbits, count, err := g.ChannelOrbits(b.Context, symmetries)
	if err != nil {
		return err
	}
	// An orbit may have millions of terms, so each sum carries its rounding error along (Kahan).
	type tally struct{ sum, excess, size float64 }
	tallies := make([]tally, count)
	for c, orbit := range orbits {
		t := &tallies[orbit]
		term := load[c] - t.excess
		sum := t.sum + term
		*t = tally{sum, sum - t.sum - term, t.size + 1}
	}
	for c, orbit := range orbits {
		load[c] = tallies[orbit].sum / tallies[orbit].size
	}
	return nil
}
