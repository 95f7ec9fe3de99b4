package multistage

import (
	"math/bits"
	"slices"
	"strings"

	"toposweep/internal/input"
)

// Control says which switches share a signal, and so a state.
type Control string

// The control modes.
const (
	// Unit gives each switch a signal.
	Unit Control = "unit"
	// Partial gives stage i, from 0, i+1 signals.
	Partial Control = "partial"
	// Stage gives each stage one signal.
	Stage Control = "stage"
)

// Control reads the name of a control mode, and refuses one that the network cannot have.
func (n *Network) Control(name string) (Control, error) {
	control, names := Control(strings.ToLower(name)), []string{string(Stage), string(Partial), string(Unit)}
	if !slices.Contains(names, string(control)) {
		return "", input.Unknown("control", name, names)
	}
	if control == Partial && (!n.isBinary() || n.spare > 0) {
		return "", input.Errorf("partial control needs log2(n) stages of 2 x 2 switches, which %s does not have; stage and unit control apply", n.blueprint.Name)
	}
	return control, nil
}

// signal numbers the signal that a switch takes, within its stage.
func (c Control) signal(stage, number int) int {
	switch c {
	case Stage:
		return 0
	case Partial:
		return bits.Len(uint(number) & (1<<stage - 1))
	}
	return number
}

// Signals counts the control signals of the whole network.
func (n *Network) Signals(control Control) int {
	switch control {
	case Stage:
		return n.Depth()
	case Partial:
		return n.Depth() * (n.Depth() + 1) / 2
	}
	return int(n.First[n.Depth()])
}
