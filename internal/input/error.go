// Package input reads what users type and save, and words what is wrong with it.
package input

import (
	"errors"
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

type invalid struct{ error }

func (e invalid) Unwrap() error { return e.error }

// Errorf is fmt.Errorf for a fault in the user's input, which ends the program with status 2.
func Errorf(format string, args ...any) error { return invalid{fmt.Errorf(format, args...)} }

// IsInvalid reports whether err came from Errorf.
func IsInvalid(err error) bool {
	_, ok := errors.AsType[invalid](err)
	return ok
}

// LineError is a fault at one line of a file.
type LineError struct {
	Line int
	Err  error
}

func (e *LineError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }
func (e *LineError) Unwrap() error { return e.Err }

// AtLine is Errorf for a fault at a line, which counts from 1.
func AtLine(line int, format string, args ...any) error {
	return &LineError{line, Errorf(format, args...)}
}

// Unknown is the error for a name that is none of the valid ones. It offers the
// nearest, or all of them where none is near.
func Unknown(what, name string, valid []string) error {
	nearest, least := "", len(name)/3+2
	for _, candidate := range valid {
		if edits := levenshtein.ComputeDistance(strings.ToLower(name), candidate); edits < least {
			nearest, least = candidate, edits
		}
	}
	if nearest != "" {
		return Errorf("unknown %s %q; did you mean %q?", what, name, nearest)
	}
	return Errorf("unknown %s %q; expected one of: %s", what, name, strings.Join(valid, ", "))
}
