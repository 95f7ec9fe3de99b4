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
	writeLinks(w, g, "", " ", "\n")
}

func writeLinks(w *bufio.Writer, g *graph.Graph, before, between, after string) {
	g.EachLink(func(_, a, b int32) {
		writeNumber(w, before, a)
		writeNumber(w, between, b)
		writeText(w, after)
	})
}

func hasLoneRouter(g *graph.Graph) bool {
	linked := make([]bool, g.Routers())
	g.EachLink(func(_, a, b int32) { linked[a], linked[b] = true, true })
	return slices.Contains(linked, false)
}
