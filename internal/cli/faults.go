package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"toposweep/internal/faults"
	"toposweep/internal/graph"
	"toposweep/internal/input"
	"toposweep/internal/machine"
	"toposweep/internal/plots"
	"toposweep/internal/study"
	"toposweep/internal/work"
	"toposweep/topology"
)

func init() { commands = append(commands, faultsCommand) }

type faultsFlags struct {
	designFlags
	links, routers []float64
	trials, worst  int
	plot           string
	json           bool
}

// The kinds of damage.
const (
	ofLinks   = "links"
	ofRouters = "routers"
)

func faultsCommand() *cobra.Command {
	f := faultsFlags{trials: 100}
	cmd := &cobra.Command{
		Use:   "faults TOPOLOGY",
		Short: "Remove links or routers at random, and see what is left",
		Long: `Remove a share of the links or of the routers in seeded trials, and report the share of trials in which
all remaining endpoints stay connected, and the diameter and throughput in those. Also name the single
links and routers whose loss hurts most.`,
		Example: `  toposweep faults torus:dims=8x8 --links 0.01,0.02,0.05
  toposweep faults dragonfly:a=8,h=4,p=4 --routers 0.01,0.05 --trials 30 -o faults.svg
  toposweep faults fabric.ibnetdiscover --worst 10 --json`,
		Args: cobra.ExactArgs(1),
		RunE: f.run,
	}
	f.register(cmd)
	flags := cmd.Flags()
	flags.Float64SliceVar(&f.links, ofLinks, nil, "the `shares` of the links to remove (default without --routers: 0.01,0.02,0.05)")
	flags.Float64SliceVar(&f.routers, ofRouters, nil, "the `shares` of the routers to remove, with their links and endpoints")
	flags.Lookup(ofLinks).DefValue, flags.Lookup(ofRouters).DefValue = "", "" // or the help says "(default [])"
	flags.Func("trials", "the `number` of trials for each share (default 100)", positive(&f.trials))
	flags.IntVar(&f.worst, "worst", 5, "name this `number` of single links and of single routers; 0 skips them")
	flags.StringVarP(&f.plot, "output", "o", "", "plot the curves in this `file`: .svg, .png or .pdf")
	flags.BoolVar(&f.json, "json", false, "print one object")
	return cmd
}

func (f *faultsFlags) run(cmd *cobra.Command, args []string) error {
	if err := f.check(); err != nil {
		return err
	}
	if f.links == nil && f.routers == nil {
		f.links = []float64{0.01, 0.02, 0.05}
	}
	design, err := f.design(cmd, args[0])
	if err != nil {
		return err
	}
	experiment, err := f.experiment(cmd, design)
	if err != nil {
		return err
	}
	report, err := f.measure(design, experiment)
	if work.IsDeclined(err) {
		return input.Errorf("%s: %v", design.Shape, err)
	}
	if err != nil {
		return err
	}
	if !f.json {
		report.print(cmd.OutOrStdout())
	} else if err := printJSON(cmd.OutOrStdout(), report); err != nil {
		return err
	}
	if f.plot == "" {
		return nil
	}
	return report.figure().Save(f.plot)
}

func (f *faultsFlags) check() error {
	for _, share := range slices.Concat(f.links, f.routers) {
		if !(share >= 0 && share <= 1) {
			return input.Errorf("expected shares from 0 to 1, such as 0.01,0.05, got %g", share)
		}
	}
	if f.trials > faults.MaxTrials {
		return input.Errorf("--trials %d: expected at most %d", f.trials, faults.MaxTrials)
	}
	if f.worst < 0 {
		return input.Errorf("--worst %d: expected 0 or more", f.worst)
	}
	if f.plot == "" {
		return nil
	}
	return plots.CheckPath(f.plot)
}

func (f *faultsFlags) experiment(cmd *cobra.Command, design *study.Design) (faults.Experiment, error) {
	bp := graph.BlueprintOf(design.Shape)
	if bp.Unequal {
		return faults.Experiment{}, input.Errorf("%s: a network with unequal inputs and outputs takes no failures", bp.Name)
	}
	if bp.Copies() > 1 {
		return faults.Experiment{}, input.Errorf("%s: rail networks and planes take no failures, since their copies would no longer be alike; try one copy, without those keys", bp.Name)
	}
	built, err := design.Build()
	if err != nil {
		return faults.Experiment{}, err
	}
	budget := built.Budget
	if budget.MaxCores, err = faults.Memory(bp).Cores(machine.Memory()); err != nil {
		return faults.Experiment{}, input.Errorf("%s: %w", bp.Name, err)
	}
	spec := design.Routing.UnderDamage(&bp.Traits)
	if spec.Name() != design.Routing.Name() && f.Routing != "" && f.Routing != "usual" {
		warn(cmd, fmt.Sprintf("under damage, routing %s gives way to %s", design.Routing.Name(), spec.Name()))
	}
	return faults.Experiment{
		Budget: budget, Graph: built.Graph, Routing: spec.For(design.VCs), Traffic: design.Traffic,
		Builds: []faults.Build{{Technology: design.Technology, VCs: design.VCs, BufferFlits: design.BufferFlits}},
	}, nil
}

func (f *faultsFlags) measure(design *study.Design, e faults.Experiment) (*faultReport, error) {
	before, err := e.Undamaged()
	if err != nil {
		return nil, err
	}
	report := &faultReport{
		Topology: design.Shape.String(), Routing: e.Routing.Name(), Traffic: e.Traffic.Name(), Technology: design.Technology.Name(),
		Protocol: design.Protocol.Name(), Trials: f.trials, Seed: f.Seed, Before: leftOf(before),
		WorstLinks: []singleLoss{}, WorstRouters: []singleLoss{},
	}
	if design.VCs > 0 {
		report.VCs = &design.VCs
	}
	for _, share := range f.links {
		links := graph.Portion(share, e.Graph.Links())
		outcomes, err := e.Trials(links, 0, f.trials, f.Seed)
		if err != nil {
			return nil, err
		}
		report.Curve = append(report.Curve, report.pointOf(ofLinks, share, links, outcomes))
	}
	for _, share := range f.routers {
		routers := graph.Portion(share, int64(e.Graph.Routers()))
		outcomes, err := e.Trials(0, routers, f.trials, f.Seed)
		if err != nil {
			return nil, err
		}
		report.Curve = append(report.Curve, report.pointOf(ofRouters, share, routers, outcomes))
	}
	if f.worst == 0 || !before.Connected {
		return report, nil
	}
	links, routers, err := e.WorstLosses(f.worst)
	report.addLosses(e.Graph, links, routers)
	return report, err
}

// warnIfParted looks at a damaged two-way network that is quick to build. On others, the missing figures give the cause.
func warnIfParted(cmd *cobra.Command, shape topology.Shape) {
	const mostChannels = 1 << 22
	bp := graph.BlueprintOf(shape)
	if bp.Intact == nil || bp.OneWay || bp.Counts.Channels > mostChannels || study.MemoryOf(bp).On(1) > machine.Memory() {
		return
	}
	g, err := bp.Build()
	if err != nil {
		return // the command reports it
	}
	if endpoints, router := faults.CutOff(g); endpoints > 0 {
		warn(cmd, fmt.Sprintf("%s: the damage parts the network: it cuts off %d of %d endpoints, such as on router %s",
			bp.Name, endpoints, g.Endpoints(), g.Name(router)))
	}
}
