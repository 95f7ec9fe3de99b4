package netfile

import (
	"bufio"
	"fmt"
	"slices"
	"strings"

	"toposweep/internal/graph"
	"toposweep/internal/input"
)

// A note is a comment that keeps what a format has no place for, and that other
// tools pass over:
//
//	# toposweep: routers=24
//	# toposweep: router=16..23 endpoints=0
//
// Notes name routers by the file's own numbers.
const (
	noteMark   = "toposweep:"
	dynamicKey = "dynamic"
	// directedKey says that opposite arcs are two one-way links.
	directedKey = "directed"
)

type note struct {
	line int
	text string
}

func writeNote(w *bufio.Writer, comment, format string, args ...any) {
	fmt.Fprintf(w, "%s %s %s\n", comment, noteMark, fmt.Sprintf(format, args...))
}

// appendNote keeps a comment if it is a note. A spreadsheet may have put quotes
// and separators around its words.
func appendNote(notes []note, line int, comment string) []note {
	if text, isNote := strings.CutPrefix(strings.TrimLeft(comment, "#%/ \t,;\""), noteMark); isNote && strings.Contains(text, "=") {
		return append(notes, note{line, text})
	}
	return notes
}

// applyNotes is called once all links have been read.
func (d *draft) applyNotes(notes []note) error {
	for _, n := range notes {
		words := strings.FieldsFunc(n.text, func(r rune) bool { return strings.ContainsRune(" \t,;\"", r) })
		var err error
		switch key, value, _ := strings.Cut(words[0], "="); {
		case key == "router" && len(words) == 2:
			err = d.applyRouterNote(n.line, value, words[1])
		case key == "link" && len(words) == 2:
			err = d.applyLinkNote(n.line, value, words[1])
		case key == dynamicKey:
			d.dynamic = strings.Join(append([]string{value}, words[1:]...), ",")
		case len(words) > 1:
			err = input.AtLine(n.line, "expected one key=value in a toposweep note, got %.60q", n.text)
		case slices.Contains(claimKeys, key):
			d.claims[key] = value
		case key == endpointsKey:
			d.everywhere, err = readCount(n.line, value)
		case key == directedKey && value == "true":
			d.oneWay = true
		case key == "routers":
			err = d.addLoneRouters(n.line, value)
		default:
			err = input.AtLine(n.line, "expected routers=, router=, endpoints=, directed=true or dynamic= in a toposweep note, or link=, %s=; got %.60q",
				strings.Join(claimKeys, "=, "), words[0])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// addLoneRouters makes routers of all numbers below a count.
func (d *draft) addLoneRouters(line int, text string) error {
	routers, ok := wholeNumber(text)
	if !ok || routers > graph.MaxRouters {
		return input.AtLine(line, "expected a number of routers up to %d, got %.40q", graph.MaxRouters, text)
	}
	if err := d.checkSize(max(0, routers-d.count), 0); err != nil {
		return err
	}
	if len(d.words) == 0 {
		d.bound = max(d.bound, routers)
	}
	for r := range routers {
		d.number(r)
	}
	if d.count > routers {
		return input.AtLine(line, "the note numbers the routers from 0 to %d, but the links name %d others", routers-1, d.count-routers)
	}
	return nil
}

func (d *draft) applyRouterNote(line int, routers, pair string) error {
	key, value, _ := strings.Cut(pair, "=")
	from, to, isRange := strings.Cut(routers, "..")
	first, firstOK := wholeNumber(from)
	last, lastOK := wholeNumber(to)
	switch {
	case key != endpointsKey && key != sendsKey && key != receivesKey:
		return input.AtLine(line, "expected endpoints=, sends= or receives= after the router, got %.40q", pair)
	case !isRange:
		return d.setNoted(line, routers, key, value)
	case !firstOK || !lastOK || first > last || key != endpointsKey:
		return input.AtLine(line, "expected a range of routers with its endpoints, such as router=16..23 endpoints=0, got %.40q", routers)
	}
	for r := first; r <= last; r++ {
		if err := d.setNoted(line, d.name(int32(r)), key, value); err != nil {
			return err
		}
	}
	return nil
}

func (d *draft) applyLinkNote(line int, ends, pair string) error {
	from, to, _ := strings.Cut(ends, "-")
	rate, isRate := strings.CutPrefix(pair, rateKey+"=")
	known := d.count
	a, b := d.id(from), d.id(to)
	if d.count > known || !isRate || readRate(rate, 1) == 0 {
		return input.AtLine(line, "expected two of the file's routers and a rate, as in link=3-7 gbps=100; got %.40q and %.40q", ends, pair)
	}
	d.stateRate(a, b, rateKey, rate)
	return nil
}

func (d *draft) setNoted(line int, name, key, value string) error {
	known := d.count
	router := d.id(name)
	if d.count > known {
		return input.AtLine(line, "the note names router %.40q, which the file does not have; it may be cut off", name)
	}
	if _, given := d.counts[router]; given && key == endpointsKey {
		return input.AtLine(line, "the endpoints of router %s are given twice", name)
	}
	return d.setAttribute(line, router, key, value)
}

// setGraphAttribute takes in what an export says of the whole network, in a format that has attributes.
func (d *draft) setGraphAttribute(key, value string) {
	switch key {
	case dynamicKey:
		d.dynamic = value
	case directedKey:
		d.oneWay = d.oneWay || value == "true"
	}
	if slices.Contains(claimKeys, key) {
		d.claims[key] = value
	}
}
