package sweeps

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"toposweep/internal/graph"
	"toposweep/internal/input"
)

const maxSteps = 10_000

// expected words a wrong value as the user wrote it, not as Go types it.
func expected(what string, got any) error {
	cure := input.QuotingCure(got)
	switch got.(type) {
	case map[string]any:
		got = "a table"
	case []any:
		got = "a list"
	case string:
		got = fmt.Sprintf("%q", got)
	}
	return fmt.Errorf("expected %s, got %v%s", what, got, cure)
}

// listOf reads a list, or a single value as a list of one, and drops repeats.
func listOf[T comparable](read func(any) (T, error)) func(any) ([]T, error) {
	return func(value any) ([]T, error) {
		values, isList := value.([]any)
		if !isList {
			values = []any{value}
		}
		var list []T
		seen := map[T]bool{}
		for _, value := range values {
			item, err := read(value)
			if err != nil {
				return nil, err
			}
			if !seen[item] {
				list = append(list, item)
				seen[item] = true
			}
		}
		return list, nil
	}
}

// someOf is listOf for a list that would leave no design if it were empty.
func someOf[T comparable](read func(any) (T, error)) func(any) ([]T, error) {
	return func(value any) ([]T, error) {
		list, err := listOf(read)(value)
		if err == nil && len(list) == 0 {
			err = errors.New("the list is empty; give a value, or leave the key out")
		}
		return list, err
	}
}

func readText(value any) (string, error) {
	text, ok := value.(string)
	if !ok {
		return "", expected("text in quotes", value)
	}
	return strings.TrimSpace(text), nil
}

func readName(value any) (string, error) {
	name, err := readText(value)
	return strings.ToLower(name), err
}

// readChoice is readName for a key whose empty value a Go program uses for the default.
func readChoice(value any) (string, error) {
	name, err := readName(value)
	if err == nil && name == "" {
		err = errors.New("it is empty; give a value, or leave the key out")
	}
	return name, err
}

// readConstant gives a value for a technology's constant as --set would take it.
func readConstant(value any) (string, error) {
	switch value := value.(type) {
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64), nil
	case int64, bool, string:
		return fmt.Sprint(value), nil
	case []any:
		cells := make([]string, len(value))
		for i, cell := range value {
			text, err := readConstant(cell)
			if err != nil {
				return "", err
			}
			if _, isWord := cell.(string); isWord {
				text = strconv.Quote(text)
			}
			cells[i] = text
		}
		return "[" + strings.Join(cells, ", ") + "]", nil
	}
	return "", expected("a number, a word or a list", value)
}

// readChoices reads the values that [vary] gives a constant. Rows of numbers are one value, as switches has it.
func readChoices(value any) ([]string, error) {
	if list, _ := value.([]any); len(list) > 0 {
		if row, _ := list[0].([]any); len(row) > 0 && isNumber(row[0]) {
			value = []any{list}
		}
	}
	return someOf(readConstant)(value)
}

func isNumber(value any) bool {
	switch value.(type) {
	case int64, float64:
		return true
	}
	return false
}

func readCount(value any) (int, error) {
	text, err := readConstant(value)
	if _, isList := value.([]any); err != nil || isList {
		return 0, expected("a whole number", value)
	}
	count, err := input.Count(text)
	return int(count), err
}

func readPositive(value any) (int, error) {
	count, err := readCount(value)
	if err == nil && count == 0 {
		err = expected("1 or more", value)
	}
	return count, err
}

func readSize(value any) (int, error) {
	size, err := readPositive(value)
	if size > graph.MaxEndpoints {
		return 0, fmt.Errorf("%d endpoints are past the limit of %d (2^24)", size, graph.MaxEndpoints)
	}
	return size, err
}

func readSeed(value any) (uint64, error) {
	seed, err := readCount(value)
	return uint64(seed), err
}

func readVCs(value any) (int, error) {
	if name, _ := readName(value); name == "min" {
		return MinVCs, nil
	}
	vcs, err := readPositive(value)
	if err != nil {
		return 0, expected(`a number of VCs from 1, or "min"`, value)
	}
	return vcs, nil
}

func readShare(value any) (float64, error) {
	share, ok := value.(float64)
	if whole, isWhole := value.(int64); isWhole {
		share, ok = float64(whole), true
	}
	if !ok || !(share >= 0) || math.IsInf(share, 0) {
		return 0, expected("a share of 0 or more, such as 0.25", value)
	}
	return share, nil
}

func readTolerance(value any) (float64, error) {
	share, err := readShare(value)
	if err != nil || share >= 1 {
		return 0, expected("a share from 0 to below 1, such as 0.03 for 3%", value)
	}
	return share, nil
}

func spacedByRatio(from, to, steps int) ([]int, error) {
	switch {
	case from == 0 || to == 0 || steps == 0:
		return nil, errors.New("a range needs from, to and steps, as in { from = 100, to = 1e6, steps = 9 }")
	case from > to:
		return nil, fmt.Errorf("from = %d is above to = %d", from, to)
	case steps > maxSteps:
		return nil, fmt.Errorf("%d steps are past the limit of %d", steps, maxSteps)
	case steps == 1 && from != to:
		return nil, fmt.Errorf("going from %d to %d takes at least 2 steps", from, to)
	}
	sizes := []int{from}
	for step := 1; step < steps; step++ {
		ratio := math.Pow(float64(to)/float64(from), float64(step)/float64(steps-1))
		sizes = append(sizes, int(math.Round(float64(from)*ratio)))
	}
	return slices.Compact(sizes), nil
}
