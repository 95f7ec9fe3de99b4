package explorer

import (
	"iter"
	"slices"

	"toposweep/sweeps"
)

// ledger finds the row of a design among those stored or just computed. A row
// holds if its id and its fingerprint match. One without a fingerprint, which
// failed or did not fit, stands in until there is a better one.
type ledger struct {
	plan   *Plan
	rows   map[rowKey]*Result
	minVCs map[routeKey]int
}

type (
	rowKey   struct{ id, fingerprint string }
	routeKey struct{ topology, routing, fingerprint string }
)

func newLedger(p *Plan) *ledger {
	return &ledger{plan: p, rows: map[rowKey]*Result{}, minVCs: map[routeKey]int{}}
}

func (l *ledger) add(rows []Result) {
	for i := range rows {
		r := &rows[i]
		key := rowKey{r.ID, orZero(r.Fingerprint)}
		if known := l.rows[key]; known != nil {
			keepRefined(r, known)
		}
		l.rows[key] = r
		l.minVCs[routeKey{r.Topology, orZero(r.Routing), key.fingerprint}] = int(orZero(r.MinVCs))
	}
}

// keepRefined gives a row what refinements have made of another copy of it, since parts are read in any order.
func keepRefined(r, known *Result) {
	for _, f := range refinements {
		if f.settled(known) && f.statusOf(r) != statusDone && f.statusOf(r) != statusRefused {
			f.copyColumns(r, known)
		}
	}
}

// rowsOf yields each design of a job with its row, or with nil. It leaves out a
// design with "min" VCs that is known to equal one with a listed number.
func (l *ledger) rowsOf(j *job) iter.Seq2[design, *Result] {
	name, c := j.shape.String(), l.plan.conditions
	return func(yield func(design, *Result) bool) {
		var last design
		var fingerprint string
		for d := range l.plan.designsOf(j) {
			if d.routing != last.routing || d.variant != last.variant {
				last, fingerprint = d, d.fingerprint(j, c)
			}
			row, repeat := l.find(name, d, fingerprint)
			if row == nil && !repeat {
				row, repeat = l.find(name, d, "")
			}
			if !repeat && !yield(d, row) {
				return
			}
		}
	}
}

func (l *ledger) find(name string, d design, fingerprint string) (row *Result, repeat bool) {
	if len(l.rows) == 0 {
		return nil, false
	}
	if d.vcs == sweeps.MinVCs {
		proved, routed := l.minVCs[routeKey{name, d.routing.Name(), fingerprint}]
		if !routed {
			return nil, false
		}
		d.vcs = d.routing.DefaultVCs(proved)
		if slices.Contains(l.plan.sweep.VCs, d.vcs) {
			return nil, true
		}
	}
	return l.rows[rowKey{d.id(name, l.plan.conditions), fingerprint}], false
}

// missing returns the designs of a job that have no row.
func (l *ledger) missing(j *job) []design {
	var designs []design
	for d, row := range l.rowsOf(j) {
		if row == nil {
			designs = append(designs, d)
		}
	}
	return designs
}

// assemble returns copies of the plan's rows, in the plan's order.
func (l *ledger) assemble() []Result {
	rows := make([]Result, 0, l.plan.designs)
	for _, j := range l.plan.jobs {
		for _, row := range l.rowsOf(j) {
			if row != nil {
				rows = append(rows, *row)
			}
		}
	}
	rows = append(rows, l.plan.refused...)
	for i := range rows {
		rows[i].Baseline = rows[i].Topology == l.plan.baseline
	}
	return rows
}
