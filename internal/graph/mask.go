package graph

import (
	"math"
	"math/rand/v2"
	"slices"

	"toposweep/internal/work"
)

// Dead stands in a Mask for a router that has no number, because it is dead.
const Dead = -1

// Mask ties a damaged network to the intact one. The damaged Graph holds only
// what is alive, in the intact order and numbered without gaps, so an engine that
// knows nothing of damage is right on it. Whatever belongs to the machine as it
// was built, such as its floor plan, price and coordinates, is read from Intact.
type Mask struct {
	Intact *Graph
	// Router, Channel and Endpoint give each survivor's number in Intact.
	Router, Channel, Endpoint []int32
	// Survivor gives each router of Intact its number in the damaged network, or Dead.
	Survivor []int32
	// KeepsNumbers says that users' files number the endpoints as Intact does, and not without gaps.
	KeepsNumbers bool
	// GuessedCable says that a list of the dead left open which of some parallel links it means.
	GuessedCable bool
}

// Damage marks routers, and the channels of links, as dead.
type Damage struct {
	g                 *Graph
	routers, channels []bool
}

// NewDamage returns a damage to g in which nothing is dead yet.
func NewDamage(g *Graph) *Damage {
	return &Damage{g: g, routers: make([]bool, g.Routers()), channels: make([]bool, g.Channels())}
}

// KillRouter marks a router, which takes its links and endpoints with it.
func (d *Damage) KillRouter(r int32) { d.routers[r] = true }

// KillLink marks the link that a channel belongs to.
func (d *Damage) KillLink(channel int32) {
	d.channels[channel] = true
	if !d.g.OneWay {
		d.channels[d.g.Incoming()[channel]] = true
	}
}

// Portion is the number of links or routers that make a share of them.
func Portion(share float64, of int64) int { return int(math.Round(share * float64(of))) }

// KillAtRandom marks so many links and routers. The two are drawn independently
// from the whole network. With one seed, a larger number kills all that a
// smaller one does, so a series of shares shows one network decaying.
func (d *Damage) KillAtRandom(links, routers int, seed uint64) {
	streams := work.Budget{Seed: seed}
	if links > 0 {
		drawn, link := choose(int(d.g.Links()), links, streams.Random("fail", 0)), 0
		d.g.EachLink(func(channel, _, _ int32) {
			if drawn[link] {
				d.KillLink(channel)
			}
			link++
		})
	}
	for r, drawn := range choose(d.g.Routers(), routers, streams.Random("fail_routers", 0)) {
		if drawn {
			d.KillRouter(int32(r))
		}
	}
}

// choose marks k of n things.
func choose(n, k int, random *rand.Rand) []bool {
	marked := make([]bool, n)
	for k > 0 {
		if i := random.IntN(n); !marked[i] {
			marked[i] = true
			k--
		}
	}
	return marked
}

// Apply returns what is left of the network, which may have no endpoint or no
// router. If the network was damaged already, the mask covers both damages.
func (d *Damage) Apply() *Graph {
	g := d.g
	mask := &Mask{Intact: g}
	for r, dead := range d.routers {
		if !dead {
			mask.Router = append(mask.Router, int32(r))
		}
	}
	mask.Survivor = inverse(mask.Router, g.Routers())

	rest := &Graph{Traits: g.Damaged(), Mask: mask}
	d.keepChannels(rest)
	d.keepEndpoints(rest)
	if g.Names != nil {
		rest.Names = Pick(g.Names, mask.Router)
	}
	if g.ChannelClass != nil {
		rest.ChannelClass = Pick(g.ChannelClass, mask.Channel)
	}
	if g.EndpointClass != nil {
		rest.EndpointClass = Pick(g.EndpointClass, mask.Endpoint)
	}
	survivors := mask.Router
	for _, rank := range g.Cuts {
		rest.Cuts = append(rest.Cuts, func(r int32) int64 { return rank(survivors[r]) })
	}
	if earlier := g.Mask; earlier != nil {
		mask.Intact = earlier.Intact
		mask.Router = Pick(earlier.Router, mask.Router)
		mask.Channel = Pick(earlier.Channel, mask.Channel)
		mask.Endpoint = Pick(earlier.Endpoint, mask.Endpoint)
		mask.Survivor = inverse(mask.Router, mask.Intact.Routers())
	}
	return rest
}

func (d *Damage) keepChannels(rest *Graph) {
	g, mask := d.g, rest.Mask
	rest.Offsets = make([]int32, 1, len(mask.Router)+1)
	rest.Targets = make([]int32, 0, g.Channels())
	mask.Channel = make([]int32, 0, g.Channels())
	for _, r := range mask.Router {
		for c := g.Offsets[r]; c < g.Offsets[r+1]; c++ {
			if to := mask.Survivor[g.Targets[c]]; to != Dead && !d.channels[c] {
				rest.Targets = append(rest.Targets, to)
				mask.Channel = append(mask.Channel, c)
			}
		}
		rest.Offsets = append(rest.Offsets, int32(len(rest.Targets)))
	}
}

// keepEndpoints keeps those that can still both send and receive.
func (d *Damage) keepEndpoints(rest *Graph) {
	g, mask := d.g, rest.Mask
	var sendAt, receiveAt []int32
	for e := range g.SendAt {
		from, to := mask.Survivor[g.SendAt[e]], mask.Survivor[g.ReceiveAt[e]]
		if from != Dead && to != Dead {
			sendAt = append(sendAt, from)
			receiveAt = append(receiveAt, to)
			mask.Endpoint = append(mask.Endpoint, int32(e))
		}
	}
	if slices.Equal(sendAt, receiveAt) {
		receiveAt = sendAt
	}
	rest.AttachSides(sendAt, receiveAt)
}

// Pick returns the items at some places, such as those of a Mask's survivors.
func Pick[T any](all []T, places []int32) []T {
	picked := make([]T, len(places))
	for i, place := range places {
		picked[i] = all[place]
	}
	return picked
}

// inverse gives each of n numbers its place in a list, or Dead.
func inverse(list []int32, n int) []int32 {
	places := slices.Repeat([]int32{Dead}, n)
	for place, number := range list {
		places[number] = int32(place)
	}
	return places
}

// SurvivingEndpoints gives each endpoint of Intact its number in the damaged network, or Dead.
func (m *Mask) SurvivingEndpoints() []int32 { return inverse(m.Endpoint, m.Intact.Endpoints()) }

// Damaged returns the traits that outlast any damage.
func (t *Traits) Damaged() Traits {
	return Traits{OneWay: t.OneWay, Medium: t.Medium, Fabric: t.Fabric, Naming: t.Naming, Rates: t.Rates, Intact: new(*t.AsBuilt())}
}

// AsBuilt returns the traits from before any damage.
func (t *Traits) AsBuilt() *Traits {
	if t.Intact != nil {
		return t.Intact
	}
	return t
}

// Whole returns the network from before any damage.
func (g *Graph) Whole() *Graph {
	if g.Mask != nil {
		return g.Mask.Intact
	}
	return g
}

// InWhole returns a router's number in Whole.
func (g *Graph) InWhole(r int32) int32 {
	if g.Mask != nil {
		return g.Mask.Router[r]
	}
	return r
}

// FromWhole returns the number of a router of Whole, or Dead.
func (g *Graph) FromWhole(r int32) int32 {
	if g.Mask != nil {
		return g.Mask.Survivor[r]
	}
	return r
}

// Parting ends a message about a missing route with its cause, if damage leaves no path between the two routers. Otherwise it is empty.
func (g *Graph) Parting(from, to int32) string {
	if g.Mask == nil || slices.Contains(NewBall(g).Within(from, g.Routers()), to) {
		return ""
	}
	return ", since the damage parts the network"
}
