package netfile

import (
	"errors"
	"math"
	"slices"

	"toposweep/internal/input"
)

// An adjacency matrix has a row and a column for each router, and an entry for each link from the row's to the column's.
var matrixFormat = format{name: "matrix", signature: isMatrix, read: readMatrix}

// What a matrix's entries are: counts of parallel links, or weights of single ones.
const (
	LinkEntries   = "links"
	WeightEntries = "weights"
)

// isMatrix asks for more than the shape, which three weighted links have too.
func isMatrix(text string) bool {
	square, isSquare := input.NewSheet(text).Square()
	if !isSquare || square.HasBothLabels() {
		return isSquare
	}
	isWeighted := func(row input.Row) bool {
		return slices.ContainsFunc(row.Cells, func(cell string) bool { return input.PlainName(cell) != "0" && input.PlainName(cell) != "1" })
	}
	return square.Size >= 3 && (square.HasZeroDiagonal() || !slices.ContainsFunc(square.Top, isWeighted))
}

func readMatrix(d *draft, text string) error {
	sheet := input.NewSheet(text)
	square, isSquare := sheet.Square()
	if !square.HasBothLabels() {
		if rectangle, isRectangle := sheet.Rectangle(); isRectangle {
			square, isSquare = rectangle, true
		}
	}
	if !isSquare {
		return errors.New("expected a square matrix of numbers, or a table of numbers with names above it and to its left")
	}
	routers := make([]int32, square.Size)
	for i := range routers {
		if square.Labels != nil {
			routers[i] = d.id(square.Labels[i])
		} else {
			routers[i] = d.number(i)
		}
	}
	m := matrixEntries{draft: d, meaning: d.options.Entries}
	err := square.Each(func(line, row, column int, amount float64) error {
		return m.add(line, routers[row], routers[column], amount, forward, row-column)
	})
	if err != nil {
		return err
	}
	if m.meaning == "" && m.firstWeightLine > 0 && !m.hasFraction {
		return input.AtLine(m.firstWeightLine, "an entry of %g may count parallel links, or weigh one; add entries=%s or entries=%s", m.firstWeight, LinkEntries, WeightEntries)
	}
	if square.IsRectangle() && !d.oneWay {
		d.links, d.arcs = d.arcs, nil
		d.mergeDirections()
	}
	m.finish()
	return nil
}

// matrixEntries makes links of the entries that are not 0.
type matrixEntries struct {
	*draft
	// meaning is LinkEntries, or else entries are weights.
	meaning         string
	firstWeightLine int
	firstWeight     float64
	hasFraction     bool
	// below and above say on which sides of the diagonal there are entries.
	below, above bool
}

// add takes an entry that is so many rows below the diagonal.
func (m *matrixEntries) add(line int, from, to int32, amount float64, drawn arrows, belowDiagonal int) error {
	m.below, m.above = m.below || belowDiagonal > 0, m.above || belowDiagonal < 0
	isWhole := amount == math.Trunc(amount)
	m.hasFraction = m.hasFraction || !isWhole
	links := 1
	switch {
	case m.meaning == LinkEntries && (!isWhole || amount < 0 || amount > math.MaxInt32):
		return input.AtLine(line, "expected a number of links, got %g", amount)
	case m.meaning == LinkEntries:
		links = int(amount)
	case amount != 1 && from != to && m.firstWeightLine == 0:
		m.firstWeightLine, m.firstWeight = line, amount
	}
	if err := m.checkSize(0, links); err != nil {
		return err
	}
	for range links {
		m.drawnLink(line, from, to, drawn)
	}
	return nil
}

// finish settles the direction: a symmetric matrix, or one half of one, has two-way links.
func (m *matrixEntries) finish() {
	if m.firstWeightLine > 0 {
		m.warn("its weights are ignored")
	}
	switch {
	case m.oneWay || len(m.arcs) == 0:
	case m.below != m.above:
		m.warn("only one side of the diagonal is filled in, and is read as two-way links; add directed=true for one-way links")
		m.links, m.arcs = m.arcs, nil
	case m.mirroringOf(m.arcs).others == 0:
		m.links, m.arcs = slices.DeleteFunc(m.arcs, isDownward), nil
	case !m.options.TwoWay:
		m.warn("the matrix is not symmetric, so its links are one-way, from row to column")
	}
}
