package perm

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"toposweep/internal/input"
)

var (
	cyclesSyntax  = regexp.MustCompile(`^(\([^()]*\)\s*)+$`)
	outputsSyntax = regexp.MustCompile(`^(\[[^\[\]]*\]|[^\[\]]*)$`)
)

// isListed reports whether text gives a function by its members, not by a name.
func isListed(text string) bool { return text != "" && strings.ContainsAny(text[:1], "([0123456789") }

func compileListed(text string, n int) (Function, error) {
	read := readOutputs
	if text[0] == '(' {
		read = readCycles
	}
	p, err := read(text, n)
	if err != nil {
		return Function{}, input.Errorf("function %.60q: %w", text, err)
	}
	inverse := p.Inverse()
	return Function{p.Cycles(), func(x int32) int32 { return p[x] }, func(x int32) int32 { return inverse[x] }}, nil
}

func readCycles(text string, n int) (Permutation, error) {
	if !cyclesSyntax.MatchString(text) {
		return nil, input.Errorf("expected cycles in matching brackets, such as (0 2 4)(1 3)")
	}
	p, seen := tabulate(n, func(x int32) int32 { return x }), make([]bool, n)
	for cycle := range strings.SplitSeq(text, ")") {
		members, err := readMembers(strings.Replace(cycle, "(", "", 1), seen)
		if err != nil {
			return nil, err
		}
		for i, x := range members {
			p[x] = members[(i+1)%len(members)]
		}
	}
	return p, nil
}

func readOutputs(text string, n int) (Permutation, error) {
	if !outputsSyntax.MatchString(text) {
		return nil, input.Errorf("expected outputs in matching brackets, such as [2 0 1 3]")
	}
	p, err := readMembers(strings.Trim(text, "[]"), make([]bool, n))
	if err == nil && len(p) != n {
		return nil, input.Errorf("expected one output for each of the %d inputs, got %d", n, len(p))
	}
	return p, err
}

// readMembers reads numbers below len(seen) that have not been seen, and marks them.
func readMembers(text string, seen []bool) ([]int32, error) {
	var members []int32
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
		x, err := strconv.Atoi(word)
		if err != nil || x < 0 || x >= len(seen) {
			return nil, input.Errorf("expected a number from 0 to %d, got %q", len(seen)-1, word)
		}
		if seen[x] {
			return nil, input.Errorf("%d appears twice; a permutation names each number once", x)
		}
		seen[x] = true
		members = append(members, int32(x))
	}
	return members, nil
}
