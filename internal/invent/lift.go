package invent

import (
	"slices"

	"toposweep/internal/graph"
)

// form is the size and symmetry of a lift: each of a few base vertices stands for a router for each element of a group.
type form struct {
	base  int
	group group
}

func (f form) routers() int { return f.base * f.group.order() }

func (f form) frame(degree int) frame {
	return frame{rows: f.base * f.group.k, m: f.group.m, degree: degree, sources: f.base}
}

// symmetries multiply every router's element from the left, by each generator. Router (v, i, j) has the number (v k + j) m + i.
func (f form) symmetries() (symmetries []graph.Symmetry) {
	if t := f.group.table; t != nil {
		for _, x := range t.generators(new(stream)) {
			symmetries = append(symmetries, graph.Symmetry{Map: func(r int32) int32 {
				y := int(r) % t.order
				return r + int32(t.times(x, y)-y)
			}})
		}
		return symmetries
	}
	m, k, a := int32(f.group.m), int32(f.group.k), int64(f.group.a)
	if m > 1 {
		symmetries = append(symmetries, graph.Symmetry{Map: func(r int32) int32 {
			if (r+1)%m == 0 {
				return r + 1 - m
			}
			return r + 1
		}})
	}
	if k > 1 {
		symmetries = append(symmetries, graph.Symmetry{Map: func(r int32) int32 {
			row := r/m + 1
			if row%k == 0 {
				row -= k
			}
			return row*m + int32(int64(r%m)*a%int64(m))
		}})
	}
	return symmetries
}

// dart is one port of a base vertex. It leads from router (v, x) to router (to, x voltage), and arrives by the dart mate.
// A dart that is its own mate has a voltage that is its own inverse. With the identity, it is a free port.
type dart struct {
	mate, to int32
	voltage  element
}

// lift is a voltage graph (Gross and Tucker). With the trivial group it is any graph.
type lift struct {
	form
	*arithmetic
	degree int
	// darts has degree entries for each base vertex.
	darts []dart
}

// newLift has only free ports.
func newLift(f form, degree int) *lift {
	l := &lift{form: f, arithmetic: newArithmetic(f.group), degree: degree, darts: make([]dart, f.base*degree)}
	for d := range l.darts {
		l.join(int32(d), int32(d), element{})
	}
	return l
}

func (l *lift) clone() *lift {
	twin := *l
	twin.darts = slices.Clone(l.darts)
	return &twin
}

func (l *lift) vertexOf(d int32) int32 { return int32(uint32(d) / uint32(l.degree)) }

func (l *lift) portsOf(v int32) []dart { return l.darts[int(v)*l.degree:][:l.degree] }

func (l *lift) join(a, b int32, voltage element) {
	l.darts[b] = dart{a, l.vertexOf(a), l.inverse(voltage)}
	l.darts[a] = dart{b, l.vertexOf(b), voltage}
}

func (l *lift) joinAtRandom(a, b int32, random *stream) {
	if a == b {
		l.join(a, a, l.anyInvolution(random))
	} else {
		l.join(a, b, l.anyElement(random))
	}
}

// isSimple reports whether a dart makes neither loops nor parallel links. Only a graph without symmetry may have a free port.
func (l *lift) isSimple(d int32) bool {
	own, v := l.darts[d], l.vertexOf(d)
	if own.to == v && own.voltage == (element{}) {
		return own.mate == d && l.order() == 1
	}
	alike := 0
	for _, other := range l.portsOf(v) {
		if other.voltage == own.voltage && other.to == own.to {
			alike++
		}
	}
	return alike == 1
}

// change remembers the darts that a move has touched, and what they were.
type change struct {
	darts [4]int32
	were  [4]dart
	count int
}

// rewire joins two darts, and their old mates to each other, with new voltages. If the two
// were mates, only the voltage changes. It undoes a move that makes loops or parallel links.
func (l *lift) rewire(a, b int32, random *stream, c *change) (done bool) {
	left, right := l.darts[a].mate, l.darts[b].mate
	hasRest := true
	switch {
	case left == b, left == a && right == b:
		hasRest = false
	case left == a:
		left = right
	case right == b:
		right = left
	}
	c.darts, c.count = [4]int32{a, b, left, right}, 2
	if hasRest {
		c.count = 4
	}
	for i, d := range c.darts[:c.count] {
		c.were[i] = l.darts[d]
	}
	l.joinAtRandom(a, b, random)
	if hasRest {
		l.joinAtRandom(left, right, random)
	}
	if (a != b || l.order() > 1) && l.isSimple(a) && (!hasRest || l.isSimple(left)) {
		return true
	}
	l.undo(c)
	return false
}

func (l *lift) undo(c *change) {
	for i, d := range c.darts[:c.count] {
		l.darts[d] = c.were[i]
	}
}

// randomLift returns nil if it finds no simple one. It may be in pieces.
func randomLift(f form, degree int, random *stream) *lift {
	l := newLift(f, degree)
	order := random.shuffled(len(l.darts))
	for pair := range slices.Chunk(order, 2) {
		l.joinAtRandom(pair[0], pair[len(pair)-1], random)
	}
	const patience = 400
	var c change
	for _, d := range order {
		for try := 0; !l.isSimple(d); try++ {
			if try == patience {
				return nil
			}
			l.rewire(d, int32(random.below(len(order))), random, &c)
		}
	}
	return l
}

// eachPort calls visit for every port of every router, with the router and the port at its far end.
func (l *lift) eachPort(visit func(router, port, far, farPort int)) {
	for row := range l.base * l.k {
		v, j := row/l.k, row%l.k
		for port, d := range l.portsOf(int32(v)) {
			far := l.times(j, d.voltage)
			farRow, farPort := int(d.to)*l.k+int(far.j), int(d.mate)%l.degree
			for i := range l.m {
				visit(row*l.m+i, port, farRow*l.m+wrap(i+int(far.i), l.m), farPort)
			}
		}
	}
}

func (l *lift) build() *graph.Graph {
	return graph.New(l.routers(), graph.Traits{Symmetries: l.symmetries()}, func(link func(a, b int32)) {
		l.eachPort(func(router, _, far, _ int) {
			if router < far {
				link(int32(router), int32(far))
			}
		})
	})
}
