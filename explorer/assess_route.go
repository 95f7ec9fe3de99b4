package explorer

import (
	"fmt"

	"toposweep/costmodel"
	"toposweep/internal/deadlock"
	"toposweep/internal/demand"
	"toposweep/internal/routing"
	"toposweep/internal/study"
	"toposweep/internal/traffic"
)

// routed is an assessment under one routing.
type routed struct {
	*assessment
	// row has the figures that do not depend on VCs, buffers or the technology.
	row Result
	// patterns are the sweep's, on the floor plan of these designs.
	patterns []demand.Pattern
	// application is nil unless the traffic has a unit.
	application *application
	// rough says that the traffic's load does not tell which channel carries what.
	rough bool
	// route is nil where the network was not routed.
	route    *study.Route
	verdicts map[int]deadlock.ChainVerdict
	// flows holds those of the patterns that were measured. covered marks the stress patterns that worstCase answers for.
	flows     map[flowKey]study.Flows
	covered   map[int]bool
	worstCase func() (*study.WorstCase, error)
	latencies *study.Latencies
}

// flowKey is a variant, and an index into the patterns.
type flowKey struct {
	variant *variant
	pattern int
}

func (a *assessment) route(shared Result, designs []design) (*routed, error) {
	r := &routed{assessment: a, row: shared, verdicts: map[int]deadlock.ChainVerdict{}, flows: map[flowKey]study.Flows{}, covered: map[int]bool{}}
	r.patterns = a.patternsOn(designs[0].variant)
	if a.study == nil || !a.only.has("deadlock", "load", "cost") {
		return r, nil
	}
	route, err := a.study.Route(designs[0].routing.For(designs[0].vcs))
	if err != nil {
		return r, r.row.noteDeclined("routing", err)
	}
	r.route = route
	if part, bypasses := route.Routing.(*routing.Bypassing); bypasses && a.study.Graph.Mask != nil {
		r.row.note(fmt.Sprintf("dor-detour switches off no healthy router, and reaches %d in pockets", len(part.Plan.Pockets)))
	}
	r.worstCase = a.worstCaseOf(route.Routing, r.patterns[0].DomainOn(a.study.Graph))
	r.latencies = a.study.Latencies(route.Routing, r.patterns[0])
	// Only a single design picks groups, and it needs no proof if it names its VCs.
	if a.only.has("deadlock") || designs[0].vcs == 0 {
		vcs, exact, err := route.Checker.MinVCs()
		if err == nil {
			r.row.MinVCs, r.row.MinVCsExact = new(int64(vcs)), &exact
		} else if err := r.row.noteDeclined("min_vcs", err); err != nil {
			return nil, err
		}
	}
	if a.only.has("load", "cost") {
		r.row.note(domainCaveats(a.study.Graph, designs[0].variant.technology)...)
		return r, r.carryPatterns(designs)
	}
	return r, nil
}

// carryPatterns holds one pattern's load at a time, since it has a number for every channel.
func (r *routed) carryPatterns(designs []design) error {
	for i, pattern := range r.patterns {
		if i > 0 && !r.only.has("load") {
			break
		}
		measuring := r.study
		if i > 0 {
			covered, outweighed, err := r.covers(pattern)
			if err != nil {
				return r.row.noteDeclined("worst_throughput, for lack of "+demand.Adversary.Name(), err)
			}
			if covered {
				r.covered[i] = true
				continue
			}
			if outweighed {
				measuring = r.study.Sparing()
			}
		}
		loads, err := measuring.Loads(r.route.Routing, pattern, r.protocol.Kinds())
		if err != nil {
			if i == 0 {
				return r.row.noteDeclined("load, throughput or latency", err)
			}
			if r.leavesOut(i, err) {
				continue
			}
			return r.row.noteDeclined("worst_throughput, for lack of "+pattern.Name(), err)
		}
		load := r.study.Sum(loads, designs[0].variant.messages)
		if i == 0 && r.only.has("load") {
			r.row.MeanHops, r.row.MaxChannelLoad, r.row.LoadMethod = figure(load.MeanHops), figure(load.Max), new(load.Method)
			r.row.LoadError, r.rough = figure(load.Error), load.Rough
			r.addChannels(&r.row, load)
			r.row.Adaptive = new(routing.Adapts(r.study.Graph, r.route.Routing))
			if *r.row.Adaptive {
				r.row.note(routing.AdaptiveCaveat)
			}
			if err := r.keepApplication(loads, load); err != nil {
				return err
			}
		} else if !load.Exact {
			r.row.note(fmt.Sprintf("the load under %s is sampled, to within %.1f%%", pattern.Name(), 100*load.Error))
		}
		if err := r.carry(loads, load, i, designs); err != nil {
			return err
		}
	}
	return nil
}

func (r *routed) carry(loads study.Loads, sum *traffic.Load, pattern int, designs []design) error {
	for _, d := range designs {
		key := flowKey{d.variant, pattern}
		if _, known := r.flows[key]; known {
			continue
		}
		wires, err := r.study.Wires(d.variant.technology)
		if err != nil {
			return r.row.noteDeclined("floor plan", err)
		}
		r.flows[key] = loads.On(wires, sum)
	}
	return nil
}

// complete returns the row of one design.
func (r *routed) complete(d design) (Result, error) {
	row := r.row
	d.label(&row, r.conditions)
	row.Fingerprint = new(d.fingerprint(r.job, r.conditions))
	technology := d.variant.technology
	row.LinkBits, row.LinkGbps = new(int64(technology.LinkBits())), figure(r.job.gbps(d.variant))
	if r.route != nil && r.only.has("deadlock") {
		if err := r.addVerdict(&row, d.vcs); err != nil {
			return row, err
		}
	}
	if err := r.addFlows(&row, d); err != nil {
		return row, err
	}
	if err := r.addFit(&row, d); err != nil {
		return row, err
	}
	if r.study != nil && r.only.has("cost") {
		bill, err := d.variant.priced.Price(r.study.Budget.Context, r.study.Network, d.vcs, d.bufferFlits)
		if err == nil {
			row.setBill(bill, technology.CostUnit())
		} else if err := row.noteDeclined("floor plan", err); err != nil {
			return row, err
		}
	}
	if err := r.addStep(&row, d); err != nil {
		return row, err
	}
	if r.job.overLimit != "" {
		row.reject(StatusSkipped, r.job.overLimit)
	}
	return row, nil
}

func (r *routed) addVerdict(row *Result, vcs int) error {
	verdict, known := r.verdicts[vcs]
	if !known {
		var err error
		if verdict, err = r.route.Checker.Verdict(vcs); err != nil {
			return row.noteDeclined("deadlock verdict", err)
		}
		r.verdicts[vcs] = verdict
	}
	row.Deadlock, row.DeadlockMethod = new(verdict.Outcome), orNull(verdict.Method)
	if verdict.Outcome == deadlock.Unknown {
		row.note("deadlock unknown: " + verdict.Reason)
	}
	if verdict.Outcome == deadlock.Free && r.protocol.IsNone() && r.patterns[0].IsMemory() {
		row.note("free only if a memory controller takes every request at once; under the protocol request-reply it waits until it can answer")
	}
	if verdict.Escape != nil {
		row.note("free only if a VC holds one packet at a time, as Duato's condition assumes")
	}
	return nil
}

func (r *routed) addFlows(row *Result, d design) error {
	flow, measured := r.flows[flowKey{d.variant, 0}]
	if !measured {
		return nil
	}
	if r.only.has("cost") {
		if err := r.addLatency(row, d, flow); err != nil {
			return err
		}
	}
	if !r.only.has("load") {
		return nil
	}
	throughput := flow.Throughput(d.port())
	row.Throughput, row.ThroughputGbps = figure(throughput), figure(throughput*r.job.gbps(d.variant))
	if r.rough && throughput < flow.Flow.Throughput(study.MaxVCs, study.MaxBufferFlits) {
		row.note("buffers limit some channels, whose own loads the sample does not tell, so throughput may be off by more than load_error")
	}
	classes := max(1, int(orZero(row.MinVCs))/r.protocol.Kinds())
	if crowded := flow.LimitInOneClass(d.port(), classes); crowded < throughput {
		row.note(fmt.Sprintf("throughput counts the buffers of all VCs; if a busy channel's packets keep to one class, it is %.3g", crowded))
	}
	row.TransactionsPerUs = d.transactionsPerUs(row.ThroughputGbps)
	return r.addWorst(row, d)
}

func (r *routed) addLatency(row *Result, d design, flows study.Flows) error {
	if !flows.EntersNetwork() {
		row.note("no latency: all of the traffic stays inside its domains")
		return nil
	}
	wires, err := r.study.Wires(d.variant.technology)
	if err != nil {
		return err
	}
	latency, err := r.latencies.Of(flows, wires, d.port())
	if err != nil {
		return row.noteDeclined("latency", err)
	}
	row.LatencyNs = figure(latency.Ns)
	if latency.Sampled {
		row.note(fmt.Sprintf("the stalls for credits in latency_ns are sampled, to within %.2g ns", latency.MarginNs))
	}
	if r.study.Graph.MixedRates() {
		row.note("the links have several rates, so latency_ns is an estimate")
	}
	return nil
}

func (r *Result) setBill(bill costmodel.Bill, unit string) {
	stored := func(value *float64) *float64 {
		if value == nil {
			return nil
		}
		return figure(*value)
	}
	r.WireLengthM, r.MaxWireM = figure(bill.WireLengthM), figure(bill.MaxWireM)
	r.CablesCopper, r.CablesOptical, r.BufferBits = bill.CablesCopper, bill.CablesOptical, bill.BufferBits
	r.Cost, r.CostPerEndpoint, r.CostUnit = stored(bill.Cost), stored(bill.CostPerEndpoint), &unit
	r.CostRouters, r.CostLinks, r.CostBuffers = stored(bill.CostRouters), stored(bill.CostLinks), stored(bill.CostBuffers)
	r.PowerW, r.TileEdgeWires = stored(bill.PowerW), bill.TileEdgeWires
	r.note(bill.Caveats...)
	if bill.Unbuildable != "" {
		r.reject(StatusSkipped, bill.Unbuildable)
	}
}
