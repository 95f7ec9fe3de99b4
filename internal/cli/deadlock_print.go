package cli

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"toposweep/internal/deadlock"
	"toposweep/internal/input"
)

// proofs words what each method has done.
var proofs = map[string]string{
	deadlock.ByEnumeration: "every route was followed",
	deadlock.BySymmetry:    "every route was followed, up to the network's symmetries",
	deadlock.ByViews:       "the routing was run on every view that it can have of a destination",
	deadlock.ByTurns:       "the turns that its routes can take close no cycle",
	deadlock.ByHopCount:    "each hop takes the next VC, and no shortest path has more hops than there are VCs",
	deadlock.ByLegs:        "each leg of a detour is free in VCs of its own, and the second never waits for the first",
}

func vcCount(vcs int) string { return english.Plural(vcs, "VC", "VCs") }

func (c *checked) title() string {
	return fmt.Sprintf("%s on %s with %s: %s", c.Routing, c.Topology, vcCount(c.VCs), c.Deadlock)
}

func (c *checked) print(w io.Writer) {
	fmt.Fprintf(w, "%s\n\n", c.title())
	switch c.Deadlock {
	case deadlock.Free:
		c.printProof(w)
	case deadlock.Deadlock:
		c.printWitness(w)
	default:
		fmt.Fprintf(w, "Reason: %s.\n", *c.Reason)
	}
	if c.Dependencies != nil {
		fmt.Fprintf(w, "Dependencies between channels: %s.\n", humanize.Comma(*c.Dependencies))
	}
	switch {
	case c.MinVCs != nil && *c.MinVCsExact:
		fmt.Fprintf(w, "Fewest VCs: %d.\n", *c.MinVCs)
	case c.MinVCs != nil:
		fmt.Fprintf(w, "Fewest VCs: %d are proved safe, and fewer may be; --effort exact looks further.\n", *c.MinVCs)
	case c.Deadlock == deadlock.Deadlock:
		fmt.Fprintf(w, "No number of VCs is proved safe: %v.\n", c.noMinimum)
	}
	var cures []string
	if c.Deadlock != deadlock.Free && c.MinVCs != nil {
		cures = append(cures, fmt.Sprintf("--vcs %d", *c.MinVCs))
	}
	if len(c.FreeRoutings) > 0 {
		cures = append(cures, fmt.Sprintf("with %s, --routing %s", vcCount(c.VCs), english.OxfordWordSeries(c.FreeRoutings, "or")))
	}
	if len(cures) > 0 {
		fmt.Fprintf(w, "Cure: %s.\n", strings.Join(cures, "; or, "))
	}
}

func (c *checked) printProof(w io.Writer) {
	condition, assumed := "the channel dependency graph has no cycle (Dally and Seitz)", "endpoints always drain, and replies do not wait on requests"
	if c.verdict.Escape != nil {
		condition = "the escape VCs alone deliver it, with no cycle of direct or indirect dependencies (Duato)"
		assumed = "endpoints always drain, replies do not wait on requests, and a VC holds one packet at a time"
	}
	fmt.Fprintf(w, "Every packet arrives, and %s.\nProof by %s: %s.\nIt assumes that %s.\n", condition, *c.Method, proofs[*c.Method], assumed)
}

func (c *checked) printWitness(w io.Writer) {
	const mostShown = 32
	fmt.Fprintf(w, "Each of these %s packets holds a channel and waits for the next one's, and the last for the first's:\n\n", humanize.Comma(int64(len(c.Cycle))))
	t := newTable(w, "holds", "VC", "source", "destination")
	for _, p := range c.Cycle[:min(len(c.Cycle), mostShown)] {
		destination := c.router(p.Destination)
		if p.Via != nil && c.traits.Detour.GroupSize > 0 {
			destination += fmt.Sprintf(" by way of group %d", *p.Via/c.traits.Detour.GroupSize)
		} else if p.Via != nil {
			destination += " by way of " + c.router(*p.Via)
		}
		t.AppendRow([]any{c.router(p.From) + " -> " + c.router(p.To), p.VC, c.router(p.Source), destination})
	}
	t.Render()
	if more := len(c.Cycle) - mostShown; more > 0 {
		fmt.Fprintf(w, "... and %s more, which --json lists.\n", humanize.Comma(int64(more)))
	}
	if len(c.Others) > 0 {
		fmt.Fprintf(w, "Their other ways out are blocked by %s, which --json lists.\n", english.Plural(len(c.Others), "more packet", ""))
	}
	fmt.Fprintln(w)
}

// router names a router as its user knows it.
func (c *checked) router(r int32) string {
	switch g := c.g; {
	case g.Groups != nil:
		return fmt.Sprintf("%d (group %d)", r, int(r)/g.Groups.Size)
	case g.Grid != nil && len(g.Grid.Axes) > 1:
		var coordinates []string
		for _, axis := range g.Grid.Axes {
			coordinates = append(coordinates, strconv.Itoa(int(r)%axis.Size))
			r /= int32(axis.Size)
		}
		return "(" + strings.Join(coordinates, ",") + ")"
	}
	return c.g.Name(r)
}

var dotText = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;", "\n", " ", "\r", " ")

// printDOT draws the dependency graph, or the cycle alone where the graph was too large to list.
func (c *checked) printDOT(cmd *cobra.Command) error {
	var cycle []deadlock.Dependency
	marked, holds := map[deadlock.Dependency]bool{}, map[deadlock.Lane]bool{}
	for i, p := range c.verdict.Cycle {
		edge := deadlock.Dependency{Held: p.Lane, Wanted: c.verdict.Cycle[(i+1)%len(c.verdict.Cycle)].Lane}
		cycle, marked[edge], holds[p.Lane] = append(cycle, edge), true, true
	}
	edges := c.verdict.Graph
	if c.Dependencies == nil {
		if cycle == nil {
			return input.Errorf("%s, but its dependency graph is too large to draw; try a smaller network, or --effort exact", c.title())
		}
		warn(cmd, "the dependency graph is too large to draw, so only the cycle is")
		edges = cycle
	}
	w := bufio.NewWriter(cmd.OutOrStdout())
	fmt.Fprintf(w, "digraph dependencies {\n\tlabel=\"%s\";\n\tnode [shape=box];\n", dotText.Replace(c.title()))
	style := map[bool]string{true: " color=red penwidth=3"}
	drawn := map[deadlock.Lane]bool{}
	node := func(lane deadlock.Lane) string {
		id := fmt.Sprintf("c%dv%d", lane.Channel, lane.VC)
		if !drawn[lane] {
			drawn[lane] = true
			from, to := c.router(c.g.Sources()[lane.Channel]), c.router(c.g.Targets[lane.Channel])
			fmt.Fprintf(w, "\t%s [label=\"%s to %s\\nVC %d\"%s];\n", id, dotText.Replace(from), dotText.Replace(to), lane.VC, style[holds[lane]])
		}
		return id
	}
	for _, edge := range edges {
		fmt.Fprintf(w, "\t%s -> %s", node(edge.Held), node(edge.Wanted))
		if marked[edge] {
			fmt.Fprintf(w, " [%s]", strings.TrimSpace(style[true]))
		}
		fmt.Fprintln(w, ";")
	}
	fmt.Fprintln(w, "}")
	return w.Flush()
}
