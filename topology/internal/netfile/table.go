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
}

type row struct {
	line int
	text string
}

const (
	sampledRows = 200
	// mostTitleRows bounds what is passed over above the links.
	mostTitleRows = 12
)

var separatorNames = map[byte]string{' ': "blanks", '\t': "a tab", ';': "a semicolon", ',': "a comma", '|': "a bar"}

// findTable works out the layout from the first rows.
func findTable(text string) table {
	var rows []row
	for number, line := range lines(text) {
		if !isRemark(line) {
			if rows = append(rows, row{number, line}); len(rows) == sampledRows {
				break
			}
		}
	}
	t := table{separator: commonSeparator(rows), rate: -1}
	cells := make([][]string, len(rows))
	for i, r := range rows {
		cells[i], _ = splitCells(nil, r.text, t.separator)
		if empty := slices.IndexFunc(cells[i], func(cell string) bool { return cell != "" }); empty >= 0 && (i == 0 || empty < t.margin) {
			t.margin = empty
		}
	}
	t.from, t.to = t.margin, t.margin+1
	if len(rows) == 0 {
		return t
	}
	first := t.findHeader(cells) + 1
	if first > 0 {
		t.headerLine = rows[first-1].line
		t.firstLine = t.headerLine + 1
		return t
	}
	for first < min(mostTitleRows, len(rows)-1) && t.isTitle(text, rows[first:], cells[first:]) {
		first++
	}
	t.firstLine = rows[first].line
	return t
}

// isRemark reports whether a line is a comment, an empty row, or Excel's note of the separator.
func isRemark(line string) bool {
	for i := range len(line) {
		switch line[i] {
		case ' ', '\t', '\r', ',', ';', '|', '"', '\x1a':
		case '#', '%':
			return true
		default:
			return strings.HasPrefix(line[i:], "//") || strings.HasPrefix(line[i:], "sep=") || strings.TrimSpace(line[i:]) == ""
		}
	}
	return true
}

// blankParted matches rows that blanks part although they hold other separators:
// two numbers, two of Graph Golf's x,y, or two names with NetworkX's attributes.
var blankParted = regexp.MustCompile(`^\s*(?:(?:\d+ +\d+|\d+(?:,\d+)+ +\d+(?:,\d+)+)(?:\s|$)|[^\s,;]+\t\t+[^\s,;]+\s*$|[^\s,;]+ [^\s,;]+ [{#])`)

// commonSeparator returns the separator that most rows have, and the later rows at a tie.
func commonSeparator(rows []row) byte {
	votes, best := map[byte]int{}, byte(' ')
	for _, r := range rows {
		separator := separatorOf(r.text)
		if votes[separator]++; votes[separator] >= votes[best] {
			best = separator
		}
	}
	return best
}

func separatorOf(line string) byte {
	if !blankParted.MatchString(line) {
		for _, separator := range []byte("\t;,|") {
			cells, closed := splitCells(nil, line, separator)
			if closed && strings.IndexByte(line, separator) >= 0 && len(slices.DeleteFunc(cells, func(cell string) bool { return cell == "" })) >= 2 {
				return separator
			}
		}
	}
	return ' '
}

// splitCells appends a line's cells, without their quotes and outer blanks. It
// leaves out a closing comment and empty cells at the end.
func splitCells(cells []string, line string, separator byte) (_ []string, closed bool) {
	if separator == '\t' && strings.IndexByte(line, '\t') < 0 {
		separator = ' '
	}
	if separator == ' ' {
		line = unpad(line)
	}
	for line != "" {
		var cell string
		if cell, line, closed = cutCell(line, separator); !closed {
			return cells, false
		}
		cells = append(cells, cell)
	}
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells, true
}

// unpad undoes what a spreadsheet does to a whole line that it holds in one cell.
func unpad(line string) string {
	isPadding := func(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) }
	line = strings.TrimFunc(line, isPadding)
	if last := len(line) - 1; last > 0 && line[0] == '"' && strings.IndexByte(line[1:], '"') == last-1 {
		return strings.TrimSpace(line[1:last])
	}
	return line
}

func cutCell(line string, separator byte) (cell, rest string, closed bool) {
	line = strings.TrimLeftFunc(line, func(r rune) bool { return unicode.IsSpace(r) && (r != '\t' || separator != '\t') })
	if line == "" || line[0] == '#' && separator == ' ' {
		return "", "", true
	}
	end := 0
	if quote := line[0]; quote == '"' || quote == '\'' {
		if end = closingQuote(line) + 1; end == 0 && quote == '"' {
			return "", "", false
		}
	}
	length := strings.IndexByte(line[end:], separator)
	if separator == ' ' {
		length = strings.IndexFunc(line[end:], unicode.IsSpace)
	}
	cell = line
	if length >= 0 {
		cell, rest = line[:end+length], line[end+length:]
		if separator != ' ' {
			rest = rest[1:]
		}
	}
	if end > 0 && strings.TrimSpace(cell[end:]) == "" {
		cell = strings.ReplaceAll(cell[1:end-1], line[:1]+line[:1], line[:1])
	} else if rest == "" {
		cell, _, _ = strings.Cut(cell, " # ")
	}
	return strings.TrimSpace(cell), rest, true
}

// closingQuote finds the end of the quoted cell that starts line, or -1. A doubled quote is text.
func closingQuote(line string) int {
	for i := 1; i < len(line); i++ {
		if line[i] == line[0] {
			if i+1 == len(line) || line[i+1] != line[0] {
				return i
			}
			i++
		}
	}
	return -1
}

func (t *table) namesIn(cells []string) (a, b string, ok bool) {
	if len(cells) <= max(t.from, t.to) {
		return "", "", false
	}
	return plainName(cells[t.from]), plainName(cells[t.to]), cells[t.from] != "" && cells[t.to] != ""
}

const columnNoun = `(?:node|router|switch|vertex|device|endpoint|end|id|name)`

var (
	fromColumn = regexp.MustCompile(`^(?:` + columnNoun + `?(?:source|src|from|start|origin|tail)` + columnNoun + `{0,2})$`)
	toColumn   = regexp.MustCompile(`^(?:` + columnNoun + `?(?:target|tgt|dst|dest|destination|to|end|head|sink)` + columnNoun + `{0,2})$`)
	// pairedColumn matches headers such as node1, node2, which could also be routers' names.
	pairedColumn = regexp.MustCompile(`^(?:` + columnNoun + `+[12ab]|[uv])$`)
)

// findHeader returns the row with the usual column names, or -1, and takes the columns from it.
func (t *table) findHeader(rows [][]string) int {
	for i, cells := range rows[:min(len(rows), mostTitleRows)] {
		var keys []string
		for _, cell := range cells {
			keys = append(keys, strings.ToLower(strings.NewReplacer(" ", "", "_", "", "-", "").Replace(cell)))
		}
		from, to := slices.IndexFunc(keys, fromColumn.MatchString), slices.IndexFunc(keys, toColumn.MatchString)
		if from < 0 || to < 0 {
			from = slices.IndexFunc(keys, pairedColumn.MatchString)
			if to = from + 1; from < 0 || to == len(keys) || !pairedColumn.MatchString(keys[to]) || mentions(rows[i+1:], pairedColumn.MatchString) {
				continue
			}
		}
		// A title can hold such words too, and a header's own names can hold blanks.
		if i+1 == len(rows) || t.separator == ' ' && len(cells) != len(rows[i+1]) && from+to != 1 ||
			mentions(rows[:i], func(cell string) bool { return cell == cells[from] || cell == cells[to] }) {
			continue
		}
		if _, _, ok := t.namesIn(rows[0]); i > 0 && ok && t.isNumeric(rows[0]) {
			return -1
		}
		t.from, t.to, t.rate = from, to, slices.IndexFunc(cells, isRateName)
		t.header = [2]string{cells[from], cells[to]}
		return i
	}
	return -1
}

func mentions(rows [][]string, match func(cell string) bool) bool {
	return slices.ContainsFunc(rows, func(cells []string) bool { return slices.ContainsFunc(cells, match) })
}

// isNumber reports whether a name is a number, or numbers such as Graph Golf's x,y.
func isNumber(name string) bool {
	for i := range len(name) {
		if !isDigit(name[i]) && (i == 0 || name[i] != ',' && name[i] != '.') {
			return false
		}
	}
	return name != ""
}

func (t *table) isNumeric(cells []string) bool {
	a, b, ok := t.namesIn(cells)
	return ok && isNumber(a) && isNumber(b)
}

// isTitle reports whether the first of the rows is a title or a header of
// unusual words. A row that starts with a number never is: if it is no link, it is broken.
func (t *table) isTitle(text string, rows []row, cells [][]string) bool {
	a, b, isPair := t.namesIn(cells[0])
	if !isPair {
		return !mentions(cells[:1], isNumber) || t.separator != ' ' && strings.ContainsFunc(rows[0].text, unicode.IsLetter)
	}
	if isNumber(a) {
		return false
	}
	body := cells[min(len(cells)-1, mostTitleRows):]
	unused := !mentions(cells[1:], func(cell string) bool { return cell == a || cell == b && !isNumber(b) })
	apart := len(cells[0]) > len(body[0]) || rows[1].line > rows[0].line+1
	if !slices.ContainsFunc(body, func(cells []string) bool { return !t.isNumeric(cells) }) {
		return unused && (apart || !isNumber(b))
	}
	return unused && apart && t.separator == ' ' && len(cells[0]) != len(body[0]) && strings.Count(text, a) == 1
}
