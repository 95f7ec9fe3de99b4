package netfile

import "strings"

// dotKind is a token's kind. Punctuation is its own character.
type dotKind byte

const (
	dotEnd dotKind = iota
	// dotWord is a bare name, which may be a keyword; dotString is a quoted one.
	dotWord
	dotString
	dotEdge
	// dotBroken is a token that cannot be read. Its text says why.
	dotBroken
)

// dotLexer holds the current token of a DOT file.
type dotLexer struct {
	rest string
	kind dotKind
	text string
	line int
}

func (l *dotLexer) take(kind dotKind, length int) {
	l.kind, l.text, l.rest = kind, l.rest[:length], l.rest[length:]
}

func (l *dotLexer) advance() {
	l.skipBlanks()
	switch {
	case l.rest == "":
		l.take(dotEnd, 0)
	case strings.HasPrefix(l.rest, "--") || strings.HasPrefix(l.rest, "->"):
		l.take(dotEdge, 2)
	case l.rest[0] == '"':
		l.takeStrings()
	case l.rest[0] == '<':
		l.takeHTML()
	case isWordByte[l.rest[0]] || l.rest[0] == '-':
		length := 1
		for length < len(l.rest) && isWordByte[l.rest[length]] {
			length++
		}
		// Graphviz would make the two nodes sw and -1 of sw-1.
		if l.take(dotWord, length); len(l.rest) > 1 && l.rest[0] == '-' && isWordByte[l.rest[1]] {
			l.kind, l.text = dotBroken, "a name with a hyphen, which needs quotes"
		}
	case strings.HasPrefix(l.rest, "/*"):
		l.kind, l.text = dotBroken, "a comment that is not closed"
	case l.rest[0] < ' ':
		l.kind, l.text = dotBroken, "a control character"
	default:
		l.take(dotKind(l.rest[0]), 1)
	}
}

func (l *dotLexer) skipBlanks() {
	for l.rest != "" {
		switch c := l.rest[0]; {
		case c == '\n':
			l.line++
			l.rest = l.rest[1:]
		case c == ' ' || c == '\t':
			l.rest = l.rest[1:]
		case c == '#' || strings.HasPrefix(l.rest, "//"):
			_, l.rest, _ = strings.Cut(l.rest, "\n")
			l.line++
		case strings.HasPrefix(l.rest, "/*"):
			comment, rest, closed := strings.Cut(l.rest[2:], "*/")
			if !closed {
				return
			}
			l.line += strings.Count(comment, "\n")
			l.rest = rest
		default:
			return
		}
	}
}

var dotUnescaper = strings.NewReplacer(`\"`, `"`, `\\`, `\`, "\\\n", "")

// takeStrings reads a quoted string, and those joined to it by +.
func (l *dotLexer) takeStrings() {
	var joined strings.Builder
	for {
		end := 1
		for ; end < len(l.rest) && l.rest[end] != '"'; end++ {
			if l.rest[end] == '\\' {
				end++
			}
		}
		if end >= len(l.rest) || l.rest[0] != '"' {
			l.kind, l.text = dotBroken, "a string that is not closed"
			return
		}
		part := l.rest[1:end]
		l.line += strings.Count(part, "\n")
		if strings.Contains(part, `\`) {
			part = dotUnescaper.Replace(part)
		}
		l.kind, l.rest = dotString, l.rest[end+1:]
		after := *l
		if after.skipBlanks(); !strings.HasPrefix(after.rest, "+") {
			if l.text = part; joined.Len() > 0 {
				l.text = joined.String() + part
			}
			return
		}
		joined.WriteString(part)
		l.rest, l.line = after.rest[1:], after.line
		l.skipBlanks()
	}
}

func (l *dotLexer) takeHTML() {
	depth := 0
	for i := range len(l.rest) {
		switch l.rest[i] {
		case '<':
			depth++
		case '>':
			depth--
		}
		if depth == 0 {
			l.take(dotString, i+1)
			l.line += strings.Count(l.text, "\n")
			return
		}
	}
	l.kind, l.text = dotBroken, "a < that is not closed"
}

// skip passes over a token of the given kind, and reports whether it was there.
func (l *dotLexer) skip(kind dotKind) bool {
	if l.kind != kind {
		return false
	}
	l.advance()
	return true
}

func (l *dotLexer) isKeyword(keyword string) bool {
	return l.kind == dotWord && len(l.text) == len(keyword) && strings.EqualFold(l.text, keyword)
}

func (l *dotLexer) skipKeyword(keyword string) bool { return l.isKeyword(keyword) && l.skip(dotWord) }

// takeName reads a bare or a quoted name.
func (l *dotLexer) takeName(what string) (string, error) {
	name := l.text
	if !l.skip(dotWord) && !l.skip(dotString) {
		return "", l.expected(what)
	}
	return name, nil
}

func (l *dotLexer) expected(what string) error {
	switch l.kind {
	case dotEnd:
		return errorAt(l.line, "expected %s, but the file ends; it may be cut off", what)
	case dotBroken:
		return errorAt(l.line, "expected %s, got %s", what, l.text)
	}
	return errorAt(l.line, "expected %s, got %.40q", what, l.text)
}
