package traffic

import (
	"slices"

	"toposweep/internal/graph"
)

// cluster orders destinations so that those of a batch lie close together, and those of a
// group closer still. A router then lies on few different levels, and its visits fill more lanes.
func cluster(g *graph.Graph, destinations []int32) []int32 {
	if len(destinations) <= groupLanes {
		return destinations
	}
	waiting, around := make([]bool, g.Routers()), graph.NewBall(g)
	// gather appends routers so that each run of so many is from one ball, if the search finds enough.
	gather := func(ordered, routers []int32, run int) []int32 {
		const channelsPerPlace = 32
		for _, r := range routers {
			waiting[r] = true
		}
		for _, centre := range routers {
			if !waiting[centre] {
				continue
			}
			searched := 0
			around.Grow(centre, func(_ int, level []int32) bool {
				for _, r := range level {
					searched += len(g.Neighbours(r))
					if !waiting[r] {
						continue
					}
					waiting[r], ordered = false, append(ordered, r)
					if len(ordered)%run == 0 {
						return true
					}
				}
				return searched > channelsPerPlace*run
			})
		}
		return ordered
	}
	ordered := make([]int32, 0, len(destinations))
	for batch := range slices.Chunk(gather(nil, destinations, laneCount), laneCount) {
		ordered = gather(ordered, batch, groupLanes)
	}
	return ordered
}
