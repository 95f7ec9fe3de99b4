package deadlock

import (
	"fmt"
	"math"

	"toposweep/internal/depgraph"
	"toposweep/internal/graph"
	"toposweep/internal/routing"
	"toposweep/internal/work"
)

// nowhere stands for no node, state or router.
const nowhere = depgraph.None

// subject is the routing and the network that are being checked.
type subject struct {
	work.Budget
	g      *graph.Graph
	r      routing.Routing
	traits routing.Traits
	// countsHops says that routes are shortest paths, and that a hop's class is its number.
	countsHops bool
}

func newSubject(b work.Budget, g *graph.Graph, r routing.Routing) *subject {
	return &subject{Budget: b, g: g, r: r, traits: r.Traits(), countsHops: routing.CountsHops(r)}
}

// internalError is for evidence against a verdict. An interruption leaves evidence half made, and so comes first.
func (s *subject) internalError(format string, args ...any) error {
	if err := s.Context.Err(); err != nil {
		return err
	}
	return fmt.Errorf("internal error in checking routing %s: %s; please report this", s.traits.Name, fmt.Sprintf(format, args...))
}

func (s *subject) deal(lanes int) routing.Lanes { return routing.Deal(s.r, 0, lanes) }

// mayHaveEscape reports whether Duato's condition is worth trying.
func (s *subject) mayHaveEscape() bool {
	return (s.traits.Adaptive || s.traits.NamesVCs) && s.traits.Classes > 1 && s.traits.Detour == nil
}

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

// distances returns each router's hops from the nearest of some, or nowhere.
func distances(g *graph.Graph, from ...int32) []int32 {
	hops, _ := g.HopsFrom(from...)
	return hops
}

// isHop reports whether a hop takes a channel from the packet's router to its own, in a class
// that the routing has. It must not give the packet another target.
func (s *subject) isHop(at *routing.Packet, hop *routing.Hop, target int32) bool {
	leaves := s.g.Offsets[at.Router] <= hop.Channel && hop.Channel < s.g.Offsets[at.Router+1]
	hasClass := hop.Class >= 0 && (s.traits.Classes == 0 || int(hop.Class) < s.traits.Classes)
	keepsVia := hop.Via == routing.None || hop.Via == at.Via || s.traits.Detour == nil && hop.Via == target
	return leaves && hasClass && keepsVia && s.g.Targets[hop.Channel] == hop.Router
}

func (s *subject) noSuchHop(at routing.Packet, hop routing.Hop) string {
	return fmt.Sprintf("at router %s it offers a hop that cannot be taken, %+v", s.g.Name(at.Router), hop)
}
