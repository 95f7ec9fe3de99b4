package deadlock

import (
	"math"

	"toposweep/internal/graph"
	"toposweep/internal/routing"
	"toposweep/internal/work"
)

// nowhere stands for no node, state or router.
const nowhere = -1

// subject is the routing and the network that are being checked.
type subject struct {
	work.Budget
	g      *graph.Graph
	r      routing.Routing
	traits routing.Traits
}

func newSubject(b work.Budget, g *graph.Graph, r routing.Routing) *subject {
	return &subject{Budget: b, g: g, r: r, traits: r.Traits()}
}

// countsHops says that a hop's class is its number.
func (s *subject) countsHops() bool { return s.traits.Classes == 0 }

func (s *subject) deal(lanes int) routing.Lanes { return routing.Deal(s.r, 0, lanes) }

// share returns one of so many equal parts of the effort, in operations.
func (s *subject) share(parts float64) float64 { return float64(s.Effort) / parts }

// room is the most words of 8 bytes that one table may take.
func (s *subject) room(usual int) int {
	if s.Effort == work.Exact {
		return math.MaxInt32 / 4
	}
	return usual
}

func (s *subject) aimOperations() float64 {
	if !s.traits.Searches {
		return 0
	}
	return 4 * float64(s.traits.Phases) * float64(s.g.Routers()+s.g.Channels())
}

func (s *subject) senders() []int32   { return occupied(s.g.Senders) }
func (s *subject) receivers() []int32 { return occupied(s.g.Receivers) }

func (s *subject) vias() []int32 {
	if s.traits.Detour == nil {
		return nil
	}
	return s.traits.Detour.Vias()
}

// occupied lists the routers whose count is not 0.
func occupied(counts []int32) []int32 {
	var routers []int32
	for r, count := range counts {
		if count > 0 {
			routers = append(routers, int32(r))
		}
	}
	return routers
}

// enumerate walks every route, unless that would plainly take more than the
// allowance.
func (s *subject) enumerate(lanes int, allowance float64) *waits {
	senders, vias, receivers := s.senders(), s.vias(), s.receivers()
	perTarget := s.aimOperations() + 2*hopOperations*float64(len(senders)*s.traits.Starts)
	if s.traits.Adaptive || len(vias) > 0 {
		perTarget += hopOperations * float64(s.g.Channels()) / 4
	}
	if perTarget*float64(len(vias)+len(receivers)) > allowance {
		return newWaits(s.traits.Adaptive)
	}
	w := s.walkerFor(lanes, allowance)
	w.walkAmong(senders, vias, receivers)
	w.complete = !w.stopped
	return w.waits
}
