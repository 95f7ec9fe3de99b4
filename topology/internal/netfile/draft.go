package netfile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"toposweep/internal/graph"
	"toposweep/internal/input"
)

// draft is a network as far as it has been read, by the routers' provisional ids.
type draft struct {
	names
	options Options
	// links are two-way, and arcs one-way, until settleDirection has put all in links.
	links, arcs [][2]int32
	// oneWay says, while a file is read, that opposite arcs are to stay one-way links.
	oneWay bool
	// labels replace names once the routers are numbered.
	labels map[int32]string
	attachments
	dynamic string
	fabric  *graph.Fabric
	// domain is the Domain of the graph's Naming.
	domain int

	loops, firstLoopLine int
	// rates has each link attribute that is a rate, and nil for any other. claims has the values of the claimKeys.
	rates    map[string]*rateColumn
	claims   map[string]string
	warnings []string

	budget input.Budget
	// held is the memory that the text and the reader take, beside the routers and links.
	held int64
}

func newDraft(text string, options Options) *draft {
	return &draft{
		names:       names{bound: min(2*graph.MaxRouters, 1024+len(text)), wordIDs: map[string]int32{}},
		attachments: attachments{counts: map[int32]int32{}, everywhere: unnamed},
		labels:      map[int32]string{},
		rates:       map[string]*rateColumn{},
		claims:      map[string]string{},
		options:     options,
		oneWay:      options.OneWay,
		budget:      input.MemoryBudget(),
		held:        2 * int64(len(text)), // its line ends may have been mended in a copy
	}
}

func (d *draft) warn(format string, args ...any) {
	d.warnings = append(d.warnings, fmt.Sprintf(format, args...))
}

// passedOver counts lines that are not read, so that one warning tells of them all.
type passedOver struct {
	count, firstLine int
	first            string
}

func (p *passedOver) add(number int, line string) {
	if p.count == 0 {
		p.firstLine, p.first = number, line
	}
	p.count++
}

func (p *passedOver) warn(d *draft, what string) {
	if p.count > 0 {
		d.warn("%d line(s) are %s; the first is line %d: %.60q", p.count, what, p.firstLine, p.first)
	}
}

// link adds a two-way link, unless it is a self-loop. line is 0 where it is not known.
func (d *draft) link(line int, a, b int32) {
	if a != b {
		d.links = append(d.links, [2]int32{a, b})
		return
	}
	d.loops++
	d.firstLoopLine = cmp.Or(d.firstLoopLine, line)
}

func (d *draft) load(f *format, text string) (Network, error) {
	if err := d.checkOptions(f); err != nil {
		return Network{}, err
	}
	if err := d.hold(f.parserBytes * int64(len(text))); err != nil {
		return Network{}, err
	}
	if err := f.read(d, text); err != nil {
		return Network{}, err
	}
	if d.options.OneWay && len(d.arcs) == 0 && f != &edgesFormat {
		return Network{}, fmt.Errorf("directed=true is for edge lists and for files with arrows; this %s file has only two-way links", f.name)
	}
	hasArrows := len(d.arcs) > 0
	d.settleDirection()
	if err := d.checkSize(0, 0); err != nil {
		return Network{}, err
	}
	if d.count == 0 {
		return Network{}, fmt.Errorf("the file is empty: it names no router (read as %s)", f.name)
	}
	routerNames, place := d.sorted()
	for i, link := range d.links {
		d.links[i] = [2]int32{place(link[0]), place(link[1])}
	}
	g := graph.New(d.count, graph.Traits{OneWay: d.oneWay, Fabric: d.fabric}, graph.Links(d.links))
	d.warnOfLosses(routerNames)
	g.Names = routerNames
	if len(d.labels) > 0 {
		g.Names = slices.Clone(routerNames)
	}
	for id, label := range d.labels {
		g.Names[place(id)] = label
	}
	if err := d.attach(g, place, routerNames); err != nil {
		return Network{}, err
	}
	if g.Endpoints() == 0 {
		return Network{}, errors.New("no router has an endpoint")
	}
	g.Naming = &graph.Naming{Routers: g.Names, SendAt: g.SendAt, ReceiveAt: g.ReceiveAt, Endpoints: d.endpointNames, Domain: d.domain}
	if cabling := g.Cabling(); cabling != nil {
		for _, port := range cabling.Endpoint {
			g.Naming.Endpoints = append(g.Naming.Endpoints, port.Adapter.Name)
		}
	}
	if err := d.setRates(g, place); err != nil {
		return Network{}, err
	}
	g, err := d.fold(g)
	if err != nil {
		return Network{}, err
	}
	if err := d.placeOnGrid(g); err != nil {
		return Network{}, err
	}
	return Network{Graph: g, Dynamic: strings.Clone(d.dynamic), HasArrows: hasArrows}, nil
}

func (d *draft) checkOptions(f *format) error {
	switch entries := d.options.Entries; {
	case d.options.Columns != "" && f != &edgesFormat:
		return fmt.Errorf("columns= is for edge lists, not for %s", f.name)
	case d.options.PerServer > 0 && f != &ibnetdiscoverFormat:
		return fmt.Errorf("per_server= is for ibnetdiscover, not for %s; the technology's domain says how many consecutive endpoints form one", f.name)
	case entries != "" && f != &matrixFormat && f != &marketFormat:
		return fmt.Errorf("entries= is for matrices, not for %s", f.name)
	case entries != "" && entries != LinkEntries && entries != WeightEntries:
		return input.Unknown("kind of entries", entries, []string{LinkEntries, WeightEntries})
	}
	return nil
}

// The most memory that reading takes for a link, for a router, and on top of that for a name that is no small number.
const (
	linkBytes   = 48
	routerBytes = 128
	wordBytes   = 160
)

// hold counts memory that a reader is about to take.
func (d *draft) hold(bytes int64) error {
	d.held += bytes
	return d.checkSize(0, 0)
}

// checkSize refuses a network that so many more routers and links take past the limits, or past the memory budget.
func (d *draft) checkSize(routers, links int) error {
	if err := d.checkLimits(routers, links); err != nil {
		return err
	}
	routers += d.count
	links += len(d.links) + len(d.arcs)
	return d.budget.Check(d.held + int64(links)*linkBytes + int64(routers)*routerBytes + int64(len(d.words))*wordBytes)
}

func (d *draft) checkLimits(routers, links int) error {
	routers += d.count
	if routers > graph.MaxRouters {
		return fmt.Errorf("it has %d routers; the limit is %d", routers, graph.MaxRouters)
	}
	links += len(d.links)
	channels := links + len(d.arcs)
	if !d.oneWay {
		channels += links
	}
	if channels > graph.MaxChannels {
		return fmt.Errorf("it has %d channels; the limit is %d", channels, graph.MaxChannels)
	}
	return nil
}

func (d *draft) warnOfLosses(sortedNames []string) {
	if d.firstLoopLine > 0 {
		d.warn("dropped %d self-loop(s), the first on line %d", d.loops, d.firstLoopLine)
	} else if d.loops > 0 {
		d.warn("dropped %d self-loop(s)", d.loops)
	}
	for i := 1; i < len(sortedNames) && len(d.words) > 0; i++ {
		if a, b := sortedNames[i-1], sortedNames[i]; compareNatural(a, strings.TrimRight(b, ".,;:")) == 0 {
			d.warn("%q and %q are taken as different routers", a, b)
			break
		}
	}
}
