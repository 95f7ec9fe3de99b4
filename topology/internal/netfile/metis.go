package netfile

import (
	"bufio"
	"fmt"
	"slices"
	"strings"

	"toposweep/internal/input"
)

// METIS has a header, "routers links [fmt [ncon]]", and then a line for each
// router with its neighbours, counted from 1.
var metisFormat = format{
	name:       "metis",
	extensions: []string{".graph", ".mgraph", ".metis"},
	read:       func(d *draft, text string) error { return readAdjacency(d, text, 1) },
	write:      writeMetis,
	lacks:      lacksAllButSimple,
}

// EvalNet's adjacency lists are the same, counted from 0.
var adjFormat = format{
	name:       "adj",
	extensions: []string{".adj.txt", ".adj"},
	read:       func(d *draft, text string) error { return readAdjacency(d, text, 0) },
}

// adjacency is the body of a file, with routers counted from 0.
type adjacency struct {
	base, headerLine, routers, links int
	// leading weights start each line, and each neighbour takes stride words.
	leading, stride int
	// Router r is on line lineOf[r], and its neighbours are at offsets[r] up to offsets[r+1].
	lineOf, offsets, neighbours []int32
}

func readAdjacency(d *draft, text string, base int) error {
	a := adjacency{base: base, offsets: []int32{0}}
	var notes []note
	lastLine := 0
	for number, line := range input.Lines(text) {
		var err error
		lastLine = number
		switch line = strings.TrimSpace(line); {
		case line != "" && (line[0] == '%' || line[0] == '#'):
			notes = appendNote(notes, number, line)
		case line == "" && len(a.lineOf) == a.routers:
		case a.headerLine == 0:
			err = a.readHeader(d, number, line, len(text))
		default:
			err = a.readRouter(number, line)
		}
		if err != nil {
			return err
		}
	}
	if len(a.lineOf) < a.routers {
		return input.AtLine(lastLine, "the file ends after %d of the %d routers that line %d promises; it may be cut off", len(a.lineOf), a.routers, a.headerLine)
	}
	if err := a.pairEnds(d); err != nil {
		return err
	}
	if a.leading > 0 || a.stride > 1 {
		d.warn("its weights are ignored")
	}
	if err := d.applyNotes(notes); err != nil {
		return err
	}
	if d.oneWay {
		return input.AtLine(notes[0].line, "a note says directed=true, but the format has only two-way links")
	}
	return nil
}

func (a *adjacency) readHeader(d *draft, number int, line string, fileBytes int) error {
	words := strings.Fields(line)
	values := [4]int{}
	for i, word := range words {
		value, ok := wholeNumber(word)
		if !ok || i >= len(values) || len(words) < 2 {
			return input.AtLine(number, "expected a header of routers and links, each below 10^9, then at most fmt and ncon; got %.60q", line)
		}
		values[i] = value
	}
	a.headerLine, a.routers, a.links = number, values[0], values[1]
	if err := d.checkSize(a.routers, a.links); err != nil {
		return input.AtLine(number, "%v", err)
	}
	sizes, weights, linkWeights := values[2]/100, values[2]/10%10, values[2]%10
	if max(sizes, weights, linkWeights) > 1 || weights == 0 && values[3] > 0 {
		return input.AtLine(number, "expected fmt to be up to three digits 0 or 1, and ncon only with routers' weights; got %.60q", line)
	}
	a.leading, a.stride = sizes+weights*max(values[3], 1), 1+linkWeights
	a.neighbours = make([]int32, 0, min(2*a.links, fileBytes/2))
	return nil
}

func (a *adjacency) readRouter(number int, line string) error {
	if len(a.lineOf) == a.routers {
		return input.AtLine(number, "line %d promises %d routers, but there are more", a.headerLine, a.routers)
	}
	words := 0
	for word := range strings.FieldsSeq(line) {
		words++
		if words <= a.leading || (words-a.leading-1)%a.stride != 0 {
			if !input.IsNumber(word) {
				return input.AtLine(number, "expected a weight, got %.40q", word)
			}
			continue
		}
		neighbour, ok := wholeNumber(word)
		if neighbour -= a.base; !ok || neighbour < 0 || neighbour >= a.routers {
			return input.AtLine(number, "expected a neighbour from %d to %d, got %.40q", a.base, a.base+a.routers-1, word)
		}
		if len(a.neighbours) > 2*a.links+a.routers {
			return input.AtLine(a.headerLine, "the header promises %d links, but the body has more", a.links)
		}
		a.neighbours = append(a.neighbours, int32(neighbour))
	}
	if words > 0 && (words < a.leading || (words-a.leading)%a.stride != 0) {
		return input.AtLine(number, "a weight is missing: line %d promises %d for each router and %d for each neighbour", a.headerLine, a.leading, a.stride-1)
	}
	slices.Sort(a.neighbours[a.offsets[len(a.lineOf)]:])
	a.lineOf = append(a.lineOf, int32(number))
	a.offsets = append(a.offsets, int32(len(a.neighbours)))
	return nil
}

// pairEnds makes a link of each two mentions. Rows are sorted and taken in
// order, so a link's other mention is the first of its row that is still unpaired.
func (a *adjacency) pairEnds(d *draft) error {
	unpaired := slices.Clone(a.offsets)
	oneSided := func(r, other int32) error {
		return input.AtLine(int(a.lineOf[r]), "router %d names %d, but line %d does not name it back", int(r)+a.base, int(other)+a.base, a.lineOf[other])
	}
	for r := range a.routers {
		d.number(r + a.base)
	}
	d.links = make([][2]int32, 0, len(a.neighbours)/2)
	for r := range int32(a.routers) {
		for _, other := range a.neighbours[unpaired[r]:a.offsets[r+1]] {
			if other != r {
				at := unpaired[other]
				if other < r || at == a.offsets[other+1] || a.neighbours[at] > r {
					return oneSided(r, other)
				}
				if a.neighbours[at] < r {
					return oneSided(other, a.neighbours[at])
				}
				unpaired[other]++
			}
			d.link(int(a.lineOf[r]), r+int32(a.base), other+int32(a.base))
		}
	}
	// Writers differ on whether a self-loop is a link, half of one or none.
	if a.links < len(d.links) || a.links > len(d.links)+d.loops {
		return input.AtLine(a.headerLine, "the header promises %d links, but the body has %d", a.links, len(d.links))
	}
	return nil
}

// writeMetis puts its notes last, so that the header is the first line.
func writeMetis(w *bufio.Writer, n Network) {
	g := n.Graph
	fmt.Fprintf(w, "%d %d\n", g.Routers(), g.Channels()/2)
	for r := range int32(g.Routers()) {
		before := ""
		for _, neighbour := range g.Neighbours(r) {
			writeNumber(w, before, neighbour+1)
			before = " "
		}
		writeText(w, "\n")
	}
	writeEndpointNotes(w, "%", g, 1)
	writeClaimNotes(w, "%", n, 1)
}
