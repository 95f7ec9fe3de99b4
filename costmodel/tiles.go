package costmodel

import "math"

// Folded says that the floor plan interleaves the halves of each ring.
func (t Technology) Folded() bool { return t.folded() }

// tileEdgeWires returns the most wires across one edge of one tile, or nil on a floor that has no tiles.
func (f *floor) tileEdgeWires() *int64 {
	c := f.tech
	if c.model == unitModel || c.model == datacenterModel {
		return nil
	}
	perChannel := math.Ceil(c.gbps() / c.clockGHz * (1 - roundingError))
	wires := float64(f.wires.Plan.EdgeChannels) * perChannel
	if wires >= math.MaxInt64 {
		return nil
	}
	return new(int64(wires))
}
