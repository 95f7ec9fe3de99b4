package explorer

import (
	"cmp"
	"fmt"
	"slices"

	"toposweep/internal/bisection"
	"toposweep/internal/collective"
	"toposweep/internal/distance"
	"toposweep/internal/graph"
	"toposweep/internal/input"
	"toposweep/internal/study"
	"toposweep/internal/traffic"
	"toposweep/internal/work"
	"toposweep/sweeps"
)

// assessment turns the designs of one shape into rows. Each figure is computed
// at the widest level that it can be shared: the shape, a technology variant, a
// routing, or a routing with a number of VCs.
type assessment struct {
	*conditions
	job  *job
	only groups

	// study is nil where nothing needed building, or where unbuilt says why it could not be.
	study      *study.Study
	unbuilt    error
	hasFormula bool

	// unfitJob, if set, is why the workload cannot be laid on the network.
	unfitJob error
	// steps holds those that have been timed, under any routing.
	steps []timedStep
	// stepMemo holds the flows that they have routed.
	stepMemo collective.Memo

	// latest is the last routing's worst case, which serves again for messages of other lengths.
	latest worstOf

	// keptLoad is the traffic's load, which is held on to only if keepsLoad is set.
	keepsLoad bool
	keptLoad  *traffic.Load
}

func newAssessment(c *conditions, j *job, only groups) *assessment {
	return &assessment{conditions: c, job: j, only: only}
}

func counted(bp *graph.Blueprint) Result {
	r := Result{Topology: bp.Name, Family: bp.Family, Status: StatusOK}
	if !bp.Provisional {
		r.setCounts(bp.Counts)
	}
	r.note(bp.Warnings...)
	return r
}

func (r *Result) setCounts(c graph.Counts) {
	r.Routers, r.Endpoints, r.EndpointsPerRouter = &c.Routers, &c.Endpoints, &c.EndpointsPerRouter
	r.Links, r.Ports, r.Radix, r.DegreeMin, r.DegreeMax = &c.Links, &c.Ports, &c.Radix, &c.DegreeMin, &c.DegreeMax
}

// noteDeclined notes the reason for a figure that an engine declined, and returns any other error.
func (r *Result) noteDeclined(figure string, err error) error {
	if work.IsDeclined(err) {
		r.note(fmt.Sprintf("no %s: %v", figure, err))
		return nil
	}
	return err
}

// rows evaluates designs, of which those with one routing must be adjacent.
func (a *assessment) rows(build func() (*study.Study, error), designs []design) ([]Result, error) {
	shared, err := a.prepare(build)
	if err != nil {
		return nil, err
	}
	if a.study == nil || !a.only.has("load", "cost") {
		return a.measure(shared, designs)
	}
	// A floor plan takes one core, so an idle one starts on it at once. The graph remembers it.
	var rows []Result
	steps := []func(){
		func() { rows, err = a.measure(shared, designs) },
		func() { _, _ = a.study.Wires(designs[0].variant.technology) },
	}
	interrupted := work.For(a.study.Budget, len(steps), func(i int) { steps[i]() })
	return rows, cmp.Or(err, interrupted)
}

func (a *assessment) measure(shared Result, designs []design) ([]Result, error) {
	if err := a.measureGraph(&shared); err != nil {
		return nil, err
	}
	a.stepMemo.WillHash = slices.ContainsFunc(designs, design.hashesStep)
	rows := make([]Result, 0, len(designs))
	for len(designs) > 0 {
		var alike []design
		alike, designs = a.splitByRoutes(designs)
		route, err := a.route(shared, alike)
		if err != nil {
			return nil, err
		}
		if err := a.addOptimal(&route.row, alike[0]); err != nil {
			return nil, err
		}
		for _, d := range withMinVCs(alike, orZero(route.row.MinVCs)) {
			row, err := route.complete(d)
			if err != nil {
				return nil, err
			}
			if caveat := d.routing.Caveat(); caveat != "" && orZero(row.Deadlock) == "deadlock" {
				row.note(caveat)
			}
			rows = append(rows, row)
		}
	}
	return rows, a.addBisection(rows)
}

// splitByRoutes parts the designs that have the same routes and traffic as the first from the rest.
func (a *assessment) splitByRoutes(designs []design) (alike, rest []design) {
	first := designs[0]
	for _, d := range designs {
		sameRoutes := d.routing == first.routing && (!d.routing.Tuned() || max(1, a.protocol.LeastShare(d.vcs)) == max(1, a.protocol.LeastShare(first.vcs)))
		sameLengths := a.protocol.IsNone() || slices.Equal(d.variant.messages, first.variant.messages)
		if sameRoutes && sameLengths && a.trafficIn(d.variant) == a.trafficIn(first.variant) {
			alike = append(alike, d)
		} else {
			rest = append(rest, d)
		}
	}
	return alike, rest
}

// withMinVCs gives a number to the designs that ask for the fewest VCs, given those
// proved safe, or 0. It drops those that then repeat another.
func withMinVCs(designs []design, proved int64) []design {
	listed := make(map[design]bool, len(designs))
	for _, d := range designs {
		listed[d] = true
	}
	var resolved []design
	for _, d := range designs {
		if d.vcs == sweeps.MinVCs {
			d.vcs = d.routing.DefaultVCs(int(proved))
			if listed[d] {
				continue
			}
		}
		resolved = append(resolved, d)
	}
	return resolved
}

// abandoned returns rows with counts alone. They have no fingerprint, so the next run tries again.
func (a *assessment) abandoned(status, reason string, designs []design) []Result {
	row := counted(graph.BlueprintOf(a.job.shape))
	row.reject(status, reason)
	var rows []Result
	for _, d := range withMinVCs(designs, 0) {
		d.label(&row, a.conditions)
		rows = append(rows, row)
	}
	return rows
}

// prepare returns the counts and what formulas give, and builds the network if more is wanted.
func (a *assessment) prepare(build func() (*study.Study, error)) (Result, error) {
	bp := graph.BlueprintOf(a.job.shape)
	r := counted(bp)
	for _, pattern := range a.patterns {
		r.note(pattern.Warnings(bp)...)
		if scaling := pattern.Scaling(); scaling != "" {
			r.note(scaling)
		}
	}
	if a.only.has("distance") {
		if known, ok := distance.Shortcut(bp); ok {
			r.setDistance(known)
			a.hasFormula = true
		}
	}
	_, knownBisection := bisection.Shortcut(bp)
	a.hasFormula = a.hasFormula || knownBisection && a.only.has("bisection")
	if !bp.Provisional && !a.needsSearch(&r) && !a.only.has("structure", "bisection", "deadlock", "load", "cost", optimalGroup) {
		return r, nil
	}

	var err error
	if a.study, err = build(); input.IsInvalid(err) {
		a.unbuilt = err
		if a.hasFormula {
			r.note("only formulas give figures: " + err.Error())
		} else {
			r.reject(StatusSkipped, err.Error())
		}
		return r, nil
	} else if err != nil {
		return r, err
	}
	if bp.Provisional {
		r.setCounts(a.study.Graph.Count())
	}
	return r, nil
}
