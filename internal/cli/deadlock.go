package cli

import (
	"github.com/spf13/cobra"

	"toposweep/internal/deadlock"
	"toposweep/internal/graph"
	"toposweep/internal/routing"
	"toposweep/internal/study"
	"toposweep/internal/work"
)

func init() { commands = append(commands, deadlockCommand) }

type deadlockFlags struct {
	designFlags
	dot, json bool
}

func deadlockCommand() *cobra.Command {
	var f deadlockFlags
	cmd := &cobra.Command{
		Use:   "deadlock TOPOLOGY",
		Short: "Prove a routing free of deadlock, or show packets that deadlock",
		Long: `Prove a routing free of deadlock, or show a cycle of packets that wait for each other, and what would cure it.

The exit status is 0 if the design is proved free, and 3 if it can deadlock or the verdict is unknown.`,
		Example: `  toposweep deadlock torus:dims=8x8 --vcs 1
  toposweep deadlock fabric.edges --routing table:routes.csv --json
  toposweep deadlock ring:n=6 --vcs 1 --dot | dot -Tsvg > waits.svg`,
		Args: cobra.ExactArgs(1),
		RunE: f.run,
	}
	f.register(cmd)
	cmd.Flags().BoolVar(&f.dot, "dot", false, "print the dependency graph for Graphviz, with the cycle marked")
	cmd.Flags().BoolVar(&f.json, "json", false, "print one object")
	cmd.MarkFlagsMutuallyExclusive("dot", "json")
	return cmd
}

func (f *deadlockFlags) run(cmd *cobra.Command, args []string) error {
	design, err := f.design(cmd, args[0])
	if err != nil {
		return err
	}
	result, err := checkDesign(design)
	switch {
	case err != nil:
	case f.json:
		err = printJSON(cmd.OutOrStdout(), result)
	case f.dot:
		err = result.printDOT(cmd)
	default:
		result.print(cmd.OutOrStdout())
	}
	if err == nil && result.Deadlock != deadlock.Free {
		return errNotFree
	}
	return err
}

// checked is the deadlock command's answer.
type checked struct {
	Topology     string   `json:"topology"`
	Routing      string   `json:"routing"`
	VCs          int      `json:"vcs"`
	Deadlock     string   `json:"deadlock"`
	Method       *string  `json:"deadlock_method"`
	Reason       *string  `json:"reason"`
	MinVCs       *int     `json:"min_vcs"`
	MinVCsExact  *bool    `json:"min_vcs_exact"`
	Dependencies *int64   `json:"dependencies"`
	Cycle        []packet `json:"cycle"`
	Others       []packet `json:"others"`
	FreeRoutings []string `json:"free_routings"`

	g       *graph.Graph
	traits  routing.Traits
	verdict deadlock.Verdict
	// noMinimum says why MinVCs is nil.
	noMinimum error
}

// packet holds a VC of the channel between two routers.
type packet struct {
	From        int32  `json:"from"`
	To          int32  `json:"to"`
	VC          int32  `json:"vc"`
	Source      int32  `json:"source"`
	Via         *int32 `json:"via"`
	Destination int32  `json:"destination"`
}

func checkDesign(design *study.Design) (*checked, error) {
	built, err := design.Build()
	if err != nil {
		return nil, err
	}
	route, err := built.Route(design.Routing)
	if err != nil {
		return nil, err
	}
	c := &checked{Topology: design.Shape.String(), Routing: design.Routing.Name(), g: built.Graph, traits: route.Routing.Traits()}
	if c.VCs, _, err = route.VCs(design.VCs); err != nil {
		return nil, err
	}
	switch fewest, exact, err := route.Checker.MinVCs(); {
	case err == nil:
		c.MinVCs, c.MinVCsExact = &fewest, &exact
	case work.IsDeclined(err):
		c.noMinimum = err
	default:
		return nil, err
	}
	if c.verdict, err = route.Checker.Explain(c.VCs); err != nil {
		return nil, err
	}
	c.Deadlock, c.Dependencies = c.verdict.Outcome, c.verdict.Dependencies
	c.Cycle, c.Others = c.packets(c.verdict.Cycle), c.packets(c.verdict.Others)
	if c.Deadlock == deadlock.Unknown {
		c.Reason = &c.verdict.Reason
	} else {
		c.Method = &c.verdict.Method
	}
	if c.Deadlock != deadlock.Free {
		c.FreeRoutings, err = route.Checker.Cures(c.VCs)
	}
	return c, err
}

func (c *checked) packets(blocked []deadlock.Blocked) []packet {
	packets := make([]packet, len(blocked))
	for i, b := range blocked {
		packets[i] = packet{From: c.g.Sources()[b.Channel], To: c.g.Targets[b.Channel], VC: b.VC, Source: b.Source, Destination: b.Destination}
		if b.Via != routing.None {
			packets[i].Via = &b.Via
		}
	}
	return packets
}
