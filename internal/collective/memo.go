package collective

import (
	"slices"

	"toposweep/internal/routing"
	"toposweep/internal/traffic"
)

// Memo holds what the fabrics of one network have found out about patterns, so that those which differ only in
// their routing or their balancing share the work. It changes no time. It is for one goroutine.
type Memo struct {
	// WillHash says that some fabric hashes, so that the others gather what it needs while they route.
	WillHash  bool
	groupings []*grouping
	follower  *follower
	carrier   traffic.Carrier
}

// grouping is the groups of a Team, on links of some rates and delays.
type grouping struct {
	links Signature
	// groups holds the endpoint of each rank.
	groups [][]int32
	// ranks is the size of a group. A run is a group's consecutive ranks in one
	// domain: runs is the most that a group has, and longestRun the longest.
	ranks, runs, longestRun int
	// atEndpoints is by the pattern's name.
	atEndpoints map[string]strain
	onChannels  map[routedPattern]*channelStrain
}

type routedPattern struct {
	routing routing.Routing
	name    string
}

// Share has the fabric use a memo, which must be of the same network.
func (f *Fabric) Share(memo *Memo) { f.memo = memo }

func (f *Fabric) groupingOf(groups [][]int32) *grouping {
	links := f.Signature()
	links.routing, links.model.Transport.Hashed, links.model.Transport.Flows = nil, false, 0
	for _, known := range f.memo.groupings {
		if slices.EqualFunc(known.groups, groups, slices.Equal) && known.links.Equal(links) {
			return known
		}
	}
	g := &grouping{
		links: links, groups: groups, ranks: len(groups[0]),
		atEndpoints: map[string]strain{}, onChannels: map[routedPattern]*channelStrain{},
	}
	for _, group := range groups {
		runs := f.runsOf(group)
		g.runs = max(g.runs, len(runs))
		for _, run := range runs {
			g.longestRun = max(g.longestRun, len(run))
		}
	}
	f.memo.groupings = append(f.memo.groupings, g)
	return g
}
