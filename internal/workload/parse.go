package workload

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"toposweep/internal/collective"
	"toposweep/internal/graph"
	"toposweep/internal/input"
)

// maxPhases keeps a step's time in proportion to the network.
const maxPhases = 256

// reader stores one key's value.
type reader func(value any) error

// parse reads w.Text. A relative path in it starts at dir.
func (w *Workload) parse(file, dir string) error {
	document, lines, err := input.TOML(file, w.Text)
	if err != nil {
		return err
	}
	w.tensor, w.pipeline, w.expert, w.order, w.model = 1, 1, 1, usualOrder, map[string]float64{}
	var phases []any
	keys := map[string]reader{
		"description":     readText(&w.Description),
		"order":           w.readOrder,
		"compute_seconds": w.compute.read,
		"model":           w.readModel,
		"require":         w.readRequired,
		"placement": func(value any) (err error) {
			var name string
			if err = readText(&name)(value); err == nil {
				w.placement, err = collective.ParsePlacement(dir, name)
			}
			return err
		},
		"phase": func(value any) error {
			if phases, _ = value.([]any); phases == nil {
				return errors.New("expected tables that each start with [[phase]]")
			}
			return nil
		},
	}
	for name, degree := range w.degrees() {
		keys[name] = readDegree(degree)
	}
	if key, err := readTable(document, keys); err != nil {
		return input.Errorf("%s:%d: %s: %w", file, lines[key], key, err)
	}
	if len(phases) == 0 || len(phases) > maxPhases {
		return input.Errorf("%s has %d phases; expected 1 to %d tables that each start with [[phase]]", file, len(phases), maxPhases)
	}
	for i, table := range phases {
		rule, err := readPhase(table, keys)
		if err != nil {
			return input.Errorf("%s: phase %d: %w", file, i+1, err)
		}
		w.phases = append(w.phases, rule)
	}
	return nil
}

// readTable returns the first key that is at fault.
func readTable(table map[string]any, keys map[string]reader) (string, error) {
	for _, key := range slices.Sorted(maps.Keys(table)) {
		read := keys[key]
		if read == nil {
			if keys[key+"_seconds"] != nil {
				return key, fmt.Errorf("unknown key %q; did you mean %q?", key, key+"_seconds")
			}
			return key, input.Unknown("key", key, slices.Sorted(maps.Keys(keys)))
		}
		if err := read(table[key]); err != nil {
			return key, err
		}
	}
	return "", nil
}

func readPhase(value any, topLevel map[string]reader) (phaseRule, error) {
	rule := phaseRule{count: constant(1), overlapShare: constant(1)}
	table, isTable := value.(map[string]any)
	if !isTable {
		return rule, expected("a table", value)
	}
	var operation string
	keys := map[string]reader{
		"name": readText(&rule.name), "collective": readText(&operation), "over": readText(&rule.over), "algorithm": readText(&rule.algorithm),
		"bytes": rule.bytes.readSize, "count": rule.count.read, "overlap_seconds": rule.overlapSeconds.read, "overlap_share": rule.overlapShare.read,
	}
	key, err := readTable(table, keys)
	if err != nil && keys[key] == nil && topLevel[key] != nil {
		return rule, fmt.Errorf("%s belongs above the first table", key)
	}
	if err != nil {
		return rule, fmt.Errorf("%s: %w", key, err)
	}
	for _, needed := range []string{"collective", "over", "bytes"} {
		if table[needed] == nil {
			return rule, fmt.Errorf("%s is missing; a phase needs collective, over and bytes", needed)
		}
	}
	if table["overlap_share"] != nil && table["overlap_seconds"] == nil {
		return rule, errors.New("overlap_share needs overlap_seconds, the computing that hides that share")
	}
	if rule.operation, err = collective.ParseOperation(operation, append(collective.Operations(), string(collective.Send))); err != nil {
		return rule, err
	}
	rule.over = strings.ReplaceAll(strings.ToLower(rule.over), "_", "-")
	if groupAxes[rule.over] == nil {
		return rule, input.Unknown("group of ranks", rule.over, slices.Sorted(maps.Keys(groupAxes)))
	}
	rule.name = cmp.Or(rule.name, rule.over+" "+string(rule.operation))
	rule.algorithm, err = collective.ParseAlgorithm(rule.operation, rule.algorithm)
	return rule, err
}

func expected(what string, got any) error {
	switch got.(type) {
	case map[string]any:
		return fmt.Errorf("expected %s, got a table", what)
	case []any:
		return fmt.Errorf("expected %s, got a list", what)
	case string:
		return fmt.Errorf("expected %s, got %q%s", what, got, input.QuotingCure(got))
	}
	return fmt.Errorf("expected %s, got %v", what, got)
}

func readText(text *string) reader {
	return func(value any) error {
		given, isText := value.(string)
		if !isText {
			return expected("text in quotes", value)
		}
		*text = strings.TrimSpace(given)
		return nil
	}
}

// numberOf returns false for what is not a finite number.
func numberOf(value any) (float64, bool) {
	if whole, isWhole := value.(int64); isWhole {
		return float64(whole), true
	}
	number, isNumber := value.(float64)
	return number, isNumber && !math.IsNaN(number) && !math.IsInf(number, 0)
}

func readDegree(degree *int) reader {
	return func(value any) error {
		text, _ := value.(string)
		if number, isNumber := numberOf(value); isNumber {
			text = strconv.FormatFloat(number, 'f', -1, 64)
		}
		count, err := input.Count(text)
		if err != nil || count < 1 || count > graph.MaxEndpoints {
			return fmt.Errorf("expected a whole number from 1 to 2^24, got %v", value)
		}
		*degree = int(count)
		return nil
	}
}

// readOrder lets the expert axis be left out, which then comes just before the rest of the data axis.
func (w *Workload) readOrder(value any) error {
	const want = `a list of "tensor", "pipeline", "data" and perhaps "expert", each once`
	names, _ := value.([]any)
	w.order = nil
	for _, name := range names {
		text, _ := name.(string)
		a := axis(slices.Index(axisNames, strings.ToLower(text)))
		if a < 0 || slices.Contains(w.order, a) {
			return expected(want, name)
		}
		w.order = append(w.order, a)
	}
	if at := slices.Index(w.order, replicaAxis); at >= 0 && !slices.Contains(w.order, expertAxis) {
		w.order = slices.Insert(w.order, at, expertAxis)
	}
	if len(w.order) != len(axisNames) {
		return errors.New("expected " + want)
	}
	return nil
}

func (w *Workload) readRequired(value any) error {
	conditions, isList := value.([]any)
	if !isList {
		conditions = []any{value}
	}
	w.required = make([]string, len(conditions))
	for i, condition := range conditions {
		if err := readText(&w.required[i])(condition); err != nil {
			return err
		}
	}
	return nil
}

var nameSyntax = regexp.MustCompile(`^[A-Za-z_]\w*$`)

func (w *Workload) readModel(value any) error {
	table, isTable := value.(map[string]any)
	if !isTable {
		return expected("a table of numbers, [model]", value)
	}
	for _, name := range slices.Sorted(maps.Keys(table)) {
		number, isNumber := numberOf(table[name])
		switch {
		case w.degrees()[name] != nil || name == computeName:
			return fmt.Errorf("%s belongs above the first table", name)
		case !nameSyntax.MatchString(name):
			return fmt.Errorf("no formula can name %q; use letters, digits and _", name)
		case !isNumber:
			return fmt.Errorf("%s: %w", name, expected("a number", table[name]))
		}
		w.model[name] = number
	}
	return nil
}
