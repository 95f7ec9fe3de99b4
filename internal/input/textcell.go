package input

import "strings"

// TextCell returns a user's text as a cell of a CSV file. Text that a
// spreadsheet would run as a formula gets an apostrophe in front.
func TextCell(text string) string {
	if strings.IndexAny(text, "=+-@\t\r") == 0 {
		return "'" + text
	}
	return text
}
