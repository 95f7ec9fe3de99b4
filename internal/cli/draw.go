package cli

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"toposweep/internal/atomicfile"
	"toposweep/internal/graph"
	"toposweep/internal/input"
	"toposweep/internal/multistage"
	"toposweep/internal/picture"
	"toposweep/internal/review"
	"toposweep/internal/study"
	"toposweep/internal/work"
)

func init() { commands = append(commands, drawCommand) }

type drawFlags struct {
	designFlags
	path, control string
	multicast     []string
	load, cut     bool
}

func drawCommand() *cobra.Command {
	var f drawFlags
	cmd := &cobra.Command{
		Use:   "draw TOPOLOGY [FUNCTION...]",
		Short: "Draw a network on its floor plan, or with its switches set, as SVG",
		Long: `Draw a network to scale on its technology's floor plan: plain, coloured by channel load, or with its bisection cut.

A bus, a crossbar or a multistage network is drawn stage by stage, unless --technology, --set or --load
asks for its floor. With functions or --multicast, as for 'toposweep switch', its switches are set,
or the one that blocks is marked.`,
		Example: `  toposweep draw dragonfly:a=8,h=4,p=4 -o dragonfly.svg
  toposweep draw mesh:dims=8x8 --technology onchip --load --traffic transpose -o load.svg
  toposweep draw torus:dims=8x8 --technology unit --cut -o cut.svg
  toposweep draw benes:n=8 reverse -o benes.svg`,
		Args: cobra.MinimumNArgs(1),
		RunE: f.run,
	}
	f.register(cmd)
	flags := cmd.Flags()
	flags.StringVarP(&f.path, "output", "o", "", "the SVG `file` to write (default: standard output)")
	flags.BoolVar(&f.load, "load", false, "colour each link by its load under --traffic and --routing")
	flags.BoolVar(&f.cut, "cut", false, "mark the smallest bisection that is found")
	flags.StringVar(&f.control, "control", string(multistage.Unit), "how switches share signals: stage, partial or unit")
	flags.StringArrayVar(&f.multicast, "multicast", nil, "set the switches to connect `INPUT:OUTPUTS`, such as 0:1,4..7; may be repeated")
	cmd.MarkFlagsMutuallyExclusive("load", "cut")
	return cmd
}

func (f *drawFlags) run(cmd *cobra.Command, args []string) error {
	if ext := strings.ToLower(filepath.Ext(f.path)); ext != "" && ext != ".svg" {
		return input.Errorf("%s: draw writes SVG, so expected a name that ends in .svg", f.path)
	}
	changed := cmd.Flags().Changed
	if !f.load && (changed("traffic") || changed("routing")) {
		return input.Errorf("--traffic and --routing change a picture only with --load")
	}
	design, err := f.design(cmd, args[0])
	if err != nil {
		return err
	}
	onFloor := f.load || f.cut || changed("technology") || changed("set")
	switched := len(args) > 1 || changed("multicast") || changed("control")
	var svg []byte
	switch bp := graph.BlueprintOf(design.Shape); {
	case switched && onFloor:
		return input.Errorf("switches are set in a picture of stages, to which --load, --cut, --technology and --set do not apply")
	case switched || bp.Stages != nil && !onFloor:
		svg, err = f.stages(cmd, bp, args[1:])
	default:
		svg, err = f.floor(design)
	}
	if err != nil {
		return err
	}
	if f.path == "" || f.path == "-" {
		_, err = cmd.OutOrStdout().Write(svg)
		return err
	}
	return atomicfile.WriteText(f.path, string(svg))
}

func (f *drawFlags) floor(design *study.Design) ([]byte, error) {
	if err := picture.Check(graph.BlueprintOf(design.Shape)); err != nil {
		return nil, err
	}
	s, err := design.Build()
	if err != nil {
		return nil, err
	}
	wires, err := s.Wires(design.Technology)
	if err != nil {
		return nil, err
	}
	bill, err := design.Technology.Price(s.Budget.Context, s.Network, max(design.VCs, 1), design.BufferFlits)
	if err != nil {
		return nil, err
	}
	technology, counts := design.Technology.Name(), s.Graph.Count()
	for _, key := range slices.Sorted(maps.Keys(f.settings)) {
		technology += ", " + key + "=" + f.settings[key]
	}
	floor := picture.Floor{Graph: s.Graph, Plan: wires.Plan, Caption: picture.Caption{Title: s.Blueprint.Name, Lines: []string{
		fmt.Sprintf("%s, %s and %s in %s: %s of wire, the longest %s.",
			review.Count(counts.Routers, "router"), review.Count(counts.Endpoints, "endpoint"), review.Count(counts.Links, "link"),
			technology, picture.Length(bill.WireLengthM), picture.Length(bill.MaxWireM)),
	}}}
	if mask := s.Graph.Mask; mask != nil {
		floor.Lines = append(floor.Lines, fmt.Sprintf("Lost to the damage, but counted in the wire: %s and %s.",
			review.Count(int64(mask.Intact.Routers())-counts.Routers, "router"), review.Count(mask.Intact.Links()-counts.Links, "link")))
	}
	if bill.Unbuildable != "" {
		floor.Lines = append(floor.Lines, "It cannot be built: "+bill.Unbuildable+".")
	}
	if f.load {
		err = addLoad(&floor, s, design)
	} else if f.cut {
		err = addCut(&floor, s)
	}
	if work.IsDeclined(err) {
		return nil, input.Errorf("%s: %v", design.Shape, err)
	} else if err != nil {
		return nil, err
	}
	return floor.SVG(), nil
}

func addLoad(floor *picture.Floor, s *study.Study, design *study.Design) error {
	if s.Blueprint.Unequal {
		return work.Decline("its inputs and outputs differ in number, so it has no load")
	}
	route, err := design.Routing.New(s.Budget, s.Graph)
	if err != nil {
		return err
	}
	load, err := s.Load(route, design.Traffic)
	if err != nil {
		return err
	}
	line := fmt.Sprintf("Under %s traffic and %s routing, the busiest channel has a load of %s", design.Traffic.Name(), design.Routing.Name(), review.Text(load.Max))
	if !load.Exact {
		line += " (sampled)"
	}
	floor.Load, floor.Lines = load.Channel, append(floor.Lines, line+".")
	return nil
}

func addCut(floor *picture.Floor, s *study.Study) error {
	width, err := s.Bisection()
	if err != nil {
		return err
	}
	if width.Side == nil {
		return work.Decline("its bisection of %d is a convention, and not a cut that can be drawn", width.Upper)
	}
	line := "The cut has " + review.Count(width.Upper, "link")
	if s.Graph.OneWay {
		line += " in its weaker direction"
	}
	if width.Lower == width.Upper {
		line += ", and no bisection has fewer."
	} else {
		line += ", and no bisection has fewer than " + review.Text(width.Lower) + "."
	}
	floor.Side, floor.Lines = width.Side, append(floor.Lines, line)
	return nil
}

func (f *drawFlags) stages(cmd *cobra.Command, bp *graph.Blueprint, functions []string) ([]byte, error) {
	network, err := multistage.New(bp)
	if err != nil {
		return nil, err
	}
	if err := picture.CheckStages(bp.Name, network); err != nil {
		return nil, err
	}
	control, err := network.Control(f.control)
	if err != nil {
		return nil, err
	}
	size := fmt.Sprintf("%s of %d x %d switches", review.Count(network.Depth(), "stage"), network.Inputs, network.Outputs)
	if bp.Medium {
		size = "one shared medium"
	} else if network.Depth() == 1 {
		size = "one switch"
	}
	stages := picture.Stages{Network: network, Caption: picture.Caption{Title: bp.Name, Lines: []string{
		fmt.Sprintf("%s, %s and %s.", review.Count(network.Senders, "input"), review.Count(network.Receivers, "output"), size),
	}}}
	if stages.Ports, err = network.Ports(); err != nil {
		return nil, err
	}
	if stages.Request, err = requestOf(network, functions, f.multicast); err != nil {
		return nil, err
	}
	if stages.Request == nil {
		return stages.SVG(), nil
	}
	if stages.Settings, stages.Conflict, err = network.Set(cmd.Context(), stages.Request, control); err != nil {
		return nil, err
	}
	asked := strings.Join(functions, " then ")
	if len(f.multicast) > 0 {
		asked = "the multicast " + strings.Join(f.multicast, "; ")
	}
	outcome := "passes"
	if stages.Conflict != nil {
		outcome = "is blocked at " + stages.Conflict.Reason
	}
	stages.Lines = append(stages.Lines, fmt.Sprintf("Under %s control, %s %s.", control, asked, outcome))
	return stages.SVG(), nil
}

// requestOf reads a permutation or a multicast, and is nil where there is neither.
func requestOf(network *multistage.Network, functions, multicast []string) (multistage.Request, error) {
	switch {
	case len(functions) > 0 && len(multicast) > 0:
		return nil, input.Errorf("expected functions or --multicast, not both")
	case len(functions) > 0:
		return network.Permutation(functions)
	case len(multicast) > 0:
		return network.Multicast(multicast)
	}
	return nil, nil
}
