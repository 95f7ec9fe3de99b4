package input

import (
	"slices"
	"strings"
)

// Labels gathers what a table calls routers or endpoints, before it meets a
// network. The zero value is ready. A label's id is its place in List.
type Labels struct {
	List []Label
	ids  map[string]int32
}

// Label is a name or a number, with the line where it first stands.
type Label struct {
	Text string
	Line int
}

// ID returns the id of a cell's label.
func (l *Labels) ID(cell string, line int) int32 {
	if id, known := l.ids[cell]; known {
		return id
	}
	if l.ids == nil {
		l.ids = map[string]int32{}
	}
	cell = strings.Clone(cell) // lets go of the file's text
	l.ids[cell] = int32(len(l.List))
	l.List = append(l.List, Label{VisibleName(cell), line})
	return l.ids[cell]
}

// Several stands in an Index for a name that more than one has.
const Several = -1

// Index finds the place of a name among a network's.
type Index map[string]int32

// IndexOf passes over empty names.
func IndexOf(names []string) Index {
	index := make(Index, len(names))
	for place, name := range names {
		name = VisibleName(name)
		if _, taken := index[name]; taken {
			place = Several
		}
		index[name] = int32(place)
	}
	delete(index, "")
	return index
}

// Find also finds 7 by 7.0.
func (index Index) Find(name string) (place int32, found bool) {
	if place, found := index[name]; found {
		return place, true
	}
	place, found = index[PlainName(name)]
	return place, found
}

// Routers returns each label's router, in a network of so many that may have
// names. The labels are those names if all of them can be, or if any name among
// them is no number. Otherwise they are the numbers that export gives.
func (l *Labels) Routers(names []string, routers int) ([]int32, error) {
	index := IndexOf(names)
	isUnknown := func(label Label) bool {
		_, found := index.Find(label.Text)
		return !found
	}
	isWorded := func(label Label) bool {
		_, isNumber := Whole(label.Text)
		return !isNumber && !isUnknown(label)
	}
	byName := !slices.ContainsFunc(l.List, isUnknown) || slices.ContainsFunc(l.List, isWorded)

	places := make([]int32, len(l.List))
	for id, label := range l.List {
		number, isNumber := Whole(label.Text)
		place, found := index.Find(label.Text)
		switch {
		case !found && (byName || !isNumber && len(names) > 0):
			return nil, AtLine(label.Line, "the network has no router called %.40q", label.Text)
		case byName && place == Several:
			return nil, AtLine(label.Line, "several routers are called %.40q; write the numbers that export gives them", label.Text)
		case byName:
			places[id] = place
		case !isNumber || number >= routers:
			return nil, AtLine(label.Line, "expected a router from 0 to %d, got %.40q", routers-1, label.Text)
		default:
			places[id] = int32(number)
		}
	}
	return places, nil
}
