package netfile

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// table is how an edge list is laid out.
type table struct {
	// separator is a blank where any run of white space parts the cells.
	separator byte
	// margin counts the empty columns on the left.
	margin int
	// from and to are the columns of the names. rate is that of the links' rates, or -1.
	from, to, rate int
	// firstLine is the first that may hold a link. Above it are a title and a header.
	firstLine, headerLine int
	header                [2]string
	// sample holds the first rows from firstLine on.
	sample []row
}

type row struct {
	line  int
	text  string
	cells []string
}

const (
	sampledRows = 200
	// mostTitleRows bounds what is passed over above the links.
	mostTitleRows = 12
)

// findTable works out the layout from the first rows.
func findTable(text string) table {
	var rows []row
	for number, line := range lines(text) {
		if !isRemark(line) {
			if rows = append(rows, row{line: number, text: line}); len(rows) == sampledRows {
				break
			}
		}
	}
	t := table{separator: commonSeparator(rows), rate: -1}
	for i := range rows {
		rows[i].cells, _ = splitCells(nil, rows[i].text, t.separator)
		if empty := slices.IndexFunc(rows[i].cells, func(cell string) bool { return cell != "" }); empty >= 0 && (i == 0 || empty < t.margin) {
			t.margin = empty
		}
	}
	t.from, t.to = t.margin, t.margin+1
	if len(rows) == 0 {
		return t
	}
	if at := t.findHeader(rows); at >= 0 {
		t.header, t.rate = [2]string{rows[at].cells[t.from], rows[at].cells[t.to]}, slices.IndexFunc(rows[at].cells, isRateName)
		t.headerLine, t.firstLine, t.sample = rows[at].line, rows[at].line+1, rows[at+1:]
		return t
	}
	first := 0
	for first < min(mostTitleRows, len(rows)-1) && t.isTitle(text, rows[first:]) {
		first++
	}
	t.firstLine, t.sample = rows[first].line, rows[first:]
	return t
}

func (t *table) namesIn(cells []string) (a, b string, ok bool) {
	if len(cells) <= max(t.from, t.to) {
		return "", "", false
	}
	return cells[t.from], cells[t.to], cells[t.from] != "" && cells[t.to] != ""
}

const columnNoun = `(?:node|router|switch|vertex|device|host|hostname|endpoint|end|side|id|name|guid)`

var (
	fromColumn = regexp.MustCompile(`^` + columnNoun + `?(?:source|src|from|start|origin|tail|local|parent)` + columnNoun + `{0,2}$`)
	toColumn   = regexp.MustCompile(`^` + columnNoun + `?(?:target|tgt|dst|dest|destination|to|end|head|sink|remote|peer|neighbou?r|child)` + columnNoun + `{0,2}$`)
	// pairedColumn matches headers such as node1, node2, which could also be routers' names.
	pairedColumn = regexp.MustCompile(`^(?:` + columnNoun + `+[12abz]|[abz]` + columnNoun + `+|[uv])$`)
	columnFiller = strings.NewReplacer(" ", "", "_", "", "-", "", ".", "", ":", "")
)

func columnKey(cell string) string { return strings.ToLower(columnFiller.Replace(cell)) }

// findHeader returns the row with the usual column names, or -1, and takes the columns from it.
func (t *table) findHeader(rows []row) int {
	for i, r := range rows[:min(len(rows), mostTitleRows)] {
		from, to, found := namedColumns(r.cells, rows[i+1:])
		if !found {
			continue
		}
		// A title can hold such words too, and a header's own names can hold blanks.
		if t.separator == ' ' && from+to != 1 && (i+1 == len(rows) || len(r.cells) != len(rows[i+1].cells)) ||
			mentions(rows[:i], func(cell string) bool { return cell == r.cells[from] || cell == r.cells[to] }) {
			continue
		}
		if i > 0 && t.isNumeric(rows[0]) {
			return -1
		}
		t.from, t.to = from, to
		return i
	}
	if hasIndexColumn(rows) {
		t.from, t.to = 1, 2
		return 0
	}
	return -1
}

func namedColumns(cells []string, below []row) (from, to int, found bool) {
	find := func(column *regexp.Regexp, start int) int {
		at := slices.IndexFunc(cells[start:], func(cell string) bool { return column.MatchString(columnKey(cell)) })
		if at < 0 {
			return -1
		}
		return start + at
	}
	if from, to = find(fromColumn, 0), find(toColumn, 0); from >= 0 && to >= 0 && from != to {
		return from, to, true
	}
	from = find(pairedColumn, 0)
	to = find(pairedColumn, from+1)
	return from, to, to > 0 && len(below) > 0 && !mentions(below, func(cell string) bool { return pairedColumn.MatchString(columnKey(cell)) })
}

// hasIndexColumn recognises a data frame from pandas or R: its first column has no name, and counts the rows.
func hasIndexColumn(rows []row) bool {
	if len(rows) < 3 || slices.ContainsFunc(rows, func(r row) bool { return len(r.cells) < 3 }) {
		return false
	}
	first, isCount := wholeNumber(rows[1].cells[0])
	second, _ := wholeNumber(rows[2].cells[0])
	return rows[0].cells[0] == "" && isCount && first <= 1 && second == first+1
}

func mentions(rows []row, match func(cell string) bool) bool {
	return slices.ContainsFunc(rows, func(r row) bool { return slices.ContainsFunc(r.cells, match) })
}

func (t *table) isNumeric(r row) bool {
	a, b, ok := t.namesIn(r.cells)
	return ok && isNumber(plainName(a)) && isNumber(plainName(b))
}

// isTitle reports whether the first of the rows is a title or a header of
// unusual words. A row that may be a broken link is not, and so gets its error.
func (t *table) isTitle(text string, rows []row) bool {
	top := rows[0]
	a, b, isPair := t.namesIn(top.cells)
	if !isPair {
		isUsed := func(name string) bool {
			return name != "" && mentions(rows[1:], func(cell string) bool { return cell == name })
		}
		return !slices.ContainsFunc(top.cells, isUsed) &&
			(!slices.ContainsFunc(top.cells, isNumber) || t.separator != ' ' && strings.ContainsFunc(top.text, unicode.IsLetter))
	}
	if t.isNumeric(top) || mentions(rows[1:], func(cell string) bool { return !isNumber(cell) && (cell == a || cell == b) }) {
		return false
	}
	body := rows[min(len(rows)-1, mostTitleRows):]
	all := func(rows []row, holds func(row) bool) bool {
		return !slices.ContainsFunc(rows, func(r row) bool { return !holds(r) })
	}
	wider, gap := len(top.cells) > len(body[0].cells), rows[1].line > top.line+1
	if all(body, t.isNumeric) {
		return wider || gap || !isNumber(a) && !isNumber(b)
	}
	// Words that stand above numbered names, such as leaf,spine above leaf1,spine1.
	isNumbered := func(r row) bool {
		a, b, _ := t.namesIn(r.cells)
		return hasDigit(a) && hasDigit(b)
	}
	if len(rows) > 3 && !hasDigit(a+b) && all(rows[1:], isNumbered) {
		return true
	}
	onlyGap := gap && len(rows) > 3 && rows[len(rows)-1].line-rows[1].line == len(rows)-2
	return (onlyGap || t.separator == ' ' && (wider || gap && len(top.cells) < len(body[0].cells))) && strings.Count(text, a) == 1
}

func hasDigit(text string) bool { return strings.ContainsAny(text, "0123456789") }
