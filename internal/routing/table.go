package routing

import (
	"cmp"
	"fmt"
	"slices"

	"toposweep/internal/graph"
	"toposweep/internal/input"
)

const tableName = "table"

func parseTable(dir, argument string) (Spec, error) {
	path, columns := input.CutColumns(argument)
	if path == "" {
		return Spec{}, input.Errorf("routing table needs a file, as in table:routes.csv")
	}
	text, digest, err := input.ReadData(dir, path)
	if err != nil {
		return Spec{}, err
	}
	file, err := readTable(text, columns)
	if err != nil {
		return Spec{}, input.Errorf("%s: %w", path, err)
	}
	name := tableName + ":" + argument
	return Spec{
		name: name, summary: "the routes in " + path, needs: "the network that it was written for",
		applies: anyNetwork, digest: digest,
		build: func(g *graph.Graph, _ site) (Routing, error) {
			t, err := newTable(g, name, file)
			if err != nil {
				return nil, input.Errorf("%s: %w", path, err)
			}
			return t, nil
		},
	}, nil
}

// table is a user's routing. It may have holes and loops, which the engines report.
type table struct {
	tableless
	g      *graph.Graph
	traits Traits
	// routes has each router's, by destination, then by next router, with the highest class first.
	routes [][]route
}

type route struct{ destination, next, class int32 }

func newTable(g *graph.Graph, name string, file *tableFile) (*table, error) {
	routers, err := file.labels.Routers(g.Names, g.Routers())
	if err != nil {
		return nil, err
	}
	t := &table{g: g, traits: Traits{Name: name, Classes: 1, Phases: 1, Starts: 1}, routes: make([][]route, g.Routers())}
	for _, row := range file.rows {
		router, next := routers[row.router], routers[row.next]
		if first, end := g.Between(router, next); first == end {
			return nil, fmt.Errorf("line %d: router %s has no link to %s", row.line, file.labels.List[row.router].Text, file.labels.List[row.next].Text)
		}
		t.routes[router] = append(t.routes[router], route{routers[row.destination], next, row.vc})
		t.traits.Classes = max(t.traits.Classes, int(row.vc)+1)
	}
	for router, routes := range t.routes {
		slices.SortFunc(routes, func(a, b route) int {
			return int(cmp.Or(a.destination-b.destination, a.next-b.next, b.class-a.class))
		})
		routes = slices.Compact(routes)
		for i := 1; i < len(routes); i++ {
			t.traits.Adaptive = t.traits.Adaptive || routes[i].destination == routes[i-1].destination
		}
		t.routes[router] = routes
	}
	return t, nil
}

func (t *table) Traits() Traits { return t.traits }

func (*table) Respects(graph.Symmetry) (paths, classes bool) { return false, false }

// Next gives a channel one share of the flow, however many of its VCs are listed.
func (t *table) Next(hops []Hop, at Packet, goal *Goal) []Hop {
	routes := t.routes[at.Router]
	first, _ := slices.BinarySearchFunc(routes, goal.Router, func(r route, destination int32) int { return int(r.destination - destination) })
	for i := first; i < len(routes) && routes[i].destination == goal.Router; i++ {
		weight := int32(1)
		if i > first && routes[i].next == routes[i-1].next {
			weight = 0
		}
		hops = appendHops(hops, t.g, at.Router, Packet{Router: routes[i].next, Via: None, Class: routes[i].class}, weight)
	}
	return hops
}
