package cli

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// underLimit runs a shell's command with so many kilobytes of data, and returns its status and all that it printed.
func underLimit(t *testing.T, kilobytes int, command string) (status int, printed string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "sh", "-c", fmt.Sprintf("ulimit -d %d && %s", kilobytes, command))
	output, _ := cmd.CombinedOutput() // the status tells
	return cmd.ProcessState.ExitCode(), string(output)
}

func TestFilesPastTheMemoryBudgetAreRefused(t *testing.T) {
	t.Chdir(t.TempDir())
	set := func(stem string) string {
		var names strings.Builder
		for i := range 14_000 {
			fmt.Fprint(&names, " ", stem, i)
		}
		return "{" + names.String() + "}"
	}
	for name, text := range map[string]string{
		"sets.dot":   "graph { " + set("a") + " -- " + set("b") + " }",
		"key.toml":   strings.Repeat("a.", 60_000) + "a = 1\n",
		"count.csv":  "from,to,cables\na,b,200000000\n",
		"hosts.conf": "SwitchName=s Nodes=n[0-9999999]\n",
		"size.mtx":   "%%MatrixMarket matrix coordinate pattern general\n16000000 16000000 0\n",
		"note.edges": "# toposweep: routers=16000000\n0 1\n",
		"flows.csv":  strings.Repeat("0,1,1\n", 4_000_000),
		"big.edges":  "0 1\n",
	} {
		check(t, os.WriteFile(name, []byte(text), 0o666))
	}
	check(t, os.Truncate("big.edges", 155e6))
	for command, want := range map[string]string{
		"eval sets.dot": "memory budget", "eval count.csv": "memory budget", "eval hosts.conf": "memory budget",
		"eval size.mtx": "memory budget", "eval note.edges": "memory budget", "eval big.edges": "memory budget",
		"eval ring:n=4 --traffic matrix:flows.csv": "memory budget",
		"eval /dev/zero": "zero byte", "sweep key.toml": "parts",
	} {
		if status, printed := underLimit(t, 1_000_000, "toposweep "+command); status != exitBadInput || !strings.Contains(printed, want) {
			t.Errorf("%s: status %d, %.300s", command, status, printed)
		}
	}
}

func TestParallelLinksCountInTheMemoryForecast(t *testing.T) {
	inFolderWithSweep(t, `topologies = ["hyperx:dims=32,trunk=4000"]`)
	if status, printed := underLimit(t, 400_000, "toposweep sweep test.toml"); status != 0 || !strings.Contains(printed, "the budget leaves") {
		t.Errorf("status %d, %.600s", status, printed)
	}
}

func TestAFailedWriteIsAnError(t *testing.T) {
	for _, command := range []string{"eval ring:n=4", "eval ring:n=4 --json", "list families", "export ring:n=4 --format dot", "--help"} {
		if status, printed := underLimit(t, 4_000_000, "toposweep "+command+" > /dev/full"); status != exitFailed || !strings.Contains(printed, "no space left") {
			t.Errorf("%s: status %d, %s", command, status, printed)
		}
	}
}
