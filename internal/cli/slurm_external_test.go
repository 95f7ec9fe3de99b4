//go:build external

package cli

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// isolated marks the test's second process, whose network namespace holds only loopback.
const isolated = "TOPOSWEEP_TEST_ISOLATED"

func TestSlurmRunsTheShardsAndTheirMerge(t *testing.T) {
	if os.Getenv(isolated) == "" {
		program, err := os.Executable()
		check(t, err)
		succeed(t, exec.Command("unshare", "--net", "env", isolated+"=1", program, "-test.run", "^"+t.Name()+"$"))
		return
	}
	startCluster(t)
	inFolderWithSweep(t, mixedSweep)
	succeed(t, sweepInto("local"))

	const dir = "it's 100% $HOME; ours"
	printed := succeed(t, sweepInto(dir, "--slurm", "3", "--", "--mem=1G", "--cpus-per-task=1", "--array=0-2%1", "--quiet"))
	if !strings.Contains(printed, "Submitted 3 shards") {
		t.Fatal(printed)
	}
	await(t, "the queue to empty", func() bool { return succeed(t, exec.Command("squeue", "--noheader")) == "" })
	wantSameRows(t, dir, "local")
	logs, err := os.ReadDir(filepath.Join(dir, "logs"))
	check(t, err)
	if arrays := 1 + strings.Count(printed, "and then job"); len(logs) != 1+3*arrays {
		t.Fatalf("got the logs %v", logs)
	}
	merge, err := os.ReadFile(filepath.Join(dir, "logs", logs[0].Name()))
	if check(t, err); !strings.Contains(string(merge), "on the fronts") || strings.Contains(string(merge), "evaluating") {
		t.Errorf("the merge printed:\n%s", merge)
	}

	refused, err := sweepInto("refused", "--slurm", "2", "--", "--partition=absent").CombinedOutput()
	if err == nil || !strings.Contains(string(refused), "sbatch refused the job") {
		t.Errorf("got %v: %s", err, refused)
	}
}

// startCluster runs a Slurm of one node until the test ends.
func startCluster(t *testing.T) {
	succeed(t, exec.Command("ip", "link", "set", "dev", "lo", "up"))
	// The resolver gives no IPv4 answers while 127.0.0.1 is the only address.
	succeed(t, exec.Command("ip", "address", "add", "127.0.0.9/8", "dev", "lo"))
	dir, err := os.MkdirTemp("", "cluster") //nolint:usetesting // t.TempDir's name is too long for a socket
	check(t, err)
	t.Cleanup(func() { os.RemoveAll(dir) })
	check(t, os.Chmod(dir, 0o755))
	in := func(name string) string { return filepath.Join(dir, name) }
	host, err := os.Hostname()
	check(t, err)
	host, _, _ = strings.Cut(host, ".")

	var config strings.Builder
	for key, value := range map[string]string{
		"ClusterName": "toposweep", "SlurmUser": "root", "SlurmctldHost": host + "(127.0.0.1)",
		"AuthInfo": "socket=" + in("auth"), "StateSaveLocation": dir, "SlurmdSpoolDir": dir,
		"SlurmctldPidFile": in("controller.pid"), "SlurmdPidFile": in("node.pid"),
		"ProctrackType": "proctrack/linuxproc", "SelectType": "select/cons_tres", "SlurmdParameters": "config_overrides",
		"SchedulerParameters": "sched_interval=1,batch_sched_delay=0", "MailProg": "/bin/true",
		"NodeName": host + " NodeAddr=127.0.0.1 CPUs=2 RealMemory=4096", "PartitionName": "all Nodes=ALL Default=YES",
	} {
		fmt.Fprintf(&config, "%s=%s\n", key, value)
	}
	check(t, os.WriteFile(in("slurm.conf"), []byte(config.String()), 0o644))
	t.Setenv("SLURM_CONF", in("slurm.conf"))

	succeed(t, exec.Command("mungekey", "--create", "--keyfile", in("key")))
	startDaemon(t, "munged", "--foreground", "--key-file", in("key"), "--socket", in("auth"), "--pid-file", in("auth.pid"), "--seed-file", in("seed"))
	await(t, "munged", func() bool { return exec.Command("munge", "--no-input", "--socket", in("auth")).Run() == nil })
	startDaemon(t, "slurmctld", "-D")
	startDaemon(t, "slurmd", "-D")
	await(t, "an idle node", func() bool {
		state, _ := exec.Command("sinfo", "--noheader", "--format=%T").Output()
		return strings.TrimSpace(string(state)) == "idle"
	})
}

func startDaemon(t *testing.T, name string, args ...string) {
	cmd := exec.Command(name, args...)
	cmd.Stderr = t.Output()
	check(t, cmd.Start())
	t.Cleanup(func() {
		_ = cmd.Process.Signal(syscall.SIGTERM) // it may have ended already
		_ = cmd.Wait()
	})
}

func await(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(5 * time.Minute); !done(); time.Sleep(200 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}
