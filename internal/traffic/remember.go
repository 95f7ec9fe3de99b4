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

// pathsKey is equal for routings that split their flows alike.
type pathsKey struct {
	kind routing.Paths
	// own is set where the kind does not say it all.
	own routing.Routing
}

func pathsKeyOf(r routing.Routing) pathsKey {
	key := pathsKey{kind: routing.PathsOf(r)}
	if key.kind == routing.OtherPaths || key.kind == routing.UpThenDown {
		key.own = r
	}
	return key
}

// carry loads the network under a routing that makes no detours. The loads of every
// shortest hop are remembered on the graph: each can take seconds, and is needed again
// by ugal, by Valiant's legs and by the patterns with a uniform share. So is the uniform
// load of any other routing that takes a search, by which the adversary picks its channels.
func carry(b work.Budget, g *graph.Graph, r routing.Routing, d *demand.Demand) (carried, error) {
	type memoryKey struct {
		paths  pathsKey
		effort work.Effort
		seed   uint64
	}
	paths := pathsKeyOf(r)
	if d.Name == "" || paths.kind != routing.EveryShortestHop && (paths.own == nil || !d.Uniform) {
		return carryAnew(b, g, r, d)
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
	m := graph.Derived(g, memoryKey{paths, b.Effort, b.Seed}, func() *memory { return &memory{outcomes: map[string]outcome{}} })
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
