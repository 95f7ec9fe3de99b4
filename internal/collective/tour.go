// A ring is quickest where each rank's router is next to the one before, since its flows then share no channel.
// The tour walks on to the neighbour that has the fewest ways left (Warnsdorff's rule). At a dead end it
// turns a stretch of its path round to get a new end (Pósa's rotation). Where that fails, or where routers
// with endpoints are not joined directly, it jumps to the nearest that it has not seen.

package collective

import (
	"math/rand/v2"
	"slices"

	"toposweep/internal/graph"
)

const unseen = -1

type tour struct {
	g    *graph.Graph
	path []int32
	// position is each router's index in the path, or unseen. ways counts its channels to the routers that are still open.
	position, ways []int32
	random         *rand.Rand
	// moves is how many more routers the rotations may move, and scans how many more channels the jumps may look at.
	moves, scans int
}

// tourOf returns the position of each router with endpoints on a short round trip.
func tourOf(g *graph.Graph) []int32 {
	type tourKey struct{}
	return graph.Derived(g, tourKey{}, func() []int32 {
		const leastMoves, movesPerChannel, scansPerChannel = 1 << 22, 64, 1024
		t := &tour{
			g: g, position: slices.Repeat([]int32{unseen}, g.Routers()), ways: make([]int32, g.Routers()),
			random: rand.New(rand.NewPCG(1, 1)), moves: leastMoves + movesPerChannel*g.Channels(), scans: scansPerChannel * g.Channels(),
		}
		for c, from := range g.Sources() {
			if t.isOpen(g.Targets[c]) {
				t.ways[from]++
			}
		}
		t.walk()
		return t.position
	})
}

func (t *tour) isOpen(r int32) bool { return t.position[r] == unseen && t.g.Senders[r] > 0 }
func (t *tour) end() int32          { return t.path[len(t.path)-1] }

func (t *tour) walk() {
	around := graph.NewBall(t.g)
	// Where a jump finds nothing, the tour goes on in the endpoints' order.
	for _, start := range t.g.SendAt {
		for next := start; next != unseen && t.isOpen(next); next = t.nearestOpen(around) {
			t.visit(next)
			t.rotateUntil(func() bool { return t.ways[t.end()] > 0 || t.isComplete() })
		}
	}
	t.rotateUntil(func() bool { return slices.Contains(t.g.Neighbours(t.end()), t.path[0]) })
}

// isComplete reports whether the path has every router, which saves the rotations at its end where all have endpoints.
func (t *tour) isComplete() bool { return len(t.path) == t.g.Routers() }

func (t *tour) visit(r int32) {
	t.position[r] = int32(len(t.path))
	t.path = append(t.path, r)
	for _, from := range t.g.Backward().Neighbours(r) {
		t.ways[from]--
	}
}

// nearestOpen returns, of the open routers that are nearest to the path's end, the one with the fewest ways, or unseen.
func (t *tour) nearestOpen(around *graph.Ball) int32 {
	next := int32(unseen)
	around.Grow(t.end(), func(_ int, level []int32) bool {
		for _, r := range level {
			if t.isOpen(r) && (next == unseen || t.ways[r] < t.ways[next]) {
				next = r
			}
		}
		if next != unseen {
			return true
		}
		for _, r := range level {
			t.scans -= len(t.g.Neighbours(r))
		}
		return t.scans < 0
	})
	return next
}

// rotateUntil joins the path's end to one of its neighbours on the path, and turns the rest round, until it is done or gives up.
func (t *tour) rotateUntil(done func() bool) {
	tries := 100 + 8*len(t.path)
	for ; !t.g.OneWay && tries > 0 && t.moves > 0 && !done(); tries-- {
		neighbours := t.g.Neighbours(t.end())
		if !slices.ContainsFunc(neighbours, t.isPivot) {
			return
		}
		pivot := neighbours[t.random.IntN(len(neighbours))]
		t.moves -= len(neighbours)
		if !t.isPivot(pivot) {
			continue
		}
		first := t.position[pivot] + 1
		slices.Reverse(t.path[first:])
		for i, r := range t.path[first:] {
			t.position[r] = first + int32(i)
		}
		t.moves -= len(t.path[first:])
	}
}

// isPivot reports whether a router is on the path, but not just before its end.
func (t *tour) isPivot(r int32) bool {
	return t.position[r] != unseen && int(t.position[r]) < len(t.path)-2
}

// levelsOf returns each router's distance from the nearest that has endpoints, and the routers by ascending distance.
func levelsOf(g *graph.Graph) (level, ascending []int32) {
	level = slices.Repeat([]int32{unseen}, g.Routers())
	for r, senders := range g.Senders {
		if senders > 0 {
			level[r], ascending = 0, append(ascending, int32(r))
		}
	}
	for head := 0; head < len(ascending); head++ {
		for _, next := range g.Neighbours(ascending[head]) {
			if level[next] == unseen {
				level[next], ascending = level[ascending[head]]+1, append(ascending, next)
			}
		}
	}
	return level, ascending
}
