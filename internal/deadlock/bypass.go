// Proof by bypasses, for a routing.Bypassing.
//
// Lemma. A route climbs out of a pocket, makes passages, and descends into a pocket. A
// passage is a straight hop, or a bypass of a gap. Each ends further along the packet's
// ideal route, so the packet arrives. That route is in dimension order, so the passage
// after one that ends in a heading starts in the same heading or along a later axis. It is
// not a gap in the same heading after another, and no heading takes its wrap link twice.
// The graph of all dependencies within passages, and between any two that may
// follow each other so, contains the true one. It is built here, and searched for a cycle.
//
// Assumptions, and where each is enforced:
//   - A packet takes the passages of its ideal route, by the moves that are followed here: bypass.Plan.Next.
//   - Every router with endpoints is in the core or hangs from it: checkPockets.
//   - Every gap has a bypass: checkGaps, which lists them from the open hops alone.
//   - A passage takes live channels to its end, and remembers no wrap link that its ideal route lacks: follow.

package deadlock

import (
	"slices"

	"toposweep/internal/bypass"
	"toposweep/internal/depgraph"
	"toposweep/internal/routing"
)

// passages lists the dependencies of a plan.
type passages struct {
	*subject
	part *routing.Bypassing
	plan *bypass.Plan
	// gapsFrom has the gaps that start at each router, and children the pockets' routers that hang from it.
	gapsFrom map[int32][]*bypass.Gap
	children map[int32][]int32
	// edges joins vertices, which are numbered by channel and then by class.
	edges  [][2]int32
	failed bool
}

func (s *subject) settleBypassing(b *bounds, part *routing.Bypassing) {
	plan := part.Plan
	if slices.ContainsFunc(s.senders(), func(router int32) bool { return plan.Gate[s.g.InWhole(router)] == bypass.None }) {
		b.fault = disconnected
		return
	}
	const operationsPerTurn, maxTurns = 30, 1 << 30
	turns := float64(s.g.Channels()) * float64(len(plan.Grid)*s.traits.Classes)
	if !s.Allows(operationsPerTurn*turns) || turns > maxTurns {
		return
	}
	p := &passages{subject: s, part: part, plan: plan, gapsFrom: map[int32][]*bypass.Gap{}, children: map[int32][]int32{}}
	p.checkPockets()
	p.checkGaps()
	if p.failed {
		return
	}
	p.addPockets()
	p.addPassages()
	if p.failed {
		return
	}
	edges := p.edges
	cyclic := highest(0, s.traits.Classes, func(lanes int) bool { return !s.foldEdges(edges, lanes).Acyclic(s.Context) })
	if lanes := cyclic + 1; lanes <= s.traits.Classes {
		b.prove(proof{safe: lanes, method: ByBypasses, ranks: func() ranking {
			ranks, acyclic := s.foldEdges(edges, lanes).Ranks(s.Context)
			if !acyclic {
				return ranking{}
			}
			return ranking{limit: int64(len(ranks)), of: func(channel, lane int32) int64 { return int64(ranks[channel*int32(lanes)+lane]) }}
		}})
	}
}

// foldEdges returns the graph in which classes share so many lanes.
func (s *subject) foldEdges(edges [][2]int32, lanes int) depgraph.Graph {
	classes, dealt := int32(s.traits.Classes), s.deal(lanes)
	node := func(vertex int32) int32 { return vertex/classes*int32(lanes) + dealt.Of(vertex%classes) }
	return depgraph.Gather(s.g.Channels()*lanes, func(add func(from, to int32)) {
		for _, edge := range edges {
			add(node(edge[0]), node(edge[1]))
		}
	}).Graph()
}

// checkPockets requires that each pocket's router comes after its parent, and has its gate.
func (p *passages) checkPockets() {
	hung := map[int32]bool{}
	for _, router := range p.plan.Pockets {
		parent := p.plan.Parent[router]
		p.require((hung[parent] || p.plan.InCore(parent)) && !hung[router] && p.plan.Gate[router] == p.plan.Gate[parent])
		hung[router] = true
		p.children[parent] = append(p.children[parent], router)
	}
	for router, gate := range p.plan.Gate {
		p.require(gate == bypass.None || p.plan.InCore(int32(router)) || hung[int32(router)])
	}
}

func (p *passages) checkGaps() {
	p.plan.EachGap(false, func(ends bypass.Ends, _ float64) bool {
		gap := p.plan.Find(ends)
		p.require(gap != nil && gap.Ends == ends && len(gap.Bypasses) > 0)
		p.gapsFrom[ends.From] = append(p.gapsFrom[ends.From], gap)
		return !p.failed
	})
}

func (p *passages) require(condition bool) { p.failed = p.failed || !condition }

// vertex returns that of a move from a router.
func (p *passages) vertex(router int32, move bypass.Move) int32 {
	channel := p.part.Channel(router, move.To)
	p.require(channel != routing.None && int(move.Class) < p.traits.Classes)
	return channel*int32(p.traits.Classes) + move.Class
}

func (p *passages) depend(held, wanted int32) { p.edges = append(p.edges, [2]int32{held, wanted}) }

func (p *passages) addPockets() {
	for _, router := range p.plan.Pockets {
		parent := p.plan.Parent[router]
		up, down := p.vertex(router, bypass.Move{To: parent}), p.vertex(parent, bypass.Move{To: router})
		p.addDescents(down, router, bypass.None)
		p.addDescents(up, parent, router)
		if p.plan.InCore(parent) {
			p.addStarts(up, parent, 0, 0)
		} else {
			p.depend(up, p.vertex(parent, bypass.Move{To: p.plan.Parent[parent]}))
		}
	}
}

// addDescents lets a packet go down to any of a router's children but one.
func (p *passages) addDescents(held, router, but int32) {
	for _, child := range p.children[router] {
		if child != but {
			p.depend(held, p.vertex(router, bypass.Move{To: child}))
		}
	}
}

// addPassages follows each passage, for a packet before its heading's wrap link and for one past it.
func (p *passages) addPassages() {
	for router := range int32(len(p.plan.Gate)) {
		p.require(router%(1<<14) != 0 || p.Context.Err() == nil)
		if p.failed {
			return
		}
		for h := range p.plan.Headings() {
			for _, past := range [...]bool{false, true} {
				if p.plan.InCore(router) && (!past || p.plan.Grid[h.Axis()].Ring) {
					p.eachPassage(router, h, past, func(ends bypass.Ends, first bypass.Move) { p.follow(ends, first, past) })
				}
			}
		}
	}
}

// eachPassage visits those that a packet may start in a heading, with their first moves.
func (p *passages) eachPassage(router int32, h bypass.Heading, past bool, visit func(ends bypass.Ends, first bypass.Move)) {
	if p.plan.Open(router, h) {
		to, wraps := p.plan.Step(router, h)
		if !past || !wraps {
			visit(bypass.Ends{From: router, To: to, First: h, Last: h}, p.plan.Straight(router, h, past))
		}
		return
	}
	for _, gap := range p.gapsFrom[router] {
		if gap.First != h || past && p.plan.Wraps(gap.Ends, h) {
			continue
		}
		for _, path := range gap.Bypasses {
			visit(gap.Ends, p.plan.Enter(gap, path, past))
		}
	}
}

// follow adds the dependencies within a passage, and from its last hop to whatever may come next.
func (p *passages) follow(ends bypass.Ends, move bypass.Move, past bool) {
	held := p.vertex(ends.From, move)
	for hops := 0; !p.failed; hops++ {
		next, inBypass := p.plan.Continue(move.To, move.Memory)
		if !inBypass {
			break
		}
		p.require(hops < p.g.Channels()*p.traits.Classes)
		wanted := p.vertex(move.To, next)
		p.depend(held, wanted)
		held, move = wanted, next
	}
	p.require(move.To == ends.To && p.plan.InCore(ends.To))
	if wrapped, remembers := move.Memory.PastWrap(); remembers && wrapped >= ends.Last {
		p.require(wrapped == ends.Last && (past && ends.First == ends.Last || p.plan.Wraps(ends, ends.Last)))
	}
	if p.failed {
		return
	}
	if p.plan.Open(ends.From, ends.First) || p.plan.Open(ends.To, ends.Last) {
		p.addStart(held, ends.To, ends.Last, move.Memory)
	}
	p.addStarts(held, ends.To, ends.Last.Axis()+1, move.Memory)
	p.addDescents(held, ends.To, bypass.None)
}

// addStarts lets a packet start a passage along any axis from one on.
func (p *passages) addStarts(held, router int32, axis int, memory bypass.Memory) {
	for h := range p.plan.Headings() {
		if h.Axis() >= axis {
			p.addStart(held, router, h, memory)
		}
	}
}

func (p *passages) addStart(held, router int32, h bypass.Heading, memory bypass.Memory) {
	wrapped, remembers := memory.PastWrap()
	p.eachPassage(router, h, remembers && wrapped == h, func(_ bypass.Ends, first bypass.Move) {
		p.depend(held, p.vertex(router, first))
	})
}
