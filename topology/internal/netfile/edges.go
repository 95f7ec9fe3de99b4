package netfile

import (
	"cmp"
	"regexp"
	"strings"

	"toposweep/internal/input"
)

// An edge list has a link on each row, as two names. A cable plan is one with
// more columns. Where the links stand is settled first, from the top of the file.
var edgesFormat = format{
	name:       "edges",
	extensions: []string{".edges", ".edgelist", ".txt", ".csv", ".tsv"},
	read:       readEdges,
	write:      writeEdges,
}

// edgeReader holds what is gathered beside the links.
type edgeReader struct {
	*draft
	*edgeLayout
	// isChosen says that the user picked the columns, which ends all doubt about them.
	isChosen  bool
	thousands bool
	notes     []note
	cables    cableEnds
	// rows counts those that were read as links, and wordRows those among them with a name that is no number.
	rows, wordRows int
	firstWordRow   input.Row
	// first and last are the outermost of the rows that are more than two plain numbers.
	first, last linkRow
	isWide      bool
	plan
}

type linkRow struct {
	line int
	link [2]int32
}

func readEdges(d *draft, text string) error {
	layout, err := findEdgeLayout(text, d.options.Columns)
	if err != nil {
		return err
	}
	r := edgeReader{draft: d, edgeLayout: layout, isChosen: d.options.Columns != "", thousands: layout.groupsThousands()}
	if err := r.checkColumns(); err != nil {
		return err
	}
	for _, title := range r.titles {
		d.warn("line %d is not read as a link: %.60q", title.Line, title.Text)
	}
	if strings.Contains(text, noteMark) {
		for number, line := range r.sheet.Remarks() {
			r.notes = appendNote(r.notes, number, line)
		}
	}
	r.findShortNames()
	counts, mayBeCounts := r.possibleCounts()
	if mayBeCounts {
		r.FirstLine = counts.line + 1
	}
	if err := r.EachWhole(r.readRow); err != nil {
		return err
	}
	r.warnOfPlan()
	if mayBeCounts {
		err = r.settleCounts(counts)
	}
	if err == nil {
		err = r.splitPorts()
	}
	if err := cmp.Or(err, r.checkStatedSize(text), r.checkWords(), r.checkFragments(), r.checkLoops(), d.applyNotes(r.notes)); err != nil {
		return err
	}
	r.settleRepeats(text)
	return nil
}

// saysDirected matches the comments in which SNAP and KONECT say that their lines are one-way.
var saysDirected = regexp.MustCompile(`(?m)^(#\s*Directed (\w+ )?(graph|network)|% asym\b)`)

// settleRepeats decides whether rows are one-way links, and whether two of them may be one link.
func (r *edgeReader) settleRepeats(text string) {
	if r.oneWay || saysDirected.MatchString(headOf(text)) || r.directedRows > 0 && r.directedRows == r.rows {
		r.links, r.arcs = nil, r.links
		return
	}
	if len(r.sample) > 0 && strings.Contains(r.sample[0].Text, " -> ") && !r.options.TwoWay {
		r.warn("its arrows are read as two-way links; add directed=true for one-way links")
	}
	if !r.cables.dropMirrors(r.draft) {
		r.mergeDirections()
	}
}

// plainNumber reads a number as a program prints it.
func plainNumber(cell string) (int, bool) {
	number, ok := wholeNumber(cell)
	return number, ok && (cell[0] != '0' || len(cell) == 1)
}

func (r *edgeReader) readRow(row input.Row) error {
	a, b, ok := r.namesIn(row)
	if r.Header.Line > 0 && r.isNoLink(row, a, b) {
		return nil
	}
	if !ok {
		return input.Errorf("expected two routers' names parted by %s, got %.60q; if the line is no link, start it with #", r.sheet.SeparatorName(), row.Text)
	}
	r.rows++
	if len(row.Cells) == 2 && !r.Has(countColumn) {
		from, fromIsPlain := plainNumber(a)
		to, toIsPlain := plainNumber(b)
		if fromIsPlain && toIsPlain {
			r.link(row.Line, r.number(from), r.number(to))
			return r.checkSize(0, 0)
		}
	}
	a, b = r.routerName(a), r.routerName(b)
	if isMissing(a) || isMissing(b) {
		return input.Errorf("a router's name is missing in %.60q", row.Text)
	}
	count, err := r.countIn(row)
	if err != nil {
		return err
	}
	r.observe(row, a, b)
	for range count {
		r.link(row.Line, r.last.link[0], r.last.link[1])
		if r.rate >= 0 {
			r.stateRate(r.last.link[0], r.last.link[1], r.Header.Cell(r.rate), r.rateIn(row))
		}
	}
	if r.ports[0] >= 0 && count == 1 && a != b {
		return r.cables.add(r.draft, row.Cell(r.ports[0]), row.Cell(r.ports[1]))
	}
	return nil
}

// rateIn takes a decimal comma for a point, where commas do not part the cells, unless it may group thousands.
func (r *edgeReader) rateIn(row input.Row) string {
	return decimalComma.ReplaceAllString(row.Cell(r.rate), "$1.$2")
}

var decimalComma = regexp.MustCompile(`^(\d+),(\d\d?(?:\D|$))`)

// countIn returns how many cables a row stands for, if there is room for them.
func (r *edgeReader) countIn(row input.Row) (int, error) {
	if !r.Has(countColumn) {
		return 1, r.checkSize(0, 1)
	}
	cell := row.Cell(r.Places[countColumn])
	count, ok := input.Whole(cell)
	if !ok {
		return 0, input.Errorf("expected a number of cables under %q, got %.40q; if that column is no count, add %s",
			r.Heading(countColumn), cell, input.ColumnsOption(r.Header, r.from, r.to, -1))
	}
	return count, r.checkSize(0, count)
}

// observe keeps what the checks and the warnings need to know of a row, and sets r.last to its link.
func (r *edgeReader) observe(row input.Row, a, b string) {
	if !input.IsNumber(a) || !input.IsNumber(b) {
		r.wordRows++
		if r.wordRows == 1 {
			r.firstWordRow = row
		}
	}
	if r.Header.Line == 0 && r.ports[0] < 0 && !r.isWide && !r.isChosen && len(row.Cells) > 2 && row.Cells[len(row.Cells)-1] != "{}" {
		r.isWide = true
		r.warn("line %d is read as a link between %.40q and %.40q; other columns are ignored", row.Line, a, b)
	}
	r.last = linkRow{row.Line, [2]int32{r.id(a), r.id(b)}}
	if r.first.line == 0 {
		r.first = r.last
	}
}

// routerName undoes the ways in which a program may have respelt a name.
func (r *edgeReader) routerName(cell string) string {
	name := input.VisibleName(cell)
	if r.thousands {
		name = withoutGrouping(name)
	}
	if short, isLong := r.shortNames[name]; isLong {
		return short
	}
	return input.PlainName(name)
}
