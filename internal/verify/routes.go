package verify

import (
	"fmt"
	"slices"
)

// blank is the value of an empty cell: any will do.
const blank = -1

// The states in which a packet starts and ends. In a table without states, it stays new until it is done.
const (
	stateNew = iota
	stateDone
)

// Routes is a table of routes. One serves for one Check.
type Routes struct {
	rows map[goal]map[place][]row
	// The routers that send and those that receive, and what packets may be addressed to. All are
	// sorted, and the goals of a kind of message come before those of any kind that it answers.
	sources, destinations []int32
	goals                 []goal
	// answers has, for each kind of message, the kind that an endpoint must send before it takes one, or else is empty.
	answers map[string]string
	// adaptive says that a packet takes whichever of its hops is free.
	adaptive bool
	// A situation remembers where a packet came from, and its VC, only if some row asks.
	asksFrom, asksVC bool

	// routers, vcs and links hold what the rows mention. A link may be blank.
	routers, vcs map[int32]bool
	links        map[link]bool
	// parallel has the links that the certificate lists for each blank one. No row tells those
	// links apart, so ranks or a witness for some of them can be copied to any others.
	parallel map[link][]int32
}

// goal is a destination, with one of its endpoints or blank, for one kind of message. That is empty without a protocol.
type goal struct {
	destination, endpoint int32
	message               string
}

// link is one of the channels from a router to another.
type link struct{ from, to, number int32 }

// channelVC is one VC of a channel.
type channelVC struct {
	link
	vc int32
}

type place struct{ router, state int32 }

type row struct{ from, inVC, next, link, outVC, nextState, line int32 }

// situation is all that bears on a packet's next hop, but for its goal.
type situation struct{ router, state, from, vc int32 }

type hop struct {
	takes channelVC
	after situation
	line  int32
}

func (g goal) String() string {
	name := fmt.Sprintf("router %d", g.destination)
	if g.endpoint != blank {
		name = fmt.Sprintf("endpoint %d of %s", g.endpoint, name)
	}
	if g.message != "" {
		name += fmt.Sprintf(" (message %.40q)", g.message)
	}
	return name
}

func (c channelVC) String() string {
	return fmt.Sprintf("%d -> %d (link %d, VC %d)", c.from, c.to, c.number, c.vc)
}

func (r *Routes) situation(router, state, from, vc int32) situation {
	if !r.asksFrom {
		from = blank
	}
	if !r.asksVC {
		vc = blank
	}
	return situation{router, state, from, vc}
}

func (r *Routes) start(source int32) situation { return r.situation(source, stateNew, source, 0) }

// hops returns those of every row that applies. A packet that is done has none.
func (r *Routes) hops(g goal, at situation) []hop {
	var hops []hop
	for _, row := range r.rows[g][place{at.router, at.state}] {
		if row.from != blank && row.from != at.from || row.inVC != blank && row.inVC != at.vc {
			continue
		}
		numbers := r.parallel[link{at.router, row.next, row.link}]
		if numbers == nil {
			numbers = []int32{max(0, row.link)}
		}
		for _, number := range numbers {
			takes := channelVC{link{at.router, row.next, number}, row.outVC}
			hops = append(hops, hop{takes, r.situation(row.next, row.nextState, at.router, row.outVC), row.line})
		}
	}
	return hops
}

// awaited returns the sets of hops that a packet may wait for. Any one of a set lets it go on. An
// adaptive packet waits for all of its hops. Any other draws one, and waits for those that differ from it only in VC.
func (r *Routes) awaited(hops []hop) [][]hop {
	var sets [][]hop
	for _, h := range hops {
		i := slices.IndexFunc(sets, func(set []hop) bool {
			return r.adaptive || set[0].takes.link == h.takes.link && set[0].after.state == h.after.state
		})
		if i < 0 {
			sets = append(sets, []hop{h})
		} else {
			sets[i] = append(sets[i], h)
		}
	}
	return sets
}

// missingEndpoint finds a gap in the numbers of the endpoints, where the routes tell them apart.
func (r *Routes) missingEndpoint() (endpoint int32, found bool) {
	named := map[int32]bool{}
	for g := range r.rows {
		named[g.endpoint] = true
	}
	for named[endpoint] {
		endpoint++
	}
	return endpoint, !named[blank] && int(endpoint) < len(named)
}

// explore lists the situations that packets from the sources can get into before they are done. Unless
// there is a loop, each comes after all that it leads to. fault is about a packet that may never arrive.
func (r *Routes) explore(g goal, sources []int32) (situations []situation, fault string) {
	finished := map[situation]bool{}
	var visit func(source int32, at situation)
	visit = func(source int32, at situation) {
		isFinished, seen := finished[at]
		if seen && !isFinished && fault == "" {
			fault = fmt.Sprintf("a packet from router %d for %v can loop for ever through router %d", source, g, at.router)
		}
		if seen || at.state == stateDone {
			return
		}
		finished[at] = false
		hops := r.hops(g, at)
		// A packet that a router addresses to itself needs no route.
		staysHome := at.router == g.destination && at.state == stateNew
		if len(hops) == 0 && !staysHome && fault == "" {
			fault = fmt.Sprintf("a packet from router %d for %v has no route at router %d", source, g, at.router)
		}
		for _, hop := range hops {
			visit(source, hop.after)
		}
		finished[at] = true
		situations = append(situations, at)
	}
	for _, source := range sources {
		visit(source, r.start(source))
	}
	return situations, fault
}
