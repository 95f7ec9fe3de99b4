package perm

import (
	"fmt"
	"math/bits"
	"regexp"
	"strconv"
	"strings"

	"toposweep/internal/input"
)

// MaxInputs is the most inputs that a function may have.
const MaxInputs = 1 << 24

// Function is a permutation as a rule, with its inverse. A named one needs no table.
type Function struct {
	// Name is canonical: compiling it gives this function again.
	Name              string
	Forward, Backward func(x int32) int32
}

const inverseMark = "^-1"

var (
	namedSyntax = regexp.MustCompile(`^(?:(identity|exchange|shuffle|unshuffle|butterfly|reverse)|(cube|pm2[+-]|shift[+-])(\d{1,9}))$`)
	examples    = []string{"identity", "cube0", "exchange", "shuffle", "unshuffle", "butterfly", "reverse", "pm2+0", "pm2-0", "shift+1", "(0 2 4)(1 3)", "[2 0 1 3]"}
)

// IsFunction reports whether text has the form of a function, whatever the number of inputs.
func IsFunction(text string) bool {
	text, _ = cutInverse(text)
	return isListed(text) || namedSyntax.MatchString(squeeze(text))
}

// Compile reads a function on n inputs: a name such as shuffle, cube1, pm2+2 or
// shift-3; cycles, as in (0 2 4)(1 3); or each input's output, as in [2 0 1 3].
// A trailing ^-1 takes the inverse.
func Compile(text string, n int) (Function, error) {
	if n < 1 || n > MaxInputs {
		return Function{}, input.Errorf("a function has from 1 to 2^24 inputs, got %d", n)
	}
	text, inverted := cutInverse(text)
	compile := compileNamed
	if isListed(text) {
		compile = compileListed
	}
	f, err := compile(text, n)
	if err == nil && inverted {
		f = Function{f.Name + inverseMark, f.Backward, f.Forward}
	}
	return f, err
}

func cutInverse(text string) (rest string, inverted bool) {
	rest, inverted = strings.CutSuffix(strings.TrimSpace(text), inverseMark)
	return strings.TrimSpace(rest), inverted
}

func squeeze(text string) string { return strings.ToLower(strings.Join(strings.Fields(text), "")) }

func compileNamed(text string, n int) (Function, error) {
	match := namedSyntax.FindStringSubmatch(squeeze(text))
	if match == nil {
		return Function{}, input.Unknown("function", text, examples)
	}
	kind, name, index := match[1], match[1], 0
	if kind == "" {
		index, _ = strconv.Atoi(match[3]) // nine digits at most
		kind, name = match[2], fmt.Sprint(match[2], index)
	}
	switch kind {
	case "identity":
		return shift(name, 0, n), nil
	case "shift+":
		return shift(name, index, n), nil
	case "shift-":
		return shift(name, -index, n), nil
	}
	width := bits.Len(uint(n)) - 1
	if n != 1<<width {
		return Function{}, input.Errorf("%s needs a power of two inputs, got %d; the nearest are %d and %d", name, n, 1<<width, 2<<width)
	}
	if (match[2] != "" || kind == "exchange") && index >= width {
		return Function{}, input.Errorf("%s needs bit %d, but the numbers of %d inputs have only %d bits, counted from 0", name, index, n, width)
	}
	return onBits(name, kind, index, width), nil
}

func shift(name string, by, n int) Function {
	size, step := int32(n), int32((by%n+n)%n)
	return Function{
		name,
		func(x int32) int32 { return (x + step) % size },
		func(x int32) int32 { return (x + size - step) % size },
	}
}

// onBits returns a function on the numbers of so many bits.
func onBits(name, kind string, index, width int) Function {
	top, mask := max(width-1, 0), int32(1)<<width-1
	left := func(x int32) int32 { return (x<<1 | x>>top) & mask }
	right := func(x int32) int32 { return (x>>1 | x<<top) & mask }
	selfInverse := func(f func(int32) int32) Function { return Function{name, f, f} }
	switch kind {
	case "pm2+":
		return shift(name, 1<<index, 1<<width)
	case "pm2-":
		return shift(name, -1<<index, 1<<width)
	case "shuffle":
		return Function{name, left, right}
	case "unshuffle":
		return Function{name, right, left}
	case "butterfly":
		return selfInverse(func(x int32) int32 {
			differ := (x ^ x>>top) & 1
			return x ^ (differ | differ<<top)
		})
	case "reverse":
		return selfInverse(func(x int32) int32 { return int32(bits.Reverse32(uint32(x)) >> (32 - width)) })
	default:
		return selfInverse(func(x int32) int32 { return x ^ 1<<index })
	}
}
