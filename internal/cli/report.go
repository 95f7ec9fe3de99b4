package cli

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"toposweep/internal/input"
	"toposweep/output"
)

func init() { commands = append(commands, reportCommand) }

func reportCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "report DIR",
		Short: "Write a results folder's report.html and figures again",
		Long: `Write report.html and figures/ again from the results in a folder, with no new evaluation.

Every sweep writes both. The page is one file that works offline, and the figures are SVG.`,
		Example: "  toposweep report results/quickstart",
		Args:    cobra.ExactArgs(1),
		RunE:    writeReport,
	}
}

func writeReport(cmd *cobra.Command, args []string) error {
	dir := args[0]
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return input.Errorf("%s is a file; expected the folder that toposweep sweep wrote", dir)
	}
	results, err := output.Read(dir)
	if err != nil {
		return err
	}
	if err := results.WriteReport(dir); err != nil {
		return err
	}
	fmt.Fprintf(cmd.OutOrStdout(), "Wrote %s, and its plots in %s.\n", filepath.Join(dir, "report.html"), filepath.Join(dir, "figures"))
	return nil
}
