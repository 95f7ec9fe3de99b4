// Package perm holds the interconnection functions, which permute N numbered
// inputs, and reads and writes cycle notation.
package perm

import "strconv"

// Permutation gives the output of each input.
type Permutation []int32

// Parse tabulates the function that Compile reads.
func Parse(text string, n int) (Permutation, error) {
	f, err := Compile(text, n)
	if err != nil {
		return nil, err
	}
	return tabulate(n, f.Forward), nil
}

// Compose applies the named functions on n inputs from left to right. With none it is the identity.
func Compose(texts []string, n int) (Permutation, error) {
	p, err := Parse("identity", n)
	if err != nil {
		return nil, err
	}
	for _, text := range texts {
		f, err := Compile(text, n)
		if err != nil {
			return nil, err
		}
		for x, y := range p {
			p[x] = f.Forward(y)
		}
	}
	return p, nil
}

func tabulate(n int, f func(int32) int32) Permutation {
	p := make(Permutation, n)
	for x := range p {
		p[x] = f(int32(x))
	}
	return p
}

// Inverse returns the permutation that undoes p.
func (p Permutation) Inverse() Permutation {
	inverse := make(Permutation, len(p))
	for x, y := range p {
		inverse[y] = int32(x)
	}
	return inverse
}

// Cycles writes p in cycle notation, each cycle from its least member. Fixed
// points are left out, so the identity is "()".
func (p Permutation) Cycles() string {
	var text []byte
	written := make([]bool, len(p))
	for first := range int32(len(p)) {
		if written[first] || p[first] == first {
			continue
		}
		separator := byte('(')
		for x := first; !written[x]; x = p[x] {
			written[x] = true
			text = strconv.AppendInt(append(text, separator), int64(x), 10)
			separator = ' '
		}
		text = append(text, ')')
	}
	if text == nil {
		return "()"
	}
	return string(text)
}
