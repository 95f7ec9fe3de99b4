package netfile

import (
	"bufio"
	"maps"
	"slices"
	"strconv"
	"strings"

	"toposweep/internal/graph"
	"toposweep/internal/input"
)

// BookSim's anynet has lines of "router R", then "node N" or "router S", each
// with an optional latency. A link named more than once is one link.
var anynetFormat = format{
	name:        "anynet",
	extensions:  []string{".anynet", ".bsconf"},
	signature:   headMatches(`(?im)^[ \t]*(router[ \t]+\d+[ \t]+(node|router)|node[ \t]+\d+[ \t]+router)[ \t]+\d`),
	read:        readAnynet,
	parserBytes: 24,
	write:       writeAnynet,
	lacks: func(g *graph.Graph) string {
		if g.Copies() > 1 {
			return "rail networks or planes"
		}
		return lacksAllButSimple(g)
	},
}

// anynetReader holds each node's attachment by the node's number in the file.
type anynetReader struct {
	*draft
	nodes        map[int]attachment
	hasLatencies bool
}

// anynetItem is a router or a node.
type anynetItem struct {
	isNode bool
	number int
}

func readAnynet(d *draft, text string) error {
	r := anynetReader{draft: d, nodes: map[int]attachment{}}
	d.links = make([][2]int32, 0, strings.Count(text, "router"))
	var words []string
	for number, line := range input.Lines(text) {
		line, _, _ = strings.Cut(line, "//")
		line, _, _ = strings.Cut(line, "#")
		words = slices.AppendSeq(words[:0], strings.FieldsSeq(strings.ToLower(line)))
		if err := r.readLine(number, words); err != nil {
			return err
		}
		if err := d.checkSize(0, 0); err != nil {
			return err
		}
	}
	d.mergeRepeats()
	if r.hasLatencies {
		d.warn("its latencies are ignored; link delays come from the floor plan")
	}
	for endpoint, node := range slices.Sorted(maps.Keys(r.nodes)) {
		d.sends = append(d.sends, attachment{int32(endpoint), r.nodes[node].router, r.nodes[node].line})
		d.endpointNames = append(d.endpointNames, strconv.Itoa(node))
	}
	d.receives = d.sends
	return nil
}

func (r *anynetReader) readLine(line int, words []string) error {
	var head anynetItem
	for i := 0; i < len(words); i += 2 {
		item := anynetItem{isNode: words[i] == "node"}
		if !item.isNode && words[i] != "router" {
			return input.AtLine(line, `expected "router" or "node", got %.40q`, words[i])
		}
		if i+1 == len(words) {
			return input.AtLine(line, "expected a number after %q; the line may be cut off", words[i])
		}
		var ok bool
		if item.number, ok = wholeNumber(words[i+1]); !ok {
			return input.AtLine(line, "expected a number after %q, got %.40q", words[i], words[i+1])
		}
		if i == 0 {
			if head = item; !head.isNode {
				r.number(head.number)
			}
			continue
		}
		if err := r.join(line, head, item); err != nil {
			return err
		}
		if i+2 < len(words) && input.IsNumber(words[i+2]) {
			r.hasLatencies = true
			i++
		}
	}
	if head.isNode && len(words) == 2 {
		return input.AtLine(line, "expected the router of node %d", head.number)
	}
	return nil
}

func (r *anynetReader) join(line int, a, b anynetItem) error {
	if a.isNode {
		a, b = b, a
	}
	if a.isNode {
		return input.AtLine(line, "node %d is joined to node %d; expected a router", b.number, a.number)
	}
	router := r.number(a.number)
	if !b.isNode {
		r.link(line, router, r.number(b.number))
		return nil
	}
	if earlier, known := r.nodes[b.number]; known && earlier.router != router {
		return input.AtLine(line, "node %d is on router %d, but line %d puts it on router %s", b.number, a.number, earlier.line, r.name(earlier.router))
	}
	r.nodes[b.number] = attachment{router: router, line: line}
	return nil
}

// writeAnynet names each link from both ends, so that a latency can be added for either way.
func writeAnynet(w *bufio.Writer, n Network) {
	g := n.Graph
	nodes := endpointsByRouter(g, g.SendAt)
	for r := range int32(g.Routers()) {
		writeNumber(w, "router ", r)
		for _, node := range nodes.Neighbours(r) {
			writeNumber(w, " node ", node)
		}
		for _, neighbour := range g.Neighbours(r) {
			writeNumber(w, " router ", neighbour)
		}
		writeText(w, "\n")
	}
}
