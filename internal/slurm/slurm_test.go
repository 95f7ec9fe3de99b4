package slurm

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// fakeSbatch logs its arguments, and names the last of the clusters that it is given.
const fakeSbatch = `#!/bin/sh
shift 2
echo "$*$SBATCH_ARRAY_INX" >> "$0.log"
for argument; do case $argument in --clusters=*) cluster=";${argument##*[=,]}";; esac; done
echo "a site's greeting"
echo "7$cluster"
`

// submitted returns the arguments of each job after its name and log.
func submitted(t *testing.T, args string) string {
	t.Helper()
	program := filepath.Join(t.TempDir(), "sbatch")
	if err := os.WriteFile(program, []byte(fakeSbatch), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", filepath.Dir(program))
	options, err := ParseOptions(strings.Fields(args), 16)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := Submit(t.Context(), Sweep{Shards: 16, Stages: 1, Options: options}); err != nil {
		t.Fatal(err)
	}
	log, err := os.ReadFile(program + ".log")
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(log), "--parsable ", "")
}

const limited = "--array=0-15%4\n--dependency=afterany:7\n"

func TestOptionsReachTheRightJobs(t *testing.T) {
	for args, want := range map[string]string{
		"--array=0-15%4 --quiet": limited,
		"--arr 0-99%4 -Q":        limited,
		"-a %2 -a%4":             limited,
		"-vQ --mem=1G":           "-v --mem=1G --array=0-15\n-v --mem=1G --dependency=afterany:7\n",
		"-M a,b":                 "--array=0-15 --clusters=a,b\n--dependency=afterany:7 --clusters=b\n",
	} {
		if got := submitted(t, args); got != want {
			t.Errorf("%s: got\n%swant\n%s", args, got, want)
		}
	}
	t.Setenv(arrayVariable, "0-15%4")
	if got := submitted(t, ""); got != limited {
		t.Errorf("with %s: got\n%s", arrayVariable, got)
	}
}

func TestOptionsThatCannotWorkAreRefused(t *testing.T) {
	for _, argument := range []string{"--array=0-3", "--array=0-15%x", "--wrap=true", "--test-only"} {
		if _, err := ParseOptions([]string{argument}, 16); err == nil {
			t.Errorf("%s: got %v", argument, err)
		}
	}
}
