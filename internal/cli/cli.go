// Package cli is the command line. Each command has a file, which turns flags
// into a call and its answer into output. Results go to standard output, and
// progress and warnings to standard error.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"toposweep/internal/input"
)

const (
	exitFailed      = 1
	exitBadInput    = 2
	exitNotFree     = 3
	exitInterrupted = 130
)

// errNotFree ends the deadlock command, which has already printed why.
var errNotFree = errors.New("not proved free of deadlock")

// commands holds each command's constructor, which its file registers.
var commands []func() *cobra.Command

// Main runs the program and returns its exit status.
func Main(args []string, stdout, stderr io.Writer) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal ends the program at once

	started := false
	root := &cobra.Command{
		Use:              "toposweep",
		Short:            "Explore the design space of interconnection networks",
		SilenceErrors:    true,
		SilenceUsage:     true,
		PersistentPreRun: func(*cobra.Command, []string) { started = true },
	}
	for _, command := range commands {
		root.AddCommand(command())
	}
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)

	command, err := root.ExecuteContextC(ctx)
	switch {
	case err == nil:
		return 0
	case errors.Is(err, errNotFree):
		return exitNotFree
	case errors.Is(err, context.Canceled):
		fmt.Fprintln(stderr, "toposweep: interrupted")
		return exitInterrupted
	}
	fmt.Fprintln(stderr, "toposweep:", err)
	if !started {
		fmt.Fprintf(stderr, "Run '%s --help' for usage.\n", command.CommandPath())
	}
	if !started || input.IsInvalid(err) {
		return exitBadInput
	}
	return exitFailed
}
