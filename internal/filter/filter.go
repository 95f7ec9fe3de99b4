// Package filter evaluates `where` conditions, in the language of expr-lang/expr.
//
// Nulls behave as in SQL, so that a notebook gets the same rows: a comparison
// with a null is unknown, and `and`, `or` and `not` carry that along. A row
// passes only if the whole condition is true.
package filter

import (
	"maps"
	"slices"
	"strings"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/parser"

	"toposweep/internal/input"
)

// Row gives a column's value: an int, a float64, a string, a bool or nil.
type Row func(column string) any

// Filter reports whether a row passes.
type Filter func(Row) bool

// truth is ordered so that `and` is the minimum, `or` the maximum and `not` the negative.
type truth int

const (
	no truth = iota - 1
	unknown
	yes
)

// Compile checks a condition against the columns, each given with a value of its type.
func Compile(condition string, columns map[string]any) (Filter, error) {
	if strings.TrimSpace(condition) == "" {
		return func(Row) bool { return true }, nil
	}
	tree, err := parser.Parse(condition)
	if err != nil {
		return nil, input.Errorf("%w", err)
	}
	evaluate, err := compile(tree.Node, columns)
	if err != nil {
		return nil, err
	}
	return func(row Row) bool { return evaluate(row) == yes }, nil
}

// Names returns the columns that a condition mentions, or none if it cannot be read.
func Names(condition string) []string {
	tree, err := parser.Parse(condition)
	if err != nil {
		return nil
	}
	var used mentions
	ast.Walk(&tree.Node, &used)
	return used.names
}

func compile(node ast.Node, columns map[string]any) (func(Row) truth, error) {
	if not, ok := node.(*ast.UnaryNode); ok && (not.Operator == "not" || not.Operator == "!") {
		inner, err := compile(not.Node, columns)
		return func(row Row) truth { return -inner(row) }, err
	}
	pair, ok := node.(*ast.BinaryNode)
	if !ok || !slices.Contains([]string{"and", "&&", "or", "||"}, pair.Operator) {
		return compileComparison(node, columns)
	}
	left, err := compile(pair.Left, columns)
	if err != nil {
		return nil, err
	}
	right, err := compile(pair.Right, columns)
	if pair.Operator == "and" || pair.Operator == "&&" {
		return func(row Row) truth { return min(left(row), right(row)) }, err
	}
	return func(row Row) truth { return max(left(row), right(row)) }, err
}

// mentions collects the names in a comparison, and whether it asks about nulls itself.
type mentions struct {
	names       []string
	handlesNull bool
}

func (m *mentions) Visit(node *ast.Node) {
	switch n := (*node).(type) {
	case *ast.IdentifierNode:
		if n.Value == "null" {
			ast.Patch(node, &ast.NilNode{})
			m.handlesNull = true
		} else {
			m.names = append(m.names, n.Value)
		}
	case *ast.NilNode:
		m.handlesNull = true
	case *ast.BinaryNode:
		m.handlesNull = m.handlesNull || n.Operator == "??"
	}
}

func compileComparison(node ast.Node, columns map[string]any) (func(Row) truth, error) {
	var used mentions
	ast.Walk(&node, &used)
	for _, name := range used.names {
		if _, ok := columns[name]; !ok {
			return nil, input.Errorf("%w (text goes in quotes)", input.Unknown("column", name, slices.Sorted(maps.Keys(columns))))
		}
	}
	if _, err := expr.Compile(node.String(), expr.Env(columns), expr.AsBool()); err != nil {
		return nil, input.Errorf("%s is not a condition: %w", node, err)
	}
	// Without types, because the typed program assumes that no value is nil.
	program, err := expr.Compile(node.String())
	if err != nil {
		return nil, input.Errorf("%w", err)
	}
	return func(row Row) truth {
		values := make(map[string]any, len(used.names))
		for _, name := range used.names {
			if values[name] = row(name); values[name] == nil && !used.handlesNull {
				return unknown
			}
		}
		switch result, _ := expr.Run(program, values); result {
		case true:
			return yes
		case false:
			return no
		}
		return unknown // such as arithmetic on a null
	}, nil
}
