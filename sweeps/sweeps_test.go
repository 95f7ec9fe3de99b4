package sweeps

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"toposweep/internal/input"
)

const everyKey = `description = "it's \"quoted\""
endpoints = [1024, 1e6, "2^14", 1024]
slack = 1
max_radix = 32
families = "Torus"
topologies = ["mesh:dims=4x4"]
baseline = "ours.edges"
search = "All"
tolerance = 0.1
routings = "usual"
vcs = [2, "MIN"]
buffer_flits = 8
technologies = "unit"
traffic = "shift"
stress = []
minimize = "cost"
maximize = "throughput"
where = "diameter <= 6"
effort = "quick"
seed = 7
[vary]
link_bits = [128, 2.56e2]
layout = "flat"
switches = [[8, 1e3, 5.5]]
families = [["mesh"], ["ring", "bus"]]
[scenarios.cheap]
optical_price_scale = 0.6
nics = [[400, [1, 2], 3]]
[scenarios.same]
[simulate]
max_routers = 64
`

func TestEveryKeyIsReadAndWrittenBack(t *testing.T) {
	want := Sweep{
		Name: "all", Description: `it's "quoted"`, Dir: "/data",
		Endpoints: []int{1024, 1000000, 16384}, Slack: 1, MaxRadix: 32,
		Families: []string{"torus"}, Topologies: []string{"mesh:dims=4x4"}, Baseline: "ours.edges",
		Search: "all", Tolerance: 0.1,
		Routings: []string{"usual"}, VCs: []int{2, MinVCs}, BufferFlits: []int{8}, Technologies: []string{"unit"},
		Traffic: "shift", Minimize: []string{"cost"}, Maximize: []string{"throughput"},
		Where: "diameter <= 6", Effort: "quick", Seed: 7,
		Vary: map[string][]string{
			"link_bits": {"128", "256"}, "layout": {"flat"}, "switches": {"[[8, 1000, 5.5]]"}, "families": {`["mesh"]`, `["ring", "bus"]`},
		},
		Scenarios: map[string]map[string]string{"cheap": {"optical_price_scale": "0.6", "nics": "[[400, [1, 2], 3]]"}, "same": {}},
		Simulate:  &Simulate{MaxRouters: 64, Margin: 0.05},
	}
	for path, text := range map[string]string{"/data/all.toml": everyKey, "/elsewhere/all.toml": want.String()} {
		got, err := Parse(path, text)
		if err != nil {
			t.Fatal(err)
		}
		got.file, got.lines = "", nil
		if !reflect.DeepEqual(*got, want) {
			t.Errorf("%s:\n got %#v\nwant %#v", path, *got, want)
		}
	}
}

func TestRangeIsSpacedByRatio(t *testing.T) {
	sweep, err := Parse("s.toml", "endpoints = { from = 100, to = 1e4, steps = 5 }")
	if want := []int{100, 316, 1000, 3162, 10000}; err != nil || !reflect.DeepEqual(sweep.Endpoints, want) {
		t.Errorf("got %v, %v; want %v", sweep, err, want)
	}
}

func TestErrorsNameLineAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"\nendpoint = 4":                          `s.toml:2: endpoint: unknown key "endpoint"; did you mean "endpoints"?`,
		"endpoints = 1e9":                         "s.toml:1: endpoints: 1000000000 endpoints are past the limit of 16777216",
		"endpoints = 2.5":                         "expected a whole number",
		"endpoints = -4":                          "expected a whole number",
		"endpoints = [4,":                         "s.toml:1: not valid TOML",
		"endpoints = {from = 9}":                  "a range needs from, to and steps",
		"endpoints = 4\nvcs = 0":                  `s.toml:2: vcs: expected a number of VCs from 1, or "min", got 0`,
		"endpoints = 4\nvcs = []":                 "the list is empty",
		"endpoints = 4\nslack = nan":              "expected a share",
		"endpoints = 4\nfamilies = [3]":           "expected text in quotes, got 3",
		"endpoints = 4\n[simulate]\n\nseed = 2":   "s.toml:4: simulate.seed: seed belongs above the first table",
		"endpoints = 4\n[scenarios]\ncheap = 0.6": "expected a table, [scenarios.cheap], got 0.6",
	} {
		if _, err := Parse("s.toml", text); !input.IsInvalid(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestFileSavedOnWindows(t *testing.T) {
	path := filepath.Join(t.TempDir(), "s.toml")
	if err := os.WriteFile(path, []byte("\ufeffendpoints = 64\r\nseed = 3\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if sweep, err := Load(path); err != nil || sweep.Endpoints[0] != 64 || sweep.Seed != 3 {
		t.Errorf("got %v, %v", sweep, err)
	}
}

func TestReadyMadeSweepsSayWhatTheyAsk(t *testing.T) {
	for _, name := range Names() {
		if sweep, err := Load(name); err != nil || !strings.HasSuffix(sweep.Description, "?") {
			t.Errorf("%s: got %v, %v", name, sweep, err)
		}
	}
	if _, err := Load("quikstart"); !input.IsInvalid(err) || !strings.Contains(err.Error(), `"quickstart"`) {
		t.Errorf("got %v", err)
	}
}
