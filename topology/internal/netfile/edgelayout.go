package netfile

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"toposweep/internal/input"
)

// The columns of an edge list, by their places in edgeTable.
const (
	fromColumn = iota
	toColumn
	countColumn
)

var edgeTable = input.Table{Ragged: true, Columns: []input.Column{
	{Name: "from", Fit: input.FromFit},
	{Name: "to", Fit: input.ToFit},
	{Name: "count", Fit: countFit, Optional: true, OnlyHeaded: true},
}}

var (
	countHeading = regexp.MustCompile(`^(?:(?:n|no|num|number)(?:of)?)?(?:parallel)?(?:cables|links|uplinks)(?:per\w+)?$|^(?:cable|link)?(?:count|qty|quantity|multiplicity)$`)
	portHeading  = regexp.MustCompile(`(?:port|interface|iface|intf)(?:id|name|no|num|number)?[abz12]?$|^(?:side[ab]name|termination[ab])$|^(?:port|interface)(?:src|dst|from|to|local|remote)$`)
)

func countFit(heading input.Heading) int {
	if countHeading.MatchString(heading.Key()) {
		return input.Listed
	}
	return 0
}

// edgeLayout is where an edge list has its links.
type edgeLayout struct {
	input.Layout
	sheet *input.Sheet
	// from and to are the places of the names; rate and ports those of the link's rate and of its two ports, or -1.
	from, to, rate int
	ports          [2]int
	// kinds has the places of the columns of types and statuses.
	kinds []int
	// sample holds the first rows from FirstLine on, and titles the rows above them that are no header.
	sample, titles []input.Row
}

func findEdgeLayout(text, columns string) (*edgeLayout, error) {
	sheet := input.NewSheet(text)
	layout, err := edgeTable.Find(sheet, columns)
	if err != nil {
		return nil, err
	}
	l := &edgeLayout{Layout: layout, sheet: sheet, from: layout.Places[fromColumn], to: layout.Places[toColumn], ports: [2]int{-1, -1}}
	l.rate = slices.IndexFunc(l.Header.Cells, isRateName)
	switch {
	case l.Header.Line > 0:
		l.findPorts()
	case columns == "" && hasIndexColumn(sheet.Top):
		l.from, l.to = 1, 2
		l.Header, l.FirstLine = sheet.Top[0], sheet.Top[0].Line+1
	case len(sheet.Top) > 0:
		first := 0
		for first < min(input.MostTitleRows, len(sheet.Top)-1) && l.isTitle(text, sheet.Top[first:]) {
			first++
		}
		l.FirstLine = sheet.Top[first].Line
		if columns == "" && every(sheet.Top[first:], isPortToPort) {
			l.to, l.ports = 2, [2]int{1, 3}
		}
	}
	for _, row := range sheet.Top {
		if row.Line >= l.FirstLine {
			l.sample = append(l.sample, row)
		} else if row.Line != l.Header.Line {
			l.titles = append(l.titles, row)
		}
	}
	return l, nil
}

// isPortToPort matches a row such as leaf1 Eth1/49 spine1 Eth1/1.
func isPortToPort(row input.Row) bool {
	isPort := func(place int) bool { return portName.MatchString(row.Cell(place)) }
	return isPort(1) && isPort(3) && !isPort(0) && !isPort(2)
}

// findPorts takes two columns of ports to stand in the same order as their devices.
func (l *edgeLayout) findPorts() {
	var ports []int
	for place, cell := range l.Header.Cells {
		if kindHeading.MatchString(input.HeadingOf(cell).Key()) {
			l.kinds = append(l.kinds, place)
		}
		if place != l.from && place != l.to && portHeading.MatchString(input.HeadingOf(cell).Key()) {
			ports = append(ports, place)
		}
	}
	if len(ports) != 2 {
		return
	}
	if l.from > l.to {
		slices.Reverse(ports)
	}
	l.ports = [2]int(ports)
}

func (l *edgeLayout) namesIn(row input.Row) (a, b string, ok bool) {
	a, b = row.Cell(l.from), row.Cell(l.to)
	return a, b, a != "" && b != ""
}

// hasIndexColumn recognises a data frame from pandas or R: its first column has no name, and counts the rows.
func hasIndexColumn(rows []input.Row) bool {
	if len(rows) < 3 || slices.ContainsFunc(rows, func(r input.Row) bool { return len(r.Cells) < 3 }) {
		return false
	}
	first, isCount := wholeNumber(rows[1].Cells[0])
	for i, row := range rows[1:] {
		isCount = isCount && row.Cells[0] == strconv.Itoa(first+i)
	}
	return rows[0].Cells[0] == "" && isCount && first <= 1
}

func mentions(rows []input.Row, match func(cell string) bool) bool {
	return slices.ContainsFunc(rows, func(r input.Row) bool { return slices.ContainsFunc(r.Cells, match) })
}

func every[T any](list []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(list, func(element T) bool { return !holds(element) })
}

func isNumeric(cell string) bool { return input.IsNumber(input.PlainName(cell)) }

func (l *edgeLayout) joinsNumbers(row input.Row) bool {
	a, b, _ := l.namesIn(row)
	return isNumeric(a) && isNumeric(b)
}

// isTitle reports whether the first of the rows is a title or a header of
// unusual words. A row that may be a broken link is not, and so gets its error.
func (l *edgeLayout) isTitle(text string, rows []input.Row) bool {
	top, below, byBlanks := rows[0], rows[1:], l.sheet.Separator == ' '
	a, b, isPair := l.namesIn(top)
	if !isPair {
		isUsed := func(name string) bool {
			return name != "" && mentions(below, func(cell string) bool { return cell == name })
		}
		return !slices.ContainsFunc(top.Cells, isUsed) &&
			(!slices.ContainsFunc(top.Cells, input.IsNumber) || !byBlanks && strings.ContainsFunc(top.Text, unicode.IsLetter))
	}
	if l.joinsNumbers(top) || mentions(below, func(cell string) bool { return !input.IsNumber(cell) && (cell == a || cell == b) }) {
		return false
	}
	body := rows[min(len(rows)-1, input.MostTitleRows):]
	wider, gap := len(top.Cells) > len(body[0].Cells), below[0].Line > top.Line+1
	if every(body, l.joinsNumbers) {
		return wider || gap || !input.IsNumber(a) && !input.IsNumber(b)
	}
	// Words that stand above numbered names, such as Von,Nach above leaf1,spine1.
	isNumbered := func(r input.Row) bool {
		a, b, _ := l.namesIn(r)
		return hasDigit(a) && hasDigit(b)
	}
	if len(rows) > 3 && !hasDigit(a+b) && every(below, isNumbered) {
		return true
	}
	onlyGap := gap && len(rows) > 3 && rows[len(rows)-1].Line-below[0].Line == len(rows)-2
	return (onlyGap || byBlanks && (wider || gap && len(top.Cells) < len(body[0].Cells))) && strings.Count(text, a) == 1
}
