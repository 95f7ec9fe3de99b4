package graphtest

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// DamagedGrid names a small mesh or torus with so much damage that faults meet each other and the edges.
func DamagedGrid(random *rand.Rand) string {
	dimensions := []int{2, 2, 2, 3, 4}[random.IntN(5)]
	longest := map[int]int{2: 10, 3: 5, 4: 3}[dimensions]
	var sizes, wraps []string
	wrapping := random.IntN(3)
	for range dimensions {
		sizes = append(sizes, fmt.Sprint(2+random.IntN(longest-1)))
		wraps = append(wraps, fmt.Sprint(min(1, wrapping*random.IntN(3))))
	}
	shares := []float64{0, 0.02, 0.05, 0.1, 0.2}
	return fmt.Sprintf("torus:dims=%s,wrap=%s,p=%d,fail=%g,fail_routers=%g,seed=%d", strings.Join(sizes, "x"), strings.Join(wraps, "x"),
		1+random.IntN(2), shares[random.IntN(4)], shares[random.IntN(5)], random.IntN(1000))
}
