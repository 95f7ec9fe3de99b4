package cli

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"toposweep/internal/atomicfile"
	"toposweep/internal/booksim"
	"toposweep/internal/flitsim"
	"toposweep/internal/input"
	"toposweep/internal/study"
	"toposweep/internal/work"
)

const bookSimFormat = "booksim"

// bookSimFlags are those of export that only a simulation needs.
var bookSimFlags = []string{"buffer-flits", "packet-flits", "switching", "load"}

// usualWiring names the second file, where the first has no name that BookSim can read.
const usualWiring = "network.anynet"

// wantsBookSim also goes by the extension of -o.
func (f *exportFlags) wantsBookSim() bool {
	extension := strings.ToLower(filepath.Ext(f.path))
	return strings.EqualFold(f.format, bookSimFormat) || f.format == "" && slices.Contains([]string{".booksim", ".cfg"}, extension)
}

func refuseBookSimFlags(cmd *cobra.Command) error {
	if i := slices.IndexFunc(bookSimFlags, cmd.Flags().Changed); i >= 0 {
		return input.Errorf("--%s changes only a simulation; add --format booksim", bookSimFlags[i])
	}
	return nil
}

func (f *exportFlags) exportBookSim(cmd *cobra.Command, name string) error {
	if cmd.Flags().Changed("load") {
		if err := flitsim.CheckLoad(f.load); err != nil {
			return err
		}
	}
	wiringFile, wiringPath := f.wiringPaths()
	if err := cmp.Or(f.spareInputs(f.path, name), f.spareInputs(wiringFile, name)); err != nil {
		return err
	}
	design, err := f.design(cmd, name)
	if err != nil {
		return err
	}
	export, err := f.translate(design, wiringPath)
	if work.IsDeclined(err) {
		return input.Errorf("%s: %v", design.Shape, err)
	} else if err != nil {
		return err
	}
	warn(cmd, export.Warnings...)
	switch {
	case export.Wiring == "":
		return f.write(cmd, export.WriteConfig)
	case wiringFile == "":
		warn(cmd, "BookSim reads this network from a second file, "+usualWiring+", whose lines are in the last comment; -o FILE writes both")
		return f.write(cmd, func(w io.Writer) error {
			return cmp.Or(export.WriteConfig(w), writeText(w, "\n"+booksim.Comment(export.Wiring)))
		})
	}
	if err := atomicfile.Write(wiringFile, func(w io.Writer) error { return writeText(w, export.Wiring) }); err != nil {
		return err
	}
	fmt.Fprintf(cmd.ErrOrStderr(), "The wiring is in %s.\n", wiringFile)
	if !filepath.IsAbs(wiringPath) {
		warn(cmd, "BookSim cannot read the path of that folder, so run it there")
	}
	return f.write(cmd, export.WriteConfig)
}

func writeText(w io.Writer, text string) error {
	_, err := io.WriteString(w, text)
	return err
}

// wiringPaths returns the file for a network's wiring, which is empty on standard output, and the path by which BookSim finds it.
func (f *exportFlags) wiringPaths() (file, path string) {
	if f.path == "" || f.path == "-" {
		return "", usualWiring
	}
	path = "./" + filepath.Base(f.path) + ".anynet"
	if !booksim.IsWord(path) {
		path = fmt.Sprintf("./network-%s.anynet", input.Digest([]byte(path)))
	}
	file = filepath.Join(filepath.Dir(f.path), path)
	if absolute, err := filepath.Abs(file); err == nil && booksim.IsWord(absolute) {
		path = absolute
	}
	return file, path
}

// translate takes the design just as simulate does.
func (f *exportFlags) translate(d *study.Design, wiringPath string) (*booksim.Export, error) {
	built, config, err := f.configure(d)
	if err != nil {
		return nil, err
	}
	loads, err := built.Loads(config.Routing, config.Pattern, config.Protocol.Kinds())
	if err != nil {
		return nil, err
	}
	wires, err := built.Wires(d.Technology)
	if err != nil {
		return nil, err
	}
	port := study.Port{VCs: config.VCs, BufferFlits: config.BufferFlits, Chain: config.Protocol, Messages: config.Messages()}
	flow := built.Sum(loads, port.Messages)
	// Real routers reach a third of the calculated throughput or more, so a quarter is below saturation.
	throughput := loads.On(wires, flow).Throughput(port)
	quarter, _ := strconv.ParseFloat(fmt.Sprintf("%.2g", throughput/4), 64)
	load := cmp.Or(f.load, quarter)
	own, err := matrixLoad(built, d, config)
	if err != nil {
		return nil, err
	}
	if own != nil && f.load == 0 && *own <= 1 {
		load = *own
	}
	title := newSimulated(d, config, flitsim.Limit{}, nil).title()
	return booksim.New(built.Budget, booksim.Design{
		Simulation: config, Family: built.Blueprint.Family, Flow: flow, Load: load, WiringPath: wiringPath,
		Title: fmt.Sprintf("%s\nin %s, as toposweep simulate runs it with --load %.6g", title, d.Technology.Name(), load),
	})
}
