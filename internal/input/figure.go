package input

import (
	"fmt"
	"math"

	"github.com/dustin/go-humanize"
)

// Figure writes a count for a message, however far it is past a limit.
func Figure(n float64) string {
	switch {
	case n < 1<<53:
		return humanize.Comma(int64(n))
	case math.IsInf(n, 1):
		return "more than 1e+308"
	}
	return fmt.Sprintf("about %.3g", n)
}
