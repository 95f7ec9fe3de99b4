package cli

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"toposweep/explorer"
	"toposweep/output"
	"toposweep/sweeps"
)

// mixedSweep has every kind of stage, and networks with and without symmetry.
const mixedSweep = `
endpoints = [24, 130]
max_radix = 10
families = ["torus", "dragonfly", "jellyfish", "clos"]
routings = "usual"
vcs = [1, "min"]
[simulate]
max_routers = 5
`

// inFolderWithSweep moves the test to an empty folder that holds test.toml.
func inFolderWithSweep(t *testing.T, sweep string) {
	t.Chdir(t.TempDir())
	check(t, os.WriteFile("test.toml", []byte(sweep), 0o666))
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func succeed(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	printed, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, printed)
	}
	return string(printed)
}

func sweepInto(dir string, flags ...string) *exec.Cmd {
	return exec.Command("toposweep", append([]string{"sweep", "test.toml", "-o", dir}, flags...)...)
}

func wantSameRows(t *testing.T, gotDir, wantDir string) {
	t.Helper()
	got, err := output.Read(gotDir)
	check(t, err)
	want, err := output.Read(wantDir)
	check(t, err)
	if len(got.Rows) != len(want.Rows) {
		t.Fatalf("%s has %d rows, and %s has %d", gotDir, len(got.Rows), wantDir, len(want.Rows))
	}
	for i := range want.Rows {
		gotRow, _ := json.Marshal(got.Rows[i])
		wantRow, _ := json.Marshal(want.Rows[i])
		if !bytes.Equal(gotRow, wantRow) {
			t.Fatalf("%s has\n%s\nand %s has\n%s", gotDir, gotRow, wantDir, wantRow)
		}
	}
}

func TestRowsAreTheSameHoweverTheSweepRuns(t *testing.T) {
	inFolderWithSweep(t, mixedSweep)
	start := time.Now()
	succeed(t, sweepInto("undisturbed", "--workers", "2"))
	took := time.Since(start)

	t.Run("killed twenty times", func(t *testing.T) {
		random := rand.New(rand.NewPCG(1, 2))
		for range 20 {
			cmd := sweepInto("killed")
			check(t, cmd.Start())
			time.Sleep(time.Duration(random.Float64() * float64(took) / 3))
			check(t, cmd.Process.Kill())
			if _ = cmd.Wait(); cmd.ProcessState.ExitCode() > 0 {
				t.Fatalf("a resumed run ended with %v", cmd.ProcessState)
			}
		}
		succeed(t, sweepInto("killed"))
		wantSameRows(t, "killed", "undisturbed")
	})
	t.Run("shards at once", func(t *testing.T) {
		sweep, err := sweeps.Load("test.toml")
		check(t, err)
		plan, err := explorer.NewPlan(sweep)
		check(t, err)
		for range plan.Stages() {
			shards := []*exec.Cmd{sweepInto("sharded", "--shard", "0/2"), sweepInto("sharded", "--shard", "1/2")}
			for _, shard := range shards {
				check(t, shard.Start())
			}
			for _, shard := range shards {
				check(t, shard.Wait())
			}
		}
		if printed := succeed(t, sweepInto("sharded")); strings.Contains(printed, "  0% ") {
			t.Errorf("the shards left work for the merge:\n%s", printed)
		}
		wantSameRows(t, "sharded", "undisturbed")
	})
	for name, features := range map[string]string{"without AVX-512": "cpu.avx512f=off", "without assembly": "cpu.all=off"} {
		t.Run(name, func(t *testing.T) {
			cmd := sweepInto(name, "--workers", "1")
			cmd.Env = append(os.Environ(), "GODEBUG="+features)
			succeed(t, cmd)
			wantSameRows(t, name, "undisturbed")
		})
	}
}

func TestASignalStopsASweepAndSaysHowToGoOn(t *testing.T) {
	inFolderWithSweep(t, "topologies = 'jellyfish:n={20000..20100},degree=8'\neffort = 'exact'")
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		dir := signal.String()
		cmd := sweepInto(dir)
		var stderr strings.Builder
		cmd.Stderr = &stderr
		check(t, cmd.Start())
		ended := make(chan error)
		go func() { ended <- cmd.Wait() }()
		for claimed := false; !claimed; {
			select {
			case err := <-ended:
				t.Fatalf("%v: %s", err, &stderr)
			case <-time.After(50 * time.Millisecond):
				_, err := os.Stat(filepath.Join(dir, "sweep.toml"))
				claimed = err == nil
			}
		}
		check(t, cmd.Process.Signal(signal))
		if <-ended; cmd.ProcessState.ExitCode() != exitInterrupted || !strings.Contains(stderr.String(), "Run the same command again") {
			t.Errorf("%v gave %v: %s", signal, cmd.ProcessState, &stderr)
		}
	}
}
