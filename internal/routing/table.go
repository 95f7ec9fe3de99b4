package routing

import (
	"cmp"
	"fmt"
	"math"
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
		applies: anyNetwork, digest: digest, tableVCs: file.vcs,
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
// A packet's Note is the place of its memory in memories.
type table struct {
	tableless
	traits Traits
	// routes has each router's, in the order of compareRoutes.
	routes   [][]route
	memories []memory
	// asksVC says that some row is for one in_vc.
	asksVC bool
}

// memory is what a table may ask of a packet, beside its VC. from is None at the source, or if no row asks.
type memory struct{ state, from int32 }

// situation is the part of a route that a packet must match exactly.
type situation struct{ destination, endpoint, state int32 }

// route is one row, on one channel. from and inVC are None where any will do.
type route struct {
	situation
	from, inVC int32
	Hop
}

func compareSituations(a, b situation) int {
	return int(cmp.Or(a.destination-b.destination, a.endpoint-b.endpoint, a.state-b.state))
}

// compareRoutes puts together the hops that are alike, with the highest class first.
func compareRoutes(a, b route) int {
	return cmp.Or(compareSituations(a.situation, b.situation),
		int(cmp.Or(a.Channel-b.Channel, int32(a.Note)-int32(b.Note), b.Class-a.Class, a.from-b.from, a.inVC-b.inVC)))
}

func newTable(g *graph.Graph, name string, file *tableFile) (*table, error) {
	routers, err := file.routersIn(g)
	if err != nil {
		return nil, err
	}
	t := &table{
		traits:   Traits{Name: name, Classes: file.vcs, NamesVCs: true, Phases: 1, Starts: 1, ByEndpoint: file.hasEndpoints},
		routes:   make([][]route, g.Routers()),
		memories: []memory{{newID, None}},
	}
	notes := map[memory]uint16{t.memories[0]: 0}
	for _, row := range file.rows {
		r, end, err := file.routeOf(row, g, routers)
		if err != nil {
			return nil, input.AtLine(int(row.line), "%v", err)
		}
		router, after := routers[row.router], memory{row.nextState, None}
		if file.hasFrom {
			after.from = router
		}
		if _, known := notes[after]; !known {
			if len(notes) > math.MaxUint16 {
				return nil, input.AtLine(int(row.line), "a table may have at most %d states", len(notes))
			}
			notes[after] = uint16(len(notes))
			t.memories = append(t.memories, after)
		}
		r.Note = notes[after]
		for ; r.Channel < end; r.Channel++ {
			t.routes[router] = append(t.routes[router], r)
		}
		t.asksVC = t.asksVC || r.inVC != None
	}
	for _, routes := range t.routes {
		slices.SortFunc(routes, compareRoutes)
		for i := 1; i < len(routes) && !file.drawn; i++ {
			t.traits.Adaptive = t.traits.Adaptive || routes[i].situation == routes[i-1].situation
		}
	}
	if file.hasStates {
		t.traits.RoundTrip = t.hasRoundTrip
	}
	return t, nil
}

// routersIn returns each label's router. Numbers in a table with states are export's, whatever the network's file calls its routers.
func (f *tableFile) routersIn(g *graph.Graph) ([]int32, error) {
	isName := func(label input.Label) bool {
		_, isNumber := input.Whole(label.Text)
		return !isNumber
	}
	if f.hasStates && !slices.ContainsFunc(f.labels.List, isName) {
		return f.labels.Routers(nil, g.Routers())
	}
	return f.labels.Routers(g.Names, g.Routers())
}

// routeOf returns a row's route on the first of its channels, without its Note, and the end of those channels.
func (f *tableFile) routeOf(row tableRow, g *graph.Graph, routers []int32) (r route, end int32, err error) {
	name := func(label int32) string { return f.labels.List[label].Text }
	router, next := routers[row.router], routers[row.next]
	r = route{situation: situation{routers[row.destination], row.endpoint, row.state}, from: None, inVC: row.inVC}
	r.Hop = Hop{Weight: row.weight, Packet: Packet{Router: next, Via: None, Class: row.outVC}}
	if f.hasStates && next == r.destination && row.nextState != doneID {
		r.Via = next // it only passes through
	}
	r.Channel, end = g.Between(router, next)
	switch links := end - r.Channel; {
	case links == 0:
		return r, end, fmt.Errorf("router %s has no link to %s", name(row.router), name(row.next))
	case row.link >= links:
		return r, end, fmt.Errorf("there is no link %d from router %s to router %s: the last is link %d", row.link, name(row.router), name(row.next), links-1)
	case row.link != None:
		r.Channel += row.link
		end = r.Channel + 1
	}
	if row.endpoint != None && (int(row.endpoint) >= len(g.ReceiveAt) || g.ReceiveAt[row.endpoint] != r.destination) {
		return r, end, fmt.Errorf("router %s has no endpoint %d", name(row.destination), row.endpoint)
	}
	if row.from == None {
		return r, end, nil
	}
	r.from = routers[row.from]
	if first, last := g.Between(r.from, router); first == last && r.from != router {
		return r, end, fmt.Errorf("no packet comes from router %s, which has no link to %s", name(row.from), name(row.router))
	}
	return r, end, nil
}

func (t *table) Traits() Traits { return t.traits }

func (t *table) hasRoundTrip(router int32) bool {
	return slices.ContainsFunc(t.routes[router], func(r route) bool { return r.destination == router && r.state == newID })
}

// Next gives hops that are alike one share of the flow, however many VCs they have.
func (t *table) Next(hops []Hop, at Packet, goal *Goal) []Hop {
	remembered := t.memories[at.Note]
	here := situation{goal.Router, None, remembered.state}
	if t.traits.ByEndpoint {
		here.endpoint = goal.Endpoint()
	}
	// A new packet comes from its own router, in VC 0.
	from, inVC := remembered.from, at.Class
	if at.Class == None {
		from, inVC = at.Router, 0
	}
	routes := t.routes[at.Router]
	first, _ := slices.BinarySearchFunc(routes, here, func(r route, s situation) int { return compareSituations(r.situation, s) })
	leader := None // the first of the latest hops that are alike
	for i := first; i < len(routes) && routes[i].situation == here; i++ {
		r := &routes[i]
		if r.from != None && r.from != from || r.inVC != None && r.inVC != inVC {
			continue
		}
		if leader == None || !r.Alike(hops[leader]) {
			leader = len(hops)
			hops = append(hops, r.Hop)
			continue
		}
		hops[leader].Weight = max(hops[leader].Weight, r.Weight)
		if r.Class != hops[len(hops)-1].Class {
			hops = append(hops, Hop{Channel: r.Channel, Packet: r.Packet})
		}
	}
	return hops
}
