package cli

import (
	"fmt"
	"io"

	"github.com/dustin/go-humanize"

	"toposweep/explorer"
	"toposweep/internal/review"
)

func printForecast(w io.Writer, plan *explorer.Plan, options explorer.Options, asJSON bool) error {
	forecast := plan.Forecast(options)
	if asJSON {
		var stages []map[string]any
		for _, stage := range forecast.Stages {
			stages = append(stages, map[string]any{"name": stage.Name, "seconds": stage.Time.Seconds()})
		}
		return printJSON(w, map[string]any{
			"designs": forecast.Designs, "shapes": forecast.Shapes, "families": forecast.Lines,
			"sampled": append([]string{}, forecast.Sampled...), "too_large": append([]string{}, forecast.TooLarge...),
			"workers": forecast.Workers, "seconds": forecast.Time.Seconds(), "peak_bytes": forecast.PeakBytes,
			"stages": stages, "searched_shapes": forecast.Searched, "more_designs": forecast.MoreDesigns, "more_shapes": forecast.MoreShapes,
		})
	}
	lines := newTable(w, "size", "family", "shapes", "designs", "")
	alignRight(lines, 1, 3, 4)
	for _, line := range forecast.Lines {
		size, remark := "none", ""
		if line.TargetEndpoints > 0 {
			size = review.Text(line.TargetEndpoints)
		}
		if line.Skipped > 0 {
			remark = fmt.Sprintf("%d skipped", line.Skipped)
		}
		lines.AppendRow([]any{size, line.Family, line.Shapes, review.Text(int64(line.Designs)), remark})
	}
	lines.Render()
	fmt.Fprintf(w, "\n%s on %s.\n", review.Count(forecast.Designs, "design"), review.Count(forecast.Shapes, "shape"))
	if forecast.Searched > 0 {
		fmt.Fprintf(w, "The search adds to these: at a guess up to %s on %s, of the %s or fewer that it considers.\n",
			review.Count(forecast.MoreDesigns, "design"), review.Count(forecast.MoreShapes, "shape"), review.Text(int64(forecast.Searched)))
	}
	printShapes(w, "Distances will be sampled for", forecast.Sampled)
	if len(forecast.TooLarge) > 0 {
		printShapes(w, "The memory budget is too small for", forecast.TooLarge)
	}
	fmt.Fprintf(w, "Expected time: about %v on %s.\n", roughly(forecast.Time), review.Count(forecast.Workers, "worker"))
	if len(forecast.Stages) > 1 {
		for _, stage := range forecast.Stages {
			fmt.Fprintf(w, "  %s: about %v\n", stage.Name, roughly(stage.Time))
		}
	}
	fmt.Fprintf(w, "Expected peak memory: about %s.\n", humanize.IBytes(uint64(forecast.PeakBytes)))
	return nil
}

func printShapes(w io.Writer, lead string, names []string) {
	const maxNames = 20
	fmt.Fprintf(w, "%s %s.\n", lead, review.Count(len(names), "shape"))
	for _, name := range names[:min(maxNames, len(names))] {
		fmt.Fprintln(w, " ", name)
	}
	if len(names) > maxNames {
		fmt.Fprintln(w, "  ... (--json lists them all)")
	}
}
