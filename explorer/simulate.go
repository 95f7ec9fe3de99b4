package explorer

import (
	"fmt"
	"math"

	"toposweep/internal/flitsim"
	"toposweep/internal/graph"
	"toposweep/internal/study"
	"toposweep/internal/timing"
	"toposweep/internal/work"
	"toposweep/sweeps"
)

// simulating finds the saturation load of the shapes on or near the fronts.
var simulating = refinement{
	name:  "simulating",
	table: "[simulate]",
	asked: func(s *sweeps.Sweep) bool { return s.Simulate != nil },
	fills: "simulated",
	state: func(r *Result) (status, reason **string) { return &r.SimStatus, &r.SimReason },
	standIn: func(r *Result) {
		r.SimThroughput, r.SimThroughputGbps, r.SimLatencyNs = r.Throughput, r.ThroughputGbps, r.LatencyNs
		r.SimTransactionsPerUs = r.TransactionsPerUs
	},
	picks:      pickSimulations,
	tasks:      simulationTasks,
	operations: forecastSimulations,
}

func pickSimulations(p *Plan, front *Front) func(*Result) string {
	near := map[string]bool{p.baseline: true}
	for _, r := range front.nearBest(p.sweep.Simulate.Margin) {
		near[r.Topology] = true
	}
	shortlisted := map[string]bool{}
	for _, r := range front.Shortlist {
		shortlisted[r.Topology] = true
	}
	return func(r *Result) string {
		switch limit := p.sweep.Simulate.MaxRouters; {
		case *r.Routers > int64(limit):
			return fmt.Sprintf("not simulated: %d routers are past max_routers = %d", *r.Routers, limit)
		case !near[r.Topology]:
			return "not simulated: by the calculated figures, its shape is far behind the front"
		case p.jobNamed[r.Topology].searched && !shortlisted[r.Topology]:
			// A search crowds the front with shapes that differ little.
			return "not simulated: by the calculated figures, a shape on the shortlist stands for it"
		}
		return ""
	}
}

// operationsPerFlow is what finding the saturation takes for each flit-hop that the network then carries in a cycle.
const operationsPerFlow = 1e6

func forecastSimulations(p *Plan, j *job) (operations float64) {
	// busyShare is about the share of the channels that are busy at saturation.
	const busyShare = 0.5
	counts := graph.BlueprintOf(j.shape).Counts
	if counts.Routers > int64(p.sweep.Simulate.MaxRouters) {
		return 0
	}
	flow := busyShare * math.Min(float64(counts.Channels), 10*float64(counts.Endpoints))
	return operationsPerFlow * (1 + flow) * float64(len(j.routings)*p.buffersPerRouting())
}

// simulationTasks has a task for each routing, VC count and depth.
func simulationTasks(f *refinement, p *Plan, j *job, picks []picked) []*task {
	type key struct {
		routing          string
		vcs, bufferFlits int
	}
	var tasks []*task
	batches := map[key]*simulation{}
	for _, pick := range picks {
		k := key{pick.routing.Name(), pick.vcs, pick.bufferFlits}
		if batches[k] == nil {
			batches[k] = newSimulation(f, p, j, pick)
			tasks = append(tasks, &batches[k].task)
		}
		if pick.pending {
			s := batches[k]
			s.designs = append(s.designs, pick.design)
			s.rows = append(s.rows, pick.row)
			s.missing++
		}
	}
	return tasks
}

// simulation is the rows of one design, for all sizes, variants and scenarios.
type simulation struct {
	task
	stage      *refinement
	conditions *conditions
	job        *job
	designs    []design
	rows       []Result
}

func newSimulation(f *refinement, p *Plan, j *job, first picked) *simulation {
	s := &simulation{stage: f, conditions: p.conditions, job: j}
	row := &first.row
	s.operations = operationsPerFlow * (1 + float64(*row.Endpoints)*orZero(row.Throughput)*(1+orZero(row.MeanHops)))
	s.memory = study.SimulationMemory(graph.BlueprintOf(j.shape), study.Router(first.variant.technology, &graph.BlueprintOf(j.shape).Traits, p.conditions.protocol, first.vcs, first.bufferFlits))
	s.run, s.abandon = s.simulate, s.giveUp
	return s
}

func (s *simulation) giveUp(_, reason string) []Result {
	for i := range s.rows {
		s.stage.leaveOut(&s.rows[i], statusAbandoned, "the simulation did not finish: "+reason)
	}
	return s.rows
}

func (s *simulation) simulate(b work.Budget) ([]Result, error) {
	built, err := study.Build(b, s.job.shape)
	if err != nil {
		return nil, err
	}
	route, err := s.designs[0].routing.For(s.designs[0].vcs).New(b, built.Graph)
	if err != nil {
		return nil, err
	}
	// Variants that differ only in prices have the same timing, and share a search.
	limits := map[string]flitsim.Limit{}
	for i, d := range s.designs {
		technology, row := d.variant.technology, &s.rows[i]
		config, err := built.Simulation(study.Router(technology, &built.Graph.Traits, s.conditions.protocol, d.vcs, d.bufferFlits), technology, route, s.conditions.patternsOn(d.variant)[0])
		if work.IsDeclined(err) {
			s.stage.leaveOut(row, statusRefused, "cannot be simulated: "+err.Error())
			continue
		} else if err != nil {
			return nil, err
		}
		config.MinVCs = int(orZero(row.MinVCs))
		delays := digest(config.Messages(), config.Switching, config.RouterCycles, config.EndpointCycles, config.LinkCycles, config.Pattern.Digest(),
			config.Pattern.DomainOn(built.Graph))
		limit, known := limits[delays]
		if !known {
			if limit, err = flitsim.Saturation(b, config); work.IsDeclined(err) {
				s.stage.leaveOut(row, statusRefused, "cannot be simulated: "+err.Error())
				continue
			} else if err != nil {
				return nil, err
			}
			limits[delays] = limit
		}
		if limit.Deadlock != nil {
			s.stage.leaveOut(row, statusRefused, "cannot be simulated: it deadlocked, against its proof; please report this")
			continue
		}
		s.stage.finish(row)
		row.SimThroughput, row.SimThroughputGbps = figure(limit.Load), figure(limit.Load*s.job.gbps(d.variant))
		row.SimTransactionsPerUs = d.transactionsPerUs(row.SimThroughputGbps)
		row.SimLatencyNs = figure(limit.Latency * timing.Of(technology).On(&built.Graph.Traits).CycleNs)
	}
	return s.rows, nil
}
