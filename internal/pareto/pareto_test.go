package pareto

import (
	"math/rand/v2"
	"testing"
)

func TestSetAgreesWithComparingAllPairs(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		objectives, levels := 1+random.IntN(6), 2+random.IntN(30)
		points := make([][]float64, random.IntN(300))
		for i := range points {
			for range objectives {
				points[i] = append(points[i], float64(random.IntN(levels)))
			}
		}
		set := NewSet(points)
		for _, p := range points {
			want := false
			for _, q := range points {
				worse, better := 0, 0
				for i := range p {
					if q[i] > p[i] {
						worse++
					} else if q[i] < p[i] {
						better++
					}
				}
				want = want || worse == 0 && better > 0
			}
			if got := set.Dominates(p); got != want {
				t.Fatalf("%v among %v: dominated = %v, want %v", p, points, got, want)
			}
		}
	}
}
