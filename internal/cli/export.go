package cli

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"toposweep/explorer"
	"toposweep/internal/atomicfile"
	"toposweep/internal/graph"
	"toposweep/internal/input"
	"toposweep/topology"
)

func init() { commands = append(commands, exportCommand) }

// exportFormats gives the format that an extension stands for.
var exportFormats = map[string]string{
	".edges": "edges", ".edgelist": "edges", ".txt": "edges", ".graph": "metis", ".mgraph": "metis", ".metis": "metis",
	".anynet": "anynet", ".graphml": "graphml", ".dot": "dot", ".gv": "dot",
}

func networkFormats() []string { return slices.Compact(slices.Sorted(maps.Values(exportFormats))) }

const routesFormat = "routes"

type exportFlags struct {
	designFlags
	routerFlags
	format, path string
	load         float64
}

func exportCommand() *cobra.Command {
	var f exportFlags
	cmd := &cobra.Command{
		Use:   "export TOPOLOGY",
		Short: "Write a network, its routes or its traffic as a file for other tools",
		Long: `Write a network as an edge list, or for METIS, NetworkX (graphml) or Graphviz (dot), or as BookSim's wiring (anynet).

Routers have the numbers that every other command gives them, and the file reads back as the
same network. A format that cannot hold the network is refused.

--format booksim writes a whole configuration for BookSim 2, of the design that simulate runs
with the same flags. It warns of whatever BookSim cannot do alike.

--format matrix writes what each endpoint sends under --traffic instead, as CSV that
--traffic matrix:FILE replays. The adversary's permutation is the worst for --routing.

--format routes writes every hop of --routing with --vcs, as CSV that --routing table:FILE
and verify read; with --protocol, those of each kind of message, for verify. More than 4,000,000 rows are refused.

--format lfts writes the routing balanced, with one VC, as forwarding tables for OpenSM's
file engine. The topology must be the fabric's ibnetdiscover dump.`,
		Example: `  toposweep export torus:dims=4x4 --format dot
  toposweep export slimfly:q=5 -o slimfly.graphml
  toposweep export fabric.ibnetdiscover -o fabric.edges
  toposweep export mesh:dims=12x12 --technology onchip --vcs 4 --load 0.1 --format booksim -o mesh.cfg
  toposweep export mesh:dims=8x8 --routing dor --traffic adversary --format matrix -o worst.csv
  toposweep export torus:dims=8x8 --routing dor --vcs 2 --format routes -o routes.csv
  toposweep export fabric.ibnetdiscover --routing balanced --format lfts -o balanced.lfts`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeTopology,
		RunE:              f.run,
	}
	formats := append(networkFormats(), bookSimFormat, matrixFormat, routesFormat, lftsFormat)
	cmd.Flags().StringVar(&f.format, "format", "", strings.Join(formats, ", ")+" (default: by the extension of -o, or edges on standard output)")
	cmd.Flags().StringVarP(&f.path, "output", "o", "", "the `file` to write (default: standard output)")
	cmd.Flags().Float64Var(&f.load, "load", 0, "for BookSim, the `flits` per endpoint and cycle (default: a matrix's own rates, or a quarter of the calculated throughput)")
	f.register(cmd)
	f.registerRouter(cmd)
	completeFlag(cmd, "format", formats...)
	return cmd
}

func (f *exportFlags) run(cmd *cobra.Command, args []string) error {
	if f.wantsBookSim() {
		return f.exportBookSim(cmd, args[0])
	}
	if err := refuseBookSimFlags(cmd); err != nil {
		return err
	}
	if f.wantsMatrix(cmd) {
		return f.exportMatrix(cmd, args[0])
	}
	if f.wantsLFTs() {
		return f.exportLFTs(cmd, args[0])
	}
	shape, err := f.shape(cmd, args[0])
	if err != nil {
		return err
	}
	if strings.EqualFold(f.format, routesFormat) {
		if err := f.spareInputs(f.path, args[0]); err != nil {
			return err
		}
		return f.write(cmd, func(w io.Writer) error { return explorer.WriteRoutes(cmd.Context(), w, f.designOn(shape)) })
	}
	if cmd.Flags().Changed("traffic") || cmd.Flags().Changed("routing") || cmd.Flags().Changed("protocol") {
		return input.Errorf("--traffic, --protocol and --routing do not change a network's file; add --format matrix to write the traffic, --format booksim for a simulation, or --format routes or lfts for the routes")
	}
	return f.exportNetwork(cmd, shape)
}

// networkFormat is the format that --format names, or else the extension of -o.
func (f *exportFlags) networkFormat() (string, error) {
	if f.path == "" || f.path == "-" {
		return strings.ToLower(cmp.Or(f.format, "edges")), nil
	}
	format := strings.ToLower(cmp.Or(f.format, exportFormats[strings.ToLower(filepath.Ext(f.path))]))
	if format == "" {
		return "", input.Errorf("the name %s does not say which format to write; add --format, such as --format edges", f.path)
	}
	return format, nil
}

func (f *exportFlags) exportNetwork(cmd *cobra.Command, shape topology.Shape) error {
	format, err := f.networkFormat()
	if err != nil {
		return err
	}
	if graph.BlueprintOf(shape).Rates != nil && format == "anynet" {
		warn(cmd, "anynet has no place for the links' rates, which are left out")
	}
	err = f.write(cmd, func(w io.Writer) error { return topology.Export(w, shape, format) })
	extension := strings.ToLower(filepath.Ext(f.path))
	if usual := exportFormats[extension]; err == nil && usual != "" && usual != format && extension != ".txt" { // a .txt file is read by its content
		warn(cmd, fmt.Sprintf("%s is named like a file in the %s format; read it as file:path=%[1]s,format=%[3]s", f.path, usual, format))
	}
	return err
}

// write sends a file to -o, or to standard output.
func (f *exportFlags) write(cmd *cobra.Command, write func(io.Writer) error) error {
	if f.path == "" || f.path == "-" {
		return write(cmd.OutOrStdout())
	}
	return atomicfile.Write(f.path, write)
}
