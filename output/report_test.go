package output

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"toposweep/explorer"
)

// hostileName is a path whose folder is called "<".
const hostileName = "</script><b>.edges"

// reviewed runs a sweep that gives every section of the report something to show.
func reviewed(t testing.TB) (dir string, results *Results) {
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
[scenarios.3-4]
optical_price_scale = 0.1
[scenarios.3-Mar]
optical_price_scale = 0.2
`
	return dir, must(Run(t.Context(), planOf(dir, sweep), dir, Options{}))
}

// manyDesigns returns results that are all on one plot. Their figures do not compress,
// but as in a sweep, so many designs of one shape share all but their costs.
func manyDesigns(t testing.TB, designs, sharing int) *Results {
	t.Helper()
	_, results := reviewed(t)
	random, seeds := rand.New(rand.NewPCG(7, 7)), results.Rows
	seeds = slices.DeleteFunc(seeds, func(r explorer.Result) bool {
		return r.Scenario != "base" || r.TargetEndpoints == nil || *r.TargetEndpoints != 256
	})
	results.Rows = make([]explorer.Result, designs)
	scatter := func(figures ...**float64) {
		for _, figure := range figures {
			if *figure != nil {
				*figure = new(**figure * (1 + random.Float64()))
			}
		}
	}
	var shape explorer.Result
	for i := range results.Rows {
		if i%sharing == 0 {
			shape = seeds[i/sharing%len(seeds)]
			shape.Topology, shape.Baseline = fmt.Sprint(shape.Topology, ",seed=", i), false
			scatter(&shape.CostLinks, &shape.LatencyNs, &shape.WireLengthM, &shape.MeanHops, &shape.ThroughputGbps, &shape.WorstThroughputGbps)
		}
		row := shape
		row.ID = fmt.Sprintf("%016x", random.Uint64())
		scatter(&row.Cost, &row.CostPerEndpoint, &row.PowerW)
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
	if len(figures) < 3*3+3 {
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

func TestTheFirstScreenAsksItsQuestionAndTellsWhatASavingCosts(t *testing.T) {
	dir := t.TempDir()
	const sweep = `endpoints = 16
topologies = "ring:n=16"
baseline = "complete:n=16"
technologies = "unit"
vcs = "min"
minimize = "cost"
`
	page := pageOf(t, must(Run(t.Context(), planOf(dir, sweep), dir, Options{})))
	sizes := page[strings.Index(page, `id="sizes"`):strings.Index(page, `id="answers"`)]
	if !strings.Contains(page, "<h1>Which network should join 16 endpoints?</h1>") || !strings.Contains(sizes, `<small class="behind">worst case `) {
		t.Errorf("the page lacks its question, or the ring's worst case against the baseline's in %s", sizes)
	}
	if strings.Contains(page, "The search estimated") {
		t.Error("the page tells of a search, and there was none")
	}
}

func pageOf(t *testing.T, results *Results) string {
	t.Helper()
	dir := t.TempDir()
	if err := results.WriteReport(dir); err != nil {
		t.Fatal(err)
	}
	return string(must(os.ReadFile(filepath.Join(dir, reportFile))))
}

// ringFile is a sweep of one ring of 8, in which the traffic to the opposite router is split both ways.
const ringFile = `topologies = "ring.edges"
technologies = "unit"
routings = "minimal"
vcs = 4
[faults]
links = 0.125
trials = 4
`

func inspectedRing(t *testing.T) (source, dir string) {
	t.Helper()
	source, dir = t.TempDir(), t.TempDir()
	write(t, filepath.Join(source, "ring.edges"), []byte("0 1\n1 2\n2 3\n3 4\n4 5\n5 6\n6 7\n7 0\n"))
	must(Run(t.Context(), planOf(source, ringFile), dir, Options{}))
	return source, dir
}

func TestTheRecommendationIsInspected(t *testing.T) {
	_, dir := inspectedRing(t)
	results := must(Read(dir))
	inspection := results.inspections[results.Rows[0].ID]
	// Under uniform traffic, each channel of a ring of k carries k/8.
	if want := []explorer.LoadLevel{{Load: 1, Channels: 16, First: "0 -> 1"}}; !reflect.DeepEqual(inspection.Busiest, want) {
		t.Errorf("the busiest channels are %v, want %v", inspection.Busiest, want)
	}
	// A ring survives the loss of one link, and of no more.
	for _, point := range inspection.Failures {
		if survives := point.Multiple <= 1; survives != (*point.Survival == 1) {
			t.Errorf("survival is %v at %v times the share", *point.Survival, point.Multiple)
		}
	}
	if len(inspection.Failures) < 3 || len(inspection.Bill) == 0 {
		t.Errorf("the inspection lacks a part: %+v", inspection)
	}
}

func TestALaterReportShowsOnlyWhatAgreesWithItsRows(t *testing.T) {
	source, dir := inspectedRing(t)
	parts := []string{`class="sketch"`, `"evidence bill" open`, `"evidence busiest" open`, `"evidence failures" open`}
	wantParts := func(results *Results, want ...string) {
		t.Helper()
		page := pageOf(t, results)
		if got := slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return !strings.Contains(page, part) }); !slices.Equal(got, want) {
			t.Errorf("the page has %q, want %q", got, want)
		}
	}
	results := must(Read(dir))
	wantParts(results, parts...)

	// The same counts, in another wiring.
	write(t, filepath.Join(source, "ring.edges"), []byte("0 1\n1 2\n2 3\n3 4\n4 5\n5 6\n6 7\n7 3\n"))
	wantParts(results, parts[1:]...)
	if err := os.RemoveAll(source); err != nil {
		t.Fatal(err)
	}
	wantParts(results, parts[1:]...)

	row := &results.Rows[0]
	row.Cost, row.MaxChannelLoad, row.Survival = new(*row.Cost+1), new(2.0), new(0.5)
	wantParts(results)
}

func TestAHundredThousandDesignsMakeAWholePageUnderTenMegabytes(t *testing.T) {
	page := pageOf(t, manyDesigns(t, 100_000, 8))
	if t.Log(len(page), "bytes"); len(page) >= 10e6 || strings.Contains(page, `id="thinned"`) {
		t.Errorf("the page has %d bytes, or is thinned", len(page))
	}
}

func wantOnPage(t *testing.T, page string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(page, part) {
			t.Errorf("the page does not say %q", part)
		}
	}
}

func TestThePageHasNoPathOfItsAuthor(t *testing.T) {
	source, dir := inspectedRing(t)
	page := pageOf(t, must(Read(dir)))
	if strings.Contains(page, source) {
		t.Error("the page names the sweep's folder")
	}
	wantOnPage(t, page, `<code class="command"><span>toposweep</span>`, "need the sweep's own files")
}

func TestTheFirstScreenOfATrainingSweepClaimsNoMoreThanTheModel(t *testing.T) {
	dir := t.TempDir()
	const sweep = `endpoints = 1024
technologies = "gpu"
topologies = "clos:radix=128,levels=2,leaves=16"
baseline = "clos:radix=128,levels=2,leaves=16,rails=8"
routings = "usual"
vcs = "min"
stress = []
workload = "llama3-405b"
minimize = ["step_cost", "step_seconds"]
tolerance = 0.01
`
	results := must(Run(t.Context(), planOf(dir, sweep), dir, Options{}))
	page := pageOf(t, results)
	wantOnPage(t, page, "multiplied by the price of the GPUs", "an endpoint, in any permutation", "llama3-405b under spray", "<small>Folded Clos of 2 levels, with 8 rails</small>")
	if strings.Contains(page, "beats the baseline in step cost") {
		t.Error("a lead of 2% in a step's cost, which is a tie, is called a win")
	}
	results.inspections = nil
	wantOnPage(t, pageOf(t, results), `data-heading="Worst case">not sought<`, "only uniform traffic was tried")
}

func TestTheProofOnTheFirstScreenCoversReplies(t *testing.T) {
	dir := t.TempDir()
	const sweep = "topologies = 'mesh:dims=3x3'\ntechnologies = 'onchip'\nvcs = 'min'\nprotocol = 'request-reply'"
	wantOnPage(t, pageOf(t, must(Run(t.Context(), planOf(dir, sweep), dir, Options{}))), "for the whole protocol")
}
