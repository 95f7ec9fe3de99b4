package netfile

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"gonum.org/v1/gonum/graph/formats/dot"
	"gonum.org/v1/gonum/graph/formats/dot/ast"

	"toposweep/internal/input"
)

// Graphviz's DOT is parsed by gonum. This file gives its statements the meaning
// that Graphviz does: defaults hold for what is made after them; a named subgraph
// can be opened again; and an edge is restated, not repeated, in a strict graph or under the same key.
var dotFormat = format{
	name:        "dot",
	extensions:  []string{".dot", ".gv"},
	signature:   headMatches(`(?im)^\s*(strict\s+)?(di)?graph\s*("[^"]*"|\w+)?\s*\{`),
	read:        readDOT,
	parserBytes: 10,
	write:       writeDOT,
}

type dotReader struct {
	*draft
	graph *ast.Graph
	edges []dotEdge
	// edgeAt finds the edges that can be restated: by their key, and in a strict graph also without one.
	edgeAt map[dotEdgeName]int
	// order numbers the nodes as they first appear, which is how Graphviz goes through a subgraph.
	order        map[int32]int
	hasInvisible bool
}

type dotEdgeName struct {
	tail, head int32
	key        string
}

// dotEdge has its arrows where dir= asks for them, unless their shape is none.
type dotEdge struct {
	tail, head int32
	dir, shape arrows
	// rates has the last value of each attribute that is one. Edges may share it.
	rates []attribute
}

// The most memory that reading takes for an edge, for an entry of edgeAt, and for a node's place in a subgraph.
const (
	dotEdgeBytes   = 80 + linkBytes
	dotNameBytes   = 128
	dotMemberBytes = 32
)

// dotSubgraph is the graph, or a subgraph. Its defaults are its own, and else its parent's.
type dotSubgraph struct {
	parent                     *dotSubgraph
	children                   map[string]*dotSubgraph
	nodes                      map[int32]bool
	nodeDefaults, edgeDefaults map[string]string
	// joined holds the tails and heads of its edges, in a strict graph.
	joined map[[2]int32]bool
}

// dotSyntaxError parts gonum's message, whose type is not exported.
var dotSyntaxError = regexp.MustCompile(`(?s)^(\d+):\d+: error: (.*)`)

func readDOT(d *draft, text string) error {
	// Graphviz takes any bytes in a name, and gonum only UTF-8. So each byte goes through as a character, and dotText undoes that.
	characters, _ := charmap.ISO8859_1.NewDecoder().String(text)
	plain, err := plainDOT(d, characters)
	if err != nil {
		return err
	}
	file, err := dot.ParseBytes(plain)
	if err != nil {
		match := dotSyntaxError.FindStringSubmatch(err.Error())
		if match == nil {
			return fmt.Errorf("%.200w", err)
		}
		line, _ := strconv.Atoi(match[1])
		if strings.HasSuffix(match[2], "end-of-file") {
			return input.AtLine(line, "the file ends before its graph does; it may be cut off")
		}
		return input.AtLine(line, "%.200s", strings.ReplaceAll(match[2], "graphx", "graph"))
	}
	if len(file.Graphs) != 1 {
		return fmt.Errorf("expected one graph, got %d", len(file.Graphs))
	}
	r := dotReader{draft: d, graph: file.Graphs[0], edgeAt: map[dotEdgeName]int{}, order: map[int32]int{}}
	if err := r.readStatements(&dotSubgraph{}, r.graph.Stmts); err != nil {
		return err
	}
	for _, e := range r.edges {
		drawn := arrows{e.dir.atSource && e.shape.atSource, e.dir.atTarget && e.shape.atTarget}
		d.drawnLink(0, e.tail, e.head, drawn)
		d.stateDrawnRates(e.tail, e.head, drawn, e.rates)
	}
	d.held -= int64(len(r.edges)) * linkBytes // the draft counts them itself
	return nil
}

var dotUnescaper = strings.NewReplacer(`\"`, `"`, `\\`, `\`)

// dotText returns an id's own bytes, without its quotes.
func dotText(id string) string {
	if strings.HasPrefix(id, `"`) {
		id = dotUnescaper.Replace(id[1 : len(id)-1])
	}
	if utf8.RuneCountInString(id) < len(id) {
		id, _ = charmap.ISO8859_1.NewEncoder().String(id)
	}
	return id
}

func dotAttributes(list []*ast.Attr) []attribute {
	var attributes []attribute
	for _, a := range list {
		attributes = append(attributes, attribute{dotText(a.Key), dotText(a.Val)})
	}
	return attributes
}

func (r *dotReader) readStatements(in *dotSubgraph, statements []ast.Stmt) error {
	for _, statement := range statements {
		var err error
		switch s := statement.(type) {
		case *ast.Attr:
			r.setGraphAttribute(dotText(s.Key), dotText(s.Val))
		case *ast.AttrStmt:
			r.setDefaults(in, s)
		case *ast.Subgraph:
			_, err = r.readSubgraph(in, s)
		case *ast.NodeStmt:
			err = r.readChain(in, &ast.Edge{Vertex: s.Node}, dotAttributes(s.Attrs))
		case *ast.EdgeStmt:
			err = r.readChain(in, &ast.Edge{Vertex: s.From, To: s.To}, dotAttributes(s.Attrs))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// setDefaults keeps those that bear on the network.
func (r *dotReader) setDefaults(in *dotSubgraph, s *ast.AttrStmt) {
	if in.nodeDefaults == nil {
		in.nodeDefaults, in.edgeDefaults = map[string]string{}, map[string]string{}
	}
	for _, a := range dotAttributes(s.Attrs) {
		switch {
		case s.Kind == ast.GraphKind:
			r.setGraphAttribute(a.key, a.value)
		case s.Kind == ast.NodeKind && a.key == endpointsKey:
			in.nodeDefaults[a.key] = a.value
		case s.Kind == ast.EdgeKind && (slices.Contains([]string{"dir", "arrowhead", "arrowtail", "style"}, a.key) || isRateName(a.key)):
			in.edgeDefaults[a.key] = a.value
		}
	}
}

// defaults lists those in force, the outermost first.
func (s *dotSubgraph) defaults(kind ast.Kind) []attribute {
	if s == nil {
		return nil
	}
	own := s.edgeDefaults
	if kind == ast.NodeKind {
		own = s.nodeDefaults
	}
	attributes := s.parent.defaults(kind)
	for _, key := range slices.Sorted(maps.Keys(own)) {
		attributes = slices.DeleteFunc(attributes, func(a attribute) bool { return a.key == key })
		attributes = append(attributes, attribute{key, own[key]})
	}
	return attributes
}

func (r *dotReader) readSubgraph(parent *dotSubgraph, s *ast.Subgraph) (*dotSubgraph, error) {
	name := dotText(s.ID)
	subgraph := parent.children[name]
	if subgraph == nil || s.ID == "" {
		subgraph = &dotSubgraph{parent: parent, nodes: map[int32]bool{}}
	}
	if parent.children == nil {
		parent.children = map[string]*dotSubgraph{}
	}
	if s.ID != "" {
		parent.children[name] = subgraph
	}
	return subgraph, r.readStatements(subgraph, s.Stmts)
}

func (r *dotReader) readNode(in *dotSubgraph, node *ast.Node) (int32, error) {
	known := r.count
	router := r.id(dotText(node.ID))
	for s := in; s.parent != nil && !s.nodes[router]; s = s.parent {
		s.nodes[router] = true
		r.held += dotMemberBytes
	}
	if r.count > known {
		r.order[router] = known
		return router, r.setNode(router, in.defaults(ast.NodeKind))
	}
	return router, r.checkSize(0, 0)
}

func (r *dotReader) setNode(router int32, attributes []attribute) error {
	for _, a := range attributes {
		if a.value == "" || a.value == `\N` {
			continue
		}
		err := r.setAttribute(0, router, a.key, a.value)
		if at, ok := errors.AsType[*input.LineError](err); ok {
			return fmt.Errorf("node %.40q: %w", r.name(router), at.Err)
		}
	}
	return r.checkSize(0, 0)
}
