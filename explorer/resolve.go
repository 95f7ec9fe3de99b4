package explorer

import (
	"cmp"
	"context"

	"toposweep/costmodel"
	"toposweep/internal/protocol"
	"toposweep/internal/study"
	"toposweep/internal/workload"
	"toposweep/sweeps"
)

// resolve fills in a design's defaults, and checks its names. Nothing is built yet.
func (d Design) resolve(ctx context.Context) (*study.Design, *variant, error) {
	defaults := sweeps.New("")
	technology, err := costmodel.Load("", cmp.Or(d.Technology, defaults.Technologies[0]))
	if err != nil {
		return nil, nil, err
	}
	chain, err := protocol.Parse(d.Protocol)
	if err != nil {
		return nil, nil, err
	}
	v, err := newVariant(technology, chain, d.Settings, baseScenario, nil)
	if err != nil {
		return nil, nil, err
	}
	if d.Workload != "" {
		w, err := workload.Load("", d.Workload)
		if err != nil {
			return nil, nil, err
		}
		v.trainOn(w)
	}
	resolved, err := study.Resolve(ctx, d.Shape, v.technology, study.Choices{
		Routing: d.Routing, VCs: d.VCs, BufferFlits: d.BufferFlits,
		Traffic: d.Traffic, Protocol: d.Protocol, Effort: d.Effort, Seed: *cmp.Or(d.Seed, &defaults.Seed), Workers: d.Workers,
	})
	return resolved, v, err
}
