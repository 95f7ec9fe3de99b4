package output

import (
	"context"

	"toposweep/explorer"
	"toposweep/internal/version"
)

// Options say how a sweep runs into a folder.
type Options struct {
	explorer.Options
	// Update accepts a folder that holds a different sweep. Rows that still hold
	// are kept, and the others dropped once the new sweep has finished.
	Update bool
	// Warn, if set, is told of damaged files that were set aside.
	Warn func(message string)
}

// Run runs a sweep into a folder, and goes on where an earlier run stopped. A
// shard only saves its parts, and returns nil.
func Run(ctx context.Context, plan *explorer.Plan, dir string, options Options) (*Results, error) {
	if options.Warn == nil {
		options.Warn = func(string) {}
	}
	f, err := openFolder(dir, plan, options)
	if err != nil {
		return nil, err
	}
	defer f.close()
	if options.Shards == 0 {
		f.removeLeftovers()
	}
	var coverage explorer.Coverage
	covered := options.Covered
	options.Covered = func(c explorer.Coverage) {
		coverage = c
		if covered != nil {
			covered(c)
		}
	}
	rows, err := plan.Run(ctx, f, options.Options)
	if err != nil || options.Shards > 0 {
		return nil, err
	}

	results := &Results{Rows: rows, Sweep: plan.Sweep(), Technologies: map[string]string{}, Version: version.String(), Coverage: coverage, claim: claimOf(plan)}
	for _, technology := range plan.Technologies() {
		results.Technologies[technology.Name()] = technology.Text()
	}
	for _, write := range []func() error{
		func() error { return results.inspect(ctx, plan, options) },
		func() error {
			return results.writeReportBeside(dir,
				func() error { return results.WriteParquet(f.path(designsFile)) },
				func() error { return results.Front().WriteParquet(f.path(frontFile)) })
		},
	} {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if err := write(); err != nil {
			return nil, keptSoFar(err)
		}
	}
	f.removeParts()
	return results, nil
}

// Prepare claims a folder for a sweep and evaluates nothing, so that a refusal
// comes before any shard is submitted.
func Prepare(plan *explorer.Plan, dir string, update bool) error {
	f, err := openFolder(dir, plan, Options{Update: update})
	if err == nil {
		f.close()
	}
	return err
}
