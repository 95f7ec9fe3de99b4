// Package slurm submits a sweep's shards, and the job that merges them.
package slurm

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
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
	// Options are the user's arguments for sbatch, which override the job's name and log.
	Options []string
}

// Submit queues a job array for each stage, each after the last, and then the
// merge. It returns the ids of the jobs that were queued, also on an error.
//
// A job waits for the one before to end in any way, not to succeed: the merge
// finishes whatever a shard has left.
func Submit(ctx context.Context, s Sweep) ([]string, error) {
	command := "exec " + shellquote.Join(s.Command...)
	logs := strings.ReplaceAll(s.LogDir, "%", "%%")
	var jobs []string
	for stage := 0; stage <= s.Stages; stage++ {
		script, log, own := command, "merge-%j.log", []string{"--parsable"}
		if stage < s.Stages {
			// The number of shards is spelt out, since Slurm's own count changes when some tasks are run again.
			script += fmt.Sprintf(` --shard "$SLURM_ARRAY_TASK_ID/%d"`, s.Shards)
			log, own = "shard-%A-%a.log", append(own, fmt.Sprintf("--array=0-%d", s.Shards-1))
		}
		if stage > 0 {
			own = append(own, "--dependency=afterany:"+jobs[stage-1])
		}
		defaults := []string{"--job-name=toposweep-" + s.Name, "--output=" + filepath.Join(logs, log)}
		job, err := sbatch(ctx, slices.Concat(defaults, s.Options, own), "#!/bin/sh\n"+script+"\n")
		if err != nil {
			return jobs, err
		}
		jobs = append(jobs, job)
	}
	return jobs, nil
}

func sbatch(ctx context.Context, args []string, script string) (job string, err error) {
	cmd := exec.CommandContext(ctx, "sbatch", args...)
	cmd.Stdin = strings.NewReader(script)
	printed, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return "", fmt.Errorf("sbatch refused the job: %s", bytes.TrimSpace(exit.Stderr))
	}
	if err != nil {
		return "", fmt.Errorf("--slurm needs Slurm's sbatch; with another scheduler, run --shard I/N in each task: %w", err)
	}
	job, _, _ = strings.Cut(strings.TrimSpace(string(printed)), ";") // a cluster's name may follow
	if job == "" {
		return "", errors.New("sbatch printed no job id")
	}
	return job, nil
}
