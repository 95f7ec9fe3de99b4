package review

import (
	"strings"

	"toposweep/explorer"
)

// headings holds those that do not follow from a column's name.
var headings = map[string]string{
	"id": "ID", "vcs": "VCs", "min_vcs": "Fewest safe VCs", "min_vcs_exact": "Fewest safe VCs exact",
	"buffer_flits": "Buffer depth", "buffer_bits": "Buffer size", "pareto": "On the front",
	"degree_min": "Lowest degree", "degree_max": "Highest degree", "distance_p99": "Distance, 99th percentile",
	"bisection_lower": "Bisection, proved", "bisection_upper": "Bisection, cut found", "bisection_gbps": "Bisection bandwidth",
	"throughput": "Throughput share", "throughput_gbps": "Throughput",
	"worst_throughput": "Worst-case share", "worst_throughput_gbps": "Worst-case throughput",
	"link_bits": "Link width", "link_gbps": "Link rate", "wire_length_m": "Wire length", "max_wire_m": "Longest wire",
	"cables_copper": "Copper cables", "cables_optical": "Optical cables",
	"cost_routers": "Cost of routers", "cost_links": "Cost of links", "cost_buffers": "Cost of buffers",
	"power_w": "Power", "latency_ns": "Latency",
	"sim_throughput": "Simulated share", "sim_throughput_gbps": "Simulated throughput", "sim_latency_ns": "Simulated latency",
}

// Heading names a column for reading, without its unit.
func Heading(column explorer.Column) string {
	if heading, ok := headings[column.Name]; ok {
		return heading
	}
	return strings.ToUpper(column.Name[:1]) + strings.ReplaceAll(column.Name[1:], "_", " ")
}

// LowerHeading is Heading for the middle of a sentence.
func LowerHeading(column explorer.Column) string {
	heading := Heading(column)
	if heading[:2] == strings.ToUpper(heading[:2]) {
		return heading
	}
	return strings.ToLower(heading[:1]) + heading[1:]
}
