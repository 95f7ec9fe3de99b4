package output

import (
	"regexp"
	"slices"
	"strings"

	"toposweep/explorer"
	"toposweep/internal/input"
	"toposweep/sweeps"
)

// firstColumns are those of format 1. Every file has them, and may lack any other, which then reads as null.
var firstColumns = strings.Fields(`
	id topology family target_endpoints routing vcs buffer_flits technology settings scenario traffic baseline status notes
	excluded_by pareto fingerprint routers endpoints endpoints_per_router links ports radix degree_min degree_max connected
	symmetric bridges cut_routers diameter mean_distance distance_p99 distance_method mean_distance_error diameter_exact
	bisection_lower bisection_upper bisection_method bisection_gbps bisection_ratio deadlock deadlock_method min_vcs
	min_vcs_exact mean_hops max_channel_load load_method throughput worst_throughput throughput_gbps worst_throughput_gbps
	worst_traffic link_bits link_gbps wire_length_m max_wire_m cables_copper cables_optical buffer_bits cost cost_unit
	cost_per_endpoint cost_routers cost_links cost_buffers power_w latency_ns sim_throughput sim_throughput_gbps
	sim_latency_ns`)

// upgradeFormat1 fills in what format 1 did not store. The figures stay as they were.
func upgradeFormat1(results *Results) error {
	results.Sweep.Search = "spread"
	ranked := slices.Clone(results.Rows)
	if _, err := explorer.Rank(ranked, explorer.CriteriaOf(results.Sweep)); err != nil {
		return err
	}
	for i := range results.Rows {
		r := &results.Rows[i]
		r.Shortlist = r.Pareto && ranked[i].Shortlist
		if r.SimThroughput != nil {
			r.SimStatus = new("done")
		}
	}
	return nil
}

// laterKeys finds the lines of a written sweep that format 1 did not have.
var laterKeys = regexp.MustCompile(`(?m)^(search|tolerance) = .*\n`)

// format1Digests returns what a folder of format 1 may hold as the digest of the
// same sweep file. It has the default stress patterns of then, unless the file names its own.
func format1Digests(sweep sweeps.Sweep) []string {
	digest := func() string { return input.Digest([]byte(laterKeys.ReplaceAllString(sweep.String(), ""))) }
	digests := []string{digest()}
	if slices.Equal(sweep.Stress, sweeps.New("").Stress) {
		sweep.Stress = []string{"shift", "permutation"}
		digests = append(digests, digest())
	}
	return digests
}
