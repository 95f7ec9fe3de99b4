// Package multistage sets the switches of a dynamic network for a permutation
// or a multicast, finds what blocks one, and counts those that pass.
//
// It reads the wiring from the graph alone. A switch's ports are in the order of
// the routers, or the endpoints, that they lead to, so port 0 is the upper one.
package multistage

import (
	"math/bits"

	"toposweep/internal/graph"
	"toposweep/internal/input"
)

// Network is the size and kind of a dynamic network, which is enough for counting.
type Network struct {
	graph.Stages
	// Senders and Receivers count the network's own inputs and outputs.
	Senders, Receivers int

	blueprint *graph.Blueprint
	// spare counts the first stages, in which a path may take either output.
	// Only a Benes network has any.
	spare int
}

// New describes a dynamic network, and refuses any other. It builds nothing.
func New(bp *graph.Blueprint) (*Network, error) {
	if bp.Stages == nil {
		return nil, input.Errorf("%s has no switches to set; expected a bus, crossbar, omega, multicube, benes or multistage network, with no failures", bp.Name)
	}
	n := &Network{Stages: *bp.Stages, blueprint: bp}
	n.Senders, n.Receivers = n.Switches(0)*n.Inputs, n.Switches(n.Depth()-1)*n.Outputs
	if n.isBinary() {
		n.spare = n.Depth() - bits.Len(uint(n.Senders-1))
	}
	return n, nil
}

// Depth returns the number of stages.
func (n *Network) Depth() int { return len(n.First) - 1 }

// Switches returns the number of switches in a stage.
func (n *Network) Switches(stage int) int { return int(n.First[stage+1] - n.First[stage]) }

func (n *Network) isBinary() bool { return n.Inputs == 2 && n.Outputs == 2 }

// wiring joins ports. Input port p of router r is r*Inputs+p, and likewise for outputs.
type wiring struct {
	*Network
	// entry gives each sender's input port, and exit each receiver's output port.
	entry, exit []int32
	// ahead gives the input port that an output port leads to, and behind is its inverse.
	ahead, behind []int32
}

func (n *Network) wire() (*wiring, error) {
	g, err := n.blueprint.Build()
	if err != nil {
		return nil, err
	}
	portsOf := func(routers []int32, size int) []int32 {
		ports, used := make([]int32, len(routers)), make([]int32, g.Routers())
		for i, r := range routers {
			ports[i] = r*int32(size) + used[r]
			used[r]++
		}
		return ports
	}
	// All but the last stage have every output on a channel, so a channel's index is its output port.
	w := &wiring{n, portsOf(g.SendAt, n.Inputs), portsOf(g.ReceiveAt, n.Outputs), portsOf(g.Targets, n.Inputs), make([]int32, g.Routers()*n.Inputs)}
	for out, in := range w.ahead {
		w.behind[in] = int32(out)
	}
	return w, nil
}

// path holds the output taken in each stage as digits in base Outputs, stage 0's the lowest.
type path int64

// pathTo returns the path to a receiver, with zeros for the spare stages. The
// other digits are the same from every sender, so any walk backward finds them.
func (w *wiring) pathTo(receiver int) (p path) {
	out, outputs := w.exit[receiver], int32(w.Outputs)
	for range w.Depth() - w.spare {
		p = p*path(outputs) + path(out%outputs)
		out = w.behind[out/outputs*int32(w.Inputs)]
	}
	return p << w.spare
}

// straightFrom returns the digits that take a sender straight through the spare stages.
func (w *wiring) straightFrom(sender int32) (p path) {
	in := w.entry[sender]
	for stage := range w.spare {
		p |= path(in&1) << stage
		in = w.ahead[in]
	}
	return p
}
