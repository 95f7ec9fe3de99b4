package invent

import (
	"slices"

	"toposweep/internal/graph"
)

const none = -1

// wiring is a simple graph on a grid. Router r has the ports from r*degree on. Where
// links are one-way those are its outputs, and its inputs follow all routers' outputs.
type wiring struct {
	*Grid
	degree, inputs int32
	// mate is the port at the far end of each, or none.
	mate []int32
	// edits lists what has been done since it was last cleared.
	edits []edit
}

// edit is a link between two ports, the output first, that was added or removed.
type edit struct {
	a, b  int32
	added bool
}

func newWiring(p Problem) *wiring {
	w := &wiring{Grid: p.Grid, degree: int32(p.Degree)}
	if w.OneWay {
		w.inputs = int32(p.Routers * p.Degree)
	}
	w.mate = slices.Repeat([]int32{none}, int(w.inputs+w.outputs()))
	return w
}

func (w *wiring) clone() *wiring {
	return &wiring{Grid: w.Grid, degree: w.degree, inputs: w.inputs, mate: slices.Clone(w.mate)}
}

func (w *wiring) outputs() int32 { return int32(w.routers()) * w.degree }

func (w *wiring) routerOf(port int32) int32 {
	if port >= w.inputs {
		port -= w.inputs
	}
	return int32(uint32(port) / uint32(w.degree))
}

// facing is the first of the ports of a router to which the given port could be linked.
func (w *wiring) facing(port, router int32) int32 {
	if port >= w.inputs {
		return router * w.degree
	}
	return router*w.degree + w.inputs
}

// mayLink reports whether a port may lead to a router: another one, within reach, that no like port of its own leads to.
func (w *wiring) mayLink(port, router int32) bool {
	own, first := w.routerOf(port), w.facing(port, router)
	if own == router || !w.spans(w.apart(own, router)) {
		return false
	}
	for _, far := range w.mate[port-port%w.degree:][:w.degree] {
		if first <= far && far < first+w.degree {
			return false
		}
	}
	return true
}

func (w *wiring) apply(e edit) {
	w.mate[e.a], w.mate[e.b] = none, none
	if e.added {
		w.mate[e.a], w.mate[e.b] = e.b, e.a
	}
}

func (w *wiring) record(a, b int32, added bool) {
	e := edit{min(a, b), max(a, b), added}
	w.apply(e)
	w.edits = append(w.edits, e)
}

func (w *wiring) link(a, b int32) { w.record(a, b, true) }

// unlink frees a port, and returns the one that it led to, or none.
func (w *wiring) unlink(port int32) int32 {
	far := w.mate[port]
	if far != none {
		w.record(port, far, false)
	}
	return far
}

func (w *wiring) undo() {
	for _, e := range slices.Backward(w.edits) {
		e.added = !e.added
		w.apply(e)
	}
}

// portFor picks a port of a router for the given one to lead to: a free one, or else any.
func (w *wiring) portFor(port, router int32, random *stream) int32 {
	first := w.facing(port, router)
	if free := slices.Index(w.mate[first:][:w.degree], none); free >= 0 {
		return first + int32(free)
	}
	return first + int32(random.below(int(w.degree)))
}

// rewire leads a random port elsewhere. The link that it displaces moves on in turn, until one
// closes the chain at the port that was freed first. So the links never get fewer.
func (w *wiring) rewire(random *stream) (done bool) {
	const longestChain = 4
	w.edits = w.edits[:0]
	port := int32(random.below(len(w.mate)))
	loose := w.mate[port]
	for range longestChain {
		router := w.anyNear(w.routerOf(port), random)
		if !w.mayLink(port, router) {
			continue
		}
		far := w.portFor(port, router, random)
		w.unlink(port)
		displaced := w.unlink(far)
		w.link(port, far)
		if displaced == none || loose == none {
			return true
		}
		if w.mayLink(displaced, w.routerOf(loose)) {
			w.link(displaced, loose)
			return true
		}
		port = displaced
	}
	w.undo()
	return false
}

// eachChannel visits both ways of a two-way link.
func (w *wiring) eachChannel(visit func(from, to int32)) {
	for port, far := range w.mate[:w.outputs()] {
		if far != none {
			visit(w.routerOf(int32(port)), w.routerOf(far))
		}
	}
}

// hasEveryLink reports whether all routers within reach of each other are linked.
func (w *wiring) hasEveryLink() bool {
	missing := 0
	columns, rows := w.sides()
	for dy := -rows; dy <= rows; dy++ {
		for dx := -columns; dx <= columns; dx++ {
			if (dx != 0 || dy != 0) && w.spans(dx, dy) {
				missing += (w.Width - max(dx, -dx)) * (w.Height - max(dy, -dy))
			}
		}
	}
	w.eachChannel(func(_, _ int32) { missing-- })
	return missing == 0
}

func (w *wiring) build() *graph.Graph {
	return graph.New(w.routers(), w.traits(), func(link func(a, b int32)) {
		w.eachChannel(func(from, to int32) {
			if w.OneWay || from < to {
				link(from, to)
			}
		})
	})
}
