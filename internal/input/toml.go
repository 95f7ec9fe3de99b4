package input

import (
	"bytes"
	"errors"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// TOML decodes the text of a file. It also returns the line of each key and
// table, by dotted name, for messages about their values.
func TOML(file, text string) (document map[string]any, lines map[string]int, err error) {
	data := []byte(text)
	if err := toml.Unmarshal(data, &document); err != nil {
		message := strings.TrimPrefix(err.Error(), "toml: ")
		if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ := syntax.Position()
			return nil, nil, Errorf("%s:%d: not valid TOML: %s", file, line, message)
		}
		return nil, nil, Errorf("%s: not valid TOML: %s", file, message)
	}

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
