package collective

import (
	"math"
	"strings"

	"toposweep/costmodel"
	"toposweep/internal/graph"
	"toposweep/internal/routing"
	"toposweep/internal/timing"
	"toposweep/internal/work"
	"toposweep/topology"
)

var alone = work.Alone(work.Normal)

// large is a vector beside which no delay counts.
const large = 1 << 40

// unitRate is the bytes a second of a link in the technology unit.
const unitRate = 8e9

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func within(share, got, want float64) bool { return math.Abs(got-want) <= share*want }

// technologyOf reads a name, followed by any KEY=VALUE.
func technologyOf(text string) costmodel.Technology {
	words := strings.Fields(text)
	technology := must(costmodel.Load("", words[0]))
	for _, setting := range words[1:] {
		key, value, _ := strings.Cut(setting, "=")
		technology = must(technology.With(key, value))
	}
	return technology
}

// fabricOf takes a topology, followed by its routing unless that is the usual one.
func fabricOf(design, technology string) *Fabric {
	name, routingName, routed := strings.Cut(design, " ")
	shape := must(topology.Parse(name))
	spec := routing.Usual(graph.BlueprintOf(shape))
	if routed {
		spec = must(routing.Parse("", routingName))
	}
	return fabricOn(graph.Of(must(shape.Build())), spec, technologyOf(technology))
}

func fabricOn(g *graph.Graph, spec routing.Spec, technology costmodel.Technology) *Fabric {
	const vcs = 4
	wires := must(timing.Of(technology).Place(alone, g))
	return NewFabric(alone, g, must(spec.New(alone, g)), wires, vcs, technology.BufferFlits())
}

func placed(name string) Placement { return must(ParsePlacement("", name)) }

func run(f *Fabric, op Operation, bytes float64, algorithm, placement string) Outcome {
	return must(f.Run(Request{Operation: op, Bytes: bytes, Algorithm: algorithm, Placement: placed(placement)}))
}
