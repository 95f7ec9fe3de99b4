package cli

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"toposweep/internal/atomicfile"
	"toposweep/internal/graph"
	"toposweep/internal/input"
	"toposweep/internal/multistage"
)

func init() { commands = append(commands, drawCommand) }

const (
	diagramLayout = "diagram"
	floorLayout   = "floor"
)

var layouts = []string{diagramLayout, floorLayout}

type drawFlags struct {
	designFlags
	path, layout, control string
	multicast             []string
	load, cut, deadlock   bool
}

func drawCommand() *cobra.Command {
	var f drawFlags
	cmd := &cobra.Command{
		Use:   "draw TOPOLOGY [FUNCTION...]",
		Short: "Draw a network as a textbook's diagram or on its floor plan, as SVG",
		Long: `Draw a network, plain or with its channel loads, its bisection cut or a deadlock's cycle. Dead parts are always marked.

--layout diagram draws it as a textbook does: rings and complete graphs on a circle, grids as grids, trees and
Clos networks in levels, a dragonfly as groups, a crossbar as crosspoints.
--layout floor draws it to scale on its technology's floor plan.

Without --layout, a network is drawn on its floor. But a bus, a crossbar or a multistage network is drawn stage
by stage, unless --technology, --set, --load or --deadlock is given, and one that was invented on a grid
is drawn on that grid, unless --technology or --set is. With functions or --multicast, as for
'toposweep switch', its switches are set, or the one that blocks is marked.`,
		Example: `  toposweep draw dragonfly:a=4,h=2,p=2 --layout diagram -o dragonfly.svg
  toposweep draw mesh:dims=8x8 --technology onchip --load --traffic transpose -o load.svg
  toposweep draw torus:dims=8x8 --layout diagram --cut -o cut.svg
  toposweep draw ring:n=8 --layout diagram --deadlock --vcs 1 -o cycle.svg
  toposweep draw benes:n=8 reverse -o benes.svg`,
		Args: cobra.MinimumNArgs(1),
		RunE: f.run,
	}
	f.register(cmd)
	flags := cmd.Flags()
	flags.StringVarP(&f.path, "output", "o", "", "the SVG `file` to write (default: standard output)")
	flags.StringVar(&f.layout, "layout", "", "diagram, as in a textbook, or floor, to scale (default: floor, or stages for a dynamic network)")
	flags.BoolVar(&f.load, "load", false, "colour each link by its load under --traffic and --routing")
	flags.BoolVar(&f.cut, "cut", false, "mark the smallest bisection that is found")
	flags.BoolVar(&f.deadlock, "deadlock", false, "mark a cycle of packets that deadlock under --routing and --vcs")
	flags.StringVar(&f.control, "control", string(multistage.Unit), "how switches share signals: stage, partial or unit")
	flags.StringArrayVar(&f.multicast, "multicast", nil, "set the switches to connect `INPUT:OUTPUTS`, such as 0:1,4..7; may be repeated")
	completeFlag(cmd, "layout", layouts...)
	cmd.MarkFlagsMutuallyExclusive("load", "cut", "deadlock")
	return cmd
}

func (f *drawFlags) run(cmd *cobra.Command, args []string) error {
	if err := f.check(cmd); err != nil {
		return err
	}
	svg, err := f.draw(cmd, args[0], args[1:])
	if err != nil {
		return err
	}
	if f.path == "" || f.path == "-" {
		_, err = cmd.OutOrStdout().Write(svg)
		return err
	}
	return atomicfile.WriteText(f.path, string(svg))
}

func (f *drawFlags) check(cmd *cobra.Command) error {
	changed := cmd.Flags().Changed
	f.layout = strings.ToLower(f.layout)
	switch ext := strings.ToLower(filepath.Ext(f.path)); {
	case ext != "" && ext != ".svg":
		return input.Errorf("%s: draw writes SVG, so expected a name that ends in .svg", f.path)
	case changed("layout") && !slices.Contains(layouts, f.layout):
		return input.Unknown("layout", f.layout, layouts)
	case changed("traffic") && !f.load:
		return input.Errorf("--traffic changes a picture only with --load")
	case changed("routing") && !f.load && !f.deadlock:
		return input.Errorf("--routing changes a picture only with --load or --deadlock")
	}
	return nil
}

func (f *drawFlags) draw(cmd *cobra.Command, name string, functions []string) ([]byte, error) {
	design, err := f.design(cmd, name)
	if err != nil {
		return nil, err
	}
	bp, changed := graph.BlueprintOf(design.Shape), cmd.Flags().Changed
	marked := f.load || f.cut || f.deadlock
	onFloor := f.layout == floorLayout || f.layout == "" && (changed("technology") || changed("set"))
	isOnOwnGrid := (bp.Family == "file" || bp.Family == "invented") && bp.Layout.Point != nil && bp.Stages == nil
	if isOnOwnGrid && !onFloor {
		f.layout = diagramLayout
	}
	switched := len(functions) > 0 || changed("multicast") || changed("control")
	switch {
	case switched && (marked || onFloor):
		return nil, input.Errorf("switches are set in a picture of stages, to which --load, --cut, --deadlock, --layout floor, --technology and --set do not apply")
	case switched || bp.Stages != nil && !marked && !onFloor:
		return f.stages(cmd, bp, functions, nil)
	}
	network, err := f.network(cmd, design)
	if err != nil {
		return nil, err
	}
	if f.layout == diagramLayout && bp.Stages != nil && bp.Counts.Routers == 1 {
		// A single switch has no link to mark, so only the caption tells.
		return f.stages(cmd, bp, nil, network.Lines[1:])
	}
	return network.SVG(), nil
}
