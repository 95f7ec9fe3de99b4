package netfile

import (
	"html"
	"strings"
)

// xmlScanner yields the tags of an XML text as slices of it. encoding/xml
// allocates for every token, and takes ten seconds over a million edges.
type xmlScanner struct {
	text string
	at   int
	// lineCount is the number of line ends before the offset counted.
	lineCount, counted int

	// The current tag: a start, an end, or both as in <edge/>. Its name has no prefix.
	tag          string
	starts, ends bool
	attributes   []attribute
	// content is the text between the tag before and this one.
	content string
}

func (s *xmlScanner) line() int {
	s.lineCount += strings.Count(s.text[s.counted:s.at], "\n")
	s.counted = s.at
	return s.lineCount + 1
}

func (s *xmlScanner) broken(expected string) error {
	if strings.IndexByte(s.text[s.at:], '>') < 0 {
		s.at = len(s.text)
		return errorAt(s.line(), "broken XML: the file is cut off")
	}
	return errorAt(s.line(), "broken XML: expected %s, got %.40q", expected, s.text[s.at:])
}

// value returns an attribute of the current tag, or "".
func (s *xmlScanner) value(key string) string {
	for _, a := range s.attributes {
		if a.key == key {
			return html.UnescapeString(a.value)
		}
	}
	return ""
}

// next moves to the next tag, and reports false at the end of the text.
func (s *xmlScanner) next() (bool, error) {
	s.content = ""
	for {
		before, _, found := strings.Cut(s.text[s.at:], "<")
		if s.at += len(before); !found {
			return false, nil
		}
		if strings.TrimSpace(before) != "" {
			s.content += html.UnescapeString(before)
		}
		if s.at++; s.peek() != '!' && s.peek() != '?' {
			return true, s.readTag()
		}
		if err := s.readAside(); err != nil {
			return false, err
		}
	}
}

// readAside reads a comment, an instruction, a declaration or a CDATA section.
func (s *xmlScanner) readAside() error {
	rest, closing := s.text[s.at:], ">"
	switch {
	case rest[0] == '?':
		closing = "?>"
	case strings.HasPrefix(rest, "!--"):
		closing = "-->"
	case strings.HasPrefix(rest, "![CDATA["):
		closing = "]]>"
	}
	inside, _, closed := strings.Cut(rest, closing)
	if !closed {
		return s.broken(closing)
	}
	if data, isData := strings.CutPrefix(inside, "![CDATA["); isData {
		s.content += data
	}
	s.at += len(inside) + len(closing)
	return nil
}

func (s *xmlScanner) readTag() error {
	s.ends = s.skip('/')
	s.starts, s.attributes = !s.ends, s.attributes[:0]
	if s.tag = s.takeName(); s.tag == "" {
		return s.broken("an element's name")
	}
	for s.skip(':') {
		s.tag = s.takeName()
	}
	for s.skipBlanks(); s.starts && s.peek() != '>' && s.peek() != '/'; s.skipBlanks() {
		if err := s.readAttribute(); err != nil {
			return err
		}
	}
	if s.ends = s.ends || s.skip('/'); !s.skip('>') {
		return s.broken(">")
	}
	return nil
}

func (s *xmlScanner) readAttribute() error {
	first := s.at
	for s.takeName(); s.skip(':'); {
		s.takeName()
	}
	key := s.text[first:s.at]
	if s.skipBlanks(); key == "" || !s.skip('=') {
		return s.broken(`an attribute such as id="n0"`)
	}
	s.skipBlanks()
	quote, end := s.peek(), s.at+1
	for end < len(s.text) && s.text[end] != quote && s.text[end] != '<' {
		end++
	}
	if quote != '"' && quote != '\'' || end >= len(s.text) || s.text[end] != quote {
		return s.broken("a value in quotes")
	}
	s.attributes, s.at = append(s.attributes, attribute{key, s.text[s.at+1 : end]}), end+1
	return nil
}

// peek returns 0 at the end of the text.
func (s *xmlScanner) peek() byte {
	if s.at < len(s.text) {
		return s.text[s.at]
	}
	return 0
}

func (s *xmlScanner) skip(c byte) bool {
	if s.peek() != c {
		return false
	}
	s.at++
	return true
}

func (s *xmlScanner) skipBlanks() {
	for s.at < len(s.text) && s.text[s.at] <= ' ' {
		s.at++
	}
}

func (s *xmlScanner) takeName() string {
	first, end := s.at, s.at
	for end < len(s.text) && (isWordByte[s.text[end]] || s.text[end] == '-') {
		end++
	}
	s.at = end
	return s.text[first:end]
}
