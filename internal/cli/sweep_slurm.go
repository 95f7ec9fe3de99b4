package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"toposweep/explorer"
	"toposweep/internal/input"
	"toposweep/internal/slurm"
	"toposweep/output"
	"toposweep/sweeps"
)

// submit queues this command on Slurm, with absolute paths, since sbatch may be told to run it elsewhere.
func (f *sweepFlags) submit(cmd *cobra.Command, plan *explorer.Plan, source string, sbatchArgs []string) error {
	options, err := slurm.ParseOptions(sbatchArgs, f.slurm)
	if err != nil {
		return input.Errorf("%w", err)
	}
	if options.Warning != "" {
		warn(cmd, options.Warning)
	}
	program, err := os.Executable()
	if err != nil {
		return err
	}
	dir, err := filepath.Abs(f.dir)
	if err != nil {
		return err
	}
	if !slices.Contains(sweeps.Names(), strings.ToLower(source)) {
		if source, err = filepath.Abs(source); err != nil {
			return err
		}
	}
	job := slurm.Sweep{
		Name: plan.Sweep().Name, Command: []string{program, "sweep", source, "-o", dir},
		Shards: f.slurm, Stages: plan.Stages(), LogDir: filepath.Join(dir, "logs"), Options: options,
	}
	if f.Workers > 0 {
		job.Command = append(job.Command, "--workers", strconv.Itoa(f.Workers))
	}
	if f.Memory > 0 {
		job.Command = append(job.Command, "--memory", strconv.FormatInt(f.Memory, 10))
	}
	if err := output.Prepare(plan, dir, f.Update); err != nil {
		return err
	}
	if err := os.MkdirAll(job.LogDir, 0o777); err != nil {
		return err
	}
	jobs, err := slurm.Submit(cmd.Context(), job)
	if err != nil {
		if len(jobs.IDs) > 0 {
			warn(cmd, "already queued; to withdraw: "+jobs.Cancel())
		}
		return err
	}
	arrays, merge := jobs.IDs[:job.Stages], jobs.IDs[job.Stages]
	printed, where := map[string]any{"shard_jobs": arrays, "merge_job": merge}, ""
	if jobs.Cluster != "" {
		printed["cluster"], where = jobs.Cluster, ", on cluster "+jobs.Cluster
	}
	if f.json {
		return printJSON(cmd.OutOrStdout(), printed)
	}
	fmt.Fprintf(cmd.OutOrStdout(), "Submitted %d shards as job %s, and their merge as job %s%s.\nResults will be in %s, and logs in %s.\n",
		f.slurm, strings.Join(arrays, " and then job "), merge, where, dir, job.LogDir)
	return nil
}
