package booksim

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"toposweep/internal/graph"
	"toposweep/internal/work"
)

const anynet = "anynet"

var word = regexp.MustCompile(`^[A-Za-z_/.][A-Za-z0-9_/.+-]*$`)

// IsWord reports whether BookSim can read a path as the value of a setting.
func IsWord(path string) bool { return word.MatchString(path) }

// asAnynet lists the wiring, with every link's delay.
func (x *exporter) asAnynet() (*network, error) {
	g := x.Simulation.Graph
	routing, delays := x.anynetPaths()
	links := twoWayLinks(g, delays)
	if !isConnected(links) {
		return nil, work.Decline("BookSim needs a path between every two routers, and the network is parted")
	}
	x.Wiring = wiring(g, links)
	isTree, isComplete := count(links) < 2*len(links), count(links) == len(links)*(len(links)-1)
	if (isTree || isComplete) && x.Simulation.Routing.Traits().Detour == nil {
		routing.differs = ""
	}
	x.warnOfMissing(x.missingCycles(x.meanOverLinks(delays)))
	if g.Medium {
		x.warn("BookSim has no bus, so this is a crossbar")
	}
	if g.OneWay && g.Channels() > 0 {
		x.warn("BookSim's anynet has no one-way links, so these are two-way, and each endpoint is where it sends")
	} else if merged := g.Channels() - count(links); merged > 0 {
		x.warn("BookSim's anynet has no parallel links, so %d are left out", merged/2)
	}
	return &network{name: anynet, size: []setting{{"network_file", x.WiringPath}}, routings: []function{routing}}, nil
}

type link struct{ to, cycles int32 }

// twoWayLinks lists each router's neighbours once, in order.
func twoWayLinks(g *graph.Graph, delays func(channel int) int32) [][]link {
	links := make([][]link, g.Routers())
	g.EachLink(func(channel, a, b int32) {
		cycles := delays(int(channel))
		links[a] = append(links[a], link{b, cycles})
		links[b] = append(links[b], link{a, cycles})
	})
	for r := range links {
		slices.SortStableFunc(links[r], func(a, b link) int { return cmp.Compare(a.to, b.to) })
		links[r] = slices.CompactFunc(links[r], func(a, b link) bool { return a.to == b.to })
	}
	return links
}

func count(links [][]link) (channels int) {
	for _, list := range links {
		channels += len(list)
	}
	return channels
}

func isConnected(links [][]link) bool {
	g := &graph.Graph{Offsets: []int32{0}}
	for _, list := range links {
		for _, l := range list {
			g.Targets = append(g.Targets, l.to)
		}
		g.Offsets = append(g.Offsets, int32(len(g.Targets)))
	}
	return len(graph.NewBall(g).Within(0, len(links))) == len(links)
}

// wiring names each link from both ends, since BookSim applies a delay one way only.
func wiring(g *graph.Graph, links [][]link) string {
	lines := make([]strings.Builder, len(links))
	for endpoint, router := range g.SendAt {
		fmt.Fprintf(&lines[router], " node %d", endpoint) // BookSim would take a delay here for that of a link to a router
	}
	var text strings.Builder
	for router, list := range links {
		for _, l := range list {
			fmt.Fprintf(&lines[router], " router %d %d", l.to, l.cycles)
		}
		fmt.Fprintf(&text, "router %d%s\n", router, lines[router].String())
	}
	return text.String()
}
