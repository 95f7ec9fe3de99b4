package netfile

import (
	"bufio"
	"fmt"
	"iter"
	"strconv"
	"strings"
)

// lineError is a fault at one line of a file.
type lineError struct {
	line    int
	message string
}

func (e *lineError) Error() string { return fmt.Sprintf("line %d: %s", e.line, e.message) }

func errorAt(line int, format string, args ...any) error {
	return &lineError{line, fmt.Sprintf(format, args...)}
}

// withPlainLineEnds ends each line with \n alone. Python's csv module can write \r\r\n on Windows.
func withPlainLineEnds(text string) string {
	if strings.IndexByte(text, '\r') >= 0 {
		for _, end := range []string{"\r\r\n", "\r\n", "\r"} {
			text = strings.ReplaceAll(text, end, "\n")
		}
	}
	return text
}

// headOf returns the part of a file by which its kind is known.
func headOf(text string) string { return text[:min(len(text), 1<<13)] }

// lines yields each line with its number, from 1, and without its end.
func lines(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		number := 0
		for line := range strings.Lines(text) {
			number++
			if !yield(number, strings.TrimSuffix(line, "\n")) {
				return
			}
		}
	}
}

// lineAt returns the number of the line that holds an offset.
func lineAt(text string, offset int) int { return 1 + strings.Count(text[:offset], "\n") }

// isWordByte marks the bytes of a bare name in DOT and XML.
var isWordByte = func() (is [256]bool) {
	for c := range is {
		is[c] = isDigit(byte(c)) || lower(byte(c))-'a' < 26 || c == '_' || c == '.' || c >= 0x80
	}
	return is
}()

func isDigit(c byte) bool { return c-'0' < 10 }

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
