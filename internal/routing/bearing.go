package routing

import (
	"math/bits"

	"toposweep/internal/graph"
)

// Bearings numbers the little that a dimension-order routing sees of a target: the axis that a packet has
// to finish next, and its Trip along that. Targets with one bearing give a packet the same hops.
// A mesh of two axes has five bearings: here, east, west, north and south.
type Bearings struct {
	// Count is one more than the highest bearing.
	Count int
	// coordinates has each router's, with each axis in bits of its own, and fields has the axis of each bit.
	coordinates []uint64
	fields      [64]field
	// byOffset has, for each axis, the bearing of each difference between two coordinates.
	byOffset []int32
}

// field is where an axis's coordinate lies in a word, and where its difference of 0 lies in byOffset.
type field struct {
	shift        uint8
	mask, middle int32
}

// BearingsOf returns nil for a routing that may see more of a target.
func BearingsOf(r Routing) *Bearings {
	o, ok := r.(*AxisOrder)
	if !ok || o.rules.Escape {
		return nil
	}
	b := &Bearings{Count: 1, coordinates: make([]uint64, o.g.Routers()), byOffset: []int32{0}}
	shift := 0
	for _, a := range o.axes {
		width := bits.Len(uint(a.size - 1))
		for bit := range width {
			b.fields[shift+bit] = field{shift: uint8(shift), mask: 1<<width - 1, middle: int32(len(b.byOffset)) + a.size - 1}
		}
		for router := range b.coordinates {
			b.coordinates[router] |= uint64(a.coordinate(int32(router))) << shift
		}
		shift += width
		b.addOffsets(a, a.kind == graph.Clique || o.rules.SeesZero)
	}
	return b
}

// addOffsets gives a new bearing to each difference at which the Trip changes, or to every one if the routing sees more.
func (b *Bearings) addOffsets(a axis, seesMore bool) {
	for offset := 1 - a.size; offset < a.size; offset++ {
		first := offset == 1-a.size || offset == 1
		if offset != 0 && (seesMore || first || a.shorter(0, offset) != a.shorter(0, offset-1)) {
			b.Count++
		}
		b.byOffset = append(b.byOffset, int32(b.Count-1))
	}
}

// Of returns the bearing of a target for a packet, which is 0 if the packet is there.
func (b *Bearings) Of(at *Packet, target int32) int32 {
	from, to := b.coordinates[at.Router], b.coordinates[target]
	// No coordinate reaches the last bit, whose empty field so serves a packet that is there.
	bit := bits.TrailingZeros64(from ^ to | 1<<63)
	if at.Phase != 0 {
		bit = bits.Len64(from^to) - 1
	}
	f := &b.fields[bit&63]
	x, y := int32(from>>(f.shift&63))&f.mask, int32(to>>(f.shift&63))&f.mask
	return b.byOffset[f.middle+y-x]
}
