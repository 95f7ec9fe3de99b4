package netfile

import (
	"bufio"
	"fmt"
	"slices"
	"strings"
)

// quoteDOT breaks a long string into parts, because Graphviz limits their length.
func quoteDOT(text string) string {
	var parts []string
	for part := range slices.Chunk([]rune(text), 2000) {
		parts = append(parts, `"`+dotEscaper.Replace(string(part))+`"`)
	}
	return strings.Join(parts, " + ")
}

var dotEscaper = strings.NewReplacer(`"`, `\"`, `\`, `\\`)

func writeDOT(w *bufio.Writer, n Network) {
	g := n.Graph
	kind, operator := "graph", " -- "
	if g.OneWay {
		kind, operator = "digraph", " -> "
	}
	writeText(w, kind+" {\n")
	if n.Dynamic != "" {
		fmt.Fprintf(w, "  graph [rankdir=LR, %s=%s];\n", dynamicKey, quoteDOT(n.Dynamic))
	}
	if looksTwoWay(g) {
		fmt.Fprintf(w, "  graph [%s=true];\n", directedKey)
	}
	for _, claim := range n.claims {
		fmt.Fprintf(w, "  graph [%s=%s];\n", claim.key, quoteDOT(claim.value))
	}
	attributesOf := routerAttributes(g)
	for r := range int32(g.Routers()) {
		var pairs []string
		for _, a := range attributesOf(r) {
			if a.key != endpointsKey {
				a.value = quoteDOT(a.value)
			}
			pairs = append(pairs, a.key+"="+a.value)
		}
		writeNumber(w, "  ", r)
		if pairs != nil {
			writeText(w, " ["+strings.Join(pairs, ", ")+"]")
		}
		writeText(w, ";\n")
	}
	writeLinks(w, g, linkSpelling{"  ", operator, ";\n", func(gbps string) string { return " [" + rateKey + "=" + gbps + "];\n" }})
	writeText(w, "}\n")
}
