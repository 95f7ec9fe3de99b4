package galois

import (
	"slices"
	"testing"
)

var primePowers = []int{2, 3, 4, 5, 7, 8, 9, 11, 13, 16, 17, 19, 23, 25, 27, 29, 31, 32, 37, 41, 43, 47, 49, 53, 59, 61, 64, 67, 71, 73, 79, 81}

func TestCharacteristicFindsThePrimePowers(t *testing.T) {
	for q := range 83 {
		prime := Characteristic(q)
		if (prime != 0) != slices.Contains(primePowers, q) || prime != 0 && (q%prime != 0 || Characteristic(prime) != prime) {
			t.Errorf("Characteristic(%d) = %d", q, prime)
		}
	}
}

func TestFieldAxioms(t *testing.T) {
	for _, q := range primePowers {
		f := New(q)
		for pair := range q * q {
			a, b := pair/q, pair%q
			if f.Add(a, b) != f.Add(b, a) || f.Sub(f.Add(a, b), b) != a || b != 0 && f.Div(f.Mul(a, b), b) != a {
				t.Fatalf("GF(%d): %d and %d do not commute or have no inverse", q, a, b)
			}
			if Characteristic(q) == q && (f.Add(a, b) != (a+b)%q || f.Mul(a, b) != a*b%q) {
				t.Fatalf("GF(%d): %d and %d do not behave as residues", q, a, b)
			}
			for c := range q {
				if f.Add(f.Add(a, b), c) != f.Add(a, f.Add(b, c)) || f.Mul(a, f.Add(b, c)) != f.Add(f.Mul(a, b), f.Mul(a, c)) {
					t.Fatalf("GF(%d): %d, %d and %d do not associate or distribute", q, a, b, c)
				}
			}
		}
	}
}

func TestLeastPrimitiveRoots(t *testing.T) {
	for q, root := range map[int]int{2: 1, 3: 2, 7: 3, 19: 2, 23: 5, 41: 6, 71: 7} {
		if got := New(q).Power(1); got != root {
			t.Errorf("GF(%d) has primitive element %d, want %d", q, got, root)
		}
	}
}
