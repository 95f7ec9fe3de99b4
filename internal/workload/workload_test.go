package workload

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"toposweep/internal/input"
)

const onePhase = "\n[[phase]]\ncollective = \"allreduce\"\nover = \"data\"\nbytes = \"1GiB\"\n"

// jobOf writes a file, and loads it with some changes, for 1,000 endpoints in domains of 4.
func jobOf(t *testing.T, text, changes string) (*Job, error) {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "w.toml"), []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	w, err := Load(dir, "w.toml"+changes)
	if err != nil {
		return nil, err
	}
	return w.Job(1000, 4)
}

func TestTheDegreesMultiplyToTheGPUs(t *testing.T) {
	for _, c := range []struct {
		degrees, changes string
		want             int
	}{
		{"tensor = 8\npipeline = 4", "", 992},
		{"tensor = 8\npipeline = 4\nexpert = 8", "", 768},
		{"tensor = 8\ndata = 3", "", 24},
		{"tensor = 8\ndata = 3\ngpus = 24", ":gpus=64", 64},
		{"tensor = 8\ngpus = 24", ":data=5, pipeline=2", 80},
	} {
		if job, err := jobOf(t, c.degrees+onePhase, c.changes); err != nil || job.GPUs != c.want {
			t.Errorf("%+v: got %+v, %v", c, job, err)
		}
	}
}

func TestAFaultIsNamed(t *testing.T) {
	for _, c := range []struct{ text, changes, want string }{
		{"tensor = 8\npipeline = 2\ndata = 4\ngpus = 128" + onePhase, "", "8 x 2 x 4 = 64, and gpus is 128"},
		{"tensor = 8" + onePhase, ":gpus=100", "no multiple of tensor x pipeline"},
		{"data = 12\nexpert = 8" + onePhase, "", "the expert degree, 8, does not divide the data degree, 12"},
		{"tensor = 3\ndata = 10" + onePhase, "", "domain = 4 does not divide the job's 30 GPUs; gpus=24 would do"},
		{"tensor = 64\npipeline = 16" + onePhase, "", "only 1000 endpoints"},
		{"tensor = 16777216\npipeline = 16777216\ndata = 16777216" + onePhase, "", "limit"},
		{"\ntensor = 0" + onePhase, "", "w.toml:2: tensor: expected a whole number"},
		{"tenser = 2" + onePhase, "", `did you mean "tensor"`},
		{onePhase, ":layers=3", `unknown key "layers"`},
		{onePhase, ":data=4,data=8", "twice"},
		{"require = [\"data > 0\", \"pipeline <= layers\"]\n[model]\nlayers = 3" + onePhase, ":pipeline=4", "it requires pipeline <= layers, and has "},
		{`require = "data"` + onePhase, "", "require: cannot read the formula"},
		{"require = [1]" + onePhase, "", "require: expected text"},
		{"tensor = 2", "", "has 0 phases"},
		{"[phase]\nbytes = 1", "", "[[phase]]"},
		{onePhase + "tensor = 2", "", "tensor belongs above the first table"},
		{"[model]\ndata = 2" + onePhase, "", "data belongs above the first table"},
		{`order = ["tensor", "data"]` + onePhase, "", "each once"},
		{strings.Replace(onePhase, "1GiB", "1Gb", 1), "", "phase 1: bytes: 1Gb is in bits"},
		{strings.Replace(onePhase, "1GiB", "2 * widht", 1), "", `unknown name "widht"`},
		{strings.Replace(onePhase, "1GiB", "1 / (data - data)", 1), "", "gives +Inf"},
		{strings.Replace(onePhase, "1GiB", "2 *", 1), "", "cannot read the formula"},
		{strings.Replace(onePhase, "over = \"data\"\n", "", 1), "", "over is missing"},
		{onePhase + "count = -1", "", "count: expected a number from 0"},
		{onePhase + `algorithm = "direct"`, "", "no algorithm for allreduce"},
		{onePhase + "overlap_share = 0.5", "", "needs overlap_seconds"},
		{"compute_seconds = 3" + onePhase + "overlap_seconds = 2" + onePhase + "overlap_seconds = 2", "", "add up to 4, and compute_seconds is only 3"},
	} {
		if _, err := jobOf(t, c.text, c.changes); !input.IsInvalid(err) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q%s: got %v, want %q", c.text, c.changes, err, c.want)
		}
	}
}

func TestRanksCountThroughTheOrder(t *testing.T) {
	const degrees = "tensor = 2\npipeline = 2\nexpert = 2\ndata = 4\n"
	endpoints := make([]int32, 16)
	for rank := range endpoints {
		endpoints[rank] = int32(rank)
	}
	for order, want := range map[string]map[string][]int32{
		"": {"tensor": {2, 3}, "pipeline": {1, 3}, "expert": {1, 5}, "data": {1, 5, 9, 13}, "expert-data": {1, 9}},
		`order = ["tensor", "expert", "pipeline", "data"]`: {"pipeline": {1, 5}, "expert": {1, 3}, "data": {1, 3, 9, 11}},
		`order = ["data", "tensor", "pipeline"]`:           {"data": {4, 5, 6, 7}, "tensor": {1, 5}, "expert": {2, 3}},
	} {
		job, err := jobOf(t, degrees+order+onePhase, "")
		if err != nil {
			t.Fatal(err)
		}
		for over, second := range want {
			if got := job.groups(over, endpoints); !reflect.DeepEqual(got[1], second) || len(got)*len(second) != 16 {
				t.Errorf("%s over %s: got %v, want the second to be %v", order, over, got, second)
			}
		}
	}
}

func TestScalingKeepsEachReplicasWork(t *testing.T) {
	for _, name := range Names() {
		w, err := Load("", name)
		if err != nil {
			t.Fatal(err)
		}
		small, errSmall := w.Job(2048, 8)
		big, errBig := w.Job(131072, 8)
		if errSmall != nil || errBig != nil || small.GPUs != 2048 || big.GPUs != 131072 {
			t.Fatalf("%s: %v, %v", name, errSmall, errBig)
		}
		if small.Compute != big.Compute || !reflect.DeepEqual(small.phases, big.phases) {
			t.Errorf("%s: a GPU's work depends on the data degree", name)
		}
	}
}

func FuzzWorkload(f *testing.F) {
	for _, name := range Names() {
		text, _ := shipped.ReadFile("shipped/" + name + ".toml")
		f.Add(string(text))
	}
	f.Fuzz(func(t *testing.T, text string) {
		w := &Workload{Text: text}
		err := w.parse("w.toml", t.TempDir())
		if err == nil {
			_, err = w.Job(4096, 8)
		}
		if err != nil && !input.IsInvalid(err) {
			t.Errorf("got %v, which is not bad input", err)
		}
	})
}
