package explorer

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"toposweep/costmodel"
	"toposweep/internal/graph"
	"toposweep/internal/input"
	"toposweep/internal/traffic"
	"toposweep/internal/work"
)

// Channel is one direction of a link between routers, with the traffic on it.
type Channel struct {
	// From and To are the routers' names in the network's file, or their numbers.
	From, To string
	// Link tells the ParallelLinks between the two routers apart, from 0.
	Link, ParallelLinks int
	// FromPort and ToPort are the ports in an InfiniBand dump, and 0 for any other network.
	FromPort, ToPort int
	// Load is the flow when each endpoint offers one link's worth, as a share of RateGbps, as in max_channel_load.
	Load     float64
	RateGbps float64
	// LengthM is nil where the network has no floor plan.
	LengthM *float64
}

// String names the channel, as in "leaf-4 -> spine-1 (port 33)".
func (c Channel) String() string {
	name := c.From + " -> " + c.To
	switch {
	case c.FromPort != 0:
		return fmt.Sprintf("%s (port %d)", name, c.FromPort)
	case c.Link != 0:
		return fmt.Sprintf("%s (link %d)", name, c.Link)
	}
	return name
}

// Channels holds the load of a design's traffic on every channel.
type Channels struct {
	g *graph.Graph
	// loads has the channels of each rail network in turn.
	loads []float64
	// gbps is the reference rate of one plane.
	gbps float64
	// metres is nil without a floor plan.
	metres func(channel int32) float64
}

// All yields the channels, busiest first, and equally busy ones in the order of their routers.
func (c *Channels) All() iter.Seq[Channel] {
	return func(yield func(Channel) bool) {
		loads, order := make([]float64, len(c.loads)), make([]int32, len(c.loads))
		for channel, load := range c.loads {
			loads[channel], order[channel] = *figure(load), int32(channel)
		}
		slices.SortFunc(order, func(a, b int32) int { return cmp.Or(cmp.Compare(loads[b], loads[a]), cmp.Compare(a, b)) })
		for _, listed := range order {
			channel := listed % int32(c.g.Channels())
			for plane := range c.g.PlaneCount() {
				described := channelIn(c.g, listed, plane)
				described.Load, described.RateGbps = loads[listed], *figure(c.gbps * c.g.ChannelRate(channel))
				if c.metres != nil {
					described.LengthM = figure(c.metres(channel))
				}
				if !yield(described) {
					return
				}
			}
		}
	}
}

// channelOf returns what names a channel of the first plane. Those of each further rail network are numbered on.
func channelOf(g *graph.Graph, listed int32) Channel { return channelIn(g, listed, 0) }

func channelIn(g *graph.Graph, listed int32, plane int) Channel {
	channel, copyNumber := listed%int32(g.Channels()), int(listed)/g.Channels()*g.PlaneCount()+plane
	after, _ := slices.BinarySearch(g.Offsets, channel+1)
	from, to := int32(after-1), g.Targets[channel]
	first, end := g.Between(from, to)
	described := Channel{From: g.NameIn(copyNumber, from), To: g.NameIn(copyNumber, to), Link: int(channel - first), ParallelLinks: int(end - first)}
	if cabling := g.Cabling(); cabling != nil {
		described.FromPort, described.ToPort = cabling.Channel[channel].Number, cabling.Channel[channel].FarPort
	}
	return described
}

// addChannels names the first of Channels.All, if it carries anything, and keeps the load if that is wanted.
func (a *assessment) addChannels(row *Result, load *traffic.Load) {
	if load.Rough {
		row.note(traffic.RoughReason)
		return
	}
	if a.keepsLoad {
		a.keptLoad = load
	}
	if load.Max == 0 {
		return
	}
	const nearly = 1 - 1e-9 // spares rounding the loads that are plainly lower
	peak := *figure(load.Max)
	g := a.study.Graph
	busiest := slices.IndexFunc(traffic.OverRates(g, load.Channel), func(flow float64) bool { return flow > nearly*peak && *figure(flow) == peak })
	channel := channelOf(g, int32(busiest))
	row.BusiestChannel = new(channel.String())
	if g.Fabric == nil {
		return
	}
	if usual := usualTrunk(g); channel.ParallelLinks < usual {
		row.note(fmt.Sprintf("the busiest channel's switches are joined by %d cable(s), where most have %d", channel.ParallelLinks, usual))
	}
}

// usualTrunk returns the number of links that more than half of all joined pairs of routers have, or 0.
func usualTrunk(g *graph.Graph) int {
	pairsWith, pairs := map[int]int{}, 0
	g.EachLink(func(channel, a, b int32) {
		if first, end := g.Between(a, b); channel == first {
			pairsWith[int(end-first)]++
			pairs++
		}
	})
	for links, count := range pairsWith {
		if 2*count > pairs {
			return links
		}
	}
	return 0
}

// channels returns the loads that the assessment has kept. row has the reason if it has none.
func (a *assessment) channels(technology costmodel.Technology, row *Result) (*Channels, error) {
	if a.keptLoad == nil {
		return nil, input.Errorf("%s has no channel loads: %s", row.Topology, orZero(row.Notes))
	}
	g := a.study.Graph
	channels := &Channels{g: g, loads: traffic.OverRates(g, a.keptLoad.Channel), gbps: g.Gbps(technology.LinkGbps()) / float64(g.PlaneCount())}
	wires, err := a.study.Wires(technology)
	if work.IsDeclined(err) {
		return channels, nil
	}
	if err != nil {
		return nil, err
	}
	channels.metres = func(channel int32) float64 { return wires.Plan.Runs[wires.Plan.RunOf[channel]].Metres }
	return channels, nil
}
