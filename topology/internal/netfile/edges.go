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
	notes []note
	cells []string
	// wordRows counts the rows with a name that is no number, and firstWordRow is the first.
	wordRows      int
	firstWordRow  row
	firstWideLine int
}

func readEdges(d *draft, text string) error {
	r := edgeReader{draft: d, table: findTable(text)}
	d.links = make([][2]int32, 0, min(strings.Count(text, "\n"), len(text)/4)+1)
	plain := r.from == 0 && r.to == 1
	for number, line := range lines(text) {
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
	if r.wordRows == 1 && len(d.links) > 3 {
		return errorAt(r.firstWordRow.line, "expected two numbers, as on every other line, got %.60q; start a remark with #", r.firstWordRow.text)
	}
	if r.firstWideLine > 0 {
		d.warn("columns besides a link's two names are ignored, first on line %d", r.firstWideLine)
	}
	if err := d.applyNotes(r.notes); err != nil {
		return err
	}
	if !d.oneWay {
		d.mergeDirections()
	}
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
	if r.headerLine > 0 && a == r.header[0] && b == r.header[1] {
		return nil // files that were joined repeat their header
	}
	if !isNumber(a) || !isNumber(b) {
		if r.wordRows++; r.wordRows == 1 {
			r.firstWordRow = row{number, line}
		}
	}
	if len(r.cells) > r.margin+2 && r.cells[len(r.cells)-1] != "{}" {
		r.firstWideLine = cmp.Or(r.firstWideLine, number)
	}
	if r.rate >= 0 && r.rate < len(r.cells) && r.cells[r.rate] != "" {
		r.rates[r.cells[r.rate]] = true
	}
	r.link(number, r.id(a), r.id(b))
	return nil
}

// mergeDirections takes a list that has every link from both of its ends to mean each once.
func (d *draft) mergeDirections() {
	// Sums of products that differ rule the usual list out without a sort.
	var balance uint64
	for _, link := range d.links {
		a, b := uint64(uint32(link[0])), uint64(uint32(link[1]))
		balance += (a - b) * (a*b + 1)
	}
	if balance != 0 || len(d.links) == 0 {
		return
	}
	var upward, downward []uint64
	for _, link := range d.links {
		if a, b := uint64(uint32(link[0])), uint64(uint32(link[1])); link[0] < link[1] {
			upward = append(upward, a<<32|b)
		} else {
			downward = append(downward, b<<32|a)
		}
	}
	slices.Sort(upward)
	slices.Sort(downward)
	if slices.Equal(upward, downward) {
		d.links = slices.DeleteFunc(d.links, func(link [2]int32) bool { return link[0] > link[1] })
		d.warn("every link is listed in both directions, and is counted once")
	}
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
