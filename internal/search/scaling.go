package search

import (
	"cmp"

	"toposweep/internal/timing"
)

// epsilon keeps a ratio of two estimates finite where one is 0.
const epsilon = 1e-9

// view is what is known of a shape in one variant, before it is evaluated.
type view struct {
	*outline
	price
	timing *timing.Model
}

// scaling predicts one figure of a design on the shape "to", from its value in a row of the shape "from".
type scaling func(value float64, row *Row, from, to *view) float64

// alike names the column that another rises and falls with.
var alike = map[string]string{
	"throughput_gbps": "throughput", "sim_throughput": "throughput", "sim_throughput_gbps": "throughput",
	"headroom": "throughput", "fault_throughput": "throughput", "fault_throughput_gbps": "throughput",
	"transactions_per_us": "throughput", "sim_transactions_per_us": "throughput",
	"worst_throughput_gbps": "worst_throughput",
	"optimal_load_lower":    "max_channel_load", "optimal_load_upper": "max_channel_load",
	"sim_latency_ns": "latency_ns", "distance_p99": "diameter", "fault_diameter": "diameter", "mean_hops": "mean_distance",
	"bisection_upper": "bisection_lower", "bisection_gbps": "bisection_lower", "cost_buffers": "ports", "buffer_bits": "ports",
}

func kindOf(column string) string { return cmp.Or(alike[column], column) }

// Predicts reports whether some formula bears on a column. Any other is predicted to be as on the neighbours.
func Predicts(column string) bool { return scalingByLoad(column, uniformLoad) != nil }

func scalingOf(figure Figure, traffic Traffic) scaling {
	uniform, worst := scalingByLoad(figure.Column, uniformLoad), scalingByLoad(figure.Column, worstLoad)
	switch {
	case uniform == nil:
		return func(value float64, _ *Row, _, _ *view) float64 { return value }
	case traffic == Uniform:
		return uniform
	case traffic == Adversary:
		return worst
	}
	return func(value float64, row *Row, from, to *view) float64 {
		return figure.better(uniform(value, row, from, to), worst(value, row, from, to))
	}
}

// scalingByLoad returns a column's scaling, or nil, given the estimate of the load under the sweep's own traffic.
func scalingByLoad(column string, load func(*view, *Row) float64) scaling {
	switch kindOf(column) {
	case "throughput":
		return throughputBy(load, func(r *Row) float64 { return r.Throughput })
	case "worst_throughput":
		return throughputBy(worstLoad, func(r *Row) float64 { return r.WorstThroughput })
	case "max_channel_load":
		return func(value float64, row *Row, from, to *view) float64 {
			return value * ratio(load(to, row), load(from, row))
		}
	case "cost":
		return cost
	case "cost_per_endpoint":
		return func(_ float64, row *Row, from, to *view) float64 {
			return cost(0, row, from, to) / float64(to.counts.Endpoints)
		}
	case "cost_links":
		return linksCost
	}
	estimate := estimates[kindOf(column)]
	if estimate == nil {
		return stepScaling(column)
	}
	return func(value float64, _ *Row, from, to *view) float64 {
		// A count of 0 says little about the next shape's, unless the estimate is 0 too.
		return (value + epsilon) * ratio(estimate(to), estimate(from))
	}
}

// estimates holds, by column, a number that the figure is about proportional to.
var estimates = map[string]func(*view) float64{
	"routers":              func(v *view) float64 { return float64(v.counts.Routers) },
	"endpoints":            func(v *view) float64 { return float64(v.counts.Endpoints) },
	"endpoints_per_router": func(v *view) float64 { return float64(v.counts.EndpointsPerRouter) },
	"links":                func(v *view) float64 { return float64(v.counts.Links) },
	"ports":                func(v *view) float64 { return float64(v.counts.Ports) },
	"radix":                func(v *view) float64 { return float64(v.counts.Radix) },
	"degree_min":           func(v *view) float64 { return float64(v.counts.DegreeMin) },
	"degree_max":           func(v *view) float64 { return float64(v.counts.DegreeMax) },
	"diameter":             func(v *view) float64 { return v.diameter },
	"mean_distance":        func(v *view) float64 { return v.hops },
	"bisection_lower":      bisection,
	"bisection_ratio":      func(v *view) float64 { return 1 / (v.halving + epsilon) },
	"wire_length_m":        func(v *view) float64 { return v.metres },
	"max_wire_m":           func(v *view) float64 { return v.longest },
	"tile_edge_wires":      func(v *view) float64 { return v.metres / float64(v.counts.Endpoints) },
	"cables_copper":        func(v *view) float64 { return v.copper },
	"cables_optical":       func(v *view) float64 { return v.optical },
	"cost_routers":         func(v *view) float64 { return v.routers },
	"power_w":              func(v *view) float64 { return v.watts },
	"latency_ns":           latency,
}

func ratio(to, from float64) float64 { return (to + epsilon) / (from + epsilon) }

func bisection(v *view) float64 { return float64(v.counts.Endpoints) / (v.halving + epsilon) }

func latency(v *view) float64 {
	const endpointCycles = 2
	router := v.timing.RouterCycles
	return float64(v.hops*(router+v.meanCycles)) + router + endpointCycles + float64(v.timing.PacketFlits)
}

// cost scales routers, buffers and links each on their own.
func cost(_ float64, row *Row, from, to *view) float64 {
	routers := float64(row.CostRouters * ratio(to.routers, from.routers))
	buffers := float64(row.CostBuffers * ratio(float64(to.counts.Ports), float64(from.counts.Ports)))
	return routers + buffers + linksCost(row.CostLinks, row, from, to)
}

func linksCost(value float64, _ *Row, from, to *view) float64 {
	between := max(0, value-from.endpointLinks)
	return to.endpointLinks + float64((between+epsilon)*ratio(to.links, from.links))
}

// uniformLoad doubles where every packet makes a detour.
func uniformLoad(v *view, row *Row) float64 {
	if row.Direct {
		return v.uniform
	}
	return 2 * v.uniform
}

// worstLoad is at most twice the uniform load where packets may make a detour.
func worstLoad(v *view, row *Row) float64 {
	switch {
	case !row.Detours:
		return v.worst
	case row.Direct:
		return min(v.worst, 2*v.uniform)
	}
	return 2 * v.uniform
}

// throughputBy scales a share of a link's rate, which the endpoints' own links hold to 1.
// Buffers may limit a long link, and the busiest may be the longest or a usual one: the better guess counts.
func throughputBy(load func(*view, *Row) float64, share func(*Row) float64) scaling {
	estimate := func(v *view, row *Row, cycles float64) float64 {
		roundTrip := v.timing.RouterCycles + float64(2*cycles)
		capacity := min(1, float64(row.VCs)*float64(row.BufferFlits)/roundTrip)
		return capacity / (load(v, row) + epsilon)
	}
	return func(value float64, row *Row, from, to *view) float64 {
		byLongest := estimate(to, row, to.slowestCycles) / min(1, estimate(from, row, from.slowestCycles))
		byUsual := estimate(to, row, to.meanCycles) / min(1, estimate(from, row, from.meanCycles))
		return value * min(max(byLongest, byUsual), 1/share(row))
	}
}
