package review

import (
	"slices"
	"strings"

	"toposweep/explorer"
)

// headings holds those that do not follow from a column's name.
var headings = map[string]string{
	"id": "ID", "vcs": "VCs", "min_vcs": "Fewest safe VCs", "min_vcs_exact": "Fewest safe VCs exact",
	"buffer_flits": "Buffer depth", "buffer_bits": "Buffer size", "pareto": "On the front", "shortlist": "On the shortlist",
	"degree_min": "Lowest degree", "degree_max": "Highest degree", "distance_p99": "Distance, 99th percentile",
	"bisection_lower": "Bisection, proved", "bisection_upper": "Bisection, cut found", "bisection_gbps": "Bisection bandwidth",
	"throughput": "Throughput share", "throughput_gbps": "Throughput",
	"worst_throughput": "Worst-case share", "worst_throughput_gbps": "Worst-case throughput", "worst_exact": "Worst case exact",
	"link_bits": "Link width", "link_gbps": "Link rate", "wire_length_m": "Wire length", "max_wire_m": "Longest wire",
	"cables_copper": "Copper cables", "cables_optical": "Optical cables",
	"cost_routers": "Cost of routers", "cost_links": "Cost of links", "cost_buffers": "Cost of buffers",
	"tile_edge_wires": "Wires across a tile's edge", "power_w": "Power", "latency_ns": "Latency",
	"fault_throughput": "Throughput share under faults", "fault_throughput_gbps": "Throughput under faults",
	"fault_diameter": "Diameter under faults", "fault_vcs": "VCs under faults",
	"step_gpus": "GPUs in the job", "step_seconds": "Step time", "step_exposed_seconds": "Exposed communication",
	"step_balancing": "Balancing", "step_placement": "Placement", "step_phases": "Phases",
	"sim_throughput": "Simulated share", "sim_throughput_gbps": "Simulated throughput", "sim_latency_ns": "Simulated latency",
	"transactions_per_us": "Transaction rate", "sim_transactions_per_us": "Simulated transaction rate",
}

// Heading names a column for reading, without its unit.
func Heading(column explorer.Column) string {
	if heading, ok := headings[column.Name]; ok {
		return heading
	}
	return upperFirst(strings.ReplaceAll(column.Name, "_", " "))
}

// LowerHeading is Heading for the middle of a sentence.
func LowerHeading(column explorer.Column) string {
	heading := Heading(column)
	if heading[:2] == strings.ToUpper(heading[:2]) {
		return heading
	}
	return lowerFirst(heading)
}

func lowerFirst(text string) string { return strings.ToLower(text[:1]) + text[1:] }

func upperFirst(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

// ShortName is LowerHeading, or shorter where a reader of picks knows what is meant.
func ShortName(column explorer.Column) string {
	if column == worstCase.Column {
		return "worst case"
	}
	return LowerHeading(column)
}

// figureName names a column within a sentence, and tells a calculated latency from a simulated one.
func figureName(front *explorer.Front, column explorer.Column) string {
	switch column.Name {
	case "latency_ns":
		if slices.ContainsFunc(front.Best, func(r *explorer.Result) bool { return r.SimLatencyNs != nil }) {
			return "calculated latency"
		}
	case "vcs":
		return "number of VCs"
	}
	return ShortName(column)
}

// ShortHeading is ShortName, to head a column.
func ShortHeading(column explorer.Column) string { return upperFirst(ShortName(column)) }
