package explorer

import (
	"cmp"
	"context"
	"math"
	"time"

	"toposweep/internal/graph"
	"toposweep/internal/input"
	"toposweep/internal/invent"
	"toposweep/internal/machine"
	"toposweep/internal/study"
	"toposweep/internal/work"
	"toposweep/topology"
)

// Invention asks for a network with the least diameter, and then the least mean distance.
// On a grid it asks for the fewest hops, with a wide bisection.
type Invention struct {
	// Routers may be 0 where there is a grid. Degree is the most links on a router.
	Routers, Degree int
	// EndpointsPerRouter is 1 if 0. It has no bearing on the search.
	EndpointsPerRouter int
	// Columns and Rows put the routers on a grid. With a Reach or OneWay, it is by default the squarest.
	Columns, Rows int
	// Reach is the longest link, in pitches of the grid, as the crow flies. With nil there is no limit.
	Reach *float64
	// OneWay gives each router Degree links in, and as many out.
	OneWay bool

	// The search ends after Time, if that is not 0, or after Effort operations, if that is not nil.
	// With neither, only the context ends it. It ends early with a network that none can beat.
	Time   time.Duration
	Effort *int64
	// Seed is 1 if nil. It and the effort fix the network, whatever the workers and the processor.
	Seed *uint64
	// Workers defaults to all cores.
	Workers int
	// Progress, if set, is called many times a second.
	Progress func(InventionProgress)
}

// InventionProgress has the search's own figures of its best network so far. On a large grid they may be estimates, or 0.
type InventionProgress struct {
	// Routers may be a few less than were asked for. The rest are then spliced in at the end, which may raise the diameter.
	Routers      int
	Diameter     int
	MeanDistance float64
	Evaluations  int64
}

// Invented is the best network of a search.
type Invented struct {
	// Shape has the positions and the symmetry that it was built with.
	Shape topology.Shape
	// Columns and Rows are 0 without a grid.
	Columns, Rows int
	// Result has the counts and the distances, and on a grid the bisection, as [Evaluate] finds them.
	Result Result
	// No network of these routers and this degree goes under the Moore bounds, whatever its reach.
	MooreDiameter     int
	MooreMeanDistance float64
	// Effort, given to the same Invention without a Time, makes this network again.
	Effort int64
	// Evaluations counts the graphs whose distances were searched.
	Evaluations int64
}

// Invent searches for a network. If the context ends, it returns the best so far, with the context's error.
func Invent(ctx context.Context, in Invention) (Invented, error) {
	problem, err := in.problem()
	if err != nil {
		return Invented{}, err
	}
	perRouter := cmp.Or(in.EndpointsPerRouter, 1)
	if most := graph.MaxEndpoints / problem.Routers; perRouter < 1 || perRouter > most {
		return Invented{}, input.Errorf("%d routers can have from 1 to %d endpoints each, not %d", problem.Routers, most, perRouter)
	}
	shared, perCore := problem.Bytes()
	fitting, err := study.Memory{Shared: shared, PerCore: perCore}.Cores(int64(input.MemoryBudget()))
	if err != nil {
		return Invented{}, input.Errorf("the search is too large: %w", err)
	}
	b := work.Budget{
		Context: ctx, Cores: work.NewCores(max(1, cmp.Or(in.Workers, machine.Cores())) - 1), MaxCores: fitting,
		Effort: work.Effort(*cmp.Or(in.Effort, new(int64(work.Exact)))), Seed: *cmp.Or(in.Seed, new(uint64(1))),
	}
	if in.Time != 0 {
		var stop context.CancelFunc
		b.Context, stop = context.WithTimeout(ctx, in.Time)
		defer stop()
	}
	g, status := invent.Search(b, problem, func(s invent.Status) {
		if in.Progress != nil {
			in.Progress(InventionProgress{s.Routers, s.Diameter, s.Mean, s.Evaluations})
		}
	})
	origin := digest(problem.Routers, problem.Degree, problem.Grid, b.Seed, status.Effort, perRouter)
	g.Attach(func(int32) int { return perRouter })
	found := Invented{Shape: inventedShape(g, origin), Effort: int64(status.Effort), Evaluations: status.Evaluations}
	found.MooreDiameter, found.MooreMeanDistance = problem.Moore()
	recount := Design{Shape: found.Shape, Only: []string{"distance"}, Workers: in.Workers}
	if grid := problem.Grid; grid != nil {
		found.Columns, found.Rows = grid.Width, grid.Height
		recount.Only = append(recount.Only, "bisection")
	}
	evaluation, err := Evaluate(context.WithoutCancel(ctx), recount)
	if err != nil {
		return Invented{}, err
	}
	found.Result = evaluation.Result
	return found, ctx.Err()
}

func (in Invention) problem() (invent.Problem, error) {
	p := invent.Problem{Routers: in.Routers, Degree: in.Degree}
	grid := &invent.Grid{Width: in.Columns, Height: in.Rows, Reach: *cmp.Or(in.Reach, new(math.Inf(1))), OneWay: in.OneWay}
	hasSides := in.Columns != 0 || in.Rows != 0
	if hasSides {
		routers := float64(in.Columns) * float64(in.Rows)
		switch {
		case min(in.Columns, in.Rows) < 1 || routers > graph.MaxRouters:
			return p, input.Errorf("a grid has from 2 to %s routers, and one of %dx%d has not", input.Figure(graph.MaxRouters), in.Columns, in.Rows)
		case in.Routers != 0 && float64(in.Routers) != routers:
			return p, input.Errorf("a grid of %dx%d has %s routers, not %d", in.Columns, in.Rows, input.Figure(routers), in.Routers)
		}
		p.Routers, p.Grid = int(routers), grid
	} else if (in.Reach != nil || in.OneWay) && p.Routers > 0 && p.Routers <= graph.MaxRouters {
		grid.Width, grid.Height = invent.SquarestGrid(p.Routers)
		p.Grid = grid
	}
	return p, p.Check()
}

// inventedShape names a graph by the digest of all that fixes it.
func inventedShape(g *graph.Graph, origin string) topology.Shape {
	return graph.Seal[topology.Shape](&graph.Blueprint{
		Name: "invention-" + origin, Family: "custom", Traits: g.Traits, Counts: g.Count(), Digest: origin,
		Build: func() (*graph.Graph, error) { return g.WithTraits(g.Traits), nil },
	})
}
