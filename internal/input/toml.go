package input

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// TOML is DecodeTOML, but also returns the line of each key and table, by
// dotted name, for messages about their values.
func TOML(file, text string) (document map[string]any, lines map[string]int, err error) {
	document, err = DecodeTOML(file, text)
	if err != nil {
		return nil, nil, err
	}
	data := []byte(text)
	lines = map[string]int{}
	var parser unstable.Parser
	parser.Reset(data)
	table, line, counted := "", 1, uint32(0)
	for parser.NextExpression() {
		expression := parser.Expression()
		if expression.Kind != unstable.KeyValue {
			table = ""
		}
		name := table
		for keys := expression.Key(); keys.Next(); name += "." {
			key := keys.Node()
			line += bytes.Count(data[counted:key.Raw.Offset], []byte("\n"))
			counted = key.Raw.Offset
			name += string(key.Data)
			if _, seen := lines[name]; !seen {
				lines[name] = line
			}
		}
		if expression.Kind != unstable.KeyValue {
			table = name
		}
	}
	return document, lines, nil
}

// DecodeTOML decodes the text of a file. An error quotes the line, with its cure where that is known.
func DecodeTOML(file, text string) (document map[string]any, err error) {
	if err := checkKeys(file, text); err != nil {
		return nil, err
	}
	err = toml.Unmarshal([]byte(text), &document)
	if err == nil {
		return document, nil
	}
	message := strings.TrimPrefix(err.Error(), "toml: ")
	syntax, hasLine := errors.AsType[*toml.DecodeError](err)
	if !hasLine {
		return nil, Errorf("%s: not valid TOML: %s", file, message)
	}
	number, _ := syntax.Position()
	lines := strings.Split(text, "\n")
	line := strings.TrimRight(lines[min(number, len(lines))-1], "\r")
	if cure := cureOf(line); cure != "" {
		message = cure
	}
	return nil, Errorf("%s:%d: not valid TOML: cannot read %.80q: %s", file, number, strings.Trim(line, " \t"), message)
}

// maxKeyParts bounds a dotted key, since the decoder takes memory by the square of its parts.
const maxKeyParts = 32

// maxKeys bounds a file's keys, since the decoder takes time by the square of their number.
const maxKeys = 10_000

func checkKeys(file, text string) error {
	var parser unstable.Parser
	parser.Reset([]byte(text))
	keys := 0
	for parser.NextExpression() {
		if key := overlongKey(parser.Expression(), 0, &keys); key != nil {
			return Errorf("%s:%d: a key has more than %d parts", file, parser.Shape(key.Raw).Start.Line, maxKeyParts)
		}
	}
	if keys > maxKeys {
		return Errorf("%s has %d keys; the limit is %d", file, keys, maxKeys)
	}
	return nil // the decoder reports a fault of syntax
}

// overlongKey returns the first part of a key that is too deep, in tables that take so many parts already. It adds the keys to a count.
func overlongKey(node *unstable.Node, parts int, count *int) *unstable.Node {
	if slices.Contains([]unstable.Kind{unstable.KeyValue, unstable.Table, unstable.ArrayTable}, node.Kind) {
		*count++
		for keys := node.Key(); keys.Next(); {
			parts++
			if parts > maxKeyParts {
				return keys.Node()
			}
		}
	}
	for children := node.Children(); children.Next(); {
		if key := overlongKey(children.Node(), parts, count); key != nil {
			return key
		}
	}
	return nil
}
