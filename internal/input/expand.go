package input

import (
	"fmt"
	"strings"
)

// The most that a pattern may expand to, and the most braces that it may open.
const (
	maxNames     = 2_000_000
	maxNameBytes = 1 << 29
	maxBraces    = 256
)

// Expand expands braces as a shell does: the lists {8,16}, which may nest, and
// the ranges {4..20} and {4..20..2}. Other braces stay as they are. It refuses
// more than 2,000,000 names before allocating them.
func Expand(pattern string) ([]string, error) {
	if braces := strings.Count(pattern, "{"); braces > maxBraces {
		return nil, Errorf("%.80s: it has %d braces; the limit is %d", pattern, braces, maxBraces)
	}
	whole := readPhrase(pattern)
	if whole.names > maxNames {
		return nil, Errorf("%.80s: it expands to %s names; the limit is %s", pattern, Figure(whole.names), Figure(maxNames))
	}
	if bytes := whole.names * whole.longest; bytes > maxNameBytes {
		return nil, Errorf("%.80s: it expands to as much as %s bytes; the limit is %s", pattern, Figure(bytes), Figure(maxNameBytes))
	}
	return whole.list(), nil
}

// expansion is a list of names that is measured before it is made.
type expansion struct {
	names, longest float64
	list           func() []string
}

func literal(text string) expansion {
	return expansion{1, float64(len(text)), func() []string { return []string{text} }}
}

// readPhrase reads text as what precedes its first braces, those, and the rest.
func readPhrase(text string) expansion {
	for open := range len(text) {
		if text[open] != '{' {
			continue
		}
		items, rest := splitBraces(text[open+1:])
		braces, ok := readBraces(items)
		if !ok {
			continue
		}
		tail := readPhrase(rest)
		return expansion{braces.names * tail.names, float64(open) + braces.longest + tail.longest, func() []string {
			names, ends := make([]string, 0, int(braces.names*tail.names)), tail.list()
			for _, middle := range braces.list() {
				for _, end := range ends {
					names = append(names, text[:open]+middle+end)
				}
			}
			return names
		}}
	}
	return literal(text)
}

// splitBraces returns the items up to the closing brace, or none if there is no such brace.
func splitBraces(text string) (items []string, rest string) {
	depth, start := 0, 0
	for i := range len(text) {
		switch c := text[i]; {
		case c == '{':
			depth++
		case c == '}' && depth == 0:
			return append(items, text[start:i]), text[i+1:]
		case c == '}':
			depth--
		case c == ',' && depth == 0:
			items = append(items, text[start:i])
			start = i + 1
		}
	}
	return nil, ""
}

func readBraces(items []string) (expansion, bool) {
	if len(items) == 1 {
		return readRange(items[0])
	}
	var all expansion
	choices := make([]expansion, len(items))
	for i, item := range items {
		choices[i] = readPhrase(item)
		all.names, all.longest = all.names+choices[i].names, max(all.longest, choices[i].longest)
	}
	all.list = func() (names []string) {
		for _, choice := range choices {
			names = append(names, choice.list()...)
		}
		return names
	}
	return all, len(items) > 0
}

func readRange(text string) (expansion, bool) {
	parts := strings.Split(text, "..")
	if len(parts) < 2 || len(parts) > 3 {
		return expansion{}, false
	}
	var counts [3]int
	for i, part := range parts {
		count, err := Count(part)
		if err != nil {
			return expansion{}, false
		}
		counts[i] = int(count)
	}
	from, to, step := counts[0], counts[1], max(1, counts[2])
	if to < from {
		step = -step
	}
	// A leading zero pads every number, as in {01..12}.
	width := 0
	for _, end := range parts[:2] {
		if end = strings.TrimSpace(end); end[0] == '0' {
			width = max(width, len(end))
		}
	}
	count := (to-from)/step + 1
	return expansion{float64(count), float64(max(width, len(fmt.Sprint(max(from, to))))), func() []string {
		names := make([]string, count)
		for i := range names {
			names[i] = fmt.Sprintf("%0*d", width, from+i*step)
		}
		return names
	}}, true
}
