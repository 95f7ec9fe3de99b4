package opensm

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"toposweep/internal/depgraph"
	"toposweep/internal/graph"
	"toposweep/internal/input"
)

// Routes gives the channels that tables are written from.
type Routes interface {
	// ToEndpoint returns the channel on which a router forwards to an endpoint elsewhere, or false.
	ToEndpoint(router, endpoint int32) (int32, bool)
	// ToRouter returns each router's channel towards a router itself, or a negative number.
	ToRouter(destination int32) []int32
}

// address is a switch or an adapter as a destination.
type address struct {
	graph.Device
	kind string
	// The device is at this port of this router. endpoint is negative unless it is one.
	router, endpoint int32
	port             int
}

// Write writes a table for every switch, with a route to every LID: those of the
// switches and of their own adapters too. The network must have a Fabric.
func Write(ctx context.Context, w io.Writer, g *graph.Graph, routes Routes) error {
	if g.Mask != nil && g.Mask.GuessedCable {
		return input.Errorf("the list of dead= does not say which of some parallel cables is dead, so the tables might use it; add a column headed link")
	}
	addresses, err := addressesOf(g)
	if err != nil {
		return err
	}
	cabling := g.Cabling()
	toRouter := make([][]int32, g.Routers())
	for r := range toRouter {
		toRouter[r] = routes.ToRouter(int32(r))
	}
	channelFor := func(router int32, to address) (int32, bool) {
		switch {
		case router == to.router:
			return 0, false
		case to.endpoint >= 0:
			return routes.ToEndpoint(router, to.endpoint)
		}
		return toRouter[to.router][router], toRouter[to.router][router] >= 0
	}
	if !isFree(ctx, g, addresses, channelFor) {
		return cmp.Or(ctx.Err(), errors.New("internal error: the tables for OpenSM have a cycle of dependencies, and are not written"))
	}
	portFor := func(router int32, to address) (int, bool) {
		if router == to.router {
			return to.port, true
		}
		channel, ok := channelFor(router, to)
		if !ok {
			return 0, false
		}
		return cabling.Channel[channel].Number, true
	}

	out := bufio.NewWriter(w)
	last := addresses[len(addresses)-1]
	top := last.LID + 1<<last.LMC - 1
	for _, s := range addresses {
		if s.kind != switchKind {
			continue
		}
		fmt.Fprintf(out, "Unicast lids [0-%d] of switch Lid %d guid 0x%016x ('%s'):\n", top, s.LID, s.GUID, s.Name)
		for _, to := range addresses {
			port, ok := portFor(s.router, to)
			for offset := 0; ok && offset < 1<<to.LMC; offset++ {
				fmt.Fprintf(out, "0x%04x %03d # %s portguid 0x%016x: '%s'\n", to.LID+offset, port, to.kind, to.GUID, to.Name)
			}
		}
		fmt.Fprintf(out, "%d lids dumped\n", top)
	}
	return out.Flush()
}

// isFree looks for a cycle among the turns of all entries, those for switches too. A loop would be one.
func isFree(ctx context.Context, g *graph.Graph, addresses []address, channelFor func(router int32, to address) (int32, bool)) bool {
	turns := map[[2]int32]bool{}
	for _, to := range addresses {
		for router := range int32(g.Routers()) {
			in, ok := channelFor(router, to)
			if !ok {
				continue
			}
			if out, goesOn := channelFor(g.Targets[in], to); goesOn {
				turns[[2]int32{in, out}] = true
			}
		}
	}
	waits := depgraph.Gather(g.Channels(), func(add func(in, out int32)) {
		for turn := range turns {
			add(turn[0], turn[1])
		}
	})
	return waits.Graph().Acyclic(ctx) && ctx.Err() == nil
}

const switchKind, adapterKind = "Switch", "Channel Adapter"

// addressesOf lists the devices by LID. One that has none gets a free LID, which
// serves as well: OpenSM goes by the port GUID beside it.
func addressesOf(g *graph.Graph) ([]address, error) {
	cabling := g.Cabling()
	var addresses []address
	for r, s := range cabling.Switch {
		addresses = append(addresses, address{Device: s.Device, kind: switchKind, router: int32(r), endpoint: -1})
		for _, port := range s.Ports {
			if port.Switch == graph.NoSwitch && !port.Endpoint {
				addresses = append(addresses, address{port.Adapter, adapterKind, int32(r), -1, port.Number})
			}
		}
	}
	for e, port := range cabling.Endpoint {
		addresses = append(addresses, address{port.Adapter, adapterKind, g.ReceiveAt[e], int32(e), port.Number})
	}
	byLID := func(a, b address) int { return cmp.Compare(a.LID, b.LID) }
	highest := slices.MaxFunc(addresses, byLID)
	free := highest.LID + 1<<min(highest.LMC, maxLMC)
	for i := range addresses {
		if addresses[i].LID == 0 {
			addresses[i].LID, addresses[i].LMC = free, 0
			free++
		}
	}
	slices.SortStableFunc(addresses, byLID)
	for i, a := range addresses {
		switch {
		case a.GUID == 0:
			return nil, input.Errorf("the fabric's dump gives no GUID for %q, and OpenSM's tables need one", a.Name)
		case a.LMC > maxLMC || a.LID+1<<a.LMC-1 > lastLID:
			return nil, input.Errorf("%q has LID %d and LMC %d, and unicast LIDs end at %d", a.Name, a.LID, a.LMC, lastLID)
		case i > 0 && a.LID < addresses[i-1].LID+1<<addresses[i-1].LMC:
			return nil, input.Errorf("%q and %q both have LID %d in the fabric's dump", addresses[i-1].Name, a.Name, a.LID)
		}
	}
	return addresses, nil
}
