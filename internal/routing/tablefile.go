package routing

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"toposweep/internal/input"
)

// The limits of a table's numbers.
const (
	maxTableVCs    = 1024
	maxTableWeight = 1_000_000_000
)

// The columns of a table.
const (
	routerColumn = iota
	destinationColumn
	nextColumn
	outVCColumn
	inVCColumn
	linkColumn
	endpointColumn
	stateColumn
	nextStateColumn
	weightColumn
	adaptiveColumn
	portColumn
	commentColumn
	fromColumn
)

func headed(name string, headings ...string) input.Column {
	return input.Column{Name: name, Headings: headings, Optional: true, OnlyHeaded: true}
}

// tableColumns describes a table. Without a column for the router that a packet came from, "from" is the one that it is at.
func tableColumns(withFrom bool) input.Table {
	columns := []input.Column{
		routerColumn:      {Name: "router", Headings: []string{"switch", "node", "current", "current_router", "at", "source", "src"}},
		destinationColumn: {Name: "destination", Headings: []string{"dest", "dst", "target"}},
		nextColumn:        {Name: "next", Headings: []string{"next_hop", "next_router", "next_switch", "next_node"}},
		outVCColumn:       {Name: "out_vc", Headings: []string{"vc", "virtual_channel", "class", "vl", "out_vl", "next_vc"}, Optional: true},
		inVCColumn:        headed("in_vc", "in_vl"),
		linkColumn:        headed("link"),
		endpointColumn:    headed("endpoint"),
		stateColumn:       headed("state"),
		nextStateColumn:   headed("next_state"),
		weightColumn:      headed("weight"),
		adaptiveColumn:    headed("adaptive"),
		portColumn:        headed("port", "next_port", "out_port", "output_port"),
		commentColumn:     headed("comment", "note", "notes"),
		fromColumn:        headed("from", "previous", "prev", "came_from", "in_router", "from_router", "previous_router", "prev_router"),
	}
	if !withFrom {
		columns[routerColumn].Headings = append(columns[routerColumn].Headings, "from")
		columns = columns[:fromColumn]
	}
	return input.Table{Columns: columns, Strict: true}
}

// The states in which a packet starts and ends, by their names and their ids.
const (
	newState, newID   = "new", 0
	doneState, doneID = "done", 1
)

// tableFile is a table before it meets a network. Its rows name routers and states by their ids.
type tableFile struct {
	rows           []tableRow
	labels, states input.Labels
	// vcs is one more than the highest out_vc.
	vcs          int
	hasFrom      bool
	hasStates    bool
	hasEndpoints bool
	// drawn says that the column adaptive is false.
	drawn bool
}

// tableRow has None for an empty from, inVC, link or endpoint.
type tableRow struct {
	router, destination, next, from int32
	inVC, outVC, link, endpoint     int32
	state, nextState                int32
	weight, line                    int32
}

func readTable(text, columns string) (*tableFile, error) {
	file := &tableFile{}
	layout, err := tableColumns(true).Open(text, columns)
	if err == nil {
		file.hasFrom = layout.Has(fromColumn)
	} else if other, otherErr := tableColumns(false).Open(text, columns); otherErr == nil {
		layout = other
	} else {
		return nil, err
	}
	file.hasStates, file.hasEndpoints = layout.Has(stateColumn), layout.Has(endpointColumn)
	if layout.Has(nextStateColumn) != file.hasStates {
		return nil, input.AtLine(layout.Header.Line, "the columns state and next_state come together")
	}
	file.states.ID(newState, 0)
	file.states.ID(doneState, 0)
	if err := layout.Each(file.add); err != nil {
		return nil, err
	}
	if len(file.rows) == 0 {
		return nil, errors.New("no routes: expected rows of router,destination,next, as in 0,5,1")
	}
	return file, file.checkStates()
}

// checkStates refuses a state that no packet can get into, which is a slip that would drop its rows.
func (f *tableFile) checkStates() error {
	entered := make([]bool, len(f.states.List))
	entered[newID] = true
	for _, row := range f.rows {
		entered[row.nextState] = true
	}
	for _, row := range f.rows {
		if !entered[row.state] {
			return input.AtLine(int(row.line), "unknown state %.40q: it is not %s, and no row's next_state", f.states.List[row.state].Text, newState)
		}
	}
	return nil
}

func (f *tableFile) add(row input.Row) error {
	cells := row.Cells
	if !f.hasStates && cells[routerColumn] == cells[destinationColumn] && cells[routerColumn] != "" {
		return nil // the packet has arrived, whatever the row says
	}
	for column, name := range [...]string{"router", "destination", "next"} {
		if cells[column] == "" {
			return fmt.Errorf("expected router,destination,next, but %s is missing", name)
		}
	}
	var failure error
	number := func(column int, name string, limit, otherwise int32) int32 {
		if cells[column] == "" {
			return otherwise
		}
		value, ok := input.Whole(cells[column])
		if !ok || value > int(limit) {
			failure = fmt.Errorf("expected %s from 0 to %d, got %.40q", name, limit, cells[column])
		}
		return int32(value)
	}
	label := func(column int) int32 { return f.labels.ID(cells[column], row.Line) }
	r := tableRow{
		router: label(routerColumn), destination: label(destinationColumn), next: label(nextColumn), from: None,
		inVC:     number(inVCColumn, "an in_vc", maxTableVCs-1, None),
		outVC:    number(outVCColumn, "a vc", maxTableVCs-1, 0),
		link:     number(linkColumn, "a link", maxTableWeight, None),
		endpoint: number(endpointColumn, "an endpoint", maxTableWeight, None),
		weight:   number(weightColumn, "a weight", maxTableWeight, 1),
		line:     int32(row.Line),
	}
	if f.hasFrom && cells[fromColumn] != "" {
		r.from = label(fromColumn)
	}
	if f.hasStates {
		if cells[stateColumn] == "" || cells[nextStateColumn] == "" {
			return errors.New("expected a state and a next_state")
		}
		r.state, r.nextState = f.states.ID(cells[stateColumn], row.Line), f.states.ID(cells[nextStateColumn], row.Line)
	}
	if failure != nil {
		return failure
	}
	if err := f.readAdaptive(cells[adaptiveColumn]); err != nil {
		return err
	}
	f.rows = append(f.rows, r)
	f.vcs = max(f.vcs, int(r.outVC)+1)
	return f.check(r)
}

func (f *tableFile) readAdaptive(cell string) error {
	adaptive := true
	if cell != "" {
		var err error
		if adaptive, err = strconv.ParseBool(strings.ToLower(cell)); err != nil {
			return fmt.Errorf("expected true or false for adaptive, got %.40q", cell)
		}
	}
	if len(f.rows) > 0 && f.drawn == adaptive {
		return errors.New("adaptive must be the same on every row")
	}
	f.drawn = !adaptive
	return nil
}

func (f *tableFile) check(r tableRow) error {
	switch {
	case f.hasEndpoints && r.endpoint == None:
		return errors.New("expected an endpoint")
	case f.drawn && r.weight == 0:
		return errors.New("expected a weight of 1 or more, since adaptive is false")
	case !f.hasStates:
	case r.state == doneID || r.nextState == newID:
		return fmt.Errorf("no packet goes on from the state %s, or returns to the state %s", doneState, newState)
	case r.nextState == doneID && r.next != r.destination:
		return fmt.Errorf("a packet is %s only at its destination", doneState)
	}
	return nil
}
