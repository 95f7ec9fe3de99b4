package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"toposweep/explorer"
	"toposweep/internal/atomicfile"
	"toposweep/internal/collective"
	"toposweep/internal/input"
	"toposweep/internal/review"
)

func init() { commands = append(commands, collectiveCommand) }

// flagsOfTraffic are those of a design that a collective has no use for.
var flagsOfTraffic = []string{"traffic", "protocol"}

type collectiveFlags struct {
	designFlags
	explorer.Collective
	order string
	json  bool
}

func collectiveCommand() *cobra.Command {
	var f collectiveFlags
	var algorithms strings.Builder
	for _, name := range collective.Operations() {
		fmt.Fprintf(&algorithms, "\n  %-14s %s", name, strings.Join(collective.Algorithms(collective.Operation(name)), ", "))
	}
	cmd := &cobra.Command{
		Use:   "collective TOPOLOGY OPERATION --bytes SIZE",
		Short: "Time an all-reduce or another collective, with its real flows on the design's routes",
		Long: `Time a collective with the quickest algorithm and order of ranks, and give the time that no algorithm can beat.

The operations, with their algorithms:` + algorithms.String(),
		Example: `  toposweep collective torus:dims=8x8 allreduce --bytes 1GiB
  toposweep collective clos:radix=64,levels=2,rails=8 alltoall --bytes 256MiB --technology gpu --set balancing=ecmp
  toposweep collective fabric.ibnetdiscover allgather --bytes 1GB --algorithm ring --placement file:hosts.txt`,
		Args: cobra.ExactArgs(2),
		RunE: f.run,
	}
	f.register(cmd)
	flags := cmd.Flags()
	flags.Func("bytes", "the `size` of the whole vector, such as 1GB or 1GiB; in an all-to-all, what each rank sends", func(text string) (err error) {
		f.Bytes, err = collective.ParseSize(text)
		return err
	})
	flags.StringVar(&f.Algorithm, "algorithm", "best", "the algorithm")
	flags.StringVar(&f.Placement, "placement", "best", "the ranks' endpoints: linear, near, spread, random, or file:PATH with one on each line")
	flags.Func("ranks", "the `number` of ranks; the other endpoints idle (default: all)", positive(&f.Ranks))
	flags.StringVar(&f.order, "write-placement", "", "write each rank's endpoint to a `file`, as --placement reads it")
	flags.BoolVar(&f.json, "json", false, "print one object")
	_ = cmd.MarkFlagRequired("bytes") // it exists
	for _, name := range flagsOfTraffic {
		flags.Lookup(name).Hidden = true
	}
	completeFlag(cmd, "placement", collective.Placements()...)
	cmd.ValidArgsFunction = func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		if len(args) == 0 {
			return completeTopology(cmd, args, typed)
		}
		return collective.Operations(), cobra.ShellCompDirectiveNoFileComp
	}
	return cmd
}

func (f *collectiveFlags) run(cmd *cobra.Command, args []string) error {
	for _, name := range flagsOfTraffic {
		if cmd.Flags().Changed(name) {
			return input.Errorf("--%s does not apply: a collective makes its own traffic", name)
		}
	}
	shape, err := f.shape(cmd, args[0])
	if err != nil {
		return err
	}
	if err := f.spareInputs(f.order, args[0], f.Placement); err != nil {
		return err
	}
	f.Operation = args[1]
	timed, err := explorer.TimeCollective(cmd.Context(), f.designOn(shape), f.Collective)
	if err != nil {
		return err
	}
	if f.order != "" {
		if err := atomicfile.Write(f.order, func(w io.Writer) error { return writePlacement(w, timed) }); err != nil {
			return err
		}
	}
	if f.json {
		return printJSON(cmd.OutOrStdout(), timed)
	}
	printCollective(cmd.OutOrStdout(), timed)
	return nil
}

func writePlacement(w io.Writer, timed explorer.CollectiveTime) error {
	var text []byte
	for rank, e := range timed.Endpoints {
		text = fmt.Append(text, e)
		if timed.EndpointNames != nil {
			text = fmt.Append(text, " # ", strings.Join(strings.Fields(timed.EndpointNames[rank]), " "))
		}
		text = append(text, '\n')
	}
	_, err := w.Write(text)
	return err
}

func printCollective(w io.Writer, t explorer.CollectiveTime) {
	fmt.Fprintf(w, "%s of %s among %s on %s (%s, %s, %s)\n\n",
		t.Operation, review.Count(t.Bytes, "byte"), review.Count(t.Ranks, "rank"), t.Topology, t.Routing, t.Technology, t.Balancing)
	figures := newTable(w)
	for _, row := range [][]any{
		{"seconds", review.Text(t.Seconds)},
		{"latency_seconds", review.Text(t.LatencySeconds)},
		{"bound_seconds", review.Text(t.BoundSeconds)},
		{"bus_gbytes_per_s", review.Text(t.BusGbytesPerS)},
		{"algorithm", t.Algorithm},
		{"placement", t.Placement},
		{"limiting_link", t.LimitingLink},
	} {
		figures.AppendRow(row)
	}
	figures.Render()
	for _, note := range t.Notes {
		fmt.Fprintf(w, "Note: %s.\n", note)
	}
}
