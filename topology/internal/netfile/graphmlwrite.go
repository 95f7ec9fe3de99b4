package netfile

import (
	"bufio"
	"encoding/xml"
	"fmt"
)

func writeGraphML(w *bufio.Writer, n Network) {
	g := n.Graph
	writeText(w, xml.Header+`<graphml xmlns="http://graphml.graphdrawing.org/xmlns">`+"\n")
	declare := func(key, owner, kind string) {
		fmt.Fprintf(w, "  <key id=%q for=%q attr.name=%q attr.type=%q/>\n", key, owner, key, kind)
	}
	data := func(a attribute) {
		writeText(w, `<data key="`+a.key+`">`)
		_ = xml.EscapeText(w, []byte(a.value)) // Flush reports errors
		writeText(w, "</data>")
	}
	declare(endpointsKey, "node", "int")
	for _, key := range []string{sendsKey, receivesKey, labelKey} {
		declare(key, "node", "string")
	}
	declare(dynamicKey, "graph", "string")
	if looksTwoWay(g) {
		declare(directedKey, "graph", "string")
	}
	for _, claim := range n.claims {
		declare(claim.key, "graph", "string")
	}
	if g.Rates != nil {
		declare(rateKey, "edge", "double")
	}
	direction := "undirected"
	if g.OneWay {
		direction = "directed"
	}
	fmt.Fprintf(w, "  <graph edgedefault=%q>", direction)
	if n.Dynamic != "" {
		data(attribute{dynamicKey, n.Dynamic})
	}
	if looksTwoWay(g) {
		data(attribute{directedKey, "true"})
	}
	for _, claim := range n.claims {
		data(claim)
	}
	attributesOf := routerAttributes(g)
	for r := range int32(g.Routers()) {
		writeNumber(w, "\n"+`    <node id="`, r)
		writeText(w, `">`)
		for _, a := range attributesOf(r) {
			data(a)
		}
		writeText(w, "</node>")
	}
	writeLinks(w, g, linkSpelling{"\n" + `    <edge source="`, `" target="`, `"/>`, func(gbps string) string {
		return `"><data key="` + rateKey + `">` + gbps + "</data></edge>"
	}})
	writeText(w, "\n  </graph>\n</graphml>\n")
}
