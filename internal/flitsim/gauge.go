package flitsim

// gauge holds the three counts of a lane that change with every flit. They share a word so that
// those of a large network stay in the processor's cache. Flits of one packet are alike, so counts stand for them.
type gauge uint64

// Adding one of these to a gauge raises its count by one.
const (
	oneCredit gauge = 1 << (iota * countBits)
	oneFlit
	oneToGo

	countBits = 21
	countMask = 1<<countBits - 1
)

// credits is the free slots, as the sending end knows them.
func (g gauge) credits() int32 { return int32(g & countMask) }

// flits is those in the buffer.
func (g gauge) flits() int32 { return int32(g / oneFlit & countMask) }

// toGo is the flits of the front packet that have yet to leave, or 0 until that is routed.
func (g gauge) toGo() int32 { return int32(g / oneToGo) }

// canSendTo reports whether flits and toGo are both above 0, and the credits of the next lane too.
func (g gauge) canSendTo(next gauge) bool {
	// Taking one from a count of 0 sets its top bit, which no count reaches.
	const ones = oneCredit | oneFlit | oneToGo
	return ((g&^countMask|next&countMask)-ones)&(ones<<(countBits-1)) == 0
}
