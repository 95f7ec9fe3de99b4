package costmodel

import "math"

// ReachTiles returns the longest wire that fits anywhere on silicon, in sides of a tile, as
// [topology.Source] takes it. It is infinite where there is no limit, and 0 off silicon.
func (t Technology) ReachTiles() float64 {
	switch t.model {
	case onchipModel:
		return math.Inf(1)
	case waferModel, chipletModel:
		// A wire may cross the gaps between dies in both directions.
		gaps := 0.0
		for _, die := range []float64{t.dieWidthMm, t.dieHeightMm} {
			if die > 0 {
				gaps += float64(math.Ceil(t.reachMm/die) * t.dieGapMm)
			}
		}
		return max((t.reachMm-gaps)/t.tileMm, math.SmallestNonzeroFloat64)
	}
	return 0
}
