package netfile

import (
	"bufio"
	"cmp"
	"encoding/xml"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// GraphML goes by the nodes' ids.
var graphmlFormat = format{
	name:       "graphml",
	extensions: []string{".graphml"},
	signature:  regexp.MustCompile(`^\s*<(\?xml|!--|!DOCTYPE|(\w+:)?graphml)`),
	read:       readGraphML,
	write:      writeGraphML,
}

type graphmlReader struct {
	*draft
	xmlScanner
	// keys gives the attribute that each key's id stands for.
	keys map[string]string
	// open holds the elements that the scanner is inside of, outermost first.
	open   []graphmlElement
	graphs int
	// undeclared has the line of the first edge at each node that is still to be declared.
	undeclared map[int32]int
	twoWay     []int32
}

type graphmlElement struct {
	name string
	// foreign marks what is not GraphML's own, such as a drawing program's data.
	foreign bool
	// attribute is that of a key or a data element, router that of a node, and
	// directed the default of the nearest graph.
	attribute string
	router    int32
	directed  bool
}

func readGraphML(d *draft, text string) error {
	r := graphmlReader{draft: d, xmlScanner: xmlScanner{text: text}, keys: map[string]string{}, undeclared: map[int32]int{}, open: []graphmlElement{{}}}
	d.links = make([][2]int32, 0, strings.Count(text, "<edge "))
	for {
		more, err := r.next()
		if err == nil && !more {
			return r.finish()
		}
		if err == nil && r.starts {
			err = r.start()
		}
		if err == nil && r.ends {
			err = r.end()
		}
		if err != nil {
			return err
		}
	}
}

func (r *graphmlReader) start() (err error) {
	parent := &r.open[len(r.open)-1]
	element := graphmlElement{name: r.tag, directed: parent.directed}
	r.content = ""
	switch in := parent.name; {
	case parent.foreign || in == "data":
		element.foreign = true
	case in == "" && r.tag != "graphml":
		err = errorAt(r.line(), "expected <graphml>, got <%.40s>", r.tag)
	case r.tag == "edge" && in == "graph":
		err = r.startEdge(parent.directed)
	case r.tag == "data":
		element.attribute = cmp.Or(r.keys[r.value("key")], r.value("key"))
	case r.tag == "node" && in == "graph":
		element.router, err = r.startNode()
	case r.tag == "key":
		element.attribute = strings.ToLower(r.value("attr.name"))
		r.keys[r.value("id")] = element.attribute
	case r.tag == "graph" && in == "graphml":
		if r.graphs++; r.graphs > 1 {
			return errorAt(r.line(), "expected one graph, but a second starts here")
		}
		element.directed = r.value("edgedefault") == "directed"
		r.oneWay = element.directed
	case r.tag == "graph" || r.tag == "hyperedge":
		err = errorAt(r.line(), "nested graphs and hyperedges have no meaning as routers and links; flatten the graph")
	case r.tag == "node" || r.tag == "edge":
		err = errorAt(r.line(), "expected <%s> directly inside <graph>, not inside <%.40s>", r.tag, in)
	}
	r.open = append(r.open, element)
	return err
}

func (r *graphmlReader) startNode() (int32, error) {
	id, known := r.value("id"), r.count
	if id == "" {
		return 0, errorAt(r.line(), "expected an id on the node")
	}
	router := r.id(id)
	if r.count == known && r.undeclared[router] == 0 {
		return 0, errorAt(r.line(), "node %.40q is already declared", id)
	}
	delete(r.undeclared, router)
	return router, nil
}

func (r *graphmlReader) startEdge(directed bool) error {
	var ends [2]int32
	line := r.line()
	for i, key := range [2]string{"source", "target"} {
		id, known := r.value(key), r.count
		if id == "" {
			return errorAt(line, "expected a source and a target on the edge")
		}
		if ends[i] = r.id(id); r.count > known {
			r.undeclared[ends[i]] = line
		}
	}
	if own := r.value("directed"); own != "" {
		directed = strings.EqualFold(own, "true") || own == "1"
	}
	if !directed && ends[0] != ends[1] {
		r.twoWay = append(r.twoWay, int32(len(r.links)))
	}
	r.link(line, ends[0], ends[1])
	return nil
}

func (r *graphmlReader) end() (err error) {
	element := &r.open[len(r.open)-1]
	if element.name != r.tag || len(r.open) == 1 {
		return errorAt(r.line(), "broken XML: </%.40s> does not close the element that is open", r.tag)
	}
	r.open = r.open[:len(r.open)-1]
	parent, value := &r.open[len(r.open)-1], strings.TrimSpace(r.content)
	switch {
	case value == "" || element.foreign:
	case element.name == "default" && parent.attribute == endpointsKey:
		r.everywhere, err = readCount(r.line(), value)
	case element.name != "data":
	case parent.name == "edge":
		r.linkAttribute(element.attribute, value)
	case parent.name == "node" && element.attribute == labelKey:
		r.labels[parent.router] = strings.Clone(value)
	case parent.name == "node":
		err = r.setAttribute(r.line(), parent.router, element.attribute, value)
	case parent.name == "graph" && element.attribute == dynamicKey:
		r.dynamic = value
	}
	return err
}

func (r *graphmlReader) finish() error {
	if len(r.open) > 1 {
		return r.broken("an end tag")
	}
	if len(r.undeclared) > 0 {
		first := slices.MinFunc(slices.Collect(maps.Keys(r.undeclared)), func(a, b int32) int {
			return cmp.Or(r.undeclared[a]-r.undeclared[b], int(a-b))
		})
		return errorAt(r.undeclared[first], "the edge names node %.40q, which is not declared", r.name(first))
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
