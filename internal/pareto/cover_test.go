package pareto

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
)

// randomPoints have whole coordinates from 80 to 130, or the negatives of those, as a maximized objective has.
func randomPoints(random *rand.Rand, n int) [][]float64 {
	points := make([][]float64, n)
	for range 1 + random.IntN(4) {
		sign := float64(1 - 2*random.IntN(2))
		for i := range points {
			points[i] = append(points[i], sign*float64(80+random.IntN(51)))
		}
	}
	return points
}

// coveredBy is the definition, in whole numbers, for a tolerance in sixteenths.
func coveredBy(points [][]float64, chosen []int, sixteenths int) bool {
	for _, point := range points {
		if !slices.ContainsFunc(chosen, func(c int) bool {
			for i, value := range point {
				if 16*int(points[c][i]-value) > sixteenths*int(max(value, -value)) {
					return false
				}
			}
			return true
		}) {
			return false
		}
	}
	return true
}

func TestNoneOfACoverCanBeDroppedOrReplacedByAnEarlierChoice(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 100 {
		points, sixteenths := randomPoints(random, random.IntN(120)), random.IntN(3)
		chosen := Cover(points, points, float64(sixteenths)/16)
		if !coveredBy(points, chosen, sixteenths) {
			t.Fatalf("%v do not cover %v within %d/16", chosen, points, sixteenths)
		}
		for i, choice := range chosen {
			others := slices.Delete(slices.Clone(chosen), i, i+1)
			if coveredBy(points, others, sixteenths) {
				t.Fatalf("%d can be dropped from %v, of %v", choice, chosen, points)
			}
			for earlier := range choice {
				if coveredBy(points, append(others, earlier), sixteenths) {
					t.Fatalf("%d can replace %d in %v, of %v", earlier, choice, chosen, points)
				}
			}
		}
	}
}

func TestACoverIsNearlyTheSmallest(t *testing.T) {
	const n = 12
	random := rand.New(rand.NewPCG(5, 6))
	found, smallest := 0, 0
	for range 100 {
		points, fewest := randomPoints(random, n), n
		for subset := range uint(1 << n) {
			var chosen []int
			for rest := subset; rest != 0; rest &= rest - 1 {
				chosen = append(chosen, bits.TrailingZeros(rest))
			}
			if len(chosen) < fewest && coveredBy(points, chosen, 1) {
				fewest = len(chosen)
			}
		}
		found += len(Cover(points, points, 1.0/16))
		smallest += fewest
	}
	if found < smallest || 100*found > 105*smallest {
		t.Errorf("the covers have %d points, and the smallest %d", found, smallest)
	}
}
