package cli

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"toposweep/explorer"
	"toposweep/internal/deadlock"
)

// checked prints the deadlock command's answer.
type checked struct{ *explorer.DeadlockCheck }

// proofs words what each method has done.
var proofs = map[string]string{
	deadlock.ByEnumeration: "every route was followed",
	deadlock.BySymmetry:    "every route was followed, up to the network's symmetries",
	deadlock.ByViews:       "the routing was run on every view that it can have of a destination",
	deadlock.ByTurns:       "the turns that its routes can take close no cycle",
	deadlock.ByHopCount:    "each hop takes the next VC, and no shortest path has more hops than there are VCs",
	deadlock.ByBypasses:    "every straight hop and every bypass was followed, with all that may come after it, and they close no cycle",
	deadlock.ByLegs:        "each leg of a detour is free in VCs of its own, and the second never waits for the first",
}

func vcCount(vcs int) string { return english.Plural(vcs, "VC", "VCs") }

func (c checked) title() string {
	design := fmt.Sprintf("%s on %s with %s", c.Routing, c.Topology, vcCount(c.VCs))
	if c.Protocol != nil {
		design += ", under " + *c.Protocol
	}
	return design + ": " + c.Deadlock
}

// linkName names a channel, or an endpoint's own link.
func linkName(from, to, endpointLink string) string {
	switch endpointLink {
	case "injection":
		from = "an endpoint"
	case "ejection":
		to = "an endpoint"
	}
	return from + " -> " + to
}

func (c checked) printMessages(w io.Writer) {
	var kinds []string
	for _, m := range c.Messages {
		if m.VCs == 1 {
			kinds = append(kinds, fmt.Sprintf("%s in VC %d", m.Name, m.FirstVC))
		} else {
			kinds = append(kinds, fmt.Sprintf("%s in VCs %d to %d", m.Name, m.FirstVC, m.FirstVC+m.VCs-1))
		}
	}
	fmt.Fprintf(w, "Messages: %s. An endpoint takes one only when it can send the next.\n", strings.Join(kinds, ", "))
}

func (c checked) print(w io.Writer, certificate string) {
	fmt.Fprintf(w, "%s\n\n", c.title())
	if c.Protocol != nil {
		c.printMessages(w)
	}
	switch c.Deadlock {
	case deadlock.Free:
		c.printProof(w)
	case deadlock.Deadlock:
		if c.MinVCs == nil {
			fmt.Fprintf(w, "No number of VCs is proved safe: %v.\n", c.NoMinVCs)
		}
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
	}
	if c.Caveat != "" {
		fmt.Fprintf(w, "Note: %s.\n", c.Caveat)
	}
	var cures []string
	if c.Deadlock != deadlock.Free && c.MinVCs != nil {
		cures = append(cures, fmt.Sprintf("--vcs %d", *c.MinVCs))
	}
	if strings.HasPrefix(c.Routing, "lfts:") && c.Deadlock == deadlock.Deadlock {
		cures = append(cures, "--routing balanced, whose tables 'export --format lfts' writes for OpenSM")
	} else if len(c.FreeRoutings) > 0 {
		cures = append(cures, fmt.Sprintf("with %s, --routing %s", vcCount(c.VCs), english.OxfordWordSeries(c.FreeRoutings, "or")))
	}
	if len(cures) > 0 {
		fmt.Fprintf(w, "Cure: %s.\n", strings.Join(cures, "; or, "))
	}
	if certificate == "" || c.Deadlock == deadlock.Unknown {
		return
	}
	if err := c.CheckRoutes(); err != nil {
		fmt.Fprintf(w, "Certificate: %s. 'toposweep verify' cannot check it, as %v.\n", certificate, err)
	} else {
		flags := fmt.Sprint("--vcs ", c.VCs)
		if c.Protocol != nil {
			flags += " --protocol " + *c.Protocol
		}
		fmt.Fprintf(w, "Certificate: %s. 'toposweep verify' checks it against what 'export --format routes' writes for this routing with %s.\n", certificate, flags)
	}
}

func (c checked) printProof(w io.Writer) {
	condition := "the channel dependency graph has no cycle (Dally and Seitz)"
	if c.OnePacketPerVC {
		var vcs []string
		for _, vc := range c.EscapeVCs {
			vcs = append(vcs, strconv.Itoa(vc))
		}
		condition = fmt.Sprintf("the escape, %s %s, alone delivers it, with no cycle of direct or indirect dependencies (Duato)",
			english.PluralWord(len(vcs), "VC", "VCs"), english.WordSeries(vcs, "and"))
	}
	fmt.Fprintf(w, "Every packet arrives, and %s.\nProof by %s: %s.\n", condition, *c.Method, proofs[*c.Method])
	if c.Protocol == nil {
		fmt.Fprintln(w, "It assumes that endpoints always drain, and replies do not wait on requests; --protocol request-reply takes those in.")
	} else {
		fmt.Fprintf(w, "That holds for each kind in its own VCs, and none waits for an earlier kind.\nIt assumes that the endpoints' own links and queues keep the kinds apart too, and that every %s is taken.\n",
			c.Messages[len(c.Messages)-1].Name)
	}
	if c.OnePacketPerVC {
		fmt.Fprintln(w, "The hardware must ensure that a VC holds one packet at a time: allocate a VC only once its buffer is empty, or this design may deadlock.")
	}
}

func (c checked) printWitness(w io.Writer) {
	const mostShown = 32
	fmt.Fprintf(w, "Each of these %s packets holds a channel and waits for the next one's, and the last for the first's:\n\n", humanize.Comma(int64(len(c.Cycle))))
	header := []any{"holds", "VC", "source", "destination"}
	if c.Protocol != nil {
		header = append(header, "message")
	}
	t := newTable(w, header...)
	for _, p := range c.Cycle[:min(len(c.Cycle), mostShown)] {
		destination := c.RouterName(p.Destination)
		if p.ViaGroup != nil {
			destination += fmt.Sprintf(" by way of group %d", *p.ViaGroup)
		} else if p.Via != nil {
			destination += " by way of " + c.RouterName(*p.Via)
		}
		if p.Endpoint != nil {
			destination += fmt.Sprintf(", endpoint %d", *p.Endpoint)
		}
		message := p.Message
		if p.Answer != "" {
			message += fmt.Sprintf(", arrived; its %s cannot be sent", p.Answer)
		}
		row := []any{linkName(c.RouterName(p.From), c.RouterName(p.To), p.EndpointLink), p.VC, c.RouterName(p.Source), destination, message}
		t.AppendRow(row[:len(header)])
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
