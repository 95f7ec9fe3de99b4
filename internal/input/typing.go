package input

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/unicode/norm"
)

// lookalike returns what a word processor or a web page has put a character in
// place of, and the character's usual name. The name is empty for any other character.
func lookalike(r rune) (plain, name string) {
	switch {
	case r <= unicode.MaxASCII:
		return string(r), ""
	case strings.ContainsRune("“”„‟«»", r):
		return `"`, "a curly quote"
	case strings.ContainsRune("‘’‚‛", r):
		return "'", "a curly quote"
	case strings.ContainsRune("\u00a0\u202f\u2007", r):
		return " ", "a no-break space"
	case unicode.IsSpace(r):
		return " ", "an unusual space"
	case unicode.Is(unicode.Cf, r):
		return "", "an invisible character"
	case r == '−' || unicode.Is(unicode.Pd, r):
		return "-", "a dash"
	}
	if narrow := norm.NFKC.String(string(r)); len(narrow) == 1 && !unicode.Is(unicode.No, r) {
		return narrow, "a wide character"
	}
	return string(r), ""
}

// Lookalikes names the first character of a line that only looks like a plain one, and
// returns the line with plain ones. The name is empty if there is none.
func Lookalikes(line string) (first, retyped string) {
	var text strings.Builder
	for _, r := range line {
		plain, name := lookalike(r)
		text.WriteString(plain)
		if first == "" && name != "" {
			first = fmt.Sprintf("%s (%U)", name, r)
		}
	}
	return first, text.String()
}

// slips are the usual ones in a line of KEY = VALUE, each with its mending.
var slips = []struct {
	pattern       *regexp.Regexp
	mended, cause string
}{
	{regexp.MustCompile(`^(\s*[\w.]+)\s*:\s*`), "$1 = ", "a key is followed by ="},
	{regexp.MustCompile(`(=[\s\[]*[1-9]\d{0,2})[, ](\d{3})\b(?:[, ](\d{3}))?`), "$1$2$3", "a number has no comma or space, and a list stands in brackets"},
	{regexp.MustCompile(`(=\s*\d+),(\d+\s*(#.*)?)$`), "$1.$2", "decimals follow a point, and a list stands in brackets"},
	{regexp.MustCompile(`=\s*([A-Za-z][^"#]*?)\s*(#.*)?$`), `= "$1"`, "text stands in quotes"},
	{regexp.MustCompile(`([\[,]\s*)([A-Za-z][\w-]*)`), `$1"$2"`, "text stands in quotes"},
}

// cureOf says how to write a line of TOML that cannot be read, or is empty.
func cureOf(line string) string {
	const longest = 200
	isTOML := func(line string) bool { return toml.Unmarshal([]byte(line), new(map[string]any)) == nil }
	if strings.HasPrefix(line, `{\rtf`) || !utf8.ValidString(line) {
		return "save the file as plain text in UTF-8, with straight quotes"
	}
	if len(line) > longest || isTOML(line) {
		return ""
	}
	var causes []string
	first, line := Lookalikes(line)
	if first != "" {
		causes = append(causes, "it has "+first)
	}
	for _, slip := range slips {
		mended := slip.pattern.ReplaceAllString(line, slip.mended)
		if !isTOML(line) && isTOML(mended) {
			line = mended
			causes = append(causes, slip.cause)
		}
	}
	if len(causes) == 0 {
		return ""
	}
	return strings.Join(slices.Compact(causes), ", and ") + "; type it as: " + strings.TrimSpace(line)
}

// QuotingCure is the end of a message about a value of the wrong type, if that is a number or a truth value in quotes.
func QuotingCure(value any) string {
	text, _ := value.(string)
	text = strings.TrimSpace(text)
	_, err := strconv.ParseFloat(text, 64)
	if err != nil && text != "true" && text != "false" {
		return ""
	}
	return "; write it without the quotes: " + text
}
