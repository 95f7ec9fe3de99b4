package output

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"toposweep/explorer"
	"toposweep/sweeps"
)

// Each folder in testdata was written by a release, and must never be written again.
// Its rows.json holds the rows as pyarrow read them then.
func TestEveryReleasedFormatOpensWhole(t *testing.T) {
	folders := must(filepath.Glob("testdata/format-*"))
	if len(folders) != format {
		t.Errorf("want a folder for each format up to %d, got %v", format, folders)
	}
	for _, folder := range folders {
		results := must(Read(folder))
		var got, want []map[string]any
		if json.Unmarshal(must(json.Marshal(results.Rows)), &got) != nil || json.Unmarshal(must(os.ReadFile(filepath.Join(folder, "rows.json"))), &want) != nil || len(got) != len(want) {
			t.Fatalf("%s: got %d rows, want %d", folder, len(got), len(want))
		}
		for i, row := range want {
			for column, value := range row {
				if read, ok := got[i][column]; !ok || !reflect.DeepEqual(read, value) {
					t.Errorf("%s, row %d: %s is %v, want %v", folder, i, column, read, value)
				}
			}
		}
		if front := must(Read(filepath.Join(folder, frontFile))); len(front.Rows) == 0 || !reflect.DeepEqual(front.Rows, results.Front().Rows) {
			t.Errorf("%s: the front has %d rows", folder, len(front.Rows))
		}
		if !strings.Contains(results.Sweep.String(), "cheap-optics") || results.Technologies["datacenter"] == "" {
			t.Errorf("%s: the sweep or its technology is lost", folder)
		}
		if !slices.ContainsFunc(results.Rows, func(r explorer.Result) bool { return r.Shortlist }) {
			t.Errorf("%s has no shortlist", folder)
		}
		if err := results.WriteReport(t.TempDir()); err != nil {
			t.Errorf("%s: %v", folder, err)
		}
	}
}

// firstSweep is the file as its author wrote it for testdata/format-1, without the defaults.
const firstSweep = `
endpoints = 128
max_radix = 10
families = "polarfly"
topologies = ["dragonfly:a=4,h=2,p=4", "torus:dims=8x4,p=4"]
baseline = "clos:radix=8,levels=3"
routings = "usual"
vcs = [1, 2]
where = "endpoints_per_router >= 4"
[scenarios.cheap-optics]
optical_price_scale = 0.6
`

func TestASweepRunsAgainInItsFolderOfFormat1(t *testing.T) {
	const folder = "testdata/format-1"
	before := must(Read(folder))
	for _, text := range []string{firstSweep, string(must(os.ReadFile(filepath.Join(folder, sweepFile))))} {
		dir := t.TempDir()
		if err := os.CopyFS(dir, os.DirFS(folder)); err != nil {
			t.Fatal(err)
		}
		changed := must(explorer.NewPlan(must(sweeps.Parse("first.toml", strings.Replace(text, "= 10", "= 12", 1)))))
		if _, err := Run(t.Context(), changed, dir, Options{}); err == nil {
			t.Error("a changed sweep took the folder over")
		}
		plan := must(explorer.NewPlan(must(sweeps.Parse("first.toml", text))))
		after := must(Run(t.Context(), plan, dir, Options{}))
		if fresh := must(Run(t.Context(), plan, t.TempDir(), Options{})); !reflect.DeepEqual(after.Rows, fresh.Rows) {
			t.Error("the rows differ from those of an empty folder")
		}
		for _, old := range before.Rows {
			if !slices.ContainsFunc(after.Rows, func(r explorer.Result) bool { return r.ID == old.ID && *r.Fingerprint != *old.Fingerprint }) {
				t.Errorf("%s is lost, or was not computed again", old.Topology)
			}
		}
	}
}
