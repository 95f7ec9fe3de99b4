package cli

import (
	"fmt"
	"io"

	"toposweep/explorer"
	"toposweep/internal/graph"
	"toposweep/topology"
)

// printAdvice says in words what the loads of one design mean for whoever runs it.
func (f *evalFlags) printAdvice(w io.Writer, shape topology.Shape, r *explorer.Result) {
	if r.MaxChannelLoad == nil {
		return
	}
	if r.OptimalLoadUpper != nil && *r.OptimalLoadUpper > 0 {
		const nearBest = 1.05
		if factor := *r.MaxChannelLoad / *r.OptimalLoadUpper; factor > nearBest {
			fmt.Fprintf(w, "\nThe routing loads its busiest channel at least %.3g times as much as this wiring needs.\n", factor)
		} else if *r.MaxChannelLoad <= nearBest**r.OptimalLoadLower {
			fmt.Fprintln(w, "\nThe routing is within 5% of the best: only other wiring would lower the load by more.")
		}
	}
	if graph.BlueprintOf(shape).Fabric != nil && f.Routing == "" {
		fmt.Fprintf(w, "\nThese loads are of %s, which splits each flow evenly, and the rates are the technology's. For the fabric's own tables, add --routing lfts:FILE.\n", *r.Routing)
	}
}
