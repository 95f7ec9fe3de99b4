package multistage

import (
	"fmt"
	"math"
	"math/big"
)

// maxDigits is the length up to which a count is worked out in full.
const maxDigits = 1_000_000

// Count is a number of permutations.
type Count struct {
	Formula string
	// Exact is nil past a million digits.
	Exact *big.Int
	// Log10 is -Inf for none.
	Log10 float64
}

// factorialPower is (k!)^exponent.
func factorialPower(k, exponent int) Count {
	logFactorial, _ := math.Lgamma(float64(k + 1))
	count := Count{Formula: fmt.Sprintf("(%d!)^%d", k, exponent), Log10: float64(exponent) * logFactorial / math.Ln10}
	if exponent == 1 {
		count.Formula = fmt.Sprint(k, "!")
	} else if k == 2 {
		count.Formula = fmt.Sprint("2^", exponent)
	}
	if count.Log10 < maxDigits {
		factorial := new(big.Int).MulRange(1, int64(k))
		count.Exact = factorial.Exp(factorial, big.NewInt(int64(exponent)), nil)
	}
	return count
}

// Permutations counts the permutations that pass, and all that there are. It
// reports false where inputs and outputs differ in number, so that there are none to count.
func (n *Network) Permutations(control Control) (passing, all Count, ok bool) {
	if n.Senders != n.Receivers {
		return passing, all, false
	}
	all = factorialPower(n.Senders, 1)
	switch {
	case n.blueprint.Medium && n.Senders > 1:
		return Count{"0", new(big.Int), math.Inf(-1)}, all, true
	case n.spare > 0 && control == Unit:
		return all, all, true
	case n.spare > 0:
		// A stage and its mirror image flip the same bit.
		return factorialPower(2, n.Depth()-n.spare), all, true
	}
	// With one path for each pair, no two settings give the same permutation.
	return factorialPower(n.Inputs, n.Signals(control)), all, true
}

// Acceptance returns the expected share of requests that get through under unit
// control, when each input asks, with the given probability, for an output of its
// own random choice, and all but one of those that collide are dropped.
//
// The inputs of a switch are fed by different senders, so they are independent,
// and Patel's recurrence from stage to stage is exact. A Benes network can be set
// for any requests whose outputs differ, so it loses only what a crossbar does.
func (n *Network) Acceptance(rate float64) float64 {
	anyOf := func(trials int, chance float64) float64 { return -math.Expm1(float64(trials) * math.Log1p(-chance)) }
	offered := rate * float64(n.Senders)
	if n.blueprint.Medium {
		return min(1, anyOf(n.Senders, rate)/offered)
	}
	inputs, outputs, depth := n.Inputs, n.Outputs, n.Depth()
	if n.spare > 0 {
		inputs, outputs, depth = n.Senders, n.Receivers, 1
	}
	busy := rate
	for range depth {
		busy = anyOf(inputs, busy/float64(outputs))
	}
	return min(1, busy*float64(n.Receivers)/offered)
}
