// Proof and witness by orbits of channels, for shortest paths whose classes count hops, in a network with switches.
//
// A switch is a router without endpoints. A packet approaches a receiver if it can get there through switches alone.
//
// Lemma. Any start of a shortest path is one too. So whatever a packet holds and asks for, another holds and asks for
// that has come the same way, and approaches its destination. That one has no more choices. Symmetries keep shortest
// paths, so the approaches to one receiver of each orbit show all waits, with each channel named by its orbit. If those
// have ranks, so have the channels. If they hold a witness, each channel of its orbits has a packet that waits only
// for such channels, and these are a witness.
//
// It serves for two legs as frontiers.go does: each second leg follows the longest first leg there is.
//
// Assumptions, and where each is enforced:
//   - Routes are shortest paths that count their hops: routing.CountsHops.
//   - All packets arrive: this runs only to improve on a proof by hop count or by legs.
//   - With detours, the routers with endpoints are all vias: settleByOrbits.

package deadlock

import (
	"slices"
)

// approaches finds the waits of the packets that approach one receiver after another.
type approaches struct {
	*subject
	orbitOf []int32
	// headStart has the most hops made before a leg starts at each router, or nowhere if none does.
	headStart []int32
	// made has the most hops with which a packet for the present receiver gets to each router, and origin where its leg starts.
	made, origin []int32
	// approaching marks the routers at which a packet approaches it.
	approaching []bool
}

// approach is a packet that has made so many hops before the one that it holds. wanted is shared, and must not be changed.
type approach struct {
	held, made, origin int32
	wanted             []int32
}

func (s *subject) settleByOrbits(b *bounds) {
	vias, least := s.vias(), 1
	if len(vias) > 0 {
		least = b.longest + 1
	}
	if b.safe < least || len(s.receivers()) == s.g.Routers() || len(vias) > 0 && (len(vias) != len(s.senders()) || len(vias) != len(s.receivers())) {
		return
	}
	firsts := slices.DeleteFunc(slices.Clone(s.g.Orbits().First), func(router int32) bool { return s.g.Receivers[router] == 0 })
	allowance := s.share(100)
	if len(s.g.Symmetries) > 0 {
		allowance = s.share(2)
	}
	if allowance -= float64(channelOperations * s.g.Channels() * (2*len(firsts) + 3*len(s.g.Symmetries))); allowance < 0 {
		return
	}
	a := s.newApproaches(firsts)
	if a == nil {
		return
	}
	record := a.byOrbit(firsts, allowance)
	if record == nil {
		return
	}
	unsafe := highest(b.unsafe, b.safe-1, func(lanes int) bool { return record.fold(s.deal(lanes)).deadlocks() })
	b.refute(unsafe, func() *waits { return s.newApproaches(firsts).witness(record, unsafe) })
	lanes := 1 + highest(max(unsafe, least-1), b.safe-1, func(lanes int) bool {
		return !record.fold(s.deal(lanes)).dependencies().Acyclic(s.Context)
	})
	orbitOf := a.orbitOf
	b.prove(proof{safe: lanes, method: BySymmetry, ranks: func() ranking {
		ranks := record.fold(s.deal(lanes)).ranking(s.Context, 0)
		if ranks.of == nil {
			return ranking{}
		}
		return rankByHops(lanes, ranks.limit, func(channel int32) int64 { return ranks.of(orbitOf[channel], int32(lanes-1)) })
	}})
}

// newApproaches takes the first receiver of each orbit. It returns nil if the context has ended.
func (s *subject) newApproaches(firsts []int32) *approaches {
	orbitOf, _, err := s.g.ChannelOrbits(s.Context, s.g.Symmetries)
	if err != nil {
		return nil
	}
	n := s.g.Routers()
	a := &approaches{
		subject: s, orbitOf: orbitOf, headStart: slices.Repeat([]int32{nowhere}, n),
		made: make([]int32, n), origin: make([]int32, n), approaching: make([]bool, n),
	}
	orbits := s.g.Orbits()
	longestInto := make([]int32, len(orbits.First))
	for i := 0; i < len(firsts) && len(s.vias()) > 0 && s.Context.Err() == nil; i++ {
		_, longestInto[orbits.Of[firsts[i]]] = s.farthestSender(firsts[i])
	}
	for _, router := range s.senders() {
		a.headStart[router] = longestInto[orbits.Of[router]]
	}
	return a
}

// farthestSender returns the one with the most hops to a router.
func (s *subject) farthestSender(router int32) (sender, hops int32) {
	distance, order := s.g.Backward().HopsFrom(router)
	sender = s.withEndpoints(order, s.g.Senders, 0)[0]
	return sender, distance[sender]
}

// byOrbit records the waits with each channel named by its orbit. It returns nil if they take more than the allowance.
func (a *approaches) byOrbit(receivers []int32, allowance float64) *waits {
	w := newWaits()
	var members []int32
	for _, receiver := range receivers {
		a.each(receiver, func(p approach) {
			members = members[:0]
			for _, channel := range p.wanted {
				members = append(members, w.number(vertex{a.orbitOf[channel], p.made + 1}))
			}
			w.add(hold{w.number(vertex{a.orbitOf[p.held], p.made}), w.choice(members, false), journey{destination: receiver}})
		})
		if float64(lookOperations*w.lookups+wordOperations*w.size()) > allowance || a.Context.Err() != nil {
			return nil
		}
	}
	return w
}

// each visits, for every channel that a packet can hold as it approaches a receiver, the one that has come farthest.
func (a *approaches) each(receiver int32, visit func(approach)) {
	g, back, incoming := a.g, a.g.Backward(), a.g.Incoming()
	hops, order := back.HopsFrom(receiver)
	a.comeFarthest(hops, order)
	clear(a.approaching)
	a.approaching[receiver] = true
	for queue := []int32{receiver}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		var wanted []int32
		for i, next := range g.Neighbours(at) {
			if at != receiver && hops[next] == hops[at]-1 {
				wanted = append(wanted, g.Offsets[at]+int32(i))
			}
		}
		for i, from := range back.Neighbours(at) {
			if hops[from] != hops[at]+1 {
				continue
			}
			if at != receiver && a.made[from] != nowhere {
				visit(approach{incoming[int(back.Offsets[at])+i], a.made[from], a.origin[from], wanted})
			}
			if !a.approaching[from] && (at == receiver || g.Receivers[at] == 0) {
				a.approaching[from] = true
				queue = append(queue, from)
			}
		}
	}
}

// comeFarthest fills made and origin, from the farthest routers in.
func (a *approaches) comeFarthest(hops, order []int32) {
	copy(a.made, a.headStart)
	for router := range a.origin {
		a.origin[router] = int32(router)
	}
	for _, at := range slices.Backward(order[1:]) {
		made, nearer := a.made[at], hops[at]-1
		if made == nowhere {
			continue
		}
		for _, next := range a.g.Neighbours(at) {
			if hops[next] == nearer && a.made[next] <= made {
				a.made[next], a.origin[next] = made+1, a.origin[at]
			}
		}
	}
}
