package netfile

import (
	"bufio"
	"slices"

	"toposweep/internal/graph"
)

// writeEdges writes notes only where the links do not say all.
func writeEdges(w *bufio.Writer, n Network) {
	g := n.Graph
	if hasLoneRouter(g) {
		writeNote(w, "#", "routers=%d", g.Routers())
	}
	if g.OneWay {
		writeNote(w, "#", "directed=true")
	}
	if n.Dynamic != "" {
		writeNote(w, "#", "%s=%s", dynamicKey, n.Dynamic)
	}
	writeEndpointNotes(w, "#", g, 0)
	writeClaimNotes(w, "#", n, 0)
	writeLinks(w, g, linkSpelling{between: " ", after: "\n"})
}

// linkSpelling is what a format puts round a link's two routers. It ends with rated, if that is set, where the network has rates.
type linkSpelling struct {
	before, between, after string
	rated                  func(gbps string) string
}

func writeLinks(w *bufio.Writer, g *graph.Graph, spelling linkSpelling) {
	g.EachLink(func(channel, a, b int32) {
		writeNumber(w, spelling.before, a)
		writeNumber(w, spelling.between, b)
		if g.Rates != nil && spelling.rated != nil {
			writeText(w, spelling.rated(rateOf(g, channel)))
		} else {
			writeText(w, spelling.after)
		}
	})
}

func hasLoneRouter(g *graph.Graph) bool {
	linked := make([]bool, g.Routers())
	g.EachLink(func(_, a, b int32) { linked[a], linked[b] = true, true })
	return slices.Contains(linked, false)
}
