package review

import (
	"slices"

	"toposweep/explorer"
)

// SoughtWorst reports whether a row that was evaluated with these stress patterns had a worst case sought.
// Otherwise its worst_throughput only repeats its throughput, and must not be shown as a worst case.
func SoughtWorst(r *explorer.Result, stress []string) bool {
	return len(stress) > 0 || r.Traffic == "adversary"
}

// WithoutWorst returns a copy of a row in which the worst case is null.
func WithoutWorst(r explorer.Result) explorer.Result {
	r.WorstThroughput, r.WorstThroughputGbps, r.WorstTraffic, r.WorstExact = nil, nil, nil, nil
	return r
}

// AsSought returns a sweep's fronts for reading. One in which no worst case was sought is replaced by
// a copy that has none. If that was an objective, the throughput that it repeats takes its place.
func AsSought(fronts []*explorer.Front, stress []string) []*explorer.Front {
	shown := slices.Clone(fronts)
	for i, front := range fronts {
		if !slices.ContainsFunc(front.Rows, func(r *explorer.Result) bool { return SoughtWorst(r, stress) }) {
			shown[i] = frontWithoutWorst(*front)
		}
	}
	return shown
}

func frontWithoutWorst(front explorer.Front) *explorer.Front {
	copies := make(map[*explorer.Result]*explorer.Result, len(front.Rows))
	for _, r := range front.Rows {
		copies[r] = new(WithoutWorst(*r))
	}
	copied := func(rows []*explorer.Result) (list []*explorer.Result) {
		for _, r := range rows {
			list = append(list, copies[r])
		}
		return list
	}
	front.Rows, front.Best, front.Shortlist = copied(front.Rows), copied(front.Best), copied(front.Shortlist)

	repeats := map[string]string{"worst_throughput": "throughput", "worst_throughput_gbps": "throughput_gbps"}
	objectives := slices.Clone(front.Objectives)
	for i, objective := range objectives {
		if name, ok := repeats[objective.Name]; ok {
			objectives[i].Column = Column(name)
		}
	}
	front.Objectives = distinct(objectives)
	return &front
}
