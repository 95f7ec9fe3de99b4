package netfile

import (
	"cmp"
	"slices"
)

// addEdges joins each tail to each head. Defaults hold only for an edge that is new.
func (r *dotReader) addEdges(tails, heads []int32, defaults, attributes []attribute) error {
	key, count := "", len(tails)*len(heads)
	for _, a := range attributes {
		if a.key == "key" {
			key = a.value
		}
	}
	r.held += int64(count) * dotEdgeBytes
	isNamed := r.graph.Strict || key != ""
	if isNamed {
		r.held += int64(count) * dotNameBytes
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
			if isNamed && r.restate(dotEdgeName{tail, head, key}, attributes) {
				continue
			}
			fresh.tail, fresh.head = tail, head
			r.edges = append(r.edges, fresh)
		}
	}
	return nil
}

// restate gives an earlier edge the attributes, and reports whether there is one. If not, the name goes to the next edge.
func (r *dotReader) restate(name dotEdgeName, attributes []attribute) bool {
	if r.graph.Strict {
		name.key = ""
	}
	if !r.graph.Directed && name.tail > name.head {
		name.tail, name.head = name.head, name.tail
	}
	at, known := r.edgeAt[name]
	if known {
		r.setEdge(&r.edges[at], attributes)
	} else {
		r.edgeAt[name] = len(r.edges)
	}
	return known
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
		r.linkAttribute(a.key, a.value)
		if a.key == "style" && a.value == "invis" && !r.hasInvisible {
			r.hasInvisible = true
			r.warn("invisible edges count as links")
		}
	}
}
