package traffic

import (
	"testing"

	"toposweep/internal/demand"
	"toposweep/internal/routing"
)

// heir has the methods and the name of one routing, and the hops of another.
type heir struct {
	*routing.AxisOrder
	instead routing.Routing
}

func (h heir) Next(hops []routing.Hop, at routing.Packet, goal *routing.Goal) []routing.Hop {
	return h.instead.Next(hops, at, goal)
}

func TestALoadFollowsTheHopsAndNotTheName(t *testing.T) {
	g := build("torus:dims=6x5")
	dor := routingOn(g, "dor")
	byRule := func(way func(routing.Trip) routing.Ways) routing.Routing {
		return routing.NewAxisOrder(g, "dor", routing.AxisRules{Way: way})
	}
	for fault, r := range map[string]routing.Routing{
		"an heir of dor": heir{dor.(*routing.AxisOrder), routingOn(g, "dor-cut")},
		"always plus":    byRule(func(routing.Trip) routing.Ways { return routing.Plus }),
		"one tie that is not split": byRule(func(t routing.Trip) routing.Ways {
			if t.At == 4 && t.Shorter == routing.Plus|routing.Minus {
				return routing.Plus
			}
			return t.Shorter
		}),
	} {
		got := must(Measure(unlimited, g, r, demand.Uniform))
		sameLoads(t, fault, got.Channel, plainLoad(g, r, flowsOf(g, demand.Uniform)).Channel)
		if got.Method != enumerated {
			t.Errorf("%s is loaded by %s", fault, got.Method)
		}
	}
}
