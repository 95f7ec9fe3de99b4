package cli

import (
	"fmt"
	"io"

	"toposweep/explorer"
	"toposweep/internal/graph"
	"toposweep/internal/review"
	"toposweep/topology"
)

// printAdvice says in words what the loads of one design mean for whoever runs it.
func (f *evalFlags) printAdvice(w io.Writer, shape topology.Shape, r *explorer.Result) {
	if r.MaxChannelLoad == nil {
		return
	}
	printFit(w, r)
	if r.OptimalLoadUpper != nil && *r.OptimalLoadUpper > 0 {
		const nearBest = 1.05
		if factor := *r.MaxChannelLoad / *r.OptimalLoadUpper; factor > nearBest {
			fmt.Fprintf(w, "\nThe routing loads its busiest channel at least %.3g times as much as this wiring needs.\n", factor)
		} else if *r.MaxChannelLoad <= nearBest**r.OptimalLoadLower {
			fmt.Fprintln(w, "\nThe routing is within 5% of the best: only other wiring would lower the load by more.")
		}
	}
	if graph.BlueprintOf(shape).Fabric != nil && f.Routing == "" {
		fmt.Fprintf(w, "\nThese loads are of %s, which splits each flow evenly. For the fabric's own tables, add --routing lfts:FILE.\n", *r.Routing)
	}
}

// printFit answers for a traffic matrix that has a unit.
func printFit(w io.Writer, r *explorer.Result) {
	if r.Headroom == nil || *r.Headroom == 0 {
		return
	}
	mark := review.Mark(review.Column("headroom"), r)
	full := mark + review.Percent(1 / *r.Headroom)
	if *r.Fits {
		fmt.Fprintf(w, "\nThe traffic fits, and could grow by %s. It takes %s of what its tightest link, %s, can carry. That assumes perfect routers: simulate checks real ones.\n",
			mark+review.Percent(*r.Headroom-1), full, *r.TightestLink)
	} else {
		fmt.Fprintf(w, "\nThe traffic does not fit: it needs %s of what the link %s can carry.\n", full, *r.TightestLink)
	}
	if *r.Fits && r.Deadlock != nil && *r.Deadlock == "deadlock" {
		fmt.Fprintln(w, "But this design can deadlock, and then carries none of it.")
	}
}
