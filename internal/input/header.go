package input

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// match is a row read as a header.
type match struct {
	// places has each column's place, or -1. candidates has all that fit it equally well.
	places     []int
	candidates [][]int
}

// match gives the columns their places, those with the best fit first. Two
// columns with the same two candidates, as under "device,port,device,port", take them in order.
func (t Table) match(row Row, choices []choice) *match {
	whole, short := headingsOf(row)
	fits, order := make([][]int, len(t.Columns)), make([]int, len(t.Columns))
	for i, c := range t.Columns {
		order[i] = i
		if i < len(choices) {
			fits[i] = choices[i].fits(whole, short)
		} else {
			fits[i] = c.fits(whole, short)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(slices.Max(fits[b]), slices.Max(fits[a])) })
	m := &match{places: slices.Repeat([]int{-1}, len(t.Columns)), candidates: make([][]int, len(t.Columns))}
	for at, column := range order {
		candidates := bestPlaces(fits[column])
		if len(candidates) == 0 {
			continue
		}
		isTwin := func(other int) bool { return slices.Equal(bestPlaces(fits[other]), candidates) }
		if len(candidates) == 2 && slices.ContainsFunc(order[at+1:], isTwin) {
			candidates = candidates[:1]
		}
		m.places[column], m.candidates[column] = candidates[0], candidates
		for other := range fits {
			fits[other][candidates[0]] = 0
		}
	}
	return m
}

func bestPlaces(fits []int) []int {
	var places []int
	best := slices.Max(fits)
	for place, fit := range fits {
		if fit == best && fit > 0 {
			places = append(places, place)
		}
	}
	return places
}

// found lists the places of the first columns that the row has.
func (m *match) found(columns int) []int {
	return slices.DeleteFunc(slices.Clone(m.places[:columns]), func(place int) bool { return place < 0 })
}

// findHeader returns the first row that has all required headings; or else one
// that has two, for check to refuse; or else a comment that has them all, as NumPy writes it.
func (t Table) findHeader(s *Sheet, choices []choice) (header Row, matched *match) {
	required := t.required()
	for at, row := range s.Top[:min(len(s.Top), MostTitleRows+1)] {
		if len(row.Cells) == 0 || !slices.ContainsFunc(row.Cells, isWord) && !choosesHeading(choices) {
			break
		}
		row = withIndexHeading(row, s.Top[at+1:])
		m := t.match(row, choices)
		if !t.isHeader(s, at, row, m, choices) {
			continue
		}
		found := len(m.found(required))
		if found == required && len(choices) == 0 && t.isHeaderBelow(s, at) {
			continue // it only groups the headings below it
		}
		if found == required {
			return row, m
		}
		if found >= 2 && matched == nil && !choosesHeading(choices) {
			header, matched = row, m
		}
	}
	if matched != nil || len(s.Top) == 0 {
		return header, matched
	}
	header = s.commentAbove(s.Top[0])
	if len(header.Cells) == 0 || len(header.Cells) != len(s.Top[0].Cells) {
		return Row{}, nil
	}
	matched = t.match(header, choices)
	if len(matched.found(required)) < required || len(choices) > 0 && !choosesHeading(choices) {
		return Row{}, nil
	}
	return header, matched
}

func (t Table) isHeaderBelow(s *Sheet, at int) bool {
	if at+2 >= len(s.Top) || len(s.Top[at+1].Cells) <= len(s.Top[at].Cells) || strings.ContainsAny(s.Top[at+1].Text, digits) {
		return false
	}
	m := t.match(s.Top[at+1], nil)
	return len(m.found(t.required())) == t.required() && t.isHeader(s, at+1, s.Top[at+1], m, nil)
}

func choosesHeading(choices []choice) bool {
	return slices.ContainsFunc(choices, func(c choice) bool { return c.heading != "" })
}

// isHeader tells a header from a title or a row that happens to hold such words.
func (t Table) isHeader(s *Sheet, at int, row Row, m *match, choices []choice) bool {
	if choosesHeading(choices) {
		return true
	}
	if len(choices) > 0 {
		// Columns that were chosen by number say nothing of the row.
		m = t.match(row, nil)
	}
	found := m.found(len(t.Columns))
	isProse := s.Separator == ' ' && len(found) < len(row.Cells) && (at+1 == len(s.Top) || len(row.Cells) != len(s.Top[at+1].Cells))
	if isProse || len(found) == 0 {
		return false
	}
	places := m.found(t.required())
	if at == len(s.Top)-1 {
		return !strings.ContainsAny(row.Text, digits)
	}
	for _, other := range s.Top {
		if other.Line == row.Line || repeats(other, row) {
			continue
		}
		for _, place := range places {
			if slices.ContainsFunc(places, func(p int) bool { return isOfSeries(row.Cells[place], other.Cell(p)) }) {
				return false
			}
		}
	}
	return true
}

const digits = "0123456789"

// isOfSeries reports whether two cells are the same, or differ only in a closing number, as node1 and node7 do.
func isOfSeries(a, b string) bool {
	stemA, stemB := strings.TrimRight(a, digits), strings.TrimRight(b, digits)
	return a == b || stemA == stemB && stemA != a && stemB != b
}

func isWord(cell string) bool { return cell != "" && !IsNumber(PlainName(cell)) }

// withIndexHeading adds the empty heading that R leaves out above the rows' numbers.
func withIndexHeading(header Row, below []Row) Row {
	for i, row := range below {
		if len(row.Cells) != len(header.Cells)+1 || row.Cells[0] != strconv.Itoa(i+1) || !strings.HasPrefix(row.Text, `"`) {
			return header
		}
	}
	if len(below) > 1 {
		header.Cells = append([]string{""}, header.Cells...)
	}
	return header
}

// commentAbove returns the cells of a comment on the line above a row.
func (s *Sheet) commentAbove(row Row) Row {
	for number, line := range s.Remarks() {
		if number == row.Line-1 && len(line) <= maxLineBytes {
			cells, _ := s.split(nil, strings.TrimLeft(line, "#%/ "))
			return Row{number, line, cells, s.Separator}
		}
		if number > row.Line {
			break
		}
	}
	return Row{}
}

// indexHeading matches the key of the column in which a data frame numbers its rows.
var indexHeading = regexp.MustCompile(`^(unnamed0)?$`)

func (t Table) check(header Row, m *match, hasChoices bool) error {
	for column, c := range t.Columns {
		switch candidates := m.candidates[column]; {
		case len(candidates) == 0 && !c.Optional:
			return AtLine(header.Line, "the header %.100q has no column for %s; head one %q, or name them in the order of columns=%s",
				strings.Join(header.Cells, ","), c.Name, c.Name, strings.Join(t.names(t.required()), "/"))
		case len(candidates) > 1:
			return t.ambiguity(header, m, column)
		}
	}
	for place, cell := range header.Cells {
		isIndex := place == 0 && indexHeading.MatchString(HeadingOf(cell).Key())
		if t.Strict && !hasChoices && !isIndex && !slices.Contains(m.places, place) {
			return AtLine(header.Line, "unknown column %.40q; the columns are %s", cell, strings.Join(t.names(len(t.Columns)), ", "))
		}
	}
	return nil
}

func (t Table) ambiguity(header Row, m *match, column int) error {
	var candidates, cures []string
	for turn, place := range m.candidates[column] {
		places := slices.Clone(m.places[:max(column+1, t.required())])
		// Columns with as many candidates go together, as src_host does with dst_host.
		for other := range places {
			if len(m.candidates[other]) == len(m.candidates[column]) {
				places[other] = m.candidates[other][turn]
			}
		}
		candidates = append(candidates, strconv.Quote(header.Cells[place]))
		cures = append(cures, ColumnsOption(header, places...))
	}
	return AtLine(header.Line, "%s could each be the column %q; after the file's name and a comma, choose with %s",
		strings.Join(candidates, " and "), t.Columns[column].Name, strings.Join(cures, " or "))
}

// ColumnsOption writes the columns= that picks these places, in a form that a shell leaves alone.
func ColumnsOption(header Row, places ...int) string {
	var words []string
	for _, place := range places {
		heading := HeadingOf(header.Cell(place))
		isSame := func(cell string) bool { return HeadingOf(cell).Key() == heading.Key() }
		switch {
		case place < 0:
			words = append(words, "-")
		case !isWord(heading.Key()) || slices.ContainsFunc(header.Cells[:place], isSame) || slices.ContainsFunc(header.Cells[place+1:], isSame):
			words = append(words, strconv.Itoa(place+1))
		default:
			words = append(words, strings.Join(heading, "_"))
		}
	}
	return "columns=" + strings.Join(words, "/")
}
