// Uniform traffic on a large shuffle-exchange network, from a sample of paths.
//
// Read a router's number as a circular tape of bits, with a head on bit 0. A shuffle moves the head,
// and an exchange flips the bit under it. A tour says which bits a path flips and where the head ends,
// and its shortest paths are the same from every router. A pair is joined by one tour for each place
// where the head may end, and the shortest of those carry its flow.
//
// So one sample of paths serves for every channel: lay each path so that one of its hops is that channel,
// and count it if no other tour of that pair is shorter. That is unbiased, and needs no search.
//
// The busiest channel is found by races, in which each round gives the busier third of the channels three times the
// paths. The first is among random channels, and each later one among those whose tapes are like the winners'.

package traffic

import (
	"cmp"
	"math/bits"
	"slices"

	"toposweep/internal/demand"
	"toposweep/internal/graph"
	"toposweep/internal/work"
)

const (
	// The first race starts with so many channels, and so many paths for each. A later one starts with laterPaths.
	entrants, firstPaths, laterPaths = 6000, 256, 2304
	// A race ends at racePaths. Its winners breed the next, and those of the last get allPaths.
	racePaths, allPaths = 20736, 1 << 17
	winners, mostRaces  = 16, 6
	// shuffleError covers that of all paths, whose standard error is 0.7%, and a busier channel that no race has found.
	shuffleError      = 0.03
	shuffleOperations = 1.5e9
	// leastTape keeps the few routers with fewer than three links from mattering.
	leastTape = 10
)

// shuffleSample returns nil unless the network is a shuffle-exchange network, with endpoints on all routers alike.
func shuffleSample(b work.Budget, g *graph.Graph, d *demand.Demand) *sample {
	t := tape{length: bits.Len(uint(g.Routers())) - 1}
	if t.length < leastTape || !t.wires(g) || !isEvenlySpread(d) {
		return nil
	}
	return &sample{operations: shuffleOperations + float64(50*g.Channels()), run: func() (carried, error) {
		load, err := newTours(t).loads(b, g)
		if err != nil {
			return carried{}, err
		}
		return roughly(load, d.Scale*d.From[0]*d.To[0], byPaths, shuffleError), nil
	}}
}

// wires reports whether the network has exactly the tape's moves for its channels.
func (t tape) wires(g *graph.Graph) bool {
	if g.Routers() != 1<<t.length {
		return false
	}
	for router := range int32(g.Routers()) {
		row := []int32{t.after(router, forward), t.after(router, backward), t.after(router, flip)}
		slices.Sort(row)
		row = slices.DeleteFunc(slices.Compact(row), func(next int32) bool { return next == router })
		if !slices.Equal(row, g.Neighbours(router)) {
			return false
		}
	}
	return true
}

// loads returns those of one unit between each pair. The busiest channel has its own, and the others those of random ones.
func (t *tours) loads(b work.Budget, g *graph.Graph) ([]float64, error) {
	// Reading the tape the other way round keeps the loads, so the backward hops have those of the forward ones.
	var usual [moves][]float64
	busiest, top := 0.0, int32(0)
	for _, m := range []move{forward, flip} {
		r := &race{tours: t, b: b, marked: m, entered: map[int32]*entrant{}}
		winner, err := r.busiest(busiest)
		if err != nil {
			return nil, err
		}
		if winner.load() > busiest {
			busiest = winner.load()
			top, _ = g.Between(winner.router, t.after(winner.router, m))
		}
		usual[m] = r.usual
	}
	usual[backward] = usual[forward]
	load := make([]float64, g.Channels())
	for router := range int32(g.Routers()) {
		for m, loads := range usual {
			if channel, end := g.Between(router, t.after(router, move(m))); channel < end {
				load[channel] = loads[int(router)%len(loads)]
			}
		}
	}
	routers := float64(g.Routers())
	fitUnder(load, busiest*(1-1e-3), t.meanHops(b.Random("pairs", 0))*routers*routers)
	load[top] = busiest
	return load, nil
}

// fitUnder scales noisy loads so that they have a known total, once they are cut off at a known top.
func fitUnder(load []float64, top, total float64) {
	const rounds = 6
	for range rounds {
		scale := total / demand.Total(load)
		for c := range load {
			load[c] = min(top, load[c]*scale)
		}
	}
}

// race compares the channels that one move takes.
type race struct {
	*tours
	b       work.Budget
	marked  move
	paths   []tapePath
	entered map[int32]*entrant
	// usual has the loads of the random channels.
	usual []float64
}

// entrant is the channel from a router, with what the first so many paths bring to it.
type entrant struct {
	router int32
	paths  int
	sum    float64
}

func (e *entrant) load() float64 { return e.sum / float64(e.paths) }

// busiest gives up early if no channel seems to come near a load that is already known.
func (r *race) busiest(known float64) (*entrant, error) {
	const near = 0.9
	random := r.b.Random("paths", int(r.marked))
	r.paths = r.draw(random, r.marked, racePaths)
	var field []*entrant
	for range entrants {
		field = r.enter(field, random.Int32()&r.all())
	}
	first := slices.Clone(field)
	field, err := r.run(field, firstPaths, known*near)
	for _, e := range first {
		r.usual = append(r.usual, e.load())
	}
	if err != nil || field[0].load() < known*near {
		return field[0], err
	}
	for races := 1; races < mostRaces && err == nil; races++ {
		leader := field[0]
		for _, e := range field {
			field = r.enter(field, r.after(e.router, forward), r.after(e.router, backward))
			for bit := range r.length {
				field = r.enter(field, e.router^1<<bit)
			}
		}
		if field, err = r.run(field, laterPaths, 0); field[0] == leader && races > 1 {
			break
		}
	}
	r.paths = append(r.paths, r.draw(random, r.marked, allPaths-racePaths)...)
	err = cmp.Or(err, r.rank(field, allPaths))
	return field[0], err
}

// enter adds the routers that have not yet raced. Flipping all bits keeps the loads, so the lower of two such stands for both.
func (r *race) enter(field []*entrant, routers ...int32) []*entrant {
	for _, router := range routers {
		router = min(router, r.all()-router)
		if r.entered[router] == nil && r.after(router, r.marked) != router {
			r.entered[router] = &entrant{router: router}
			field = append(field, r.entered[router])
		}
	}
	return field
}

// run returns the winners, the busiest first. It ends early if that is below a load.
func (r *race) run(field []*entrant, paths int, least float64) ([]*entrant, error) {
	const thinning = 3
	for ; ; paths *= thinning {
		err := r.rank(field, paths)
		if err != nil || paths >= racePaths || field[0].load() < least {
			return field[:min(len(field), winners)], err
		}
		field = field[:min(len(field), max(winners, len(field)/thinning))]
	}
}

// rank gives each entrant at least so many paths, and sorts them.
func (r *race) rank(field []*entrant, paths int) error {
	err := work.For(r.b, len(field), func(i int) {
		if e := field[i]; e.paths < paths {
			e.sum += r.carried(r.paths[e.paths:paths], e.router)
			e.paths = paths
		}
	})
	slices.SortFunc(field, func(a, b *entrant) int {
		return cmp.Or(cmp.Compare(b.load(), a.load()), cmp.Compare(a.router, b.router))
	})
	return err
}
