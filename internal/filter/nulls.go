package filter

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/compiler"
	"github.com/expr-lang/expr/parser"
	"github.com/expr-lang/expr/vm"
	"github.com/expr-lang/expr/vm/runtime"
)

// The operators that look at nulls are evaluated here, and all between them by
// expr. In (diameter ?? 0) + vcs < 9, expr runs $0 + vcs < 9, unless $0 or vcs is null.

// term gives a part of a condition its value on a row, or nil for null.
type term func(Row) (any, error)

type builder struct {
	tree *parser.Tree
	// parts has the terms that stand in the tree under a name such as $0.
	parts map[string]term
	err   error
}

func (b *builder) build(root ast.Node) (term, error) {
	b.parts = map[string]term{}
	ast.Walk(&root, b)
	whole := b.plain(root)
	return whole, b.err
}

// Visit puts a name in place of an operator that looks at nulls. The walk comes to its operands first.
func (b *builder) Visit(node *ast.Node) {
	if name, isName := (*node).(*ast.IdentifierNode); isName && name.Value == null {
		ast.Patch(node, &ast.NilNode{})
	}
	if product, isBinary := (*node).(*ast.BinaryNode); isBinary && product.Operator == "*" {
		ast.Patch(node, &ast.CallNode{Callee: &ast.IdentifierNode{Value: timesName}, Arguments: []ast.Node{product.Left, product.Right}})
	}
	if hasLoosePointer(*node) {
		return // it has no value outside its predicate
	}
	if part := b.nullAware(*node); part != nil {
		name := fmt.Sprint("$", len(b.parts))
		b.parts[name] = part
		ast.Patch(node, &ast.IdentifierNode{Value: name})
	}
}

// holds reports whether a tree has a node of a type.
func holds[T ast.Node](root ast.Node) bool {
	return ast.Find(root, func(node ast.Node) bool {
		_, is := node.(T)
		return is
	}) != nil
}

// hasLoosePointer reports whether a tree has a # outside any predicate of its own.
func hasLoosePointer(root ast.Node) bool {
	loose := map[ast.Node]bool{}
	ast.Walk(&root, visitor(func(node *ast.Node) {
		switch (*node).(type) {
		case *ast.PointerNode:
			loose[*node] = true
		case *ast.PredicateNode:
			ast.Walk(node, visitor(func(inner *ast.Node) { delete(loose, *inner) }))
		}
	}))
	return len(loose) > 0
}

func isNil(node ast.Node) bool {
	_, is := node.(*ast.NilNode)
	return is
}

// nullAware returns nil for a node that is null whenever an operand is.
func (b *builder) nullAware(node ast.Node) term {
	if choice, isChoice := node.(*ast.ConditionalNode); isChoice {
		return choose(b.plain(choice.Cond), b.plain(choice.Exp1), b.plain(choice.Exp2))
	}
	pair, isPair := node.(*ast.BinaryNode)
	if !isPair {
		return nil
	}
	switch pair.Operator {
	case "and", "&&":
		return join(false, b.plain(pair.Left), b.plain(pair.Right))
	case "or", "||":
		return join(true, b.plain(pair.Left), b.plain(pair.Right))
	case "??":
		return coalesce(b.plain(pair.Left), b.plain(pair.Right))
	case "==", "!=":
		if isNil(pair.Right) {
			return testNull(b.plain(pair.Left), pair.Operator == "==")
		}
		if isNil(pair.Left) {
			return testNull(b.plain(pair.Right), pair.Operator == "==")
		}
	}
	return nil
}

// join is `or` where true decides, and `and` where false does. The right side is
// not looked at once the left has decided, so the left can guard it.
func join(decisive bool, left, right term) term {
	return func(row Row) (any, error) {
		first, err := left(row)
		if err != nil || first == decisive {
			return first, err
		}
		second, err := right(row)
		if first == nil && second != decisive {
			return nil, err
		}
		return second, err
	}
}

func coalesce(left, right term) term {
	return func(row Row) (any, error) {
		value, err := left(row)
		if value == nil && err == nil {
			return right(row)
		}
		return value, err
	}
}

func testNull(operand term, wanted bool) term {
	return func(row Row) (any, error) {
		value, err := operand(row)
		return (value == nil) == wanted, err
	}
}

// choose takes the second branch for a null, as SQL's CASE does.
func choose(condition, then, otherwise term) term {
	return func(row Row) (any, error) {
		value, err := condition(row)
		switch {
		case err != nil:
			return nil, err
		case value == true:
			return then(row)
		}
		return otherwise(row)
	}
}

const timesName = "$times"

// times goes over to floats where whole numbers would overflow.
func times(a, b any) any {
	x, xIsWhole := a.(int)
	y, yIsWhole := b.(int)
	if product := float64(x) * float64(y); xIsWhole && yIsWhole && math.Abs(product) >= math.MaxInt64 {
		return product
	}
	return runtime.Multiply(a, b)
}

// plain compiles the tree itself, since its text would print 1.0 as 1.
func (b *builder) plain(node ast.Node) term {
	program, err := compiler.Compile(&parser.Tree{Node: node, Source: b.tree.Source}, nil)
	b.err = errors.Join(b.err, err)
	names := slices.DeleteFunc(namesIn(node), func(name string) bool { return name == timesName })
	// A list such as [nil, 3] is there to match a null.
	takesNulls := holds[*ast.NilNode](node)
	return func(row Row) (any, error) {
		values, hasNull := map[string]any{timesName: times}, false
		for _, name := range names {
			value, err := b.valueOf(name, row)
			if err != nil || value == nil && !takesNulls {
				return nil, err
			}
			values[name], hasNull = value, hasNull || value == nil
		}
		value, err := vm.Run(program, values)
		if err != nil && hasNull {
			return nil, nil //nolint:nilerr,nilnil // arithmetic on a null is null
		}
		return value, err
	}
}

func (b *builder) valueOf(name string, row Row) (any, error) {
	if part, isPart := b.parts[name]; isPart {
		return part(row)
	}
	return row(name), nil
}
