package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"toposweep/internal/graph"
	"toposweep/internal/input"
	"toposweep/internal/multistage"
	"toposweep/internal/picture"
	"toposweep/internal/review"
)

// stages draws a dynamic network switch by switch, with some more lines of caption.
func (f *drawFlags) stages(cmd *cobra.Command, bp *graph.Blueprint, functions, notes []string) ([]byte, error) {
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
	stages.Lines = append(stages.Lines, notes...)
	if stages.Ports, err = network.Ports(); err != nil {
		return nil, err
	}
	if stages.Request, err = requestOf(network, functions, f.multicast); err != nil {
		return nil, err
	}
	if stages.Request == nil {
		return f.render(stages, bp), nil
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
	return f.render(stages, bp), nil
}

// render opens up a single switch where a diagram is asked for.
func (f *drawFlags) render(stages picture.Stages, bp *graph.Blueprint) []byte {
	switch {
	case f.layout != diagramLayout || stages.Network.Depth() > 1:
		return stages.SVG()
	case bp.Medium:
		return stages.Bus()
	}
	return stages.Crosspoints()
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
