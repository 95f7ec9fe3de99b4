package collective

import (
	"slices"
	"strings"

	"toposweep/internal/input"
)

// algorithm is one way to carry some operations out.
type algorithm struct {
	name   string
	serves []Operation
	// stages returns nil where the team is not what the algorithm needs.
	stages func(t *Team, op Operation) []stage
	needs  string
}

// algorithms has the plainest first, which wins a tie.
var algorithms = []algorithm{ring, twoWayRing, halvingDoubling, hierarchical, doubleTree, recursiveDoubling, binomial, direct, byRail}

// pattern is who sends to whom within a group.
type pattern struct {
	// name is the same for equal patterns, which are then routed once.
	name string
	add  func(f *flows, group []int32)
}

// stage is a pattern that is sent in some steps, each of which waits for the one before.
type stage struct {
	pattern
	// volume is the share of the vector that the pattern's amounts are in.
	volume float64
	// steps counts those that enter the network if the pattern does, and domainSteps those that never do.
	steps, domainSteps float64
	// pipelined says that the same data passes through all steps, a packet at a time.
	pipelined bool
}

// Algorithms names those that serve an operation.
func Algorithms(op Operation) []string {
	var names []string
	for _, a := range algorithms {
		if slices.Contains(a.serves, op) {
			names = append(names, a.name)
		}
	}
	return names
}

// ParseAlgorithm checks a name against an operation. It returns "" for "" and "best", which leave the choice open.
func ParseAlgorithm(op Operation, name string) (string, error) {
	plain := strings.ReplaceAll(strings.ToLower(strings.TrimSpace(name)), "_", "-")
	switch serving := Algorithms(op); {
	case plain == "" || plain == "best":
		return "", nil
	case slices.Contains(serving, plain):
		return plain, nil
	case slices.ContainsFunc(algorithms, func(a algorithm) bool { return a.name == plain }):
		return "", input.Errorf("%s is no algorithm for %s; these are: %s", plain, op, strings.Join(serving, ", "))
	default:
		return "", input.Unknown("algorithm", name, serving)
	}
}
