package deadlock

import (
	"context"
	"encoding/binary"
	"slices"

	"toposweep/internal/routing"
)

// waits records who may wait for whom, by class, so that it serves any number of VCs.
type waits struct {
	// adaptive says that a packet is blocked only when all of its choices are.
	adaptive bool
	vertices []vertex
	// choices lists the vertices in each set that some packet chooses from.
	choices rows
	holds   []hold
	// escapes is Duato's extended graph, whose nodes are vertices and, complemented,
	// the packets' states. It is kept for a routing with an escape.
	escapes [][2]int32
	states  int32

	// complete says that every route is here; fault is about one that never arrives.
	complete bool
	fault    string
	// noEscape says that some packet has only adaptive hops.
	noEscape bool

	vertexIndex map[vertex]int32
	choiceIndex map[string]int32
	held        map[[2]int32]struct{}
	key         []byte
}

// vertex is a class on a channel, or on all channels that have one label.
type vertex struct{ channel, class int32 }

// hold is a packet that has one vertex, and waits for a set of choices.
type hold struct {
	vertex, choices int32
	journey
}

// journey names a packet's route. On the first of two legs, its destination is nowhere: any will do.
type journey struct{ source, via, destination int32 }

func newWaits(adaptive bool) *waits {
	return &waits{
		adaptive: adaptive, choices: rows{offsets: []int32{0}},
		vertexIndex: map[vertex]int32{}, choiceIndex: map[string]int32{}, held: map[[2]int32]struct{}{},
	}
}

func (w *waits) number(v vertex) int32 {
	number, ok := w.vertexIndex[v]
	if !ok {
		number = int32(len(w.vertices))
		w.vertexIndex[v], w.vertices = number, append(w.vertices, v)
	}
	return number
}

// choice returns the number of a set of vertices. It reorders them.
func (w *waits) choice(members []int32) int32 {
	slices.Sort(members)
	members = slices.Compact(members)
	w.key = w.key[:0]
	for _, member := range members {
		w.key = binary.LittleEndian.AppendUint32(w.key, uint32(member))
	}
	number, ok := w.choiceIndex[string(w.key)]
	if !ok {
		number = int32(w.choices.count())
		w.choiceIndex[string(w.key)] = number
		w.choices.values = append(w.choices.values, members...)
		w.choices.offsets = append(w.choices.offsets, int32(len(w.choices.values)))
	}
	return number
}

// add keeps the first packet of each kind.
func (w *waits) add(h hold) {
	kind := [2]int32{h.vertex, h.choices}
	if _, ok := w.held[kind]; !ok {
		w.held[kind], w.holds = struct{}{}, append(w.holds, h)
	}
}

// size is about the number of words that w holds.
func (w *waits) size() int {
	return 6*len(w.vertices) + 8*w.choices.count() + len(w.choices.values) + 7*len(w.holds) + 2*len(w.escapes)
}

// folded is a waits with its classes dealt into lanes. Its nodes are the vertices of the dependency graph.
type folded struct {
	*waits
	lanes routing.Lanes
	// nodes has a channel and a lane for each node, and nodeOf the node of each vertex.
	nodes   []vertex
	nodeOf  []int32
	holdsOf rows
}

func (w *waits) fold(lanes routing.Lanes) *folded {
	f := &folded{waits: w, lanes: lanes, nodeOf: make([]int32, len(w.vertices))}
	index := make(map[vertex]int32, len(w.vertices))
	for i, v := range w.vertices {
		v.class = lanes.Of(v.class)
		node, ok := index[v]
		if !ok {
			node = int32(len(f.nodes))
			index[v], f.nodes = node, append(f.nodes, v)
		}
		f.nodeOf[i] = node
	}
	f.holdsOf = gather(len(f.nodes), func(add func(node, hold int32)) {
		for i, h := range w.holds {
			add(f.nodeOf[h.vertex], int32(i))
		}
	})
	return f
}

// wanted appends the nodes that a hold may ask for.
func (f *folded) wanted(list []int32, hold int32) []int32 {
	for _, v := range f.choices.of(f.holds[hold].choices) {
		list = append(list, f.nodeOf[v])
	}
	return list
}

// dependencies returns the channel dependency graph. It lists each edge once.
func (f *folded) dependencies() digraph {
	return digraph{len(f.nodes), func(list []int32, node int32) []int32 {
		first := len(list)
		for _, hold := range f.holdsOf.of(node) {
			list = f.wanted(list, hold)
		}
		slices.Sort(list[first:])
		return list[:first+len(slices.Compact(list[first:]))]
	}}
}

// extended returns Duato's graph. A path from one escape to another through
// packets' states alone is a dependency, direct or indirect.
func (f *folded) extended() digraph {
	place := func(end int32) int32 {
		if end < 0 {
			return int32(len(f.nodes)) + ^end
		}
		return f.nodeOf[end]
	}
	return gather(len(f.nodes)+int(f.states), func(add func(from, to int32)) {
		for _, edge := range f.escapes {
			add(place(edge[0]), place(edge[1]))
		}
	}).digraph()
}

// free reports whether the recorded routes meet Dally and Seitz's condition, or else Duato's.
func (f *folded) free(ctx context.Context) (free, byEscape bool) {
	switch {
	case f.fault != "":
		return false, false
	case f.dependencies().acyclic(ctx):
		return true, false
	}
	free = len(f.escapes) > 0 && f.lanes.Count() > 1 && !f.noEscape && f.extended().acyclic(ctx)
	return free, free
}
