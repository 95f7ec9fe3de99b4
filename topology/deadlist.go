package topology

import (
	"fmt"
	"slices"

	"toposweep/internal/graph"
	"toposweep/internal/input"
)

var deadColumns = input.Table{BlanksInNames: true, Columns: []input.Column{
	{Name: "router", Headings: []string{"from", "source", "src", "switch", "node", "name", "dead", "a", "router a", "router 1"}},
	{Name: "peer", Headings: []string{"to", "target", "destination", "dst", "neighbour", "neighbor", "b", "router b", "router 2"}, Optional: true},
}}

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
	list := &deadList{path: path, digest: digest}
	err = deadColumns.Read(text, "", func(row input.Row) error {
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
