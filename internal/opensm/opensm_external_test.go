//go:build external

package opensm_test

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"testing"
	"time"
)

// OpenSM runs on ibsim, which simulates the fabric: no adapter is touched.
func TestOpenSMLoadsTheExportedTables(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("IBSIM_SOCKNAME", fmt.Sprintf("toposweep%d", os.Getpid()))
	t.Setenv("OSM_CACHE_DIR", dir)
	t.Setenv("OSM_TMP_DIR", dir)
	simulator := exec.CommandContext(t.Context(), "ibsim", "-s", "-n", save(t, "fabric.net", ring.dump(0)))
	if err := simulator.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = simulator.Wait() }) // the context has killed it
	try := func(args ...string) (string, error) {
		cmd := exec.CommandContext(t.Context(), "ibsim-run", args...)
		cmd.Dir = dir
		printed, err := cmd.Output()
		return string(printed), err
	}
	run := func(args ...string) string {
		printed, err := try(args...)
		for deadline := time.Now().Add(time.Minute); err != nil && time.Now().Before(deadline); {
			time.Sleep(time.Second) // the simulator may not be listening yet
			printed, err = try(args...)
		}
		if err != nil {
			t.Fatalf("%v: %v: %s", args, err, printed)
		}
		return printed
	}

	run("opensm", "--once", "-f", "first.log", "-R", "minhop")
	dump := run("ibnetdiscover")
	shortest := loadsByPort(evaluate(t, designOf(t, dump, run("dump_fts"))))
	tables := exported(t, dump)
	if maps.Equal(shortest, loadsByPort(evaluate(t, designOf(t, dump, tables)))) {
		t.Fatal("the tables are minhop's, so loading them would show nothing")
	}
	run("opensm", "--once", "-f", "second.log", "-R", "file", "-U", save(t, "balanced.lfts", tables))
	expectBalanced(t, dump, run("dump_fts"))
}
