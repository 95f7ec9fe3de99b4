package picture

import (
	"fmt"
	"slices"

	"github.com/dustin/go-humanize"
)

// The switches of a sketch in levels keep left of their counts.
const (
	levelsRight = 372.0
	switchSize  = 6.5
)

// levels sketches a folded Clos: a few leaves, in a few pods if it has those, under a few switches of each higher level.
func (s sketch) levels() string {
	switches, pods := s.countLevels()
	if len(switches) < 2 {
		return ""
	}
	shown := min(len(switches), 4)
	heights := make([]float64, shown)
	for i := range heights {
		heights[i] = 200 - 178*float64(i)/float64(shown-1)
	}
	var rows [][]point
	if shown == 2 {
		rows = [][]point{
			s.row(spread(switches[0], 7, sketchMargin, levelsRight), heights[0]),
			s.row(spread(switches[1], 4, 50, levelsRight-42), heights[1]),
		}
		s.joinAll(rows[0], rows[1], false)
	} else {
		rows = s.pods(switches, pods, heights)
	}
	for level, row := range rows {
		for _, at := range row {
			if level == 0 {
				s.endpoints(at)
			}
			s.node(at, switchSize, level == 0)
		}
	}
	s.countsBeside(switches, heights)
	if shown == 2 {
		return "Two levels: leaves, which have the endpoints, under spines"
	}
	return fmt.Sprintf("%d levels of switches, with the lowest two in %s", len(switches), count(pods, "pod"))
}

// countLevels counts the switches on each level from the leaves up, and the pods. It recognises a file's levels too.
func (s sketch) countLevels() (switches []int, pods int) {
	for _, level := range s.Levels {
		switches = append(switches, level.Switches)
	}
	if len(switches) > 2 {
		leaves := s.Levels[1].Endpoints / s.Levels[0].Endpoints
		return switches, (switches[0] + leaves - 1) / leaves
	}
	if s.Naming == nil || s.drawn.Links > mostSearchedLinks {
		return switches, 0
	}
	g, err := s.Build()
	if err != nil {
		return nil, 0
	}
	n, ok := findLevels(g.Whole())
	if !ok {
		return nil, 0
	}
	switches = make([]int, slices.Max(n.level)+1)
	for _, level := range n.level {
		switches[level]++
	}
	return switches, len(connected(n.plain, routersWhere(n.plain, func(r int32) bool { return n.level[r] <= 1 })))
}

// mostSearchedLinks bounds the files in which a sketch looks for levels.
const mostSearchedLinks = 1 << 20

// row returns the places of some slots at a height, and marks their gap.
func (s sketch) row(places slots, y float64) []point {
	if places.elided {
		s.ellipsis(point{places.gap, y}, point{1, 0})
	}
	var row []point
	for _, x := range places.at {
		row = append(row, point{x, y})
	}
	return row
}

func (s sketch) joinAll(lower, upper []point, elided bool) {
	for _, a := range lower {
		for _, b := range upper {
			s.wire(straight(a, b), elided)
		}
	}
}

// pods draws the links of three or four levels, and returns the switches on each.
// Switch i of every pod leads to part i of each level above, and to no other.
func (s sketch) pods(switches []int, pods int, heights []float64) [][]point {
	rows, top := make([][]point, len(heights)), len(heights)-1
	perPod := func(level int) int { return (switches[level] + pods - 1) / pods }
	parts := min(perPod(1), 2)
	upper := make([][]point, parts)
	partWidth := (levelsRight - 60) / float64(parts)
	for i := range upper {
		left := 34 + float64(i)*partWidth
		each := func(level int) int { return max(1, switches[level]/perPod(1)) }
		upper[i] = s.row(spread(each(2), 2, left+10, left+partWidth-10), heights[2])
		rows[2] = append(rows[2], upper[i]...)
		if top > 2 {
			tops := s.row(spread(each(len(switches)-1), 3, left+10, left+partWidth-10), heights[top])
			s.joinAll(upper[i], tops, true)
			rows[top] = append(rows[top], tops...)
		}
	}
	const halfPod = 44
	places := spread(pods, 3, sketchMargin, levelsRight)
	for _, centre := range s.row(places, (heights[0]+heights[1])/2) {
		s.enclose(frame{low: point{centre.x - halfPod, heights[1] - 13}, high: point{centre.x + halfPod, heights[0] + 13}})
		leaves := s.row(spread(perPod(0), 3, centre.x-halfPod, centre.x+halfPod), heights[0])
		middle := s.row(spread(perPod(1), parts, centre.x-halfPod, centre.x+halfPod), heights[1])
		s.joinAll(leaves, middle, false)
		for i := range middle {
			s.joinAll(middle[i:i+1], upper[i], top > 2)
		}
		rows[0], rows[1] = append(rows[0], leaves...), append(rows[1], middle...)
	}
	return rows
}

// endpoints hangs a few endpoints below a leaf.
func (s sketch) endpoints(leaf point) {
	for _, x := range spread(int(min(s.Counts.EndpointsPerRouter, 3)), 3, leaf.x-10, leaf.x+10).at {
		end := point{x, leaf.y + 32}
		s.line(leaf, end, muted, 1)
		s.box(end.minus(point{2, 2}), point{4, 4}, muted, "none")
	}
}

// countsBeside writes each level's count at its height. Past four levels, the third row stands for all between.
func (s sketch) countsBeside(switches []int, heights []float64) {
	top := len(heights) - 1
	for row, y := range heights {
		number, name := switches[row], fmt.Sprint("on level ", row+1)
		switch {
		case row == 0:
			name = "leaves"
		case row == top && top == 1:
			name = "spines"
		case row == top:
			number, name = switches[len(switches)-1], "on top"
		case row == 2 && len(switches) > len(heights):
			for _, more := range switches[3 : len(switches)-1] {
				number += more
			}
			name = fmt.Sprint("on levels 3 to ", len(switches)-1)
		}
		s.label(point{levelsRight + 8, y - 7}, humanize.Comma(int64(number)), textSize+1, "start", ink)
		s.label(point{levelsRight + 8, y + 9}, name, textSize-2, "start", muted)
	}
	s.label(point{levelsRight + 8, heights[0] + 32}, "endpoints", textSize-2, "start", muted)
}
