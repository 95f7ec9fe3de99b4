// Package topology names, sizes and builds interconnection networks.
//
// A [Shape] is a family with its parameters, such as "torus:dims=8x8x16", or a
// file. It knows its size before anything is allocated, and builds a [Network].
// [Parse] reads one name, [Source.ForSize] proposes shapes for a number of
// endpoints, and [Define] makes a shape of a program's own links.
package topology

import (
	"fmt"

	"toposweep/internal/graph"
	"toposweep/internal/input"
)

// Shape describes a network without allocating it. Where links or routers are
// dead, its counts are those of the intact network.
// The zero Shape is not usable.
type Shape struct{ shapeHandle } //nolint:unused // see graph.Handle

//nolint:unused // see graph.Handle
type (
	shapeHandle   = graph.Handle[graph.Blueprint]
	networkHandle = graph.Handle[graph.Graph]
)

// String returns the canonical name, which [Parse] reads back.
func (s Shape) String() string {
	if bp := graph.BlueprintOf(s); bp != nil {
		return bp.Name
	}
	return ""
}

// Family returns the family's name.
func (s Shape) Family() string { return graph.BlueprintOf(s).Family }

// Routers returns the number of routers.
func (s Shape) Routers() int { return int(graph.BlueprintOf(s).Counts.Routers) }

// Endpoints returns the number of endpoints.
func (s Shape) Endpoints() int { return int(graph.BlueprintOf(s).Counts.Endpoints) }

// Links returns the number of links between routers.
func (s Shape) Links() int64 { return graph.BlueprintOf(s).Counts.Links }

// Radix returns the most ports on one router, endpoints' included.
func (s Shape) Radix() int { return int(graph.BlueprintOf(s).Counts.Radix) }

// Build allocates the network. Past 2^29 channels it returns an [*UnbuildableError].
func (s Shape) Build() (Network, error) {
	bp := graph.BlueprintOf(s)
	if bp == nil {
		return Network{}, input.Errorf("the zero Shape cannot be built; make one with Parse or Define")
	}
	g, err := bp.Build()
	if err != nil {
		return Network{}, err
	}
	return graph.Seal[Network](g), nil
}

// Network is a built network. It is read-only, and safe to share among
// goroutines. Routers and endpoints are numbered from 0. Under rail networks and
// planes, it has all the endpoints, and the routers of one copy.
type Network struct{ networkHandle } //nolint:unused // see graph.Handle

// Routers returns the number of routers.
func (n Network) Routers() int { return graph.Of(n).Routers() }

// Endpoints returns the number of endpoints.
func (n Network) Endpoints() int { return graph.Of(n).Endpoints() }

// Neighbours returns the far end of each channel that leaves a router, in
// ascending order and once for each parallel link.
func (n Network) Neighbours(router int) []int {
	row := graph.Of(n).Neighbours(int32(router))
	neighbours := make([]int, 0, len(row))
	for _, to := range row {
		neighbours = append(neighbours, int(to))
	}
	return neighbours
}

// RouterOf returns the router on which an endpoint sends.
func (n Network) RouterOf(endpoint int) int { return int(graph.Of(n).SendAt[endpoint]) }

// UnbuildableError says that a name is well formed, but that its family has no
// network with these values, or that the network is past a limit. A sweep makes
// a skipped row of it.
type UnbuildableError struct{ Name, Family, Reason string }

func (e *UnbuildableError) Error() string { return e.Name + ": " + e.Reason }

// Unwrap gives the reason, marked as a fault in the input.
func (e *UnbuildableError) Unwrap() error { return input.Errorf("%s", e.Reason) }

// unbuildable is how a family refuses its values. Parse adds the names.
func unbuildable(format string, args ...any) error {
	return &UnbuildableError{Reason: fmt.Sprintf(format, args...)}
}
