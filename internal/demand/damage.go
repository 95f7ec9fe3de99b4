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
	pairs := make([]entry, len(whole.partners))
	for source, partner := range whole.partners {
		pairs[source] = entry{int32(source), partner, 1}
	}
	left := &matrix{entries: amongSurvivors(pairs, g.Mask)}
	if len(left.entries) == 0 {
		return nil, work.Decline("under %s, the damage leaves no endpoint with its partner", p.name)
	}
	return &offer{matrix: left}, nil
}

// amongSurvivors renumbers entries between the intact network's endpoints in place, and drops those with a dead end.
func amongSurvivors(entries []entry, mask *graph.Mask) []entry {
	survivors, kept := mask.SurvivingEndpoints(), entries[:0]
	for _, e := range entries {
		e.source, e.destination = survivors[e.source], survivors[e.destination]
		if e.source != graph.Dead && e.destination != graph.Dead {
			kept = append(kept, e)
		}
	}
	return kept
}

// numbering returns the network whose endpoints a traffic file numbers.
func numbering(g *graph.Graph) *graph.Graph {
	if g.Mask != nil && g.Mask.KeepsNumbers {
		return g.Mask.Intact
	}
	return g
}
