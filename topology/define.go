package topology

import (
	"encoding/binary"
	"errors"
	"slices"
	"strings"

	"toposweep/internal/graph"
	"toposweep/internal/input"
)

// Definition is a network that a program wires itself.
type Definition struct {
	// Endpoints has an entry for each router: the number of endpoints on it.
	Endpoints []int
	// Links joins routers by their places in Endpoints. A repeated pair is a parallel link.
	Links [][2]int
	// OneWay makes each link a single channel, from its first router to its second.
	OneWay bool
}

// Define makes a shape of the family "custom" from a copy of the definition.
// The name only labels it in results: [Parse] does not learn it.
func Define(name string, definition Definition) (Shape, error) {
	if strings.TrimSpace(name) == "" {
		return Shape{}, input.Errorf("a defined network needs a name")
	}
	if err := definition.check(); err != nil {
		return Shape{}, input.Errorf("%s: %w", name, err)
	}
	endpoints, links := slices.Clone(definition.Endpoints), slices.Clone(definition.Links)
	traits := graph.Traits{OneWay: definition.OneWay}
	build := func() *graph.Graph {
		return graph.New(len(endpoints), traits, func(link func(a, b int32)) {
			for _, l := range links {
				link(int32(l[0]), int32(l[1]))
			}
		}).Attach(func(r int32) int { return endpoints[r] })
	}
	g := build()
	var content []byte
	for _, part := range []any{g.OneWay, int32(g.Routers()), g.Senders, g.Offsets, g.Targets} {
		content, _ = binary.Append(content, binary.LittleEndian, part) // every part has a fixed size
	}
	bp := &graph.Blueprint{
		Traits: traits, Counts: g.Count(), Digest: input.Digest(content),
		Build: func() (*graph.Graph, error) { return build(), nil },
	}
	return seal(bp, name, "custom"), nil
}

func (d Definition) check() error {
	total := 0.0
	for r, count := range d.Endpoints {
		if count < 0 {
			return input.Errorf("router %d has %d endpoints; expected 0 or more", r, count)
		}
		total += float64(count)
	}
	if total == 0 {
		return input.Errorf("it has no endpoint; Endpoints needs a count for each router")
	}
	if err := checkSize(float64(len(d.Endpoints)), total); err != nil {
		return errors.Unwrap(err)
	}
	if len(d.Links) > graph.MaxChannels/2 {
		return input.Errorf("it has %s links; the limit is %s", input.Figure(float64(len(d.Links))), input.Figure(graph.MaxChannels/2))
	}
	for i, l := range d.Links {
		if min(l[0], l[1]) < 0 || max(l[0], l[1]) >= len(d.Endpoints) || l[0] == l[1] {
			return input.Errorf("link %d joins %d and %d; expected two different routers from 0 to %d", i, l[0], l[1], len(d.Endpoints)-1)
		}
	}
	return nil
}
