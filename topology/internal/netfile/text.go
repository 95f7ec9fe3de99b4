package netfile

import (
	"bufio"
	"strconv"
	"strings"
)

// plainBlanks is for formats whose words are parted by blanks, as a web page or a mail may pass them on.
func plainBlanks(text string) string { return strings.ReplaceAll(text, "\u00a0", " ") }

// lineAt returns the number of the line that holds an offset.
func lineAt(text string, offset int) int { return 1 + strings.Count(text[:offset], "\n") }

func isDigit(c byte) bool { return c-'0' < 10 }

const digits = "0123456789"

func hasDigit(text string) bool { return strings.ContainsAny(text, digits) }

// leadingNumber reads the digits at the start of text, at most nine of them.
func leadingNumber(text string) (value, length int) {
	for length < min(len(text), 9) && isDigit(text[length]) {
		value = 10*value + int(text[length]-'0')
		length++
	}
	return value, length
}

// wholeNumber reads a text of one to nine digits.
func wholeNumber(text string) (int, bool) {
	value, length := leadingNumber(text)
	return value, length > 0 && length == len(text)
}

// writeNumber writes a text and then a number, far faster than fmt would.
func writeNumber(w *bufio.Writer, before string, number int32) {
	_, _ = w.Write(strconv.AppendInt(append(w.AvailableBuffer(), before...), int64(number), 10)) // Flush reports errors
}

// writeText leaves any error to Flush.
func writeText(w *bufio.Writer, text string) { _, _ = w.WriteString(text) }
