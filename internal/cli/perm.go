package cli

import (
	"fmt"
	"math/bits"

	"github.com/spf13/cobra"

	"toposweep/internal/input"
	"toposweep/internal/perm"
)

func init() { commands = append(commands, permCommand) }

const functionsHelp = `A function is one of:
  cube0, cube1, ...    flips that bit; exchange is cube0
  shuffle, unshuffle   rotates the bits left, or right
  butterfly, reverse   swaps the top and bottom bits, or reverses all
  pm2+0, pm2-1, ...    adds or subtracts that power of two, modulo N
  shift+3, shift-1     adds or subtracts that number, modulo any N
  identity
  '(0 2 4)(1 3)'       cycles
  '[2 0 1 3]'          each input's output
Add ^-1 for its inverse. Several are applied from left to right.`

func permCommand() *cobra.Command {
	var (
		size            string
		inverse, asJSON bool
	)
	cmd := &cobra.Command{
		Use:   "perm FUNCTION... -n N",
		Short: "Show an interconnection function as a table and in cycle notation",
		Long:  "Show where an interconnection function sends each of N inputs.\n\n" + functionsHelp,
		Example: `  toposweep perm shuffle -n 8
  toposweep perm shuffle cube0 -n 16 --json
  toposweep perm '(0 2 4)(1 3)' -n 6 --inverse`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, functions []string) error {
			if size == "" {
				return input.Errorf("expected the number of inputs, as in -n 8")
			}
			n, err := input.Count(size)
			if err != nil {
				return input.Errorf("-n: %w", err)
			}
			p, err := perm.Compose(functions, int(n))
			if err != nil {
				return err
			}
			if inverse {
				p = p.Inverse()
			}
			if asJSON {
				return printJSON(cmd.OutOrStdout(), map[string]any{"n": n, "map": p, "cycles": p.Cycles()})
			}
			return printPermutation(cmd, p)
		},
	}
	cmd.Flags().StringVarP(&size, "inputs", "n", "", "the number of inputs, `N`")
	cmd.Flags().BoolVar(&inverse, "inverse", false, "show the inverse of the whole")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object")
	return cmd
}

// mostTableRows is the length past which a table is no help to a reader.
const mostTableRows = 1024

func printPermutation(cmd *cobra.Command, p perm.Permutation) error {
	if len(p) <= mostTableRows {
		t, width := newTable(cmd.OutOrStdout(), "x", "f(x)", "in binary"), bits.Len(uint(len(p)-1))
		for x, y := range p {
			t.AppendRow([]any{x, y, fmt.Sprintf("%0*b -> %0*b", width, x, width, y)})
		}
		t.Render()
		fmt.Fprintln(cmd.OutOrStdout())
	}
	_, err := fmt.Fprintln(cmd.OutOrStdout(), "cycles:", p.Cycles())
	return err
}
