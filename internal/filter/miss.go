package filter

import (
	"errors"
	"math"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/vm/runtime"
)

// Miss says how far a row is from passing: 0 if it passes, and otherwise the gap between the sides of its worst
// comparison, as a share of the larger. It is infinite for a row that fails by anything but a comparison of numbers.
type Miss func(Row) float64

// CompileMiss takes a condition that Compile accepts.
func CompileMiss(condition string) (Miss, error) {
	tree, err := parse(condition)
	if err != nil {
		return nil, err
	}
	b := &builder{}
	miss := b.miss(tree.Node)
	return miss, b.err
}

func (b *builder) miss(node ast.Node) Miss {
	pair, isPair := node.(*ast.BinaryNode)
	distance := func(Row) float64 { return math.Inf(1) }
	if isPair {
		switch pair.Operator {
		case "and", "&&":
			left, right := b.miss(pair.Left), b.miss(pair.Right)
			return func(row Row) float64 { return max(left(row), right(row)) }
		case "or", "||":
			left, right := b.miss(pair.Left), b.miss(pair.Right)
			return func(row Row) float64 { return min(left(row), right(row)) }
		case "<", "<=", ">", ">=", "==":
			left, right := b.copyOf(pair.Left), b.copyOf(pair.Right)
			distance = func(row Row) float64 { return gap(left, right, row) }
		}
	}
	whole := b.copyOf(node)
	return func(row Row) float64 {
		if holds, _ := whole(row); holds == true {
			return 0
		}
		return distance(row)
	}
}

// copyOf builds a part of the condition from its text, since building rewrites a tree.
func (b *builder) copyOf(node ast.Node) term {
	tree, err := parse(node.String())
	var built term
	if err == nil {
		built, err = (&builder{tree: tree}).build(tree.Node)
	}
	b.err = errors.Join(b.err, err)
	return built
}

func gap(left, right term, row Row) float64 {
	var sides []float64
	for _, side := range []term{left, right} {
		switch value, _ := side(row); value.(type) {
		case int, float64:
			sides = append(sides, runtime.ToFloat64(value))
		default:
			return math.Inf(1)
		}
	}
	return math.Abs(sides[0]-sides[1]) / max(math.Abs(sides[0]), math.Abs(sides[1]), math.SmallestNonzeroFloat64)
}
