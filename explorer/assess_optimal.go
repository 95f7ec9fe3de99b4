package explorer

import (
	"fmt"
	"slices"

	"toposweep/internal/filter"
)

// optimalGroup is dear, so it is computed only where it is asked for.
const optimalGroup = "optimal"

// namesGroup reports whether an objective or the condition names a column of a group.
func (c Criteria) namesGroup(group string) bool {
	return slices.ContainsFunc(slices.Concat(c.Minimize, c.Maximize, filter.Names(c.Where)), func(name string) bool {
		column, err := ColumnNamed(name)
		return err == nil && column.Group == group
	})
}

// addOptimal bounds the load of the traffic under the best routing.
func (a *assessment) addOptimal(r *Result, d design) error {
	if a.study == nil || !a.only.has(optimalGroup) {
		return nil
	}
	bounds, err := a.study.OptimalLoad(d.routing.For(d.vcs), a.patternsOn(d.variant)[0], d.variant.messages)
	if err != nil {
		return r.noteDeclined("optimal load", err)
	}
	r.OptimalLoadLower, r.OptimalLoadUpper = figure(bounds.Lower), figure(bounds.Upper)
	if !bounds.Close() {
		r.note(fmt.Sprintf("the search for the optimal load ended with its bounds %.1f%% apart", 100*bounds.Gap()))
	}
	return nil
}
