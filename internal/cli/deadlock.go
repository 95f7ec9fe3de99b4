package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"toposweep/explorer"
	"toposweep/internal/atomicfile"
	"toposweep/internal/deadlock"
)

func init() { commands = append(commands, deadlockCommand) }

type deadlockFlags struct {
	designFlags
	dot, json   bool
	certificate string
}

func deadlockCommand() *cobra.Command {
	var f deadlockFlags
	cmd := &cobra.Command{
		Use:   "deadlock TOPOLOGY",
		Short: "Prove a routing free of deadlock, or show packets that deadlock",
		Long: `Prove a routing free of deadlock, or show a cycle of packets that wait for each other, and what would cure it.

The exit status is 0 if the design is proved free, and 3 if it can deadlock or the verdict is unknown.`,
		Example: `  toposweep deadlock torus:dims=8x8 --vcs 1
  toposweep deadlock mesh:dims=12x12 --protocol request-reply
  toposweep deadlock fabric.edges --routing table:routes.csv --json
  toposweep deadlock torus:dims=8x8 --routing duato --certificate ranks.csv
  toposweep deadlock ring:n=6 --vcs 1 --dot | dot -Tsvg > waits.svg`,
		Args: cobra.ExactArgs(1),
		RunE: f.run,
	}
	f.register(cmd)
	cmd.Flags().BoolVar(&f.dot, "dot", false, "print the dependency graph for Graphviz, with the cycle or the escape marked")
	cmd.Flags().BoolVar(&f.json, "json", false, "print one object")
	cmd.Flags().StringVar(&f.certificate, "certificate", "", "write the ranks that prove it free, or the witness, to this CSV `file`, for verify")
	cmd.MarkFlagsMutuallyExclusive("dot", "json")
	return cmd
}

func (f *deadlockFlags) run(cmd *cobra.Command, args []string) error {
	shape, err := f.shape(cmd, args[0])
	if err != nil {
		return err
	}
	if err := f.spareInputs(f.certificate, args[0]); err != nil {
		return err
	}
	check, err := explorer.CheckDeadlock(cmd.Context(), f.designOn(shape))
	if err != nil {
		return err
	}
	result := checked{check}
	if f.certificate != "" {
		if check.Deadlock == deadlock.Unknown {
			warn(cmd, fmt.Sprintf("the verdict is unknown, so no certificate is written; anything in %s is from before", f.certificate))
		} else if err := atomicfile.Write(f.certificate, check.WriteCertificate); err != nil {
			return err
		}
	}
	switch {
	case f.json:
		err = printJSON(cmd.OutOrStdout(), check)
	case f.dot:
		err = result.printDOT(cmd)
	default:
		result.print(cmd.OutOrStdout(), f.certificate)
	}
	if err == nil && check.Deadlock != deadlock.Free {
		return errNotFree
	}
	return err
}
