package routing

import (
	"errors"
	"fmt"

	"toposweep/internal/input"
)

// maxTableVCs bounds the vc column.
const maxTableVCs = 1024

var tableColumns = input.Table{Columns: []input.Column{
	{Name: "router", Headings: []string{"switch", "node", "current", "current_router", "at", "from", "source", "src"}},
	{Name: "destination", Headings: []string{"dest", "dst", "target"}},
	{Name: "next", Headings: []string{"next_hop", "next_router", "next_switch", "next_node"}},
	{Name: "vc", Headings: []string{"virtual_channel", "class", "vl"}, Optional: true},
}}

// tableFile is a table before it meets a network. Its rows name routers by their ids in labels.
type tableFile struct {
	rows   []tableRow
	labels input.Labels
}

type tableRow struct{ router, destination, next, vc, line int32 }

func readTable(text, columns string) (*tableFile, error) {
	file := &tableFile{}
	err := tableColumns.Read(text, columns, func(row input.Row) error {
		line, cells := row.Line, row.Cells
		if cells[0] == cells[1] && cells[0] != "" {
			return nil // the packet has arrived, whatever the row says
		}
		var routers [3]int32
		for i := range routers {
			if cells[i] == "" {
				return fmt.Errorf("expected router,destination,next, but %s is missing", tableColumns.Columns[i].Name)
			}
			routers[i] = file.labels.ID(cells[i], line)
		}
		vc, ok := input.Whole(cells[3])
		if cells[3] != "" && (!ok || vc >= maxTableVCs) {
			return fmt.Errorf("expected a vc from 0 to %d, got %.40q", maxTableVCs-1, cells[3])
		}
		file.rows = append(file.rows, tableRow{routers[0], routers[1], routers[2], int32(vc), int32(line)})
		return nil
	})
	if err == nil && len(file.rows) == 0 {
		err = errors.New("no routes: expected rows of router,destination,next, as in 0,5,1")
	}
	return file, err
}
