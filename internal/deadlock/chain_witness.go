// A witness where a kind of message shares its one VC with its answer.
//
// Lemma. Let two endpoints send each other that kind, along all of their routes, with one
// message in each channel. A message on its way waits for channels that hold others. One that has arrived
// waits to be answered, and the answer needs the first channels of the way back, which are as full.
//
// Where no route between two endpoints takes a channel, their own links close the circle.
// The assumptions are those of witness.go, and every packet here comes from Next.

package deadlock

import (
	"slices"

	"toposweep/internal/routing"
)

// The values of Lane.Channel for the first endpoint's own links.
const (
	Injection = -2 - iota
	Ejection
)

// maxLaunches is more than a packet has in any routes that can be exported.
const maxLaunches = 256

// crowd is the messages between two endpoints, one in each channel that they take.
type crowd struct {
	*subject
	endpoints [2]int32
	members   []member
	// holder has the member in each channel.
	holder map[int32]int
	goals  map[int32]*routing.Goal
}

// member is a message in a channel. sender is an index into the crowd's endpoints, and wanted has members.
type member struct {
	routing.Hop
	sender int
	via    int32
	wanted []int
}

// waitingForAnswers returns a witness in one VC, of one kind of message.
func (s *subject) waitingForAnswers(vc int32, kind int) (cycle, others []Blocked) {
	c := &crowd{subject: s, endpoints: [2]int32{0, s.neighbourOf(0)}, holder: map[int32]int{}, goals: map[int32]*routing.Goal{}}
	if !c.gather() {
		router := s.g.SendAt[0]
		own := Blocked{Lane: Lane{Injection, vc}, Source: router, Via: routing.None, Destination: s.g.ReceiveAt[0], Kind: kind}
		arrived := own
		arrived.Channel, arrived.Arrived = Ejection, true
		return []Blocked{own, arrived}, nil
	}
	// Each member waits for some other, so following the first of those ends on a cycle.
	var order []int
	placeOf, at := map[int]int{}, 0
	for ; placeOf[at] == 0; at = c.members[at].wanted[0] {
		order = append(order, at)
		placeOf[at] = len(order)
	}
	order = order[placeOf[at]-1:]
	onCycle, taken := len(order), map[int]bool{}
	for _, m := range order {
		taken[m] = true
	}
	var packets []Blocked
	for i := 0; i < len(order); i++ {
		m := c.members[order[i]]
		source, destination, endpoint := c.ends(m.sender)
		packets = append(packets, Blocked{Lane{m.Channel, vc}, source, m.via, destination, endpoint, kind, m.Arrived(destination)})
		for _, next := range m.wanted {
			if !taken[next] {
				taken[next] = true
				order = append(order, next)
			}
		}
	}
	return packets[:onCycle], packets[onCycle:]
}

// neighbourOf returns the last endpoint of the nearest router that an endpoint needs a channel to send to, or else itself.
func (s *subject) neighbourOf(endpoint int32) int32 {
	_, order := s.g.HopsFrom(s.g.SendAt[endpoint])
	nearest := slices.IndexFunc(order[1:], func(router int32) bool { return s.g.Receivers[router] > 0 })
	for other := int32(s.g.Endpoints()) - 1; nearest >= 0 && other >= 0; other-- {
		if s.g.ReceiveAt[other] == order[1+nearest] {
			return other
		}
	}
	return endpoint
}

// ends returns the routers between which one of the two endpoints sends, and the endpoint that it sends to.
func (c *crowd) ends(sender int) (source, destination, endpoint int32) {
	endpoint = c.endpoints[1-sender]
	return c.g.SendAt[c.endpoints[sender]], c.g.ReceiveAt[endpoint], endpoint
}

// gather fills the channels. It reports false if some message would have none to wait for.
func (c *crowd) gather() bool {
	first := [2][]int{c.launch(0), c.launch(1)}
	for i := 0; i < len(c.members); i++ {
		m := c.members[i]
		wanted := first[1-m.sender]
		if _, destination, _ := c.ends(m.sender); !m.Arrived(destination) {
			wanted = c.fill(m.Packet, m.sender, m.via)
		}
		if len(wanted) == 0 {
			return false
		}
		c.members[i].wanted = wanted
	}
	return len(c.members) > 0
}

// launch fills the channels that a new message waits for. One draw of a detour is enough, but exported
// routes do not tell an adaptive routing's draws apart, so there all of them are blocked.
func (c *crowd) launch(sender int) (wanted []int) {
	source, destination, _ := c.ends(sender)
	launches := c.traits.Launches(nil, source, destination)
	if !c.traits.Adaptive || len(launches) > maxLaunches {
		launches = launches[:min(1, len(launches))]
	}
	for _, packet := range launches {
		wanted = append(wanted, c.fill(packet, sender, packet.Via)...)
	}
	return wanted
}

// fill returns the members that a message waits for, and adds those that are missing.
func (c *crowd) fill(at routing.Packet, sender int, via int32) (wanted []int) {
	_, destination, endpoint := c.ends(sender)
	hops := c.hopsOf(c.goals, at, destination, endpoint)
	if !c.traits.Adaptive {
		hops = hops[:min(1, len(hops))]
	}
	for _, hop := range hops {
		if _, full := c.holder[hop.Channel]; !full {
			c.holder[hop.Channel] = len(c.members)
			c.members = append(c.members, member{Hop: hop, sender: sender, via: via})
		}
		wanted = append(wanted, c.holder[hop.Channel])
	}
	return wanted
}

// hopsOf returns the hops open to a packet, and keeps the goal that it aims for them.
func (s *subject) hopsOf(goals map[int32]*routing.Goal, at routing.Packet, destination, endpoint int32) []routing.Hop {
	target := at.Target(destination)
	goal := goals[target]
	if goal == nil {
		goal = new(routing.Goal)
		s.r.Aim(goal, target)
		goals[target] = goal
	}
	s.traits.Address(goal, endpoint)
	return s.r.Next(nil, at, goal)
}
