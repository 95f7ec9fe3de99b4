package netfile

import (
	"regexp"
	"strings"

	"toposweep/internal/input"
)

// Graphviz takes more than gonum's parser does, and that parser bounds neither
// its recursion nor its memory. So a file is first respelt, line for line:
//
//	"a" + "b"       "ab"
//	<a>             "a"
//	a, b -- c       a -- dotComma -- b -- c
//	{a b} [x=y]     {a b} -- dotComma [x=y]
//	10.0.0.1        "10.0.0.1"

// dotComma is a node that no file has, since it holds a control character.
const dotComma = "\"\x01\""

const (
	maxDOTDepth = 100
	// maxDOTChain bounds the edges of one statement.
	maxDOTChain = 1 << 20
	// dotTokenBytes is the most memory that the parser takes for a token.
	dotTokenBytes = 160
)

var (
	dotComment = regexp.MustCompile(`^(?:(?://|#).*|(?s:/\*.*?\*/))`)
	dotToken   = regexp.MustCompile(`^(?:(?s:"(?:[^"\\]|\\.)*")|--|->|-?[\w.\x{80}-\x{10FFFF}]+(?:-\w)?|(?s:.))`)
	dotNumeral = regexp.MustCompile(`^-?(\.\d+|\d+(\.\d*)?)$`)
)

// dotRespeller holds what is known of the tokens so far.
type dotRespeller struct {
	plain    []byte
	previous string
	inList   bool
	// chains has, for the file and each open brace, how many edges deep the parser is.
	chains   []int
	operator string
	// owed is the line ends that were passed over since the last token.
	owed int
}

func plainDOT(d *draft, text string) ([]byte, error) {
	s := dotRespeller{plain: make([]byte, 0, len(text)), operator: "--", chains: []int{0}}
	for rest := text; rest != ""; {
		if blank := leadingBlank(rest); blank != "" {
			s.owed += strings.Count(blank, "\n")
			rest = rest[len(blank):]
			continue
		}
		token := dotToken.FindString(rest)
		spelling := token
		if html := leadingHTML(rest); html != "" {
			token, spelling = html, `"`+dotEscaper.Replace(html[1:len(html)-1])+`"`
		}
		err := s.add(spelling)
		if err == nil {
			err = d.hold(dotTokenBytes)
		}
		if err != nil {
			return nil, input.AtLine(lineAt(text, len(text)-len(rest)), "%w", err)
		}
		rest = rest[len(token):]
	}
	return s.plain, nil
}

// leadingHTML returns the string in balanced angle brackets that a text starts with, if any.
func leadingHTML(text string) string {
	depth := 0
	for i := range len(text) {
		switch text[i] {
		case '<':
			depth++
		case '>':
			depth--
		}
		if depth <= 0 && i == 0 {
			break
		}
		if depth == 0 {
			return text[:i+1]
		}
	}
	return ""
}

// leadingBlank returns the white space or the comment that a text starts with.
func leadingBlank(text string) string {
	if text[0] == '/' || text[0] == '#' {
		return dotComment.FindString(text)
	}
	return text[:len(text)-len(strings.TrimLeft(text, " \t\n\f"))]
}

func (s *dotRespeller) add(token string) error {
	previous, isString := s.previous, token[0] == '"'
	s.previous = token
	switch {
	case token == `"` || token == "<" || token == "/":
		return input.Errorf("a string or a comment is not closed; the file may be cut off")
	case token == "+" && strings.HasPrefix(previous, `"`):
		return nil
	case previous == "+" && isString:
		s.plain = append(s.plain[:len(s.plain)-1], token[1:]...)
		return nil
	case token == "--" || token == "->":
		if token != s.operator {
			return input.Errorf("expected %s in this kind of graph, got %s", s.operator, token)
		}
	case token == "," && !s.inList:
		token = "--" + dotComma + "--"
	case token == "[" && previous == "}":
		token = "--" + dotComma + "["
		s.inList = true
	case token == "[" || token == "]":
		s.inList = token == "["
	case token == "{":
		s.chains = append(s.chains, s.chains[len(s.chains)-1])
	case token == "}" && len(s.chains) > 1:
		s.chains = s.chains[:len(s.chains)-1]
	case isString:
	case strings.Contains(token[1:], "-"):
		// Graphviz would make the two nodes sw and -1 of sw-1.
		return input.Errorf("%.40q starts a name with a hyphen, which needs quotes", token)
	case len(s.chains) == 1 && strings.EqualFold(token, "digraph"):
		s.operator = "->"
	case (isDigit(token[0]) || strings.Contains(token, ".")) && !dotNumeral.MatchString(token):
		token = `"` + token + `"`
	}
	if len(s.chains) > maxDOTDepth {
		return input.Errorf("subgraphs are nested more than %d deep", maxDOTDepth)
	}
	if s.countChain(previous) > maxDOTChain {
		return input.Errorf("one statement has more than %d edges", maxDOTChain)
	}
	s.plain = append(s.plain, " "+strings.Repeat("\n", s.owed)+token...)
	s.owed = 0
	return nil
}

// countChain follows the statement that the last token belongs to, and returns its depth in edges.
func (s *dotRespeller) countChain(previous string) int {
	isJoint := func(token string) bool { return token == "--" || token == "->" || token == "," }
	last := len(s.chains) - 1
	switch token := s.previous; {
	case s.inList || last == 0 || token == "}" || token == ":" || previous == ":":
	case isJoint(token):
		s.chains[last]++
	case !isJoint(previous) && !strings.EqualFold(previous, "subgraph"):
		s.chains[last] = s.chains[last-1] // a statement starts
	}
	return s.chains[last]
}
