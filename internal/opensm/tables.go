package opensm

import (
	"fmt"
	"maps"
	"slices"

	"toposweep/internal/graph"
	"toposweep/internal/work"
)

// Tables is a dump on its fabric. Every route between two endpoints has been followed to its end.
type Tables struct {
	// Paths is the most LIDs that one endpoint has, which is 2^LMC.
	Paths int

	g       *graph.Graph
	cabling *graph.Cabling
	// tableOf is by router, and lids by endpoint.
	tableOf []*table
	lids    [][]int
	// channelAt gives the channel that each port of each router leads into, or noChannel.
	channelAt [][noPort + 1]int32
}

const noChannel = -1

// foreign ends the message for what the tables of another fabric would cause.
const foreign = "; the tables may be those of another fabric"

// On checks the tables against a network that has a Fabric. Where they are right
// but lead over something that the network's damage has removed, it declines.
func (d *Dump) On(g *graph.Graph) (*Tables, error) {
	if g.Mask != nil {
		if _, err := d.On(g.Whole()); err != nil {
			return nil, err
		}
	}
	t := &Tables{g: g, cabling: g.Cabling(), Paths: 1}
	if err := t.findSwitches(d); err != nil {
		return nil, err
	}
	if err := t.findEndpoints(d); err != nil {
		return nil, err
	}
	t.findChannels()
	err := t.followAll()
	if err != nil && g.Mask != nil {
		return nil, work.Decline("%v", err)
	}
	return t, err
}

// Channel returns the one on which a router forwards to one of an endpoint's LIDs, or false where it has none.
func (t *Tables) Channel(router, endpoint int32, path int) (int32, bool) {
	lids := t.lids[endpoint]
	channel := t.channelAt[router][t.entry(router, lids[path%len(lids)]).port]
	return channel, channel != noChannel
}

func (t *Tables) entry(router int32, lid int) entry { return t.tableOf[router].entry(lid) }

func (t *Tables) findSwitches(d *Dump) error {
	tableWith := map[uint64]*table{}
	for _, s := range t.g.Fabric.Switches {
		tableWith[s.GUID] = nil
	}
	for _, own := range d.tables {
		earlier, known := tableWith[own.guid]
		if !known {
			return fmt.Errorf("line %d: the fabric has no switch with the GUID %#016x%s", own.line, own.guid, foreign)
		}
		if earlier != nil {
			return fmt.Errorf("line %d: switch %#016x has a table already, on line %d", own.line, own.guid, earlier.line)
		}
		tableWith[own.guid] = own
	}
	for _, s := range t.cabling.Switch {
		t.tableOf = append(t.tableOf, tableWith[s.GUID])
	}
	return nil
}

// findEndpoints goes by the port GUIDs in the tables' comments, which hold even
// if LIDs were dealt anew between the two dumps. Without those it goes by the fabric's LIDs.
func (t *Tables) findEndpoints(d *Dump) error {
	lidsOf := map[uint64][]int{}
	for _, lid := range slices.Sorted(maps.Keys(d.owners)) {
		lidsOf[d.owners[lid].guid] = append(lidsOf[d.owners[lid].guid], lid)
	}
	for e, port := range t.cabling.Endpoint {
		adapter := port.Adapter
		lids := lidsOf[adapter.GUID]
		if lids == nil {
			if other, taken := d.owners[adapter.LID]; taken && adapter.GUID != 0 {
				return fmt.Errorf("line %d: LID %#04x belongs to port %#x, but in the fabric to %s%s", other.line, adapter.LID, other.guid, t.describe(int32(e)), foreign)
			}
			if adapter.LID == 0 {
				return fmt.Errorf("no table names %s, and the fabric's dump gives it no LID", t.describe(int32(e)))
			}
			for offset := range 1 << min(adapter.LMC, maxLMC) {
				lids = append(lids, adapter.LID+offset)
			}
		}
		if len(lids) < 1<<min(adapter.LMC, maxLMC) || len(lids) > 1<<maxLMC {
			return fmt.Errorf("line %d: the tables have %d LID(s) for %s, whose LMC is %d", d.owners[lids[0]].line, len(lids), t.describe(int32(e)), adapter.LMC)
		}
		t.lids = append(t.lids, lids)
		t.Paths = max(t.Paths, len(lids))
	}
	return nil
}

// maxLMC is InfiniBand's limit.
const maxLMC = 7

func (t *Tables) describe(endpoint int32) string {
	port := t.cabling.Endpoint[endpoint]
	return fmt.Sprintf("%q on port %d of %q", port.Adapter.Name, port.Number, t.g.Name(t.g.ReceiveAt[endpoint]))
}

func (t *Tables) findChannels() {
	t.channelAt = make([][noPort + 1]int32, t.g.Routers())
	for r := range t.channelAt {
		for port := range t.channelAt[r] {
			t.channelAt[r][port] = noChannel
		}
		for c := t.g.Offsets[r]; c < t.g.Offsets[r+1]; c++ {
			if port := t.cabling.Channel[c].Number; port < noPort {
				t.channelAt[r][port] = c
			}
		}
	}
}

// followAll follows the route from every switch that has an endpoint to every LID. Entries
// that no such route uses may be missing, as OpenSM leaves them out between the tops of a fat tree.
func (t *Tables) followAll() error {
	// A router holds the number of the last walk that passed it.
	passed, walk := make([]int, t.g.Routers()), 0
	for endpoint, lids := range t.lids {
		for _, lid := range lids {
			firstWalk := walk + 1
			for source, senders := range t.g.Senders {
				walk++
				for at := int32(source); senders > 0 && at != noChannel && passed[at] < firstWalk; {
					passed[at] = walk
					next, err := t.step(at, int32(endpoint), lid)
					if err != nil {
						return err
					}
					if next != noChannel && passed[next] == walk {
						return fmt.Errorf("line %d: the route to LID %#04x, %s, runs in a loop: switch %q sends it back to %q",
							t.entry(at, lid).line, lid, t.describe(int32(endpoint)), t.g.Name(at), t.g.Name(next))
					}
					at = next
				}
			}
		}
	}
	return nil
}

// step returns the router that a LID is sent on to, or noChannel if it is delivered.
func (t *Tables) step(at, endpoint int32, lid int) (int32, error) {
	own, e := t.tableOf[at], t.entry(at, lid)
	if channel := t.channelAt[at][e.port]; channel != noChannel && at != t.g.ReceiveAt[endpoint] {
		return t.g.Targets[channel], nil
	}
	port := t.cabling.Switch[at].Port(int(e.port))
	if port == t.cabling.Endpoint[endpoint] {
		return noChannel, nil
	}

	name, to := t.g.Name(at), fmt.Sprintf("LID %#04x, %s,", lid, t.describe(endpoint))
	switch {
	case own == nil:
		return 0, fmt.Errorf("switch %q (GUID %#016x) has no table; the file may be cut off, or of another fabric", name, t.cabling.Switch[at].GUID)
	case e.port == noPort:
		return 0, fmt.Errorf("line %d: the table of switch %q has a hole: %s has no route", max(own.line, int(e.line)), name, to)
	case port == nil:
		return 0, fmt.Errorf("line %d: switch %q sends %s to port %d, which has no cable%s", e.line, name, to, e.port, foreign)
	case port.Switch == graph.NoSwitch:
		return 0, fmt.Errorf("line %d: switch %q sends %s to %q on port %d%s", e.line, name, to, port.Adapter.Name, e.port, foreign)
	case at == t.g.ReceiveAt[endpoint]:
		return 0, fmt.Errorf("line %d: switch %q sends %s away by port %d, so it loops or is lost%s", e.line, name, to, e.port, foreign)
	}
	return 0, fmt.Errorf("switch %q sends %s to port %d, whose link is dead", name, to, e.port)
}
