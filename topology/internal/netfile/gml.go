package netfile

import (
	"cmp"
	"html"
	"strings"
	"unicode"

	"toposweep/internal/input"
)

// GML is pairs of a key and a value, where a value may be a list of pairs in brackets:
//
//	graph [ node [ id 0 label "a" ] node [ id 1 ] edge [ source 0 target 1 ] ]
var gmlFormat = format{
	name:        "gml",
	extensions:  []string{".gml"},
	signature:   headMatches(`\A\s*((Creator|Version|comment)\s.*\n\s*)*graph\s*\[`),
	read:        readGML,
	parserBytes: 4,
}

const maxGMLDepth = 100

type gmlReader struct {
	*draft
	declarations
	rest string
	line int
	// isYEd says that an edge has an arrow only where its graphics say so.
	isYEd  bool
	graphs int
}

func readGML(d *draft, text string) error {
	r := gmlReader{draft: d, declarations: newDeclarations(d, "node"), rest: plainBlanks(text), line: 1}
	err := r.eachPair(0, func(key, value string) error {
		r.isYEd = r.isYEd || key == "creator" && strings.HasPrefix(value, "yFiles")
		return nil
	}, func(key string) error {
		if key != "graph" {
			return r.skipList(1)
		}
		r.graphs++
		if r.graphs > 1 {
			return input.AtLine(r.line, "expected one graph, but a second starts here")
		}
		return r.readGraph()
	})
	return cmp.Or(err, r.checkDeclared())
}

// next takes a bracket, a word or a string with its quotes. It gives "" at the end, and for a string that is not closed.
func (r *gmlReader) next() string {
	take := func(length int) string {
		token := r.rest[:length]
		r.rest, r.line = r.rest[length:], r.line+strings.Count(token, "\n")
		return token
	}
	for {
		take(len(r.rest) - len(strings.TrimLeftFunc(r.rest, unicode.IsSpace)))
		switch {
		case r.rest == "":
			return ""
		case r.rest[0] == '#':
			comment, _, _ := strings.Cut(r.rest, "\n")
			take(len(comment))
			continue
		case r.rest[0] == '"':
			inside, _, closed := strings.Cut(r.rest[1:], `"`)
			if !closed {
				return ""
			}
			return take(len(inside) + 2)
		}
		length := strings.IndexAny(r.rest, " \t\n[]\"")
		if length < 0 {
			length = len(r.rest)
		}
		return take(max(1, length))
	}
}

// eachPair reads to the end of the open list, or at depth 0 of the file. list must read to the end of its own.
func (r *gmlReader) eachPair(depth int, plain func(key, value string) error, list func(key string) error) error {
	if depth > maxGMLDepth {
		return input.AtLine(r.line, "lists are nested more than %d deep", maxGMLDepth)
	}
	for {
		key := strings.ToLower(r.next())
		if key == "]" && depth > 0 || key == "" && depth == 0 && r.rest == "" {
			return nil
		}
		if key != "" && !unicode.IsLetter(rune(key[0])) && key[0] != '_' {
			return input.AtLine(r.line, "expected a key, got %.40q", key)
		}
		var err error
		switch value := r.next(); value {
		case "":
			err = input.AtLine(r.line, "the file ends inside a list or a string; it may be cut off")
		case "]":
			err = input.AtLine(r.line, "expected a value after %.40q", key)
		case "[":
			err = list(key)
		default:
			err = plain(key, html.UnescapeString(strings.Trim(value, `"`)))
		}
		if err != nil {
			return err
		}
	}
}

func (r *gmlReader) skipList(depth int) error {
	return r.eachPair(depth, func(_, _ string) error { return nil }, func(string) error { return r.skipList(depth + 1) })
}

func (r *gmlReader) readGraph() error {
	directed := false
	err := r.eachPair(1, func(key, value string) error {
		directed = directed || key == directedKey && value == "1"
		return nil
	}, func(key string) error {
		if key == "node" || key == "edge" {
			return r.readItem(key)
		}
		return r.skipList(2)
	})
	// A graph may say that it is directed after its edges.
	if !directed {
		r.links = append(r.links, r.arcs...)
		r.arcs = nil
	}
	return err
}

func (r *gmlReader) readItem(kind string) error {
	it := item{line: r.line, drawn: forward}
	err := r.eachPair(2, func(key, value string) error {
		switch key {
		case "id":
			it.id = value
		case "source":
			it.source = value
		case "target":
			it.target = value
		case "isgroup":
			it.isGroup = value == "1"
		default:
			if value != "" {
				it.set(key, value)
			}
		}
		return nil
	}, func(key string) error {
		if key == "graphics" {
			return r.readArrows(&it.drawn)
		}
		return r.skipList(3)
	})
	switch {
	case err != nil:
		return err
	case kind == "node":
		return r.addNode(&it)
	}
	return r.addEdge(&it)
}

func (r *gmlReader) readArrows(drawn *arrows) error {
	if r.isYEd {
		*drawn = arrows{}
	}
	return r.eachPair(3, func(key, value string) error {
		switch key {
		case "arrow":
			*drawn = arrows{atSource: value == "first" || value == "both", atTarget: value == "last" || value == "both"}
		case "sourcearrow":
			drawn.atSource = value != "none"
		case "targetarrow":
			drawn.atTarget = value != "none"
		}
		return nil
	}, func(string) error { return r.skipList(4) })
}
