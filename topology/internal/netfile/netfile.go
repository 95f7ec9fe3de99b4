// Package netfile reads and writes networks in other tools' file formats. Each
// format has a file here. A reader gathers names, links and notes in a draft,
// which numbers the routers and attaches the endpoints the same way for all.
package netfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"toposweep/internal/graph"
	"toposweep/internal/input"
)

// Network is what a file holds.
type Network struct {
	Graph *graph.Graph
	// Dynamic is the name of the dynamic network that the graph is, if it is one.
	// A reader only passes the claim on.
	Dynamic string
}

// Options says what a file does not.
type Options struct {
	// Format is one of Readable, or empty to go by the file's name and content.
	Format string
	// PerRouter is the number of endpoints where the file names none. 0 means 1.
	PerRouter int
	// OneWay reads each line of an edge list as a one-way link.
	OneWay bool
}

type format struct {
	name       string
	extensions []string
	// signature recognises the format by the start of a file.
	signature *regexp.Regexp
	read      func(d *draft, text string) error
	// write is nil for a format that is only read.
	write func(w *bufio.Writer, n Network)
	// lacks names what the format cannot hold of a graph. With nil, it holds all.
	lacks func(g *graph.Graph) string
}

// formats is in the order in which signatures are tried.
var formats = []*format{&edgesFormat, &metisFormat, &adjFormat, &graphmlFormat, &dotFormat, &anynetFormat, &ibnetdiscoverFormat}

func formatNames(keep func(*format) bool) []string {
	var names []string
	for _, f := range formats {
		if keep(f) {
			names = append(names, f.name)
		}
	}
	return names
}

// Readable lists the formats that Read takes.
func Readable() []string { return formatNames(func(*format) bool { return true }) }

// Writable lists the formats that Write takes.
func Writable() []string { return formatNames(func(f *format) bool { return f.write != nil }) }

func formatNamed(name string, among []string) (*format, error) {
	name = strings.ToLower(name)
	at := slices.IndexFunc(formats, func(f *format) bool { return f.name == name })
	if at < 0 {
		return nil, input.Unknown("format", name, among)
	}
	if !slices.Contains(among, name) {
		return nil, input.Errorf("%s is only read; expected one of: %s", name, strings.Join(among, ", "))
	}
	return formats[at], nil
}

// byExtension returns the format that files with such a name usually have, or "".
func byExtension(path string) string {
	name := strings.ToLower(filepath.Base(path))
	for _, f := range slices.Backward(formats) { // .adj.txt goes before .txt
		if slices.ContainsFunc(f.extensions, func(extension string) bool { return strings.HasSuffix(name, extension) }) {
			return f.name
		}
	}
	return ""
}

// guessFormat trusts a signature first, because fabric dumps are saved under any name.
func guessFormat(path, text string) string {
	usual, head := byExtension(path), headOf(text)
	vague := usual == "" || usual == edgesFormat.name && strings.EqualFold(filepath.Ext(path), ".txt")
	for _, f := range formats {
		if f.signature != nil && (vague || f.extensions == nil) && f.signature.MatchString(head) {
			return f.name
		}
	}
	if !vague {
		return usual
	}
	// An edge list all but never passes the checks of an adjacency list.
	for _, f := range []*format{&metisFormat, &adjFormat} {
		if d := newDraft(text); f.read(d, text) == nil && len(d.links) > 0 {
			return f.name
		}
	}
	return edgesFormat.name
}

// Read parses a file's text. The path picks the format, and starts each error and warning.
func Read(path, text string, options Options) (n Network, warnings []string, err error) {
	text = withPlainLineEnds(text)
	if options.Format == "" {
		options.Format = guessFormat(path, text)
	}
	f, err := formatNamed(options.Format, Readable())
	if err != nil {
		return Network{}, nil, err
	}
	d := newDraft(text)
	if n, err = d.load(f, text, options); err != nil {
		if at, ok := errors.AsType[*lineError](err); ok {
			return Network{}, nil, input.Errorf("%s, line %d: %s (read as %s)", path, at.line, at.message, f.name)
		}
		return Network{}, nil, input.Errorf("%s: %w", path, err)
	}
	for _, warning := range d.warnings {
		warnings = append(warnings, path+": "+warning)
	}
	return n, warnings, nil
}

// Write writes a network with its routers' numbers as their names. It refuses,
// before it writes anything, a format that cannot hold the network.
func Write(w io.Writer, n Network, formatName string) error {
	f, err := formatNamed(formatName, Writable())
	if err != nil {
		return err
	}
	if f.lacks != nil {
		if lack := f.lacks(n.Graph); lack != "" {
			able := formatNames(func(f *format) bool { return f.write != nil && (f.lacks == nil || f.lacks(n.Graph) == "") })
			return input.Errorf("%s cannot hold %s; these formats can: %s", f.name, lack, strings.Join(able, ", "))
		}
	}
	buffered := bufio.NewWriterSize(w, 1<<16)
	f.write(buffered, n)
	return buffered.Flush()
}

// lacksAllButSimple is lacks for a format of single two-way links.
func lacksAllButSimple(g *graph.Graph) string {
	if g.OneWay {
		return "a one-way network"
	}
	for r := range int32(g.Routers()) {
		row := g.Neighbours(r)
		for i := 1; i < len(row); i++ {
			if row[i] == row[i-1] {
				return fmt.Sprintf("parallel links, such as those between routers %d and %d", r, row[i])
			}
		}
	}
	return ""
}
