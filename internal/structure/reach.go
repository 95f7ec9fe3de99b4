package structure

import (
	"slices"
	"sync/atomic"

	"toposweep/internal/graph"
	"toposweep/internal/work"
)

// sender is a router to search from.
type sender struct {
	router int32
	// spared is the router that it need not reach, because the two serve one and the same endpoint alone, or -1.
	spared int32
}

// sendersToSearch returns senders that stand for all others under the symmetries returned.
func sendersToSearch(g *graph.Graph) ([]sender, []graph.Symmetry) {
	spared, symmetries := map[int32]int32{}, g.Symmetries
	for e, from := range g.SendAt {
		if to := g.ReceiveAt[e]; from != to && g.Senders[from] == 1 && g.Receivers[to] == 1 {
			spared[from], symmetries = to, nil // a symmetry need not keep such pairs together
		}
	}
	var senders []sender
	for r := range int32(g.Routers()) {
		if g.Senders[r] == 0 || len(symmetries) > 0 && g.Orbits().First[g.Orbits().Of[r]] != r {
			continue
		}
		to, ok := spared[r]
		if !ok {
			to = -1
		}
		senders = append(senders, sender{r, to})
	}
	return senders, symmetries
}

// receiversReached counts the endpoints that a source reaches, if it may not
// pass the router lost. Those on the router spared are left out. Either may be -1.
func receiversReached(g *graph.Graph, source, lost, spared int32) int {
	seen := make([]bool, g.Routers())
	seen[source] = true
	reached := 0
	for stack := []int32{source}; len(stack) > 0; {
		r := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if r != spared {
			reached += int(g.Receivers[r])
		}
		for _, next := range g.Neighbours(r) {
			if !seen[next] && next != lost {
				seen[next] = true
				stack = append(stack, next)
			}
		}
	}
	return reached
}

// reachEachOther reports whether the endpoints, which each send and receive on
// one router, have paths to each other without the router lost and its own. That may be -1.
func reachEachOther(g *graph.Graph, lost int32) bool {
	first := slices.IndexFunc(g.SendAt, func(r int32) bool { return r != lost })
	if first < 0 {
		return true
	}
	others := g.Endpoints()
	if lost >= 0 {
		others -= int(g.Senders[lost])
	}
	root := g.SendAt[first]
	return receiversReached(g, root, lost, -1) == others && receiversReached(g.Backward(), root, lost, -1) == others
}

// oneWayConnected answers for a network too large for oneWayWeakPoints.
func oneWayConnected(b work.Budget, g *graph.Graph) (bool, error) {
	if slices.Equal(g.SendAt, g.ReceiveAt) {
		return reachEachOther(g, -1), nil
	}
	if g.Histogram != nil {
		pairs, n := uint64(0), uint64(g.Endpoints())
		for _, count := range g.Histogram() {
			pairs += count
		}
		return pairs == n*(n-1), nil
	}
	senders, _ := sendersToSearch(g)
	// If not all can be searched from, then a few may still show a pair with no path.
	complete := b.Allows(sweep(g) * float64(len(senders)))
	if !complete {
		senders = senders[:min(len(senders), 4)]
	}
	var parted atomic.Bool
	err := work.For(b, len(senders), func(i int) {
		s, wanted := senders[i], len(g.ReceiveAt)
		if s.spared >= 0 {
			wanted--
		}
		if !parted.Load() && receiversReached(g, s.router, -1, s.spared) < wanted {
			parted.Store(true)
		}
	})
	if err == nil && !complete && !parted.Load() {
		err = work.DeclineEffort("whether the network is connected takes a search from every sender, which is beyond the effort")
	}
	return !parted.Load(), err
}
