package explorer

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"toposweep/sweeps"
	"toposweep/topology"
)

func stepOn(t *testing.T, name, technology, workload string, settings map[string]string) Result {
	t.Helper()
	shape, err := topology.Parse(name)
	if err != nil {
		t.Fatal(err)
	}
	evaluation, err := Evaluate(t.Context(), Design{Shape: shape, Technology: technology, Settings: settings, Workload: workload, Only: []string{stepGroup}})
	if err != nil || evaluation.Result.StepSeconds == nil {
		t.Fatalf("%s: %v, %s", name, err, orZero(evaluation.Result.Notes))
	}
	return evaluation.Result
}

func isNear(share, got, want float64) bool { return math.Abs(got-want) <= share*want }

func TestAStepIsItsComputingAndWhatThatDoesNotHide(t *testing.T) {
	path := filepath.Join(t.TempDir(), "w.toml")
	const phase = "[[phase]]\ncollective = \"allreduce\"\nover = \"data\"\nbytes = \"8GB\"\ncount = 2\n"
	text := "tensor = 2\ndata = 4\ncompute_seconds = 30\n" + phase + phase + "overlap_seconds = 1\n" + phase + "overlap_seconds = 10\n" +
		phase + "overlap_seconds = 10\noverlap_share = 0.5\n"
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	// Each all-reduce sends 2 x 3/4 of 8 GB at 8 GB/s, so each phase takes 3 s.
	r := stepOn(t, "crossbar:n=10", "unit", path, nil)
	for i, want := range []float64{3, 2, 0, 1.5} {
		if got := r.Phases()[i]; !isNear(1e-6, got.Seconds, 3) || !isNear(1e-6, got.ExposedSeconds, want) {
			t.Errorf("phase %d: got %+v, want %g s exposed", i+1, got, want)
		}
	}
	if !isNear(1e-6, *r.StepSeconds, 36.5) || !isNear(1e-6, *r.StepExposedSeconds, 6.5) || *r.StepGPUs != 8 || r.StepCost != nil {
		t.Errorf("got %s", asJSON(r))
	}
	r = stepOn(t, "clos:radix=8,levels=2", "gpu", path, map[string]string{"gpu_price": "1000"})
	if want := *r.StepSeconds * (*r.Cost + 8*1000); !isNear(1e-9, *r.StepCost, want) {
		t.Errorf("got a step cost of %g, want %g", *r.StepCost, want)
	}
}

func TestTheShippedWorkloadsAreNearTheirMeasurements(t *testing.T) {
	h800 := map[string]string{"domain_gbps": "1600"}
	planes := stepOn(t, "clos:radix=64,levels=2,leaves=8,rail_networks=8", "gpu", "deepseek-v3", h800)
	tree := stepOn(t, "clos:radix=64,levels=2,rails=8", "gpu", "deepseek-v3", h800)
	if !isNear(0.01, *planes.StepSeconds, *tree.StepSeconds) || !isNear(0.03, *tree.StepSeconds, 19.946) || !isNear(0.05, tree.Phases()[0].Seconds, 5.8) {
		t.Errorf("DeepSeek-V3: got %g s on rail networks, and %g s on a fat tree with %+v", *planes.StepSeconds, *tree.StepSeconds, tree.Phases())
	}
	for workload, want := range map[string]float64{"llama3-405b": 6.5, "llama3-405b:gpus=8192,microbatches=32": 12} {
		if r := stepOn(t, "clos:radix=64,levels=3,leaves=512,rails=8", "gpu", workload, nil); !isNear(0.03, *r.StepSeconds, want) {
			t.Errorf("%s: got %g s, want %g", workload, *r.StepSeconds, want)
		}
	}
}

const trainingSweep = `
endpoints = 256
max_radix = 32
families = ["clos", "dragonfly"]
technologies = "gpu"
routings = "usual"
vcs = "min"
stress = []
workload = "llama3-405b"
minimize = ["step_cost", "step_seconds"]
[scenarios.dear]
prices = "high"
[scenarios.other]
workload = "deepseek-v3:expert=16"
balancing = "ecmp"
`

func TestASweepsStepsAreThoseOfEval(t *testing.T) {
	text := strings.Replace(trainingSweep, "stress = []", "stress = []\nsearch = \"spread\"", 1)
	rows := rowsOf(t, text, &memoryStore{}, Options{Workers: 2})
	settings := map[string]map[string]string{"dear": {"prices": "high"}, "other": {"balancing": "ecmp"}}
	compared := 0
	for _, r := range those(rows, func(r Result) bool { return r.Status == StatusOK }) {
		alone := stepOn(t, r.Topology, "gpu", *r.Workload+map[bool]string{false: ":", true: ","}[r.Scenario == "other"]+"gpus=256", settings[r.Scenario])
		if *r.StepGPUs != 256 || *alone.StepCost != *r.StepCost || *alone.StepPhases != *r.StepPhases {
			t.Errorf("got %s\nand alone %s", asJSON(r), asJSON(alone))
		}
		compared++
	}
	if compared < 9 {
		t.Errorf("only %d rows have a step", compared)
	}
}

func TestTheSearchFindsTheLowestStepCost(t *testing.T) {
	least := func(search string) (cost float64, evaluated int) {
		text, _, _ := strings.Cut(trainingSweep, "[scenarios")
		text = strings.Replace(text, `["clos", "dragonfly"]`, `"clos"`, 1)
		text = strings.NewReplacer("256", "128", "= 32", "= 16").Replace(text) + "tolerance = 0.01\nsearch = \"" + search + "\"\n"
		rows := rowsOf(t, text, &memoryStore{}, Options{})
		cost = math.Inf(1)
		for _, r := range those(rows, func(r Result) bool { return r.Status == StatusOK }) {
			cost = min(cost, *r.StepCost)
		}
		return cost, len(rows)
	}
	found, tried := least(searchFront)
	want, all := least(searchAll)
	if !isNear(0.01, found, want) || 2*tried > all {
		t.Errorf("the search found %g among %d designs, and there is %g among %d", found, tried, want, all)
	}
}

func TestAWorkloadBringsItsOwnObjectives(t *testing.T) {
	for technology, want := range map[string]string{"gpu": "step_cost step_seconds", "datacenter": "cost step_seconds"} {
		sweep := planOf(t, "topologies = \"ring:n=128\"\nworkload = \"llama3-405b\"\ntechnologies = \""+technology+"\"").Sweep()
		if got := strings.Join(sweep.Minimize, " "); got != want || sweep.Maximize != nil {
			t.Errorf("%s: got %s and %v, want %s", technology, got, sweep.Maximize, want)
		}
	}
}

func TestAPlanRefusesWorkloadsThatCannotRun(t *testing.T) {
	for _, c := range []struct{ old, changed, want string }{
		{`workload = "llama3-405b"`, "", "workload: it is missing"},
		{"deepseek-v3:expert=16", "deepseek-v3", "scenarios.other.workload: workload deepseek-v3: tensor x pipeline x data"},
		{`prices = "high"`, "domain = 72", "domain = 72 does not divide the job's 256 GPUs"},
		{"endpoints = 256", "endpoints = 256\ntopologies = \"ring:n={512,1024}\"", "jobs of 512 to 1024 GPUs"},
		{"[scenarios.dear]", "[vary]\nworkload = [\"a\", \"b\"]\n[scenarios.dear]", "cannot compete on one front"},
	} {
		sweep, err := sweeps.Parse("test.toml", strings.Replace(trainingSweep, c.old, c.changed, 1))
		if err == nil {
			_, err = NewPlan(sweep)
		}
		if !IsBadInput(err) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}
