package bench

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"toposweep/internal/matching"
)

// BenchmarkMatching solves problems like a channel's: a router's endpoints on each side, and shares that are products of small fractions.
func BenchmarkMatching(b *testing.B) {
	const routers, endpoints = 1000, 8
	for _, choices := range []int{20, 400} {
		random := rand.New(rand.NewPCG(1, 1))
		var problem matching.Problem
		for range routers {
			problem.AddSender(endpoints)
		}
		for range routers {
			problem.AddReceiver(endpoints)
			for _, sender := range random.Perm(routers)[:choices] {
				problem.Join(int32(sender), 1/float64((1+random.IntN(6))*(1+random.IntN(6))*(1+sender%4)))
			}
		}
		b.Run(fmt.Sprint("choices=", choices), func(b *testing.B) {
			var solver matching.Solver
			for b.Loop() {
				solver.Solve(&problem)
			}
		})
	}
}
