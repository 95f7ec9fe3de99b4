package structure

import (
	"toposweep/internal/graph"
	"toposweep/internal/work"
)

// Hopcroft and Tarjan's depth-first search, on a stack of its own. A subtree
// with no link that climbs above its parent hangs on that router alone, and with
// none that reaches even the parent, on one link. Either is a weak point if there
// are endpoints both in the subtree and beyond.

// visit is a router on the search's path.
type visit struct {
	router, channel int32
	// low is the earliest arrival that the subtree has a link to, its own tree link aside.
	low int32
	// below counts the subtree's endpoints, and hanging those in the subtrees that hang on this router.
	below, hanging int32
	// pieces counts those subtrees that have endpoints.
	pieces int32
}

// suspect is a loss that parts endpoints if its component has more than so many.
type suspect struct {
	endpoints int32
	// routers are a link's two, the lower first, or one router twice.
	routers [2]int32
}

// WeakPoints returns the bridges of a two-way network, by their routers with the lower first, and its cut routers, each twice.
func WeakPoints(b work.Budget, g *graph.Graph) (map[[2]int32]bool, error) {
	weak := map[[2]int32]bool{}
	eachWeakPoint(b, g, func(routers [2]int32) { weak[routers] = true })
	return weak, b.Context.Err()
}

func twoWayWeakPoints(b work.Budget, g *graph.Graph) (weakPoints, error) {
	var weak weakPoints
	connected := eachWeakPoint(b, g, func(routers [2]int32) {
		if routers[0] == routers[1] {
			weak.cutRouters++
		} else {
			weak.bridges++
		}
	})
	weak.connected = connected
	return weak, b.Context.Err()
}

func eachWeakPoint(b work.Budget, g *graph.Graph, visit func(routers [2]int32)) (connected bool) {
	connected = true
	search := blockSearch{g: g, arrival: make([]int32, g.Routers())}
	for root := range int32(g.Routers()) {
		if g.Senders[root] == 0 || search.arrival[root] != 0 {
			continue
		}
		total := search.component(b, root)
		connected = connected && int(total) == g.Endpoints()
		for _, s := range search.suspects {
			if s.endpoints < total {
				visit(s.routers)
			}
		}
	}
	return connected
}

type blockSearch struct {
	g *graph.Graph
	// arrival numbers the routers from 1 as they are reached.
	arrival  []int32
	clock    int32
	path     []visit
	suspects []suspect
}

// component lists the suspects of root's component, and returns its endpoints.
func (s *blockSearch) component(b work.Budget, root int32) int32 {
	if s.path == nil {
		s.path = make([]visit, 0, s.g.Routers())
	}
	s.suspects = s.suspects[:0]
	s.enter(root)
	for {
		next := s.advance()
		if next < 0 {
			done := s.leave()
			if len(s.path) == 0 {
				return done.below
			}
			continue
		}
		s.enter(next)
		if s.clock%(1<<16) == 0 && b.Context.Err() != nil {
			s.path = s.path[:0]
			return 0
		}
	}
}

func (s *blockSearch) enter(r int32) {
	s.clock++
	s.arrival[r] = s.clock
	s.path = append(s.path, visit{router: r, channel: s.g.Offsets[r], low: s.clock, below: s.g.Senders[r]})
}

// advance returns the next neighbour of the path's end that is new, or -1.
func (s *blockSearch) advance() int32 {
	v, parent := &s.path[len(s.path)-1], int32(-1)
	if len(s.path) > 1 {
		parent = s.path[len(s.path)-2].router
	}
	targets, low := s.g.Targets[:s.g.Offsets[v.router+1]], v.low
	for c := int(v.channel); c < len(targets); c++ {
		next := targets[c]
		arrival := s.arrival[next]
		if arrival == 0 {
			v.channel, v.low = int32(c+1), low
			return next
		}
		// The last channel to the parent is the tree link. Any before it is a parallel one.
		if next != parent || c+1 < len(targets) && targets[c+1] == parent {
			low = min(low, arrival)
		}
	}
	v.low = low
	return -1
}

func (s *blockSearch) leave() visit {
	v := s.path[len(s.path)-1]
	s.path = s.path[:len(s.path)-1]
	if v.pieces > 1 {
		s.suspects = append(s.suspects, suspect{routers: [2]int32{v.router, v.router}})
	} else if v.pieces == 1 {
		s.suspects = append(s.suspects, suspect{v.hanging + s.g.Senders[v.router], [2]int32{v.router, v.router}})
	}
	if len(s.path) == 0 {
		return v
	}
	parent := &s.path[len(s.path)-1]
	parent.low, parent.below = min(parent.low, v.low), parent.below+v.below
	if arrival := s.arrival[parent.router]; v.below > 0 && v.low >= arrival {
		parent.hanging, parent.pieces = parent.hanging+v.below, parent.pieces+1
		if v.low > arrival {
			s.suspects = append(s.suspects, suspect{v.below, [2]int32{min(v.router, parent.router), max(v.router, parent.router)}})
		}
	}
	return v
}
