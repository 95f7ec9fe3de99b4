package explorer

// transactionsPerUs turns a throughput into the passes along the protocol's chain that each endpoint starts.
// Unlike Gb/s, that does not count what pads a short message to a whole flit, so it compares links of different widths.
func (d design) transactionsPerUs(gbps *float64) *float64 {
	if gbps == nil || d.routing.Protocol().IsNone() {
		return nil
	}
	const nsPerUs = 1000
	bits := float64(d.variant.messages.Flits()) * float64(d.variant.technology.LinkBits())
	return figure(*gbps * nsPerUs / bits)
}
