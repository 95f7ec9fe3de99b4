package netfile

import (
	"bufio"
	"cmp"
	"slices"
	"strings"

	"toposweep/internal/graph"
)

// An edge list has a link on each line, as two names. How a line parts into
// cells, and where the links begin, is settled first from the top of the file.
var edgesFormat = format{
	name:       "edges",
	extensions: []string{".edges", ".edgelist", ".txt", ".csv", ".tsv"},
	read:       readEdges,
	write:      writeEdges,
}

// edgeReader holds what is gathered beside the links.
type edgeReader struct {
	*draft
	table
	thousands bool
	notes     []note
	cells     []string
	// wordRows counts the rows with a name that is no number, and firstWordRow is the first.
	wordRows     int
	firstWordRow row
	// first and last are the outermost of the rows that are more than two plain numbers.
	first, last linkRow
	isWide      bool
}

type linkRow struct {
	line int
	link [2]int32
}

func readEdges(d *draft, text string) error {
	text = joinBrokenCells(text)
	r := edgeReader{draft: d, table: findTable(text)}
	if err := r.checkKind(text); err != nil {
		return err
	}
	r.thousands = r.groupsThousands()
	d.links = make([][2]int32, 0, min(strings.Count(text, "\n"), len(text)/4)+1)
	routers, links, mayBeCounts := r.possibleCounts()
	plain := r.from == 0 && r.to == 1
	for number, line := range lines(text) {
		if mayBeCounts && number == r.firstLine {
			continue
		}
		if plain && number >= r.firstLine {
			if a, b, ok := twoNumbers(line, r.separator); ok {
				d.link(number, d.number(a), d.number(b))
				continue
			}
		}
		if err := r.readRow(number, line); err != nil {
			return err
		}
	}
	var err error
	if mayBeCounts {
		err = r.settleCounts(routers, links)
	}
	if err = cmp.Or(err, r.checkStatedSize(text), r.checkWords(), d.applyNotes(r.notes)); err != nil || d.oneWay {
		return err
	}
	if len(r.sample) > 0 && strings.Contains(r.sample[0].text, " -> ") {
		d.warn("its arrows are read as two-way links; add directed=true for one-way links")
	}
	d.mergeDirections()
	return nil
}

// twoNumbers reads the usual line: two numbers as a program prints them, and one separator.
func twoNumbers(line string, separator byte) (a, b int, ok bool) {
	a, length := leadingNumber(line)
	if length == 0 || length == len(line) || line[length] != separator || line[0] == '0' && length > 1 {
		return 0, 0, false
	}
	rest := line[length+1:]
	b, ok = wholeNumber(rest)
	return a, b, ok && (rest[0] != '0' || len(rest) == 1)
}

func (r *edgeReader) readRow(number int, line string) error {
	if isRemark(line) {
		r.notes = appendNote(r.notes, number, line)
		return nil
	}
	if number < r.firstLine {
		if number != r.headerLine {
			r.warn("line %d is not read as a link: %.60q", number, line)
		}
		return nil
	}
	var closed bool
	if r.cells, closed = splitCells(r.cells[:0], line, r.separator); !closed {
		return errorAt(number, "a quote is not closed in %.60q", line)
	}
	a, b, ok := r.namesIn(r.cells)
	if !ok {
		return errorAt(number, "expected two routers' names parted by %s, got %.60q", separatorNames[r.separator], line)
	}
	if r.headerLine > 0 && b == r.header[1] && !isNumber(b) && visibleName(a) == visibleName(r.header[0]) {
		return nil // files that were joined repeat their header
	}
	if a, b = r.routerName(a), r.routerName(b); isMissing(a) || isMissing(b) {
		return errorAt(number, "a router's name is missing in %.60q", line)
	}
	if !isNumber(a) || !isNumber(b) {
		if r.wordRows++; r.wordRows == 1 {
			r.firstWordRow = row{line: number, text: line}
		}
	}
	if !r.isWide && len(r.cells) > r.margin+2 && r.cells[len(r.cells)-1] != "{}" {
		r.isWide = true
		r.warn("line %d is read as a link between %.40q and %.40q; other columns are ignored", number, a, b)
	}
	if r.rate >= 0 && r.rate < len(r.cells) {
		r.linkAttribute("rate", r.cells[r.rate])
	}
	if r.last = (linkRow{number, [2]int32{r.id(a), r.id(b)}}); r.first.line == 0 {
		r.first = r.last
	}
	r.link(number, r.last.link[0], r.last.link[1])
	return nil
}

// routerName undoes the ways in which a program may have respelt a name.
func (r *edgeReader) routerName(cell string) string {
	name := visibleName(cell)
	if name == "" || !isDigit(name[0]) {
		return name
	}
	if r.thousands {
		name = withoutGrouping(name)
	}
	return plainName(name)
}

// writeEdges writes notes only where the links do not say all.
func writeEdges(w *bufio.Writer, n Network) {
	g := n.Graph
	if hasLoneRouter(g) {
		writeNote(w, "#", "routers=%d", g.Routers())
	}
	if g.OneWay {
		writeNote(w, "#", "directed=true")
	}
	if n.Dynamic != "" {
		writeNote(w, "#", "%s=%s", dynamicKey, n.Dynamic)
	}
	writeEndpointNotes(w, "#", g, 0)
	writeLinks(w, g, "", " ", "\n")
}

func writeLinks(w *bufio.Writer, g *graph.Graph, before, between, after string) {
	g.EachLink(func(_, a, b int32) {
		writeNumber(w, before, a)
		writeNumber(w, between, b)
		writeText(w, after)
	})
}

func hasLoneRouter(g *graph.Graph) bool {
	linked := make([]bool, g.Routers())
	g.EachLink(func(_, a, b int32) { linked[a], linked[b] = true, true })
	return slices.Contains(linked, false)
}
