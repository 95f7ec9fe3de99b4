// The turn models (Glass and Ni, 1992) ban enough turns of a mesh to break every
// cycle. The odd-even model (Chiu, 2000) bans different ones in odd and even columns.

package routing

import (
	"slices"
	"strings"

	"toposweep/internal/graph"
	"toposweep/internal/input"
)

const turnsName = "turns"

var (
	westFirstSpec     = planeSpec("west-first", "any shortest path that makes all of its westward hops first", avoiding("NW", "SW"))
	northLastSpec     = planeSpec("north-last", "any shortest path that makes all of its northward hops last", avoiding("NE", "NW"))
	negativeFirstSpec = planeSpec("negative-first", "any shortest path that goes west and south before east and north", avoiding("NW", "ES"))
	oddEvenSpec       = planeSpec("odd-even", "any shortest path with no turn from east in an even column, and none to west in an odd one",
		PlaneRule{Moves: oddEven, Remembers: true})
)

func planeSpec(name, summary string, rule PlaneRule) Spec {
	return Spec{
		name: name, summary: summary, needs: "a mesh of two dimensions",
		applies: func(t *graph.Traits) bool { return isMesh(t) && len(t.Grid.Axes) == 2 },
		build:   func(g *graph.Graph, _ site) (Routing, error) { return NewPlane(g, name, rule), nil },
	}
}

func oddEven(q Quadrant) (horizontal, vertical bool) {
	odd := q.Column%2 == 1
	if !q.East {
		return true, !odd
	}
	// The last step east must not end in an even column while a turn is still due.
	return !q.NextColumn || !odd, odd || !q.WentEast
}

// The turns from a horizontal heading to a vertical one, and the other way, for each
// quadrant: south-west, south-east, north-west and north-east.
var (
	turnsToVertical   = [4]string{"WS", "ES", "WN", "EN"}
	turnsToHorizontal = [4]string{"SW", "SE", "NW", "NE"}
)

// avoiding allows every shortest path without the given turns. A packet that
// moves along one axis while the other is unfinished will have to turn onto that one.
func avoiding(banned ...string) PlaneRule {
	var horizontal, vertical [4]bool
	for quadrant := range horizontal {
		horizontal[quadrant] = !slices.Contains(banned, turnsToVertical[quadrant])
		vertical[quadrant] = !slices.Contains(banned, turnsToHorizontal[quadrant])
	}
	return PlaneRule{Moves: func(q Quadrant) (bool, bool) {
		quadrant := 0
		if q.East {
			quadrant++
		}
		if q.North {
			quadrant += 2
		}
		return horizontal[quadrant], vertical[quadrant]
	}}
}

// parseTurns reads a list such as NW/SW.
func parseTurns(list string) (Spec, error) {
	turns := slices.Concat(turnsToHorizontal[:], turnsToVertical[:])
	slices.Sort(turns)
	var banned []string
	for turn := range strings.SplitSeq(strings.ToUpper(list), "/") {
		turn = strings.TrimSpace(turn)
		if !slices.Contains(turns, turn) {
			return Spec{}, input.Errorf("routing turns: %.40q is no turn; list some of %s, as in turns:NW/SW, where NW is heading north and turning west",
				turn, strings.Join(turns, ", "))
		}
		if !slices.Contains(banned, turn) {
			banned = append(banned, turn)
		}
	}
	list = strings.Join(banned, "/")
	return planeSpec(turnsName+":"+list, "any shortest path without the turns "+list, avoiding(banned...)), nil
}
