package filter

import (
	"regexp"

	"github.com/expr-lang/expr/parser"
)

var (
	// token matches a quoted text, a number with all the letters that follow it, or a name.
	token  = regexp.MustCompile(`"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|` + "`[^`]*`" + `|\d\w*(?:\.\d\w*)?|\w+`)
	amount = regexp.MustCompile(`^([\d_.]+)([kKMB])$`)
	// There is no m or G, which people write for metres and for Gb/s.
	exponents = map[string]string{"k": "e3", "K": "e3", "M": "e6", "B": "e9"}
)

// spellOut writes amounts such as 1.4M as the language does.
func spellOut(condition string) string {
	return token.ReplaceAllStringFunc(condition, func(word string) string {
		if parts := amount.FindStringSubmatch(word); parts != nil {
			return parts[1] + exponents[parts[2]]
		}
		return word
	})
}

func parse(condition string) (*parser.Tree, error) { return parser.Parse(spellOut(condition)) }
