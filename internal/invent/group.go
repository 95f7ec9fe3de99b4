package invent

// group has m k elements (i, j), in which multiplying by (1, 0) from the left adds 1 to i, modulo m.
// Without a table it is the semidirect product of Z_m and Z_k: (i, j)(s, l) = (i + s a^j, j + l).
type group struct {
	m, k, a int
	// twist is the order of a.
	twist int
	// table numbers (i, j) as j m + i.
	table *table
}

func cyclic(m int) group { return group{m: m, k: 1, a: 1, twist: 1} }

var trivial = cyclic(1)

// element is (i, j).
type element struct{ i, j int32 }

func (g group) order() int { return g.m * g.k }

// centre counts the elements of a semidirect product that commute with all. The fewer they are, the fewer short cycles the group forces.
func (g group) centre() int { return gcd(g.a-1, g.m) * g.k / g.twist }

// semidirect needs a^k = 1 modulo m.
func semidirect(m, k, a int) group {
	twist := 1
	for power := a; power != 1; power = power * a % m {
		twist++
	}
	return group{m: m, k: k, a: a, twist: twist}
}

// wrap is x modulo n, for x from 0 to 2n-1.
func wrap(x, n int) int { return int(min(uint(x), uint(x-n))) }

// groupsOf lists the products of Z_m and Z_k, one of each kind that a few invariants tell apart.
func groupsOf(m, k int) []group {
	if k == 1 {
		return []group{cyclic(m)}
	}
	const tries = 48
	type kind struct{ twist, fixed, negated, fixedBySquare int }
	seen := map[kind]bool{}
	var groups []group
	units := carmichael(m)
	usable := gcd(units, k)
	for try := 1; try <= min(tries, m) && usable > 1; try++ {
		// Small numbers alone would seldom be -1 modulo a power of two.
		x := 1 + try/2
		if try%2 == 0 {
			x = m - try/2
		}
		if gcd(x, m) > 1 {
			continue
		}
		root := powerMod(x, units/usable, m)
		for _, a := range []int{root, m - root} {
			if a == 1 || powerMod(a, k, m) != 1 {
				continue
			}
			g := semidirect(m, k, a)
			if key := (kind{g.twist, gcd(a-1, m), gcd(a+1, m), gcd(a*a-1, m)}); !seen[key] {
				seen[key] = true
				groups = append(groups, g)
			}
		}
	}
	return groups
}

// carmichael is the greatest order of a unit modulo m.
func carmichael(m int) int {
	order := 1
	for p := 2; m > 1; p++ {
		if p*p > m {
			p = m
		}
		power := 1
		for ; m%p == 0; m /= p {
			power *= p
		}
		units := power - power/p
		if p == 2 && power >= 8 {
			units /= 2
		}
		order *= units / gcd(order, units)
	}
	return order
}

func powerMod(base, exponent, m int) int {
	result := 1 % m
	for ; exponent > 0; exponent /= 2 {
		if exponent%2 == 1 {
			result = result * base % m
		}
		base = base * base % m
	}
	return result
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// divisors are in ascending order.
func divisors(n int) (all []int) {
	for d := 1; d*d <= n; d++ {
		if n%d == 0 {
			all = append(all, d)
		}
	}
	for i := len(all) - 1; i >= 0; i-- {
		if all[i]*all[i] < n {
			all = append(all, n/all[i])
		}
	}
	return all
}
