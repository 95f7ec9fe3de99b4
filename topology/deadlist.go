package topology

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"toposweep/internal/graph"
	"toposweep/internal/input"
)

var deadColumns = input.Table{BlanksInNames: true, Columns: []input.Column{
	{Name: "router", Headings: []string{"name", "dead", "router 1"}, Fit: unlessAName(input.FromFit)},
	{Name: "peer", Headings: []string{"router 2"}, Fit: unlessAName(input.ToFit), Optional: true},
	{Name: "link", Optional: true, OnlyHeaded: true},
	{Name: "from_port", Headings: []string{"port"}, Optional: true, OnlyHeaded: true},
}}

// anyLink is the link of an entry that does not tell parallel ones apart.
const anyLink = -1

var (
	likelyName = regexp.MustCompile(`\d|leaf|spine|tor|agg|server`)
	// remarkHeading matches the columns that may stand beside a router without being its peer.
	remarkHeading = regexp.MustCompile(`^$|reason|cause|note|comment|date|time|since|ticket|status|rack`)
)

// unlessAName keeps a first entry such as leaf1 from passing for a header. Unlike in an edge list, it need not come again.
func unlessAName(fit func(input.Heading) int) func(input.Heading) int {
	return func(heading input.Heading) int {
		if likelyName.MatchString(heading.Key()) {
			return 0
		}
		return fit(heading)
	}
}

// openDeadList refuses a header that may have peers in a column that is not read, which would kill routers in place of links.
func openDeadList(text string) (input.Layout, error) {
	layout, err := deadColumns.Open(text, "")
	if err != nil {
		return layout, input.Errorf("%w; dead= takes no columns=, so head the columns router and peer", err)
	}
	for place, cell := range layout.Header.Cells {
		if place != layout.Places[0] && !layout.Has(1) && !remarkHeading.MatchString(input.HeadingOf(cell).Key()) {
			return layout, input.AtLine(layout.Header.Line, "unknown column %.40q; head it peer if it holds a dead link's other end, and else note", cell)
		}
	}
	return layout, nil
}

// deadList is the file of dead=, before it meets a network.
type deadList struct {
	path, digest string
	labels       input.Labels
	entries      []deadEntry
	// header has the line that was taken for headings, if any.
	header input.Row
}

// deadEntry is a router, or its link to a peer. Both are ids of labels.
type deadEntry struct {
	router, peer int32
	isLink       bool
	link, line   int
}

// hiddenSemicolon stands for one within a router's name, as in MF0;leaf, while the file is parted into cells.
const hiddenSemicolon = "\ue000"

func hideSemicolons(text string, naming *graph.Naming) string {
	if naming == nil {
		return text
	}
	var pairs []string
	for _, name := range naming.Routers {
		if strings.Contains(name, ";") {
			pairs = append(pairs, name, strings.ReplaceAll(name, ";", hiddenSemicolon))
		}
	}
	return strings.NewReplacer(pairs...).Replace(text)
}

func readDeadList(dir, path string, naming *graph.Naming) (*deadList, error) {
	text, digest, err := input.ReadData(dir, path)
	if err != nil {
		return nil, err
	}
	list := &deadList{path: path, digest: digest}
	layout, err := openDeadList(hideSemicolons(text, naming))
	if err != nil {
		return nil, input.Errorf("%s: %w", path, err)
	}
	list.header = layout.Header
	err = layout.Each(func(row input.Row) error {
		router, peer := strings.ReplaceAll(row.Cells[0], hiddenSemicolon, ";"), strings.ReplaceAll(row.Cells[1], hiddenSemicolon, ";")
		if router == "" {
			return input.Errorf("expected a router, or two for a link, got %.60q", row.Text)
		}
		entry := deadEntry{router: list.labels.ID(router, row.Line), isLink: peer != "", link: anyLink, line: row.Line}
		switch link, isWhole := input.Whole(row.Cells[2]); {
		case isWhole:
			entry.link = link
		case row.Cells[2] != "":
			return input.Errorf("expected a link's number from 0, got %.40q", row.Cells[2])
		case row.Cells[3] != "":
			return input.Errorf("a port does not name a link here; give the columns from, to and link, as eval --links writes them")
		}
		if entry.isLink {
			entry.peer = list.labels.ID(peer, row.Line)
		}
		list.entries = append(list.entries, entry)
		return nil
	})
	if err != nil {
		return nil, input.Errorf("%s: %w", path, err)
	}
	return list, nil
}

// mark adds the list to a damage of g. A line that does not say which of
// parallel links it means takes one more, the last first; both ends may list it.
func (l *deadList) mark(g *graph.Graph, damage *graph.Damage) (warnings []string, err error) {
	routers, err := l.routersIn(g)
	if err != nil {
		return nil, input.Errorf("%s: %w", l.path, err)
	}
	taken := map[[2]int32]int32{}
	var unnumbered []deadEntry
	for _, entry := range l.entries {
		if !entry.isLink {
			damage.KillRouter(routers[entry.router])
			continue
		}
		a, b := routers[entry.router], routers[entry.peer]
		first, end := g.Between(a, b)
		switch {
		case first == end:
			return nil, input.Errorf("%s: %w", l.path, input.AtLine(entry.line, "the network has no link from %s to %s", g.Name(a), g.Name(b)))
		case entry.link >= int(end-first):
			return nil, input.Errorf("%s: %w", l.path, input.AtLine(entry.line, "expected a link from 0 to %d, got %d", end-first-1, entry.link))
		case entry.link != anyLink:
			damage.KillLink(first + int32(entry.link))
			continue
		}
		taken[[2]int32{a, b}]++
		damage.KillLink(max(first, end-taken[[2]int32{a, b}]))
		unnumbered = append(unnumbered, entry)
	}
	for _, entry := range unnumbered {
		a, b := routers[entry.router], routers[entry.peer]
		first, end := g.Between(a, b)
		if dead := max(taken[[2]int32{a, b}], taken[[2]int32{b, a}]); dead < end-first {
			return []string{fmt.Sprintf("%s: line %d: the last %d of the %d links between %s and %s are taken as dead; "+
				"a column headed link, as eval --links writes it, says which", l.path, entry.line, dead, end-first, g.Name(a), g.Name(b))}, nil
		}
	}
	return nil, nil
}

// routersIn takes a number for a router's place only where names cannot serve,
// since a mistyped name or a port's number would otherwise kill some other router.
func (l *deadList) routersIn(g *graph.Graph) ([]int32, error) {
	index := input.IndexOf(g.Names)
	isUnknown := func(name string) bool {
		_, found := index.Find(name)
		return !found
	}
	if l.header.Line > 0 && !slices.ContainsFunc(l.header.Cells, isUnknown) {
		return nil, input.AtLine(l.header.Line, "%.60q may be headings or routers; put the line router,peer above it", l.header.Text)
	}
	isNumber := func(name string) bool {
		_, whole := input.Whole(name)
		return whole
	}
	namesServe := len(index) == g.Routers() || slices.ContainsFunc(g.Names, isNumber)
	for _, label := range l.labels.List {
		if namesServe && isUnknown(label.Text) {
			return nil, input.AtLine(label.Line, "the network has no router called %.40q", label.Text)
		}
	}
	return l.labels.Routers(g.Names, g.Routers())
}
