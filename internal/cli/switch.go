package cli

import (
	"fmt"
	"io"
	"math"
	"math/big"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"toposweep/internal/graph"
	"toposweep/internal/input"
	"toposweep/internal/multistage"
	"toposweep/topology"
)

func init() { commands = append(commands, switchCommand) }

type switchFlags struct {
	control       string
	multicast     []string
	rate          float64
	count, asJSON bool
}

// switchAnswer has every key in every answer, with null for what was not asked or does not apply.
type switchAnswer struct {
	Topology string               `json:"topology"`
	Inputs   int                  `json:"inputs"`
	Outputs  int                  `json:"outputs"`
	Stages   int                  `json:"stages"`
	Control  multistage.Control   `json:"control"`
	Signals  int                  `json:"signals"`
	Passes   *bool                `json:"passes"`
	Settings [][]string           `json:"settings"`
	Conflict *multistage.Conflict `json:"conflict"`

	Permutations *big.Int `json:"permutations"`
	Formula      *string  `json:"permutations_formula"`
	Acceptance   *float64 `json:"acceptance"`

	// counts words the last three for a reader.
	counts []string
}

func switchCommand() *cobra.Command {
	var flags switchFlags
	cmd := &cobra.Command{
		Use:   "switch TOPOLOGY [FUNCTION...]",
		Short: "Set a dynamic network's switches, or show what blocks a request",
		Long: `Set the switches of a bus, crossbar, omega, multicube, benes or multistage network
for a permutation or a multicast. The answer is each switch's state, stage by stage,
or the two inputs that collide and where; the exit status is 0 for both. With no
request, it counts the permutations that pass and the share of random requests that
get through.

` + functionsHelp,
		Example: `  toposweep switch benes:n=8 reverse
  toposweep switch omega:n=8 shuffle
  toposweep switch multicube:n=8 shift+5 --control partial
  toposweep switch omega:n=8 --multicast 0:0..3 --multicast 5:6,7
  toposweep switch omega:n=64,k=4 --count`,
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: completeTopology,
		RunE: func(cmd *cobra.Command, args []string) error {
			answer, err := flags.answer(cmd, args[0], args[1:])
			if err != nil {
				return err
			}
			if flags.asJSON {
				return printJSON(cmd.OutOrStdout(), answer)
			}
			answer.print(cmd.OutOrStdout())
			return nil
		},
	}
	cmd.Flags().StringVar(&flags.control, "control", string(multistage.Unit), "signals: one a stage (stage), i+1 in stage i (partial), or one a switch (unit)")
	cmd.Flags().StringArrayVar(&flags.multicast, "multicast", nil, "connect `INPUT:OUTPUTS`, such as 0:1,4..7 or 3:all; may be repeated")
	cmd.Flags().BoolVar(&flags.count, "count", false, "count the permutations that pass, and the share of random requests that do")
	cmd.Flags().Float64Var(&flags.rate, "rate", 1, "the probability that an input makes a random request")
	cmd.Flags().BoolVar(&flags.asJSON, "json", false, "print one JSON object")
	completeFlag(cmd, "control", string(multistage.Stage), string(multistage.Partial), string(multistage.Unit))
	return cmd
}

func (flags switchFlags) answer(cmd *cobra.Command, name string, functions []string) (*switchAnswer, error) {
	if len(functions) > 0 && len(flags.multicast) > 0 {
		return nil, input.Errorf("expected functions or --multicast, not both")
	}
	if !(flags.rate > 0 && flags.rate <= 1) {
		return nil, input.Errorf("--rate must be above 0 and at most 1, not %g", flags.rate)
	}
	shape, err := topology.Parse(name)
	if err != nil {
		return nil, err
	}
	warn(cmd, graph.BlueprintOf(shape).Warnings...)
	network, err := multistage.New(graph.BlueprintOf(shape))
	if err != nil {
		return nil, err
	}
	control, err := network.Control(flags.control)
	if err != nil {
		return nil, err
	}
	answer := &switchAnswer{Topology: shape.String(), Inputs: network.Senders, Outputs: network.Receivers,
		Stages: network.Depth(), Control: control, Signals: network.Signals(control)}

	var request multistage.Request
	if len(functions) > 0 {
		request, err = network.Permutation(functions)
	} else if len(flags.multicast) > 0 {
		request, err = network.Multicast(flags.multicast)
	}
	if err != nil {
		return nil, err
	}
	if request == nil || flags.count {
		answer.count(network, flags.rate)
	}
	if request == nil {
		return answer, nil
	}
	settings, conflict, err := network.Set(cmd.Context(), request, control)
	answer.Passes, answer.Conflict = new(settings != nil), conflict
	if settings != nil {
		answer.Settings = settings.States()
	}
	return answer, err
}

func (a *switchAnswer) count(network *multistage.Network, rate float64) {
	if passing, all, ok := network.Permutations(a.Control); ok {
		a.Permutations, a.Formula = passing.Exact, &passing.Formula
		a.counts = append(a.counts, fmt.Sprintf("permutations that pass: %s of %s, a share of %s", wordCount(passing), wordCount(all), wordPowerOfTen(passing.Log10-all.Log10)))
	} else {
		a.counts = append(a.counts, "permutations are not counted, since inputs and outputs differ in number")
	}
	if a.Control != multistage.Unit {
		a.counts = append(a.counts, "the share of random requests that get through is known only for unit control")
		return
	}
	a.Acceptance = new(network.Acceptance(rate))
	a.counts = append(a.counts, fmt.Sprintf("random requests that get through: %.4g%% at a request rate of %g", 100**a.Acceptance, rate))
}

func wordCount(count multistage.Count) string {
	if count.Log10 < 30 {
		return humanize.BigComma(new(big.Int).Set(count.Exact))
	}
	return count.Formula + " (about " + wordPowerOfTen(count.Log10) + ")"
}

// wordPowerOfTen prints a number that may be far outside the range of a float.
func wordPowerOfTen(log10 float64) string {
	if math.Abs(log10) < 300 || math.IsInf(log10, -1) {
		return fmt.Sprintf("%.4g", math.Pow(10, log10))
	}
	exponent := math.Floor(log10)
	return fmt.Sprintf("%.4ge%+.0f", math.Pow(10, log10-exponent), exponent)
}

func (a *switchAnswer) print(w io.Writer) {
	fmt.Fprintf(w, "%s: %s, %s, %s; %s control with %s\n", a.Topology, english.Plural(a.Inputs, "input", ""),
		english.Plural(a.Outputs, "output", ""), english.Plural(a.Stages, "stage", ""), a.Control, english.Plural(a.Signals, "signal", ""))
	if a.Conflict != nil {
		fmt.Fprintln(w, "blocked at", a.Conflict.Reason)
	}
	if a.Settings != nil {
		fmt.Fprint(w, "passes, as checked by sending the inputs through these settings:\n\n")
		printSettings(w, a.Settings)
	}
	for _, line := range a.counts {
		fmt.Fprintln(w, line)
	}
}

// printSettings gives a stage a column, as in a drawing of the network, or a line where it is large.
func printSettings(w io.Writer, stages [][]string) {
	header, rows := []any{"switch"}, 0
	for stage, states := range stages {
		header = append(header, fmt.Sprint("stage ", stage))
		rows = max(rows, len(states))
	}
	if rows > mostTableRows || len(stages[0][0]) > mostTableRows {
		for stage, states := range stages {
			fmt.Fprintf(w, "stage %d: %s\n", stage, strings.Join(states, ", "))
		}
		return
	}
	t := newTable(w, header...)
	for number := range rows {
		row := []any{number}
		for _, states := range stages {
			if number < len(states) {
				row = append(row, states[number])
			} else {
				row = append(row, "")
			}
		}
		t.AppendRow(row)
	}
	t.Render()
}
