// Package faults asks what is left of a network after more damage: seeded trials
// that each remove a share of its links or routers, and single losses.
//
// A trial is the network with one more mask. It keeps the floor plan, so it
// costs only its distances and its load. Trials run side by side, and their
// outcomes are summed in order, so no figure depends on the cores.
package faults

import (
	"cmp"

	"toposweep/costmodel"
	"toposweep/internal/deadlock"
	"toposweep/internal/demand"
	"toposweep/internal/distance"
	"toposweep/internal/graph"
	"toposweep/internal/routing"
	"toposweep/internal/study"
	"toposweep/internal/work"
)

// MaxTrials bounds a series, whose outcomes are all kept.
const MaxTrials = 1_000_000

// Experiment is a network, with what is measured each time that it is damaged.
type Experiment struct {
	Budget work.Budget
	Graph  *graph.Graph
	// Routing must apply under damage: see routing.Spec.UnderDamage. It brings any protocol with it.
	Routing routing.Spec
	Traffic demand.Pattern
	// Each of the Builds gets a throughput from the one load.
	Builds []Build
}

// Build is what decides a channel's capacity.
type Build struct {
	Technology costmodel.Technology
	// VCs is 0 for as many as each damage needs.
	VCs, BufferFlits int
}

// Outcome is what one damage leaves.
type Outcome struct {
	// Connected says that some endpoints remain, and that each reaches all others. The rest is set only then.
	Connected     bool
	Diameter      int
	DiameterExact bool
	// Throughput has an entry for each build. It is nil if the load was declined, and Reason then says why.
	Throughput []float64
	Sampled    bool
	Adaptive   bool
	Reason     string
	// VCs are enough for a proof of freedom from deadlock. It is 0 where none was found, or sought.
	VCs int
}

// Memory estimates what an experiment needs: each core holds a damaged network of its own.
func Memory(bp *graph.Blueprint) study.Memory {
	return study.Memory{Shared: study.MemoryOf(bp).Shared, PerCore: study.MemoryOf(damaged(bp)).On(1)}
}

// Operations estimates the work of one trial.
func Operations(bp *graph.Blueprint, effort work.Effort, spec routing.Spec, pattern demand.Pattern) float64 {
	const proving = 800 // for each channel, without the intact network's shortcuts
	return study.Operations(damaged(bp), effort, []routing.Spec{spec}, []demand.Pattern{pattern}) + float64(proving*bp.Counts.Channels)
}

func damaged(bp *graph.Blueprint) *graph.Blueprint {
	return &graph.Blueprint{Name: bp.Name, Traits: bp.Damaged(), Counts: bp.Counts, Provisional: true}
}

// Trials removes so many links and routers, again and again. It draws them as a shape's seed= does: under
// seed 1 with the seeds 1, 2 and so on, and under each further one with a range of its own.
func (e Experiment) Trials(links, routers, trials int, seed uint64) (Outcomes, error) {
	first := (seed-1)*MaxTrials + 1
	return e.each(trials, true, func(trial int, damage *graph.Damage) { damage.KillAtRandom(links, routers, first+uint64(trial)) })
}

// Undamaged measures the network as it is, under the experiment's routing.
func (e Experiment) Undamaged() (Outcome, error) {
	return e.measure(e.apply(graph.NewDamage(e.Graph)), false)
}

func (e Experiment) each(count int, prove bool, mark func(item int, damage *graph.Damage)) (Outcomes, error) {
	outcomes, failures := make(Outcomes, count), make([]error, count)
	err := work.For(e.Budget, count, func(item int) {
		damage := graph.NewDamage(e.Graph)
		mark(item, damage)
		outcomes[item], failures[item] = e.measure(e.apply(damage), prove)
	})
	for _, failure := range failures {
		if failure != nil {
			return nil, failure
		}
	}
	return outcomes, err
}

func (e Experiment) measure(g *graph.Graph, prove bool) (Outcome, error) {
	if g.Endpoints() == 0 {
		return Outcome{}, nil
	}
	found, err := distance.Measure(e.Budget, g)
	if err != nil || !found.Connected {
		return Outcome{}, err
	}
	outcome := Outcome{Connected: true, Diameter: found.Diameter, DiameterExact: found.DiameterExact}
	if prove || e.Builds[0].VCs == 0 {
		if outcome.VCs, err = e.safeVCs(g); err != nil {
			return outcome, err
		}
	}
	left := study.Of(e.Budget, g)
	loads, adaptive, err := e.loads(left)
	if work.IsDeclined(err) {
		outcome.Reason = err.Error()
		return outcome, nil
	}
	if err != nil {
		return outcome, err
	}
	outcome.Adaptive = adaptive
	chain := e.Routing.Protocol()
	for _, build := range e.Builds {
		wires, err := left.Wires(build.Technology)
		if err != nil {
			return outcome, err
		}
		port := study.Port{
			VCs: cmp.Or(build.VCs, outcome.VCs, chain.Kinds()), BufferFlits: build.BufferFlits,
			Chain: chain, Messages: study.Messages(chain, build.Technology),
		}
		load := left.Sum(loads, port.Messages)
		outcome.Sampled = !load.Exact
		outcome.Throughput = append(outcome.Throughput, loads.On(wires, load).Throughput(port))
	}
	return outcome, nil
}

// safeVCs spends little on showing that fewer would do, unless a quick check proves nothing at all.
func (e Experiment) safeVCs(g *graph.Graph) (vcs int, err error) {
	r, err := e.Routing.New(e.Budget, g)
	if err == nil {
		quick := e.Budget
		quick.Effort = min(quick.Effort, work.Quick)
		vcs, _, err = deadlock.NewChecker(quick, g, r).MinVCs()
		if work.IsDeclined(err) {
			vcs, _, err = deadlock.NewChecker(e.Budget, g, r).MinVCs()
		}
	}
	if work.IsDeclined(err) {
		return 0, nil
	}
	return vcs * e.Routing.Protocol().Kinds(), err
}

// apply keeps the numbers of the experiment's network, so that a traffic file means the same in every trial.
func (e Experiment) apply(damage *graph.Damage) *graph.Graph {
	g := damage.Apply()
	g.Mask.KeepsNumbers = e.Graph.Endpoints() == e.Graph.Whole().Endpoints() || e.Graph.Mask.KeepsNumbers
	return g
}

func (e Experiment) loads(left *study.Study) (loads study.Loads, adaptive bool, err error) {
	if g := left.Graph; e.Traffic.IsMatrix() && !g.Mask.KeepsNumbers && g.Endpoints() < e.Graph.Endpoints() {
		return nil, false, work.Decline("fail_routers has renumbered the endpoints of the traffic file already; list those routers in dead=FILE")
	}
	r, err := e.Routing.New(e.Budget, left.Graph)
	if err != nil {
		return nil, false, err
	}
	loads, err = left.Loads(r, e.Traffic, e.Routing.Protocol().Kinds())
	return loads, routing.Adapts(left.Graph, r), err
}
