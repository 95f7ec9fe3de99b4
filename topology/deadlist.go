package topology

import (
	"fmt"
	"regexp"
	"slices"

	"toposweep/internal/graph"
	"toposweep/internal/input"
)

var deadColumns = input.Table{BlanksInNames: true, Columns: []input.Column{
	{Name: "router", Headings: []string{"name", "dead", "a", "router 1"}, Fit: unlessAName(input.FromFit)},
	{Name: "peer", Headings: []string{"b", "router 2"}, Fit: unlessAName(input.ToFit), Optional: true},
}}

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
}

// deadEntry is a router, or its link to a peer. Both are ids of labels.
type deadEntry struct {
	router, peer int32
	isLink       bool
	line         int
}

func readDeadList(dir, path string) (*deadList, error) {
	text, digest, err := input.ReadData(dir, path)
	if err != nil {
		return nil, err
	}
	layout, err := openDeadList(text)
	if err != nil {
		return nil, input.Errorf("%s: %w", path, err)
	}
	list := &deadList{path: path, digest: digest}
	err = layout.Each(func(row input.Row) error {
		router, peer := row.Cells[0], row.Cells[1]
		if router == "" {
			return input.Errorf("expected a router, or two for a link, got %.60q", row.Text)
		}
		entry := deadEntry{router: list.labels.ID(router, row.Line), isLink: peer != "", line: row.Line}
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

// mark adds the list to a damage of g. Of parallel links, each line takes one more, the last first.
func (l *deadList) mark(g *graph.Graph, damage *graph.Damage) (warnings []string, err error) {
	routers, err := l.routersIn(g)
	if err != nil {
		return nil, input.Errorf("%s: %w", l.path, err)
	}
	taken := map[[2]int32]int32{}
	var pairs [][2]int32
	for _, entry := range l.entries {
		if !entry.isLink {
			damage.KillRouter(routers[entry.router])
			continue
		}
		a, b := routers[entry.router], routers[entry.peer]
		if first, end := g.Between(a, b); first == end {
			return nil, input.Errorf("%s: %w", l.path, input.AtLine(entry.line, "the network has no link from %s to %s", g.Name(a), g.Name(b)))
		}
		pair := [2]int32{a, b}
		if !g.OneWay && b < a {
			pair = [2]int32{b, a}
		}
		if taken[pair] == 0 {
			pairs = append(pairs, pair)
		}
		taken[pair]++
		first, end := g.Between(pair[0], pair[1])
		damage.KillLink(max(first, end-taken[pair]))
	}
	for _, pair := range pairs {
		if first, end := g.Between(pair[0], pair[1]); taken[pair] < end-first {
			warning := fmt.Sprintf("%s: each line takes one of several parallel links, such as %d of the %d between %s and %s",
				l.path, taken[pair], end-first, g.Name(pair[0]), g.Name(pair[1]))
			return []string{warning}, nil
		}
	}
	return nil, nil
}

// routersIn takes no number for a router's place where the network has numbers
// as names, since a mistyped name would then kill another router.
func (l *deadList) routersIn(g *graph.Graph) ([]int32, error) {
	isNumber := func(name string) bool {
		_, whole := input.Whole(name)
		return whole
	}
	if slices.ContainsFunc(g.Names, isNumber) {
		index := input.IndexOf(g.Names)
		for _, label := range l.labels.List {
			if _, found := index.Find(label.Text); !found {
				return nil, input.AtLine(label.Line, "the network has no router called %.40q", label.Text)
			}
		}
	}
	return l.labels.Routers(g.Names, g.Routers())
}
