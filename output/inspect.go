package output

import (
	"context"

	"toposweep/explorer"
	"toposweep/internal/review"
)

// maxInspected is the number of fronts past which those of the scenarios are left out.
const maxInspected = 64

// inspect looks closer at the recommendation of each front, while the sweep's files and prices
// are at hand. The findings are stored with the rows, so that a later report evaluates nothing.
func (r *Results) inspect(ctx context.Context, plan *explorer.Plan, options Options) error {
	fronts, err := explorer.Rank(r.Rows, explorer.CriteriaOf(r.Sweep))
	if err != nil {
		return err
	}
	r.inspections = map[string]explorer.Inspection{}
	for _, front := range review.AsSought(fronts, r.Sweep.Stress) {
		row := review.Recommended(front)
		if row == nil || len(fronts) > maxInspected && front.Scenario != review.BaseScenario {
			continue
		}
		inspection, err := plan.Inspect(ctx, row, options.Options)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case err != nil:
			options.Warn("the report has no bill or links for " + row.Topology + ": " + err.Error())
		default:
			r.inspections[row.ID] = inspection
		}
	}
	return nil
}
