package explorer

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
)

// The values of Result.Status.
const (
	StatusOK      = "ok"
	StatusSkipped = "skipped"
	StatusFailed  = "failed"
)

// Result is one row: a design and its figures. A figure that was not computed is
// nil, and Notes says why. The tags are the one table of columns: see Columns.
type Result struct {
	ID              string  `parquet:"id" group:"design" doc:"identifies the design, target size, scenario, traffic and protocol; the same on every run"`
	Topology        string  `parquet:"topology,dict" doc:"the canonical name; the bare family where it has no shape for the size"`
	Family          string  `parquet:"family,dict" doc:"the topology's family"`
	TargetEndpoints *int64  `parquet:"target_endpoints" doc:"the size that the design competes for; null for a named topology that fits none"`
	Routing         *string `parquet:"routing,dict" doc:"the routing"`
	VCs             *int64  `parquet:"vcs" better:"lower" doc:"virtual channels on each port"`
	BufferFlits     *int64  `parquet:"buffer_flits" unit:"flits" better:"lower" doc:"the depth of one VC's buffer"`
	Technology      string  `parquet:"technology,dict" doc:"the technology"`
	Settings        *string `parquet:"settings,dict" doc:"the values from [vary] or --set, as KEY=VALUE,KEY=VALUE"`
	Scenario        string  `parquet:"scenario,dict" doc:"base, or one of the sweep's scenarios"`
	Traffic         string  `parquet:"traffic,dict" doc:"the traffic pattern behind load, throughput and latency"`
	Protocol        *string `parquet:"protocol,dict" doc:"the chain of messages that endpoints answer, such as request-reply; null for none"`
	Baseline        bool    `parquet:"baseline" doc:"whether this is the sweep's baseline topology"`

	Status      string  `parquet:"status,dict" group:"outcome" doc:"ok, skipped (cannot be built) or failed"`
	Notes       *string `parquet:"notes,dict" doc:"the reason for the status, and for any figure that is null"`
	ExcludedBy  *string `parquet:"excluded_by,dict" doc:"the first rule that keeps the row from being a candidate: skipped, failed, deadlock, unproved, where, or null:COLUMN"`
	Pareto      bool    `parquet:"pareto" doc:"whether the row is on its front"`
	Shortlist   bool    `parquet:"shortlist" doc:"whether the row is among the few on its front that stand for all of it, within the tolerance"`
	Fingerprint *string `parquet:"fingerprint,dict" doc:"a digest of the files, constants, effort and seed behind the figures; null for a row that the next run tries again"`

	Routers            *int64 `parquet:"routers" group:"counts" better:"lower" doc:"routers, with or without endpoints"`
	Endpoints          *int64 `parquet:"endpoints" better:"higher" doc:"endpoints as built"`
	EndpointsPerRouter *int64 `parquet:"endpoints_per_router" doc:"the most endpoints on one router"`
	Links              *int64 `parquet:"links" better:"lower" doc:"links between routers, parallel ones included"`
	Ports              *int64 `parquet:"ports" better:"lower" doc:"ports of all routers, the endpoints' included"`
	Radix              *int64 `parquet:"radix" better:"lower" doc:"the most ports on one router"`
	DegreeMin          *int64 `parquet:"degree_min" doc:"the fewest links, in and out, on one router"`
	DegreeMax          *int64 `parquet:"degree_max" better:"lower" doc:"the most links, in and out, on one router"`

	Connected  *bool  `parquet:"connected" group:"structure" doc:"whether every endpoint reaches every other"`
	Symmetric  *bool  `parquet:"symmetric" doc:"whether the network looks the same from every router"`
	Bridges    *int64 `parquet:"bridges" better:"lower" doc:"links whose loss alone parts endpoints"`
	CutRouters *int64 `parquet:"cut_routers" better:"lower" doc:"routers whose loss alone parts other endpoints"`

	Diameter          *int64   `parquet:"diameter" group:"distance" unit:"links" better:"lower" doc:"the longest distance between two endpoints"`
	MeanDistance      *float64 `parquet:"mean_distance" unit:"links" better:"lower" doc:"the mean distance over ordered pairs of different endpoints"`
	DistanceP99       *int64   `parquet:"distance_p99" unit:"links" better:"lower" doc:"the distance within which 99% of those pairs lie"`
	DistanceMethod    *string  `parquet:"distance_method,dict" doc:"bfs, symmetry, product, formula or sampled"`
	MeanDistanceError *float64 `parquet:"mean_distance_error" unit:"links" better:"lower" doc:"half the 95% interval of mean_distance; 0 when exact"`
	DiameterExact     *bool    `parquet:"diameter_exact" doc:"false where the diameter is only a lower bound"`

	BisectionLower  *int64   `parquet:"bisection_lower" group:"bisection" unit:"links" better:"higher" doc:"a proved lower bound on the bisection width"`
	BisectionUpper  *int64   `parquet:"bisection_upper" unit:"links" better:"higher" doc:"the smallest balanced cut that was found"`
	BisectionMethod *string  `parquet:"bisection_method,dict" doc:"how the two ends were obtained"`
	BisectionGbps   *float64 `parquet:"bisection_gbps" unit:"Gb/s" better:"higher" doc:"a proved lower bound on the rate across any bisection, one way; with one rate, the lower end times it"`
	BisectionRatio  *float64 `parquet:"bisection_ratio" better:"higher" doc:"bisection_gbps over the rate of half the endpoints"`

	Deadlock       *string `parquet:"deadlock,dict" group:"deadlock" doc:"free (proved), deadlock (with a witness) or unknown"`
	DeadlockMethod *string `parquet:"deadlock_method,dict" doc:"how the verdict was reached"`
	MinVCs         *int64  `parquet:"min_vcs" better:"lower" doc:"the fewest VCs with which the routing is proved free"`
	MinVCsExact    *bool   `parquet:"min_vcs_exact" doc:"whether min_vcs is 1, or one fewer has a witness"`

	MeanHops            *float64 `parquet:"mean_hops" group:"load" unit:"links" better:"lower" doc:"the mean length of the routes that the traffic takes between different endpoints"`
	MaxChannelLoad      *float64 `parquet:"max_channel_load" better:"lower" doc:"the flow on the busiest channel, as a share of its own rate, when each endpoint offers link_gbps"`
	BusiestChannel      *string  `parquet:"busiest_channel,dict" doc:"the channel that carries max_channel_load, as FROM -> TO; the first, if several do; null where a sample does not tell"`
	LoadMethod          *string  `parquet:"load_method,dict" doc:"how the load was obtained; it has the word sampled where it is not exact"`
	LoadError           *float64 `parquet:"load_error" better:"lower" doc:"the share by which a sampled max_channel_load, throughput or latency_ns may be off; 0 when exact"`
	Throughput          *float64 `parquet:"throughput" better:"higher" doc:"the share of a link's rate that each endpoint can send, with perfect routers"`
	WorstThroughput     *float64 `parquet:"worst_throughput" better:"higher" doc:"the least throughput over the traffic and the stress patterns"`
	ThroughputGbps      *float64 `parquet:"throughput_gbps" unit:"Gb/s" better:"higher" doc:"throughput times a link's rate"`
	WorstThroughputGbps *float64 `parquet:"worst_throughput_gbps" unit:"Gb/s" better:"higher" doc:"worst_throughput times a link's rate"`
	WorstTraffic        *string  `parquet:"worst_traffic,dict" doc:"the pattern that gives worst_throughput"`
	WorstExact          *bool    `parquet:"worst_exact" doc:"whether no permutation gives less; otherwise worst_throughput is an upper bound"`
	TransactionsPerUs   *float64 `parquet:"transactions_per_us" unit:"per µs" better:"higher" doc:"the requests that each endpoint can have answered in a microsecond, at throughput; null without a protocol"`
	Adaptive            *bool    `parquet:"adaptive" doc:"whether packets pick their routes by how busy they are; the throughputs, which assume an even split, are then no ceiling"`
	Fits                *bool    `parquet:"fits" doc:"whether every link can carry the traffic, with perfect routers; null unless that is a matrix with a unit such as gbps"`
	Headroom            *float64 `parquet:"headroom" better:"higher" doc:"the factor by which all rates of such a matrix could grow before a link is full; below 1 it does not fit"`
	TightestLink        *string  `parquet:"tightest_link,dict" doc:"the link that such a matrix fills first, as FROM -> TO"`

	OptimalLoadLower *float64 `parquet:"optimal_load_lower" group:"optimal" better:"lower" doc:"a proved lower bound on max_channel_load under any routing; computed only where it is asked for"`
	OptimalLoadUpper *float64 `parquet:"optimal_load_upper" better:"lower" doc:"the max_channel_load of the best routing that was found"`

	LinkBits        *int64   `parquet:"link_bits" group:"cost" unit:"bits" doc:"the width of a link and of a flit"`
	LinkGbps        *float64 `parquet:"link_gbps" unit:"Gb/s" better:"higher" doc:"the reference rate, one way: that of a usual endpoint's link, over all its planes"`
	WireLengthM     *float64 `parquet:"wire_length_m" unit:"m" better:"lower" doc:"the length of all links between routers"`
	MaxWireM        *float64 `parquet:"max_wire_m" unit:"m" better:"lower" doc:"the longest link between routers"`
	TileEdgeWires   *int64   `parquet:"tile_edge_wires" better:"lower" doc:"the most wires that cross one edge of one tile, both ways and the endpoints' included; null where the technology has no tiles"`
	CablesCopper    *int64   `parquet:"cables_copper" better:"lower" doc:"copper cables between routers; null where the technology has no cables"`
	CablesOptical   *int64   `parquet:"cables_optical" better:"lower" doc:"optical cables between routers"`
	BufferBits      *int64   `parquet:"buffer_bits" unit:"bits" better:"lower" doc:"input ports x VCs x depth x flit width"`
	Cost            *float64 `parquet:"cost" better:"lower" doc:"cost_routers + cost_links + cost_buffers, in cost_unit"`
	CostUnit        *string  `parquet:"cost_unit,dict" doc:"what the technology counts cost in"`
	CostPerEndpoint *float64 `parquet:"cost_per_endpoint" better:"lower" doc:"cost over the endpoints as built"`
	CostRouters     *float64 `parquet:"cost_routers" better:"lower" doc:"the cost of routers, without their buffers"`
	CostLinks       *float64 `parquet:"cost_links" better:"lower" doc:"the cost of links, the endpoints' included"`
	CostBuffers     *float64 `parquet:"cost_buffers" better:"lower" doc:"the cost of buffers"`
	PowerW          *float64 `parquet:"power_w" unit:"W" better:"lower" doc:"the power of routers, links and buffers"`
	LatencyNs       *float64 `parquet:"latency_ns" unit:"ns" better:"lower" doc:"the mean latency of the traffic's packets, each alone in the network"`

	Workload           *string  `parquet:"workload,dict" group:"step" doc:"the workload whose training step is timed"`
	StepGPUs           *int64   `parquet:"step_gpus" doc:"the GPUs of its job; the other endpoints idle"`
	StepSeconds        *float64 `parquet:"step_seconds" unit:"s" better:"lower" doc:"the time of a step by a model of its flows: computing, and the communication that is not hidden"`
	StepExposedSeconds *float64 `parquet:"step_exposed_seconds" unit:"s" better:"lower" doc:"the part of step_seconds that is communication"`
	StepCost           *float64 `parquet:"step_cost" better:"lower" doc:"step_seconds times the cost of the network and of the job's GPUs, in cost_unit times seconds"`
	StepBalancing      *string  `parquet:"step_balancing,dict" doc:"spray, or ecmp with its flows; the times are then means over the hashes"`
	StepPlacement      *string  `parquet:"step_placement,dict" doc:"the order in which the ranks fill the endpoints"`
	StepPhases         *string  `parquet:"step_phases,dict" doc:"a JSON list with each phase's algorithm, seconds, exposed seconds and limiting link"`

	SimThroughput        *float64 `parquet:"sim_throughput" group:"simulated" better:"higher" doc:"the simulated saturation load, as a share of a link's rate"`
	SimThroughputGbps    *float64 `parquet:"sim_throughput_gbps" unit:"Gb/s" better:"higher" doc:"sim_throughput times a link's rate"`
	SimTransactionsPerUs *float64 `parquet:"sim_transactions_per_us" unit:"per µs" better:"higher" doc:"the requests that each endpoint can have answered in a microsecond, at sim_throughput; null without a protocol"`
	SimLatencyNs         *float64 `parquet:"sim_latency_ns" unit:"ns" better:"lower" doc:"the simulated latency at low load"`
	SimStatus            *string  `parquet:"sim_status,dict" doc:"done, passed-over (not picked for simulation), refused (the simulator cannot run it) or abandoned (tried again by the next run)"`
	SimReason            *string  `parquet:"sim_reason,dict" doc:"why sim_status is not done"`

	Survival             *float64 `parquet:"survival" group:"faults" better:"higher" doc:"the share of the fault trials in which all remaining endpoints stay connected"`
	SurvivalLow          *float64 `parquet:"survival_low" better:"higher" doc:"the lower end of the 95% interval of survival"`
	FaultDiameter        *float64 `parquet:"fault_diameter" unit:"links" better:"lower" doc:"the mean diameter of the trials that stay connected"`
	FaultThroughput      *float64 `parquet:"fault_throughput" better:"higher" doc:"the mean throughput of the trials, where one that parts the network counts 0; null if vcs is below fault_vcs"`
	FaultThroughputError *float64 `parquet:"fault_throughput_error" better:"lower" doc:"how far the 95% interval of fault_throughput reaches from it"`
	FaultThroughputGbps  *float64 `parquet:"fault_throughput_gbps" unit:"Gb/s" better:"higher" doc:"fault_throughput times a link's rate"`
	FaultRouting         *string  `parquet:"fault_routing,dict" doc:"the routing of the trials: the design's own if that goes round damage, or else the usual one"`
	FaultVCs             *int64   `parquet:"fault_vcs" better:"lower" doc:"VCs with which fault_routing is proved free in every trial that stays connected; they may be more than vcs"`
	FaultStatus          *string  `parquet:"fault_status,dict" doc:"done, passed-over (not picked for trials), refused (nothing to remove, or beyond the effort) or abandoned (tried again by the next run)"`
	FaultReason          *string  `parquet:"fault_reason,dict" doc:"why fault_status is not done, or which figures of the trials are missing or not exact"`
}

// MarshalJSON writes an object with every column as a key, in the columns' order.
func (r Result) MarshalJSON() ([]byte, error) {
	var object bytes.Buffer
	encoder := json.NewEncoder(&object)
	encoder.SetEscapeHTML(false)
	opening := `{"`
	for _, column := range columns() {
		object.WriteString(opening + column.Name + `":`)
		if err := encoder.Encode(column.Value(&r)); err != nil {
			return nil, err
		}
		opening = `,"`
	}
	return append(object.Bytes(), '}'), nil
}

const noteSeparator = "; "

// note adds to Notes what it does not say yet. It never writes through the
// pointer, which rows share.
func (r *Result) note(notes ...string) {
	for _, note := range notes {
		if r.Notes == nil {
			r.Notes = &note
		} else if !strings.Contains(*r.Notes, note) {
			r.Notes = new(*r.Notes + noteSeparator + note)
		}
	}
}

// reject gives a row a status other than ok, and puts the reason first in its notes.
func (r *Result) reject(status, reason string) {
	r.Status = status
	if r.Notes != nil {
		reason += noteSeparator + *r.Notes
	}
	r.Notes = &reason
}

// groupsOfFigures are the groups of columns that a design gets unless Design.Only picks some.
var groupsOfFigures = groups{"structure", "distance", "bisection", "deadlock", "load", "cost"}

type groups []string

func (g groups) has(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return slices.Contains(g, name) })
}
