package demand

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"toposweep/internal/floorplan"
	"toposweep/internal/graph"
	"toposweep/internal/input"
)

// maxControllers bounds the search for their tiles.
const maxControllers = 1024

// placement says where the memory controllers are on a die: so many in a named figure, or on listed tiles.
type placement struct {
	figure string
	count  int
	listed []tile
	// grid, if it is given, has the columns and rows that the list counts in.
	grid tile
}

// tile is a column and a row from 0. With the row byNumber, x counts the tiles row by row.
type tile struct{ x, y int }

const byNumber = -1

func (t tile) String() string {
	if t.y == byNumber {
		return strconv.Itoa(t.x)
	}
	return fmt.Sprintf("%dx%d", t.x, t.y)
}

// figure deals the controllers to four sides or corners in turn, the opposite ones first. spot places
// one that is the share along of the way through its side's, on a die whose side is 1.
type figure struct {
	usualCount int
	spot       func(side int, along float64) floorplan.Point
}

var figures = map[string]figure{
	"edges": {8, func(side int, along float64) floorplan.Point {
		return [...]floorplan.Point{{X: along}, {X: along, Y: 1}, {Y: along}, {X: 1, Y: along}}[side]
	}},
	"corners": {4, func(side int, _ float64) floorplan.Point { return mirrored(side, floorplan.Point{}) }},
	"diamond": {8, func(side int, along float64) floorplan.Point {
		return mirrored(side, floorplan.Point{X: along / 2, Y: (1 - along) / 2})
	}},
}

// mirrored moves a point of the die's first quarter into one of the four.
func mirrored(quarter int, p floorplan.Point) floorplan.Point {
	return [...]floorplan.Point{p, {X: 1 - p.X, Y: 1 - p.Y}, {X: 1 - p.X, Y: p.Y}, {X: p.X, Y: 1 - p.Y}}[quarter]
}

func parsePlacement(settings map[string]string) (placement, error) {
	at, isPlaced := settings["at"]
	if !isPlaced {
		at = "edges"
	}
	if strings.ContainsAny(at, "0123456789") {
		return parseList(at, settings)
	}
	named, isKnown := figures[at]
	if !isKnown {
		return placement{}, input.Errorf("%w; or list tiles, as in at=0x3/11x3", input.Unknown("place of memory controllers", at, slices.Sorted(maps.Keys(figures))))
	}
	if settings["tiles"] != "" {
		return placement{}, input.Errorf("traffic memory: tiles= goes with a list of tiles, and not with at=%s", at)
	}
	p := placement{figure: at, count: named.usualCount}
	if text, given := settings["count"]; given {
		count, err := input.Count(text)
		if err != nil || count < 1 || count > maxControllers {
			return p, input.Errorf("traffic memory needs a count of 1 to %d controllers, got %q", maxControllers, text)
		}
		p.count = int(count)
	}
	return p, nil
}

func parseList(list string, settings map[string]string) (placement, error) {
	var p placement
	words := strings.Split(list, "/")
	if len(words) > maxControllers {
		return p, input.Errorf("traffic memory lists %d controllers, and the limit is %d", len(words), maxControllers)
	}
	for _, word := range words {
		t, isTile := parseTile(word)
		if !isTile {
			return p, input.Errorf("traffic memory: the controller at %q is on no tile; expected a column and a row from 0, as in 3x0, or a tile's number", word)
		}
		p.listed = append(p.listed, t)
	}
	p.count = len(p.listed)
	if text, given := settings["count"]; given && text != strconv.Itoa(p.count) {
		return p, input.Errorf("traffic memory lists %d controllers, but has count=%s", p.count, text)
	}
	if text, given := settings["tiles"]; given {
		if p.grid, _ = parseTile(text); p.grid.x < 1 || p.grid.y < 1 {
			return p, input.Errorf("traffic memory: expected the die's columns and rows, as in tiles=12x8, got %q", text)
		}
	}
	return p, nil
}

func parseTile(text string) (tile, bool) {
	column, row, hasRow := strings.Cut(text, "x")
	x, isColumn := input.Whole(strings.TrimSpace(column))
	y, isRow := byNumber, true
	if hasRow {
		y, isRow = input.Whole(strings.TrimSpace(row))
	}
	if !isColumn || !isRow {
		return tile{}, false
	}
	return tile{x, y}, true
}

// String gives the settings that parsePlacement reads.
func (p placement) String() string {
	if p.listed == nil {
		return fmt.Sprintf("at=%s,count=%d", p.figure, p.count)
	}
	var words []string
	for _, t := range p.listed {
		words = append(words, t.String())
	}
	text := "at=" + strings.Join(words, "/")
	if p.grid != (tile{}) {
		text += ",tiles=" + p.grid.String()
	}
	return text
}

// spots returns the controllers' positions, in shares of the die's side, or says why they do not fit an intact network.
func (p placement) spots(traits graph.Traits, endpoints int) ([]floorplan.Point, error) {
	spots, err := p.listedSpots(traits, endpoints)
	if err != nil {
		return nil, err
	}
	if p.count > endpoints {
		return nil, fmt.Errorf("it has %d controllers, and the network only %d endpoints", p.count, endpoints)
	}
	const sides = 4
	for i := len(spots); i < p.count; i++ {
		side, turn := i%sides, i/sides
		onSide := (p.count - side + sides - 1) / sides
		spots = append(spots, figures[p.figure].spot(side, (float64(turn)+0.5)/float64(onSide)))
	}
	return spots, nil
}

func (p placement) listedSpots(traits graph.Traits, endpoints int) ([]floorplan.Point, error) {
	if p.listed == nil {
		return nil, nil
	}
	grid, err := p.gridOf(traits, endpoints)
	if err != nil {
		return nil, err
	}
	var spots []floorplan.Point
	for _, named := range p.listed {
		t := named
		if t.y == byNumber {
			t = tile{t.x % grid.x, t.x / grid.x}
		}
		if t.x >= grid.x || t.y >= grid.y {
			return nil, fmt.Errorf("the controller at %s is outside the network, whose %d x %d tiles are 0x0 to %s, or 0 to %d; tiles= gives other columns and rows",
				named, grid.x, grid.y, tile{grid.x - 1, grid.y - 1}, grid.x*grid.y-1)
		}
		spot := floorplan.Point{X: (float64(t.x) + 0.5) / float64(grid.x), Y: (float64(t.y) + 0.5) / float64(grid.y)}
		if slices.Contains(spots, spot) {
			return nil, fmt.Errorf("the controller at %s is listed twice", named)
		}
		spots = append(spots, spot)
	}
	return spots, nil
}

// gridOf returns the columns and rows that a list counts in. A square comes first, since it is the same for every family.
func (p placement) gridOf(traits graph.Traits, endpoints int) (tile, error) {
	if p.grid != (tile{}) {
		return p.grid, nil
	}
	if side := int(math.Sqrt(float64(endpoints))); side*side == endpoints {
		return tile{side, side}, nil
	}
	if grid := traits.AsBuilt().Grid; grid != nil && len(grid.Axes) == 2 && grid.Axes[0].Size*grid.Axes[1].Size == endpoints {
		return tile{grid.Axes[0].Size, grid.Axes[1].Size}, nil
	}
	return tile{}, fmt.Errorf("%d tiles make no square, so say what columns and rows the list of controllers counts in, as in tiles=12x8", endpoints)
}
