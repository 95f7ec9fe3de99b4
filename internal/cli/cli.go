// Package cli is the command line. Each command has a file, which turns flags
// into a call and its answer into output. Results go to standard output, and
// progress and warnings to standard error.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"toposweep/explorer"
	"toposweep/internal/input"
	"toposweep/internal/version"
)

const (
	exitFailed      = 1
	exitBadInput    = 2
	exitNotFree     = 3
	exitInterrupted = 130
)

// errNotFree ends the deadlock command, which has already printed why.
var errNotFree = errors.New("not proved free of deadlock")

// resumable is an interruption, with advice on how to go on.
type resumable struct{ advice string }

func (r resumable) Error() string { return r.advice }
func (resumable) Unwrap() error   { return context.Canceled }

// watchedWriter keeps its first error, so that no command need check each line that it prints.
type watchedWriter struct {
	io.Writer
	err error
}

func (w *watchedWriter) Write(text []byte) (int, error) {
	n, err := w.Writer.Write(text)
	w.err = cmp.Or(w.err, err)
	return n, err
}

// commands holds each command's constructor, which its file registers.
var commands []func() *cobra.Command

// Main runs the program and returns its exit status.
func Main(args []string, stdout, stderr io.Writer) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal ends the program at once

	started := false
	root := &cobra.Command{
		Use:           "toposweep",
		Short:         "Explore the design space of interconnection networks",
		Version:       version.String(),
		SilenceErrors: true,
		SilenceUsage:  true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error {
			// Cobra checks these only after this hook, and they are faults of usage too.
			err := errors.Join(cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups())
			started = err == nil
			return err
		},
	}
	for _, command := range commands {
		root.AddCommand(command())
	}
	root.SetArgs(args)
	results := &watchedWriter{Writer: stdout}
	root.SetOut(results)
	root.SetErr(stderr)

	// The collector keeps garbage within the budget too.
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(int64(input.MemoryBudget())))
	command, err := root.ExecuteContextC(ctx)
	if results.err != nil {
		fmt.Fprintln(stderr, "toposweep: the output is incomplete:", results.err)
		return exitFailed
	}
	switch {
	case err == nil:
		return 0
	case errors.Is(err, errNotFree):
		return exitNotFree
	case errors.Is(err, context.Canceled):
		fmt.Fprintln(stderr, "toposweep: interrupted")
		if resume, ok := errors.AsType[resumable](err); ok {
			fmt.Fprintln(stderr, resume.advice)
		}
		return exitInterrupted
	}
	fmt.Fprintln(stderr, "toposweep:", err)
	if !started {
		fmt.Fprintf(stderr, "Run '%s --help' for usage.\n", command.CommandPath())
	}
	if !started || explorer.IsBadInput(err) {
		return exitBadInput
	}
	return exitFailed
}
