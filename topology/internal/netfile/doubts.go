package netfile

import (
	"fmt"
	"regexp"
	"slices"

	"toposweep/internal/input"
)

// Almost any text reads as pairs of names. The checks in this file look at all
// that was read, and stop an edge list, or warn of it, where that is probably not what was meant.

// countsRow is a first row of two numbers, which some programs write to count the routers and the links.
type countsRow struct {
	line, routers, links int
	// isNarrower says that the rows below have more cells, so that it can be no link.
	isNarrower bool
}

func (r *edgeReader) possibleCounts() (countsRow, bool) {
	if r.Header.Line > 0 || r.isChosen || len(r.sample) < 3 || len(r.sample[0].Cells) != 2 {
		return countsRow{}, false
	}
	first := r.sample[0]
	routers, hasRouters := plainNumber(first.Cells[0])
	links, hasLinks := plainNumber(first.Cells[1])
	isNarrower := every(r.sample[1:], func(row input.Row) bool { return len(dataCells(row)) > 2 })
	return countsRow{first.Line, routers, links, isNarrower}, hasRouters && hasLinks
}

// settleCounts takes the first row as counts or as a link, once all others are read.
func (r *edgeReader) settleCounts(c countsRow) error {
	highest := len(r.numbers) - 1
	// As a link, the row would leave a gap in the routers' numbers.
	outside := len(r.words) == 0 && c.routers >= highest && (c.links > highest+1 || c.links == c.routers)
	switch agree := c.routers == r.count && c.links == r.rows; {
	case len(r.notes) > 0:
	case agree && (outside || c.isNarrower || c.routers > highest+1 || len(r.numbers) == 0):
		r.warn("line %d is taken as the counts of routers and links", c.line)
		return nil
	case agree && r.rows >= 5 && len(r.words) == 0 && max(c.routers, c.links) > highest:
		return input.AtLine(c.line, "this line may count the %d routers and %d links below it, or be a link; start it with #, or for a link add columns=1/2", c.routers, c.links)
	case agree:
		r.warn("line %d is read as a link; if it counts the routers and links, start it with #", c.line)
	case c.isNarrower && c.routers+c.links == r.rows:
		return input.AtLine(c.line, "this looks like Inet's format, with a row for each node and then for each link, which is not read")
	case c.isNarrower, outside && c.links != c.routers && r.rows >= 4 && (c.routers == r.count || c.links == r.rows):
		return input.AtLine(c.line, "this line seems to promise %d routers and %d links, but there are %d and %d; the file may be cut off. If it is a link, add columns=1/2",
			c.routers, c.links, r.count, r.rows)
	}
	r.link(c.line, r.number(c.routers), r.number(c.links))
	r.rows++
	return nil
}

// snapCounts matches the comment with which SNAP's files state their size.
var snapCounts = regexp.MustCompile(`(?m)^# Nodes: (\d+) Edges: (\d+)\s*$`)

// checkStatedSize allows for two rows to a link, and for routers without links, as SNAP's own files have.
func (r *edgeReader) checkStatedSize(text string) error {
	at := snapCounts.FindStringSubmatchIndex(headOf(text))
	if at == nil {
		return nil
	}
	line := lineAt(text, at[0])
	routers, _ := wholeNumber(text[at[2]:at[3]])
	links, _ := wholeNumber(text[at[4]:at[5]])
	switch {
	case links > r.rows:
		return input.AtLine(line, "this line promises %d links, but there are %d; the file may be cut off", links, r.rows)
	case routers < r.count || r.rows > links && (r.rows > 2*links || r.mirroringOf(r.links).mirrored == 0):
		return input.AtLine(line, "this line promises %d routers and %d links, but there are %d and %d", routers, links, r.count, r.rows)
	case routers > r.count:
		r.warn("line %d promises %d routers, but only the %d that have a link are read", line, routers, r.count)
	}
	return nil
}

// checkWords looks for a remark, a header or a slip that was read as a link.
func (r *edgeReader) checkWords() error {
	switch first := r.firstWordRow; {
	case r.wordRows == 1 && r.rows > 3:
		return input.AtLine(first.Line, "expected two numbers, as on every other line, got %.60q; start a remark with #", first.Text)
	case r.wordRows > 0 && r.wordRows*10 <= r.rows:
		r.warn("most routers have numbers, but %d lines have words, which are taken as routers too; the first is line %d: %.60q", r.wordRows, first.Line, first.Text)
	case r.wordRows > 0 && r.rows > 3:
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

// checkFragments refuses pairs of words that make no network. Prose, settings and
// columns of ports fall into many small pieces, where a network has one or a few.
func (r *edgeReader) checkFragments() error {
	header, hasHeader := r.unknownHeader()
	if r.isChosen || r.wordRows == 0 && !hasHeader {
		return nil
	}
	width := len(dataCells(r.sample[0]))
	isProse := r.Header.Line == 0 && r.sheet.Separator == ' ' && slices.ContainsFunc(r.sample, func(row input.Row) bool {
		other := len(dataCells(row))
		return other != width && max(other, width) > 3
	})
	pieces := r.countPieces()
	switch first := r.sample[0]; {
	case pieces == 1:
	case isProse || pieces > 2 && 3*pieces > r.count:
		return fmt.Errorf("this is no list of links: read as one, its %d names fall into %d separate pieces, starting with %.40q to %.40q. "+
			"If the names hold ports, write them as device:port; if the pieces are meant, add %s",
			r.count, pieces, r.name(r.first.link[0]), r.name(r.first.link[1]), input.ColumnsOption(r.Header, r.from, r.to))
	case hasHeader:
		return errUnknownHeader(header)
	case r.Header.Line == 0 && r.rows > 2 && r.standsAlone(r.first.link) && !hasDigit(first.Cell(r.from)+first.Cell(r.to)):
		return input.AtLine(first.Line, "%.60q is no known header, and as a link it joins nothing else; if it heads a link's two ends, add %s, and if it is a link, columns=1/2",
			first.Text, input.ColumnsOption(first, r.from, r.to))
	default:
		r.warn("its routers fall into %d separate pieces", pieces)
	}
	return nil
}

// checkLoops refuses columns that are the same on every row, and so no link's ends.
func (r *edgeReader) checkLoops() error {
	if r.isChosen || len(r.links) > 0 || r.loops < 2 {
		return nil
	}
	return input.AtLine(r.firstLoopLine, "every row joins a router to itself; if other columns are the links' ends, name them with columns=")
}

// countPieces counts the connected components, by union and find with path halving.
func (d *draft) countPieces() int {
	shift := int32(len(d.words))
	parent := make([]int32, len(d.words)+len(d.numbers))
	for i := range parent {
		parent[i] = int32(i)
	}
	find := func(at int32) int32 {
		for parent[at] != at {
			parent[at] = parent[parent[at]]
			at = parent[at]
		}
		return at
	}
	pieces := d.count
	for _, link := range d.links {
		if a, b := find(link[0]+shift), find(link[1]+shift); a != b {
			parent[max(a, b)] = min(a, b)
			pieces--
		}
	}
	return pieces
}
