package input

import (
	"regexp"
	"strings"
	"unicode"
)

// SpreadsheetError matches what a spreadsheet shows for a failed formula, which is no comment.
var SpreadsheetError = regexp.MustCompile(`^#(N/A|NV\b|[A-Z]+(/0)?[!?])`)

// isRemark reports whether a line is a comment, an empty row, Excel's note of the separator, or a Markdown fence.
func isRemark(line string) bool {
	for i := range len(line) {
		switch line[i] {
		case ' ', '\t', ',', ';', '|', '"', '\x1a':
		case '#':
			return !SpreadsheetError.MatchString(line[i:]) && !isQuotedName(line, i)
		case '%':
			return !isQuotedName(line, i)
		default:
			return strings.HasPrefix(line[i:], "//") || strings.HasPrefix(line[i:], "sep=") || strings.HasPrefix(line[i:], "```") || strings.TrimSpace(line[i:]) == "" || isRule(line[i:])
		}
	}
	return true
}

// isQuotedName reports whether a comment's mark starts a quoted cell with others after it, as in "#1","b".
// A spreadsheet also puts quotes around a comment, but leaves its blank after the mark.
func isQuotedName(line string, mark int) bool {
	cell, rest, _ := strings.Cut(line[mark:], `"`)
	return mark > 0 && line[mark-1] == '"' && len(cell) > 1 && cell[1] != ' ' && strings.Trim(rest, " \t,;|\"") != ""
}

// isRule matches the line under a Markdown table's header.
func isRule(line string) bool {
	return (line[0] == '-' || line[0] == ':') && strings.Contains(line, "--") && strings.Trim(line, "-:|+ \t") == ""
}

// isPlainByte marks the bytes that mean nothing to splitCells.
var isPlainByte = func() (is [256]bool) {
	for c := range unicode.MaxASCII {
		is[c] = unicode.IsLetter(c) || unicode.IsDigit(c) || strings.ContainsRune("_.:/+", c)
	}
	return is
}()

// splitPlain is splitCells for the usual line, which has only plain cells and one separator between each two.
func splitPlain(cells []string, line string, separator byte) (_ []string, isPlain bool) {
	start := 0
	for i := range len(line) {
		switch c := line[i]; {
		case isPlainByte[c], c == '-' && i > start:
		case c == separator && i > start:
			cells = append(cells, line[start:i])
			start = i + 1
		default:
			return cells, false
		}
	}
	return append(cells, line[start:]), start < len(line)
}

// splitCells appends a line's cells, without their quotes and outer blanks. It
// leaves out a closing comment, an arrow between two names, and empty cells at the end.
func splitCells(cells []string, line string, separator byte) (_ []string, closed bool) {
	if separator == ' ' {
		line = unpad(line)
	}
	for line != "" {
		var cell string
		cell, line, closed = cutCell(line, separator)
		if !closed {
			return cells, false
		}
		if len(cells) != 1 || cell != "--" && cell != "->" && cell != "<->" {
			cells = append(cells, cell)
		}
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

// cutCell takes the first cell off a line. No separator counts inside the
// quotes or brackets that a cell starts with, as in NetworkX's name (0, 1).
func cutCell(line string, separator byte) (cell, rest string, closed bool) {
	if line[0] <= ' ' || line[0] >= 0x80 {
		line = strings.TrimLeftFunc(line, func(r rune) bool { return unicode.IsSpace(r) && (r != '\t' || separator != '\t') })
	}
	if line == "" || line[0] == '#' && separator == ' ' {
		return "", "", true
	}
	quoted, end := 0, 0
	switch line[0] {
	case '"', '\'':
		quoted = closingQuote(line) + 1
		if quoted == 0 && line[0] == '"' {
			return "", "", false
		}
		end = quoted
	case '(', '[':
		end = strings.IndexAny(line, ")]") + 1
	}
	length := strings.IndexByte(line[end:], separator)
	if separator == ' ' {
		length = strings.IndexFunc(line[end:], unicode.IsSpace)
	}
	cell = line
	if length >= 0 {
		cell, rest = line[:end+length], line[end+length:]
		if separator == ' ' {
			cell = strings.TrimRight(cell, ",;")
		} else {
			rest = rest[1:]
		}
	}
	if quoted > 0 && strings.TrimSpace(cell[quoted:]) == "" {
		cell = cell[1 : quoted-1]
		if strings.IndexByte(cell, line[0]) >= 0 {
			cell = strings.ReplaceAll(cell, line[:1]+line[:1], line[:1])
		}
	} else if rest == "" {
		// A number after the mark, as in Rack # 2, belongs to the name.
		if name, comment, _ := strings.Cut(cell, " # "); !IsNumber(strings.TrimSpace(comment)) {
			cell = name
		}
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

// joinBrokenCells puts a row that has line breaks inside quoted cells on one
// line. Empty lines follow it, so that all others keep their numbers.
func joinBrokenCells(text string) string {
	var joined strings.Builder
	copied, owed := 0, 0
	copyUpTo := func(end int) {
		row, rest, ended := strings.Cut(text[copied:end], "\n")
		joined.WriteString(row)
		if ended {
			joined.WriteString(strings.Repeat("\n", 1+owed) + rest)
			owed = 0
		}
	}
	isBorder := func(at int) bool { return at < 0 || at == len(text) || strings.IndexByte(",;\t\n", text[at]) >= 0 }
	for at := 0; at < len(text); {
		skipped := strings.IndexByte(text[at:], '"')
		if skipped < 0 {
			break
		}
		opening := at + skipped
		at = opening + max(closingQuote(text[opening:]), 0) + 1
		switch cell := text[opening:at]; {
		case strings.IndexByte(cell, '\n') < 0:
		case isBorder(opening-1) && isBorder(at):
			copyUpTo(opening)
			joined.WriteString(strings.ReplaceAll(cell, "\n", " "))
			copied, owed = at, owed+strings.Count(cell, "\n")
		default:
			at = opening + 1 // a stray quote
		}
	}
	if copied == 0 {
		return text
	}
	copyUpTo(len(text))
	return joined.String()
}
