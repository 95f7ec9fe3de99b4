package explorer

import (
	"fmt"
	"slices"
	"strings"

	"toposweep/internal/flitsim"
	"toposweep/internal/graph"
	"toposweep/internal/study"
	"toposweep/internal/timing"
	"toposweep/internal/work"
)

// These start the last note of a candidate without simulated figures: one that
// was not chosen, one that the simulator refused, and one that failed or did not fit.
const (
	notChosenNote = "not simulated: "
	refusedNote   = "cannot be simulated: "
	abandonedNote = "the simulation did not finish: "
)

// simulated reports whether the simulation stage has dealt with the row.
func (r *Result) simulated() bool {
	return r.SimThroughput != nil || strings.Contains(orZero(r.Notes), refusedNote) || strings.Contains(orZero(r.Notes), abandonedNote)
}

// retrySimulations gives the abandoned ones a second attempt, since there may be more memory now.
func retrySimulations(rows []Result) {
	for i := range rows {
		if strings.Contains(orZero(rows[i].Notes), abandonedNote) {
			rows[i].forgetSimulation()
		}
	}
}

func (r *Result) forgetSimulation() {
	r.SimThroughput, r.SimThroughputGbps, r.SimLatencyNs = nil, nil, nil
	for _, start := range []string{notChosenNote, refusedNote, abandonedNote} {
		if notes, _, found := strings.Cut(orZero(r.Notes), start); found {
			r.Notes = orNull(strings.TrimSuffix(notes, noteSeparator))
		}
	}
}

// chooseSimulations gives, by id, each candidate's reason for not being simulated,
// or "" if it is to be. The fronts that decide this take calculated figures for simulated ones.
func (p *Plan) chooseSimulations(rows []Result) (map[string]string, error) {
	if p.sweep.Simulate == nil {
		return nil, nil
	}
	rows = slices.Clone(rows)
	for i := range rows {
		r := &rows[i]
		r.forgetSimulation()
		r.SimThroughput, r.SimThroughputGbps, r.SimLatencyNs = r.Throughput, r.ThroughputGbps, r.LatencyNs
	}
	fronts, err := Rank(rows, CriteriaOf(&p.sweep))
	reasons := map[string]string{}
	for _, front := range fronts {
		near := map[string]bool{p.baseline: true}
		for _, r := range front.nearBest(p.sweep.Simulate.Margin) {
			near[r.Topology] = true
		}
		for _, r := range front.Rows {
			switch limit := p.sweep.Simulate.MaxRouters; {
			case r.ExcludedBy != nil:
			case *r.Routers > int64(limit):
				reasons[r.ID] = fmt.Sprintf("%d routers are past max_routers = %d", *r.Routers, limit)
			case !near[r.Topology]:
				reasons[r.ID] = "by the calculated figures, its shape is far behind the front"
			default:
				reasons[r.ID] = ""
			}
		}
	}
	return reasons, err
}

// keepChosenSimulations makes the rows the same whatever an earlier sweep in the folder chose to simulate.
func (p *Plan) keepChosenSimulations(rows []Result) error {
	reasons, err := p.chooseSimulations(rows)
	for i := range rows {
		r := &rows[i]
		if reason, candidate := reasons[r.ID]; !candidate || reason != "" {
			if r.forgetSimulation(); candidate {
				r.note(notChosenNote + reason)
			}
		}
	}
	return err
}

// simulationTasks has a task for each shape, routing, VC count and depth.
func (p *Plan) simulationTasks(l *ledger) ([]*task, error) {
	reasons, err := p.chooseSimulations(l.assemble())
	if err != nil {
		return nil, err
	}
	type key struct {
		routing          string
		vcs, bufferFlits int
	}
	var tasks []*task
	for _, j := range p.jobs {
		batches := map[key]*simulation{}
		for d, row := range l.rowsOf(j) {
			if reason, candidate := reasons[row.ID]; !candidate || reason != "" {
				continue
			}
			d.vcs = int(*row.VCs)
			k := key{d.routing.Name(), d.vcs, d.bufferFlits}
			if batches[k] == nil {
				batches[k] = p.newSimulation(j, d, row)
				tasks = append(tasks, &batches[k].task)
			}
			if s := batches[k]; !row.simulated() {
				s.designs, s.rows = append(s.designs, d), append(s.rows, *row)
				s.missing++
			}
		}
	}
	return tasks, nil
}

// simulation is the rows of one design, for all sizes, variants and scenarios.
type simulation struct {
	task
	conditions *conditions
	job        *job
	designs    []design
	rows       []Result
}

func (p *Plan) newSimulation(j *job, d design, row *Result) *simulation {
	// A search takes about this long for each flit-hop that the network carries in a cycle at saturation.
	const operationsPerFlow = 2e6
	s := &simulation{conditions: p.conditions, job: j}
	s.operations = operationsPerFlow * (1 + float64(*row.Endpoints)*orZero(row.Throughput)*(1+orZero(row.MeanHops)))
	s.memory = study.SimulationMemory(graph.BlueprintOf(j.shape), study.Router(d.variant.technology, d.vcs, d.bufferFlits))
	s.run, s.abandon = s.simulate, s.leaveOut
	return s
}

func (s *simulation) leaveOut(_, reason string) []Result {
	for i := range s.rows {
		s.rows[i].forgetSimulation()
		s.rows[i].note(abandonedNote + reason)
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
		row.forgetSimulation()
		config, err := built.Simulation(study.Router(technology, d.vcs, d.bufferFlits), technology, route, s.conditions.patterns[0])
		if err != nil {
			return nil, err
		}
		config.MinVCs = int(orZero(row.MinVCs))
		delays := digest(config.PacketFlits, config.Switching, config.RouterCycles, config.EndpointCycles, config.LinkCycles)
		limit, known := limits[delays]
		if !known {
			if limit, err = flitsim.Saturation(b, config); work.IsDeclined(err) {
				row.note(refusedNote + err.Error())
				continue
			} else if err != nil {
				return nil, err
			}
			limits[delays] = limit
		}
		if limit.Deadlock != nil {
			row.note(refusedNote + "it deadlocked, against its proof; please report this")
			continue
		}
		row.SimThroughput, row.SimThroughputGbps = figure(limit.Load), figure(limit.Load*technology.LinkGbps())
		row.SimLatencyNs = figure(limit.Latency * timing.Of(technology).CycleNs)
	}
	return s.rows, nil
}
