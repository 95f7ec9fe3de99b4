// Package output keeps a sweep's results in a folder, and writes them as
// Parquet, CSV and an HTML report.
//
// Run is the whole job: it resumes from what the folder holds, saves rows in
// parts as they come, and merges the parts into designs.parquet and
// front.parquet. Read opens those again. The folder is described in docs/results.md.
package output

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"toposweep/explorer"
	"toposweep/internal/input"
	"toposweep/sweeps"
)

const (
	designsFile = "designs.parquet"
	frontFile   = "front.parquet"
	sweepFile   = "sweep.toml"
	reportFile  = "report.html"
	figuresDir  = "figures"
)

// Results is the content of one Parquet file.
type Results struct {
	Rows  []explorer.Result
	Sweep *sweeps.Sweep
	// Technologies holds the text of each technology, by name.
	Technologies map[string]string
	// Version is that of the program which wrote the rows.
	Version string
	// Coverage says how many shapes the run considered and evaluated. It is zero in format 1.
	Coverage explorer.Coverage

	claim claim
	// inspections holds those of the recommended rows, by id.
	inspections map[string]explorer.Inspection
}

// Read opens a results folder, or one Parquet file from it.
func Read(path string) (*Results, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, input.Errorf("%w", err)
	}
	if !info.IsDir() {
		return readParquet(path)
	}
	results, err := readParquet(filepath.Join(path, designsFile))
	current, claimErr := readClaim(path)
	switch missing := errors.Is(err, fs.ErrNotExist); {
	case missing && claimErr != nil:
		return nil, input.Errorf("%s has no %s; expected a folder that toposweep sweep wrote", path, designsFile)
	case missing:
		return nil, input.Errorf("the sweep in %s has not finished; run it again, without --shard, to go on", path)
	case err == nil && claimErr == nil && current.differenceFrom(results.claim) != "":
		return nil, input.Errorf("the update of %s has not finished; run it again, without --shard, to go on, or name %s for the earlier results",
			path, filepath.Join(path, designsFile))
	}
	return results, err
}

// Front returns the results with only the rows whose Pareto is set.
func (r *Results) Front() *Results {
	front := *r
	front.Rows = nil
	for _, row := range r.Rows {
		if row.Pareto {
			front.Rows = append(front.Rows, row)
		}
	}
	return &front
}
