package explorer

import (
	"slices"
	"strings"

	"toposweep/sweeps"
)

// refinements lists every refinement, in the order in which they run.
var refinements = []*refinement{&simulating, &damaging}

// refinement is a stage that adds dear figures, such as simulated ones, to the
// candidates that it picks. It picks by fronts in which cheap figures stand in
// for the dear ones, so no refinement depends on another.
type refinement struct {
	name string
	// table is the sweep file's table that asks for it, and asked reports whether a sweep has that.
	table string
	asked func(*sweeps.Sweep) bool
	// fills is the group of columns that it fills. state points at two of them: a
	// row's status in this stage, and the reason for any status but done, or for a figure that is missing.
	fills string
	state func(*Result) (status, reason **string)
	// standIn sets the group's figures from the calculated ones.
	standIn func(*Result)
	// picks returns, for the candidates of one front, why each is passed over, or "" for one that is picked.
	picks func(*Plan, *Front) func(*Result) string
	// tasks lists the work on the picked designs of one shape. A task fills the rows that are pending.
	tasks func(*refinement, *Plan, *job, []picked) []*task
	// operations estimates the work on all designs of one shape, were they picked.
	operations func(*Plan, *job) float64
}

// stageStatus is what a refinement has made of a row.
type stageStatus string

const (
	// statusDone is that of a row with the stage's figures.
	statusDone stageStatus = "done"
	// statusPassedOver is that of a candidate which was not picked.
	statusPassedOver stageStatus = "passed-over"
	// statusRefused is that of a design which the stage's engine cannot take.
	statusRefused stageStatus = "refused"
	// statusAbandoned is that of work which failed or did not fit. The next run tries again.
	statusAbandoned stageStatus = "abandoned"
)

// picked is a design that a refinement has picked, with a copy of its row.
type picked struct {
	design
	row Result
	// pending says that the row has yet to be filled.
	pending bool
}

func (p *Plan) refinements() []*refinement {
	return slices.DeleteFunc(slices.Clone(refinements), func(f *refinement) bool { return !f.asked(&p.sweep) })
}

// refinementOf returns the refinement that fills a column, or nil.
func refinementOf(column Column) *refinement {
	for _, f := range refinements {
		if f.fills == column.Group {
			return f
		}
	}
	return nil
}

func (f *refinement) stage(p *Plan) stage {
	return stage{name: f.name, tasks: f.allTasks, operations: func() float64 { return f.forecast(p) }}
}

func (f *refinement) allTasks(r *run) ([]*task, error) {
	reasons, err := f.reasons(r.Plan, r.ledger.assemble())
	if err != nil {
		return nil, err
	}
	var tasks []*task
	for _, j := range r.jobs {
		var picks []picked
		for d, row := range r.ledger.rowsOf(j) {
			if reason, candidate := reasons[row.ID]; candidate && reason == "" {
				d.vcs = int(*row.VCs)
				picks = append(picks, picked{design: d, row: *row, pending: !f.settled(row)})
			}
		}
		if len(picks) > 0 {
			tasks = append(tasks, f.tasks(f, r.Plan, j, picks)...)
		}
	}
	return tasks, nil
}

// forecast assumes that as many designs are picked as the first stage has, times a share seen in the ready-made sweeps.
func (f *refinement) forecast(p *Plan) (operations float64) {
	const usuallyPicked = 0.7
	for _, j := range p.jobs {
		operations += usuallyPicked * f.operations(p, j)
	}
	return operations
}

// reasons gives, by id, why each candidate is passed over, or "" if it is picked.
func (f *refinement) reasons(p *Plan, rows []Result) (map[string]string, error) {
	fronts, err := p.rankWithStandIns(rows)
	reasons := map[string]string{}
	for _, front := range fronts {
		reason := f.picks(p, front)
		for _, r := range front.Rows {
			if r.ExcludedBy == nil {
				reasons[r.ID] = reason(r)
			}
		}
	}
	return reasons, err
}

// rankWithStandIns ranks copies of the rows, with calculated figures in place of refined ones.
func (p *Plan) rankWithStandIns(rows []Result) ([]*Front, error) {
	rows = slices.Clone(rows)
	for i := range rows {
		rows[i] = p.withStandIns(rows[i])
	}
	return Rank(rows, CriteriaOf(&p.sweep))
}

func (p *Plan) withStandIns(row Result) Result {
	for _, f := range refinements {
		f.forget(&row)
		if f.asked(&p.sweep) {
			f.standIn(&row)
		}
	}
	return row
}

// keepPicked makes the rows the same whatever an earlier sweep in the folder picked.
func (f *refinement) keepPicked(p *Plan, rows []Result) (err error) {
	var reasons map[string]string
	if f.asked(&p.sweep) {
		reasons, err = f.reasons(p, rows)
	}
	for i := range rows {
		r := &rows[i]
		reason, candidate := reasons[r.ID]
		if !candidate {
			f.forget(r)
		} else if reason != "" {
			f.leaveOut(r, statusPassedOver, reason)
		}
	}
	return err
}

func (f *refinement) statusOf(r *Result) stageStatus {
	status, _ := f.state(r)
	return stageStatus(orZero(*status))
}

// settled reports whether the stage has worked on the row.
func (f *refinement) settled(r *Result) bool {
	status := f.statusOf(r)
	return status != "" && status != statusPassedOver
}

// finish clears what an earlier run left in a row, and marks it done. The caller then sets its figures.
func (f *refinement) finish(r *Result) {
	f.forget(r)
	status, _ := f.state(r)
	*status = new(string(statusDone))
}

// leaveOut says why a row has none of the stage's figures.
func (f *refinement) leaveOut(r *Result, why stageStatus, text string) {
	f.forget(r)
	status, reason := f.state(r)
	*status, *reason = new(string(why)), &text
}

// forget takes all of the stage's columns out of a row.
func (f *refinement) forget(r *Result) {
	if f.statusOf(r) != "" {
		f.copyColumns(r, &Result{})
	}
}

func (f *refinement) copyColumns(to, from *Result) {
	for _, column := range columns() {
		if column.Group == f.fills {
			column.copy(to, from)
		}
	}
}

// noteReasons repeats the stages' reasons at the end of a finished row's notes, where those of all null figures are.
func noteReasons(r *Result) {
	for _, f := range refinements {
		if _, reason := f.state(r); *reason != nil {
			r.note(**reason)
		}
	}
}

// withdrawReasons undoes noteReasons in a stored row.
func withdrawReasons(r *Result) {
	for _, f := range slices.Backward(refinements) {
		if _, reason := f.state(r); *reason != nil {
			notes := strings.TrimSuffix(orZero(r.Notes), **reason)
			r.Notes = orNull(strings.TrimSuffix(notes, noteSeparator))
		}
	}
}
