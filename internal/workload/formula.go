package workload

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/ast"

	"toposweep/internal/collective"
	"toposweep/internal/filter"
	"toposweep/internal/input"
)

// formula is a number, or arithmetic on the degrees and the model's numbers. The zero value is 0.
type formula struct {
	number float64
	text   string
}

func constant(number float64) formula { return formula{number: number} }

func (f *formula) read(value any) error {
	if number, isNumber := numberOf(value); isNumber {
		*f = constant(number)
		return nil
	}
	text, _ := value.(string)
	if strings.TrimSpace(text) == "" {
		return expected("a number, or a formula in quotes", value)
	}
	*f = formula{text: text}
	return nil
}

// readSize also takes a size, such as "256MiB".
func (f *formula) readSize(value any) error {
	text, _ := value.(string)
	if !collective.IsSize(text) {
		return f.read(value)
	}
	bytes, err := collective.ParseSize(text)
	*f = constant(float64(bytes))
	return err
}

// floating makes every number a float, so that no product overflows.
type floating struct{}

func (floating) Visit(node *ast.Node) {
	if whole, isWhole := (*node).(*ast.IntegerNode); isWhole {
		ast.Patch(node, &ast.FloatNode{Value: float64(whole.Value)})
	}
}

// within returns the formula's value, which must be from 0 to most. Each of the names is a float64.
func (f formula) within(most float64, names map[string]any) (float64, error) {
	value, err := f.evaluate(names)
	if err != nil || 0 <= value && value <= most {
		return value, err
	}
	if f.text != "" {
		return 0, fmt.Errorf("expected a number from 0 to %.3g, and %s gives %g", most, f.text, value)
	}
	return 0, fmt.Errorf("expected a number from 0 to %.3g, got %g", most, value)
}

func (f formula) evaluate(names map[string]any) (float64, error) {
	if f.text == "" {
		return f.number, nil
	}
	result, err := run(f.text, expr.AsFloat64(), names)
	value, isNumber := result.(float64)
	if err == nil && !isNumber {
		value = math.NaN()
	}
	return value, err
}

// require returns an error, with the values that a condition names, unless it holds.
func require(condition string, names map[string]any) error {
	holds, err := run(condition, expr.AsBool(), names)
	if err != nil {
		return fmt.Errorf("require: %w", err)
	}
	if holds == true {
		return nil
	}
	var values []string
	for _, name := range filter.Names(condition) {
		if number, isNumber := names[name].(float64); isNumber {
			values = append(values, fmt.Sprintf("%s = %g", name, number))
		}
	}
	return fmt.Errorf("it requires %s, and has %s", condition, strings.Join(values, ", "))
}

func run(text string, kind expr.Option, names map[string]any) (any, error) {
	options := []expr.Option{expr.Env(names), kind, expr.Patch(floating{}), expr.DisableAllBuiltins()}
	for _, function := range []string{"min", "max", "ceil", "floor"} {
		options = append(options, expr.EnableBuiltin(function))
	}
	program, err := expr.Compile(text, options...)
	if err != nil {
		for _, name := range filter.Names(text) {
			if names[name] == nil {
				return nil, input.Unknown("name", name, slices.Sorted(maps.Keys(names)))
			}
		}
		return nil, fmt.Errorf("cannot read the formula: %w", err)
	}
	return expr.Run(program, names)
}
