package output

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"toposweep/explorer"
	"toposweep/internal/input"
	"toposweep/sweeps"
)

const rings = "topologies = 'ring:n={4..9}'\nroutings = 'dor'\nvcs = [1, 2]\n"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func write(t testing.TB, path string, content []byte) {
	t.Helper()
	if err := os.WriteFile(path, content, 0o666); err != nil {
		t.Fatal(err)
	}
}

func planOf(dir, text string) *explorer.Plan {
	return must(explorer.NewPlan(must(sweeps.Parse(filepath.Join(dir, "test.toml"), text))))
}

// run returns the number of designs that had to be evaluated too.
func run(t *testing.T, plan *explorer.Plan, dir string, options Options) (results *Results, evaluated int, err error) {
	options.Progress = func(p explorer.Progress) { evaluated = p.Done }
	results, err = Run(t.Context(), plan, dir, options)
	return results, evaluated, err
}

func half(i int) Options { return Options{Options: explorer.Options{Shard: i, Shards: 2}} }

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got %v, want %q", err, text)
	}
}

func TestAFinishedSweepReadsBackAndIsNotEvaluatedAgain(t *testing.T) {
	dir := t.TempDir()
	first := must(Run(t.Context(), planOf(dir, rings), dir, Options{}))
	if stored := must(Read(dir)); !reflect.DeepEqual(stored.Rows, first.Rows) || stored.Sweep.String() != first.Sweep.String() || stored.Technologies["datacenter"] == "" {
		t.Errorf("read back %d rows of\n%s", len(stored.Rows), stored.Sweep)
	}
	if front := must(Read(filepath.Join(dir, frontFile))); len(front.Rows) == 0 || !reflect.DeepEqual(front.Rows, first.Front().Rows) {
		t.Errorf("the front has %d rows", len(front.Rows))
	}
	own := must(explorer.NewPlan(must(sweeps.Load(filepath.Join(dir, sweepFile)))))
	again, evaluated, err := run(t, own, dir, Options{})
	if err != nil || evaluated != 0 || !reflect.DeepEqual(again.Rows, first.Rows) {
		t.Errorf("its own sweep.toml gave %v, and evaluated %d", err, evaluated)
	}
}

func TestADifferentSweepNeedsUpdate(t *testing.T) {
	dir := t.TempDir()
	must(Run(t.Context(), planOf(dir, rings), dir, Options{}))
	wider := planOf(dir, strings.Replace(rings, "4..9", "5..10", 1))
	_, _, err := run(t, wider, dir, Options{})
	if wantError(t, err, "--update"); !input.IsInvalid(err) || len(must(Read(dir)).Rows) != 12 {
		t.Error("the refusal is not one of input, or the folder has changed")
	}
	results, evaluated, err := run(t, wider, dir, Options{Update: true})
	if err != nil || evaluated != 2 || results.Rows[0].Topology != "ring:n=5" || len(results.Rows) != 12 {
		t.Errorf("got %v, and %d were evaluated", err, evaluated)
	}
}

func TestAChangedFileIsNoticed(t *testing.T) {
	source, dir := t.TempDir(), t.TempDir()
	const text = "topologies = ['ours.edges', 'ring:n=4']\ntechnologies = 'tech.toml'\nroutings = 'minimal'\nvcs = 2"
	technology := planOf(source, rings).Technologies()[0].Text()
	write(t, filepath.Join(source, "tech.toml"), []byte(technology))
	write(t, filepath.Join(source, "ours.edges"), []byte("0 1\n1 2\n"))
	must(Run(t.Context(), planOf(source, text), dir, Options{}))

	for _, change := range []struct {
		file, content, named string
		evaluated            int
	}{
		{"ours.edges", "0 1\n1 2\n2 0\n", "ours.edges", 1},
		{"tech.toml", strings.Replace(technology, "router_ns = 100", "router_ns = 200", 1), "tech", 2},
	} {
		write(t, filepath.Join(source, change.file), []byte(change.content))
		_, _, err := run(t, planOf(source, text), dir, Options{})
		wantError(t, err, change.named)
		results, evaluated, err := run(t, planOf(source, text), dir, Options{Update: true})
		if err != nil || evaluated != change.evaluated || *results.Rows[0].Links != 3 {
			t.Errorf("%s: got %v, and %d were evaluated", change.file, err, evaluated)
		}
	}
}

func TestACutOffPartIsSetAsideAndTheOthersKept(t *testing.T) {
	dir := t.TempDir()
	must(Run(t.Context(), planOf(dir, rings), dir, half(0)))
	cut := must(filepath.Glob(filepath.Join(dir, partsDir, "*")))
	must(Run(t.Context(), planOf(dir, rings), dir, half(1)))
	_, err := Read(dir)
	wantError(t, err, "has not finished")
	for _, part := range cut {
		write(t, part, must(os.ReadFile(part))[:500])
	}
	warnings := ""
	results, evaluated, err := run(t, planOf(dir, rings), dir, Options{Warn: func(message string) { warnings += message }})
	if err != nil || evaluated != 6 || len(results.Rows) != 12 || !strings.Contains(warnings, cut[0]+".damaged") {
		t.Errorf("got %v, %d were evaluated, and the warnings are %q", err, evaluated, warnings)
	}
}

func TestAFullDiskLosesNothing(t *testing.T) {
	if _, err := os.Stat("/dev/full"); err != nil {
		t.Skip("this system has no /dev/full")
	}
	dir := t.TempDir()
	must(Run(t.Context(), planOf(dir, rings), dir, half(0)))
	if err := os.Symlink("/dev/full", filepath.Join(dir, frontFile)); err != nil {
		t.Fatal(err)
	}
	_, _, err := run(t, planOf(dir, rings), dir, Options{})
	wantError(t, err, "no space left on device; the results saved so far are kept")
	if err := os.Remove(filepath.Join(dir, frontFile)); err != nil {
		t.Fatal(err)
	}
	if results, evaluated, err := run(t, planOf(dir, rings), dir, Options{}); err != nil || evaluated != 0 || len(results.Rows) != 12 {
		t.Errorf("got %v, and %d were evaluated", err, evaluated)
	}
}

func TestTwoRunsCannotShareAFolderUnlessTheyAreDifferentShards(t *testing.T) {
	for _, c := range []struct {
		first, second Options
		allowed       bool
	}{
		{Options{}, Options{}, false}, {Options{}, half(0), false}, {half(0), Options{}, false},
		{half(0), half(0), false}, {half(0), half(1), true},
	} {
		dir := t.TempDir()
		held := must(openFolder(dir, planOf(dir, rings), c.first))
		_, _, err := run(t, planOf(dir, rings), dir, c.second)
		if held.close(); !c.allowed {
			wantError(t, err, "another run is using")
		} else if err != nil {
			t.Error(err)
		}
	}
}

func TestAUsersOwnFileIsNotOverwritten(t *testing.T) {
	dir := t.TempDir()
	mine := []byte("# mine\n" + rings)
	write(t, filepath.Join(dir, sweepFile), mine)
	_, _, err := run(t, planOf(dir, rings), dir, Options{Update: true})
	if wantError(t, err, "would be overwritten"); !bytes.Equal(must(os.ReadFile(filepath.Join(dir, sweepFile))), mine) {
		t.Error("the file has changed")
	}
}
