// Graphs from formulas, where those are better than annealing from scratch.

package invent

import (
	"slices"

	"toposweep/internal/galois"
)

// circulantForm has no symmetry if a port is left over.
func circulantForm(p Problem) form {
	if p.Routers*p.Degree%2 == 1 {
		return form{p.Routers, trivial}
	}
	return form{1, cyclic(p.Routers)}
}

// circulant joins each router to the nearest on a ring, and at an odd degree to the opposite one.
// No graph is better where the degree is 2, or at least half of the routers.
func circulant(p Problem) *lift {
	half := int32(p.Routers / 2)
	l := newLift(circulantForm(p), p.Degree)
	if l.order() == 1 {
		even := circulant(Problem{Routers: p.Routers, Degree: p.Degree - 1})
		even.eachPort(func(router, port, far, farPort int) {
			l.join(int32(router*p.Degree+port), int32(far*p.Degree+farPort), element{})
		})
		for r := range half {
			l.link(r, r+half)
		}
		return l
	}
	for d := int32(0); int(d)+1 < p.Degree; d += 2 {
		l.join(d, d+1, element{i: 1 + d/2})
	}
	if last := int32(p.Degree - 1); p.Degree%2 == 1 {
		l.join(last, last, element{i: half})
	}
	return l
}

// planeOrders lists the prime powers q whose polarity graphs are near the problem's size and degree.
func planeOrders(p Problem) (orders []int) {
	for q := max(2, sqrt(p.Routers)*7/8); q <= sqrt(p.Routers)*9/8+1; q++ {
		if galois.Characteristic(q) != 0 && q+1 <= p.Degree+1+q/8 {
			orders = append(orders, q)
		}
	}
	return orders
}

// polarityGraph is Brown's graph of q^2+q+1 routers, degree q+1 and diameter 2, which no annealing comes near.
// Point (x, y) joins (x', y') where y + y' = x x', and a hub for its x. One last router joins the hubs.
func polarityGraph(q int) [][]int32 {
	field := galois.New(q)
	rows := make([][]int32, q*q+q+1)
	join := func(a, b int) {
		rows[a], rows[b] = append(rows[a], int32(b)), append(rows[b], int32(a))
	}
	for point := range q * q {
		x, y := point/q, point%q
		for other := range q {
			if far := other*q + field.Sub(field.Mul(x, other), y); point < far {
				join(point, far)
			}
		}
		join(point, q*q+x)
	}
	for x := range q {
		join(q*q+x, q*q+q)
	}
	return rows
}

// fromPlane trims a polarity graph to the problem, or adds twins of its routers. It may return nil.
// All neighbours of one router go or are doubled together, since every other router has just one link to them.
func fromPlane(p Problem, q int, random *stream) *lift {
	rows := polarityGraph(q)
	var byLines []int32
	listed := make([]bool, len(rows))
	for _, pole := range random.shuffled(len(rows)) {
		for _, point := range rows[pole] {
			if !listed[point] {
				listed[point] = true
				byLines = append(byLines, point)
			}
		}
	}
	kept := byLines[max(len(rows)-p.Routers, (q+1-p.Degree)*(q+1), 0):]
	number := slices.Repeat([]int32{-1}, len(rows))
	for r, point := range kept {
		number[point] = int32(r)
	}
	l := newLift(form{p.Routers, trivial}, p.Degree)
	for r := range p.Routers {
		for _, far := range rows[kept[r%len(kept)]] {
			if number[far] >= 0 {
				l.link(int32(r), number[far])
			}
		}
	}
	// Routers with many free ports take those of the others first.
	free := l.freeDarts()
	ports := make([]int, p.Routers)
	for _, d := range free {
		ports[l.vertexOf(d)]++
	}
	needy := slices.DeleteFunc(random.shuffled(p.Routers), func(r int32) bool { return ports[r] == 0 })
	slices.SortStableFunc(needy, func(a, b int32) int { return ports[b] - ports[a] })
	for i, r := range needy {
		for _, other := range slices.Backward(needy[i+1:]) {
			if ports[r] > 0 && ports[other] > 0 && l.link(r, other) {
				ports[r]--
				ports[other]--
			}
		}
	}
	return l.spliced(random)
}
