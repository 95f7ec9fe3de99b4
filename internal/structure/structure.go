// Package structure tells whether a network is connected, whether it looks the
// same from every router, and which single losses part its endpoints.
package structure

import (
	"toposweep/internal/graph"
	"toposweep/internal/work"
)

// Result holds a network's structure. A figure that is nil has its reason in Notes.
type Result struct {
	// Connected says that every endpoint has a path to every other.
	Connected bool
	// Symmetric says whether automorphisms take a router to every other.
	Symmetric *bool
	// Bridges and CutRouters count the links and the routers whose loss alone takes
	// the last path from one endpoint to another. A router's own endpoints do not count.
	Bridges, CutRouters *int64
	Notes               []string
}

// weakPoints is what the search for single losses finds.
type weakPoints struct {
	connected           bool
	bridges, cutRouters int64
}

// Measure works out g's structure. It declines only if it cannot even tell whether g is connected.
func Measure(b work.Budget, g *graph.Graph) (Result, error) {
	var result Result
	find := twoWayWeakPoints
	if g.OneWay {
		find = oneWayWeakPoints
	}
	weak, err := find(b, g)
	if err == nil {
		result = Result{Connected: weak.connected, Bridges: &weak.bridges, CutRouters: &weak.cutRouters}
	} else if work.IsDeclined(err) {
		result.Notes = append(result.Notes, "bridges, cut_routers: "+err.Error())
		result.Connected, err = oneWayConnected(b, g)
	}
	if err != nil {
		return Result{}, err
	}
	switch symmetric, err := isSymmetric(b, g); {
	case err == nil:
		result.Symmetric = &symmetric
	case work.IsDeclined(err):
		result.Notes = append(result.Notes, "symmetric: "+err.Error())
	default:
		return Result{}, err
	}
	return result, nil
}

// sweep is the operations of one pass over the graph.
func sweep(g *graph.Graph) float64 { return float64(g.Channels() + 4*g.Routers()) }
