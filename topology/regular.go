package topology

import (
	"math/rand/v2"
	"slices"
)

// A random regular graph is drawn by pairing free ports, router by router, and
// passing over any pair that would be a loop or a repeat. The few ports left at the
// end are spliced into existing links. The graph is simple at every moment, and
// every splice uses up two ports, so the drawing always ends.

// regular is a simple graph on its way to one degree on every router.
type regular struct {
	degree int
	// Router r has used[r] neighbours, from targets[r*degree] on.
	targets, used []int32
}

func newRegular(n, degree int) regular {
	return regular{degree, make([]int32, n*degree), make([]int32, n)}
}

func (g regular) routers() int32      { return int32(len(g.used)) }
func (g regular) row(r int32) []int32 { return g.targets[int(r)*g.degree:][:g.used[r]] }
func (g regular) free(r int32) int    { return g.degree - int(g.used[r]) }

func (g regular) add(from, to int32) {
	g.targets[int(from)*g.degree+int(g.used[from])] = to
	g.used[from]++
}

func (g regular) link(a, b int32) {
	g.add(a, b)
	g.add(b, a)
}

// neighbourhood is a router and its neighbours: a set that is refilled without being cleared.
type neighbourhood struct {
	stamps []int32
	now    int32
}

func (g regular) newNeighbourhood() *neighbourhood {
	return &neighbourhood{stamps: make([]int32, g.routers())}
}

func (s *neighbourhood) around(g regular, r int32) {
	s.now++
	s.put(r)
	for _, other := range g.row(r) {
		s.put(other)
	}
}

func (s *neighbourhood) put(r int32)      { s.stamps[r] = s.now }
func (s *neighbourhood) has(r int32) bool { return s.stamps[r] == s.now }

// randomRegular is quick up to a degree of n/2.
func randomRegular(n, degree int, random *rand.Rand) regular {
	g := newRegular(n, degree)
	near := g.newNeighbourhood()
	g.pairPorts(near, random)
	for a := range g.routers() {
		for g.free(a) > 0 {
			g.splice(a, near, random)
		}
	}
	return g
}

func (g regular) pairPorts(near *neighbourhood, random *rand.Rand) {
	const patience = 64
	// The pool holds every free port of the routers after a. Earlier routers' are dropped when drawn.
	pool := make([]int32, 0, len(g.targets))
	for r := range g.routers() {
		for range g.degree {
			pool = append(pool, r)
		}
	}
	for a := range g.routers() {
		near.around(g, a)
		for misses := 0; g.free(a) > 0 && misses < patience && len(pool) > 0; {
			i := random.IntN(len(pool))
			b := pool[i]
			if b > a && near.has(b) {
				misses++
				continue
			}
			pool[i], pool = pool[len(pool)-1], pool[:len(pool)-1]
			if b > a {
				g.link(a, b)
				near.put(b)
				misses = 0
			}
		}
	}
}

// splice uses a free port of a, the lowest router that has one, and one other.
func (g regular) splice(a int32, near *neighbourhood, random *rand.Rand) {
	b := a
	for g.free(b) == 0 || b == a && g.free(a) == 1 {
		b++
	}
	near.around(g, a)
	c := b
	for near.has(c) {
		c = random.Int32N(g.routers())
	}
	if g.free(c) > 0 {
		g.link(a, c)
		return
	}
	// Link c-d becomes a-c and b-d. Such a d exists: c has degree neighbours, none of
	// them a, and b's neighbourhood holds fewer routers than that besides a.
	near.around(g, b)
	row := g.row(c)
	i := random.IntN(len(row))
	for near.has(row[i]) {
		i = random.IntN(len(row))
	}
	d := row[i]
	row[i], g.row(d)[slices.Index(g.row(d), c)] = a, b
	g.add(a, c)
	g.add(b, d)
}

func (g regular) complement() regular {
	dense := newRegular(len(g.used), len(g.used)-1-g.degree)
	near := g.newNeighbourhood()
	for a := range g.routers() {
		near.around(g, a)
		for b := range g.routers() {
			if !near.has(b) {
				dense.add(a, b)
			}
		}
	}
	return dense
}

// cycleThrough is the ring that visits the routers in this order. It is the only
// connected graph of degree 2, and drawing at random would seldom find one.
func cycleThrough(order []int) regular {
	g := newRegular(len(order), 2)
	for i, r := range order {
		g.link(int32(r), int32(order[(i+1)%len(order)]))
	}
	return g
}

func (g regular) connected() bool {
	reached := make([]bool, g.routers())
	reached[0] = true
	queue := make([]int32, 1, g.routers())
	for head := 0; head < len(queue) && len(queue) < len(reached); head++ {
		for _, next := range g.row(queue[head]) {
			if !reached[next] {
				reached[next] = true
				queue = append(queue, next)
			}
		}
	}
	return len(queue) == len(reached)
}
