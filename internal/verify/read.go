package verify

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
)

// The columns of each kind of file, and those that it may have too.
var (
	routeColumns       = []string{"router", "destination", "next"}
	moreRouteColumns   = []string{"out_vc", "in_vc", "from", "link", "endpoint", "state", "next_state", "weight", "adaptive", "port", "comment", "message", "next_message"}
	rankColumns        = []string{"from", "to", "link", "vc", "rank", "escape"}
	witnessColumns     = []string{"from", "to", "link", "vc", "source", "destination"}
	moreWitnessColumns = []string{"endpoint", "message"}
	routeSynonyms      = map[string]string{"vc": "out_vc", "next_router": "next", "next_port": "port"}
)

// ReadRoutes reads a table of routes. An error says that it is malformed.
func ReadRoutes(text io.Reader) (*Routes, error) {
	file, err := openCSV(text)
	if err != nil {
		return nil, err
	}
	for i, heading := range file.header {
		file.header[i] = cmp.Or(routeSynonyms[heading], heading)
	}
	file.require(!file.has("to"), "this is a certificate; the routes come first")
	hasStates, required := file.has("state") || file.has("next_state"), routeColumns
	if hasStates {
		required = append(slices.Clone(required), "state", "next_state")
	}
	if file.has("message") || file.has("next_message") {
		required = append(slices.Clone(required), "message", "next_message")
	}
	if err := file.expect(required, moreRouteColumns); err != nil {
		return nil, err
	}
	r := &Routes{
		rows: map[goal]map[place][]row{}, asksFrom: file.has("from"), asksVC: file.has("in_vc"), answers: map[string]string{},
		routers: map[int32]bool{}, vcs: map[int32]bool{}, links: map[link]bool{}, parallel: map[link][]int32{},
	}
	states := map[string]int32{"new": stateNew, "done": stateDone}
	state := func(column string) int32 {
		name := file.cell(column)
		file.require(name != "", "expected a state and a next_state")
		if _, known := states[name]; !known {
			states[name] = int32(len(states))
		}
		return states[name]
	}
	numbered := map[link]bool{}
	for file.next() {
		if !hasStates && file.cell("router") == file.cell("destination") {
			continue // the packet has arrived, whatever the row says
		}
		g, at := goal{file.number("destination"), blank, r.readMessage(file)}, place{file.number("router"), stateNew}
		if file.has("endpoint") {
			g.endpoint = file.number("endpoint")
		}
		entry := row{
			from: file.numberOr("from", blank), inVC: file.numberOr("in_vc", blank), next: file.number("next"),
			link: file.numberOr("link", blank), outVC: file.numberOr("out_vc", 0), nextState: stateNew, line: file.line,
		}
		if hasStates {
			at.state, entry.nextState = state("state"), state("next_state")
			file.require(at.state != stateDone && entry.nextState != stateNew, "no packet goes on from the state done, or returns to the state new")
			file.require(entry.nextState != stateDone || entry.next == g.destination, "a packet is done only at its destination")
		} else if entry.next == g.destination {
			entry.nextState = stateDone
		}
		adaptive := file.cell("adaptive") == "" || file.truth("adaptive")
		file.require(len(r.rows) == 0 || adaptive == r.adaptive, "adaptive must be the same on every row")
		r.adaptive = adaptive
		if r.rows[g] == nil {
			r.rows[g] = map[place][]row{}
		}
		r.rows[g][at] = append(r.rows[g][at], entry)
		r.routers[at.router], r.routers[entry.next], r.vcs[entry.outVC] = true, true, true
		r.links[link{at.router, entry.next, entry.link}] = true
		pair := link{at.router, entry.next, blank}
		numbered[pair] = numbered[pair] || entry.link != blank
		file.require(!numbered[pair] || !r.links[pair], "between two routers, either every row names its link or none does")
	}
	if file.err != nil {
		return nil, file.err
	}
	if err := r.checkChains(); err != nil {
		return nil, err
	}
	r.findEnds()
	if len(r.sources) == 0 {
		return nil, errors.New("it has no route for a new packet")
	}
	return r, nil
}

// findEnds works out which routers send, and what they send to. Unless packets go from one set
// of routers to another, each that does either must do both, so that lost rows cannot hide a router.
// Likewise, every kind of message must reach all that any kind does.
func (r *Routes) findEnds() {
	sources, destinations, addresses := map[int32]bool{}, map[int32]bool{}, map[goal]bool{}
	for g, places := range r.rows {
		addresses[goal{g.destination, g.endpoint, ""}] = true
		destinations[g.destination] = true
		for at := range places {
			if at.state == stateNew {
				sources[at.router] = true
			}
		}
	}
	if slices.ContainsFunc(slices.Collect(maps.Keys(destinations)), func(router int32) bool { return sources[router] }) {
		for router := range sources {
			if !destinations[router] {
				addresses[goal{router, blank, ""}] = true
			}
		}
		maps.Copy(destinations, sources)
		sources = destinations
	}
	sorted := slices.SortedFunc(maps.Keys(addresses), func(a, b goal) int {
		return cmp.Or(cmp.Compare(a.destination, b.destination), cmp.Compare(a.endpoint, b.endpoint))
	})
	for _, message := range r.lastFirst() {
		for _, g := range sorted {
			r.goals = append(r.goals, goal{g.destination, g.endpoint, message})
		}
	}
	r.sources, r.destinations = slices.Sorted(maps.Keys(sources)), slices.Sorted(maps.Keys(destinations))
}

// readVC reads the first columns of a certificate's row.
func (r *Routes) readVC(file *csvFile) channelVC {
	c := channelVC{link{file.number("from"), file.number("to"), file.number("link")}, file.number("vc")}
	for _, router := range [...]int32{c.from, c.to} {
		file.require(r.routers[router], "unknown router %d: the routes do not pass it", router)
	}
	file.require(r.vcs[c.vc], "unknown VC %d: no route takes it; were both files made with the same --vcs and --protocol?", c.vc)
	anyLink := link{c.from, c.to, blank}
	file.require(r.links[c.link] || r.links[anyLink], "unknown channel: no route takes link %d from router %d to router %d", c.number, c.from, c.to)
	if r.links[anyLink] && !slices.Contains(r.parallel[anyLink], c.number) {
		r.parallel[anyLink] = append(r.parallel[anyLink], c.number)
	}
	return c
}

func (r *Routes) readRanks(file *csvFile) (map[channelVC]int64, error) {
	ranks := map[channelVC]int64{}
	for file.next() {
		c := r.readVC(file)
		_, repeated := ranks[c]
		file.require(!repeated, "%v is listed twice", c)
		ranks[c] = unranked
		if file.cell("rank") != "" {
			ranks[c] = file.integer("rank")
		}
		file.require(file.truth("escape") == (ranks[c] != unranked), "a row has a rank if escape is true, and only then")
	}
	return ranks, file.err
}

// packet is one of a witness.
type packet struct {
	holds        channelVC
	goal         goal
	source, line int32
}

func (r *Routes) readWitness(file *csvFile) ([]packet, error) {
	if err := file.expect(witnessColumns, moreWitnessColumns); err != nil {
		return nil, err
	}
	var packets []packet
	held := map[channelVC]bool{}
	for file.next() {
		p := packet{r.readVC(file), goal{file.number("destination"), file.numberOr("endpoint", blank), file.cell("message")}, file.number("source"), file.line}
		_, known := r.answers[p.goal.message]
		file.require(known, "unknown message %.40q; were both files made with the same --protocol?", p.goal.message)
		file.require(slices.Contains(r.sources, p.source), "unknown router %d: no route starts there", p.source)
		file.require(slices.Contains(r.goals, p.goal), "unknown destination: no route leads to %v", p.goal)
		file.require(!held[p.holds], "%v is listed twice", p.holds)
		held[p.holds] = true
		packets = append(packets, p)
	}
	if file.err == nil && len(packets) == 0 {
		return nil, fmt.Errorf("line %d: the witness has no packets", file.line)
	}
	return packets, file.err
}
