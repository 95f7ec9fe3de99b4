package graph

// PlaceInRows fills rows of a width with the routers, in the order of their numbers. The natural cuts go across the rows and the columns.
func (t *Traits) PlaceInRows(width int) {
	columns := int32(width)
	t.Layout = Layout{Point: func(r int32) (x, y int32) { return r % columns, r / columns }}
	t.Cuts = []func(r int32) int64{func(r int32) int64 { return int64(r % columns) }, func(r int32) int64 { return int64(r) }}
}

// RowWidth returns the width of the full rows in which the routers stand, as after PlaceInRows, or 0.
func (g *Graph) RowWidth() int {
	at, routers := g.Layout.Point, int32(g.Routers())
	if at == nil {
		return 0
	}
	lastX, _ := at(routers - 1)
	width := lastX + 1
	for r := range routers {
		if x, y := at(r); x != r%width || y != r/width {
			return 0
		}
	}
	return int(width)
}
