//go:build !linux

package distance

// newLines returns n lines, and the function that frees them.
func newLines(n int) (lines []line, free func()) { return make([]line, n), func() {} }
