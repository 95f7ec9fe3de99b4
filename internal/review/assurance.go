package review

import (
	"slices"
	"strings"

	"toposweep/explorer"
	"toposweep/sweeps"
)

// proofs words the values of deadlock_method.
var proofs = map[string]string{
	"views":       "checking the routing's choice for every direction in which a destination can lie",
	"hop-count":   "counting hops: each takes the next VC, and no route runs out of them",
	"turns":       "the turns that routes can take, which close no cycle",
	"symmetry":    "following all routes to a few destinations, which by symmetry stand for the rest",
	"bypasses":    "following every straight hop and every bypass",
	"legs":        "checking each leg of a detour, which has VCs of its own",
	"enumeration": "following every route",
}

// Assurance says how well each claim about the recommendation is known. The scenarios are the answers
// to the same question under the sweep's what-ifs, and trials may be nil. The front must not be empty.
func (a *Answer) Assurance(scenarios []*Answer, trials *sweeps.Faults) []Point {
	r := a.Picks[0].Row
	points := []Point{
		deadlockPoint(r), a.stepPoint(r), a.worstCasePoint(r), throughputPoint(r), headroomPoint(r),
		a.marginPoint(), failurePoint(r, trials), a.scenarioPoint(scenarios),
	}
	return slices.DeleteFunc(points, func(p Point) bool { return p.Sentence == nil })
}

func deadlockPoint(r *explorer.Result) Point {
	proof := say("No traffic can deadlock it with ", Count(*r.VCs, "VC"))
	if r.Protocol != nil {
		proof = say(proof, " under the protocol ", *r.Protocol)
	} else {
		proof = say(proof, ", as long as endpoints always take what arrives")
	}
	if r.DeadlockMethod != nil {
		if words, ok := proofs[*r.DeadlockMethod]; ok {
			proof = say(proof, ". That is proved by ", words)
		} else {
			proof = say(proof, ". The proof's method is ", *r.DeadlockMethod)
		}
	}
	if r.MinVCs != nil && *r.MinVCs < *r.VCs {
		proof = say(proof, ". For safety alone, ", Count(*r.MinVCs, "VC"), " would do")
	}
	if says(r.Notes, "Duato's condition") {
		proof = say(proof, ". It holds only if a VC takes one packet at a time")
	}
	return Point{Topic: "Deadlock", Grade: "proved", Sentence: say(proof, ".")}
}

func (a *Answer) stepPoint(r *explorer.Result) Point {
	if r.StepSeconds == nil {
		return Point{}
	}
	point := Point{Topic: "Step time", Grade: "modelled"}
	point.Sentence = say("It comes from the flows of ", *r.Workload, " on ", Count(*r.StepGPUs, "GPU"),
		", balanced by ", *r.StepBalancing, ", and not from packets. A difference of less than ", Percent(Tie), " means nothing.")
	if !runOneJob(candidatesOf(a.Front)...) {
		point.Grade, point.Doubtful = "not comparable", true
		point.Sentence = say(point.Sentence, " Other designs run it on other numbers of GPUs, so their steps do different work.")
	}
	return point
}

func (a *Answer) worstCasePoint(r *explorer.Result) Point {
	point := Point{Topic: "Worst case", Grade: "exact"}
	figure := Figure(worstCase.Column, r)
	share, sampled := samplingError(worstCase.Column, r)
	switch {
	case r.WorstThroughputGbps == nil:
		point.Grade, point.Doubtful = "unknown", true
		point.Sentence = say("It was not computed, and may be far below the throughput. The command eval, with no --stress, seeks it for one design.")
	case sampled:
		point.Grade, point.Doubtful = "sampled", true
		point.Sentence = say("The worst traffic that was tried", worstTraffic(r), " gets about ", figure, " for each endpoint. That rests on a sampled load, and ", offBy(share), " either way.")
		if Mark(worstCase.Column, r) == AtMostSampled {
			point.Sentence = say(point.Sentence, " Some other traffic may get less.", a.bestProved(r))
		}
	case Mark(worstCase.Column, r) == "":
		point.Sentence = say("With perfect routers, no permutation of the endpoints gets less than ", figure, " for each.")
	default:
		point.Grade, point.Doubtful = "upper bound", true
		point.Sentence = say("The worst traffic that was tried", worstTraffic(r), " gets ", figure, " for each endpoint. Some other may get less.", a.bestProved(r))
	}
	return point
}

// bestProved names the design with the best exact worst case, since a bound may lead only for want of a harder search. It starts with a space.
func (a *Answer) bestProved(pick *explorer.Result) Sentence {
	exact := those(candidatesOf(a.Front), func(r *explorer.Result) bool { return r.WorstThroughputGbps != nil && Mark(worstCase.Column, r) == "" })
	proved := best(exact, worstCase, a.Price)
	if proved == nil {
		return nil
	}
	return say(" The best that is exact is ", Figure(worstCase.Column, proved), ", in ", proved, ", with ", a.figureAgainst(a.Price.Column, proved, pick), ".")
}

func worstTraffic(r *explorer.Result) string {
	if r.WorstTraffic == nil {
		return ""
	}
	return " (" + *r.WorstTraffic + ")"
}

func throughputPoint(r *explorer.Result) Point {
	if r.ThroughputGbps == nil {
		return Point{}
	}
	point := Point{Topic: "Throughput", Grade: "calculated"}
	calculated := say(Marked(ownThroughput.Column, r), " under ", r.Traffic, " traffic assumes perfect routers")
	if share, sampled := samplingError(ownThroughput.Column, r); sampled {
		point.Grade, point.Doubtful = "sampled", true
		calculated = say(calculated, ". It is sampled, and like the latency ", offBy(share))
	}
	point.Sentence = say(calculated, ". It was not simulated, and real routers may lose much of it.")
	if r.SimThroughputGbps != nil {
		point.Grade = "simulated"
		point.Sentence = say(calculated, ". Simulated flit by flit, it saturates at ", Marked(Column("sim_throughput_gbps"), r), ".")
	}
	if caveat := adaptiveCaveat(r); caveat != "" {
		point.Sentence = say(point.Sentence, " ", caveat)
	}
	if r.Routing != nil && strings.HasPrefix(*r.Routing, "ugal") {
		point.Sentence = say(point.Sentence, " The figures of ugal are those of the best fixed mix of direct routes and detours.")
	}
	return point
}

// headroomPoint says whether a traffic matrix with a unit fits.
func headroomPoint(r *explorer.Result) Point {
	if r.Headroom == nil || r.Fits == nil {
		return Point{}
	}
	point := Point{Topic: "Your traffic", Grade: "fits"}
	if !*r.Fits {
		point.Grade, point.Doubtful = "does not fit", true
	}
	point.Sentence = say("A link is full at ", Marked(Column("headroom"), r), " times its rates, with perfect routers.")
	return point
}

func (a *Answer) scenarioPoint(scenarios []*Answer) Point {
	if len(scenarios) == 0 {
		return Point{}
	}
	holds, changes := a.HoldsIn(scenarios)
	point := Point{Topic: "Scenarios", Grade: "holds"}
	switch {
	case a.Training != nil:
		var standings []string
		for _, s := range a.Training.Scenarios[1:] {
			standings = append(standings, "In "+s.Name+" it is "+s.Standing()+".")
		}
		point.Sentence = say(strings.Join(standings, " "))
	case len(changes) == 0:
		point.Sentence = say("It is still the pick in ", List(holds), ".")
	case len(holds) == 0:
		point.Sentence = say("It is no longer the pick in ", List(changes), ".")
	default:
		point.Sentence = say("It is still the pick in ", List(holds), ", but not in ", listWith("or", changes), ".")
	}
	if len(changes) > 0 {
		point.Grade, point.Doubtful = "changes", true
	}
	return point
}
