package netfile

import (
	"regexp"
	"slices"
)

// Almost any text reads as pairs of names. The checks in this file stop an edge
// list, or warn of it, where that reading is probably not what was meant.

var foreignFormats = []struct {
	name      string
	signature *regexp.Regexp
}{
	{"GML", regexp.MustCompile(`(?m)^\s*graph\s*\[`)},
	{"Pajek", regexp.MustCompile(`(?im)^\*vertices\s`)},
	{"DIMACS", regexp.MustCompile(`(?m)^p [a-z]+ \d+ \d+`)},
	{"JSON", regexp.MustCompile(`\A\s*(\{\s*"|\[\s*[\[{])`)},
	{"a Slurm topology.conf", regexp.MustCompile(`(?im)^SwitchName=`)},
}

// checkKind refuses a text that is laid out as something other than a link on each line.
func (t *table) checkKind(text string) error {
	for _, f := range foreignFormats {
		if at := f.signature.FindStringIndex(headOf(text)); at != nil {
			return errorAt(lineAt(text, at[1]-1), "this looks like %s, which is not read; expected two routers' names on each line", f.name)
		}
	}
	if t.isMatrix(t.margin) || t.isMatrix(t.margin+1) {
		return errorAt(t.sample[0].line, "this looks like an adjacency matrix; expected two routers' names on each line")
	}
	if t.headerLine > 0 || t.separator != ' ' || mentions(t.sample, func(cell string) bool { return !isWhole(cell) }) {
		return nil
	}
	for _, r := range t.sample {
		if first := t.sample[0]; len(r.cells) != len(first.cells) && max(len(r.cells), len(first.cells)) > 3 {
			return errorAt(r.line, "it has %d numbers, and line %d has %d; for lists of neighbours under a line of counts, add format=metis, or format=adj if they count from 0",
				len(r.cells), first.line, len(first.cells))
		}
	}
	return nil
}

func isWhole(text string) bool {
	_, ok := wholeNumber(text)
	return ok
}

// isMatrix looks for a square with zeros on its diagonal, starting at a column.
func (t *table) isMatrix(column int) bool {
	size := len(t.sample)
	for i, r := range t.sample {
		isSquare := len(r.cells) == column+size || len(r.cells) > column+size && size >= sampledRows-mostTitleRows
		if !isSquare || plainName(r.cells[column+i]) != "0" {
			return false
		}
	}
	return size >= 3
}

// possibleCounts returns the first row if it is two numbers, which some programs
// write to count the routers and the links.
func (t *table) possibleCounts() (routers, links int, ok bool) {
	if t.headerLine > 0 || len(t.sample) < 3 || len(t.sample[0].cells) != 2 {
		return 0, 0, false
	}
	return twoNumbers(t.sample[0].cells[0]+" "+t.sample[0].cells[1], ' ')
}

// settleCounts takes the first row as counts or as a link, once all others are read.
func (r *edgeReader) settleCounts(routers, links int) error {
	rows, highest := len(r.links)+r.loops, len(r.numbers)-1
	// As a link, the row would leave a gap in the routers' numbers.
	outside := len(r.words) == 0 && routers >= highest && (links > highest+1 || links == routers)
	switch agree := routers == r.count && links == rows; {
	case len(r.notes) > 0:
	case agree && (outside || routers > highest+1 || len(r.numbers) == 0):
		r.warn("line %d is taken as the counts of routers and links", r.firstLine)
		return nil
	case agree:
		r.warn("line %d is read as a link; if it counts the routers and links, start it with #", r.firstLine)
	case outside && links != routers && rows >= 4 && (routers == r.count || links == rows):
		return errorAt(r.firstLine, "this line seems to promise %d routers and %d links, but there are %d and %d; the file may be cut off. If it is a link, move it down",
			routers, links, r.count, rows)
	}
	r.link(r.firstLine, r.number(routers), r.number(links))
	return nil
}

// snapCounts matches the comment with which SNAP's files state their size.
var snapCounts = regexp.MustCompile(`(?m)^# Nodes: \d+ Edges: (\d+)\s*$`)

func (r *edgeReader) checkStatedSize(text string) error {
	if at := snapCounts.FindStringSubmatchIndex(headOf(text)); at != nil {
		if links, _ := wholeNumber(text[at[2]:at[3]]); links > len(r.links)+r.loops {
			return errorAt(lineAt(text, at[0]), "this line promises %d links, but there are %d; the file may be cut off", links, len(r.links)+r.loops)
		}
	}
	return nil
}

// checkWords looks for a remark, a header or a slip that was read as a link.
func (r *edgeReader) checkWords() error {
	switch first := r.firstWordRow; {
	case r.wordRows == 1 && len(r.links) > 3:
		return errorAt(first.line, "expected two numbers, as on every other line, got %.60q; start a remark with #", first.text)
	case r.wordRows > 0 && r.wordRows*10 <= len(r.links):
		r.warn("most routers have numbers, but %d lines have words, which are taken as routers too; the first is line %d: %.60q", r.wordRows, first.line, first.text)
	case r.wordRows > 0 && len(r.links) > 3:
		for _, end := range [2]linkRow{r.first, r.last} {
			if r.standsAlone(end.link) {
				r.warn("line %d joins %.40q and %.40q, which have no other link; if it is a title or a remark, start it with #", end.line, r.name(end.link[0]), r.name(end.link[1]))
			}
		}
	}
	return nil
}

func (d *draft) standsAlone(link [2]int32) bool {
	return link[0] != link[1] && !slices.ContainsFunc(d.links, func(other [2]int32) bool {
		return other != link && (slices.Contains(other[:], link[0]) || slices.Contains(other[:], link[1]))
	})
}
