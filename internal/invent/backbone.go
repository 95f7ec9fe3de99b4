package invent

import "slices"

// firstWiring is connected by a backbone through all routers, and has long links on as many other ports as it finds room for.
func firstWiring(p Problem, random *stream) *wiring {
	w := newWiring(p)
	join := func(from, to int32) {
		out := from*w.degree + int32(slices.Index(w.mate[from*w.degree:][:w.degree], none))
		w.apply(edit{out, w.portFor(out, to, random), true})
	}
	path := w.tour()
	isRing := path != nil && (w.OneWay || len(path) > 2)
	if isRing {
		path = append(path, path[0])
	} else {
		path = w.snake()
	}
	for i, r := range path[1:] {
		join(path[i], r)
		if w.OneWay && !isRing {
			join(r, path[i])
		}
	}
	w.fill(w.linked(), random)
	return w
}

func (w *wiring) linked() []bool {
	linked := make([]bool, len(w.mate))
	for port, far := range w.mate {
		linked[port] = far != none
	}
	return linked
}

// fill links the free ports, router by router. One that finds no other takes the place of a link that is not
// fixed, and so moves on until it is on a router whose turn is yet to come. Those that are left meet at the last router.
func (w *wiring) fill(fixed []bool, random *stream) {
	const patience, mostSpare = 64, 1 << 12
	spare := 0
	for output := range w.outputs() {
		for _, port := range []int32{output, output + w.inputs} {
			// A port that can have no link, as in a corner, uses up the steps that others have left.
			spare = min(spare+patience, mostSpare)
			for ; port != none && w.mate[port] == none && w.routerOf(port) <= w.routerOf(output) && spare > 0; spare-- {
				if far := w.partnerFor(port, fixed, random); far != none {
					w.edits = w.edits[:0]
					displaced := w.unlink(far)
					w.link(port, far)
					port = displaced
				}
			}
		}
	}
}

// partnerFor draws one port that a free one may lead to, or more often the best of several. It may find none.
func (w *wiring) partnerFor(port int32, fixed []bool, random *stream) int32 {
	const several = 12
	// merit puts free ports first, the furthest of them first. Taken ones go by how late the port is that they would set free.
	merit := func(far int32) int {
		if w.mate[far] != none {
			return int(w.mate[far]) - len(w.mate)
		}
		dx, dy := w.apart(w.routerOf(port), w.routerOf(far))
		return dx*dx + dy*dy
	}
	chosen := int32(none)
	for range max(1, min(1, random.below(4))*several) {
		router := w.anyNear(w.routerOf(port), random)
		far := w.portFor(port, router, random)
		if !fixed[far] && w.mayLink(port, router) && (chosen == none || merit(far) > merit(chosen)) {
			chosen = far
		}
	}
	return chosen
}

// regularWiring is a connected wiring with no free port, or nil. Where the backbone is in the way of one, its links move too.
func regularWiring(p Problem, random *stream) *wiring {
	const tries, passes = 8, 4
	for range tries {
		w := firstWiring(p, random)
		for pass := 0; pass < passes && slices.Contains(w.mate, none); pass++ {
			w.fill(make([]bool, len(w.mate)), random)
		}
		// With as many links in as out, a router that reaches all is reached by all.
		if !slices.Contains(w.mate, none) && reachesAll(w.build()) {
			return w
		}
	}
	return nil
}

// snake winds through all routers, row by row.
func (g *Grid) snake() []int32 {
	path := make([]int32, g.routers())
	for r := range path {
		path[r] = int32(r)
	}
	for y := 1; y < g.Height; y += 2 {
		slices.Reverse(path[y*g.Width:][:g.Width])
	}
	return path
}

// tour returns a ring through all routers that keeps to the reach, or nil if there is none.
func (g *Grid) tour() (ring []int32) {
	n := g.routers()
	switch {
	case n == 2:
		return g.snake()
	case min(g.Width, g.Height) > 1:
		return g.comb()
	case !g.spans(2, 0):
		return nil
	}
	for r := 0; r < n; r += 2 {
		ring = append(ring, int32(r))
	}
	for r := n - 1 - n%2; r > 0; r -= 2 {
		ring = append(ring, int32(r))
	}
	return ring
}

// comb winds through all columns but the first, and comes back along that. An odd number of routers needs one diagonal.
func (g *Grid) comb() (ring []int32) {
	columns, rows := g.Width, g.Height
	visit := func(x, y int) { ring = append(ring, int32(y*g.Width+x)) }
	if rows%2 == 1 {
		columns, rows = rows, columns
		visit = func(x, y int) { ring = append(ring, int32(x*g.Width+y)) }
	}
	wound := rows
	if rows%2 == 1 {
		if !g.spans(1, 1) {
			return nil
		}
		wound -= 2
	}
	for y := range wound {
		for x := 1; x < columns; x++ {
			visit(x+y%2*(columns-2*x), y)
		}
	}
	// The last two rows are crossed together, to and fro. That ends in the upper, a diagonal from the corner.
	for x := columns - 1; x > 0 && wound < rows; x-- {
		visit(x, wound+x%2)
		visit(x, wound+1-x%2)
	}
	for y := rows - 1; y >= 0; y-- {
		visit(0, y)
	}
	return ring
}
