package topology

import (
	"cmp"
	"slices"

	"toposweep/internal/graph"
)

// maxAxes is the most dimensions of a grid. More than 24 are possible only with sizes of 1.
const maxAxes = 32

var dimsParameter = parameter{name: "dims", meaning: "routers along each dimension", kind: listValue, least: 1}

// newAxis applies the rule that a ring too short to wrap is a line.
func newAxis(size int, kind graph.AxisKind) graph.Axis {
	if kind == graph.Ring && size <= 2 {
		kind = graph.Line
	}
	return graph.Axis{Size: size, Kind: kind, Trunk: 1}
}

func newAxes(sizes []int, kind graph.AxisKind) []graph.Axis {
	axes := make([]graph.Axis, len(sizes))
	for i, size := range sizes {
		axes[i] = newAxis(size, kind)
	}
	return axes
}

// grid is the Cartesian product of its axes.
type grid []graph.Axis

func planGrid(axes grid, p int) (*graph.Blueprint, error) {
	routers := 1.0
	for _, axis := range axes {
		routers *= float64(axis.Size)
	}
	if err := checkUniform(routers, p); err != nil {
		return nil, err
	}
	if len(axes) > maxAxes {
		return nil, unbuildable("it has %d dimensions; the limit is %d", len(axes), maxAxes)
	}
	traits := graph.Traits{
		OneWay:     axes[0].Kind == graph.OneWayRing,
		Grid:       &graph.Grid{Axes: axes},
		Layout:     graph.Layout{Axes: axes},
		Symmetries: axes.symmetries(),
		Cuts:       axes.cuts(),
		Bisection:  axes.bisection(),
	}
	bp := &graph.Blueprint{Traits: traits, Counts: axes.counts(p)}
	bp.Build = func() (*graph.Graph, error) { return axes.build(bp.Traits).Attach(onEach(p)), nil }
	return bp, nil
}

func (axes grid) build(traits graph.Traits) *graph.Graph {
	rows := make([]*graph.Graph, len(axes))
	for i, axis := range axes {
		rows[i] = graph.New(axis.Size, graph.Traits{OneWay: traits.OneWay}, axes[i:i+1].wire)
	}
	return graph.Product(traits, rows)
}

// stride is the step in router numbers along axis i. Past the last axis it is their count.
func (axes grid) stride(i int) int {
	stride := 1
	for _, axis := range axes[:i] {
		stride *= axis.Size
	}
	return stride
}

func (axes grid) routers() int { return axes.stride(len(axes)) }

// axisLinks returns the links of one row, and the least and most on one of its routers.
func axisLinks(axis graph.Axis) (links, minDegree, maxDegree int) {
	n, trunk := axis.Size, axis.Trunk
	switch {
	case n == 1:
		return 0, 0, 0
	case axis.Kind == graph.Line:
		return (n - 1) * trunk, trunk, min(n-1, 2) * trunk
	case axis.Kind == graph.Clique:
		return n * (n - 1) / 2 * trunk, (n - 1) * trunk, (n - 1) * trunk
	}
	return n * trunk, 2 * trunk, 2 * trunk
}

// axisBisection is the bisection of one row.
func axisBisection(axis graph.Axis) int {
	switch {
	case axis.Size == 1:
		return 0
	case axis.Kind == graph.Ring:
		return 2 * axis.Trunk
	case axis.Kind == graph.Clique:
		return (axis.Size / 2) * ((axis.Size + 1) / 2) * axis.Trunk
	}
	return axis.Trunk
}

func (axes grid) counts(p int) graph.Counts {
	routers := axes.routers()
	counts := graph.Counts{Routers: int64(routers), Endpoints: int64(routers * p), EndpointsPerRouter: int64(p)}
	for _, axis := range axes {
		links, minDegree, maxDegree := axisLinks(axis)
		counts.Links += int64(routers / axis.Size * links)
		counts.DegreeMin += int64(minDegree)
		counts.DegreeMax += int64(maxDegree)
	}
	counts.Channels, counts.Radix = 2*counts.Links, counts.DegreeMax+int64(p)
	if axes[0].Kind == graph.OneWayRing {
		counts.Channels, counts.Radix = counts.Links, counts.DegreeMax/2+int64(p)
	}
	counts.Ports = counts.Channels + counts.Endpoints
	return counts
}

// wire gives each router's links to higher routers in ascending order, which
// leaves the rows sorted.
func (axes grid) wire(link func(a, b int32)) {
	at := make([]int, len(axes))
	for r := range axes.routers() {
		stride := 1
		for i, axis := range axes {
			ahead := axis.Size - 1 - at[i]
			reach := min(ahead, 1)
			if axis.Kind == graph.Clique {
				reach = ahead
			}
			for step := 1; step <= reach; step++ {
				for range axis.Trunk {
					link(int32(r), int32(r+step*stride))
				}
			}
			if axis.Kind == graph.Ring && at[i] == 0 {
				link(int32(r), int32(r+ahead*stride))
			} else if axis.Kind == graph.OneWayRing && ahead == 0 && axis.Size > 1 {
				link(int32(r), int32(r-at[i]*stride))
			}
			stride *= axis.Size
		}
		for i, axis := range axes {
			if at[i]++; at[i] < axis.Size {
				break
			}
			at[i] = 0
		}
	}
}

// coordinate reads one coordinate out of a router's number.
type coordinate struct{ stride, size uint32 }

func (axes grid) coordinate(i int) coordinate {
	return coordinate{uint32(axes.stride(i)), uint32(axes[i].Size)}
}

func (c coordinate) of(r int32) int32 { return int32(uint32(r) / c.stride % c.size) }

// plus adds step, which is not negative, to the coordinate, modulo its size.
func (c coordinate) plus(r, step int32) int32 {
	if c.of(r)+step >= int32(c.size) {
		step -= int32(c.size)
	}
	return r + step*int32(c.stride)
}

func (c coordinate) shift(r int32) int32 { return c.plus(r, 1) }

func (c coordinate) mirror(r int32) int32 { return r + (int32(c.size)-1-2*c.of(r))*int32(c.stride) }

func (axes grid) symmetries() []graph.Symmetry {
	var symmetries []graph.Symmetry
	for i, axis := range axes {
		c := axes.coordinate(i)
		switch {
		case axis.Size == 1:
		case axis.Kind != graph.Line:
			symmetries = append(symmetries, graph.Symmetry{Kind: graph.Shift, Axis: i, Map: c.shift})
		default:
			symmetries = append(symmetries, graph.Symmetry{Kind: graph.Mirror, Axis: i, Map: c.mirror})
			if twin := slices.Index(axes, axis); twin < i && axis.Size > 2 {
				d := axes.coordinate(twin)
				symmetries = append(symmetries, graph.Symmetry{Map: func(r int32) int32 {
					return r + (d.of(r)-c.of(r))*(int32(c.stride)-int32(d.stride))
				}})
			}
		}
	}
	return symmetries
}

// width is the number of links cut by halving every row along axis i.
func (axes grid) width(i int) int { return axes.routers() / axes[i].Size * axisBisection(axes[i]) }

// bisection is known for a single row, and wherever an axis of even size is the
// busiest under dimension-order routing of uniform traffic. Halving that axis cuts
// only busiest channels, each route at most once, so no balanced cut has fewer.
func (axes grid) bisection() *graph.KnownBisection {
	for i, axis := range axes {
		busier := func(other graph.Axis) bool {
			return other != axis && axisRoutes(other)*axis.Size*axis.Trunk > axisRoutes(axis)*other.Size*other.Trunk
		}
		if axis.Size == axes.routers() || isEven(axis.Size) && !slices.ContainsFunc(axes, busier) {
			return provenBisection(axes.width(i))
		}
	}
	return nil
}

// axisRoutes is twice the ordered pairs of one two-way row whose routes share its busiest step.
func axisRoutes(axis graph.Axis) int {
	across := (axis.Size / 2) * ((axis.Size + 1) / 2)
	switch axis.Kind {
	case graph.Ring:
		return across
	case graph.Clique:
		return 2 * min(across, 1)
	}
	return 2 * across
}

// cuts halves the axis that is cheapest to cut. If its size is odd, the middle
// slice is halved along the next cheapest, and so on; an even axis may then do better.
func (axes grid) cuts() []func(r int32) int64 {
	var order []int
	for i := len(axes) - 1; i >= 0; i-- {
		if axes[i].Size > 1 {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(axes.width(i), axes.width(j)) })
	even := slices.IndexFunc(order, func(i int) bool { return axes[i].Size%2 == 0 })
	switch {
	case even < 0:
		return cuts(axes.ranking(order))
	case even == 0:
		return cuts(axes.ranking(order[:1]))
	}
	return cuts(axes.ranking(order[:even+1]), axes.ranking(order[even:even+1]))
}

// ranking orders routers by these coordinates, the first most significant.
func (axes grid) ranking(order []int) func(r int32) int64 {
	coordinates := make([]coordinate, len(order))
	for k, i := range order {
		coordinates[k] = axes.coordinate(i)
	}
	return func(r int32) (rank int64) {
		for _, c := range coordinates {
			rank = rank*int64(c.size) + int64(c.of(r))
		}
		return rank
	}
}
