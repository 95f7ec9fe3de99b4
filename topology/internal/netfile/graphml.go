package netfile

import (
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding/htmlindex"

	"toposweep/internal/input"
)

// GraphML goes by the nodes' ids. A node with a graph inside is a group, such
// as a rack. yEd calls every graph directed, and keeps the arrows in its own data.
var graphmlFormat = format{
	name:        "graphml",
	extensions:  []string{".graphml"},
	signature:   headMatches(`(?s)\A\s*(<[?!].*)?<(\w+:)?graphml`),
	read:        readGraphML,
	parserBytes: 4,
	write:       writeGraphML,
}

const maxXMLDepth = 1000

type graphmlReader struct {
	*draft
	declarations
	decoder *xml.Decoder
	keys    map[string]*graphmlKey
	// defaulted lists the keys that have a default, in the file's order.
	defaulted []*graphmlKey
	graphs    int
}

// graphmlKey declares an attribute, and the kind of element that it is for.
type graphmlKey struct{ name, owner, fallback string }

func (k *graphmlKey) isFor(element string) bool {
	return k.owner == element || k.owner == "" || k.owner == "all"
}

func readGraphML(d *draft, text string) error {
	if err := d.hold(longestTag(text) * tagBytes); err != nil {
		return err
	}
	if strings.HasPrefix(text, `<?xml version="1.1"`) { // the decoder refuses it, though no GraphML file uses what it adds
		text = strings.Replace(text, `"1.1"`, `"1.0"`, 1)
	}
	r := graphmlReader{draft: d, declarations: newDeclarations(d, "node"), keys: map[string]*graphmlKey{}}
	r.decoder = xml.NewDecoder(strings.NewReader(text))
	r.decoder.Entity, r.decoder.CharsetReader = xml.HTMLEntity, decodeCharset
	_, err := r.eachChild(0, func(root xml.StartElement) error {
		if root.Name.Local != "graphml" {
			return input.AtLine(r.line(), "expected <graphml>, got <%.40s>", root.Name.Local)
		}
		return r.readRoot()
	})
	if syntax, isSyntax := errors.AsType[*xml.SyntaxError](err); isSyntax {
		return input.AtLine(syntax.Line, "broken XML: %s", strings.Replace(syntax.Msg, "unexpected EOF", "the file is cut off", 1))
	}
	if !errors.Is(err, io.EOF) {
		return err
	}
	return r.checkDeclared()
}

// tagBytes is the most memory that the decoder takes for a byte of the tag that it is in.
const tagBytes = 48

// longestTag measures from one < to the next, if there is an attribute between.
func longestTag(text string) (longest int64) {
	for tag := range strings.SplitSeq(text, "<") {
		if int64(len(tag)) > longest && strings.Contains(tag, "=") {
			longest = int64(len(tag))
		}
	}
	return longest
}

func decodeCharset(label string, text io.Reader) (io.Reader, error) {
	if strings.HasPrefix(strings.ToLower(label), "utf-16") {
		return text, nil // its byte-order mark had it decoded already
	}
	encoding, err := htmlindex.Get(label)
	if err != nil {
		return nil, err
	}
	return encoding.NewDecoder().Reader(text), nil
}

func (r *graphmlReader) line() int {
	line, _ := r.decoder.InputPos()
	return line
}

// eachChild reads to the end of the open element, and returns its text. visit must read to the end of each child.
func (r *graphmlReader) eachChild(depth int, visit func(child xml.StartElement) error) (string, error) {
	if depth > maxXMLDepth {
		return "", input.AtLine(r.line(), "elements are nested more than %d deep", maxXMLDepth)
	}
	var text []byte
	for {
		token, err := r.decoder.Token()
		switch token := token.(type) {
		case xml.StartElement:
			err = visit(token)
		case xml.CharData:
			if len(text) > 0 || strings.TrimSpace(string(token)) != "" {
				text = append(text, token...)
			}
		case xml.EndElement:
			return strings.TrimSpace(string(text)), nil
		}
		if err != nil {
			return "", err
		}
	}
}

// skip passes over an element that says nothing of the network.
func (r *graphmlReader) skip(element xml.StartElement, depth int) error {
	switch name := element.Name.Local; name {
	case "hyperedge":
		return input.AtLine(r.line(), "a hyperedge has no meaning as a link")
	case "node", "edge":
		return input.AtLine(r.line(), "expected <%s> directly inside <graph>", name)
	}
	return r.readDrawing(&item{}, element, depth)
}

func xmlAttribute(element xml.StartElement, name string) string {
	at := slices.IndexFunc(element.Attr, func(a xml.Attr) bool { return a.Name == xml.Name{Local: name} })
	if at < 0 {
		return ""
	}
	return element.Attr[at].Value
}

func (r *graphmlReader) readRoot() error {
	_, err := r.eachChild(1, func(child xml.StartElement) error {
		switch child.Name.Local {
		case "key":
			return r.readKey(child)
		case "graph":
			r.graphs++
			if r.graphs > 1 {
				return input.AtLine(r.line(), "expected one graph, but a second starts here")
			}
			return r.readGraph(child, false, 2)
		}
		return r.skip(child, 2)
	})
	return err
}

func (r *graphmlReader) readKey(start xml.StartElement) error {
	const keyBytes = 256
	id := xmlAttribute(start, "id")
	key := &graphmlKey{owner: xmlAttribute(start, "for"), name: strings.ToLower(cmp.Or(xmlAttribute(start, "attr.name"), id))}
	_, err := r.eachChild(2, func(child xml.StartElement) error {
		text, err := r.eachChild(3, func(inner xml.StartElement) error { return r.readDrawing(&item{}, inner, 4) })
		if child.Name.Local == "default" {
			key.fallback = text
		}
		return err
	})
	if err != nil {
		return err
	}
	r.keys[id] = key
	if key.fallback != "" && (key.name == endpointsKey || isRateName(key.name)) {
		r.defaulted = append(r.defaulted, key)
	}
	return r.hold(keyBytes)
}

func (r *graphmlReader) readGraph(start xml.StartElement, directed bool, depth int) error {
	if own := xmlAttribute(start, "edgedefault"); own != "" {
		directed = own == "directed"
	}
	var graph item
	_, err := r.eachChild(depth, func(child xml.StartElement) error {
		switch child.Name.Local {
		case "node", "edge":
			return r.readItem(child, directed, depth+1)
		case "data":
			return r.readData(&graph, "graph", child, depth+1)
		}
		return r.skip(child, depth+1)
	})
	for _, a := range graph.attributes {
		r.setGraphAttribute(a.key, a.value)
	}
	return err
}

// readItem reads a node or an edge. directed is the default of the graph around it.
func (r *graphmlReader) readItem(start xml.StartElement, directed bool, depth int) error {
	kind := start.Name.Local
	it := item{line: r.line(), id: xmlAttribute(start, "id"), source: xmlAttribute(start, "source"), target: xmlAttribute(start, "target"), drawn: forward}
	if own := xmlAttribute(start, "directed"); own != "" {
		directed = strings.EqualFold(own, "true") || own == "1"
	}
	_, err := r.eachChild(depth, func(child xml.StartElement) error {
		switch child.Name.Local {
		case "data":
			return r.readData(&it, kind, child, depth+1)
		case "graph":
			it.isGroup = true
			return r.readGraph(child, directed, depth+1)
		}
		return r.skip(child, depth+1)
	})
	if err != nil {
		return err
	}
	for _, key := range r.defaulted {
		if key.isFor(kind) && !it.has(key.name) {
			it.attributes = append(it.attributes, attribute{key.name, key.fallback})
		}
	}
	if kind == "node" {
		return r.addNode(&it)
	}
	if !directed {
		it.drawn = arrows{}
	}
	return r.addEdge(&it)
}

func (it *item) has(key string) bool {
	return slices.ContainsFunc(it.attributes, func(a attribute) bool { return a.key == key })
}

func (r *graphmlReader) readData(it *item, kind string, start xml.StartElement, depth int) error {
	value, err := r.eachChild(depth, func(child xml.StartElement) error { return r.readDrawing(it, child, depth+1) })
	name := xmlAttribute(start, "key")
	if key, declared := r.keys[name]; declared && key.isFor(kind) {
		name = key.name
	} else if declared {
		return err
	}
	if value != "" {
		it.set(name, value)
	}
	return err
}

// readDrawing reads an element of a drawing program's own, for yEd's arrows and labels.
func (r *graphmlReader) readDrawing(it *item, start xml.StartElement, depth int) error {
	text, err := r.eachChild(depth, func(child xml.StartElement) error { return r.readDrawing(it, child, depth+1) })
	isDrawn := func(end string) bool { return cmp.Or(xmlAttribute(start, end), "none") != "none" }
	switch name := start.Name.Local; {
	case name == "Arrows":
		it.drawn = arrows{atSource: isDrawn("source"), atTarget: isDrawn("target")}
	case name == "NodeLabel" && text != "" && !it.has(labelKey):
		it.attributes = append(it.attributes, attribute{labelKey, text})
	}
	return err
}
