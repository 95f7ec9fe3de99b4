// A route through a lattice ends in a straight run: one port again and again, or
// with two roots two ports in turn. All runs of one kind lie on the cycles of one
// permutation, so a run is marked at its two ends, and running sums give the loads.

package traffic

import (
	"math/bits"
	"slices"
)

type straightRuns struct {
	*lattice
	// A kind has the port that it takes at the routers of each root.
	kinds [][2]int32
	// kindOf is one more than the kind of an image that has only a long run ahead, and otherwise 0.
	kindOf []uint8
	// order lists the images, the nearer first.
	order []int32
}

// runMarks has, for each kind and router, the runs that start there less those that end, and the hops of the former.
type runMarks [][]struct{ change, hops int32 }

func (l *lattice) step(r, port int32) portStep { return l.steps[int32(l.class[r])*l.degree+port] }

func (l *lattice) channel(r, port int32) int32 { return r*l.degree + l.step(r, port).place }

func findRuns(l *lattice) *straightRuns {
	const worthMarking = 12
	s := &straightRuns{lattice: l, kindOf: make([]uint8, len(l.hops)), order: byHops(l.hops)}
	// onlyPort returns an image's one open port and where it leads, if that keeps the turn of the roots.
	onlyPort := func(image int32) (port, next int32, ok bool) {
		open, r := l.nearer[image], image%l.routers
		if bits.OnesCount64(open) != 1 {
			return 0, 0, false
		}
		port = int32(bits.TrailingZeros64(open))
		delta := l.step(r, port).delta
		return port, image + delta, len(l.roots) == 1 || l.rootOf[r] != l.rootOf[r+delta]
	}
	for _, image := range s.order {
		port, next, ok := onlyPort(image)
		if !ok {
			continue
		}
		second, _, ok := onlyPort(next)
		kind := [2]int32{second, second}
		kind[l.rootOf[image%l.routers]] = port
		if !ok || len(l.roots) == 1 && port != second {
			continue
		}
		if l.hops[image] == 2 && !slices.Contains(s.kinds, kind) {
			s.kinds = append(s.kinds, kind)
		}
		if own := uint8(1 + slices.Index(s.kinds, kind)); l.hops[image] == 2 || s.kindOf[next] == own {
			s.kindOf[image] = own
		}
	}
	for image, hops := range l.hops {
		if hops < worthMarking {
			s.kindOf[image] = 0
		}
	}
	return s
}

// byHops is a counting sort.
func byHops(hops []int32) []int32 {
	starts, order := make([]int32, slices.Max(hops)+2), make([]int32, len(hops))
	for _, h := range hops {
		starts[h+1]++
	}
	for h := 1; h < len(starts); h++ {
		starts[h] += starts[h-1]
	}
	for image, h := range hops {
		order[starts[h]] = int32(image)
		starts[h]++
	}
	return order
}

func (s *straightRuns) newMarks() runMarks {
	marks := make(runMarks, len(s.kinds))
	for kind := range marks {
		marks[kind] = make([]struct{ change, hops int32 }, s.routers)
	}
	return marks
}

// mark notes the run that a packet has ahead, unless it has arrived.
func (s *straightRuns) mark(marks runMarks, p walkingPacket) {
	if kind := s.kindOf[p.image]; kind > 0 {
		own := marks[kind-1]
		own[p.router].change++
		own[p.router].hops += s.hops[p.image]
		own[p.destination].change--
	}
}

// spread visits the channels with the packets that the marked runs put on them.
// The running sums along a cycle lack a constant, which the runs' hops supply.
func (s *straightRuns) spread(marks runMarks, visit func(channel int32, packets int64)) {
	seen := make([]bool, s.routers)
	var cycle []int32
	for kind, ports := range s.kinds {
		clear(seen)
		for first := range s.routers {
			var running, missing int64
			cycle = cycle[:0]
			for r := first; !seen[r]; r += s.step(r, ports[s.rootOf[r]]).delta {
				running += int64(marks[kind][r].change)
				missing += int64(marks[kind][r].hops) - running
				seen[r], cycle = true, append(cycle, r)
			}
			running = missing / int64(max(1, len(cycle)))
			for _, r := range cycle {
				running += int64(marks[kind][r].change)
				visit(s.channel(r, ports[s.rootOf[r]]), running)
			}
		}
	}
}
