package distance

// The kernels read the network in a form of their own, a sliced ELLPACK matrix.
// Routers are put in slots, and eight slots of one class make a group, which
// joins and leaves the search as one. Its rows are padded to one length and
// interleaved, so the loop over them has no branch for each router.

import (
	"slices"

	"toposweep/internal/graph"
)

const groupSize = 8

// column holds one predecessor of each member of a group, as the byte offset of
// its line, from the last predecessor to the first. A member that has no more predecessors names itself.
type column [groupSize]uint32

// group is up to groupSize routers with equally many receivers and one colour.
type group struct {
	receivers       int32
	members, colour uint8
}

// layout is shared by all cores.
type layout struct {
	// slots gives each router's, and members each slot's router, or -1.
	slots, members []int32
	groups         []group
	// coloured holds the groups of each colour.
	coloured [2]groupSet
	// The columns of group i are starts[i] up to starts[i+1]. With noColumns in
	// the place of starts, a kernel only counts.
	starts, noColumns []int32
	columns           []column
	// A sweep has each slot's successors, and a wave each group's.
	successors rows[int32]
	nextGroups rows[groupWord]
}

// rows is a list for each number from 0.
type rows[T any] struct {
	offsets []int32
	targets []T
}

func (r *rows[T]) of(i int32) []T { return r.targets[r.offsets[i]:r.offsets[i+1]] }

func newLayout(p *plan) *layout {
	g := p.g
	l := &layout{slots: make([]int32, g.Routers()), members: make([]int32, 0, g.Routers()+groupSize*len(p.order))}
	l.groups = make([]group, 0, cap(l.members)/groupSize)
	for _, class := range p.order {
		for members := range slices.Chunk(class.routers, groupSize) {
			l.groups = append(l.groups, group{g.Receivers[members[0]], uint8(len(members)), p.colour(members[0])})
			for _, r := range members {
				l.slots[r] = int32(len(l.members))
				l.members = append(l.members, r)
			}
		}
		for len(l.members)%groupSize != 0 {
			l.members = append(l.members, -1)
		}
	}
	l.interleave(g.Backward())
	if p.strategy == byWave {
		l.nextGroups = l.groupSuccessors(g)
	} else {
		l.successors = l.slotSuccessors(g)
		l.coloured = [2]groupSet{newGroupSet(len(l.groups)), newGroupSet(len(l.groups))}
		for i, group := range l.groups {
			l.coloured[group.colour].add(int32(i))
		}
	}
	return l
}

// row returns the neighbours in g of a slot's router.
func (l *layout) row(g *graph.Graph, slot int) []int32 {
	if r := l.members[slot]; r >= 0 {
		return g.Neighbours(r)
	}
	return nil
}

func (l *layout) interleave(back *graph.Graph) {
	l.starts, l.noColumns = make([]int32, len(l.groups)+1), make([]int32, len(l.groups)+1)
	var spare int32
	for i := range l.groups {
		longest := 0
		for member := range groupSize {
			longest = max(longest, len(l.row(back, i*groupSize+member)))
		}
		l.starts[i+1], spare = l.starts[i]+int32(longest), max(spare, int32(longest))
	}
	l.columns = make([]column, l.starts[len(l.groups)]+spare+1)
	slots := l.slots
	for slot := range l.members {
		i, member := slot/groupSize, uint(slot)%groupSize
		row, columns := l.row(back, slot), l.columns[l.starts[i]:l.starts[i+1]]
		for at, r := range row {
			columns[len(row)-1-at][member] = uint32(slots[r]) * lineBytes
		}
		for at := len(row); at < len(columns); at++ {
			columns[at][member] = uint32(slot) * lineBytes
		}
	}
}

func (l *layout) slotSuccessors(g *graph.Graph) rows[int32] {
	if last := g.Routers() - 1; int(l.slots[last]) == last && slices.IsSorted(l.slots) {
		// Every router's slot is its number.
		return rows[int32]{g.Offsets, g.Targets}
	}
	next := rows[int32]{make([]int32, 1, len(l.members)+1), make([]int32, 0, g.Channels())}
	for slot := range l.members {
		for _, r := range l.row(g, slot) {
			next.targets = append(next.targets, l.slots[r])
		}
		next.offsets = append(next.offsets, int32(len(next.targets)))
	}
	return next
}

func (l *layout) groupSuccessors(g *graph.Graph) rows[groupWord] {
	next := rows[groupWord]{make([]int32, 1, len(l.groups)+1), make([]groupWord, 0, 4*len(l.groups))}
	// places holds where each word was last listed, counted from 1.
	places := make([]int32, len(l.groups)/64+1)
	for i := range l.groups {
		for member := range groupSize {
			for _, r := range l.row(g, i*groupSize+member) {
				word := only(l.slots[r] / groupSize)
				if place := places[word.at]; place > next.offsets[i] {
					next.targets[place-1].bits |= word.bits
				} else {
					next.targets = append(next.targets, word)
					places[word.at] = int32(len(next.targets))
				}
			}
		}
		next.offsets = append(next.offsets, int32(len(next.targets)))
	}
	return next
}
