package cli

import (
	"cmp"
	"strings"

	"github.com/spf13/cobra"

	"toposweep/internal/flitsim"
	"toposweep/internal/graph"
	"toposweep/internal/input"
	"toposweep/internal/machine"
	"toposweep/internal/plots"
	"toposweep/internal/study"
)

func init() { commands = append(commands, simulateCommand) }

type simulateFlags struct {
	designFlags
	routerFlags
	loads         []float64
	cycles        int
	plot          string
	recover, json bool
}

// routerFlags replace the technology's choices in a simulation.
type routerFlags struct {
	packetFlits int
	switching   string
}

func (f *routerFlags) registerRouter(cmd *cobra.Command) {
	cmd.Flags().Func("packet-flits", "a packet's length in `flits` (default: the technology's)", positive(&f.packetFlits))
	cmd.Flags().StringVar(&f.switching, "switching", "", "wormhole, cut-through or store-and-forward (default: the technology's)")
	completeFlag(cmd, "switching", string(flitsim.Wormhole), string(flitsim.CutThrough), string(flitsim.StoreAndForward))
}

func simulateCommand() *cobra.Command {
	var f simulateFlags
	cmd := &cobra.Command{
		Use:   "simulate TOPOLOGY",
		Short: "Simulate a design flit by flit: latency against load, and saturation",
		Long: `Simulate a design flit by flit, with credits, input queues and virtual channels.

Without --load, search for saturation: the highest load whose mean latency is within three times
that at low load. Loads are in flits per endpoint and cycle, and a cycle is one flit's time on a link.
Under a protocol, a load counts the flits of requests and of their answers together.`,
		Example: `  toposweep simulate torus:dims=8x8 --technology unit --vcs 4 -o latency.svg
  toposweep simulate dragonfly:p=2,a=4,h=2 --routing ugal --traffic shift --load 0.1,0.2,0.3
  toposweep simulate torus:dims=8x8 --technology unit --vcs 1 --load 0.3 --recover
  toposweep simulate mesh:dims=8x8 --technology onchip --protocol request-reply:request=1,reply=5`,
		Args: cobra.ExactArgs(1),
		RunE: f.run,
	}
	f.register(cmd)
	flags := cmd.Flags()
	flags.Float64SliceVar(&f.loads, "load", nil, "simulate these `loads`, such as 0.1,0.2, and do not search for saturation")
	flags.Lookup("load").DefValue = "" // or the help says "(default [])"
	f.registerRouter(cmd)
	flags.Func("cycles", "measure each load for this `number` of cycles, after half as many of warm-up (default: 6000, or more if needed)", positive(&f.cycles))
	flags.BoolVar(&f.recover, "recover", false, "break each deadlock by dropping one of its packets and sending it again")
	flags.StringVarP(&f.plot, "output", "o", "", "plot latency against load in this `file`: .svg, .png or .pdf")
	flags.BoolVar(&f.json, "json", false, "print one object")
	return cmd
}

func (f *simulateFlags) run(cmd *cobra.Command, args []string) error {
	if err := f.check(); err != nil {
		return err
	}
	design, err := f.design(cmd, args[0])
	if err != nil {
		return err
	}
	built, config, err := f.configure(design)
	if err != nil {
		return err
	}
	config.Cycles, config.Recover = f.cycles, f.recover
	var limit flitsim.Limit
	var points []flitsim.Point
	if len(f.loads) > 0 {
		points, err = flitsim.Curve(built.Budget, config, f.loads)
	} else {
		limit, points, err = flitsim.Survey(built.Budget, config)
	}
	if err != nil {
		return err
	}
	result := newSimulated(design, config, limit, points)
	if err := result.addMatrix(built, design, config); err != nil {
		return err
	}
	if !f.json {
		result.print(cmd.OutOrStdout())
	} else if err := printJSON(cmd.OutOrStdout(), result); err != nil {
		return err
	}
	if f.plot == "" {
		return nil
	}
	return plots.Latency{Title: result.title(), Points: points, Saturation: limit.Load}.Save(f.plot)
}

func (f *simulateFlags) check() error {
	for _, load := range f.loads {
		if err := flitsim.CheckLoad(load); err != nil {
			return err
		}
	}
	if f.plot == "" {
		return nil
	}
	return plots.CheckPath(f.plot)
}

// configure builds the network, unless its counts already show that it cannot be simulated.
func (f *routerFlags) configure(d *study.Design) (*study.Study, flitsim.Config, error) {
	bp := graph.BlueprintOf(d.Shape)
	config := study.Router(d.Technology, &bp.Traits, d.Protocol, max(1, d.VCs), d.BufferFlits)
	config.PacketFlits = cmp.Or(f.packetFlits, config.PacketFlits)
	config.Switching = cmp.Or(flitsim.Switching(strings.ToLower(f.switching)), config.Switching)
	if err := cmp.Or(study.CheckSimulation(&bp.Traits), config.Check(bp.Held().Counts)); err != nil {
		return nil, config, err
	}
	built, err := d.Build()
	if err != nil {
		return nil, config, err
	}
	route, err := built.Route(d.Routing)
	if err != nil {
		return nil, config, err
	}
	if config.VCs, config.MinVCs, err = route.VCs(d.VCs); err != nil {
		return nil, config, err
	}
	if config, err = built.Simulation(config, d.Technology, route.Routing, d.Traffic); err != nil {
		return nil, config, err
	}
	if built.Budget.MaxCores, err = study.SimulationMemory(built.Blueprint, config).Cores(machine.Memory()); err != nil {
		return nil, config, input.Errorf("%s is too large to simulate: %w", d.Shape, err)
	}
	return built, config, nil
}
