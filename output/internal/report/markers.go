package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"toposweep/explorer"
)

// palette holds colours that can be told apart on white, the most distinct first.
var palette = []uint32{0x2563eb, 0xea7317, 0x0f9d76, 0xd6336c, 0x7c4ddb, 0x1aa7d4, 0xb89b00, 0x8a5a3c, 0x5fa820, 0x475569}

func hexColour(colour uint32) string { return fmt.Sprintf("#%06x", colour) }

// outlines are the corners of the shapes that tell families of one colour apart, on a circle of
// about radius 1, with y upwards. The first is the circle itself.
var outlines = [][][2]float64{
	nil,
	{{-0.9, -0.9}, {0.9, -0.9}, {0.9, 0.9}, {-0.9, 0.9}},
	{{-1.2, -0.9}, {1.2, -0.9}, {0, 1.2}},
	{{-1.25, 0}, {0, -1.25}, {1.25, 0}, {0, 1.25}},
}

// marker is how a family's points look, in every plot.
type marker struct {
	colour  uint32
	outline [][2]float64
}

// markersOf gives the plainest markers to the families with the most designs on fronts.
func markersOf(rows []explorer.Result) map[string]marker {
	wins := map[string]int{}
	for i := range rows {
		count := wins[rows[i].Family]
		if rows[i].Pareto {
			count++
		}
		wins[rows[i].Family] = count
	}
	markers := map[string]marker{}
	for i, family := range slices.SortedFunc(maps.Keys(wins), func(a, b string) int { return cmp.Or(wins[b]-wins[a], cmp.Compare(a, b)) }) {
		markers[family] = marker{palette[i%len(palette)], outlines[i/len(palette)%len(outlines)]}
	}
	return markers
}

// colourLines gives each line its family's colour, or where an earlier line has that, one that none has.
func colourLines(lines []series, families map[string]marker) {
	isFree := func(colour uint32) bool {
		return !slices.ContainsFunc(lines, func(s series) bool { return s.colour == colour })
	}
	for i, s := range lines {
		if own := families[s.family].colour; isFree(own) {
			lines[i].colour = own
		}
	}
	for i, s := range lines {
		if s.colour == 0 {
			lines[i].colour = palette[slices.IndexFunc(palette, isFree)]
		}
	}
}
