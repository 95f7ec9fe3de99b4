package cli

import (
	"encoding/csv"
	"io"
	"strconv"

	"toposweep/explorer"
	"toposweep/internal/input"
)

// writeLinks writes a row for each channel. What a network does not have is an empty cell.
func writeLinks(w io.Writer, channels *explorer.Channels) error {
	number := func(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }
	port := func(number int) string {
		if number == 0 {
			return ""
		}
		return strconv.Itoa(number)
	}
	writer := csv.NewWriter(w)
	_ = writer.Write([]string{"from", "to", "load", "rate_gbps", "length_m", "link", "from_port", "to_port", "parallel_links"}) // Error reports the first failure
	for c := range channels.All() {
		length := ""
		if c.LengthM != nil {
			length = number(*c.LengthM)
		}
		_ = writer.Write([]string{
			input.TextCell(c.From), input.TextCell(c.To), number(c.Load), number(c.RateGbps), length,
			strconv.Itoa(c.Link), port(c.FromPort), port(c.ToPort), strconv.Itoa(c.ParallelLinks),
		})
	}
	writer.Flush()
	return writer.Error()
}
