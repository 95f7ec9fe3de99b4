// Package deadlock proves or refutes that a routing is free of deadlock.
package deadlock

import (
	"toposweep/internal/graph"
	"toposweep/internal/routing"
	"toposweep/internal/work"
)

// Verdict is the answer for one number of VCs.
type Verdict struct {
	Outcome, Method, Reason string
	Dependencies            *int64
	Cycle                   []int32
}

// Checker checks one routing on one network.
type Checker struct{}

// NewChecker returns a checker.
func NewChecker(work.Budget, *graph.Graph, routing.Routing) *Checker { return &Checker{} }

// MinVCs returns the fewest VCs that are proved safe, and whether fewer are known to fail.
func (*Checker) MinVCs() (vcs int, exact bool, err error) {
	return 0, false, work.Decline("no proof applies")
}

// Verdict checks the routing with so many VCs.
func (*Checker) Verdict(int) (Verdict, error) {
	return Verdict{Outcome: "unknown", Reason: "no proof applies"}, nil
}
