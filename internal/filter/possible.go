package filter

import (
	"slices"

	"github.com/expr-lang/expr/ast"
)

// Possible reports whether a row that is not computed yet may pass, given some
// guesses at it. Each comparison may come out as it does in any one of them.
type Possible func(guesses []Row) bool

// outcomes says which ways a part of a condition may come out.
type outcomes struct{ mayHold, mayFail bool }

// CompilePossible takes a condition that Compile accepts. A comparison that reads
// a column which the guesses do not have may come out either way.
func CompilePossible(condition string, guessed func(column string) bool) (Possible, error) {
	tree, err := parse(condition)
	if err != nil {
		return nil, err
	}
	evaluate, err := (&builder{tree: tree}).possible(tree.Node, guessed)
	return func(guesses []Row) bool { return evaluate(guesses).mayHold }, err
}

func (b *builder) possible(node ast.Node, guessed func(string) bool) (func([]Row) outcomes, error) {
	if not, ok := node.(*ast.UnaryNode); ok && (not.Operator == "not" || not.Operator == "!") {
		inner, err := b.possible(not.Node, guessed)
		return func(guesses []Row) outcomes {
			o := inner(guesses)
			return outcomes{o.mayFail, o.mayHold}
		}, err
	}
	pair, ok := node.(*ast.BinaryNode)
	if !ok || !slices.Contains([]string{"and", "&&", "or", "||"}, pair.Operator) {
		return b.possibleComparison(node, guessed)
	}
	left, err := b.possible(pair.Left, guessed)
	if err != nil {
		return nil, err
	}
	right, err := b.possible(pair.Right, guessed)
	isAnd := pair.Operator == "and" || pair.Operator == "&&"
	return func(guesses []Row) outcomes {
		l, r := left(guesses), right(guesses)
		if isAnd {
			return outcomes{l.mayHold && r.mayHold, l.mayFail || r.mayFail}
		}
		return outcomes{l.mayHold || r.mayHold, l.mayFail && r.mayFail}
	}, err
}

func (b *builder) possibleComparison(node ast.Node, guessed func(string) bool) (func([]Row) outcomes, error) {
	if slices.ContainsFunc(namesIn(node), func(name string) bool { return !guessed(name) }) {
		return func([]Row) outcomes { return outcomes{true, true} }, nil
	}
	evaluate, err := b.build(node)
	return func(guesses []Row) (o outcomes) {
		for _, row := range guesses {
			value, err := evaluate(row)
			o.mayHold = o.mayHold || value == true || err != nil
			o.mayFail = o.mayFail || value == false || err != nil
		}
		return o
	}, err
}
