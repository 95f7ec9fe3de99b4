// Package graph holds the one flat network type that every engine reads, and
// the blueprint that describes a network before it is built.
package graph

import (
	"slices"
	"strconv"
	"sync"
)

// Graph is a read-only network in compressed rows. A channel is its index in
// Targets, everywhere in the program. Each row is sorted, so parallel channels
// are adjacent. There are no self-loops.
type Graph struct {
	Traits

	// The channels that leave router r are Offsets[r] up to Offsets[r+1].
	Offsets []int32
	Targets []int32

	// SendAt and ReceiveAt give each endpoint's routers. They are one slice
	// except in one-way multistage networks.
	SendAt, ReceiveAt []int32
	// Senders and Receivers count the endpoints on each router.
	Senders, Receivers []int32

	// ChannelClass and EndpointClass index Rates. Each is nil if all have class 0.
	ChannelClass, EndpointClass []int32

	// Names holds the routers' names in a file, and is nil for a family.
	Names []string
	// Mask is set for a damaged network.
	Mask *Mask

	derived sync.Map
	// backward is asked for at every router, which is too often to look it up in derived.
	backward *Graph
	turning  sync.Once
}

// Routers returns the number of routers.
func (g *Graph) Routers() int { return len(g.Offsets) - 1 }

// Channels returns the number of channels between routers.
func (g *Graph) Channels() int { return len(g.Targets) }

// Links returns the number of links between routers.
func (g *Graph) Links() int64 {
	if g.OneWay {
		return int64(g.Channels())
	}
	return int64(g.Channels() / 2)
}

// Endpoints returns the number of endpoints that send.
func (g *Graph) Endpoints() int { return len(g.SendAt) }

// Name returns what a message calls a router: its name in a file, or its number.
func (g *Graph) Name(r int32) string {
	if g.Names != nil {
		return g.Names[r]
	}
	return strconv.Itoa(int(r))
}

// Neighbours returns the far end of each channel that leaves r.
func (g *Graph) Neighbours(r int32) []int32 { return g.Targets[g.Offsets[r]:g.Offsets[r+1]] }

// Between returns the channels from one router to another, first up to end.
// The range is empty where there is none.
func (g *Graph) Between(from, to int32) (first, end int32) {
	at, _ := slices.BinarySearch(g.Neighbours(from), to)
	first = g.Offsets[from] + int32(at)
	end = first
	for end < g.Offsets[from+1] && g.Targets[end] == to {
		end++
	}
	return first, end
}

// EachLink calls visit once for each link, with its channel from a to b. For a
// two-way link, a is the lower router.
func (g *Graph) EachLink(visit func(channel, a, b int32)) {
	for a := range int32(g.Routers()) {
		for c := g.Offsets[a]; c < g.Offsets[a+1]; c++ {
			if b := g.Targets[c]; g.OneWay || a < b {
				visit(c, a, b)
			}
		}
	}
}
