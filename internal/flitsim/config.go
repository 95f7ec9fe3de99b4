// Package flitsim simulates a network flit by flit, with input queues, virtual
// channels (VCs) and credits.
//
// A Config becomes a model, which all runs share. A run steps one network at one
// load: sources inject, and each head is routed, wins a VC and then, like every
// flit, the crossbar. Work is proportional to the flits that can move, never to
// the size of the network. Curve and Saturation plan the runs and judge them.
package flitsim

import (
	"slices"
	"unsafe"

	"github.com/dustin/go-humanize"

	"toposweep/internal/demand"
	"toposweep/internal/graph"
	"toposweep/internal/input"
	"toposweep/internal/protocol"
	"toposweep/internal/routing"
	"toposweep/internal/work"
)

// Switching says when a packet may move on. The values are the names that users write.
type Switching string

// The kinds of switching that can be simulated.
const (
	// Wormhole forwards a flit as soon as there is room for it.
	Wormhole Switching = "wormhole"
	// CutThrough forwards a head only into a VC with room for its whole packet.
	CutThrough Switching = "cut-through"
	// StoreAndForward is CutThrough that also waits for the tail to arrive.
	StoreAndForward Switching = "store-and-forward"
)

// The limits of what is simulated.
const (
	maxRouters = 1 << 16
	maxVCs     = 1 << vcBits
	maxFlits   = 1 << 16 // in a buffer or a packet
	maxDelay   = 1 << 16
	maxCycles  = 1 << 28
	maxBytes   = 4 << 30
)

// Config is one design under one traffic pattern.
type Config struct {
	Graph   *graph.Graph
	Routing routing.Routing
	Pattern demand.Pattern

	// MinVCs is the fewest VCs that are proved safe, or 0 if that is not known.
	VCs, MinVCs              int
	BufferFlits, PacketFlits int
	Switching                Switching
	// EscapeVCs is set where the design is proved free by Duato's condition.
	// A VC then holds one packet at a time, as that assumes, and so it does if the routing has Traits.Escape.
	EscapeVCs []int

	// Under a Protocol, the Pattern is that of the requests, and a load counts the flits of their answers too.
	// FlitBits is needed only if it gives a length in bits.
	Protocol protocol.Chain
	FlitBits int

	// RouterCycles is what a head takes from a router's input to its output.
	RouterCycles int
	// LinkCycles has each channel's delay, or is nil for one cycle everywhere.
	// EndpointCycles is that of an endpoint's link. No link takes less than one.
	LinkCycles     []int32
	EndpointCycles int

	// Cycles is how long a run measures, after a warm-up of half as long. With
	// 0 it is chosen from the network's latency and the load.
	Cycles int
	// Recover breaks each deadlock by dropping a packet and sending it again.
	Recover bool
}

// Messages returns the kinds of packet, with their lengths.
func (c Config) Messages() protocol.Messages { return c.Protocol.Messages(c.PacketFlits, c.FlitBits) }

// refuse is an error that a command reports as bad input, and a sweep as a null figure.
func refuse(format string, args ...any) error {
	return input.Errorf("%w", work.Decline(format, args...))
}

// Check says why a design of these counts cannot be simulated, or returns nil.
// It takes no time, and Graph, Routing and LinkCycles may still be nil. The
// error is both input.IsInvalid and work.IsDeclined.
func (c Config) Check(counts graph.Counts) error {
	longest := c.Messages().Longest().Flits
	for _, setting := range []struct {
		what               string
		value, least, most int
	}{
		{"VCs", c.VCs, 1, maxVCs},
		{"flits in a buffer", c.BufferFlits, 1, maxFlits},
		{"flits in a packet", longest, 1, maxFlits},
		{"cycles in a router", c.RouterCycles, 1, maxDelay},
		{"cycles on a link", c.longestLink(), 1, maxDelay},
		{"cycles in a run", c.Cycles, 0, maxCycles},
	} {
		if setting.value < setting.least || setting.value > setting.most {
			return refuse("the simulator takes %d to %s %s, not %s", setting.least,
				humanize.Comma(int64(setting.most)), setting.what, humanize.Comma(int64(setting.value)))
		}
	}
	switch c.Switching {
	case Wormhole:
	case CutThrough, StoreAndForward:
		if c.BufferFlits < longest {
			return refuse("%s switching needs buffers that hold a whole packet: a buffer has %d flits and a packet %d",
				c.Switching, c.BufferFlits, longest)
		}
	default:
		return refuse("%s switching cannot be simulated; %s, %s and %s can", c.Switching, Wormhole, CutThrough, StoreAndForward)
	}
	return c.checkSize(counts)
}

func (c Config) checkSize(counts graph.Counts) error {
	if counts.Routers > maxRouters {
		return refuse("the network is too large to simulate: it has %s routers, and the limit is %s",
			humanize.Comma(counts.Routers), humanize.Comma(maxRouters))
	}
	if bytes := c.Bytes(counts); bytes > maxBytes {
		return refuse("the network is too large to simulate: a run may need %s, and the limit is %s",
			humanize.IBytes(uint64(bytes)), humanize.IBytes(maxBytes))
	}
	return nil
}

// Bytes estimates the memory of one run, with its buffers half full of packets.
func (c Config) Bytes(counts graph.Counts) int64 {
	const ownerAndBidBytes = 4 + 8
	ports := counts.Channels + 2*counts.Endpoints
	// However deep the buffers, a run of the usual length makes only so many packets.
	flits := min(ports*int64(c.VCs)*int64(c.BufferFlits)/2, counts.Endpoints*leastWindow/2)
	bytes := ports*int64(unsafe.Sizeof(port{})+unsafe.Sizeof(outlet{})) + cacheBytes(counts) +
		ports<<c.laneShift()*int64(unsafe.Sizeof(lane{})+unsafe.Sizeof(gauge(0))+ownerAndBidBytes+unsafe.Sizeof(visit{})) +
		flits*int64(c.Protocol.Kinds())/int64(c.Messages().Flits())*int64(unsafe.Sizeof(packet{}))
	if c.Routing != nil && c.Routing.Traits().Searches {
		bytes += counts.Routers * min(counts.Routers, counts.Endpoints) * int64(c.Routing.Traits().Phases)
	}
	return bytes
}

func (c Config) longestLink() int {
	longest := max(1, c.EndpointCycles)
	if len(c.LinkCycles) > 0 {
		longest = max(longest, int(slices.Max(c.LinkCycles)))
	}
	return longest
}
