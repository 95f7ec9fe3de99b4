package topology

import (
	"fmt"
	"slices"
	"strings"

	"toposweep/internal/graph"
	"toposweep/internal/input"
	"toposweep/topology/internal/netfile"
)

var file = family{
	name: fileFamily, summary: "a network read from a file; its path alone names it too", example: "file:path=fabric.edges,p=4",
	parameters: []parameter{
		{name: "path", meaning: "the file", kind: pathValue},
		{name: "format", meaning: strings.Join(netfile.Readable(), ", "), kind: textValue, fallback: "by name, else by content"},
		{name: "columns", meaning: "an edge list's columns of from, to and count, by heading or number, as in switch/peer", kind: textValue, fallback: "by heading"},
		{name: "entries", meaning: "a matrix's entries count " + netfile.LinkEntries + ", or are " + netfile.WeightEntries, kind: textValue, fallback: "asked for where it matters"},
		{name: "directed", meaning: "whether lines and arrows are one-way links", kind: flagValue, fallback: "as the file shows"},
		{name: "p", meaning: "endpoints on each router, where the file names none", fallback: "1", least: 1, most: graph.MaxEndpoints},
		{name: "on", meaning: "the routers that get them, as in leaf*", kind: textValue, fallback: "all"},
		{name: "endpoint_gbps", meaning: "the rate of every endpoint's link, where the file gives its links' rates", fallback: "as in the file, or the commonest", least: 1, most: maxGbps},
		{name: "per_server", meaning: "an InfiniBand dump's hosts with so many adapter ports are its domains; others are left out", fallback: "no domains", least: 1, most: graph.MaxEndpoints},
	},
	plan: planFile,
}

// dynamicFamilies have traits that their links do not show, so an export names its network.
var dynamicFamilies = []*family{&bus, &crossbar, &omega, &multicube, &benes, &multistage}

// dynamicNameKey keeps that name on a graph that was read, for another export.
type dynamicNameKey struct{}

func planFile(a *arguments) (*graph.Blueprint, error) {
	path := a.text("path")
	options := netfile.Options{
		Format: a.text("format"), Columns: a.text("columns"), Entries: a.text("entries"), On: a.text("on"),
		OneWay: a.text("directed") == "true", TwoWay: a.text("directed") == "false",
	}
	if p := a.perRouter(); p > 1 {
		options.PerRouter = p
	}
	options.EndpointGbps = float64(a.countOr("endpoint_gbps", 0))
	options.PerServer = a.countOr("per_server", 0)
	text, digest, err := input.ReadData(a.source.Dir, path)
	if err != nil {
		return nil, err
	}
	read, warnings, err := netfile.Read(path, text, options)
	if err != nil {
		return nil, err
	}
	if !read.HasArrows {
		a.flag("directed") // false is then the default, which the name leaves out
	}
	g := read.Graph
	bp := &graph.Blueprint{
		Traits: g.Traits, Counts: g.Count(), Unequal: len(g.SendAt) != len(g.ReceiveAt),
		Digest: digest, Warnings: warnings,
	}
	if traits, same := dynamicTraits(read); same {
		bp.Traits, bp.Rates = traits, g.Rates
	} else if read.Dynamic != "" {
		bp.Warnings = append(bp.Warnings, fmt.Sprintf("%s: it is no longer %.60q, and is taken as a plain network", path, read.Dynamic))
		read.Dynamic = ""
	}
	// Each build shares the rows but nothing derived from them, which the shape would keep alive.
	rows, dynamic := g.WithTraits(bp.Traits), read.Dynamic
	bp.Build = func() (*graph.Graph, error) {
		built := rows.WithTraits(rows.Traits)
		graph.Derived(built, dynamicNameKey{}, func() string { return dynamic })
		return built, nil
	}
	return bp, nil
}

// dynamicTraits returns the traits of the dynamic network that a file claims
// to be, if it has that network's every link and endpoint.
func dynamicTraits(read netfile.Network) (traits graph.Traits, same bool) {
	name, pairs, _ := strings.Cut(read.Dynamic, ":")
	at := slices.IndexFunc(dynamicFamilies, func(f *family) bool { return f.name == name })
	if at < 0 {
		return traits, false
	}
	a := &arguments{family: dynamicFamilies[at], values: map[string]value{}}
	if a.readPairs(pairs) != nil {
		return traits, false
	}
	bp, err := a.plan()
	g := read.Graph
	if err != nil || !g.OneWay || bp.Counts.Routers != int64(g.Routers()) || bp.Counts.Endpoints != int64(g.Endpoints()) {
		return traits, false
	}
	claimed, err := bp.Build()
	return bp.Traits, err == nil && slices.Equal(claimed.Offsets, g.Offsets) && slices.Equal(claimed.Targets, g.Targets) &&
		slices.Equal(claimed.SendAt, g.SendAt) && slices.Equal(claimed.ReceiveAt, g.ReceiveAt)
}
