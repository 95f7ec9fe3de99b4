package picture

import (
	"slices"

	"toposweep/internal/graph"
)

// atPositions keeps the positions that a network was designed with.
func atPositions(g *graph.Graph) *layout {
	if g.Layout.Point == nil {
		return nil
	}
	l := &layout{at: make([]point, g.Routers()), dotShare: smallDots, legendLine: "The routers are at their own positions."}
	for r := range l.at {
		x, y := g.Layout.Point(int32(r))
		l.at[r] = point{float64(x), float64(y)}
	}
	l.spacing = min(leastGap(l.at, func(p point) float64 { return p.x }), leastGap(l.at, func(p point) float64 { return p.y }))
	l.route = l.roundRouters(true)
	return l
}

// onBoards draws a HammingMesh with its boards apart, the rows' switches on the right, and the columns' below.
func onBoards(g *graph.Graph) *layout {
	l := atPositions(g)
	onBoard := routersWhere(g, func(r int32) bool { return hasEndpoints(g, r) })
	boards := connected(g, onBoard)
	low, high := bounds(graph.Pick(l.at, boards[0]))
	last, size := l.at[onBoard[len(onBoard)-1]], high.minus(low).plus(point{1, 1})
	var columns, rows []float64
	for _, r := range onBoard {
		if at := l.at[r]; at.y == last.y {
			columns = append(columns, at.x)
		}
		if at := l.at[r]; at.x == last.x {
			rows = append(rows, at.y)
		}
	}
	for r, at := range l.at {
		l.at[r] = point{besideBoards(at.x, columns, int(size.x)), besideBoards(at.y, rows, int(size.y))}
	}
	for _, board := range boards {
		l.frames = append(l.frames, frameRound(graph.Pick(l.at, board), 0.36))
	}
	l.spacing, l.frameName, l.route = 1, "board", l.roundRouters(true)
	l.legendLine = "The switches of each row are on the right, and those of each column below."
	return l
}

// besideBoards moves a coordinate so that boards of some size have gaps between them, and the switches come after them all.
// onBoards lists the coordinates that are not a switch's, ascending.
func besideBoards(coordinate float64, onBoards []float64, size int) float64 {
	const gap = 0.4
	before, isBoard := slices.BinarySearch(onBoards, coordinate)
	if isBoard {
		return float64(before) + gap*float64(before/size)
	}
	return float64(len(onBoards)) + gap*float64(len(onBoards)/size) + coordinate - float64(before)
}

// inStages draws a dynamic network's switches in columns.
func inStages(g *graph.Graph) *layout {
	if g.Stages == nil {
		return nil
	}
	l := &layout{
		at: make([]point, g.Routers()), spacing: 1, dotShare: largeDots,
		legendLine: "Each column is a stage of switches, with the inputs on the left.",
	}
	first, tallest := g.Stages.First, int32(0)
	stages := len(first) - 1
	for stage := range stages {
		tallest = max(tallest, first[stage+1]-first[stage])
	}
	width := max(1.6, 1.2*float64(tallest)/float64(stages))
	for stage := range stages {
		step := float64(tallest) / float64(first[stage+1]-first[stage])
		for r := first[stage]; r < first[stage+1]; r++ {
			l.at[r] = point{float64(stage) * width, (float64(r-first[stage]) + 0.5) * step}
		}
	}
	return l
}
