package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"toposweep/costmodel"
	"toposweep/explorer"
	"toposweep/internal/graph"
	"toposweep/internal/input"
	"toposweep/internal/routing"
	"toposweep/internal/study"
	"toposweep/topology"
)

const usualTechnology = "datacenter"

// designFlags are the flags that describe a design, the same in every command.
type designFlags struct {
	study.Choices
	technology string
	settings   map[string]string
}

func (f *designFlags) register(cmd *cobra.Command) {
	f.settings = map[string]string{}
	flags := cmd.Flags()
	flags.Func("buffer-flits", "the depth of each VC's buffer in `flits` (default: the technology's)", positive(&f.BufferFlits))
	flags.StringVar(&f.technology, "technology", usualTechnology, "a technology's name or file")
	flags.Func("set", "change one of the technology's constants, as `KEY=VALUE`; may be repeated", func(text string) error {
		key, value, ok := strings.Cut(text, "=")
		if !ok {
			return errors.New("expected KEY=VALUE, such as link_bits=256")
		}
		f.settings[strings.TrimSpace(key)] = strings.TrimSpace(value)
		return nil
	})
	completeFlag(cmd, "technology", costmodel.Names()...)
	f.registerRouting(cmd)
}

// registerRouting adds the flags that decide the routes and the traffic on them.
func (f *designFlags) registerRouting(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.Routing, "routing", "", "the routing, turns:LIST, table:FILE or lfts:FILE (default: the family's usual one)")
	flags.Func("vcs", "the `number` of virtual channels on each port (default: min, the fewest that are proved safe)", func(text string) error {
		if strings.EqualFold(text, "min") {
			f.VCs = 0
			return nil
		}
		return positive(&f.VCs)(text)
	})
	flags.StringVar(&f.Traffic, "traffic", "uniform", "the traffic pattern")
	flags.StringVar(&f.Protocol, "protocol", "none", "the messages that endpoints answer: request-reply, or a longer `chain`, with any lengths, as in request-forward-reply:reply=5")
	flags.StringVar(&f.Effort, "effort", "normal", "quick, normal, or exact: no sampling, however long it takes")
	flags.Uint64Var(&f.Seed, "seed", 1, "the seed of every random choice")
	registerWorkers(cmd, &f.Workers)

	var routings []string
	for _, spec := range routing.Named() {
		routings = append(routings, spec.Name())
	}
	completeFlag(cmd, "routing", routings...)
	completeFlag(cmd, "protocol", "none", "request-reply", "request-forward-reply")
	completeFlag(cmd, "effort", "quick", "normal", "exact")
	cmd.ValidArgsFunction = completeTopology
}

func registerWorkers(cmd *cobra.Command, workers *int) {
	cmd.Flags().Func("workers", "the `number` of cores to use (default: all that this process is allowed)", positive(workers))
}

// positive is a flag's parser for a count of at least 1.
func positive(target *int) func(string) error {
	return func(text string) error {
		count, err := input.Count(text)
		if err == nil && count == 0 {
			err = errors.New("expected 1 or more")
		}
		*target = int(count)
		return err
	}
}

// shape parses a topology's name, and passes on the warnings of its file.
func (f *designFlags) shape(cmd *cobra.Command, name string) (topology.Shape, error) {
	shape, err := topology.Source{Seed: &f.Seed}.Parse(name)
	if err == nil {
		warn(cmd, graph.BlueprintOf(shape).Warnings...)
		warnIfParted(cmd, shape)
		if _, isSet := f.settings["link_gbps"]; isSet && graph.BlueprintOf(shape).Rates != nil {
			warn(cmd, shape.String()+" states its own rates, which override link_gbps")
		}
	}
	return shape, err
}

// designOn returns the design that the flags describe.
func (f *designFlags) designOn(shape topology.Shape) explorer.Design {
	return explorer.Design{
		Shape: shape, Routing: f.Routing, VCs: f.VCs, BufferFlits: f.BufferFlits, Technology: f.technology, Settings: f.settings,
		Traffic: f.Traffic, Protocol: f.Protocol, Effort: f.Effort, Seed: &f.Seed, Workers: f.Workers,
	}
}

// design checks the flags against a topology. Nothing is built yet.
func (f *designFlags) design(cmd *cobra.Command, name string) (*study.Design, error) {
	shape, err := f.shape(cmd, name)
	if err != nil {
		return nil, err
	}
	technology, err := costmodel.Load("", f.technology)
	if err != nil {
		return nil, err
	}
	if technology, err = study.Apply(technology, f.settings); err != nil {
		return nil, err
	}
	design, err := study.Resolve(cmd.Context(), shape, technology, f.Choices)
	if err == nil {
		warn(cmd, design.Traffic.Warnings(graph.BlueprintOf(shape))...)
	}
	return design, err
}
