package explorer

import (
	"toposweep/internal/bisection"
	"toposweep/internal/distance"
	"toposweep/internal/graph"
	"toposweep/internal/structure"
	"toposweep/internal/work"
)

func (a *assessment) needsSearch(r *Result) bool {
	return a.only.has("distance") && r.DistanceMethod == nil
}

// measureGraph adds the figures that depend on the graph alone, but for the bisection.
func (a *assessment) measureGraph(r *Result) error {
	if a.study == nil {
		return nil
	}
	if a.needsSearch(r) {
		found, err := distance.Measure(a.study.Budget, a.study.Graph)
		if err == nil {
			r.setDistance(found)
		} else if err := r.noteDeclined("distances", err); err != nil {
			return err
		}
	}
	if !a.only.has("structure") {
		return nil
	}
	found, err := structure.Measure(a.study.Budget, a.study.Graph)
	if err == nil {
		r.Connected, r.Symmetric, r.Bridges, r.CutRouters = &found.Connected, found.Symmetric, found.Bridges, found.CutRouters
		r.note(found.Notes...)
		if found.Connected && a.study.Graph.Copies() > 1 {
			r.Bridges, r.CutRouters = new(int64(0)), new(int64(0)) // another copy has a way round any one loss
		}
	}
	return r.noteDeclined("structure", err)
}

func (r *Result) setDistance(found distance.Result) {
	r.Connected, r.DistanceMethod = &found.Connected, &found.Method
	if !found.Connected {
		r.note("no distances: some endpoints have no path between them")
		return
	}
	r.Diameter, r.DiameterExact = new(int64(found.Diameter)), &found.DiameterExact
	r.MeanDistance, r.MeanDistanceError = figure(found.Mean), figure(found.MeanError)
	r.DistanceP99 = new(int64(found.P99))
}

// addBisection comes last, when the load that its lower end may need is known.
func (a *assessment) addBisection(rows []Result) error {
	if !a.only.has("bisection") {
		return nil
	}
	bp := graph.BlueprintOf(a.job.shape)
	width, known := bisection.Shortcut(bp)
	var err error
	if !known {
		if a.study == nil {
			return nil
		}
		if width, err = a.study.Bisection(); err != nil && !work.IsDeclined(err) {
			return err
		}
	}
	lower, upper, method := width.Lower*int64(bp.Copies()), width.Upper*int64(bp.Copies()), width.Method
	// Both are multiples of the reference rate, which the planes share.
	across, endpoints := float64(width.Lower), float64(*rows[0].Endpoints)
	if bp.MixedRates() && err == nil {
		if a.study == nil {
			return nil
		}
		if across, err = a.study.AcrossBisection(width); err != nil {
			return err
		}
		endpoints = a.study.Graph.EndpointRates()
	}
	across *= float64(bp.RailCount())
	ratio := figure(across / (endpoints / 2))
	for i := range rows {
		r := &rows[i]
		if err != nil {
			r.note("no bisection: " + err.Error())
			continue
		}
		r.BisectionLower, r.BisectionUpper, r.BisectionMethod = &lower, &upper, &method
		r.BisectionGbps, r.BisectionRatio = figure(*r.LinkGbps*across), ratio
	}
	return nil
}
