// Under dimension order, a packet's trip along one axis depends on nothing but
// its two ends: it runs on the line whose earlier coordinates are the
// destination's and whose later ones are the source's. A trip is a range of that
// line's links, so it takes two entries in an array of differences, and one
// running sum along the axis gives all loads.

package traffic

import (
	"slices"

	"toposweep/internal/demand"
	"toposweep/internal/graph"
	"toposweep/internal/routing"
	"toposweep/internal/work"
)

// gridRule is a variant of dimension order.
type gridRule struct {
	// downward takes the highest dimension first.
	downward bool
	// cut lets no packet go straight through coordinate 0 of a ring.
	cut bool
}

// gridRules returns the variants that share the flow evenly, or nil if the paths are of another kind.
func gridRules(t *graph.Traits, paths routing.Paths) []gridRule {
	switch {
	case paths == routing.DimensionOrder, paths == routing.EveryShortestHop && hasOneAxis(t):
		return []gridRule{{}}
	case paths == routing.CutDimensionOrder:
		return []gridRule{{cut: true}}
	case paths == routing.BothDimensionOrders:
		return []gridRule{{}, {downward: true}}
	}
	return nil
}

func hasOneAxis(t *graph.Traits) bool {
	if t.Grid == nil || t.Grid.Twisted {
		return false
	}
	linked := slices.DeleteFunc(slices.Clone(t.Grid.Axes), func(a graph.Axis) bool { return a.Size == 1 })
	return len(linked) <= 1
}

// carryByDimension splits the demand evenly among the rules. Axes share no channel, so they run side by side.
func carryByDimension(b work.Budget, g *graph.Graph, r routing.Routing, d *demand.Demand) (carried, error) {
	axes, rules := g.Grid.Axes, gridRules(&g.Traits, routing.PathsOf(r))
	operations := 10 * float64(g.Channels())
	if d.From == nil {
		operations += 15 * d.Pairs * float64(len(axes)*len(rules))
	}
	if !b.Allows(operations) {
		return carried{}, tooMuch(b, operations)
	}
	load := make([]float64, g.Channels())
	newSweep := func() *axisSweep {
		return &axisSweep{g: g, load: load, plus: make([]float64, g.Routers()), minus: make([]float64, g.Routers())}
	}
	_, err := work.Each(alone(b, operations), len(axes), newSweep, func(s *axisSweep, index int) {
		if axes[index].Size == 1 {
			return
		}
		s.kind, s.size, s.stride = axes[index].Kind, int32(axes[index].Size), 1
		for _, lower := range axes[:index] {
			s.stride *= int32(lower.Size)
		}
		for _, s.gridRule = range rules {
			if d.From != nil {
				s.addProduct(d.From, d.To)
			} else {
				_ = d.Each(b, s.addFlow) // Each returns the same error
			}
		}
		s.finish()
	})
	return scaled(load, d.Scale/float64(len(rules)), byDimension), err
}

// axisSweep loads the channels of one axis.
type axisSweep struct {
	gridRule
	g            *graph.Graph
	load         []float64
	kind         graph.AxisKind
	size, stride int32
	// plus and minus belong to the link from each router to the next along the
	// axis. They hold how much more it carries, each way, than the link before it.
	plus, minus []float64
}

func (s *axisSweep) addFlow(source, destination int32, amount float64) {
	stride, size := uint32(s.stride), uint32(s.size)
	from, to := uint32(source)/stride, uint32(destination)/stride
	x, y := from%size, to%size
	if x == y {
		return
	}
	line := (from-x)*stride + uint32(destination) - to*stride
	if s.downward {
		line = (to-y)*stride + uint32(source) - from*stride
	}
	s.addTrip(int32(line), int32(x), int32(y), amount)
}

// addTrip sends an amount from coordinate x to another, y, on the line that starts at the given router.
func (s *axisSweep) addTrip(line, x, y int32, amount float64) {
	if s.kind == graph.Clique {
		s.addBetween(line+x*s.stride, line+y*s.stride, amount)
		return
	}
	plus := plusShare(s.kind, s.cut, s.size, x, y)
	if plus > 0 {
		s.addRange(s.plus[line:], x, y, float64(plus*amount))
	}
	if plus < 1 {
		s.addRange(s.minus[line:], y, x, float64((1-plus)*amount))
	}
}

// plusShare returns how much of a trip from coordinate x to y goes the plus way.
func plusShare(kind graph.AxisKind, cut bool, size, x, y int32) float64 {
	ahead := y - x
	if ahead < 0 {
		ahead += size
	}
	forward := 2*ahead < size
	switch {
	case kind == graph.OneWayRing:
		forward = true
	case kind == graph.Line, cut && x != 0 && y != 0:
		forward = y > x
	case 2*ahead == size:
		return 0.5
	}
	if forward {
		return 1
	}
	return 0
}

// addRange loads the links from first up to end, round the wrap if end is lower.
func (s *axisSweep) addRange(differences []float64, first, end int32, amount float64) {
	differences[first*s.stride] += amount
	differences[end*s.stride] -= amount
	if end < first {
		differences[0] += amount
	}
}

func (s *axisSweep) addBetween(from, to int32, amount float64) {
	first, end := s.g.Between(from, to)
	for c := first; c < end; c++ {
		s.load[c] += amount / float64(end-first)
	}
}

// addProduct sums the senders over the dimensions that are done, and the
// receivers over those still to come. That leaves a product on each line.
func (s *axisSweep) addProduct(from, to []float64) {
	if s.downward {
		from, to = to, from
	}
	size, stride := int(s.size), int(s.stride)
	// Both are laid out line by line: byHigher for each setting of the higher coordinates, byLower of the lower.
	byHigher, byLower := make([]float64, len(from)/stride), make([]float64, stride*size)
	for i := range byHigher {
		byHigher[i] = demand.Total(from[i*stride:][:stride])
		x := i % size
		for lower, weight := range to[i*stride:][:stride] {
			byLower[lower*size+x] += weight
		}
	}
	sums := make([]float64, 2*(size+1))
	for higher := 0; higher < len(byHigher); higher += size {
		for lower := range stride {
			senders, receivers := byHigher[higher:][:size], byLower[lower*size:][:size]
			if s.downward {
				senders, receivers = receivers, senders
			}
			s.addLine(int32(higher*stride+lower), senders, receivers, sums)
		}
	}
}

// addLine sends from[x]*to[y] from each x to each y.
func (s *axisSweep) addLine(line int32, from, to, scratch []float64) {
	first := int32(0)
	switch {
	case s.kind == graph.Clique:
		for x := range s.size {
			for y := range s.size {
				if x != y {
					s.addTrip(line, x, y, from[x]*to[y])
				}
			}
		}
		return
	case s.kind == graph.Ring && s.cut:
		first = 1
		for x := first; x < s.size; x++ {
			s.addTrip(line, 0, x, float64(from[0]*to[x]))
			s.addTrip(line, x, 0, float64(from[x]*to[0]))
		}
	}
	senders, receivers := runningSums(scratch, from[first:]), runningSums(scratch[s.size+1:], to[first:])
	plus, minus := s.plus[line+first*s.stride:], s.minus[line+first*s.stride:]
	switch {
	case s.kind == graph.OneWayRing:
		s.addWindows(plus, senders, receivers, s.size-1, 1)
	case s.kind == graph.Ring && !s.cut:
		// The two reaches differ in an even ring, and then split the tie.
		for _, reach := range [2]int32{(s.size - 1) / 2, s.size / 2} {
			s.addWindows(plus, senders, receivers, reach, 0.5)
			s.addWindows(minus, receivers, senders, reach, 0.5)
		}
	default:
		size := s.size - first
		for x := range size {
			plus[x*s.stride] += float64(from[first+x]*(receivers[size]-receivers[x+1])) - float64(to[first+x]*senders[x])
			minus[x*s.stride] += float64(to[first+x]*(senders[size]-senders[x+1])) - float64(from[first+x]*receivers[x])
		}
	}
}

// runningSums returns the sums of the first 0, 1, ... of the terms.
func runningSums(scratch, terms []float64) []float64 {
	for i, term := range terms {
		scratch[i+1] = scratch[i] + term
	}
	return scratch[:len(terms)+1]
}

// addWindows loads a ring with a share of the trips from each start to each end up to reach steps ahead. Both come as running sums.
func (s *axisSweep) addWindows(differences, starts, ends []float64, reach int32, share float64) {
	for x := range s.size {
		start, end := share*(starts[x+1]-starts[x]), share*(ends[x+1]-ends[x])
		ahead := ends[min(x+reach+1, s.size)] - ends[x+1]
		wrapped := ends[max(x+reach+1-s.size, 0)]
		behind := starts[x] - starts[max(x-reach, 0)] + (starts[s.size] - starts[min(x-reach+s.size, s.size)])
		differences[x*s.stride] += float64(start*(ahead+wrapped)) - float64(end*behind)
		differences[0] += float64(start * wrapped)
	}
}

// finish turns the differences into loads, and clears them for the next axis.
func (s *axisSweep) finish() {
	if s.kind == graph.Clique {
		return
	}
	for row := int32(0); int(row) < len(s.plus); row += s.stride {
		x, step := row/s.stride%s.size, s.stride
		if x == s.size-1 {
			if step = -x * s.stride; s.kind == graph.Line {
				continue
			}
		}
		for r := row; r < row+s.stride; r++ {
			if x > 0 {
				s.plus[r] += s.plus[r-s.stride]
				s.minus[r] += s.minus[r-s.stride]
			}
			s.addBetween(r, r+step, s.plus[r])
			s.addBetween(r+step, r, s.minus[r])
		}
	}
	clear(s.plus)
	clear(s.minus)
}
