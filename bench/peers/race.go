package main

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

// contender is one program on one task and graph.
type contender struct {
	name string
	// once runs it, and returns its seconds. A peer also checks its answer
	// against toposweep's, which runs first, and sets verdict.
	once func() (seconds float64, err error)
	// share is the part of the whole task that a run does.
	share   float64
	verdict string

	// seconds is the least so far, scaled to the whole task, and spent the sum of all runs.
	seconds, spent float64
}

func (c *contender) String() string {
	digits := max(0, 2-int(math.Floor(math.Log10(max(c.seconds, 1e-6)))))
	if c.share < 1 {
		return fmt.Sprintf("~%.*f", digits, c.seconds)
	}
	return fmt.Sprintf("%.*f", digits, c.seconds)
}

// race runs the contenders in turn, so that a noisy moment falls on all alike.
func race(o *options, field []*contender) error {
	for _, c := range field {
		c.seconds = math.Inf(1)
	}
	for range o.runs {
		for _, c := range field {
			if c.spent >= o.patience {
				continue
			}
			if err := c.takeTurn(); err != nil {
				return fmt.Errorf("%s: %w", c.name, err)
			}
		}
	}
	return nil
}

// shortestTurn is for how long a quick run is repeated, since the first finds the caches cold.
const shortestTurn = 100 * time.Millisecond

func (c *contender) takeTurn() error {
	for start := time.Now(); time.Since(start) < shortestTurn; {
		seconds, err := c.once()
		if err != nil {
			return err
		}
		c.spent += seconds
		c.seconds = min(c.seconds, seconds/c.share)
	}
	return nil
}

// ours is the contender that times a call.
func ours(call func() error) *contender {
	return &contender{name: "toposweep", share: 1, once: func() (float64, error) {
		start := time.Now()
		err := call()
		return time.Since(start).Seconds(), err
	}}
}

// output runs a program on one thread, and returns what it prints.
func output(program string, args ...string) (string, error) {
	command := exec.Command(program, args...)
	command.Env = append(os.Environ(), "OMP_NUM_THREADS=1")
	command.Stderr = os.Stderr
	printed, err := command.Output()
	return string(printed), err
}

// numbers is output for a program that prints at least so many numbers, and nothing else.
func numbers(least int, program string, args ...string) ([]float64, error) {
	printed, err := output(program, args...)
	if err != nil {
		return nil, err
	}
	var values []float64
	for field := range strings.FieldsSeq(printed) {
		value, err := strconv.ParseFloat(field, 64)
		if err != nil {
			return nil, fmt.Errorf("expected only numbers, but it printed %q", printed)
		}
		values = append(values, value)
	}
	if len(values) < least {
		return nil, fmt.Errorf("expected %d or more numbers, but it printed %q", least, printed)
	}
	return values, nil
}

// agree is the error where a peer's figure is not toposweep's.
func agree(what string, theirs, ours float64) error {
	if math.Abs(theirs-ours) <= 1e-7*ours {
		return nil
	}
	return fmt.Errorf("its %s is %v, and toposweep's %v", what, theirs, ours)
}
