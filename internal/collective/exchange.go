// In an all-to-all every pair of ranks has a flow, which is too many to list: 1.7 x 10^10
// among 131,072. So the flows are kept as blocks, in which each of some senders sends to
// each of some receivers. blocks.go hands those to the routing.

package collective

import "slices"

// block is the flows of one group to its members on one rail, but for those within a domain.
type block struct {
	// senders holds each member's gateway to that rail, ascending. One may come several times.
	senders, receivers []int32
}

// exchangeCounts is room to count a group's members, and a block's receivers, by domain. It is all 0 between uses.
type exchangeCounts struct{ members, receivers []int32 }

// exchange has each member send an amount to every other. A flow first crosses its domain to the receiver's rail, of so many.
func (f *flows) exchange(group []int32, amount float64, rails int) {
	if f.counts.members == nil {
		f.counts = exchangeCounts{make([]int32, len(f.alive)), make([]int32, len(f.alive))}
	}
	members := f.counts.members
	f.tally(members, group, 1)
	byRail := make([][]int32, rails)
	for _, e := range group {
		near, far := float64(members[f.domain[e]]-1), float64(int32(len(group))-members[f.domain[e]])
		f.sentInDomain[e] += float64(near * amount)
		f.receivedInDomain[e] += float64(near * amount)
		f.received[e] += float64(far * amount)
		f.offered += float64(far * amount)
		f.squares += float64(far * amount * amount)
		if far > 0 {
			rail := int(f.place[e]) % rails
			byRail[rail] = append(byRail[rail], e)
		}
	}
	f.tally(members, group, -1)
	for _, receivers := range byRail {
		if len(receivers) > 0 {
			f.addBlock(group, receivers, amount, rails)
		}
	}
}

func (f *flows) tally(byDomain, endpoints []int32, change int32) {
	for _, e := range endpoints {
		byDomain[f.domain[e]] += change
	}
}

func (f *flows) addBlock(group, receivers []int32, amount float64, rails int) {
	near := f.counts.receivers
	f.tally(near, receivers, 1)
	senders := make([]int32, len(group))
	for i, e := range group {
		senders[i] = f.gateway(e, receivers[0], rails)
		if far := int32(len(receivers)) - near[f.domain[e]]; far > 0 {
			f.relay(e, senders[i], float64(far)*amount)
			f.sent[senders[i]] += float64(float64(far) * amount)
		}
	}
	f.tally(near, receivers, -1)
	slices.Sort(senders)
	rail := f.railOf(receivers[0])
	rail.blocks, rail.perPair = append(rail.blocks, block{senders, receivers}), amount
}
