package review

import (
	"math"

	"toposweep/explorer"
	"toposweep/sweeps"
)

// Removed words a multiple of the damage of a sweep's fault trials, as "2% of the links".
func Removed(trials *sweeps.Faults, multiple float64) string {
	var parts []string
	if trials.Links > 0 {
		parts = append(parts, Percent(multiple*trials.Links)+" of the links")
	}
	if trials.Routers > 0 {
		parts = append(parts, Percent(multiple*trials.Routers)+" of the routers")
	}
	return List(parts)
}

// LosesProof reports whether a design, with the VCs that it has, was not proved free of deadlock in all of its fault trials.
func LosesProof(r *explorer.Result) bool {
	return r.Survival != nil && *r.Survival > 0 && r.VCs != nil && (r.FaultVCs == nil || *r.FaultVCs > *r.VCs)
}

// lostProof is a sentence on a design that LosesProof.
func lostProof(r *explorer.Result) string {
	words := "Once parts fail, it is not proved free of deadlock with its " + Count(*r.VCs, "VC")
	if r.FaultVCs != nil {
		words += ", though it is with " + Text(*r.FaultVCs)
	}
	return words + "."
}

func failurePoint(r *explorer.Result, trials *sweeps.Faults) Point {
	if r.Survival == nil || trials == nil {
		return Point{}
	}
	point := Point{Topic: "Failures", Grade: "sampled", Doubtful: *r.Survival < 1 || r.FaultThroughputGbps == nil}
	point.Sentence = say("Without ", Removed(trials, 1), ", drawn at random, it stays connected in ", Percent(*r.Survival), " of ", Count(trials.Trials, "trial"))
	if r.SurvivalLow != nil {
		point.Sentence = say(point.Sentence, ", so the true rate is at least ", math.Floor(100**r.SurvivalLow), "% with 95% confidence")
	}
	switch {
	case LosesProof(r):
		point.Grade = "may deadlock"
		point.Sentence = say(point.Sentence, ". ", lostProof(r))
	case r.FaultThroughputGbps != nil:
		point.Sentence = say(point.Sentence, ". Under ", r.Traffic, " traffic it keeps ", Marked(Column("fault_throughput_gbps"), r), " on average", rerouting(r), ".")
	default:
		point.Sentence = say(point.Sentence, ". Its throughput in them is not known.")
	}
	return point
}

// rerouting names the routing of a design's trials, where that is not its own.
func rerouting(r *explorer.Result) string {
	if r.FaultRouting == nil || *r.FaultRouting == *r.Routing {
		return ""
	}
	return ", if it is routed anew by " + *r.FaultRouting
}
