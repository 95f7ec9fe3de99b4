package traffic

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"toposweep/internal/demand"
	"toposweep/internal/work"
)

// A carrier meets multiples of a few products again and again, under routings that take turns.
func TestACarrierKeepsOnlyLoadsThatHold(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, name := range []string{"torus:dims=3x4", "jellyfish:n=12,degree=3"} {
		g := build(name)
		var weights [3][]float64
		for i := range weights {
			for range g.Routers() {
				weights[i] = append(weights[i], float64(random.IntN(3)))
			}
		}
		var carrier Carrier
		for turn := range 40 {
			r := routingOn(g, []string{"minimal", "valiant", "updown"}[random.IntN(3)])
			from, to, factor := weights[random.IntN(2)], weights[1+random.IntN(2)], float64(1+random.IntN(5))
			// Each router has one endpoint.
			flows, multiple := make([][]float64, len(from)), make([]float64, len(from))
			for source := range from {
				multiple[source] = factor * from[source]
				for _, weight := range to {
					flows[source] = append(flows[source], multiple[source]*weight)
				}
			}
			got, _, err := carrier.Carry(work.Alone(work.Normal), g, r, Term{1, demand.Product(multiple, to, 1)})
			sameLoads(t, fmt.Sprint(name, ", turn ", turn), must(got, err), plainLoad(g, r, flows).Channel)
		}
	}
}
