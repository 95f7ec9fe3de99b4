// Package filter evaluates `where` conditions, in the language of expr-lang/expr.
//
// Nulls behave as in SQL, so that a notebook gets the same rows: arithmetic or
// a comparison with a null is null, and `and`, `or` and `not` carry that along.
// Only `??` and a comparison with nil look at a null. A row passes if the whole
// condition is true.
package filter

import (
	"maps"
	"slices"
	"strings"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/ast"

	"toposweep/internal/input"
)

// Row gives a column's value: an int, a float64, a string, a bool or nil.
type Row func(column string) any

// Cell returns a column's value as a Row gives it: the language's whole numbers are int.
func Cell(value any) any {
	if whole, ok := value.(int64); ok {
		return int(whole)
	}
	return value
}

// Filter reports whether a row passes. It fails where the condition does, as by a remainder of division by 0.
type Filter func(Row) (bool, error)

// null is SQL's word for nil.
const null = "null"

// Compile checks a condition against the columns, each given with a value of its type.
func Compile(condition string, columns map[string]any) (Filter, error) {
	if strings.TrimSpace(condition) == "" {
		return func(Row) (bool, error) { return true, nil }, nil
	}
	tree, err := parse(condition)
	if err != nil {
		return nil, syntaxError(condition, err)
	}
	for _, name := range namesIn(tree.Node) {
		if _, ok := columns[name]; !ok {
			return nil, input.Errorf("%w (text goes in quotes)", input.Unknown("column", name, slices.Sorted(maps.Keys(columns))))
		}
	}
	types := map[string]any{null: nil}
	maps.Copy(types, columns)
	if _, err := expr.Compile(spellOut(condition), expr.Env(types), expr.AsBool()); err != nil {
		return nil, input.Errorf("%s is not a condition: %w", condition, err)
	}
	evaluate, err := (&builder{tree: tree}).build(tree.Node)
	if err != nil {
		return nil, input.Errorf("%w", err)
	}
	return func(row Row) (bool, error) {
		value, err := evaluate(row)
		if _, isTruth := value.(bool); err == nil && value != nil && !isTruth {
			return false, input.Errorf("%s is not a condition: it gives %v", condition, value)
		}
		if err != nil {
			return false, input.Errorf("%w", err)
		}
		return value == true, nil
	}, nil
}

func syntaxError(condition string, err error) error {
	if first, retyped := input.Lookalikes(condition); first != "" {
		return input.Errorf("the condition has %s; type it as: %s", first, retyped)
	}
	if strings.Contains(err.Error(), "bad number") {
		return input.Errorf("%w\nwrite a number without its unit, as 1400000, 1.4e6, 1.4M or 1400k", err)
	}
	return input.Errorf("%w", err)
}

// Names returns the columns that a condition mentions, or none if it cannot be read.
func Names(condition string) []string {
	tree, err := parse(condition)
	if err != nil {
		return nil
	}
	return namesIn(tree.Node)
}

func namesIn(node ast.Node) (names []string) {
	ast.Walk(&node, visitor(func(node *ast.Node) {
		if name, isName := (*node).(*ast.IdentifierNode); isName && name.Value != null {
			names = append(names, name.Value)
		}
	}))
	return names
}

type visitor func(node *ast.Node)

func (v visitor) Visit(node *ast.Node) { v(node) }
