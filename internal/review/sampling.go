package review

import (
	"fmt"
	"slices"
	"strings"

	"toposweep/explorer"
)

// ofLoad are the figures that are as good as the traffic's load, and so off by up to load_error.
var ofLoad = []string{"max_channel_load", "throughput", "throughput_gbps", "latency_ns", "headroom", "transactions_per_us"}

func isWorstCase(column explorer.Column) bool {
	return column.Name == "worst_throughput" || column.Name == "worst_throughput_gbps"
}

// samplingError returns the share by which a row's figure may be off, if it rests on a sampled load.
func samplingError(column explorer.Column, r *explorer.Result) (share float64, sampled bool) {
	switch {
	case column.Value(r) == nil:
		return 0, false
	case isWorstCase(column):
		return worstCaseError(r)
	case slices.Contains(ofLoad, column.Name):
		return loadError(r)
	}
	return 0, false
}

func loadError(r *explorer.Result) (share float64, sampled bool) {
	if r.LoadError != nil {
		share = *r.LoadError
	}
	return share, says(r.LoadMethod, "sampled")
}

// worstCaseError goes by the pattern that was the worst. Under any pattern, the load of detours is made from the uniform one.
func worstCaseError(r *explorer.Result) (share float64, sampled bool) {
	if r.WorstTraffic == nil {
		return 0, false
	}
	if r.Notes != nil {
		if _, rest, noted := strings.Cut(*r.Notes, "the load under "+*r.WorstTraffic+" is sampled, to within "); noted {
			var percent float64
			_, _ = fmt.Sscanf(rest, "%f", &percent) // it is sampled even if the note lacks its number
			return percent / 100, true
		}
	}
	detours := says(r.Routing, "valiant") || says(r.Routing, "ugal")
	isExact := r.WorstExact != nil && *r.WorstExact
	if *r.WorstTraffic == r.Traffic || detours && !isExact {
		return loadError(r)
	}
	return 0, false
}

// offBy words a sampling error, as "may be off by 2.1%".
func offBy(share float64) string { return fmt.Sprintf("may be off by %.2g%%", 100*share) }

// SamplingCaveat is the sentence to go with these rows' figures. It is empty if none rests on a sampled load.
func SamplingCaveat(rows ...*explorer.Result) string {
	largest := 0.0
	for _, r := range rows {
		for _, column := range []explorer.Column{ownThroughput.Column, worstCase.Column} {
			if share, sampled := samplingError(column, r); sampled {
				largest = max(largest, share)
			}
		}
	}
	if largest == 0 {
		return ""
	}
	return "Calculated throughputs and latencies marked " + Sampled + " are sampled, and each " + offBy(largest) + ", so a smaller difference shows nothing."
}
