package output

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"toposweep/explorer"
)

// hostileName is a path whose folder is called "<".
const hostileName = "</script><b>.edges"

// reviewed runs a sweep that gives every section of the report something to show.
func reviewed(t *testing.T) (dir string, results *Results) {
	t.Helper()
	dir = t.TempDir()
	if err := os.Mkdir(filepath.Join(dir, "<"), 0o777); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{hostileName, "=1+1.edges"} {
		var ring strings.Builder
		for i := range 16 {
			fmt.Fprintln(&ring, i, (i+1)%16)
		}
		write(t, filepath.Join(dir, name), []byte(ring.String()))
	}
	sweep := `endpoints = [16, 64, 256]
families = ["torus", "clos", "hypercube", "slimfly"]
topologies = "=1+1.edges"
baseline = "` + hostileName + `"
routings = "usual"
vcs = [1, "min"]
[scenarios.cheap-optics]
optical_price_scale = 0.1
`
	return dir, must(Run(t.Context(), planOf(dir, sweep), dir, Options{}))
}

// hundredThousand returns results of that many designs, with figures that do not compress.
func hundredThousand(t *testing.T) *Results {
	t.Helper()
	_, results := reviewed(t)
	random, seeds := rand.New(rand.NewPCG(7, 7)), results.Rows
	results.Rows = make([]explorer.Result, 100_000)
	for i := range results.Rows {
		row := seeds[i%len(seeds)]
		row.ID, row.Topology, row.Baseline = fmt.Sprintf("%016x", random.Uint64()), fmt.Sprint(row.Topology, ",seed=", i/8), false
		for _, figure := range []**float64{&row.Cost, &row.CostPerEndpoint, &row.CostLinks, &row.PowerW, &row.LatencyNs, &row.WireLengthM, &row.MeanHops, &row.ThroughputGbps, &row.WorstThroughputGbps} {
			if *figure != nil {
				*figure = new(**figure * (1 + random.Float64()))
			}
		}
		results.Rows[i] = row
	}
	return results
}

func TestNamesStayTextInThePageAndTheFigures(t *testing.T) {
	dir, _ := reviewed(t)
	page := string(must(os.ReadFile(filepath.Join(dir, reportFile))))
	if strings.Contains(page, hostileName) || !strings.Contains(page, "&lt;/script&gt;&lt;b&gt;.edges") {
		t.Error("the baseline's name is not escaped in the page")
	}
	figures := must(filepath.Glob(filepath.Join(dir, figuresDir, "*.svg")))
	if len(figures) < 3*2+3 {
		t.Errorf("want a front for each size and scenario, and three figures of growth; got %v", figures)
	}
	for _, path := range figures {
		decoder := xml.NewDecoder(strings.NewReader(string(must(os.ReadFile(path)))))
		for {
			token, err := decoder.Token()
			if errors.Is(err, io.EOF) {
				break
			}
			if start, ok := token.(xml.StartElement); err != nil || ok && start.Name.Local == "b" {
				t.Fatalf("%s: %v, at %v", path, err, token)
			}
		}
	}
}

func TestTheReportSaysWhichRuleEmptiedAFront(t *testing.T) {
	dir := t.TempDir()
	must(Run(t.Context(), planOf(dir, rings+"where = 'diameter > 99'"), dir, Options{}))
	if page := string(must(os.ReadFile(filepath.Join(dir, reportFile)))); !strings.Contains(page, `class="verdict notice"`) || !strings.Contains(page, "diameter &gt; 99") {
		t.Error("the page does not name the condition")
	}
}

func TestAHundredThousandDesignsMakeAPageUnderTenMegabytes(t *testing.T) {
	dir := t.TempDir()
	if err := hundredThousand(t).WriteReport(dir); err != nil {
		t.Fatal(err)
	}
	page := must(os.ReadFile(filepath.Join(dir, reportFile)))
	if t.Log(len(page), "bytes"); len(page) >= 10e6 || !strings.Contains(string(page), `id="thinned"`) {
		t.Errorf("the page has %d bytes, or does not say that it is thinned", len(page))
	}
}
