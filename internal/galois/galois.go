// Package galois does arithmetic in small finite fields, by tables of logarithms.
package galois

// Field is GF(q). Its elements are 0 to q-1, whose digits in the base of the
// characteristic are a polynomial's coefficients. In a prime field they are the
// residues themselves.
type Field struct {
	// power[i] is x^i for the primitive element x, over two periods.
	power []int
	log   []int
	// successor[i] is x^i + 1.
	successor []int
	minusOne  int
}

// Characteristic returns the prime of which q is a power, or 0 if there is none.
func Characteristic(q int) int {
	if q < 2 {
		return 0
	}
	prime := 2
	for q%prime != 0 {
		if prime++; prime*prime > q {
			return q
		}
	}
	for q%prime == 0 {
		q /= prime
	}
	if q != 1 {
		return 0
	}
	return prime
}

// New returns the field of q elements, which must be a prime power. In a prime
// field, the primitive element is the least primitive root.
func New(q int) *Field {
	prime := Characteristic(q)
	var powers []int
	for rule := 1; len(powers) != q-1; rule++ {
		powers = powersOfX(q, prime, rule)
	}
	f := &Field{power: append(powers, powers...), log: make([]int, q), successor: make([]int, q-1), minusOne: prime - 1}
	for i, element := range powers {
		f.log[element] = i
		f.successor[i] = element - element%prime + (element+1)%prime
	}
	return f
}

// powersOfX lists 1, x, x^2, ... up to their first return to 1, where the
// polynomial rule replaces x^degree. It is nil if they never return.
func powersOfX(q, prime, rule int) []int {
	powers := []int{1}
	for len(powers) < q {
		shifted := powers[len(powers)-1] * prime
		next := 0
		for place := 1; place < q; place *= prime {
			next += (shifted/place%prime + shifted/q*(rule/place%prime)) % prime * place
		}
		if next == 1 {
			return powers
		}
		powers = append(powers, next)
	}
	return nil
}

// Power returns the primitive element to the power i, which is not negative.
func (f *Field) Power(i int) int { return f.power[i%len(f.successor)] }

// Mul returns a times b.
func (f *Field) Mul(a, b int) int {
	if a == 0 || b == 0 {
		return 0
	}
	return f.power[f.log[a]+f.log[b]]
}

// Div returns a over b, which must not be 0.
func (f *Field) Div(a, b int) int {
	if a == 0 {
		return 0
	}
	return f.power[f.log[a]+len(f.successor)-f.log[b]]
}

// Add returns a plus b.
func (f *Field) Add(a, b int) int {
	if a == 0 || b == 0 {
		return a + b
	}
	return f.Mul(b, f.successor[f.log[f.Div(a, b)]])
}

// Neg returns minus a.
func (f *Field) Neg(a int) int { return f.Mul(a, f.minusOne) }

// Sub returns a minus b.
func (f *Field) Sub(a, b int) int { return f.Add(a, f.Neg(b)) }
