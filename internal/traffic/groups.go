// Under lgl, a flow between two groups splits evenly over their links, and each
// part takes at most one local hop at either end. So the global loads need only
// the flow between each pair of groups.
//
// By way of a third group, a flow leaves over the links to all groups but its
// destination's. That is all links of its group, less those of the direct route,
// and likewise where it enters. What remains is the local hop in the third group.

package traffic

import (
	"gonum.org/v1/gonum/floats"

	"toposweep/internal/demand"
	"toposweep/internal/graph"
	"toposweep/internal/work"
)

// groupLoader loads a dragonfly or a Megafly.
type groupLoader struct {
	g                          *graph.Graph
	count, size, leaves, trunk int32
	groupLinks
	load []float64
	// direct is what a flow between groups puts on each link of its direct route.
	direct float64
	// between is the flow from each group to each other one.
	between []float64
	// A router's flow to and from other groups, and to and from other routers of its own.
	leaving, entering, sentInside, receivedInside []float64
}

// groupLinks indexes the channels.
type groupLinks struct {
	// landings has, for each ordered pair of groups, the router that each of their links leads to.
	landings []int32
	// firstLocal is each router's first channel into its own group.
	firstLocal []int32
}

func carryByGroups(b work.Budget, g *graph.Graph, d *demand.Demand, byThirdGroup bool) (carried, error) {
	groups, routers := *g.Groups, g.Routers()
	byThirdGroup = byThirdGroup && groups.Count > 2
	operations := 10 * float64(g.Channels())
	if d.From == nil {
		operations += d.Pairs * float64(20+10*groups.Trunk)
	}
	if byThirdGroup {
		operations += float64(groups.Count) * float64(groups.Count) * float64(groups.Trunk) * float64(groups.Count/2+groups.Size)
	}
	if !b.Allows(operations) {
		return carried{}, tooMuch(b, operations)
	}
	l := &groupLoader{
		g: g, count: int32(groups.Count), size: int32(groups.Size), leaves: int32(groups.Leaves), trunk: int32(groups.Trunk),
		load: make([]float64, g.Channels()), direct: 1 / float64(groups.Trunk), between: make([]float64, groups.Count*groups.Count),
		leaving: make([]float64, routers), entering: make([]float64, routers),
		sentInside: make([]float64, routers), receivedInside: make([]float64, routers),
	}
	type linksKey struct{}
	l.groupLinks = graph.Derived(g, linksKey{}, l.findLinks)
	if byThirdGroup {
		l.direct /= -float64(groups.Count - 2)
	}
	if d.From != nil {
		l.addProduct(d.From, d.To)
	} else if err := d.Each(b, l.addFlow); err != nil {
		return carried{}, err
	}
	l.spreadOverSpines()
	var err error
	if byThirdGroup {
		err = l.addDetours(alone(b, operations))
	} else {
		l.eachGlobal(func(c, from, to int32) { l.load[c] = l.between[from/l.size*l.count+to/l.size] * l.direct })
	}
	return scaled(l.load, d.Scale, byGroups), err
}

func (l *groupLoader) eachGlobal(visit func(channel, from, to int32)) {
	for from := range int32(l.g.Routers()) {
		first := from - from%l.size
		for c := l.g.Offsets[from]; c < l.g.Offsets[from+1]; c++ {
			if to := l.g.Targets[c]; to < first || to >= first+l.size {
				visit(c, from, to)
			}
		}
	}
}

func (l *groupLoader) findLinks() groupLinks {
	links := groupLinks{landings: make([]int32, l.count*l.count*l.trunk), firstLocal: make([]int32, l.g.Routers())}
	found := make([]int32, l.count*l.count)
	l.eachGlobal(func(_, from, to int32) {
		pair := from/l.size*l.count + to/l.size
		links.landings[pair*l.trunk+found[pair]] = to
		found[pair]++
	})
	for r := range int32(l.g.Routers()) {
		links.firstLocal[r], _ = l.g.Between(r, r-r%l.size)
	}
	return links
}

// ports returns the routers of a group at which its links to another end.
func (l *groupLoader) ports(group, other int32) []int32 {
	return l.landings[(other*l.count+group)*l.trunk:][:l.trunk]
}

// addLocal loads the channel between two routers of one group, unless they are the same.
func (l *groupLoader) addLocal(from, to int32, amount float64) {
	place := to % l.size
	switch {
	case from == to:
		return
	case l.leaves > 0 && to > from:
		place -= l.leaves
	case to > from:
		place--
	}
	l.load[l.firstLocal[from]+place] += amount
}

func (l *groupLoader) addInside(source, destination int32, amount float64) {
	if l.leaves == 0 {
		l.addLocal(source, destination, amount)
	} else if source != destination {
		l.sentInside[source] += amount
		l.receivedInside[destination] += amount
	}
}

func (l *groupLoader) addFlow(source, destination int32, amount float64) {
	from, to := source/l.size, destination/l.size
	if from == to {
		l.addInside(source, destination, amount)
		return
	}
	l.between[from*l.count+to] += amount
	l.leaving[source] += amount
	l.entering[destination] += amount
	each := float64(amount * l.direct)
	for _, gateway := range l.ports(from, to) {
		l.addLocal(source, gateway, each)
	}
	for _, landing := range l.ports(to, from) {
		l.addLocal(landing, destination, each)
	}
}

func (l *groupLoader) addProduct(from, to []float64) {
	sent, received := l.byGroup(from), l.byGroup(to)
	// The receivers and the senders behind each router's global links.
	ahead, behind := make([]float64, len(from)), make([]float64, len(from))
	l.eachGlobal(func(_, near, far int32) {
		l.between[near/l.size*l.count+far/l.size] = sent[near/l.size] * received[far/l.size]
		ahead[near] += received[far/l.size]
		behind[near] += sent[far/l.size]
	})
	allSent, allReceived := demand.Total(sent), demand.Total(received)
	for r := range int32(len(from)) {
		if from[r] == 0 && to[r] == 0 {
			continue
		}
		group := r / l.size
		l.leaving[r], l.entering[r] = from[r]*(allReceived-received[group]), to[r]*(allSent-sent[group])
		for other := group * l.size; other < (group+1)*l.size; other++ {
			l.addInside(r, other, float64(from[r]*to[other]))
			if other%l.size >= l.leaves {
				l.addLocal(r, other, float64(from[r]*ahead[other]*l.direct))
				l.addLocal(other, r, float64(to[r]*behind[other]*l.direct))
			}
		}
	}
}

func (l *groupLoader) byGroup(values []float64) []float64 {
	sums := make([]float64, l.count)
	for group := range l.count {
		sums[group] = demand.Total(values[group*l.size:][:l.size])
	}
	return sums
}

// spreadOverSpines routes the flows between leaves of one group.
func (l *groupLoader) spreadOverSpines() {
	spines := float64(l.size - l.leaves)
	for first := int32(0); first < l.count*l.size; first += l.size {
		for leaf := first; leaf < first+l.leaves; leaf++ {
			for spine := first + l.leaves; spine < first+l.size; spine++ {
				l.addLocal(leaf, spine, l.sentInside[leaf]/spines)
				l.addLocal(spine, leaf, l.receivedInside[leaf]/spines)
			}
		}
	}
}

// addDetours sends every flow between groups over all links of both. The direct route has been taken off already.
func (l *groupLoader) addDetours(b work.Budget) error {
	each := -l.direct
	leaving, entering := l.byGroup(l.leaving), l.byGroup(l.entering)
	globals := make([]float64, l.g.Routers())
	l.eachGlobal(func(c, near, far int32) {
		from, to := near/l.size, far/l.size
		direct := l.between[from*l.count+to]
		l.load[c] = (leaving[from] - direct + (entering[to] - direct)) * each
		globals[near]++
	})
	newLanded := func() []float64 { return make([]float64, l.size*l.count) }
	_, err := work.Each(b, int(l.count), newLanded, func(landed []float64, item int) {
		group := int32(item)
		for r := group * l.size; r < (group+1)*l.size; r++ {
			for other := group * l.size; other < (group+1)*l.size; other++ {
				l.addLocal(r, other, float64((float64(l.leaving[r]*globals[other])+float64(globals[r]*l.entering[other]))*each))
			}
		}
		l.addTransit(group, landed, each/float64(l.trunk))
	})
	return err
}

// addTransit loads a group with the flows that pass through it. Landed is room for the flow from each of its routers to each group.
func (l *groupLoader) addTransit(group int32, landed []float64, share float64) {
	clear(landed)
	first := group * l.size
	for from := range l.count {
		if from != group {
			for _, landing := range l.ports(group, from) {
				floats.Add(landed[(landing-first)*l.count:][:l.count], l.between[from*l.count:][:l.count])
			}
		}
	}
	for to := range l.count {
		if to != group {
			for _, gateway := range l.ports(group, to) {
				for place := range l.size {
					l.addLocal(first+place, gateway, float64(landed[place*l.count+to]*share))
				}
			}
		}
	}
}
