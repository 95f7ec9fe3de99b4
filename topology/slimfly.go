package topology

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"toposweep/internal/galois"
	"toposweep/internal/graph"
)

var slimfly = family{
	name: "slimfly", summary: "Slim Fly: 2q^2 routers at diameter 2", example: "slimfly:q=5,p=4",
	parameters: []parameter{{name: "q", meaning: "a prime power, 3 or more"}, perRouter},
	plan:       planSlimFly,
	spread:     func(need Requirement) []string { return sizeOverFields(need, slimFlyFrame) },
	space:      func(s *space) { s.offerFrames(s.ladder(2, slimFlyFrame)) },
}

// slimFlyFrame is the zero frame where there is no Slim Fly of that order.
func slimFlyFrame(q int) frame {
	if !isSlimFlyOrder(q) {
		return frame{}
	}
	return frame{name: fmt.Sprintf("slimfly:q=%d", q), holders: 2 * q * q, degree: slimFlyDegree(q)}
}

func isPrimePower(q int) bool   { return galois.Characteristic(q) != 0 }
func isSlimFlyOrder(q int) bool { return q > 2 && isPrimePower(q) }

func slimFlyDegree(q int) int { return q + 2*((q+1)/4) }

// sizeOverFields proposes the orders of a diameter-2 family that come nearest to
// its balance, which is half as many endpoints on a router as links.
func sizeOverFields(need Requirement, frameOf func(q int) frame) []string {
	frames := need.ladder(2, frameOf)
	imbalance := func(f frame) float64 {
		ratio := float64(2*ceilDiv(need.Endpoints, f.holders)) / float64(f.degree)
		return math.Max(ratio, 1/ratio)
	}
	frames = slices.DeleteFunc(frames, func(f frame) bool { return f.holders == 0 || imbalance(f) > 8 })
	slices.SortStableFunc(frames, func(a, b frame) int { return cmp.Compare(imbalance(a), imbalance(b)) })
	names := need.fill(3, frames)
	for _, f := range frames {
		if p := ceilDiv(f.degree, 2); need.admits(f.holders * p) {
			return append(names, fmt.Sprintf("%s,p=%d", f.name, p))
		}
	}
	return names
}

// slimFly numbers point (0,a,b) as aq+b, and line (1,m,c) as q^2+mq+c.
type slimFly struct {
	*galois.Field
	q int
	// steps holds X, for points, and X', for lines.
	steps [2][]int
}

func planSlimFly(a *arguments) (*graph.Blueprint, error) {
	q, p := a.count("q"), a.perRouter()
	if err := checkUniform(2*float64(q)*float64(q), p); err != nil {
		return nil, err
	}
	if !isSlimFlyOrder(q) {
		return nil, unbuildable("q must be a prime power of 3 or more; %s", nearestValid("q", q, isSlimFlyOrder))
	}
	s := slimFly{Field: galois.New(q), q: q}
	w := (q + 1) / 4
	for i := range 2 * w {
		exponent := 2 * i
		if q%4 == 3 && i >= w {
			exponent--
		}
		s.steps[0] = append(s.steps[0], s.Power(exponent))
		s.steps[1] = append(s.steps[1], s.Power(exponent+1))
	}
	counts := countsOf(alike{2 * q * q, slimFlyDegree(q), p})
	traits := graph.Traits{
		Layout:     graph.Layout{Block: func(r int32) int32 { return r / int32(q) % int32(q) }},
		Symmetries: s.symmetries(),
		Histogram:  withinTwoHops(counts),
		Cuts: cuts(func(r int32) int64 {
			side, column, _ := s.locate(r)
			return int64(2*column + side)
		}),
	}
	return wired(traits, counts, onEach(p), s.wire), nil
}

func (s slimFly) router(side, column, row int) int32 { return int32((side*s.q+column)*s.q + row) }

func (s slimFly) locate(r int32) (side, column, row int) {
	return int(r) / (s.q * s.q), int(r) / s.q % s.q, int(r) % s.q
}

func (s slimFly) wire(link func(a, b int32)) {
	for r := range int32(2 * s.q * s.q) {
		side, column, row := s.locate(r)
		for _, step := range s.steps[side] {
			if other := s.Add(row, step); other > row {
				link(r, s.router(side, column, other))
			}
		}
		if side == 0 {
			for m := range s.q {
				link(r, s.router(1, m, s.Sub(row, s.Mul(m, column))))
			}
		}
	}
}

// symmetries are maps of the affine plane, each given by what it does to points and to lines.
func (s slimFly) symmetries() []graph.Symmetry {
	planar := func(point, line func(column, row int) int32) graph.Symmetry {
		return graph.Symmetry{Map: func(r int32) int32 {
			side, column, row := s.locate(r)
			if side == 0 {
				return point(column, row)
			}
			return line(column, row)
		}}
	}
	x := s.Power(1)
	translate := planar(
		func(a, b int) int32 { return s.router(0, s.Add(a, 1), b) },
		func(m, c int) int32 { return s.router(1, m, s.Sub(c, m)) })
	shear := planar(
		func(a, b int) int32 { return s.router(0, a, s.Add(b, a)) },
		func(m, c int) int32 { return s.router(1, s.Add(m, 1), c) })
	stretch := planar(
		func(a, b int) int32 { return s.router(0, s.Mul(a, x), b) },
		func(m, c int) int32 { return s.router(1, s.Div(m, x), c) })
	if s.q%4 != 1 && s.q != 3 {
		return []graph.Symmetry{translate, shear, stretch}
	}
	// Here xX' is X again, so points and lines can change places.
	dual := planar(
		func(a, b int) int32 { return s.router(1, a, s.Mul(x, b)) },
		func(m, c int) int32 { return s.router(0, s.Neg(s.Mul(x, m)), s.Mul(x, c)) })
	return []graph.Symmetry{translate, shear, stretch, dual}
}
