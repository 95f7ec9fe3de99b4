package study

import (
	"toposweep/costmodel"
	"toposweep/internal/demand"
	"toposweep/internal/protocol"
	"toposweep/internal/timing"
)

// Messages returns a chain's kinds, with their lengths in a technology.
func Messages(chain protocol.Chain, technology costmodel.Technology) protocol.Messages {
	return chain.Messages(timing.Of(technology).PacketFlits, technology.LinkBits())
}

// Requests leaves out of a pattern any answers that a protocol sends itself.
func Requests(pattern demand.Pattern, chain protocol.Chain) demand.Pattern {
	if chain.IsNone() {
		return pattern
	}
	return pattern.AsRequests()
}
