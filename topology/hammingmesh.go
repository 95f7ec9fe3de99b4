package topology

import (
	"fmt"

	"toposweep/internal/graph"
)

var hammingmesh = family{
	name: "hammingmesh", summary: "HammingMesh: boards that are meshes, with a switch for each row and each column of routers",
	example: "hammingmesh:board=2x2,dims=4x4",
	parameters: []parameter{
		{name: "board", meaning: "routers along a board's two sides", kind: listValue, least: 1},
		{name: "dims", meaning: "boards along the two dimensions", kind: listValue, least: 1},
		{name: "radix", meaning: "ports on a switch; past it, a two-level Clos takes the switch's place", fallback: "64", least: 2, most: maxSwitchRadix},
		{name: "p", meaning: "endpoints on each router of a board", fallback: "1", least: 1},
	},
	plan: planHammingMesh,
	spread: func(need Requirement) []string {
		var names []string
		// With a multiple of 4, no board's two ends are on different leaves.
		radix := min(need.switchRadix(), maxSwitchRadix) &^ 3
		for _, side := range []int{2, 4} {
			if dims := need.box(2, side*side, 2); dims != nil {
				names = append(names, fmt.Sprintf("hammingmesh:board=%dx%d,dims=%s,radix=%d", side, side, joinCounts(dims), radix))
			}
		}
		return names
	},
	space: spaceOfHammingMesh,
}

// spaceOfHammingMesh has boards of up to 8 x 8 routers, no more than twice as wide as deep, in as square a machine as they make.
func spaceOfHammingMesh(s *space) {
	const widestBoard = 8
	radix := min(s.radix, maxSwitchRadix) &^ 3
	for p := range s.concentrations() {
		for width := 1; width <= widestBoard; width++ {
			for depth := ceilDiv(width, 2); depth <= width; depth++ {
				if dims := s.box(2, width*depth*p, 2); dims != nil {
					s.offer("hammingmesh:board=%dx%d,dims=%dx%d,radix=%d,p=%d", width, depth, dims[1], dims[0], radix, p)
				}
			}
		}
	}
}

// rail is one row or column of routers, across all boards, with its switches.
// Its places are numbered: the routers, then the leaves, then the spines if any.
type rail struct {
	board, boards int
	// fabric has a leaf's ports towards the boards as its endpoints.
	fabric folded
}

func newRail(board, boards, radix int) (rail, error) {
	ports := 2 * boards
	if ports <= radix {
		return rail{board, boards, newFolded(1, ports, nil, nil, crown{})}, nil
	}
	down := radix / 2
	if ports > radix*down {
		return rail{}, unbuildable("two levels of radix %d join at most %d boards in a row, not %d", radix, radix*down/2, boards)
	}
	fabric := evenClos(radix, 2, down, ceilDiv(ports, down))
	return rail{board, boards, fabric.folded(fabric.plane().equalTrunks())}, nil
}

func (l rail) routers() int  { return l.board * l.boards }
func (l rail) switches() int { return l.fabric.tiers[l.fabric.top()].end() }

func (l rail) switchKinds(rails int) []alike {
	f := l.fabric
	lastPorts := 2*l.boards - (f.leaves()-1)*f.down
	kinds := append(f.upperKinds(), alike{f.leaves() - 1, f.down + f.uplinks(0), 0}, alike{1, lastPorts + f.uplinks(0), 0})
	for i := range kinds {
		kinds[i].routers *= rails
	}
	return kinds
}

func (l rail) wire(link func(a, b int)) {
	n := l.routers()
	for b := range l.boards {
		first, last := b*l.board, (b+1)*l.board-1
		for r := first; r < last; r++ {
			link(r, r+1)
		}
		link(first, n+2*b/l.fabric.down)
		link(last, n+(2*b+1)/l.fabric.down)
	}
	l.fabric.wire(func(a, b int32) { link(n+int(a), n+int(b)) })
}

// moves are permutations of a rail's places that keep its links.
func (l rail) moves() []func(place int) int {
	n, f := l.routers(), l.fabric
	// rotate moves the count places from first on by step, cyclically.
	rotate := func(place, first, count, step int) int {
		if place < first || place >= first+count {
			return place
		}
		return first + (place-first+step)%count
	}
	nextSpine := func(place int) int { return rotate(place, n+f.leaves(), l.switches()-f.leaves(), 1) }
	if !isEven(f.down) {
		return []func(int) int{nextSpine}
	}
	span, fullLeaves := f.down/2*l.board, 2*l.boards/f.down
	nextLeaf := func(place int) int { return rotate(rotate(place, 0, fullLeaves*span, span), n, fullLeaves, 1) }
	nextBoard := func(place int) int {
		first := place - place%span
		return rotate(place, first, min(span, n-first), l.board)
	}
	flipBoard := func(place int) int {
		if place >= n {
			return place
		}
		return place + l.board - 1 - 2*(place%l.board)
	}
	return []func(int) int{nextSpine, nextLeaf, nextBoard, flipBoard}
}

// position draws the switches in the middle of the rail, between two boards.
func (l rail) position(place int) int32 {
	middle := l.boards / 2 * l.board
	switch {
	case place >= l.routers():
		place += middle - l.routers()
	case place >= middle:
		place += l.switches()
	}
	return int32(place)
}

// boardMesh names a router by its places on a row and on a column, at most one of
// them a switch's. The boards' routers come first, then rows' switches, then columns'.
type boardMesh struct{ row, column rail }

func (m boardMesh) router(x, y int) int32 {
	width, height := m.row.routers(), m.column.routers()
	switch {
	case x >= width:
		return int32(x*height + y)
	case y >= height:
		return int32(m.row.switches()*height + y*width + x)
	}
	return int32(y*width + x)
}

func (m boardMesh) locate(router int32) (x, y int) {
	r, width, height := int(router), m.row.routers(), m.column.routers()
	if r >= (width+m.row.switches())*height {
		r -= m.row.switches() * height
	} else if r >= width*height {
		return r / height, r % height
	}
	return r % width, r / width
}

func (m boardMesh) wire(link func(a, b int32)) {
	for y := range m.column.routers() {
		m.row.wire(func(a, b int) { link(m.router(a, y), m.router(b, y)) })
	}
	for x := range m.row.routers() {
		m.column.wire(func(a, b int) { link(m.router(x, a), m.router(x, b)) })
	}
}

func (m boardMesh) traits() graph.Traits {
	point := func(r int32) (int32, int32) {
		x, y := m.locate(r)
		return m.row.position(x), m.column.position(y)
	}
	traits := graph.Traits{Layout: graph.Layout{Point: point}, Cuts: cuts(
		func(r int32) int64 { x, _ := point(r); return int64(x) },
		func(r int32) int64 { _, y := point(r); return int64(y) },
	)}
	add := func(move func(x, y int) (int, int)) {
		traits.Symmetries = append(traits.Symmetries, graph.Symmetry{Map: func(r int32) int32 { return m.router(move(m.locate(r))) }})
	}
	for _, move := range m.row.moves() {
		add(func(x, y int) (int, int) { return move(x), y })
	}
	if m.row.board == m.column.board && m.row.boards == m.column.boards {
		add(func(x, y int) (int, int) { return y, x })
		return traits
	}
	for _, move := range m.column.moves() {
		add(func(x, y int) (int, int) { return x, move(y) })
	}
	return traits
}

func planHammingMesh(a *arguments) (*graph.Blueprint, error) {
	board, dims := a.list("board"), a.list("dims")
	radix, p := a.countOr("radix", commonRadix), a.perRouter()
	if len(board) != 2 || len(dims) != 2 {
		return nil, unbuildable("board and dims must have two sizes each, as in %s", a.family.example)
	}
	if err := checkUniform(float64(board[0])*float64(board[1])*float64(dims[0])*float64(dims[1]), p); err != nil {
		return nil, err
	}
	row, err := newRail(board[0], dims[0], radix)
	if err != nil {
		return nil, err
	}
	column, err := newRail(board[1], dims[1], radix)
	if err != nil {
		return nil, err
	}
	m, onBoards := boardMesh{row, column}, row.routers()*column.routers()
	kinds := append(row.switchKinds(column.routers()), column.switchKinds(row.routers())...)
	return wired(m.traits(), countsOf(append(kinds, alike{onBoards, 4, p})...), onFirst(onBoards, p), m.wire), nil
}
