package costmodel

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"strconv"

	"toposweep/internal/floorplan"
	"toposweep/internal/graph"
	"toposweep/topology"
)

// Cable is one link as it is built.
type Cable struct {
	// From and To name its ends. A router has its number, or its name in a file. An
	// endpoint is "endpoint 7", or has its name in a file, with its GUID if others have that name too.
	From, To string
	// Endpoint says that it is an endpoint's own link.
	Endpoint bool
	// Medium is "copper" or "optical", and "wire" in a technology without cables.
	Medium string
	// LengthM is the stock length where there is one. An endpoint's wire on a die has the mean length of all.
	LengthM  float64
	RateGbps float64
	// FromPort and ToPort are the ports of an InfiniBand dump, and otherwise 0.
	FromPort, ToPort int
	// RailNetwork and Plane count from 0.
	RailNetwork, Plane int
}

// The media of cables.
const (
	copperMedium  = "copper"
	opticalMedium = "optical"
	wireMedium    = "wire"
)

// cable is what the links of one run are made of.
type cable struct {
	medium string
	metres float64
}

func mediumOf(copper bool) string {
	if copper {
		return copperMedium
	}
	return opticalMedium
}

// Cables lays a network out and yields every link that its [Bill] pays for: first those
// between routers, copy by copy, and then the endpoints' own.
func (t Technology) Cables(ctx context.Context, network topology.Network) (iter.Seq[Cable], error) {
	f, err := t.floorOf(ctx, network)
	if err != nil {
		return nil, err
	}
	plan := cmp.Or(f.wires.Plan.Intact, f.wires.Plan)
	return func(yield func(Cable) bool) {
		if f.yieldLinks(plan, yield) {
			f.yieldDrops(yield)
		}
	}, nil
}

func (f *floor) yieldLinks(plan *floorplan.Plan, yield func(Cable) bool) (more bool) {
	g, cabling, more := f.g, f.g.Cabling(), true
	for copyNumber := 0; copyNumber < g.Copies() && more; copyNumber++ {
		g.EachLink(func(channel, a, b int32) {
			built := f.runs[plan.RunOf[channel]]
			c := Cable{
				From: g.NameIn(copyNumber, a), To: g.NameIn(copyNumber, b),
				Medium: built.medium, LengthM: built.metres, RateGbps: f.tech.gbps() * g.ChannelRate(channel),
				RailNetwork: copyNumber / g.PlaneCount(), Plane: copyNumber % g.PlaneCount(),
			}
			if cabling != nil {
				c.FromPort, c.ToPort = cabling.Channel[channel].Number, cabling.Channel[channel].FarPort
			}
			more = more && yield(c)
		})
	}
	return more
}

// yieldDrops goes in the order of dropOf.
func (f *floor) yieldDrops(yield func(Cable) bool) {
	g, cabling := f.g, f.g.Cabling()
	name := endpointNamer(g)
	drop := 0
	for side, routers := range [][]int32{g.SendAt, g.ReceiveAt} {
		for e, r := range routers {
			if side == 1 && e < len(g.SendAt) && g.SendAt[e] == r {
				continue
			}
			built := f.drops[0]
			if f.dropOf != nil {
				built = f.drops[f.dropOf[drop]]
			}
			drop++
			for plane := range g.PlaneCount() {
				c := Cable{
					From: name(e), To: g.NameIn(e%g.RailCount()*g.PlaneCount()+plane, r), Endpoint: true,
					Medium: built.medium, LengthM: built.metres, RateGbps: f.tech.gbps() * g.EndpointRate(int32(e)),
					RailNetwork: e % g.RailCount(), Plane: plane,
				}
				if cabling != nil {
					c.FromPort, c.ToPort = cabling.Endpoint[e].FarPort, cabling.Endpoint[e].Number
				}
				if side == 1 {
					c.From, c.To = c.To, c.From
				}
				if !yield(c) {
					return
				}
			}
		}
	}
}

func endpointNamer(g *graph.Graph) func(endpoint int) string {
	var names []string
	if g.Naming != nil {
		names = g.Naming.Endpoints
	}
	uses, cabling := map[string]int{}, g.Cabling()
	for _, name := range names {
		uses[name]++
	}
	return func(e int) string {
		switch {
		case e >= len(names) || names[e] == "":
			return "endpoint " + strconv.Itoa(e)
		case cabling != nil && uses[names[e]] > 1 && cabling.Endpoint[e].Adapter.GUID != 0:
			return fmt.Sprintf("%s (0x%016x)", names[e], cabling.Endpoint[e].Adapter.GUID)
		}
		return names[e]
	}
}
