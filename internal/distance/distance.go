// Package distance measures the diameter and the mean distance of a network,
// over ordered pairs of different endpoints.
//
// It takes the cheapest way that is exact: a family's formula, the product of
// a grid's axes, one search for each orbit, or a search from every router, 512
// at a time in the bits of a cache line. Where the effort allows none of them,
// it samples the sources. Every way yields a histogram of whole numbers, so the
// result depends neither on the workers nor on the vector instructions.
package distance

import (
	"sync"

	"toposweep/internal/graph"
	"toposweep/internal/work"
)

// Result holds the distances between endpoints, in links. Unless Connected,
// only Method is set.
type Result struct {
	// Connected says that every endpoint reaches every other. It is always exact.
	Connected bool
	// Diameter is a lower bound unless DiameterExact.
	Diameter      int
	DiameterExact bool
	// MeanError is half the 95% interval of Mean, and 0 when that is exact.
	Mean, MeanError float64
	// P99 is the least distance within which 99% of the pairs lie.
	P99 int
	// Method is formula, product, symmetry, bfs or sampled.
	Method string
}

// Shortcut gives the result without building the network, where a formula or
// the axes of a grid determine it.
func Shortcut(bp *graph.Blueprint) (Result, bool) {
	if bp.Provisional || bp.Unequal {
		return Result{}, false
	}
	return fromTraits(&bp.Traits, bp.Held().Counts.Routers, bp.Counts.Endpoints)
}

func fromTraits(traits *graph.Traits, routers, endpoints int64) (Result, bool) {
	switch {
	case traits.Histogram != nil:
		return histogram(traits.Histogram()).exact(endpoints, "formula"), true
	case isProduct(traits):
		return product(traits.Grid.Axes, uint64(endpoints/routers), uint64(endpoints)).exact(endpoints, "product"), true
	}
	return Result{}, false
}

func isProduct(traits *graph.Traits) bool { return traits.Grid != nil && !traits.Grid.Twisted }

// Measure returns the distances of g. The outcome is remembered on g, for each
// effort and seed. It declines where the effort does not even allow a sample.
func Measure(b work.Budget, g *graph.Graph) (Result, error) {
	type key struct {
		effort work.Effort
		seed   uint64
	}
	type outcome struct {
		sync.Mutex
		settled bool
		result  Result
		err     error
	}
	known := graph.Derived(g, key{b.Effort, b.Seed}, func() *outcome { return new(outcome) })
	known.Lock()
	defer known.Unlock()
	if !known.settled {
		known.result, known.err = measure(b, g)
		// An interrupted search says nothing about the network.
		known.settled = known.err == nil || work.IsDeclined(known.err)
	}
	return known.result, known.err
}

func measure(b work.Budget, g *graph.Graph) (Result, error) {
	if len(g.SendAt) != len(g.ReceiveAt) {
		return Result{}, work.Decline("distances need as many inputs as outputs")
	}
	if result, ok := fromTraits(&g.Traits, int64(g.Routers()), int64(g.Endpoints())); ok {
		return result, nil
	}
	return search(b, g)
}
