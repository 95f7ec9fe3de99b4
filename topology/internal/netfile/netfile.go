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
	// HasArrows says that the file itself shows one-way links, whatever they were read as.
	HasArrows bool
	// claims are what Write says of the whole network.
	claims []attribute
}

// Options says what a file does not.
type Options struct {
	// Format is one of Readable, or empty to go by the file's name and content.
	Format string
	// PerRouter is the number of endpoints where the file names none. 0 means 1.
	PerRouter int
	// On limits those endpoints to the routers whose names match one of its patterns.
	On string
	// OneWay reads each line of an edge list, and each arrow elsewhere, as a
	// one-way link. TwoWay reads all links as two-way. With neither, the file decides.
	OneWay, TwoWay bool
	// Columns picks an edge list's columns, as input.Table.Find takes them.
	Columns string
	// Entries says what a matrix's entries are: LinkEntries or WeightEntries.
	Entries string
	// EndpointGbps, unless it is 0, is the rate of every endpoint's link.
	EndpointGbps float64
	// PerServer, unless it is 0, is the adapter ports in each server of an InfiniBand dump.
	PerServer int
}

type format struct {
	name       string
	extensions []string
	// signature recognises the format by its content.
	signature func(text string) bool
	read      func(d *draft, text string) error
	// parserBytes is the most memory that its parser takes for a byte of text, beside the draft.
	parserBytes int64
	// write is nil for a format that is only read.
	write func(w *bufio.Writer, n Network)
	// lacks names what the format cannot hold of a graph. With nil, it holds all.
	lacks func(g *graph.Graph) string
}

// formats is in the order in which signatures are tried.
var formats = []*format{
	&edgesFormat, &metisFormat, &adjFormat, &graphmlFormat, &dotFormat, &gmlFormat, &anynetFormat,
	&ibnetdiscoverFormat, &ns3Format, &slurmFormat, &marketFormat, &matrixFormat,
}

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

// writable lists the formats that Write takes.
func writable() []string { return formatNames(func(f *format) bool { return f.write != nil }) }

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

// Read parses a file's text. The path picks the format, and starts each error and warning.
func Read(path, text string, options Options) (n Network, warnings []string, err error) {
	text = input.PlainLineEnds(text)
	if options.Format == "" && options.Columns != "" {
		options.Format = edgesFormat.name
	}
	if options.Format == "" {
		options.Format = guessFormat(path, text)
	}
	f, err := formatNamed(options.Format, Readable())
	if err != nil {
		return Network{}, nil, err
	}
	d := newDraft(text, options)
	if f != &edgesFormat || options.Columns != "" || foreignFormat(text) == "" {
		n, err = d.load(f, text)
	}
	if n.Graph == nil {
		return Network{}, nil, refusal(path, text, f, err)
	}
	for _, warning := range d.warnings {
		warnings = append(warnings, path+": "+warning)
	}
	return n, warnings, nil
}

// refusal words why a file was not read, by the name of its format where that is a known one.
func refusal(path, text string, f *format, err error) error {
	if name := foreignFormat(text); name != "" && (f.signature == nil || !f.signature(text)) {
		return input.Errorf("%s: this looks like %s, which is not read; these formats are: %s", path, name, strings.Join(Readable(), ", "))
	}
	if at, ok := errors.AsType[*input.LineError](err); ok {
		return input.Errorf("%s, line %d: %w (read as %s)", path, at.Line, at.Err, f.name)
	}
	return input.Errorf("%s: %w", path, err)
}

// Write writes a network with its routers' numbers as their names. It refuses,
// before it writes anything, a format that cannot hold the network.
func Write(w io.Writer, n Network, formatName string) error {
	f, err := formatNamed(formatName, writable())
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
	all := unfolded(n.Graph)
	f.write(buffered, Network{Graph: all, Dynamic: n.Dynamic, claims: claimsOf(n.Graph, all)})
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
