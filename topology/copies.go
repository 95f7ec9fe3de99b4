package topology

import (
	"slices"
	"strings"

	"toposweep/internal/graph"
	"toposweep/internal/input"
)

// maxCopies bounds each of rails, rail_networks and planes.
const maxCopies = 1 << 10

// copyParameters are taken by every family.
var copyParameters = []parameter{
	{name: "rails", meaning: "leaves in a set; endpoint i of each so many goes to leaf i of its set", fallback: "1", least: 1, most: maxCopies},
	{name: "rail_networks", meaning: "copies of the network, each with endpoints of its own, that meet only in the domains", fallback: "1", least: 1, most: maxCopies},
	{name: "planes", meaning: "copies of the network over which each endpoint's link is split", fallback: "1", least: 1, most: maxCopies},
}

// withCopies applies rails, rail_networks and planes to the blueprint of one copy.
func withCopies(one *graph.Blueprint, a *arguments) (*graph.Blueprint, error) {
	rails, networks, planes := a.countOr("rails", 1), a.countOr("rail_networks", 1), a.countOr("planes", 1)
	switch {
	case rails*networks*planes == 1:
		return one, nil
	case one.Stages != nil || one.Unequal || one.Naming != nil && !slices.Equal(one.Naming.SendAt, one.Naming.ReceiveAt):
		return nil, unbuildable("rails, rail_networks and planes need endpoints that send and receive on one router")
	case one.Copies() > 1 || one.Rails > 1:
		return nil, unbuildable("the file already has rails, rail networks or planes")
	case one.Naming != nil && rails*networks > 1:
		return nil, unbuildable("a file says where its endpoints are, so it takes planes, but not rails or rail_networks")
	}
	return copied(one, rails, networks, planes)
}

func copied(one *graph.Blueprint, rails, networks, planes int) (*graph.Blueprint, error) {
	if err := checkRails(one.Counts, rails); err != nil {
		return nil, err
	}
	all := *one
	all.Counts = one.Counts.Times(networks * planes)
	all.Counts.Endpoints *= int64(networks)
	if err := checkSize(float64(all.Counts.Routers), float64(all.Counts.Endpoints)); err != nil {
		return nil, err
	}
	all.Rails, all.RailNetworks, all.Planes = rails, networks, planes
	if one.Histogram != nil && networks > 1 {
		all.Histogram = func() []uint64 { return overRails(one.Histogram(), uint64(one.Counts.Endpoints), uint64(networks)) }
	}
	all.Build = func() (*graph.Graph, error) {
		plain, err := one.Build()
		if err != nil {
			return nil, err
		}
		g := plain.WithTraits(all.Traits)
		if rails*networks == 1 {
			return g, nil
		}
		at, perLeaf := plain.SendAt, int32(one.Counts.EndpointsPerRouter)
		if rails > 1 {
			if slices.ContainsFunc(plain.Senders, func(count int32) bool { return count != 0 && count != perLeaf }) {
				return nil, &UnbuildableError{Name: all.Name, Family: all.Family, Reason: "rails need equally many endpoints on each router that has any"}
			}
			at = dealt(at, int(perLeaf), rails)
		}
		at = repeatEach(at, networks)
		g.EndpointClass = repeatEach(plain.EndpointClass, networks)
		return g.AttachSides(at, at), nil
	}
	return &all, nil
}

// checkRails takes all routers with endpoints to have equally many.
func checkRails(c graph.Counts, rails int) error {
	if leaves := int(c.Endpoints / c.EndpointsPerRouter); leaves%rails != 0 {
		return unbuildable("rails=%d needs whole sets of %[1]d routers with endpoints, and there are %d", rails, leaves)
	}
	return nil
}

// dealt hands each set's endpoints to its leaves in turn. at has them leaf by leaf, so many on each.
func dealt(at []int32, perLeaf, rails int) []int32 {
	inTurn := make([]int32, len(at))
	for e := range inTurn {
		set := e / (rails * perLeaf)
		inTurn[e] = at[(set*rails+e%rails)*perLeaf]
	}
	return inTurn
}

func repeatEach(values []int32, times int) []int32 {
	var repeated []int32
	repeated = slices.Grow(repeated, len(values)*times)
	for _, value := range values {
		for range times {
			repeated = append(repeated, value)
		}
	}
	return repeated
}

// overRails turns one copy's histogram of distances into that of so many rail networks. A pair is
// as far apart as its two places in a copy, and those with the same place share a domain.
func overRails(histogram []uint64, endpoints, networks uint64) []uint64 {
	all := make([]uint64, max(1, len(histogram)))
	for distance, pairs := range histogram {
		all[distance] = pairs * networks * networks
	}
	all[0] += endpoints * networks * (networks - 1)
	return all
}

// form is a family whose shapes all get the same rails, rail networks and planes.
type form struct {
	*family
	rails, networks int
	// keys follows the name of one copy.
	keys string
	// spread and space are the family's, or those that it has on silicon.
	spread func(need Requirement) []string
	space  func(s *space)
}

// readForm reads a family's name, which may go on as in "clos:rails=8,planes=2".
func readForm(name string) (form, error) {
	head, pairs, _ := strings.Cut(name, ":")
	a := &arguments{family: findFamily(squeeze(head)), values: map[string]value{}}
	if a.family == nil {
		return form{}, unknownFamily(head)
	}
	f := form{family: a.family, spread: a.family.spread, space: a.family.space}
	for pair := range strings.FieldsFuncSeq(pairs, func(r rune) bool { return r == ',' }) {
		if err := a.readPair(pair, copyParameters); err != nil {
			return form{}, input.Errorf("%s: %w", name, err)
		}
		f.keys += "," + pair
	}
	f.rails, f.networks = max(1, a.countOr("rails", 1)), max(1, a.countOr("rail_networks", 1))
	return f, nil
}

// ofOneCopy returns what each rail network must meet.
func (f form) ofOneCopy(need Requirement) Requirement {
	need.Endpoints = ceilDiv(need.Endpoints, f.networks)
	return need
}

// spreadOfOneCopy names shapes without the form's keys.
func (f form) spreadOfOneCopy(need Requirement) []string {
	switch {
	case f.spreadInSets != nil:
		return f.spreadInSets(f.ofOneCopy(need), f.rails)
	case f.spread != nil:
		return f.spread(f.ofOneCopy(need))
	}
	return nil
}

// inSets is the fewest routers that hold the endpoints at p each, in whole sets of rails.
func (need Requirement) inSets(p, rails int) int { return need.routersFor(p*rails) * rails }
