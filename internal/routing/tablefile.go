package routing

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"toposweep/internal/graph"
	"toposweep/internal/input"
)

// maxTableVCs bounds the vc column.
const maxTableVCs = 1024

var tableColumns = input.Sheet{
	Headings: [][]string{
		{"router", "switch", "node", "current", "at", "from", "source", "src"},
		{"destination", "dest", "dst", "target"},
		{"next", "nexthop"},
		{"vc", "virtual", "class", "vl"},
	},
	Required: 3,
}

// tableFile is a table before it meets a network. Its rows name routers by their place in labels.
type tableFile struct {
	rows   []tableRow
	labels []label
}

type tableRow struct{ router, destination, next, vc, line int32 }

// label is a router's name or number, with the line where it first stands.
type label struct {
	text string
	line int32
}

func readTable(text []byte) (*tableFile, error) {
	file, places := &tableFile{}, map[string]int32{}
	err := tableColumns.Read(text, func(row input.Row) error {
		line, cells := row.Line, row.Cells
		if cells[0] == cells[1] && cells[0] != "" {
			return nil // the packet has arrived, whatever the row says
		}
		var routers [3]int32
		for i := range routers {
			place, known := places[cells[i]]
			if cells[i] == "" {
				return fmt.Errorf("expected router,destination,next, but %s is missing", tableColumns.Headings[i][0])
			} else if !known {
				place = int32(len(file.labels))
				name := strings.Clone(cells[i])
				places[name], file.labels = place, append(file.labels, label{name, int32(line)})
			}
			routers[i] = place
		}
		vc, ok := wholeNumber(cells[3])
		if cells[3] != "" && (!ok || vc >= maxTableVCs) {
			return fmt.Errorf("expected a vc from 0 to %d, got %.40q", maxTableVCs-1, cells[3])
		}
		file.rows = append(file.rows, tableRow{routers[0], routers[1], routers[2], vc, int32(line)})
		return nil
	})
	if err == nil && len(file.rows) == 0 {
		err = errors.New("no routes: expected rows of router,destination,next, as in 0,5,1")
	}
	return file, err
}

// whole matches 12, and 12.0 as a data frame writes it, but not 12.000, which may be thousands.
var whole = regexp.MustCompile(`^(\d{1,9})([.,]00?)?$`)

func wholeNumber(cell string) (int32, bool) {
	match := whole.FindStringSubmatch(cell)
	if match == nil {
		return 0, false
	}
	number, err := strconv.Atoi(match[1])
	return int32(number), err == nil
}

// routersIn returns each label's router. The labels are the names in the
// network's file if all of them can be, or if any is no number.
func (f *tableFile) routersIn(g *graph.Graph) ([]int32, error) {
	const several = -1
	named := make(map[string]int32, len(g.Names))
	for router, name := range g.Names {
		if _, taken := named[name]; taken {
			router = several
		}
		named[name] = int32(router)
	}
	unnamed := func(l label) bool { _, ok := named[l.text]; return !ok }
	worded := func(l label) bool { _, ok := wholeNumber(l.text); return !ok && !unnamed(l) }
	byName := !slices.ContainsFunc(f.labels, unnamed) || slices.ContainsFunc(f.labels, worded)

	routers := make([]int32, len(f.labels))
	for i, l := range f.labels {
		number, isNumber := wholeNumber(l.text)
		switch {
		case byName && unnamed(l):
			return nil, fmt.Errorf("line %d: the network has no router called %.40q", l.line, l.text)
		case byName && named[l.text] == several:
			return nil, fmt.Errorf("line %d: several routers are called %.40q; write the numbers that export gives them", l.line, l.text)
		case byName:
			routers[i] = named[l.text]
		case !isNumber || int(number) >= g.Routers():
			return nil, fmt.Errorf("line %d: expected a router from 0 to %d, got %.40q", l.line, g.Routers()-1, l.text)
		default:
			routers[i] = number
		}
	}
	return routers, nil
}
