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
	links := x.twoWayLinks()
	if !isConnected(links) {
		return nil, work.Decline("BookSim needs a path between every two routers, and the network is parted")
	}
	x.Wiring = x.wiring(links)
	routing := function{ours: x.Simulation.Routing.Traits().Name, name: "min"}
	isTree, isComplete := count(links) < 2*len(links), count(links) == len(links)*(len(links)-1)
	if !isTree && !isComplete || x.Simulation.Routing.Traits().Detour != nil {
		routing.differs = "takes one path of least delay for each pair, on any VC, since BookSim has no topology for this network: it may saturate much earlier, or deadlock"
	}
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
func (x *exporter) twoWayLinks() [][]link {
	g := x.Simulation.Graph
	links := make([][]link, g.Routers())
	g.EachLink(func(channel, a, b int32) {
		cycles := x.linkCycles(int(channel))
		links[a], links[b] = append(links[a], link{b, cycles}), append(links[b], link{a, cycles})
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
func (x *exporter) wiring(links [][]link) string {
	number := routerNumbers(x.Simulation.Graph)
	lines := make([]strings.Builder, len(links))
	for endpoint, router := range x.Simulation.Graph.SendAt {
		fmt.Fprintf(&lines[router], " node %d", endpoint) // BookSim would take a delay here for that of a link to a router
	}
	var text strings.Builder
	for router, list := range links {
		for _, l := range list {
			fmt.Fprintf(&lines[router], " router %d %d", number(l.to), int(l.cycles)+x.cyclesPastPipeline())
		}
		fmt.Fprintf(&text, "router %d%s\n", number(int32(router)), lines[router].String())
	}
	return text.String()
}

// routerNumbers puts a grid's shortest axis first. Between two rows, BookSim's paths
// all take the lower one, and that crowds a short row less than a long one.
func routerNumbers(g *graph.Graph) func(router int32) int {
	if g.Grid == nil || len(g.Grid.Axes) != 2 || g.Grid.Axes[0].Size <= g.Grid.Axes[1].Size {
		return func(router int32) int { return int(router) }
	}
	width, height := g.Grid.Axes[0].Size, g.Grid.Axes[1].Size
	return func(router int32) int { return int(router)%width*height + int(router)/width }
}
