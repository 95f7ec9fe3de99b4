package traffic

import (
	"slices"
	"sync"

	"toposweep/internal/graph"
)

// maxAtlasBytes bounds the charts that are kept on one graph.
const maxAtlasBytes = 80 << 20

// atlas keeps the charts of the routing that asked last, by their receivers' first endpoints.
type atlas struct {
	sync.Mutex
	owner  *chartTargets
	charts map[int32]*chart
}

// keepCharts makes later passes read the charts of the first, if all are likely to fit, and reports whether they do.
func (t *chartTargets) keepCharts(trial *chart) bool {
	const perInflow, perPlace = 16, 20
	if t.twins != nil || len(t.receivers)*(perInflow*len(trial.inflows)+perPlace*len(trial.origins)) > maxAtlasBytes {
		return false
	}
	type atlasKey struct{}
	kept, newCharter := graph.Derived(t.g, atlasKey{}, func() *atlas { return &atlas{} }), t.newCharter
	t.newCharter = func() charter {
		drawer := sync.OnceValue(newCharter)
		return func(to receiver) (*chart, error) {
			kept.Lock()
			defer kept.Unlock()
			if kept.owner != t {
				kept.owner, kept.charts = t, map[int32]*chart{}
			}
			if known := kept.charts[to.first]; known != nil {
				return known, nil
			}
			c, err := drawer()(to)
			if err != nil {
				return nil, err
			}
			kept.charts[to.first] = &chart{first: slices.Clone(c.first), inflows: slices.Clone(c.inflows), origins: slices.Clone(c.origins), graded: c.graded}
			return c, nil
		}
	}
	return true
}
