package costmodel

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"toposweep/internal/graph"
	"toposweep/internal/input"
	"toposweep/internal/timing"
	"toposweep/internal/work"
	"toposweep/topology"
)

// Bill is what a design costs. A figure that cannot be computed is nil.
type Bill struct {
	// Unbuildable says why the design cannot be built, and is empty if it can.
	Unbuildable string
	// Caveats say what the figures assume that may not hold.
	Caveats []string
	// WireLengthM and MaxWireM cover the links between routers.
	WireLengthM, MaxWireM float64
	// TileEdgeWires is the most wires across one edge of one tile. It is nil in a technology without tiles.
	TileEdgeWires *int64
	// CablesCopper and CablesOptical count the links between routers. They are
	// nil in a technology without cables.
	CablesCopper, CablesOptical *int64
	BufferBits                  *int64
	// Cost is CostRouters + CostLinks + CostBuffers, in [Technology.CostUnit].
	// CostLinks includes the endpoints' own links.
	Cost, CostPerEndpoint               *float64
	CostRouters, CostLinks, CostBuffers *float64
	// PowerW is the power with every link busy.
	PowerW *float64
	// Items is the bill of materials: routers, then links, then buffers. It adds up to Cost
	// and PowerW, and leaves out what cannot be bought.
	Items []Item
}

// Item is one line of a bill of materials.
type Item struct {
	// Name says what Quantity counts, such as "64-port switch".
	Name     string
	Quantity float64
	// UnitPrice is for one, in [Technology.CostUnit].
	UnitPrice float64
	// Cost and PowerW are for the whole quantity.
	Cost, PowerW float64
}

// part is the routers or the links of a bill.
type part struct {
	items       []Item
	cost, watts float64
	// incomplete says that something in it has no price.
	incomplete bool
}

// add puts a quantity on the bill, at a price and a power for each.
func (p *part) add(name string, quantity, price, watts float64) {
	if quantity > 0 {
		item := Item{Name: name, Quantity: quantity, UnitPrice: price, Cost: float64(quantity * price), PowerW: float64(quantity * watts)}
		p.items = append(p.items, item)
		p.cost += item.Cost
		p.watts += item.PowerW
	}
}

func (p *part) total() *float64 {
	if p.incomplete {
		return nil
	}
	return new(p.cost)
}

// hardware is all of a bill that does not depend on virtual channels.
type hardware struct {
	routers, links        part
	wireLengthM, maxWireM float64
	copper, optical       int64
	// arbiters is the number of allocator cells with one virtual channel.
	arbiters    float64
	unbuildable []string
	caveats     []string
}

func (h *hardware) caveat(format string, args ...any) {
	h.caveats = append(h.caveats, fmt.Sprintf(format, args...))
}

func (h *hardware) refuse(format string, args ...any) {
	h.unbuildable = append(h.unbuildable, fmt.Sprintf(format, args...))
}

// Price lays a network out and returns its bill, with vcs virtual channels on
// each input port, each with a buffer of bufferFlits. A design that cannot be
// built is no error: its bill gives the reason. Dead links and routers are paid
// for, and CostPerEndpoint is over the endpoints that are alive. The layout is remembered with
// the network, so a second call does no work for each link.
func (t Technology) Price(ctx context.Context, network topology.Network, vcs, bufferFlits int) (Bill, error) {
	if vcs < 1 || bufferFlits < 1 {
		return Bill{}, input.Errorf("%d VCs with buffers of %d flits: expected 1 or more of each", vcs, bufferFlits)
	}
	f, err := t.floorOf(ctx, network)
	if err != nil {
		return Bill{}, err
	}
	return f.bill(vcs, bufferFlits), nil
}

func (t Technology) floorOf(ctx context.Context, network topology.Network) (*floor, error) {
	g := graph.Of(network)
	if g == nil || t.file == nil {
		return nil, errors.New("costmodel: a bill needs a loaded technology and a built network")
	}
	return t.place(work.Budget{Context: ctx}, g)
}

func (f *floor) bill(vcs, bufferFlits int) Bill {
	c, h := f.tech, f.hardware
	h.unbuildable = append([]string(nil), h.unbuildable...)
	h.routers.items = append(make([]Item, 0, len(h.routers.items)+len(h.links.items)+2), h.routers.items...)
	h.routers.add("allocator cell", h.arbiters*float64(vcs)*float64(vcs), c.arbiterUm2*mm2PerUm2, 0)
	var buffers part
	bits := totals(f.g).inputs * float64(vcs) * float64(bufferFlits) * float64(c.linkBits)
	if c.bufferBitCost > 0 || c.bufferBitW > 0 {
		buffers.add("buffer bit", bits, c.bufferBitCost, c.bufferBitW)
	}
	if wholePackets := c.switching == timing.CutThrough || c.switching == timing.StoreAndForward; wholePackets && bufferFlits < c.packetFlits() {
		h.refuse("%s switching needs buffers that hold a packet of %d flits, and buffer_flits is %d", c.switching, c.packetFlits(), bufferFlits)
	}

	bill := Bill{
		Caveats:     slices.Clone(h.caveats),
		WireLengthM: h.wireLengthM, MaxWireM: h.maxWireM, TileEdgeWires: f.tileEdgeWires(),
		CostRouters: h.routers.total(), CostLinks: h.links.total(), CostBuffers: buffers.total(),
		Items: append(append(h.routers.items, h.links.items...), buffers.items...),
	}
	if bits < math.MaxInt64 {
		bill.BufferBits = new(int64(bits))
	} else {
		h.refuse("the buffers hold %.3g bits, and at most 2^63 can be counted", bits)
	}
	if c.model == datacenterModel || c.model == gpuModel {
		bill.CablesCopper, bill.CablesOptical = new(h.copper), new(h.optical)
	}
	if !h.routers.incomplete && !h.links.incomplete {
		bill.Cost = new(h.routers.cost + h.links.cost + buffers.cost)
		bill.PowerW = new(h.routers.watts + h.links.watts + buffers.watts)
		if f.endpoints > 0 {
			bill.CostPerEndpoint = new(*bill.Cost / float64(f.endpoints))
		}
	}
	bill.Unbuildable = strings.Join(h.unbuildable, "; ")
	return bill
}
