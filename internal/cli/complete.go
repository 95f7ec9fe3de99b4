package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"toposweep/topology"
)

// completeFlag offers a flag's usual values to the shell.
func completeFlag(cmd *cobra.Command, flag string, values ...string) {
	// It fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveDefault))
}

// completeTopology offers the families, and leaves the shell to offer files where none matches.
func completeTopology(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	var families []cobra.Completion
	for _, family := range topology.Families() {
		if strings.HasPrefix(family.Name, typed) {
			families = append(families, cobra.CompletionWithDesc(family.Name+":", family.Summary))
		}
	}
	return families, cobra.ShellCompDirectiveNoSpace
}
