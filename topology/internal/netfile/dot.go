package netfile

import (
	"bufio"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Graphviz's DOT is read in one pass, with no syntax tree, so that a large file
// is quick and every fault has its line.
var dotFormat = format{
	name:       "dot",
	extensions: []string{".dot", ".gv"},
	signature:  regexp.MustCompile(`(?im)^\s*(strict\s+)?(di)?graph\s*("[^"]*"|\w+)?\s*\{`),
	read:       readDOT,
	write:      writeDOT,
}

const mostDOTDepth = 100

type dotReader struct {
	*draft
	dotLexer
	operator string
	// joined holds the links so far in a strict graph, which repeats none.
	joined       map[[2]int32]bool
	twoWay       []int32
	hasInvisible bool
	// mentioned stacks the nodes of the open subgraphs and the current statement.
	mentioned []int32
}

// dotScope holds the defaults in force.
type dotScope struct {
	depth                int
	endpoints, direction string
}

func readDOT(d *draft, text string) error {
	r := dotReader{draft: d, dotLexer: dotLexer{rest: strings.TrimRight(text, " \t\n"), line: 1}, operator: "--"}
	d.links = make([][2]int32, 0, min(strings.Count(text, "\n"), len(text)/5))
	r.advance()
	if r.skipKeyword("strict") {
		r.joined = map[[2]int32]bool{}
	}
	if d.oneWay = r.skipKeyword("digraph"); d.oneWay {
		r.operator = "->"
	} else if !r.skipKeyword("graph") {
		return r.expected(`"graph" or "digraph"`)
	}
	if err := r.readBlock(dotScope{}); err != nil {
		return err
	}
	if r.skip(';'); r.kind != dotEnd {
		return r.expected("the end of the file after one graph")
	}
	if d.oneWay {
		d.mixDirections(r.twoWay)
	}
	return nil
}

// readBlock reads an optional name and the statements in braces.
func (r *dotReader) readBlock(scope dotScope) error {
	if scope.depth++; scope.depth > mostDOTDepth {
		return errorAt(r.line, "subgraphs are nested more than %d deep", mostDOTDepth)
	}
	if _ = r.skip(dotWord) || r.skip(dotString); !r.skip('{') {
		return r.expected("{")
	}
	for !r.skip('}') {
		if r.skip(';') {
			continue
		}
		if err := r.readStatement(&scope); err != nil {
			return err
		}
		if scope.depth == 1 {
			r.mentioned = r.mentioned[:0]
		}
	}
	return nil
}

func (r *dotReader) readStatement(scope *dotScope) error {
	setGraph := func(key, value string) error {
		if key == dynamicKey {
			r.dynamic = value
		}
		return nil
	}
	switch {
	case r.skipKeyword("graph"):
		return r.readAttributes(setGraph)
	case r.skipKeyword("edge"):
		return r.readEdgeAttributes(&scope.direction)
	case r.skipKeyword("node"):
		return r.readAttributes(func(key, value string) error {
			if key == endpointsKey {
				scope.endpoints = value
			}
			return nil
		})
	}
	if next := r.dotLexer; next.kind == dotWord || next.kind == dotString {
		if next.skipBlanks(); strings.HasPrefix(next.rest, "=") {
			return r.readAssignment(setGraph)
		}
	}
	return r.readChain(*scope)
}

// readChain reads nodes or subgraphs with edges between them, and then their attributes.
func (r *dotReader) readChain(scope dotScope) error {
	line := r.line
	bounds := append(make([]int, 0, 4), len(r.mentioned))
	for {
		if err := r.readOperand(scope); err != nil {
			return err
		}
		if bounds = append(bounds, len(r.mentioned)); r.kind != dotEdge {
			break
		}
		if r.text != r.operator {
			return r.expected(r.operator + " in this kind of graph")
		}
		r.advance()
	}
	if len(bounds) == 2 {
		return r.readAttributes(func(key, value string) error { return r.setNodes(r.mentioned[bounds[0]:], key, value) })
	}
	if err := r.readEdgeAttributes(&scope.direction); err != nil {
		return err
	}
	for i := 2; i < len(bounds); i++ {
		from, to := r.mentioned[bounds[i-2]:bounds[i-1]], r.mentioned[bounds[i-1]:bounds[i]]
		if err := r.checkSize(0, len(from)*len(to)); err != nil {
			return errorAt(line, "%v", err)
		}
		for _, a := range from {
			for _, b := range to {
				r.edge(line, a, b, scope.direction)
			}
		}
	}
	return nil
}

func (r *dotReader) setNodes(nodes []int32, key, value string) error {
	for _, node := range nodes {
		if key == labelKey && value != "" && value != `\N` {
			r.labels[node] = strings.Clone(value)
		} else if value != "" {
			if err := r.setAttribute(r.line, node, key, value); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *dotReader) edge(line int, a, b int32, direction string) {
	twoWay := !r.oneWay || direction == "both" || direction == "none"
	if twoWay && a > b || !twoWay && direction == "back" {
		a, b = b, a
	}
	if r.joined != nil {
		if r.joined[[2]int32{a, b}] {
			return
		}
		r.joined[[2]int32{a, b}] = true
	}
	if r.oneWay && twoWay && a != b {
		r.twoWay = append(r.twoWay, int32(len(r.links)))
	}
	r.link(line, a, b)
}

// readOperand pushes the nodes of a subgraph, or of a list such as a:port, b.
func (r *dotReader) readOperand(scope dotScope) error {
	if r.skipKeyword("subgraph") || r.kind == '{' {
		first := len(r.mentioned)
		err := r.readBlock(scope)
		slices.Sort(r.mentioned[first:])
		r.mentioned = r.mentioned[:first+len(slices.Compact(r.mentioned[first:]))]
		return err
	}
	for more := true; more; more = r.skip(',') {
		name, err := r.takeName("a node or }")
		for err == nil && r.skip(':') {
			_, err = r.takeName("a port")
		}
		if err != nil {
			return err
		}
		known := r.count
		r.mentioned = append(r.mentioned, r.id(name))
		if r.count > known {
			if err := r.setNodes(r.mentioned[len(r.mentioned)-1:], endpointsKey, scope.endpoints); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *dotReader) readEdgeAttributes(direction *string) error {
	return r.readAttributes(func(key, value string) error {
		if key == "dir" {
			*direction = value
		}
		if key == "style" && value == "invis" && !r.hasInvisible {
			r.hasInvisible = true
			r.warn("invisible edges, as on line %d, count as links", r.line)
		}
		r.linkAttribute(key, value)
		return nil
	})
}

// readAttributes reads any number of lists such as [key=value, key=value].
func (r *dotReader) readAttributes(set func(key, value string) error) error {
	for r.skip('[') {
		for !r.skip(']') {
			if err := r.readAssignment(set); err != nil {
				return err
			}
			_ = r.skip(',') || r.skip(';')
		}
	}
	return nil
}

func (r *dotReader) readAssignment(set func(key, value string) error) error {
	key, err := r.takeName("an attribute or ]")
	if err != nil {
		return err
	}
	if !r.skip('=') {
		return r.expected("= after " + key)
	}
	value, err := r.takeName("a value")
	if err != nil {
		return err
	}
	return set(key, value)
}

// quoteDOT breaks a long string into parts, because Graphviz limits their length.
func quoteDOT(text string) string {
	var parts []string
	for part := range slices.Chunk([]rune(text), 2000) {
		parts = append(parts, `"`+dotEscaper.Replace(string(part))+`"`)
	}
	return strings.Join(parts, " + ")
}

var dotEscaper = strings.NewReplacer(`"`, `\"`, `\`, `\\`)

func writeDOT(w *bufio.Writer, n Network) {
	g := n.Graph
	kind, operator := "graph", " -- "
	if g.OneWay {
		kind, operator = "digraph", " -> "
	}
	writeText(w, kind+" {\n")
	if n.Dynamic != "" {
		fmt.Fprintf(w, "  graph [rankdir=LR, %s=%s];\n", dynamicKey, quoteDOT(n.Dynamic))
	}
	attributesOf := routerAttributes(g)
	for r := range int32(g.Routers()) {
		var pairs []string
		for _, a := range attributesOf(r) {
			if a.key != endpointsKey {
				a.value = quoteDOT(a.value)
			}
			pairs = append(pairs, a.key+"="+a.value)
		}
		if writeNumber(w, "  ", r); pairs != nil {
			writeText(w, " ["+strings.Join(pairs, ", ")+"]")
		}
		writeText(w, ";\n")
	}
	writeLinks(w, g, "  ", operator, ";\n")
	writeText(w, "}\n")
}
