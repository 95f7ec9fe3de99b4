package costmodel

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"toposweep/internal/input"
)

// file is a technology's text, and where each value stands in it.
type file struct {
	name, text string
	entries    []entry
}

type entry struct {
	key   string
	value any
	// The value is written at text[start:end].
	start, end int
}

func parseFile(name string, text []byte) (*file, error) {
	f := &file{name: name, text: string(text)}
	values, err := input.DecodeTOML(name, f.text)
	if err != nil {
		return nil, err
	}
	var parser unstable.Parser
	for parser.Reset(text); parser.NextExpression(); {
		expression := parser.Expression()
		parts := expression.Key()
		parts.Next()
		key := parts.Node()
		keyEnd := int(key.Raw.Offset + key.Raw.Length)
		if expression.Kind != unstable.KeyValue || !parts.IsLast() {
			return nil, f.errorAt(keyEnd, "%q starts a table, but a technology has only lines of KEY = VALUE", key.Data)
		}
		end := int(expression.Raw.Offset + expression.Raw.Length)
		start := end - len(bytes.TrimLeft(text[keyEnd:end], " \t="))
		f.entries = append(f.entries, entry{string(key.Data), values[string(key.Data)], start, end})
	}
	return f, nil
}

func (f *file) errorAt(offset int, format string, args ...any) error {
	return input.Errorf("%s:%d: %s", f.name, 1+strings.Count(f.text[:offset], "\n"), fmt.Sprintf(format, args...))
}

func (f *file) index(key string) int {
	return slices.IndexFunc(f.entries, func(e entry) bool { return e.key == key })
}

// constants checks every value, and that none is missing.
func (f *file) constants() (constants, error) {
	var c constants
	model := f.index(modelKey)
	if model < 0 {
		for _, e := range f.entries {
			if levenshtein.ComputeDistance(strings.ToLower(e.key), modelKey) <= 2 {
				return c, f.read(e, c.keys())
			}
		}
		return c, input.Errorf("%s: %s is missing; to start from a complete file, run 'toposweep list technologies NAME'", f.name, modelKey)
	}
	if err := f.read(f.entries[model], c.keys()); err != nil {
		return c, err
	}
	keys := c.keys()
	for _, e := range f.entries {
		if err := f.read(e, keys); err != nil {
			return c, err
		}
	}
	missing := slices.DeleteFunc(keys.names(), func(key string) bool { return f.index(key) >= 0 })
	if len(missing) > 0 {
		return c, input.Errorf("%s: missing %s; 'toposweep list technologies %s' prints a complete file", f.name, strings.Join(missing, ", "), c.model)
	}
	return c, nil
}

func (f *file) read(e entry, keys keyTable) error {
	read, ok := keys.reader(e.key)
	if !ok {
		return f.errorAt(e.start, "%v", input.Unknown("constant", e.key, keys.names()))
	}
	if expected := read(e.value); expected != "" {
		return f.errorAt(e.start, "%s%s", complaint(e.key, expected, f.text[e.start:e.end]), input.QuotingCure(e.value))
	}
	return nil
}

// edited returns the text with some values replaced. Each is marked, since the
// source in the comment above it no longer holds.
func (f *file) edited(settings map[string]string) string {
	if f == nil {
		return ""
	}
	var text strings.Builder
	done := 0
	for _, e := range f.entries {
		if literal, ok := settings[e.key]; ok && literal != f.text[e.start:e.end] {
			text.WriteString(f.text[done:e.start] + literal + " # changed by a setting")
			done = e.end
		}
	}
	return text.String() + f.text[done:]
}

// parseSetting reads a value from a command line or a sweep: TOML, a number as
// people write one, or else a bare word. It also returns the value as TOML.
func parseSetting(text string) (value any, literal string) {
	text = strings.TrimSpace(text)
	if document, err := input.DecodeTOML("", "v = "+text); err == nil && len(document) == 1 {
		value = document["v"]
	} else if whole, err := input.Count(text); err == nil {
		value = whole
	} else if decimal, err := strconv.ParseFloat(text, 64); err == nil {
		value = decimal
	} else {
		value = text
	}
	// Whatever TOML decodes, it can encode; a table comes out mangled, but no reader takes one.
	encoded, _ := toml.Marshal(map[string]any{"v": value})
	return value, strings.TrimSpace(strings.TrimPrefix(string(encoded), "v = "))
}
