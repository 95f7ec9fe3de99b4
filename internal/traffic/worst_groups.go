// The worst case of a dragonfly or a Megafly. A global channel serves whole groups.
// A local one serves its own two routers, and the groups that their global links
// reach. Groups with equally many links to each of the two are of one kind, so a
// matching has a handful of kinds, and channels with the same kinds form one class.
// All groups are alike, so the first stands for them.

package traffic

import (
	"cmp"
	"encoding/binary"
	"slices"

	"toposweep/internal/graph"
	"toposweep/internal/matching"
	"toposweep/internal/work"
)

// groupTargets has class 0 for the global channels.
type groupTargets struct {
	g                          *graph.Graph
	count, size, leaves, trunk int32
	// perRouter and perGroup count endpoints.
	perRouter, perGroup int64
	// third is the chance that a detour goes by way of one given group, or 0 if there are no such detours.
	third float64
	// kinds has those of each class of local channels.
	kinds [][]groupKind
}

// groupKind is so many groups, with so many links each to a local channel's tail and to its head.
type groupKind struct{ toTail, toHead, groups int32 }

// spoke is the links between one router and one other group.
type spoke struct{ group, links int32 }

func attackGroups(g *graph.Graph, byThirdGroup bool) (*targets, error) {
	groups := g.Groups
	t := &groupTargets{
		g: g, count: int32(groups.Count), size: int32(groups.Size), leaves: int32(groups.Leaves), trunk: int32(groups.Trunk),
		perRouter: int64(g.Senders[0]), perGroup: int64(g.Endpoints() / groups.Count), kinds: [][]groupKind{nil},
	}
	if !t.groupsAreAlike() {
		return nil, errUnfit
	}
	if byThirdGroup {
		t.third = 1 / float64(groups.Count-2)
	}
	return &targets{classOf: t.classify(), classes: len(t.kinds), worst: t.worst, aim: t.aim}, nil
}

// groupsAreAlike checks that symmetries take the first group to every other, and that its leaves are equally full.
func (t *groupTargets) groupsAreAlike() bool {
	regroups := slices.DeleteFunc(slices.Clone(t.g.Symmetries), func(s graph.Symmetry) bool { return s.Kind != graph.Regroup })
	holders := t.g.Senders[:cmp.Or(t.leaves, t.size)]
	return orbitSize(regroups, 0, int(t.count)) == int(t.count) && slices.Min(holders) == slices.Max(holders)
}

// spokes lists a router's links to other groups, by ascending group.
func (t *groupTargets) spokes(router int32) []spoke {
	var spokes []spoke
	for _, far := range t.g.Neighbours(router) {
		group := far / t.size
		if group == router/t.size {
			continue
		}
		if len(spokes) == 0 || spokes[len(spokes)-1].group != group {
			spokes = append(spokes, spoke{group: group})
		}
		spokes[len(spokes)-1].links++
	}
	return spokes
}

// eachLinked visits the groups that have links to a channel's tail or head.
func eachLinked(tail, head []spoke, visit func(group int32, kind groupKind)) {
	for len(tail) > 0 || len(head) > 0 {
		inTail := len(head) == 0 || len(tail) > 0 && tail[0].group <= head[0].group
		inHead := len(tail) == 0 || len(head) > 0 && head[0].group <= tail[0].group
		group, kind := int32(0), groupKind{groups: 1}
		if inTail {
			group, kind.toTail, tail = tail[0].group, tail[0].links, tail[1:]
		}
		if inHead {
			group, kind.toHead, head = head[0].group, head[0].links, head[1:]
		}
		visit(group, kind)
	}
}

// kindsOf tallies the other groups. The first kind is that with no link to either router.
func (t *groupTargets) kindsOf(kinds []groupKind, tail, head []spoke) []groupKind {
	kinds = append(kinds, groupKind{groups: t.count - 1})
	eachLinked(tail, head, func(_ int32, kind groupKind) {
		kinds[0].groups--
		known := slices.IndexFunc(kinds, func(k groupKind) bool { return k.toTail == kind.toTail && k.toHead == kind.toHead })
		if known < 0 {
			kinds = append(kinds, kind)
		} else {
			kinds[known].groups++
		}
	})
	slices.SortFunc(kinds, func(a, b groupKind) int { return int(cmp.Or(a.toTail-b.toTail, a.toHead-b.toHead)) })
	return kinds
}

func (t *groupTargets) classify() []int32 {
	spokes := make([][]spoke, t.size)
	for r := range t.size {
		spokes[r] = t.spokes(r)
	}
	between := make([]int32, t.size*t.size)
	var kinds []groupKind
	known := map[string]int32{}
	var key []byte
	for from := range t.size {
		for _, to := range t.g.Neighbours(from) {
			if to >= t.size {
				break
			}
			kinds = t.kindsOf(kinds[:0], spokes[from], spokes[to])
			key = appendKinds(key[:0], kinds)
			if known[string(key)] == 0 {
				known[string(key)] = int32(len(t.kinds))
				t.kinds = append(t.kinds, slices.Clone(kinds))
			}
			between[from*t.size+to] = known[string(key)]
		}
	}
	classOf := make([]int32, t.g.Channels())
	for from := range int32(t.g.Routers()) {
		first := from - from%t.size
		for c := t.g.Offsets[from]; c < t.g.Offsets[from+1]; c++ {
			if place := t.g.Targets[c] - first; place >= 0 && place < t.size {
				classOf[c] = between[(from-first)*t.size+place]
			}
		}
	}
	return classOf
}

func appendKinds(key []byte, kinds []groupKind) []byte {
	for _, k := range kinds {
		for _, number := range [...]int32{k.toTail, k.toHead, k.groups} {
			key = binary.AppendUvarint(key, uint64(number))
		}
	}
	return key
}

// groupGame is a matching problem whose weights mix the direct route and the detour.
type groupGame struct {
	supply, capacity []int64
	weight           func(sender, receiver int32) mixed
}

func (game groupGame) solve(share float64) (load mixed, matches []matching.Match) {
	var problem matching.Problem
	var solver matching.Solver
	for _, supply := range game.supply {
		problem.AddSender(supply)
	}
	for receiver, capacity := range game.capacity {
		problem.AddReceiver(capacity)
		for sender := range int32(len(game.supply)) {
			problem.Join(sender, game.weight(sender, int32(receiver)).at(share))
		}
	}
	solver.Solve(&problem)
	matches = solver.Matches()
	for _, m := range matches {
		weight := game.weight(m.Sender, m.Receiver)
		load.direct += float64(float64(m.Units) * weight.direct)
		load.detour += float64(float64(m.Units) * weight.detour)
	}
	return load, matches
}

// weigh takes a pair's shares of a channel in links, of which a trunk makes a whole.
func (t *groupTargets) weigh(direct, byThirdGroups float64) mixed {
	direct /= float64(t.trunk)
	if t.third == 0 {
		return mixed{direct, direct}
	}
	return mixed{direct, byThirdGroups * t.third / float64(t.trunk)}
}

// globalGame has kind 0 for the group at the channel's own end, and 1 for those at neither end.
func (t *groupTargets) globalGame() groupGame {
	endpoints := []int64{t.perGroup, t.perGroup * int64(t.count-2)}
	return groupGame{endpoints, endpoints, func(sender, receiver int32) mixed {
		switch sender + receiver {
		case 0:
			return t.weigh(1, 0)
		case 1:
			return t.weigh(0, 1)
		}
		return mixed{}
	}}
}

// localGame has the kinds of other groups, and then the endpoints inside the channel's own group that can use it.
// Those are its tail's and its head's, or in a Megafly those of its leaf and of all other leaves.
func (t *groupTargets) localGame(kinds []groupKind) groupGame {
	var endpoints []int64
	var atTail, atHead int32
	for _, k := range kinds {
		endpoints = append(endpoints, int64(k.groups)*t.perGroup)
		atTail, atHead = atTail+k.groups*k.toTail, atHead+k.groups*k.toHead
	}
	inside, senders, receivers, ways := int32(len(kinds)), t.perRouter, t.perRouter, 1.0
	if t.leaves > 0 {
		ways = float64(t.size - t.leaves)
		if atTail > 0 {
			senders = t.perGroup - t.perRouter
		} else {
			receivers = t.perGroup - t.perRouter
		}
	}
	return groupGame{append(slices.Clone(endpoints), senders), append(endpoints, receivers), func(sender, receiver int32) mixed {
		switch {
		case sender == inside && receiver == inside:
			return mixed{1 / ways, 1 / ways}
		case sender == inside:
			return t.weigh(float64(kinds[receiver].toHead), float64(atHead-kinds[receiver].toHead))
		case receiver == inside:
			return t.weigh(float64(kinds[sender].toTail), float64(atTail-kinds[sender].toTail))
		case sender == receiver && kinds[sender].groups == 1:
			return mixed{} // flow inside a group stays there
		}
		return t.weigh(0, float64(kinds[sender].toTail)*float64(kinds[receiver].toHead)/float64(t.trunk))
	}}
}

func (t *groupTargets) worst(_ work.Budget, share float64, score scoring) (strike, error) {
	worst := unbeaten
	for class, kinds := range t.kinds {
		game := t.globalGame()
		if class > 0 {
			game = t.localGame(kinds)
		}
		load, _ := game.solve(t.ownShare(share))
		worst.consider(int32(class), load, score)
	}
	return worst, nil
}

// ownShare is the share that detours by way of a third group. Those by way of any router are added later.
func (t *groupTargets) ownShare(share float64) float64 {
	if t.third == 0 {
		return 0
	}
	return share
}

func (t *groupTargets) aim(_ work.Budget, channel int32, share float64) (pairing, error) {
	tail, head := t.g.Sources()[channel], t.g.Targets[channel]
	if tail/t.size == head/t.size {
		return t.aimLocal(tail, head, t.ownShare(share)), nil
	}
	kindFrom := func(own, other int32) func(int32) int32 {
		return func(r int32) int32 {
			switch r / t.size {
			case own / t.size:
				return 0
			case other / t.size:
				return nobody
			}
			return 1
		}
	}
	_, matches := t.globalGame().solve(t.ownShare(share))
	return pairRouters(t.g, kindFrom(tail, head), kindFrom(head, tail), matches), nil
}

// aimLocal makes each linked group a kind of its own, so that none is matched with itself.
func (t *groupTargets) aimLocal(tail, head int32, share float64) pairing {
	kinds, kindOf := []groupKind{{groups: t.count - 1}}, make([]int32, t.count)
	eachLinked(t.spokes(tail), t.spokes(head), func(group int32, kind groupKind) {
		kinds[0].groups--
		kindOf[group], kinds = int32(len(kinds)), append(kinds, kind)
	})
	kindFrom := func(own, other int32) func(int32) int32 {
		isSpine := t.leaves > 0 && own%t.size >= t.leaves
		return func(r int32) int32 {
			switch {
			case r/t.size != own/t.size:
				return kindOf[r/t.size]
			case r == own, isSpine && r != other:
				return int32(len(kinds))
			}
			return nobody
		}
	}
	_, matches := t.localGame(kinds).solve(share)
	return pairRouters(t.g, kindFrom(tail, head), kindFrom(head, tail), matches)
}
