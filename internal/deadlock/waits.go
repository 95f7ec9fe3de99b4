package deadlock

import (
	"encoding/binary"
	"slices"
	"strconv"

	"toposweep/internal/depgraph"
	"toposweep/internal/routing"
)

// waits records who may wait for whom, by class, so that it serves any number of VCs.
type waits struct {
	vertices []vertex
	// choices lists the vertices in each set that some packet chooses from. If the set is
	// drawn, the packet draws one and waits for it. Otherwise any one lets it go on.
	choices depgraph.Rows
	drawn   []bool
	holds   []hold
	// moves has every step between the packets' states, which number so many.
	// They are kept only where Duato's condition is worth trying.
	moves  []move
	states int32

	// complete says that every route is here. fault is about one that never
	// arrives, and broken about a hop that no routing may offer.
	complete      bool
	fault, broken string

	// lookups counts the searches for a vertex, and looks the entries that they and the walker passed over.
	lookups, looks int

	// Most look-ups are answered from a vertex's own entry, which is near the last
	// one used. The maps hold sets of several vertices, and a vertex's later holds.
	entries []entry
	// newest has, in pages, one more than the last vertex of each channel.
	newest      []*[pageSize]int32
	choiceIndex map[string]int32
	held        map[[2]int32]struct{}
	key         []byte
}

const pageSize = 256

// entry holds, or else has nowhere for: the previous vertex on the same channel,
// the set of this vertex alone, and the choices of its first hold.
type entry struct{ previous, alone, firstChoices int32 }

// vertex is a class on a channel, or on all channels that have one label.
type vertex struct{ channel, class int32 }

// hold is a packet that has one vertex, and waits for a set of choices.
type hold struct {
	vertex, choices int32
	journey
}

// journey names a packet's route. On the first of two legs, its destination is nowhere: any will do.
type journey struct{ source, via, destination, endpoint int32 }

// move is a step from a state.
type move struct {
	from int32
	step
}

func newWaits() *waits {
	return &waits{
		choices:     depgraph.Rows{Offsets: []int32{0}},
		choiceIndex: map[string]int32{}, held: map[[2]int32]struct{}{},
	}
}

func (w *waits) number(v vertex) int32 {
	page := int(v.channel / pageSize)
	if page >= len(w.newest) {
		w.newest = append(w.newest, make([]*[pageSize]int32, page+1-len(w.newest))...)
	}
	if w.newest[page] == nil {
		w.newest[page] = new([pageSize]int32)
	}
	newest := &w.newest[page][v.channel%pageSize]
	w.lookups++
	for number := *newest - 1; number != nowhere; number = w.entries[number].previous {
		if w.vertices[number].class == v.class {
			return number
		}
		w.looks++
	}
	w.vertices = append(w.vertices, v)
	w.entries = append(w.entries, entry{*newest - 1, nowhere, nowhere})
	*newest = int32(len(w.vertices))
	return *newest - 1
}

// choice returns the number of a set of vertices. It reorders them.
func (w *waits) choice(members []int32, drawn bool) int32 {
	// Parallel channels and those of one label come together, so most sets shrink to one before they are sorted.
	members = slices.Compact(members)
	if len(members) > 1 {
		slices.Sort(members)
		members = slices.Compact(members)
	}
	number := int32(w.choices.Count())
	if len(members) == 1 {
		alone := &w.entries[members[0]].alone
		if *alone != nowhere {
			return *alone
		}
		*alone = number
	} else {
		w.key = strconv.AppendBool(w.key[:0], drawn)
		for _, member := range members {
			w.key = binary.LittleEndian.AppendUint32(w.key, uint32(member))
		}
		if known, ok := w.choiceIndex[string(w.key)]; ok {
			return known
		}
		w.choiceIndex[string(w.key)] = number
	}
	w.choices.Values = append(w.choices.Values, members...)
	w.choices.Offsets = append(w.choices.Offsets, int32(len(w.choices.Values)))
	w.drawn = append(w.drawn, drawn)
	return number
}

// needed returns how many members of a set must be full for a packet that chooses from it to be stuck.
func (w *waits) needed(set int32) int {
	if w.drawn[set] {
		return 1
	}
	return len(w.choices.Of(set))
}

// add keeps the first packet of each kind.
func (w *waits) add(h hold) {
	switch first := &w.entries[h.vertex].firstChoices; *first {
	case h.choices:
		return
	case nowhere:
		*first = h.choices
	default:
		kind := [2]int32{h.vertex, h.choices}
		if _, ok := w.held[kind]; ok {
			return
		}
		w.held[kind] = struct{}{}
	}
	w.holds = append(w.holds, h)
}

func (w *waits) showsAnything() bool { return len(w.vertices) > 0 || w.fault != "" || w.broken != "" }

// classes returns one more than the highest class on record.
func (w *waits) classes() int {
	classes := 1
	for _, v := range w.vertices {
		classes = max(classes, int(v.class)+1)
	}
	return classes
}

// size is about the number of words that w holds.
func (w *waits) size() int {
	return 4*len(w.vertices) + 8*len(w.choiceIndex) + len(w.choices.Values) + 4*len(w.holds) + 3*len(w.held) + 3*len(w.moves)
}

// folded is a waits with its classes dealt into lanes. Its nodes are the vertices of the dependency graph.
type folded struct {
	*waits
	lanes routing.Lanes
	// nodes has a channel and, as its class, a lane for each node, and nodeOf the node of each vertex.
	nodes   []vertex
	nodeOf  []int32
	holdsOf depgraph.Rows
}

func (w *waits) fold(lanes routing.Lanes) *folded {
	f := &folded{waits: w, lanes: lanes, nodeOf: make([]int32, len(w.vertices))}
	for i, v := range w.vertices {
		v.class = lanes.Of(v.class)
		twin := w.entries[i].previous
		for twin != nowhere && f.nodes[f.nodeOf[twin]] != v {
			twin = w.entries[twin].previous
		}
		if twin != nowhere {
			f.nodeOf[i] = f.nodeOf[twin]
		} else {
			f.nodeOf[i] = int32(len(f.nodes))
			f.nodes = append(f.nodes, v)
		}
	}
	f.holdsOf = depgraph.Gather(len(f.nodes), func(add func(node, hold int32)) {
		for i, h := range w.holds {
			add(f.nodeOf[h.vertex], int32(i))
		}
	})
	return f
}

// wanted appends the nodes that a hold may ask for.
func (f *folded) wanted(list []int32, hold int32) []int32 {
	for _, v := range f.choices.Of(f.holds[hold].choices) {
		list = append(list, f.nodeOf[v])
	}
	return list
}

// dependencies returns the channel dependency graph. It lists each edge once.
func (f *folded) dependencies() depgraph.Graph {
	return depgraph.Graph{Nodes: len(f.nodes), Successors: func(list []int32, node int32) []int32 {
		first := len(list)
		for _, hold := range f.holdsOf.Of(node) {
			list = f.wanted(list, hold)
		}
		slices.Sort(list[first:])
		return list[:first+len(slices.Compact(list[first:]))]
	}}
}
