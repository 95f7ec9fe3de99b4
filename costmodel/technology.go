// Package costmodel prices a network in a technology: wire length, cables,
// money or area, and power.
//
// A [Technology] is a TOML file of constants. [Load] reads one,
// [Technology.With] changes a constant, and [Technology.Price] lays a network
// out on that technology's floor and gives its [Bill]. Latency and throughput
// also need a routing and traffic, and come from package explorer.
package costmodel

import (
	"embed"
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"toposweep/internal/input"
	"toposweep/internal/timing"
)

//go:embed technologies/*.toml
var shipped embed.FS

// Technology is a set of constants: dimensions, delays and prices. It is
// read-only, and comes from [Load].
type Technology struct {
	name string
	constants
	delays
	file *file
	// settings holds the values given to With, as TOML.
	settings map[string]string
}

type delays = timing.Holder

// Names lists the technologies that are built in.
func Names() []string {
	entries, _ := shipped.ReadDir("technologies") // embedded, so it is there
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = strings.TrimSuffix(entry.Name(), ".toml")
	}
	return names
}

// Load returns a built-in technology by its name, or reads one from a file. A
// relative path starts at dir.
func Load(dir, nameOrPath string) (Technology, error) {
	name := strings.ToLower(strings.TrimSpace(nameOrPath))
	text, err := shipped.ReadFile("technologies/" + name + ".toml")
	if err != nil {
		name = nameOrPath
		text, err = input.ReadText(dir, nameOrPath, input.MaxSettingsBytes)
	}
	if name == "" || errors.Is(err, fs.ErrNotExist) && !strings.ContainsAny(name, "./") {
		return Technology{}, input.Unknown("technology", name, Names())
	}
	if err != nil {
		return Technology{}, err
	}
	t := Technology{name: name}
	if t.file, err = parseFile(name, text); err != nil {
		return Technology{}, err
	}
	if t.constants, err = t.file.constants(); err != nil {
		return Technology{}, err
	}
	return t.timed(), nil
}

// With returns the technology with one constant changed, exactly as if its file
// had been edited. The value is written as in the file, but a word needs no quotes.
func (t Technology) With(key, value string) (Technology, error) {
	key = strings.ToLower(strings.TrimSpace(key))
	if key == modelKey {
		return Technology{}, input.Errorf("%s cannot be set, since each has its own constants; choose another technology", modelKey)
	}
	keys := t.keys()
	read, ok := keys.reader(key)
	if !ok {
		return Technology{}, input.Errorf("technology %s: %w", t.name, input.Unknown("constant", key, keys.names()))
	}
	parsed, literal := parseSetting(value)
	if expected := read(parsed); expected != "" {
		return Technology{}, input.Errorf("technology %s: %s", t.name, complaint(key, expected, value))
	}
	settings := map[string]string{}
	maps.Copy(settings, t.settings)
	settings[key] = literal
	t.settings = settings
	return t.timed(), nil
}

// Name is the name or path that was given to [Load].
func (t Technology) Name() string { return t.name }

// Summary describes the technology in a line.
func (t Technology) Summary() string { return t.summary }

// Text is the technology's file, with its comments and with the changes made by
// [Technology.With]. Loading it gives the same figures.
func (t Technology) Text() string { return t.file.edited(t.settings) }

// Families lists the families of networks that are usual in the technology.
func (t Technology) Families() []string { return slices.Clone(t.families) }

// CostUnit is the unit of every cost, such as "USD" or "mm^2".
func (t Technology) CostUnit() string { return t.costUnit }

// BufferFlits is the usual depth of a virtual channel's buffer.
func (t Technology) BufferFlits() int { return t.bufferFlits }

// LinkBits is the width of a link, and so of a flit.
func (t Technology) LinkBits() int { return t.linkBits }

// LinkGbps is a link's rate, one way, in a network that states none of its own.
func (t Technology) LinkGbps() float64 { return t.gbps() }

// maxRadix is [timing.Model.MaxRadix].
func (c *constants) maxRadix(planes int) int {
	if c.model != gpuModel {
		return 0
	}
	ports := c.gpu.split(c.gbps() / float64(max(1, planes)))
	return int(min(c.switches.largest().size*float64(ports), largestCount))
}
