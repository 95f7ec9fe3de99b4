package costmodel

import (
	"cmp"
	"context"
	"iter"
	"strconv"

	"toposweep/internal/floorplan"
	"toposweep/topology"
)

// Cable is one link as it is built.
type Cable struct {
	// From and To name its ends. A router has its number, or its name in a file. An
	// endpoint is "endpoint 7", or has its name in a file.
	From, To string
	// Endpoint says that it is an endpoint's own link.
	Endpoint bool
	// Medium is "copper" or "optical", and "wire" in a technology without cables.
	Medium string
	// LengthM is the stock length where there is one. An endpoint's wire on a die has the mean length of all.
	LengthM  float64
	RateGbps float64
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
			f.yieldDrops(plan, yield)
		}
	}, nil
}

func (f *floor) yieldLinks(plan *floorplan.Plan, yield func(Cable) bool) (more bool) {
	g, more := f.g, true
	for copyNumber := 0; copyNumber < g.Copies() && more; copyNumber++ {
		g.EachLink(func(channel, a, b int32) {
			built := f.runs[plan.RunOf[channel]]
			more = more && yield(Cable{
				From: g.NameIn(copyNumber, a), To: g.NameIn(copyNumber, b),
				Medium: built.medium, LengthM: built.metres, RateGbps: f.tech.gbps() * g.ChannelRate(channel),
			})
		})
	}
	return more
}

// yieldDrops goes in the order of the plan's DropOf.
func (f *floor) yieldDrops(plan *floorplan.Plan, yield func(Cable) bool) {
	g, drop := f.g, 0
	for side, routers := range [][]int32{g.SendAt, g.ReceiveAt} {
		for e, r := range routers {
			if side == 1 && e < len(g.SendAt) && g.SendAt[e] == r {
				continue
			}
			built := f.drops[0]
			if plan.DropOf != nil {
				built = f.drops[plan.DropOf[drop]]
			}
			drop++
			for plane := range g.PlaneCount() {
				c := Cable{
					From: f.endpointName(e), To: g.NameIn(e%g.RailCount()*g.PlaneCount()+plane, r), Endpoint: true,
					Medium: built.medium, LengthM: built.metres, RateGbps: f.tech.gbps() * g.EndpointRate(int32(e)),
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

func (f *floor) endpointName(e int) string {
	if naming := f.g.Naming; naming != nil && e < len(naming.Endpoints) && naming.Endpoints[e] != "" {
		return naming.Endpoints[e]
	}
	return "endpoint " + strconv.Itoa(e)
}
