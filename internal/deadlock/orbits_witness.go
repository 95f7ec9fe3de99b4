// A small witness, from one whose channels are named by their orbits: see orbits.go.
//
// It starts from one channel, and gives each channel that a packet waits for a packet of its own. A new
// destination takes a search, so those at hand are tried first, and then the lowest that will do. That draws
// the packets into one corner of the network, where they soon wait for each other.

package deadlock

import (
	"cmp"
	"slices"

	"toposweep/internal/routing"
)

// knotting is a witness in the making.
type knotting struct {
	*approaches
	lanes int
	// receiverKinds has, for each orbit of channels in the witness, orbits of routers that its packets may be for.
	receiverKinds map[int32][]int32
	// packets has one for each channel that has any among those for the receivers searched so far.
	packets  map[int32]stuckPacket
	searched map[int32]bool
	// sources remembers the farthest sender of each via.
	sources map[int32]int32
}

type stuckPacket struct {
	approach
	destination int32
}

// witness returns real packets that deadlock with so many lanes, given that those of a record by orbits do.
func (a *approaches) witness(byOrbit *waits, lanes int) *waits {
	w := newWaits()
	if a == nil {
		return w
	}
	k := &knotting{a, lanes, map[int32][]int32{}, map[int32]stuckPacket{}, map[int32]bool{}, map[int32]int32{}}
	stuck, _ := byOrbit.fold(a.deal(lanes)).blocked(anyChoices)
	for i, h := range byOrbit.holds {
		if held := byOrbit.vertices[h.vertex]; stuck[i] && int(held.class) >= lanes-1 {
			k.receiverKinds[held.channel] = append(k.receiverKinds[held.channel], a.g.Orbits().Of[h.destination])
		}
	}
	start := int32(slices.IndexFunc(a.orbitOf, func(orbit int32) bool { return k.receiverKinds[orbit] != nil }))
	queued := map[int32]bool{start: true}
	for queue := []int32{start}; len(queue) > 0; queue = queue[1:] {
		p, found := k.packetOn(queue[0])
		if !found {
			break // the audit then finds that there is no witness
		}
		var wanted []int32
		for _, channel := range p.wanted {
			wanted = append(wanted, w.number(vertex{channel, p.made + 1}))
			if !queued[channel] {
				queued[channel] = true
				queue = append(queue, channel)
			}
		}
		w.add(hold{w.number(vertex{p.held, p.made}), w.choice(wanted, false), k.journeyOf(p)})
	}
	return w
}

func (k *knotting) packetOn(channel int32) (stuckPacket, bool) {
	if p, found := k.packets[channel]; found {
		return p, true
	}
	for _, receiver := range k.receiversAfter(channel) {
		if k.Context.Err() != nil {
			break
		}
		k.searched[receiver] = true
		k.each(receiver, func(p approach) {
			_, taken := k.packets[p.held]
			if !taken && int(p.made) >= k.lanes-1 && !slices.ContainsFunc(p.wanted, k.isOutside) {
				k.packets[p.held] = stuckPacket{p, receiver}
			}
		})
		if p, found := k.packets[channel]; found {
			return p, true
		}
	}
	return stuckPacket{}, false
}

func (k *knotting) isOutside(channel int32) bool { return k.receiverKinds[k.orbitOf[channel]] == nil }

// receiversAfter lists those, not yet searched, that a packet on a channel may approach.
// The lowest of each orbit and distance come first, since the others are likely to do no better.
func (k *knotting) receiversAfter(channel int32) []int32 {
	type kind struct{ orbit, hops int32 }
	head, orbits := k.g.Targets[channel], k.g.Orbits()
	hops := map[int32]int32{head: 0}
	var receivers []int32
	for queue := []int32{head}; len(queue) > 0; queue = queue[1:] {
		for _, next := range k.g.Neighbours(queue[0]) {
			if _, reached := hops[next]; reached {
				continue
			}
			hops[next] = hops[queue[0]] + 1
			if k.g.Receivers[next] == 0 {
				queue = append(queue, next)
			} else if !k.searched[next] && slices.Contains(k.receiverKinds[k.orbitOf[channel]], orbits.Of[next]) {
				receivers = append(receivers, next)
			}
		}
	}
	slices.Sort(receivers)
	lowerAlike, counts := map[int32]int{}, map[kind]int{}
	for _, receiver := range receivers {
		own := kind{orbits.Of[receiver], hops[receiver]}
		lowerAlike[receiver] = counts[own]
		counts[own]++
	}
	slices.SortStableFunc(receivers, func(a, b int32) int { return cmp.Compare(lowerAlike[a], lowerAlike[b]) })
	return receivers
}

func (k *knotting) journeyOf(p stuckPacket) journey {
	if k.headStart[p.origin] == 0 {
		return journey{source: p.origin, via: routing.None, destination: p.destination}
	}
	if _, known := k.sources[p.origin]; !known {
		k.sources[p.origin], _ = k.farthestSender(p.origin)
	}
	return journey{source: k.sources[p.origin], via: p.origin, destination: p.destination}
}
