package input

import (
	"regexp"
	"slices"
)

// FromFit and ToFit rate a heading as the first end of a link, and as the second.
var (
	FromFit = endFit(`source|src|from|local`, `start|origin|tail|parent|left|near|u`, `a|1`)
	ToFit   = endFit(`target|tgt|dst|dest|destination|to|remote|peer|neighbou?r`, `end|head|sink|child|right|far|v`, `b|z|2`)
)

// The words of headings. A device is what a cable ends at, and a tag tells one from another.
const (
	DeviceWords = `(?:node|router|switch|sw|vertex|device|dev|host|endpoint|system|sys|chassis|leaf|spine|tor|agg|server)`
	tagWords    = `(?:id|name|guid|label|index|number)`
	sideWords   = `(?:side|end)`
)

// endFit rates a heading as one end of a link. A plain word says which end; a
// rare word has other meanings too; and a letter needs a noun, as in "Switch A".
func endFit(plain, rare, letter string) func(Heading) int {
	marker := `(?:` + plain + `|` + rare + `|` + letter + `)`
	device := DeviceWords + `+` + tagWords + `?`
	side := `(?:` + sideWords + marker + `|` + marker + sideWords + `)`
	anySide := `(?:` + side + `|` + marker + `)`
	// From the worst fit to the best.
	patterns := []string{
		device,
		anySide + tagWords + `|` + tagWords + marker,
		rare + `|` + side,
		plain + `|` + anySide + device + `|` + device + anySide + tagWords + `?`,
	}
	compiled := make([]*regexp.Regexp, len(patterns))
	for i, pattern := range patterns {
		compiled[i] = regexp.MustCompile(`^(?:` + pattern + `)$`)
	}
	return func(heading Heading) int {
		key := heading.Key()
		for i, pattern := range slices.Backward(compiled) {
			if pattern.MatchString(key) {
				return i + 1
			}
		}
		return 0
	}
}
