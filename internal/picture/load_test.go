package picture

import (
	"slices"
	"strings"
	"testing"
)

// loaded gives each channel the load of its link.
func loaded(t *testing.T, name string, load func(a, b int32) float64) Network {
	t.Helper()
	n := network(t, name)
	n.Load = make([]float64, n.Graph.Channels())
	n.Graph.EachLink(func(channel, a, b int32) { n.Load[channel] = load(a, b) })
	return n
}

func TestTheColoursSpanTheLoadsHoweverClose(t *testing.T) {
	svg := loaded(t, "clos:radix=64,levels=2", func(a, _ int32) float64 { return 0.98 + 0.04*float64(1-min(a, 1)) }).SVG()
	links := parse(t, svg).all("link")
	idle, busy := links[0], links[len(links)-1]
	if idle.Stroke != heat(0) || busy.Stroke != heat(1) || busy.Pen < 2*idle.Pen {
		t.Errorf("the least busy link is %+v, and the busiest %+v", idle, busy)
	}
	for _, label := range []string{">0.98<", ">1.02<", ">full<"} {
		if !strings.Contains(string(svg), label) {
			t.Errorf("the scale lacks %s", label)
		}
	}
}

func TestAnEvenLoadIsSaidInWords(t *testing.T) {
	svg := string(loaded(t, "complete:n=8", func(_, _ int32) float64 { return 0.125 }).SVG())
	if !strings.Contains(svg, "every link has a load of 0.125") || strings.Contains(svg, heat(1)) {
		t.Errorf("an even load is not said, or is painted as a hot spot:\n%s", svg)
	}
}

func TestABusyLinkIsThinnerThanATrunk(t *testing.T) {
	const row = 23
	svg := parse(t, loaded(t, "hyperx:dims=23x4,trunk=1x6", func(a, b int32) float64 { return 1 - 0.05*float64(min(b/row-a/row, 1)) }).SVG())
	links, at := svg.all("link"), svg.routers()
	if trunk, single := links[0], links[len(links)-1]; trunk.Pen < 2*single.Pen {
		t.Errorf("a trunk is %v wide, and a single link %v", trunk.Pen, single.Pen)
	}
	if at[0].distance(at[row]) < 3*at[0].distance(at[1]) || slices.ContainsFunc(at, func(p point) bool { return p.y > svg.Height }) {
		t.Errorf("the rows have no room for their arcs: %v", at)
	}
}
