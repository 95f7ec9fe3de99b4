package demand

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"toposweep/internal/graph"
	"toposweep/internal/input"
)

// A traffic file's labels are endpoints' numbers, or what the network's own file
// calls its endpoints or routers. A name that stands for several endpoints, as a
// router's does, shares its amounts evenly among them.

// entryBytes is the most memory that an entry takes while a matrix is gathered and sorted.
const entryBytes = 96

// reading is what the labels mean on one network.
type reading struct {
	// numbers has each label's endpoint, in the network as it is. Otherwise groups
	// has each label's endpoints before any damage, as senders and as receivers.
	// With neither, the labels are the routers' numbers in a family.
	numbers  []int32
	groups   [2][][]int32
	warnings []string
}

func (f *matrixFile) readingFor(naming *graph.Naming, endpoints int) (reading, error) {
	switch {
	case f.ends == routerEnds && naming == nil:
		return reading{}, nil
	case f.ends == routerEnds:
		return f.asRouters(naming, len(naming.Routers))
	case f.square > 0 && !f.hasLabels:
		return f.asRows(endpoints)
	}
	numbered, notNumbers := f.asNumbers(endpoints)
	if notNumbers != nil && f.square == endpoints && f.hasOnlyNumbers() && naming == nil {
		rows, err := f.asRows(endpoints)
		rows.warnings = append(rows.warnings, "its labels are not all endpoints' numbers from 0, so its rows are taken as the endpoints in turn")
		return rows, err
	}
	if f.mayBeSquare && endpoints == 3 {
		numbered.warnings = []string{"its three rows are read as flows; if they are a square matrix, head it with the line ,0,1,2 and number its rows"}
	}
	if naming == nil {
		return numbered, notNumbers
	}
	named, notNames := f.asNames(naming)
	switch {
	case notNames != nil && f.hasOnlyNumbers():
		return numbered, notNumbers
	case notNumbers != nil:
		return named, notNames
	}
	return f.choose(numbered, named, naming), nil
}

// choose is for labels that are all both numbers and names. The names hold if each is that of one endpoint.
func (f *matrixFile) choose(numbered, named reading, naming *graph.Naming) reading {
	const cure = "; for those, head the columns source_%[1]s and destination_%[1]s"
	isSingle, differs := true, false
	for label, number := range numbered.numbers {
		for _, groups := range named.groups {
			isSingle = isSingle && len(groups[label]) == 1
			differs = differs || !slices.Equal(groups[label], []int32{number})
		}
	}
	switch {
	case f.ends == endpointEnds && naming.Endpoints == nil, !differs:
		return numbered
	case isSingle:
		named.warnings = []string{"its numbers are read as the names in the network's file, and not as endpoints' numbers from 0"}
		if naming.Endpoints == nil {
			named.warnings[0] += fmt.Sprintf(cure, "endpoint")
		}
		return named
	}
	numbered.warnings = []string{fmt.Sprintf("its numbers are read as endpoints' numbers from 0, though they are routers' names too"+cure, "router")}
	return numbered
}

func (f *matrixFile) hasOnlyNumbers() bool {
	return !slices.ContainsFunc(f.labels.List, func(label input.Label) bool { return !input.IsNumber(input.PlainName(label.Text)) })
}

func (f *matrixFile) asNumbers(endpoints int) (reading, error) {
	var r reading
	for _, label := range f.labels.List {
		number, isNumber := input.Whole(input.PlainName(label.Text))
		if !isNumber {
			return reading{}, input.AtLine(label.Line, "expected an endpoint's number from 0, got %.40q", label.Text)
		}
		if number >= endpoints {
			return reading{}, input.Errorf("line %d names endpoint %d, but the endpoints are 0 to %d", label.Line, number, endpoints-1)
		}
		r.numbers = append(r.numbers, int32(number))
	}
	return r, nil
}

// asRows takes the rows of a square matrix as the endpoints in turn.
func (f *matrixFile) asRows(endpoints int) (reading, error) {
	var r reading
	if f.square > endpoints {
		return r, input.Errorf("the matrix has %d rows, but there are %d endpoints", f.square, endpoints)
	}
	if f.square < endpoints {
		r.warnings = []string{fmt.Sprintf("its %d rows are taken as the first of the %d endpoints", f.square, endpoints)}
	}
	for row := range int32(f.square) {
		r.numbers = append(r.numbers, row)
	}
	return r, nil
}

// endpointsByRouter lists each router's senders, and its receivers.
func endpointsByRouter(naming *graph.Naming, routers int) (sides [2][][]int32) {
	for side, at := range [2][]int32{naming.SendAt, naming.ReceiveAt} {
		sides[side] = make([][]int32, routers)
		for endpoint, router := range at {
			sides[side][router] = append(sides[side][router], int32(endpoint))
		}
	}
	return sides
}

// asNames looks for each label among the endpoints' names, and then among the routers'.
func (f *matrixFile) asNames(naming *graph.Naming) (reading, error) {
	hosts := map[string][]int32{}
	for endpoint, name := range naming.Endpoints {
		name = input.VisibleName(name)
		hosts[name] = append(hosts[name], int32(endpoint))
	}
	routers, onRouter := input.IndexOf(naming.Routers), endpointsByRouter(naming, len(naming.Routers))
	var r reading
	for _, label := range f.labels.List {
		host := hosts[input.PlainName(label.Text)]
		groups := [2][]int32{host, host}
		switch router, isRouter := routers.Find(label.Text); {
		case host != nil:
		case !isRouter:
			return reading{}, input.AtLine(label.Line, "the network has no router or endpoint called %.40q%s", label.Text, sameButForCase(label.Text, naming))
		case router == input.Several:
			return reading{}, input.AtLine(label.Line, "several routers are called %.40q; write endpoints' numbers", label.Text)
		default:
			groups = [2][]int32{onRouter[0][router], onRouter[1][router]}
		}
		r.groups[0] = append(r.groups[0], groups[0])
		r.groups[1] = append(r.groups[1], groups[1])
	}
	return r, f.checkGroups(r)
}

// sameButForCase ends the message about an unknown name.
func sameButForCase(unknown string, naming *graph.Naming) string {
	for _, name := range slices.Concat(naming.Endpoints, naming.Routers) {
		if strings.EqualFold(name, unknown) {
			return fmt.Sprintf("; did you mean %q?", name)
		}
	}
	return ""
}

func (f *matrixFile) asRouters(naming *graph.Naming, count int) (reading, error) {
	routers, err := f.labels.Routers(naming.Routers, count)
	if err != nil {
		return reading{}, err
	}
	var r reading
	for side, onRouter := range endpointsByRouter(naming, count) {
		r.groups[side] = graph.Pick(onRouter, routers)
	}
	return r, f.checkGroups(r)
}

// checkGroups refuses a flow at a router that has no endpoint for it, and more pairs of endpoints than memory holds.
func (f *matrixFile) checkGroups(r reading) error {
	var pairs int64
	for _, flow := range f.flows {
		for side, id := range [2]int32{flow.source, flow.destination} {
			if len(r.groups[side][id]) == 0 {
				label := f.labels.List[id]
				return input.AtLine(label.Line, "router %.40q has no endpoint", label.Text)
			}
		}
		pairs += int64(len(r.groups[0][flow.source])) * int64(len(r.groups[1][flow.destination]))
	}
	return input.MemoryBudget().Check(min(pairs, 1<<50) * entryBytes)
}

// on returns the matrix between a network's endpoints. Flows by name are left out where an end is dead.
func (f *matrixFile) on(g *graph.Graph) (*matrix, error) {
	intact := g.Whole()
	r, err := f.readingFor(g.Naming, numbering(g).Endpoints())
	if f.ends == routerEnds && g.Naming == nil {
		r, err = f.asRouters(&graph.Naming{Routers: intact.Names, SendAt: intact.SendAt, ReceiveAt: intact.ReceiveAt}, intact.Routers())
	}
	if err != nil {
		return nil, err
	}
	m := &matrix{gbps: f.rate.gbps}
	if r.numbers != nil {
		for _, flow := range f.flows {
			m.entries = append(m.entries, entry{r.numbers[flow.source], r.numbers[flow.destination], flow.amount})
		}
	} else {
		m = f.shared(r.groups)
	}
	if g.Mask != nil && (r.numbers == nil || g.Mask.KeepsNumbers) {
		m.entries = amongSurvivors(m.entries, g.Mask)
	}
	if len(m.entries) == 0 {
		return nil, errors.New("the damage leaves no flow with both of its ends")
	}
	m.normalize()
	return m, nil
}

func (f *matrixFile) shared(groups [2][][]int32) *matrix {
	var entries []entry
	largest := slices.MaxFunc(f.flows, func(a, b entry) int { return cmp.Compare(a.amount, b.amount) }).amount
	for _, flow := range f.flows {
		senders, receivers := groups[0][flow.source], groups[1][flow.destination]
		share := flow.amount / largest / float64(len(senders)*len(receivers))
		for _, sender := range senders {
			for _, receiver := range receivers {
				if share > 0 {
					entries = append(entries, entry{sender, receiver, share})
				}
			}
		}
	}
	return &matrix{entries, f.rate.gbps * largest}
}
