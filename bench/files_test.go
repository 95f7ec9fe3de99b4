package bench

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"toposweep/internal/graph"
	"toposweep/topology"
)

// millionLinks is random, so that a reader gains nothing from the order of the routers.
const millionLinks = "jellyfish:n=62500,degree=32"

// fileWriters make the files that export does not, as the tools that do make them lay them out.
var fileWriters = map[string]func(w *bytes.Buffer, g *graph.Graph){
	"spreadsheet.csv": func(w *bytes.Buffer, g *graph.Graph) {
		w.WriteString("\ufeff\"From\";\"To\";\"Gbps\"\r\n")
		g.EachLink(func(_, a, b int32) { fmt.Fprintf(w, "\"switch-%d\";\"switch-%d\";400\r\n", a, b) })
	},
	"hostnames.edges": func(w *bytes.Buffer, g *graph.Graph) {
		g.EachLink(func(_, a, b int32) { fmt.Fprintf(w, "rack%d-u%d.hall rack%d-u%d.hall\n", a/40, a%40, b/40, b%40) })
	},
	"cables.csv": func(w *bytes.Buffer, g *graph.Graph) {
		w.WriteString("switch,port,peer_switch,peer_port\n")
		g.EachLink(func(channel, a, b int32) {
			back, _ := g.Between(b, a)
			fmt.Fprintf(w, "sw%d,swp%d,sw%d,swp%d\n", a, channel-g.Offsets[a], b, back-g.Offsets[b])
		})
	},
	"evalnet.adj.txt": func(w *bytes.Buffer, g *graph.Graph) {
		fmt.Fprintln(w, g.Routers(), g.Channels()/2)
		for r := range int32(g.Routers()) {
			for _, neighbour := range g.Neighbours(r) {
				fmt.Fprint(w, neighbour, " ")
			}
			w.WriteString("\n")
		}
	},
	"networkx.graphml": func(w *bytes.Buffer, g *graph.Graph) {
		w.WriteString(`<graphml><key id="d0" for="edge" attr.name="rate" attr.type="long" /><graph edgedefault="undirected">` + "\n")
		for r := range g.Routers() {
			fmt.Fprintf(w, "    <node id=\"n%d\" />\n", r)
		}
		g.EachLink(func(_, a, b int32) {
			fmt.Fprintf(w, "    <edge source=\"n%d\" target=\"n%d\">\n      <data key=\"d0\">400</data>\n    </edge>\n", a, b)
		})
		w.WriteString("</graph></graphml>\n")
	},
	"fabric.ibnetdiscover": func(w *bytes.Buffer, g *graph.Graph) {
		for r := range int32(g.Routers()) {
			fmt.Fprintf(w, "\nvendid=0x2c9\nSwitch\t64 \"S-%016x\"\t\t# \"switch-%[1]d\" enhanced port 0 lid %[1]d lmc 0\n", r)
			for port, peer := range g.Neighbours(r) {
				back, _ := g.Between(peer, r)
				fmt.Fprintf(w, "[%d]\t\"S-%016x\"[%d]\t\t# \"switch-%[2]d\" lid %[2]d 4xNDR\n", port+1, peer, back-g.Offsets[peer]+1)
			}
		}
	},
}

func fileContent(b *testing.B, name string) []byte {
	b.Helper()
	shape, err := topology.Parse(millionLinks)
	if err != nil {
		b.Fatal(err)
	}
	var content bytes.Buffer
	if write := fileWriters[name]; write != nil {
		network, err := shape.Build()
		if err != nil {
			b.Fatal(err)
		}
		write(&content, graph.Of(network))
	} else if err := topology.Export(&content, shape, filepath.Ext(name)[1:]); err != nil {
		b.Fatal(err)
	}
	return content.Bytes()
}

// BenchmarkFileLoad goes from the path of a file with a million links to the built network.
func BenchmarkFileLoad(b *testing.B) {
	for _, name := range []string{
		"export.edges", "spreadsheet.csv", "hostnames.edges", "cables.csv", "export.metis", "evalnet.adj.txt", "export.anynet",
		"export.dot", "export.graphml", "networkx.graphml", "fabric.ibnetdiscover",
	} {
		b.Run(name, func(b *testing.B) {
			path, content := filepath.Join(b.TempDir(), name), fileContent(b, name)
			if err := os.WriteFile(path, content, 0o600); err != nil {
				b.Fatal(err)
			}
			b.SetBytes(int64(len(content)))
			b.ReportAllocs()
			for b.Loop() {
				shape, err := topology.Parse(path)
				if err != nil {
					b.Fatal(err)
				}
				if _, err := shape.Build(); err != nil || shape.Links() != 1e6 {
					b.Fatalf("%d links: %v", shape.Links(), err)
				}
			}
		})
	}
}
