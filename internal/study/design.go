package study

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"toposweep/costmodel"
	"toposweep/internal/demand"
	"toposweep/internal/graph"
	"toposweep/internal/input"
	"toposweep/internal/machine"
	"toposweep/internal/protocol"
	"toposweep/internal/routing"
	"toposweep/internal/work"
	"toposweep/topology"
)

// The largest numbers that a design may name. They keep every product of counts in 63 bits.
const (
	MaxVCs         = 1 << 24
	MaxBufferFlits = 1 << 20
)

// Choices is a design as a user names it. Zero values are the defaults, but a Seed of 0 is that seed.
type Choices struct {
	Routing          string
	VCs, BufferFlits int
	Traffic, Effort  string
	Protocol         string
	Seed             uint64
	Workers          int
}

// Design is one design with its names checked and looked up. Nothing is built yet.
type Design struct {
	Budget     work.Budget
	Shape      topology.Shape
	Technology costmodel.Technology
	Routing    routing.Spec
	// Traffic is that of the requests, if there is a Protocol. The Routing is under it too.
	Traffic  demand.Pattern
	Protocol protocol.Chain
	// VCs is 0 for the fewest that are proved safe: see Route.VCs.
	VCs, BufferFlits int
	// Reserve is the bytes that the caller needs beside the engines.
	Reserve int64
}

// Resolve checks the choices against the shape.
func Resolve(ctx context.Context, shape topology.Shape, technology costmodel.Technology, choices Choices) (*Design, error) {
	bp := graph.BlueprintOf(shape)
	if bp == nil {
		return nil, input.Errorf("the design has no shape")
	}
	if err := CheckBuffers(choices.VCs, choices.BufferFlits); err != nil {
		return nil, err
	}
	effort, err := work.ParseEffort(cmp.Or(choices.Effort, "normal"))
	if err != nil {
		return nil, err
	}
	d := &Design{
		Budget: work.Budget{
			Context: ctx, Effort: effort, Seed: choices.Seed,
			Cores: work.NewCores(max(1, cmp.Or(choices.Workers, machine.Cores())) - 1), // the caller is on the first
		},
		Shape: shape, Technology: technology, Routing: routing.Usual(bp),
		VCs: choices.VCs, BufferFlits: cmp.Or(choices.BufferFlits, technology.BufferFlits()),
	}
	if choices.Routing != "" && choices.Routing != "usual" {
		if d.Routing, err = routing.Parse("", choices.Routing); err != nil {
			return nil, err
		}
		if err := d.Routing.Check(bp); err != nil {
			return nil, err
		}
	}
	if d.Protocol, err = protocol.Parse(choices.Protocol); err != nil {
		return nil, err
	}
	d.Routing = d.Routing.Under(d.Protocol).For(d.VCs)
	if d.Traffic, err = demand.Parse("", cmp.Or(choices.Traffic, "uniform")); err != nil {
		return nil, err
	}
	d.Traffic = TrafficIn(technology, Requests(d.Traffic, d.Protocol))
	return d, d.Traffic.Check(bp)
}

// CheckBuffers refuses a number of VCs or a depth past its limit. 0 is the default of each.
func CheckBuffers(vcs, flits int) error {
	if vcs < 0 || vcs > MaxVCs {
		return input.Errorf("%d VCs: expected 1 to %d", vcs, MaxVCs)
	}
	if flits < 0 || flits > MaxBufferFlits {
		return input.Errorf("buffers of %d flits: expected 1 to %d", flits, MaxBufferFlits)
	}
	return nil
}

// Build builds the design's network, unless it would not fit this machine.
func (d *Design) Build() (*Study, error) {
	budget := d.Budget
	memory := MemoryOf(graph.BlueprintOf(d.Shape), d.Routing)
	memory.Shared += d.Reserve
	var err error
	if budget.MaxCores, err = memory.Cores(machine.Memory()); err != nil {
		return nil, input.Errorf("%s: %w", d.Shape, err)
	}
	return Build(budget, d.Shape)
}

// Apply changes some of a technology's constants.
func Apply(technology costmodel.Technology, settings map[string]string) (costmodel.Technology, error) {
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		var err error
		if technology, err = technology.With(key, settings[key]); err != nil {
			return technology, err
		}
	}
	return technology, nil
}
