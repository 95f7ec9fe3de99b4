// Package slurm submits a sweep's shards, and the job that merges them.
package slurm

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"
)

// Sweep is a sweep to submit.
type Sweep struct {
	Name string
	// Command runs the whole sweep. A shard's task adds --shard to it.
	Command        []string
	Shards, Stages int
	// LogDir must exist.
	LogDir string
	// Options may override the job's name and log.
	Options Options
}

// Jobs are those that were queued, in order.
type Jobs struct {
	IDs []string
	// Cluster is where they all are, if sbatch named it.
	Cluster string
}

// Submit queues a job array for each stage, each after the last, and then the
// merge. It returns the jobs that were queued, also on an error.
//
// A job waits for the one before to end in any way, not to succeed: the merge
// finishes whatever a shard has left. It can wait only within one cluster, so
// all go where the first went.
func Submit(ctx context.Context, s Sweep) (Jobs, error) {
	command := "exec " + shellquote.Join(s.Command...)
	logs := strings.ReplaceAll(s.LogDir, "%", "%%")
	var jobs Jobs
	for stage := 0; stage <= s.Stages; stage++ {
		script, log, own := command, "merge-%j.log", []string{"--parsable"}
		if stage < s.Stages {
			// The number of shards is spelt out, since Slurm's own count changes when some tasks are run again.
			script += fmt.Sprintf(` --shard "$SLURM_ARRAY_TASK_ID/%d"`, s.Shards)
			log = "shard-%A-%a.log"
			own = append(own, "--array="+allTasks(s.Shards)+s.Options.running)
		}
		if stage > 0 {
			own = append(own, "--dependency=afterany:"+jobs.IDs[stage-1])
		}
		if clusters := cmp.Or(jobs.Cluster, s.Options.clusters); clusters != "" {
			own = append(own, "--clusters="+clusters)
		}
		defaults := []string{"--job-name=toposweep-" + s.Name, "--output=" + filepath.Join(logs, log)}
		id, cluster, err := sbatch(ctx, slices.Concat(defaults, s.Options.others, own), "#!/bin/sh\n"+script+"\n")
		if err != nil {
			return jobs, err
		}
		jobs.IDs = append(jobs.IDs, id)
		jobs.Cluster = cmp.Or(cluster, jobs.Cluster)
	}
	return jobs, nil
}

// Cancel is the command that withdraws the jobs.
func (j Jobs) Cancel() string {
	command := []string{"scancel"}
	if j.Cluster != "" {
		command = append(command, "--clusters="+j.Cluster)
	}
	return shellquote.Join(append(command, j.IDs...)...)
}

// parsable matches the line of --parsable. A site's wrapper may print others.
var parsable = regexp.MustCompile(`(?m)^(\d+)(?:;(\S+))?\s*$`)

func sbatch(ctx context.Context, args []string, script string) (id, cluster string, err error) {
	cmd := exec.CommandContext(ctx, "sbatch", args...)
	cmd.Stdin = strings.NewReader(script)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(pair string) bool { return strings.HasPrefix(pair, arrayVariable+"=") })
	printed, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return "", "", fmt.Errorf("sbatch refused the job: %s", bytes.TrimSpace(exit.Stderr))
	}
	if err != nil {
		return "", "", fmt.Errorf("--slurm needs Slurm's sbatch; with another scheduler, run --shard I/N in each task: %w", err)
	}
	match := parsable.FindStringSubmatch(string(printed))
	if match == nil {
		return "", "", errors.New("sbatch printed no job id; see with squeue whether it queued a job")
	}
	return match[1], match[2], nil
}
