package netfile

import (
	"bufio"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
)

// GraphML goes by the nodes' ids. encoding/xml reads it, except for runs of
// bare edges, which are most of a large file and are read here directly.
var graphmlFormat = format{
	name:       "graphml",
	extensions: []string{".graphml"},
	signature:  regexp.MustCompile(`^\s*<(\?xml|!--|!DOCTYPE|(\w+:)?graphml)`),
	read:       readGraphML,
	write:      writeGraphML,
}

type graphmlReader struct {
	*draft
	text    string
	source  *strings.Reader
	decoder *xml.Decoder
	// line is the number of the line that holds the offset counted.
	line, counted int

	// keys gives the attribute that each key's id stands for.
	keys map[string]string
	// open holds the elements that the decoder is inside of, outermost first.
	open   []graphmlElement
	value  []byte
	graphs int
	// declared has the line of each node, and linkLines that of each link.
	declared  map[int32]int
	linkLines []int32
	twoWay    []int32
}

type graphmlElement struct {
	name string
	// attribute is that of a key or a data element, router that of a node, and
	// directed the default of the nearest graph.
	attribute string
	router    int32
	directed  bool
}

func readGraphML(d *draft, text string) error {
	r := graphmlReader{draft: d, text: text, source: strings.NewReader(text), line: 1,
		keys: map[string]string{}, declared: map[int32]int{}, open: []graphmlElement{{}}}
	r.decoder = xml.NewDecoder(r.source)
	// The text is already decoded, whatever its first line says. Only ids matter, so other bytes may be lost.
	r.decoder.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil }
	for {
		token, err := r.decoder.Token()
		if errors.Is(err, io.EOF) {
			return r.finish()
		}
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			return errorAt(r.currentLine(), "broken XML: %s", strings.Replace(syntax.Msg, "unexpected EOF", "the file is cut off", 1))
		} else if err != nil {
			return errorAt(r.currentLine(), "%v", err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			err = r.start(token)
		case xml.CharData:
			r.value = append(r.value, token...)
		case xml.EndElement:
			err = r.end()
		}
		if err != nil {
			return err
		}
	}
}

func (r *graphmlReader) offset() int { return len(r.text) - r.source.Len() }

func (r *graphmlReader) currentLine() int {
	if offset := r.offset(); offset > r.counted {
		r.line += strings.Count(r.text[r.counted:offset], "\n")
		r.counted = offset
	}
	return r.line
}

func (r *graphmlReader) start(token xml.StartElement) error {
	get := func(name string) string {
		for _, a := range token.Attr {
			if a.Name.Local == name {
				return a.Value
			}
		}
		return ""
	}
	parent, line := r.open[len(r.open)-1], r.currentLine()
	element := graphmlElement{name: token.Name.Local, directed: parent.directed}
	r.value = r.value[:0]
	switch parent.name + "/" + element.name {
	case "/graphml", "key/default":
	case "graphml/key":
		element.attribute = strings.ToLower(get("attr.name"))
		r.keys[get("id")] = element.attribute
	case "graphml/graph":
		if r.graphs++; r.graphs > 1 {
			return errorAt(line, "expected one graph, but a second starts here")
		}
		element.directed = get("edgedefault") == "directed"
		r.oneWay = element.directed
	case "node/graph", "edge/graph", "graph/hyperedge":
		return errorAt(line, "nested graphs and hyperedges have no meaning as routers and links; flatten the graph")
	case "graph/node":
		if get("id") == "" {
			return errorAt(line, "expected an id on the node")
		}
		element.router = r.id(get("id"))
		if earlier, known := r.declared[element.router]; known {
			return errorAt(line, "node %.40q is already declared on line %d", get("id"), earlier)
		}
		r.declared[element.router] = line
	case "graph/edge":
		if get("source") == "" || get("target") == "" {
			return errorAt(line, "expected a source and a target on the edge")
		}
		directed, err := strconv.ParseBool(get("directed"))
		r.edge(get("source"), get("target"), directed || err != nil && parent.directed)
	case "graphml/data", "graph/data", "node/data", "edge/data":
		element.attribute = cmp.Or(r.keys[get("key")], get("key"))
	default:
		if parent.name == "" {
			return errorAt(line, "expected <graphml>, got <%.40s>", element.name)
		}
		element.name = "other"
	}
	r.open = append(r.open, element)
	return nil
}

func (r *graphmlReader) edge(source, target string, directed bool) {
	at := len(r.links)
	r.link(r.currentLine(), r.id(source), r.id(target))
	if len(r.links) > at {
		r.linkLines = append(r.linkLines, int32(r.line))
		if !directed {
			r.twoWay = append(r.twoWay, int32(at))
		}
	}
}

func (r *graphmlReader) end() (err error) {
	element := r.open[len(r.open)-1]
	r.open = r.open[:len(r.open)-1]
	parent, value := r.open[len(r.open)-1], strings.TrimSpace(string(r.value))
	switch {
	case parent.name == "graph" && element.name == "edge":
		r.readBareEdges(parent.directed)
	case value == "":
	case element.name == "default" && parent.attribute == endpointsKey:
		r.everywhere, err = readCount(r.currentLine(), value)
	case element.name != "data":
	case parent.name == "node" && element.attribute == labelKey:
		r.labels[parent.router] = value
	case parent.name == "node":
		err = r.setAttribute(r.currentLine(), parent.router, element.attribute, value)
	case parent.name == "edge" && isRateName(element.attribute):
		r.rates[value] = true
	case parent.name == "graph" && element.attribute == dynamicKey:
		r.dynamic = value
	}
	return err
}

// readBareEdges takes each <edge source="A" target="B"/> that follows from under
// the decoder, which reads a byte at a time and has no byte in hand after an end tag.
func (r *graphmlReader) readBareEdges(directed bool) {
	for {
		rest := strings.TrimLeft(r.text[r.offset():], " \t\r\n")
		source, rest, hasSource := cutPlainValue(rest, `<edge source="`)
		target, rest, hasTarget := cutPlainValue(rest, ` target="`)
		rest, closed := strings.CutPrefix(strings.TrimPrefix(rest, " "), "/>")
		if !hasSource || !hasTarget || !closed {
			return
		}
		r.source.Reset(rest)
		r.edge(source, target, directed)
	}
}

// cutPlainValue reads an opening, a value that needs no unescaping, and its closing quote.
func cutPlainValue(text, opening string) (value, rest string, ok bool) {
	text, ok = strings.CutPrefix(text, opening)
	for i := 0; ok && i < len(text) && text[i] >= ' ' && text[i] != '&' && text[i] != '<'; i++ {
		if text[i] == '"' {
			return text[:i], text[i+1:], i > 0
		}
	}
	return "", "", false
}

func (r *graphmlReader) finish() error {
	for i := 0; len(r.declared) < r.count && i < len(r.links); i++ {
		for _, end := range r.links[i] {
			if _, known := r.declared[end]; !known {
				return errorAt(int(r.linkLines[i]), "the edge names node %.40q, which is not declared", r.name(end))
			}
		}
	}
	r.mixDirections(r.twoWay)
	return nil
}

func writeGraphML(w *bufio.Writer, n Network) {
	g := n.Graph
	writeText(w, xml.Header+`<graphml xmlns="http://graphml.graphdrawing.org/xmlns">`+"\n")
	declare := func(key, owner, kind string) {
		fmt.Fprintf(w, "  <key id=%q for=%q attr.name=%q attr.type=%q/>\n", key, owner, key, kind)
	}
	data := func(a attribute) {
		writeText(w, `<data key="`+a.key+`">`)
		_ = xml.EscapeText(w, []byte(a.value)) // Flush reports errors
		writeText(w, "</data>")
	}
	declare(endpointsKey, "node", "int")
	for _, key := range []string{sendsKey, receivesKey, labelKey} {
		declare(key, "node", "string")
	}
	declare(dynamicKey, "graph", "string")
	direction := "undirected"
	if g.OneWay {
		direction = "directed"
	}
	fmt.Fprintf(w, "  <graph edgedefault=%q>", direction)
	if n.Dynamic != "" {
		data(attribute{dynamicKey, n.Dynamic})
	}
	attributesOf := routerAttributes(g)
	for r := range int32(g.Routers()) {
		writeNumber(w, "\n"+`    <node id="`, r)
		writeText(w, `">`)
		for _, a := range attributesOf(r) {
			data(a)
		}
		writeText(w, "</node>")
	}
	writeLinks(w, g, "\n"+`    <edge source="`, `" target="`, `"/>`)
	writeText(w, "\n  </graph>\n</graphml>\n")
}
