package explorer

import (
	"cmp"
	"slices"

	"toposweep/internal/pareto"
)

// plainFamilies and plainRoutings come before all others, in this order, where
// one design has several names. The special case comes before the general one.
var (
	plainFamilies = []string{"complete", "line", "ring", "star", "hypercube", "mesh", "torus", "tree", "karytree", "clos", "hyperx", "bus", "crossbar", "omega"}
	plainRoutings = []string{"dor", "lgl", "minimal", "updown"}
)

// comparePlainness puts first the row with the plainer name, then the plainer routing, then the smaller buffers.
func comparePlainness(a, b *Result) int {
	place := func(plain []string, name string) int {
		if at := slices.Index(plain, name); at >= 0 {
			return at
		}
		return len(plain)
	}
	shorter := func(a, b string) int { return cmp.Or(len(a)-len(b), cmp.Compare(a, b)) }
	if a.Topology != b.Topology {
		return cmp.Or(place(plainFamilies, a.Family)-place(plainFamilies, b.Family), shorter(a.Topology, b.Topology))
	}
	routingA, routingB := orZero(a.Routing), orZero(b.Routing)
	return cmp.Or(
		place(plainRoutings, routingA)-place(plainRoutings, routingB),
		shorter(routingA, routingB),
		cmp.Compare(orZero(a.VCs), orZero(b.VCs)),
		cmp.Compare(orZero(a.BufferFlits), orZero(b.BufferFlits)),
		cmp.Compare(orZero(a.Settings), orZero(b.Settings)),
		cmp.Compare(a.ID, b.ID),
	)
}

// invariants are figures that every name of one network shares, whatever its floor plan and routing.
type invariants struct {
	routers, endpoints, links, ports, radix, degreeMin, degreeMax, diameter int64
}

func invariantsOf(r *Result) invariants {
	return invariants{
		orZero(r.Routers), orZero(r.Endpoints), orZero(r.Links), orZero(r.Ports),
		orZero(r.Radix), orZero(r.DegreeMin), orZero(r.DegreeMax), orZero(r.Diameter),
	}
}

// markShortlist marks a cover of Best. Where it has the choice, it takes the earlier row of Best.
func (f *Front) markShortlist() {
	aliases := f.aliases()
	var rows []*Result
	var choices, points [][]float64
	for _, r := range f.Best {
		point := f.point(r)
		points = append(points, point)
		if !aliases[r] {
			rows = append(rows, r)
			choices = append(choices, point)
		}
	}
	for _, i := range pareto.Cover(choices, points, f.Tolerance) {
		rows[i].Shortlist = true
		f.Shortlist = append(f.Shortlist, rows[i])
	}
}

// aliases returns the rows of Best that a plainer row of the same network
// covers, where that is no alias itself. Their figures need not be equal, since
// two names of one network may have different floor plans.
func (f *Front) aliases() map[*Result]bool {
	networks := map[invariants][]*Result{}
	for _, r := range f.Best {
		if r.Routers != nil {
			key := invariantsOf(r)
			networks[key] = append(networks[key], r)
		}
	}
	aliases := map[*Result]bool{}
	for _, rows := range networks {
		slices.SortStableFunc(rows, comparePlainness)
		var plainer [][]float64
		for _, r := range rows {
			point := f.point(r)
			aliases[r] = slices.ContainsFunc(plainer, func(plain []float64) bool { return pareto.Covers(plain, point, f.Tolerance) })
			if !aliases[r] {
				plainer = append(plainer, point)
			}
		}
	}
	return aliases
}

// StandIn returns the row of the shortlist that stands for a row on the front:
// the row itself, or else the first that is within the tolerance of it in every
// objective. It is nil for a row that is not on the front.
func (f *Front) StandIn(r *Result) *Result {
	if r.Shortlist {
		return r
	}
	if !r.Pareto {
		return nil
	}
	point := f.point(r)
	for _, marked := range f.Shortlist {
		if pareto.Covers(f.point(marked), point, f.Tolerance) {
			return marked
		}
	}
	return nil
}
