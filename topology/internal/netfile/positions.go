package netfile

import (
	"fmt"
	"strings"

	"toposweep/internal/graph"
)

// placeOnGrid gives the routers the places that the file claims, if they still fill its grid.
func (d *draft) placeOnGrid(g *graph.Graph) error {
	text, given := d.claims[gridKey]
	if !given {
		return nil
	}
	columns, rows, _ := strings.Cut(text, "x")
	width, widthOK := wholeNumber(columns)
	height, heightOK := wholeNumber(rows)
	switch {
	case !widthOK || !heightOK || min(width, height) == 0:
		return fmt.Errorf("expected columns and rows after %s=, such as 5x4, got %.40q", gridKey, text)
	case g.Routers()%width != 0 || g.Routers()/width != height:
		d.warn("its %d routers no longer fill a grid of %s, and are placed as if it gave no positions", g.Routers(), text)
	default:
		g.PlaceInRows(width)
	}
	return nil
}
