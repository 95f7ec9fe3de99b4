package study

import (
	"fmt"

	"github.com/dustin/go-humanize"

	"toposweep/internal/balance"
	"toposweep/internal/bisection"
	"toposweep/internal/deadlock"
	"toposweep/internal/demand"
	"toposweep/internal/distance"
	"toposweep/internal/graph"
	"toposweep/internal/routing"
	"toposweep/internal/traffic"
	"toposweep/internal/work"
)

// Memory is the most bytes that a piece of work holds at once.
type Memory struct{ Shared, PerCore int64 }

// MemoryOf estimates what all engines together need for one shape, under these routings or else the usual one.
func MemoryOf(bp *graph.Blueprint, routings ...routing.Spec) Memory {
	rails, bp := int64(bp.RailCount()), bp.Held()
	c := bp.Counts
	if c.Channels > graph.MaxChannels {
		return Memory{} // it is never built
	}
	// The engines run in turn, so the hungriest decides.
	shared, perCore := distance.Memory(bp)
	loadShared, loadPerCore := traffic.Memory(bp, routings)
	// The graph, its indexes and its wires stay throughout.
	resident := 16*c.Channels + 40*c.Routers + 8*c.Endpoints
	const perLoad = 3 * 8 // a direct one, one by detours, and their mix
	resident += perLoad * c.Channels * (rails - 1)
	if kinds := int64(kindsUnder(routings)); kinds > 1 {
		resident += kinds * 8 * (rails*c.Channels + 4*c.Endpoints) // the load of each, beside their sum
	}
	if bp.Intact != nil {
		resident *= 2 // the intact network stays beside the damaged one
		if grid := bp.Intact.Grid; grid != nil {
			const perTurn = 60 // of the dependencies that the proof of dor-detour lists
			resident += perTurn * c.Channels * int64(len(grid.Axes)-1)
		}
	}
	return Memory{
		Shared:  max(shared, resident+loadShared, resident+deadlock.Memory(bp)),
		PerCore: max(perCore, loadPerCore),
	}
}

// kindsUnder counts the kinds of message, which are the same under all routings of a sweep.
func kindsUnder(routings []routing.Spec) int {
	if len(routings) == 0 {
		return 1
	}
	return routings[0].Protocol().Kinds()
}

// On returns the bytes needed on so many cores.
func (m Memory) On(cores int) int64 { return m.Shared + m.PerCore*int64(cores) }

// Cores returns the most cores on which the work fits in a budget of bytes.
func (m Memory) Cores(budget int64) (int, error) {
	if m.On(1) > budget {
		return 0, fmt.Errorf("it needs about %s of memory, and the budget leaves %s",
			humanize.IBytes(uint64(m.On(1))), humanize.IBytes(uint64(max(0, budget))))
	}
	return int(min((budget-m.Shared)/max(1, m.PerCore), 1<<20)), nil
}

// Operations estimates the work of building and routing one shape, for scheduling and for forecasts.
func Operations(bp *graph.Blueprint, effort work.Effort, routings []routing.Spec, patterns []demand.Pattern) float64 {
	bp = bp.Held()
	operations, _ := distance.Forecast(bp, effort)
	loads, _ := traffic.Forecast(bp, effort, routings, patterns)
	for _, spec := range routings {
		if spec.Tuned() {
			operations += balance.Forecast(bp.Counts, effort)
		}
	}
	return operations + float64(loads*float64(kindsUnder(routings))) + 1e5 + float64(150*bp.Counts.Channels+500*bp.Counts.Routers)
}

// PartitioningOperations estimates the work on a shape's bisection, and on its floor plan where that goes by bisection too.
func PartitioningOperations(bp *graph.Blueprint) float64 {
	const placing = 500
	bp = bp.Held()
	if bp.Layout.IsNone() {
		return bisection.Forecast(bp) + float64(placing*bp.Counts.Channels)
	}
	return bisection.Forecast(bp)
}

// WillSample predicts whether a shape's distances are sampled.
func WillSample(bp *graph.Blueprint, effort work.Effort) bool {
	_, sampled := distance.Forecast(bp.Held(), effort)
	return sampled
}
