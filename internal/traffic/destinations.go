package traffic

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"sync/atomic"

	"gonum.org/v1/gonum/floats"

	"toposweep/internal/demand"
	"toposweep/internal/graph"
	"toposweep/internal/routing"
	"toposweep/internal/work"
)

// engine routes a demand, a batch of destinations at a time.
type engine struct {
	method string
	// width is the most destinations in a batch. If arrange is set, it orders them into good batches.
	width   int
	arrange func(destinations []int32) []int32
	// least is a number of operations that a batch is sure to take.
	least float64
	start func() worker
	// A worker's load has so many spare entries after those of the channels. If there are any, fold adds them to the channels.
	spare int
	fold  func(load, spare []float64)
}

// worker is an engine's state on one core.
type worker interface {
	// route adds the flows to a batch of destinations to load, and counts its operations.
	route(batch []int32, load []float64) (operations float64, err error)
}

// plan is an engine with its batches, and about how many operations they take.
type plan struct {
	engine
	batches    [][]int32
	operations float64
}

// slight is a number of operations that is not worth estimating or sharing out.
const slight = 2e6

// carryByDestination routes one destination of each orbit, with the engine that a trial finds quickest.
func carryByDestination(b work.Budget, g *graph.Graph, r routing.Routing, d *demand.Demand, enginesFor func(*demand.Demand) []engine) (carried, error) {
	reduced, symmetries := reduce(g, r, d)
	best, err := choose(b, g, reduced, enginesFor(reduced))
	if err != nil {
		return carried{}, err
	}
	operations := best.operations + averagingOperations(g, symmetries)
	if s := sampleFor(b, g, r, d, operations); s != nil {
		if load, err := s.run(); !errors.Is(err, errUnfit) {
			return load, err
		}
	}
	if !b.Allows(operations) {
		return carried{}, tooMuch(b, operations)
	}
	load, err := best.run(b, g)
	if err != nil {
		return carried{}, err
	}
	if symmetries == nil {
		return scaled(load, d.Scale, best.method), nil
	}
	if err := average(b, g, symmetries, load); err != nil {
		return carried{}, err
	}
	return scaled(load, d.Scale, bySymmetry), nil
}

// choose tries a few batches with each engine that could be the quickest and within the effort.
func choose(b work.Budget, g *graph.Graph, d *demand.Demand, engines []engine) (plan, error) {
	best := plan{operations: math.Inf(1)}
	// No engine takes much longer than this.
	most := 20 * float64(len(d.Destinations)) * float64(g.Routers()+g.Channels())
	for _, e := range engines {
		p := plan{engine: e, operations: e.least * math.Ceil(float64(len(d.Destinations))/float64(e.width))}
		if p.operations < best.operations && b.Allows(p.operations) {
			destinations := d.Destinations
			if e.arrange != nil {
				destinations = e.arrange(destinations)
			}
			p.batches = slices.Collect(slices.Chunk(destinations, e.width))
			if most < slight || len(destinations) <= 2 {
				p.operations = most
				return p, nil
			}
			if err := p.try(b, g); err != nil {
				return plan{}, err
			}
		}
		if p.operations < best.operations {
			best = p
		}
	}
	return best, nil
}

// try estimates the operations from a few batches. It stops early where the outcome is plain.
func (p *plan) try(b work.Budget, g *graph.Graph) error {
	w, load := p.start(), make([]float64, g.Channels()+p.spare)
	spent := 0.0
	for i, batch := range work.Spaced(p.batches, min(16, 1+len(p.batches)/128)) {
		operations, err := w.route(batch, load)
		if err = cmp.Or(err, b.Context.Err()); err != nil {
			return err
		}
		spent += operations
		p.operations = spent / float64(i+1) * float64(len(p.batches))
		// Wide batches are much alike.
		if spent > 10*slight && (p.width > 1 || !b.Allows(p.operations/4)) {
			break
		}
	}
	return nil
}

// run routes all batches, and returns the load of each channel.
func (p plan) run(b work.Budget, g *graph.Graph) ([]float64, error) {
	sum, err := p.sum(b, g.Channels()+p.spare)
	if p.spare == 0 {
		return sum, err
	}
	load := slices.Clone(sum[:g.Channels()])
	p.fold(load, sum[g.Channels():])
	return load, err
}

// sum cuts the batches into parts by their operations alone, and adds the
// parts' loads in order, so the sums do not depend on the cores.
func (p plan) sum(b work.Budget, entries int) ([]float64, error) {
	sum := make([]float64, entries)
	parts := 1
	for 2*parts <= min(len(p.batches), 256) && p.operations/float64(2*parts) > slight+60*float64(len(sum)) {
		parts *= 2
	}
	if parts == 1 {
		return sum, routeAll(b, p.start(), p.batches, sum)
	}
	type state struct {
		worker
		load []float64
	}
	var failure atomic.Pointer[error]
	added := make([]chan struct{}, parts+1)
	for i := range added {
		added[i] = make(chan struct{})
	}
	close(added[0])
	_, err := work.Each(b, parts, func() *state { return &state{} }, func(s *state, part int) {
		defer close(added[part+1])
		if failure.Load() != nil {
			return
		}
		if s.worker == nil {
			*s = state{p.start(), make([]float64, len(sum))}
		}
		err := routeAll(b, s.worker, p.batches[part*len(p.batches)/parts:(part+1)*len(p.batches)/parts], s.load)
		<-added[part]
		if err != nil {
			failure.CompareAndSwap(nil, &err)
		} else if failure.Load() == nil {
			floats.Add(sum, s.load)
			clear(s.load)
		}
	})
	if first := failure.Load(); first != nil {
		err = *first
	}
	return sum, err
}

func routeAll(b work.Budget, w worker, batches [][]int32, load []float64) error {
	for _, batch := range batches {
		if _, err := w.route(batch, load); cmp.Or(err, b.Context.Err()) != nil {
			return cmp.Or(err, b.Context.Err())
		}
	}
	return nil
}
