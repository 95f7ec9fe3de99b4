package netfile

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"gonum.org/v1/gonum/graph/formats/dot/ast"
)

// dotOperand is one end of an edge statement: a list of nodes, or a subgraph.
type dotOperand struct {
	list     []int32
	subgraph *dotSubgraph
}

func (r *dotReader) nodesOf(o dotOperand) []int32 {
	if o.subgraph != nil {
		return slices.SortedFunc(maps.Keys(o.subgraph.nodes), func(a, b int32) int { return r.order[a] - r.order[b] })
	}
	return o.list
}

// readChain reads a statement of one operand, or of several with edges between them.
func (r *dotReader) readChain(in *dotSubgraph, chain *ast.Edge, attributes []attribute) error {
	operands, err := r.readOperands(in, chain)
	if err != nil {
		return err
	}
	if len(operands) == 1 {
		for _, router := range operands[0].list {
			if err := r.setNode(router, attributes); err != nil {
				return err
			}
		}
		return nil
	}
	defaults, tails := in.defaults(ast.EdgeKind), r.nodesOf(operands[0])
	for _, operand := range operands[1:] {
		heads := r.nodesOf(operand)
		if err := r.addEdges(in, tails, heads, defaults, attributes); err != nil {
			return err
		}
		tails = heads
	}
	return nil
}

func (r *dotReader) readOperands(in *dotSubgraph, chain *ast.Edge) (operands []dotOperand, err error) {
	afterComma := false
	for link := chain; link != nil && err == nil; link = link.To {
		node, isNode := link.Vertex.(*ast.Node)
		if isNode && node.ID == dotComma && len(operands) > 0 {
			afterComma = true
			continue
		}
		if !afterComma {
			operands = append(operands, dotOperand{})
		}
		last := &operands[len(operands)-1]
		switch {
		case afterComma && (!isNode || last.subgraph != nil):
			err = errors.New("a comma can only stand between two nodes")
		case isNode:
			var router int32
			router, err = r.readNode(in, node)
			last.list = append(last.list, router)
		default:
			last.subgraph, err = r.readSubgraph(in, link.Vertex.(*ast.Subgraph))
		}
		afterComma = false
	}
	return operands, err
}

// addEdges joins each tail to each head. Defaults hold only for an edge that is new.
func (r *dotReader) addEdges(in *dotSubgraph, tails, heads []int32, defaults, attributes []attribute) error {
	key, count := "", len(tails)*len(heads)
	for _, a := range attributes {
		if a.key == "key" {
			key = a.value
		}
	}
	r.held += int64(count) * dotEdgeBytes
	isNamed := r.graph.Strict || key != ""
	if isNamed {
		r.held += int64(count) * dotNameBytes * int64(1+in.depth())
	}
	if err := cmp.Or(r.checkLimits(0, len(r.edges)+count), r.checkSize(0, 0)); err != nil {
		return err
	}
	fresh := dotEdge{dir: arrows{atTarget: r.graph.Directed}, shape: arrows{true, true}}
	all := slices.Concat(defaults, attributes)
	r.setEdge(&fresh, all)
	r.noteEdgeAttributes(all)
	for _, tail := range tails {
		for _, head := range heads {
			fresh.tail, fresh.head = tail, head
			if isNamed {
				r.addNamedEdge(in, fresh, key, attributes)
			} else {
				r.edges = append(r.edges, fresh)
			}
		}
	}
	return nil
}

// addNamedEdge gives the attributes to an earlier edge of that name, or else adds the edge.
// Under a new key, Graphviz keeps a graph strict only within the subgraph, and for the same order of the ends.
func (r *dotReader) addNamedEdge(in *dotSubgraph, edge dotEdge, key string, attributes []attribute) {
	at, known := r.edgeAt[dotEdgeName{edge.tail, edge.head, key}]
	if !known && !r.graph.Directed {
		at, known = r.edgeAt[dotEdgeName{edge.head, edge.tail, key}]
	}
	switch {
	case known:
		r.setEdge(&r.edges[at], attributes)
	case in.joined[[2]int32{edge.tail, edge.head}]:
		return
	default:
		at = len(r.edges)
		r.edges = append(r.edges, edge)
		r.edgeAt[dotEdgeName{edge.tail, edge.head, key}] = at
	}
	if !r.graph.Strict {
		return
	}
	edge = r.edges[at]
	r.edgeAt[dotEdgeName{edge.tail, edge.head, ""}] = at
	for s := in; s != nil; s = s.parent {
		if s.joined == nil {
			s.joined = map[[2]int32]bool{}
		}
		s.joined[[2]int32{edge.tail, edge.head}] = true
	}
}

func (s *dotSubgraph) depth() int {
	if s.parent == nil {
		return 0
	}
	return 1 + s.parent.depth()
}

func (r *dotReader) setEdge(edge *dotEdge, attributes []attribute) {
	for _, a := range attributes {
		switch a.key {
		case "arrowhead":
			edge.shape.atTarget = a.value != "none"
		case "arrowtail":
			edge.shape.atSource = a.value != "none"
		case "dir":
			isForward := a.value == "forward" || r.graph.Directed && a.value != "back" && a.value != "none"
			edge.dir = arrows{atSource: a.value == "back" || a.value == "both", atTarget: isForward || a.value == "both"}
		default:
			if isRateName(a.key) {
				others := slices.DeleteFunc(slices.Clone(edge.rates), func(rate attribute) bool { return rate.key == a.key })
				edge.rates = slices.Concat(others, []attribute{a})
			}
		}
	}
}

// noteEdgeAttributes takes the last value of each.
func (r *dotReader) noteEdgeAttributes(attributes []attribute) {
	seen := map[string]bool{}
	for _, a := range slices.Backward(attributes) {
		if seen[a.key] {
			continue
		}
		seen[a.key] = true
		if a.key == "style" && a.value == "invis" && !r.hasInvisible {
			r.hasInvisible = true
			r.warn("invisible edges count as links")
		}
	}
}
