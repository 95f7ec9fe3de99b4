package demand

import (
	"toposweep/internal/graph"
	"toposweep/internal/work"
)

// layOnSurvivors lays a pattern on the intact network, and keeps the pairs of
// which both endpoints are alive. An endpoint whose partner is dead sends nothing.
func (p Pattern) layOnSurvivors(b work.Budget, g *graph.Graph) (*offer, error) {
	whole, err := p.offerOn(b, g.Mask.Intact)
	if err != nil || g.Endpoints() == len(whole.partners) {
		return whole, err
	}
	survivors := g.Mask.SurvivingEndpoints()
	left := &matrix{}
	for source, original := range g.Mask.Endpoint {
		if partner := survivors[whole.partners[original]]; partner != graph.Dead {
			left.entries = append(left.entries, entry{int32(source), partner, 1})
		}
	}
	if len(left.entries) == 0 {
		return nil, work.Decline("under %s, the damage leaves no endpoint with its partner", p.name)
	}
	return &offer{matrix: left}, nil
}
