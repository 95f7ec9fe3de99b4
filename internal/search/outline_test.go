package search

import (
	"math"
	"testing"

	"toposweep/costmodel"
	"toposweep/internal/demand"
	"toposweep/internal/graph"
	"toposweep/internal/routing"
	"toposweep/internal/study"
	"toposweep/internal/work"
	"toposweep/topology"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// The engines, which follow the routes, are the witnesses.
func TestOutlinesComeCloseToTheMeasuredFigures(t *testing.T) {
	technology := must(costmodel.Load("", "datacenter"))
	for _, name := range []string{
		"mesh:dims=7x4,p=3", "torus:dims=5x5x5,p=2", "ring:n=9,directed=true", "hyperx:dims=6x3,trunk=1x2,p=5",
		"dragonfly:a=8,h=4,p=4", "dragonfly:a=9,h=5,p=7,groups=14", "megafly:s=6,h=5,p=9,groups=8",
		"clos:radix=16,levels=3,down=10,middle_down=12,leaves=100", "clos:radix=24,levels=2,leaves=5,tops=3", "clos:radix=16,levels=2,leaves=9,tops=5",
	} {
		shape := must(topology.Parse(name))
		bp := graph.BlueprintOf(shape)
		built := must(study.Build(work.Alone(work.Normal), shape))
		route := must(built.Route(routing.Usual(bp)))
		uniform := must(built.Load(route.Routing, demand.Uniform))
		worst := must(built.Load(route.Routing, must(demand.Parse("", "adversary"))))
		bill := must(technology.Price(t.Context(), built.Network, 1, 1024))

		o := outlineOf(bp)
		rough := (&catalogue{technology: technology}).rough(&o)
		for figure, pair := range map[string][2]float64{
			"uniform load": {o.uniform, uniform.Max}, "worst load": {o.worst, worst.Max},
			"hops": {o.hops, uniform.MeanHops}, "cost of routers": {rough.routers, *bill.CostRouters},
		} {
			if math.Abs(pair[0]/pair[1]-1) > 0.15 {
				t.Errorf("%s: the %s is outlined as %v, and is %v", name, figure, pair[0], pair[1])
			}
		}
	}
}
