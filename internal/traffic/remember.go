package traffic

import (
	"sync"

	"toposweep/internal/demand"
	"toposweep/internal/graph"
	"toposweep/internal/routing"
	"toposweep/internal/work"
)

// maxRemembered bounds the loads kept on one graph, beside the uniform one.
const maxRemembered = 3

// carry loads the network under a routing that makes no detours. The loads of every
// shortest hop are remembered on the graph: each can take seconds, and is needed again
// by ugal, by Valiant's legs and by the patterns with a uniform share.
func carry(b work.Budget, g *graph.Graph, r routing.Routing, d *demand.Demand) (carried, error) {
	if d.Name == "" || routing.PathsOf(r) != routing.EveryShortestHop {
		return carryAnew(b, g, r, d)
	}
	type memoryKey struct {
		effort work.Effort
		seed   uint64
	}
	type outcome struct {
		load carried
		err  error
	}
	type memory struct {
		sync.Mutex
		outcomes map[string]outcome
		aimed    int
	}
	m := graph.Derived(g, memoryKey{b.Effort, b.Seed}, func() *memory { return &memory{outcomes: map[string]outcome{}} })
	m.Lock()
	defer m.Unlock()
	if known, ok := m.outcomes[d.Name]; ok {
		return known.load, known.err
	}
	load, err := carryAnew(b, g, r, d)
	if work.IsDeclined(err) || err == nil && (d.Uniform || m.aimed < maxRemembered) {
		m.outcomes[d.Name] = outcome{load, err}
		if err == nil && !d.Uniform {
			m.aimed++
		}
	}
	return load, err
}

// rememberOn is graph.Derived for work that can be interrupted, and is then tried again.
func rememberOn[T any](g *graph.Graph, key any, compute func() (T, error)) (T, error) {
	type memory struct {
		sync.Mutex
		value T
		err   error
		known bool
	}
	m := graph.Derived(g, key, func() *memory { return &memory{} })
	m.Lock()
	defer m.Unlock()
	if !m.known {
		m.value, m.err = compute()
		m.known = m.err == nil || work.IsDeclined(m.err)
	}
	return m.value, m.err
}
