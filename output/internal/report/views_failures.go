package report

import (
	"fmt"
	"math"
	"slices"

	"toposweep/explorer"
	"toposweep/internal/review"
)

// curvePoint has shares in percent, and a throughput with the ends of its range. Without a throughput, that is negative.
type curvePoint struct {
	Removed, Survival, SurvivalLow float64
	Throughput, Low, High          float64
}

func (v *viewer) failuresOf(r *explorer.Result, inspection explorer.Inspection) evidence {
	if bp := v.blueprintOf(r); orZero(r.Links) == 0 || bp != nil && bp.Copies() > 1 { // rail networks and planes take no failures
		return evidence{}
	}
	e := evidence{Kind: "failures", Title: "Under failures", Command: v.commands.line("faults", r, "-o", "faults.svg")}
	asked, curve := v.source.Sweep.Faults, inspection.Failures
	own := slices.IndexFunc(curve, func(p explorer.FailurePoint) bool { return p.Multiple == 1 })
	if asked == nil || own < 0 || !agrees(orZero(curve[own].Survival), r.Survival) || orZero(curve[own].Throughput) != orZero(r.FaultThroughput) {
		return e
	}
	e.Gist = fmt.Sprintf("without %s, it stays connected in %s of the trials", review.Removed(asked, 1), review.Percent(*r.Survival))
	if review.LosesProof(r) {
		e.Gist += ", but may deadlock"
	}
	e.Note = fmt.Sprintf("Each row is %s of random damage, routed by %s, under %s traffic. It has no throughput where the design has fewer VCs than are safe. "+
		"A trial that parts the network counts as no throughput. The ranges hold 95%% intervals that allow for such a trial, "+
		"so they are wider than those of the faults command, which leaves such trials out.",
		review.Count(asked.Trials, "trial"), orZero(r.FaultRouting), r.Traffic)
	e.Headings = []string{"Removed", "Stays connected", "Mean throughput (Gb/s)", "Safe VCs"}
	var multiples []float64
	for _, p := range curve {
		multiples = append(multiples, p.Multiple)
		e.Rows = append(e.Rows, failureRow(p, review.Removed(asked, p.Multiple), p.Multiple*max(asked.Links, asked.Routers), orZero(r.LinkGbps)))
	}
	if flags, ok := damageFlags(asked, multiples...); ok {
		e.Command = v.commands.line("faults", r, append(flags, "-o", "faults.svg")...)
	}
	return e
}

func failureRow(p explorer.FailurePoint, removed string, share, linkGbps float64) evidenceRow {
	point := &curvePoint{Removed: 100 * share, Survival: 100 * orZero(p.Survival), SurvivalLow: 100 * orZero(p.SurvivalLow), Throughput: -1}
	throughput, vcs := "–", "–"
	if p.Throughput != nil {
		mean, reach := *p.Throughput, orZero(p.ThroughputError)
		point.Throughput, point.Low, point.High = mean*linkGbps, max(mean-reach, 0)*linkGbps, min(mean+reach, 1)*linkGbps
		throughput = review.Sampled + review.Text(point.Throughput)
	}
	if p.ThroughputError != nil {
		throughput += fmt.Sprintf(" (%s to %s)", review.Text(math.Floor(10*point.Low)/10), review.Text(math.Ceil(10*point.High)/10))
	}
	if p.VCs != nil {
		vcs = review.Text(*p.VCs)
	}
	survival := fmt.Sprintf("%s%.0f%%, at least %.0f%%", review.Sampled, point.Survival, math.Floor(point.SurvivalLow))
	return evidenceRow{Cells: []string{removed, survival, throughput, vcs}, Plot: point}
}
