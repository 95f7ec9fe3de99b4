package topology

import (
	"fmt"
	"slices"

	"toposweep/internal/galois"
	"toposweep/internal/graph"
)

var polarfly = family{
	name: "polarfly", summary: "PolarFly: q^2+q+1 routers at diameter 2", example: "polarfly:q=7,p=4",
	parameters: []parameter{{name: "q", meaning: "a prime power"}, perRouter},
	plan:       planPolarFly,
	spread:     func(need Requirement) []string { return sizeOverFields(need, polarFlyFrame) },
	space:      func(s *space) { s.offerFrames(s.ladder(2, polarFlyFrame)) },
}

// polarFlyFrame is the zero frame where there is no PolarFly of that order.
func polarFlyFrame(q int) frame {
	if !isPrimePower(q) {
		return frame{}
	}
	return frame{name: fmt.Sprintf("polarfly:q=%d", q), holders: q*q + q + 1, degree: q + 1}
}

// plane is the projective plane over GF(q). Its points are numbered in the order
// (1,y,z), with z fastest, then (0,1,z), then (0,0,1).
type plane struct {
	*galois.Field
	q int
}

type vector [3]int

func planPolarFly(a *arguments) (*graph.Blueprint, error) {
	q, p := a.count("q"), a.perRouter()
	if err := checkUniform(float64(q)*float64(q+1)+1, p); err != nil {
		return nil, err
	}
	if !isPrimePower(q) {
		return nil, unbuildable("q must be a prime power; %s", nearestValid("q", q, isPrimePower))
	}
	pl := plane{galois.New(q), q}
	// The q+1 quadrics, which are orthogonal to themselves, lose that loop.
	counts := countsOf(alike{q + 1, q, p}, alike{q * q, q + 1, p})
	cluster := pl.clusters()
	traits := graph.Traits{
		Layout:     graph.Layout{Block: cluster},
		Symmetries: pl.symmetries(),
		Histogram:  withinTwoHops(counts),
		Cuts:       cuts(func(r int32) int64 { return int64(cluster(r)) }),
	}
	return wired(traits, counts, onEach(p), func(link func(a, b int32)) {
		var row []int32
		for r := range int32(counts.Routers) {
			row = pl.appendOrthogonal(row[:0], pl.vector(r))
			for _, other := range row {
				if other > r {
					link(r, other)
				}
			}
		}
	}), nil
}

func (pl plane) vector(r int32) vector {
	switch y, z := int(r)/pl.q, int(r)%pl.q; {
	case y < pl.q:
		return vector{1, y, z}
	case y == pl.q:
		return vector{0, 1, z}
	}
	return vector{0, 0, 1}
}

// router numbers any vector but zero.
func (pl plane) router(v vector) int32 {
	switch {
	case v[0] != 0:
		return int32(pl.Div(v[1], v[0])*pl.q + pl.Div(v[2], v[0]))
	case v[1] != 0:
		return int32(pl.q*pl.q + pl.Div(v[2], v[1]))
	}
	return int32(pl.q*pl.q + pl.q)
}

func (pl plane) dot(u, v vector) int {
	return pl.Add(pl.Add(pl.Mul(u[0], v[0]), pl.Mul(u[1], v[1])), pl.Mul(u[2], v[2]))
}

// cross is orthogonal to both.
func (pl plane) cross(u, v vector) (w vector) {
	for i := range w {
		j, k := (i+1)%3, (i+2)%3
		w[i] = pl.Sub(pl.Mul(u[j], v[k]), pl.Mul(u[k], v[j]))
	}
	return w
}

// appendOrthogonal appends the q+1 points that are orthogonal to u, ascending.
func (pl plane) appendOrthogonal(row []int32, u vector) []int32 {
	if u[2] != 0 {
		offset, slope := pl.Neg(pl.Div(u[0], u[2])), pl.Neg(pl.Div(u[1], u[2]))
		for y := range pl.q {
			row = append(row, int32(y*pl.q+pl.Add(offset, pl.Mul(slope, y))))
		}
		return append(row, pl.router(vector{0, 1, slope}))
	}
	first := pl.router(vector{u[1], pl.Neg(u[0]), 0})
	for z := range int32(pl.q) {
		row = append(row, first+z)
	}
	return append(row, pl.router(vector{0, 0, 1}))
}

// clusters numbers PolarFly's racks: one holds the quadrics, and each of the
// others a neighbour of the first quadric with its own neighbours.
func (pl plane) clusters() func(r int32) int32 {
	var starter vector
	for r := int32(0); starter == (vector{}); r++ {
		if v := pl.vector(r); pl.dot(v, v) == 0 {
			starter = v
		}
	}
	centres := pl.appendOrthogonal(nil, starter)
	return func(r int32) int32 {
		centre := pl.vector(r)
		if pl.dot(centre, centre) == 0 {
			centre = starter
		} else if pl.dot(centre, starter) != 0 {
			centre = pl.cross(centre, starter)
		}
		cluster, _ := slices.BinarySearch(centres, pl.router(centre))
		return int32(cluster)
	}
}

// symmetries are linear maps that keep the dot product: a rotation of the
// coordinates, and reflections, or in characteristic 2 transvections.
func (pl plane) symmetries() []graph.Symmetry {
	symmetries := []graph.Symmetry{{Map: func(r int32) int32 {
		u := pl.vector(r)
		return pl.router(vector{u[1], u[2], u[0]})
	}}}
	// along adds the map of u to u + scale (u·v) v.
	along := func(v vector, scale int) {
		symmetries = append(symmetries, graph.Symmetry{Map: func(r int32) int32 {
			u := pl.vector(r)
			amount := pl.Mul(scale, pl.dot(u, v))
			for i := range u {
				u[i] = pl.Add(u[i], pl.Mul(amount, v[i]))
			}
			return pl.router(u)
		}})
	}
	x := pl.Power(1)
	if isEven(pl.q) {
		along(vector{1, 1, 0}, 1)
		along(vector{1, 1, 0}, x)
		return symmetries
	}
	for _, v := range []vector{{1, 0, 0}, {1, 1, 0}, {1, x, 0}, {1, 1, x}} {
		if norm := pl.dot(v, v); norm != 0 {
			along(v, pl.Neg(pl.Div(pl.Add(1, 1), norm)))
		}
	}
	return symmetries
}
