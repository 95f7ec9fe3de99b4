package cli

import (
	"bufio"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"toposweep/explorer"
	"toposweep/internal/input"
)

var dotText = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;", "\n", " ", "\r", " ")

// The attributes that mark parts of a dependency graph.
const (
	cycleStyle    = " color=red penwidth=3"
	escapeStyle   = " color=blue penwidth=2"
	adaptiveStyle = " color=gray60 fontcolor=gray40 style=dashed"
)

// dependency is a VC that a packet holds, and one that it asks for.
type dependency struct{ held, wanted explorer.VirtualChannel }

// printDOT draws the dependency graph, or the cycle alone where the graph was too large to list.
func (c checked) printDOT(cmd *cobra.Command) error {
	var edges []dependency
	onCycle, holds := map[dependency]bool{}, map[explorer.VirtualChannel]bool{}
	for i, p := range c.Cycle {
		edge := dependency{p.VirtualChannel, c.Cycle[(i+1)%len(c.Cycle)].VirtualChannel}
		edges = append(edges, edge)
		onCycle[edge], holds[edge.held] = true, true
	}
	switch {
	case c.Dependencies != nil:
		edges = edges[:0]
		for held, wanted := range c.Graph() {
			edges = append(edges, dependency{held, wanted})
		}
	case edges == nil:
		return input.Errorf("%s, but its dependency graph is too large to draw; try a smaller network, or --effort exact", c.title())
	default:
		warn(cmd, "the dependency graph is too large to draw, so only the cycle is")
	}
	isEscape := func(vc explorer.VirtualChannel) bool { return slices.Contains(c.EscapeVCs, vc.VC) }
	w := bufio.NewWriter(cmd.OutOrStdout())
	fmt.Fprintf(w, "digraph dependencies {\n\tlabel=\"%s\";\n\tnode [shape=box];\n", dotText.Replace(c.title()))
	drawn := map[explorer.VirtualChannel]bool{}
	draw := func(keep func(dependency) bool) {
		for _, edge := range edges {
			if !keep(edge) {
				continue
			}
			fmt.Fprintf(w, "\t%s -> %s", nodeID(edge.held), nodeID(edge.wanted))
			if style := c.style(onCycle[edge], isEscape(edge.held) && isEscape(edge.wanted)); style != "" {
				fmt.Fprintf(w, " [%s]", style[1:])
			}
			fmt.Fprintln(w, ";")
		}
	}
	declare := func(keep func(explorer.VirtualChannel) bool) {
		for _, edge := range edges {
			for _, vc := range [...]explorer.VirtualChannel{edge.held, edge.wanted} {
				if keep(vc) && !drawn[vc] {
					drawn[vc] = true
					fmt.Fprintf(w, "\t%s [label=\"%s\"%s];\n", nodeID(vc), c.label(vc), c.style(holds[vc], isEscape(vc)))
				}
			}
		}
	}
	amongEscapes := func(edge dependency) bool { return isEscape(edge.held) && isEscape(edge.wanted) }
	if c.EscapeVCs != nil {
		fmt.Fprintln(w, "subgraph cluster_escape {\n\tlabel=\"escape VCs, which have no cycle\";\n\tcolor=blue;")
		declare(isEscape)
		draw(amongEscapes)
		fmt.Fprintln(w, "}")
	}
	declare(func(explorer.VirtualChannel) bool { return true })
	draw(func(edge dependency) bool { return !amongEscapes(edge) })
	fmt.Fprintln(w, "}")
	return w.Flush()
}

func (c checked) style(onCycle, escape bool) string {
	switch {
	case onCycle:
		return cycleStyle
	case escape:
		return escapeStyle
	case c.EscapeVCs != nil:
		return adaptiveStyle
	}
	return ""
}

func nodeID(vc explorer.VirtualChannel) string {
	return fmt.Sprintf("r%d_%d_l%dv%d%s", vc.From, vc.To, vc.Link, vc.VC, vc.EndpointLink)
}

func (c checked) label(vc explorer.VirtualChannel) string {
	label := fmt.Sprintf(`%s to %s\nVC %d`, dotText.Replace(c.RouterName(vc.From)), dotText.Replace(c.RouterName(vc.To)), vc.VC)
	if vc.EndpointLink != "" {
		label += " of an endpoint's " + vc.EndpointLink + " link"
	}
	for _, m := range c.Messages {
		if m.FirstVC <= vc.VC && vc.VC < m.FirstVC+m.VCs {
			label += ", " + m.Name
		}
	}
	if vc.Link > 0 {
		label += fmt.Sprintf(" of link %d", vc.Link)
	}
	return label
}
