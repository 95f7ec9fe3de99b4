package matching

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// table is a problem written out in full.
type table struct {
	supply, capacity []int64
	weight           [][]float64
}

func randomTable(random *rand.Rand, senders, receivers int, weight func(i, j int) float64) table {
	var t table
	for i := range senders {
		t.supply, t.weight = append(t.supply, random.Int64N(4)), append(t.weight, nil)
		for j := range receivers {
			t.weight[i] = append(t.weight[i], weight(i, j))
		}
	}
	for range receivers {
		t.capacity = append(t.capacity, random.Int64N(4))
	}
	return t
}

// best tries every receiver for every unit, and remembers what each set of capacities yields.
func (t table) best() float64 {
	const base = 4
	full := 0
	for _, capacity := range slices.Backward(t.capacity) {
		full = full*base + int(capacity)
	}
	yields := map[int]float64{full: 0}
	for i, supply := range t.supply {
		for range supply {
			next := map[int]float64{}
			for left, yield := range yields {
				next[left] = max(next[left], yield)
				for j, digit := 0, 1; j < len(t.capacity); j, digit = j+1, digit*base {
					if left/digit%base > 0 {
						next[left-digit] = max(next[left-digit], yield+t.weight[i][j])
					}
				}
			}
			yields = next
		}
	}
	best := 0.0
	for _, yield := range yields {
		best = max(best, yield)
	}
	return best
}

func (t table) hold(test *testing.T, label string, claimed float64, matches []Match) {
	test.Helper()
	supply, capacity, total := slices.Clone(t.supply), slices.Clone(t.capacity), 0.0
	for _, m := range matches {
		supply[m.Sender] -= m.Units
		capacity[m.Receiver] -= m.Units
		total += float64(m.Units) * t.weight[m.Sender][m.Receiver]
	}
	if want := t.best(); math.Abs(claimed-want) > 1e-12 || math.Abs(total-want) > 1e-12 || slices.Min(supply) < 0 || slices.Min(capacity) < 0 {
		test.Fatalf("%s: claims %v and matches %v, leaving %v and %v; want %v", label, claimed, total, supply, capacity, want)
	}
}

func TestTheSolverAgreesWithTryingEverything(t *testing.T) {
	var solver Solver
	var p Problem
	for seed := range uint64(1500) {
		random := rand.New(rand.NewPCG(seed, 1))
		table := randomTable(random, 1+random.IntN(8), 1+random.IntN(7), func(int, int) float64 {
			if seed%2 == 0 {
				return float64(random.IntN(4)) / 3 // many ties
			}
			return max(0, random.Float64()-0.2)
		})
		p.Reset()
		for _, supply := range table.supply {
			p.AddSender(supply)
		}
		for j, capacity := range table.capacity {
			p.AddReceiver(capacity)
			for i, row := range table.weight {
				p.Join(int32(i), row[j])
			}
		}
		weight := solver.Solve(&p)
		table.hold(t, fmt.Sprint("seed ", seed), weight, solver.Matches())
	}
}

func TestAStaircaseAgreesWithTryingEverything(t *testing.T) {
	for seed := range uint64(1500) {
		random := rand.New(rand.NewPCG(seed, 2))
		reach, tie := 1+random.IntN(5), random.IntN(2)
		table := randomTable(random, reach+tie, reach+tie, func(i, j int) float64 {
			if i+j == reach {
				return float64(tie) / 2
			}
			return float64(min(1, max(0, reach-i-j)))
		})
		s := Staircase{Supply: table.supply, Capacity: table.capacity, Reach: reach, Tie: tie == 1}
		table.hold(t, fmt.Sprint("seed ", seed), s.Weight(), s.Matches())
	}
}
