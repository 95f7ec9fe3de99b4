package multistage

// Ports is a network's wiring. Input port p of router r is r*Inputs+p, and likewise for outputs.
type Ports struct {
	// Entry gives each sender's input port, and Exit each receiver's output port.
	Entry, Exit []int32
	// Ahead gives the input port that an output port leads to, in all stages but
	// the last. Behind is its inverse, in all but the first.
	Ahead, Behind []int32
}

// Ports builds the network and returns its wiring.
func (n *Network) Ports() (Ports, error) {
	w, err := n.wire()
	if err != nil {
		return Ports{}, err
	}
	return Ports{w.entry, w.exit, w.ahead, w.behind}, nil
}
