// Package protocol says which messages endpoints send in answer to others.
//
// A chain lists kinds of message, such as request, forward and reply. An endpoint
// takes a message only when it can send the next kind. The traffic pattern says where
// the first kind goes, the last goes back to where the first came from, and any between
// them goes to an endpoint at random. Memory traffic differs: see package demand.
// One pass along the chain is a transaction.
//
// Each kind is routed alike, in VCs of its own as long as there are enough.
package protocol

import (
	"fmt"
	"slices"
	"strings"
)

// maxKinds is the length of the longest chain.
const maxKinds = 16

// Chain is a protocol as a user names it. The zero Chain is none: one kind of packet, which endpoints always take.
type Chain struct{ kinds []kind }

// kind is one kind of message. At most one of its lengths is given.
type kind struct {
	name        string
	flits, bits int
}

// IsNone reports whether no message waits for another.
func (c Chain) IsNone() bool { return c.kinds == nil }

// Kinds counts the kinds of message. It is 1 for none.
func (c Chain) Kinds() int { return max(1, len(c.kinds)) }

// Kind names one kind, and is empty for none.
func (c Chain) Kind(index int) string {
	if c.IsNone() {
		return ""
	}
	return c.kinds[index].name
}

// Name is canonical: parsing it gives this chain again. It is empty for none.
func (c Chain) Name() string {
	var names, lengths []string
	for _, k := range c.kinds {
		names = append(names, k.name)
		if k.flits > 0 {
			lengths = append(lengths, fmt.Sprintf("%s=%d", k.name, k.flits))
		} else if k.bits > 0 {
			lengths = append(lengths, fmt.Sprintf("%s=%dbits", k.name, k.bits))
		}
	}
	return strings.TrimSuffix(strings.Join(names, "-")+":"+strings.Join(lengths, ","), ":")
}

// VCs returns the VCs of one kind, on a port that has so many. They are dealt evenly, and spare
// ones go to the last kinds. With fewer VCs than kinds, the last kinds share the last VC.
func (c Chain) VCs(kind, vcs int) (first, count int) {
	kinds := c.Kinds()
	if vcs < kinds {
		return min(kind, vcs-1), 1
	}
	each, withoutSpare := vcs/kinds, kinds-vcs%kinds
	if kind < withoutSpare {
		return kind * each, each
	}
	return kind*each + kind - withoutSpare, each + 1
}

// LeastShare returns the VCs of the first kind, than which none has fewer. It is 0 for 0.
func (c Chain) LeastShare(vcs int) int { return max(min(vcs, 1), vcs/c.Kinds()) }

// Message is one kind, in one technology.
type Message struct {
	Name  string `json:"name"`
	Flits int    `json:"flits"`
}

// Messages is a chain in one technology. It has at least one kind.
type Messages []Message

// Messages gives each kind its length. Unless the chain says otherwise, the last is a whole packet, and each other one flit.
func (c Chain) Messages(packetFlits, flitBits int) Messages {
	if c.IsNone() {
		return Messages{{Flits: packetFlits}}
	}
	messages := make(Messages, len(c.kinds))
	for i, k := range c.kinds {
		flits := 1
		switch {
		case k.flits > 0:
			flits = k.flits
		case k.bits > 0:
			flits = (k.bits + flitBits - 1) / flitBits
		case i == len(c.kinds)-1:
			flits = packetFlits
		}
		messages[i] = Message{k.name, flits}
	}
	return messages
}

// LoadOfRequests returns the load at which the requests carry a link's worth of bits. It counts
// their answers, and what pads a request to whole flits if its length is given in bits.
func (c Chain) LoadOfRequests(m Messages, flitBits int) float64 {
	if c.IsNone() || c.kinds[0].bits == 0 {
		return 1 / m.Share(0)
	}
	return float64(m.Flits()) * float64(flitBits) / float64(c.kinds[0].bits)
}

// Flits counts those of a transaction.
func (m Messages) Flits() (flits int) {
	for _, message := range m {
		flits += message.Flits
	}
	return flits
}

// Share returns one kind's part of a transaction's flits.
func (m Messages) Share(kind int) float64 { return float64(m[kind].Flits) / float64(m.Flits()) }

// Longest returns the kind that has the most flits.
func (m Messages) Longest() Message {
	return slices.MaxFunc(m, func(a, b Message) int { return a.Flits - b.Flits })
}
