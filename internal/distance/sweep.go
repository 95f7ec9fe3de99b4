package distance

// The strategy for low diameters. In the first levels few routers hold any
// source, so each source pushes its own bit outwards. Once that would cost as
// much as a pass over the network, every group joins the search, in order.

import (
	"slices"
	"unsafe"
)

const fetchedRows = 64

// pushShare is the share of the channels up to which a push beats a pull.
var pushShare = 0.7

// planes holds the sets word by word: one plane has a word for every slot, and
// serves 64 sources. Their pushes then stay within an eighth of the memory.
type planes [len(line{})][]uint64

// planesIn clears some lines and lays planes over them.
func planesIn(lines []line) (p planes) {
	clear(lines)
	words := unsafe.Slice(&lines[0][0], len(p)*len(lines))
	for i := range p {
		p[i] = words[i*len(lines):][:len(lines)]
	}
	return p
}

// of returns a source's plane, and its mask there.
func (p *planes) of(source int32) (plane []uint64, mask uint64) {
	return p[uint32(source)/64%8], 1 << (uint32(source) % 64)
}

func (p *planes) has(v visit) bool {
	plane, mask := p.of(v.source)
	return plane[v.slot]&mask != 0
}

func (p *planes) copyTo(lines []line) {
	n := len(lines)
	p0, p1, p2, p3, p4, p5, p6, p7 := p[0][:n], p[1][:n], p[2][:n], p[3][:n], p[4][:n], p[5][:n], p[6][:n], p[7][:n]
	for i := range lines {
		l := &lines[i]
		l[0], l[1], l[2], l[3] = p0[i], p1[i], p2[i], p3[i]
		l[4], l[5], l[6], l[7] = p4[i], p5[i], p6[i], p7[i]
	}
}

// startSweep pushes the first levels, and returns the last of them.
func (s *bitsetSearch) startSweep() (level int) {
	for group := range int32(len(s.groups)) {
		s.join(s.groups[group].colour, only(group))
	}
	sets := planesIn(s.lines[1])
	for _, v := range s.frontier {
		plane, mask := sets.of(v.source)
		plane[v.slot] |= mask
	}
	limit, degree := pushShare*s.channels, s.channels/s.routers
	for ; ; level++ {
		s.countFrontier()
		s.tally(level, sets.has)
		pushes := 0
		for _, v := range s.frontier {
			pushes += len(s.successors.of(v.slot))
		}
		switch {
		case s.missing == 0 || pushes == 0 || float64(pushes) > limit:
			s.leavePlanes(&sets)
			return level
		case float64(pushes)*(degree-1) > limit:
			s.pushLast(&sets)
			s.leavePlanes(&sets)
			s.countTargets()
			s.tally(level+1, s.step.from.has)
			return level + 1
		}
		s.push(&sets)
	}
}

// push moves the frontier on by one level.
func (s *bitsetSearch) push(sets *planes) {
	next := s.spare[:0]
	for piece := range slices.Chunk(s.frontier, fetchedRows) {
		for i, row := range s.fetchRows(piece) {
			source := piece[i].source
			plane, mask := sets.of(source)
			for _, slot := range row {
				if plane[slot]&mask == 0 {
					plane[slot] |= mask
					next = append(next, visit{slot, source})
				}
			}
		}
	}
	s.frontier, s.spare = next, s.frontier
}

// A pusher gives each visit's source to its slot's successors, which are rows of targets.
type pusher func(sets *planes, frontier []visit, offsets, targets []int32)

// pushLast needs no new frontier, which spares it every test.
func (s *bitsetSearch) pushLast(sets *planes) {
	if s.fastPush != nil {
		// Assembly cannot be preempted.
		for piece := range slices.Chunk(s.frontier, 4096) {
			s.fastPush(sets, piece, s.successors.offsets, s.successors.targets)
		}
		return
	}
	for piece := range slices.Chunk(s.frontier, fetchedRows) {
		for i, row := range s.fetchRows(piece) {
			plane, mask := sets.of(piece[i].source)
			for _, slot := range row {
				plane[slot] |= mask
			}
		}
	}
}

// fetchRows returns the visits' successors, and reads one from each cache line.
// These reads overlap, whereas the pushes would wait for each row in turn.
func (s *bitsetSearch) fetchRows(piece []visit) [][]int32 {
	rows := s.fetched.rows[:len(piece)]
	for i, v := range piece {
		rows[i] = s.successors.of(v.slot)
	}
	var used int32
	for _, row := range rows {
		for i := 0; i < len(row); i += lineBytes / 4 {
			used |= row[i] | row[min(i+lineBytes/4, len(row))-1]
		}
	}
	s.fetched.used = used
	return rows
}

// leavePlanes moves the sets into lines. What the planes leave behind is later
// read only for routers that are full, which does no harm unless it holds bits
// beyond this batch.
func (s *bitsetSearch) leavePlanes(sets *planes) {
	sets.copyTo(s.step.from)
	if !s.bipartite && len(s.batch.routers) < batchSize {
		clear(s.step.to)
	}
}

func (s *bitsetSearch) countTargets() {
	count := step{starts: s.noColumns, columns: s.columns, from: s.step.from, to: s.step.from}
	for i := range s.teams {
		s.advance(&count, s.teams[i].targets, true)
	}
}
