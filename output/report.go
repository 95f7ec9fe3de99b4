package output

import (
	"path/filepath"

	"golang.org/x/sync/errgroup"

	"toposweep/internal/atomicfile"
	"toposweep/output/internal/report"
)

// WriteReport writes report.html into a folder that exists, and the plots into
// figures/ within it. It ranks the rows by the sweep's criteria, as explorer.Rank does.
// Figures from an earlier report that no longer apply are removed.
func (r *Results) WriteReport(dir string) error { return r.writeReportBeside(dir) }

// writeReportBeside runs other writers beside the report's, once that has ranked the rows.
func (r *Results) writeReportBeside(dir string, others ...func() error) error {
	content, err := report.New(report.Source{
		Rows: r.Rows, Sweep: r.Sweep, Technologies: r.Technologies, Version: r.Version, Coverage: r.Coverage,
		Inputs: r.claim.Inputs, Inspections: r.inspections,
	})
	if err != nil {
		return err
	}
	var writers errgroup.Group
	writers.Go(func() error { return atomicfile.Write(filepath.Join(dir, reportFile), content.WritePage) })
	writers.Go(func() error { return content.WriteFigures(filepath.Join(dir, figuresDir)) })
	for _, write := range others {
		writers.Go(write)
	}
	return writers.Wait()
}
