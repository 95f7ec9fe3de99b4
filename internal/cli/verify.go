package cli

import (
	"fmt"
	"io"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"toposweep/explorer"
	"toposweep/internal/verify"
)

func init() { commands = append(commands, verifyCommand) }

func verifyCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "verify ROUTES CERTIFICATE",
		Short: "Check a deadlock certificate against a table of routes",
		Long: `Check that every packet arrives and that the ranks rise along every dependency, or check a witness,
from the two files alone. No routing or proof of toposweep's is run.

The exit status is 0 only for a proof of freedom. It is 3 for a witness that is confirmed, and for a certificate that fails.`,
		Example: `  toposweep export torus:dims=8x8 --vcs 2 --format routes -o routes.csv
  toposweep deadlock torus:dims=8x8 --vcs 2 --certificate ranks.csv
  toposweep verify routes.csv ranks.csv`,
		Args: cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			result, err := explorer.Verify(args[0], args[1])
			switch {
			case err != nil:
			case asJSON:
				err = printJSON(cmd.OutOrStdout(), result)
			default:
				printVerification(cmd.OutOrStdout(), result)
			}
			if err == nil && result.Outcome != verify.Free {
				return errNotFree
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one object")
	return cmd
}

func printVerification(w io.Writer, v explorer.Verification) {
	switch v.Outcome {
	case verify.Free:
		fmt.Fprintf(w, "free: every packet from %s to %s arrives, and the ranks rise along every dependency.\n",
			english.Plural(v.Sources, "router", ""), english.Plural(v.Destinations, "router", ""))
		endpoints := "endpoints always drain"
		if v.Protocol != nil {
			fmt.Fprintf(w, "That includes those from each message to its answer, under %s.\n", *v.Protocol)
			endpoints = "the endpoints' own links and queues keep the kinds of message apart"
		}
		fmt.Fprintf(w, "It assumes that those are all of the routers with endpoints, that the network has these %s with %s, and that %s.\n",
			english.Plural(v.Channels, "channel", ""), vcCount(v.VCs), endpoints)
		if v.OnePacketPerVC {
			fmt.Fprintln(w, "Only the escape VCs have ranks (Duato), so a VC must hold one packet at a time.")
		}
	case verify.Deadlock:
		fmt.Fprintf(w, "deadlock: the witness is confirmed. Each of its %d packets can get into its VC, and there waits only for the others.\n", v.Rows)
	default:
		fmt.Fprintf(w, "rejected: %s.\n", *v.Fault)
	}
}
