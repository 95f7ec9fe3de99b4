package netfile

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"toposweep/internal/graph"
	"toposweep/internal/graph/graphtest"
	"toposweep/internal/input"
)

// TestMain seeds the property tests. Pass -rapid.seed for other cases.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

func sameNetwork(a, b *graph.Graph) bool {
	return a.OneWay == b.OneWay && slices.Equal(a.Offsets, b.Offsets) && slices.Equal(a.Targets, b.Targets) &&
		slices.Equal(a.SendAt, b.SendAt) && slices.Equal(a.ReceiveAt, b.ReceiveAt)
}

// anyGraph may have lone routers, parallel and one-way links, and endpoints in any order.
func anyGraph(t *rapid.T) *graph.Graph {
	routers := rapid.IntRange(1, 14).Draw(t, "routers")
	options := graphtest.Options{OneWay: rapid.Bool().Draw(t, "oneWay"), Uneven: rapid.Bool().Draw(t, "uneven")}
	g := graphtest.Random(rapid.Uint64().Draw(t, "seed"), routers, rapid.IntRange(0, 20).Draw(t, "links"), options)
	if rapid.Bool().Draw(t, "scattered") {
		side := rapid.SliceOfN(rapid.Int32Range(0, int32(routers-1)), 1, 9)
		sendAt := side.Draw(t, "sendAt")
		if g.AttachSides(sendAt, sendAt); g.OneWay {
			g.AttachSides(sendAt, side.Draw(t, "receiveAt"))
		}
	}
	return g
}

func TestWriteThenRead(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := anyGraph(t)
		if rapid.Bool().Draw(t, "named") {
			g.Names = rapid.SliceOfN(rapid.StringMatching(`[<>&"\\a\]-]{1,4}`), g.Routers(), g.Routers()).Draw(t, "names")
		}
		hasParallel := false
		g.EachLink(func(_, a, b int32) {
			first, end := g.Between(a, b)
			hasParallel = hasParallel || end-first > 1
		})
		for _, format := range writable() {
			var text strings.Builder
			err := Write(&text, Network{Graph: g}, format)
			if (format == "metis" || format == "anynet") && (g.OneWay || hasParallel) {
				if !input.IsInvalid(err) || !strings.HasSuffix(err.Error(), "edges, graphml, dot") || text.Len() > 0 {
					t.Fatalf("%s: got %v and %q, want a refusal", format, err, text.String())
				}
				continue
			}
			back, warnings, err := Read("file", text.String(), Options{Format: format})
			if err != nil || len(warnings) > 0 && g.Names == nil || !sameNetwork(g, back.Graph) {
				t.Fatalf("%s reads back differently: %v %v\n%s", format, err, warnings, text.String())
			}
			if (format == "graphml" || format == "dot") && g.Names != nil && !slices.Equal(g.Names, back.Graph.Names) {
				t.Fatalf("%s: names %q read back as %q", format, g.Names, back.Graph.Names)
			}
		}
	})
}

func TestSpreadsheetsGiveTheCleanResult(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pick := func(choices ...string) string { return rapid.SampledFrom(choices).Draw(t, "choice") }
		g := graphtest.Random(rapid.Uint64().Draw(t, "seed"), 9, 9, graphtest.Options{Connected: true})
		separator, quote, end, prefix := pick(",", ";", "\t", " ", ", "), pick("", `"`), pick("\n", "\r\n"), pick("", "sw")
		padding := pick("", separator)
		line := func(a, b string) string { return quote + a + quote + separator + quote + b + quote + padding + end }
		emptyRow := pick("", end, separator+separator+end)
		text := pick("", "Links"+padding+end, "Our own fabric"+padding+end+end) + pick("", line("source", "target"), line("From", "To"))
		g.EachLink(func(_, a, b int32) { text += line(prefix+string('0'+a), prefix+string('0'+b)) + emptyRow })
		if n, _, err := Read("links.csv", text, Options{}); err != nil || !sameNetwork(g, n.Graph) {
			t.Fatalf("%v\n%s", err, text)
		}
	})
}

func TestNamesHaveOneIDEach(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := newDraft("", Options{})
		for _, name := range rapid.SliceOfN(rapid.StringMatching(`[ab]{0,3}[01]{1,8}`), 50, 200).Draw(t, "names") {
			if id := d.id(name); d.name(id) != name || d.id(name) != id {
				t.Fatalf("%q has the id of %q", name, d.name(id))
			}
		}
	})
}

// checkReader holds a reader to an input error, or to a network that survives an export.
func checkReader(t interface{ Fatalf(string, ...any) }, format, text string) {
	n, _, err := Read("file", text, Options{Format: format})
	if err != nil {
		if !input.IsInvalid(err) {
			t.Fatalf("not an input error: %v", err)
		}
		return
	}
	if n.Graph.Routers() > 1000 || n.Graph.Endpoints() > 1000 {
		return
	}
	var written strings.Builder
	if err := Write(&written, Network{Graph: n.Graph}, "edges"); err != nil {
		t.Fatalf("%v", err)
	}
	if back, _, err := Read("file.edges", written.String(), Options{}); err != nil || !sameNetwork(n.Graph, back.Graph) {
		t.Fatalf("%q reads back differently: %v", written.String(), err)
	}
}

// Wherever a file in a format with counts or closing marks is cut, it is refused or is still whole.
func TestCutOffFiles(t *testing.T) {
	g := graphtest.Random(1, 12, 20, graphtest.Options{Connected: true})
	texts := map[string]string{"ibnetdiscover": fabric, "metis": "12 11\n12\n12\n12\n12\n12\n12\n12\n12\n12\n12\n12\n1 2 3 4 5 6 7 8 9 10 11\n"}
	texts["gml"] = "graph [\n node [ id 0 label \"a\" ]\n node [ id 1 ]\n edge [ source 0 target 1 ]\n]\n"
	texts["ns3"], texts["mtx"] = hpcc, "%%MatrixMarket matrix coordinate pattern general\n"+strings.Repeat("% more\n", 20)+"3 3 3\n1 2\n2 3\n3 1\n"
	for _, format := range []string{"graphml", "dot"} {
		var text strings.Builder
		if err := Write(&text, Network{Graph: g}, format); err != nil {
			t.Fatal(err)
		}
		texts[format] = text.String()
	}
	for format, text := range texts {
		whole, _, err := Read("file", text, Options{Format: format})
		if err != nil {
			t.Fatal(err)
		}
		for end := len(text) / 4; end < len(text); end++ {
			n, _, err := Read("file", text[:end], Options{Format: format})
			if err == nil && !sameNetwork(n.Graph, whole.Graph) || err != nil && !strings.Contains(err.Error(), ", line ") {
				t.Fatalf("%s cut to %q: %v", format, text[:end], err)
			}
		}
	}
}

// No guess about titles, counts or columns may cost a plain list one of its links.
func TestPlainListsKeepEveryLink(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := graphtest.Random(rapid.Uint64().Draw(t, "seed"), rapid.IntRange(2, 9).Draw(t, "routers"), rapid.IntRange(0, 9).Draw(t, "links"), graphtest.Options{Connected: true})
		base, prefix := rapid.Int32Range(0, 1).Draw(t, "base"), rapid.SampledFrom([]string{"", "node", "v"}).Draw(t, "prefix")
		var rows []string
		g.EachLink(func(_, a, b int32) { rows = append(rows, fmt.Sprint(prefix, b+base, " ", prefix, a+base, "\n")) })
		text := strings.Join(rapid.Permutation(rows).Draw(t, "rows"), "")
		if n, _, err := Read("plain.edges", text, Options{}); err != nil || !sameNetwork(g, n.Graph) {
			t.Fatalf("%v\n%s", err, text)
		}
	})
}

func TestDamagedFiles(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for _, c := range rapid.SliceOfN(rapid.SampledFrom(goodFiles), 20, 20).Draw(t, "files") {
			from := rapid.IntRange(0, len(c.text)).Draw(t, "from")
			to := rapid.IntRange(from, len(c.text)).Draw(t, "to")
			text := c.text[:from] + rapid.StringMatching(`[-0-9 \n",;<>{}\[\]=#/\\]{0,3}`).Draw(t, "patch") + c.text[to:]
			checkReader(t, guessFormat(c.name, c.text), text)
		}
	})
}

func fuzzReader(f *testing.F, format string) {
	for _, c := range goodFiles {
		if format == "" || guessFormat(c.name, c.text) == format {
			f.Add(c.text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) { checkReader(t, format, text) })
}

func FuzzAnyFormat(f *testing.F)     { fuzzReader(f, "") }
func FuzzEdges(f *testing.F)         { fuzzReader(f, "edges") }
func FuzzMetis(f *testing.F)         { fuzzReader(f, "metis") }
func FuzzAdj(f *testing.F)           { fuzzReader(f, "adj") }
func FuzzAnynet(f *testing.F)        { fuzzReader(f, "anynet") }
func FuzzIbnetdiscover(f *testing.F) { fuzzReader(f, "ibnetdiscover") }
func FuzzGraphML(f *testing.F)       { fuzzReader(f, "graphml") }
func FuzzDOT(f *testing.F)           { fuzzReader(f, "dot") }
func FuzzGML(f *testing.F)           { fuzzReader(f, "gml") }
func FuzzNS3(f *testing.F)           { fuzzReader(f, "ns3") }
func FuzzSlurm(f *testing.F)         { fuzzReader(f, "slurm") }
func FuzzMatrixMarket(f *testing.F)  { fuzzReader(f, "mtx") }
func FuzzMatrix(f *testing.F)        { fuzzReader(f, "matrix") }
