// Graphs without symmetry that are made from others, to have just the routers that are asked for.

package invent

import (
	"slices"

	"toposweep/internal/graph"
)

// plain is the same graph without its symmetry, beside further routers that have no links yet.
func (l *lift) plain(routers int) *lift {
	g := newLift(form{routers, trivial}, l.degree)
	l.eachPort(func(router, port, far, farPort int) {
		g.darts[router*l.degree+port] = dart{mate: int32(far*l.degree + farPort), to: int32(far)}
	})
	return g
}

// grown splices further routers into random links. It is nil if they do not fit.
func (l *lift) grown(routers int, random *stream) *lift { return l.plain(routers).spliced(random) }

// nestled is grown for even loads. A random link may carry a tenth more than the mean, and one in a triangle about a tenth
// less than it would. So each new router takes over every second link of a cycle, which leaves the others as its triangles.
func (l *lift) nestled(routers int, random *stream) *lift {
	g, degree := l.plain(routers), int32(l.degree)
	// With an odd degree, two new routers are linked to each other and share a cycle.
	together := 1 + degree%2
	for r := int32(l.routers()); int(r+together) <= routers; r += together {
		ends := g.cycle(int(together*(degree-degree%2)), l.routers(), random)
		if ends == nil {
			break
		}
		perRouter := len(ends) / int(together)
		for i, end := range ends {
			g.join((r+int32(i/perRouter))*degree+int32(i%perRouter), end, element{})
		}
		if together == 2 {
			g.link(r, r+1)
		}
	}
	return g.spliced(random)
}

// cycle draws a cycle of an even length among the first routers, and returns both darts of every second link, in their order.
// It settles for a path if it meets no cycle, and returns nil if it meets no path.
func (l *lift) cycle(length, among int, random *stream) (ends []int32) {
	const patience = 4000
	var routers, darts []int32
	for range patience {
		routers, darts = append(routers[:0], int32(random.below(among))), darts[:0]
		for len(routers) < length {
			d := routers[len(routers)-1]*int32(l.degree) + int32(random.below(l.degree))
			far := l.darts[d].to
			if len(routers) > 1 && far == routers[len(routers)-2] && random.below(l.degree) > 0 {
				continue
			}
			if int(far) >= among || slices.Contains(routers, far) {
				break
			}
			routers = append(routers, far)
			if len(routers)%2 == 0 {
				darts = append(darts, d, l.darts[d].mate)
			}
		}
		if len(routers) < length {
			continue
		}
		ends = append(ends[:0], darts...)
		if slices.ContainsFunc(l.portsOf(routers[0]), func(d dart) bool { return d.to == routers[length-1] }) {
			break
		}
	}
	return ends
}

func (l *lift) isFree(d int32) bool { return l.darts[d].mate == d }

func (l *lift) freeDarts() (free []int32) {
	for d := range int32(len(l.darts)) {
		if l.isFree(d) {
			free = append(free, d)
		}
	}
	return free
}

// spliced cuts a random link for each two free ports, and joins its ends to them. It returns l, or nil if it finds no such link.
func (l *lift) spliced(random *stream) *lift {
	const patience = 1000
	free := l.freeDarts()
	var c change
	for ; len(free) >= 2; free = free[2:] {
		l.join(free[0], free[1], element{})
		for try := 0; l.darts[free[0]].mate == free[1]; try++ {
			if try == patience {
				return nil
			}
			if other := int32(random.below(len(l.darts))); !l.isFree(other) && l.darts[other].to != l.vertexOf(free[1]) {
				l.rewire(free[0], other, random, &c)
			}
		}
	}
	return l
}

// link joins two routers of a graph without symmetry, if they are apart and each has a free port.
func (l *lift) link(a, b int32) (done bool) {
	leadsTo := func(from, to int32) int32 {
		return int32(slices.IndexFunc(l.portsOf(from), func(d dart) bool { return d.to == to }))
	}
	near, far := leadsTo(a, a), leadsTo(b, b)
	if a == b || near < 0 || far < 0 || leadsTo(a, b) >= 0 {
		return false
	}
	l.join(a*int32(l.degree)+near, b*int32(l.degree)+far, element{})
	return true
}

// buildGrown builds a connected lift with so many routers.
func buildGrown(l *lift, routers int, grow func(*lift, int, *stream) *lift, random *stream) *graph.Graph {
	if l.routers() == routers {
		return l.build()
	}
	for {
		if grown := grow(l, routers, random); grown != nil {
			if g := grown.build(); reachesAll(g) {
				return g
			}
		}
	}
}

// reachesAll reports whether router 0 has a path to every other.
func reachesAll(g *graph.Graph) bool {
	reached := make([]bool, g.Routers())
	reached[0] = true
	queue := make([]int32, 1, g.Routers())
	for head := 0; head < len(queue); head++ {
		for _, next := range g.Neighbours(queue[head]) {
			if !reached[next] {
				reached[next] = true
				queue = append(queue, next)
			}
		}
	}
	return len(queue) == len(reached)
}
