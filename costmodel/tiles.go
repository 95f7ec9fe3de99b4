package costmodel

import "math"

// tileEdgeWires returns the most wires across one edge of one tile, or nil on a floor that has no tiles.
func (f *floor) tileEdgeWires() *int64 {
	c := f.tech
	if c.model != onchipModel && c.model != waferModel && c.model != chipletModel {
		return nil
	}
	wires := math.Ceil(f.wires.Plan.EdgeChannels * c.gbps() / c.clockGHz * (1 - roundingError))
	if wires >= math.MaxInt64 {
		return nil
	}
	return new(int64(wires))
}
