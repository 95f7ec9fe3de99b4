package study

import (
	"toposweep/costmodel"
	"toposweep/internal/flitsim"
	"toposweep/internal/traffic"
)

// Router returns the part of a simulation that needs no network, and so can be checked before one is built.
func Router(technology costmodel.Technology, vcs, bufferFlits int) flitsim.Config {
	return flitsim.Config{
		VCs: vcs, BufferFlits: bufferFlits, PacketFlits: technology.PacketFlits(),
		Switching: flitsim.Switching(technology.Switching()), RouterCycles: technology.RouterCycles(),
	}
}

// Simulation completes a router's configuration with the network, its routing and its floor plan.
// With VCs at 0, it takes the fewest that are proved safe.
func (s *Study) Simulation(config flitsim.Config, technology costmodel.Technology, route *Route, pattern traffic.Pattern) (flitsim.Config, error) {
	floor, err := technology.PlaceContext(s.Budget.Context, s.Network)
	if err != nil {
		return config, err
	}
	config.Graph, config.Routing, config.Pattern = s.Graph, route.Routing, pattern
	config.LinkCycles, config.EndpointCycles = floor.LinkCycles(), floor.EndpointCycles()
	config.VCs, config.MinVCs, err = route.VCs(config.VCs)
	return config, err
}
