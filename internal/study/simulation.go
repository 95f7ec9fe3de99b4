package study

import (
	"math"

	"toposweep/costmodel"
	"toposweep/internal/deadlock"
	"toposweep/internal/demand"
	"toposweep/internal/flitsim"
	"toposweep/internal/graph"
	"toposweep/internal/protocol"
	"toposweep/internal/routing"
	"toposweep/internal/timing"
)

// Router returns the part of a simulation that needs no network, and so can be checked before one is built.
func Router(technology costmodel.Technology, traits *graph.Traits, chain protocol.Chain, vcs, bufferFlits int) flitsim.Config {
	model := timing.Of(technology).On(traits)
	return flitsim.Config{
		VCs: vcs, BufferFlits: bufferFlits, PacketFlits: model.PacketFlits, Protocol: chain, FlitBits: technology.LinkBits(),
		Switching: flitsim.Switching(model.Switching), RouterCycles: int(min(model.RouterCycles, math.MaxInt32)),
	}
}

// SimulationMemory estimates what a network needs while each core simulates one load.
func SimulationMemory(bp *graph.Blueprint, config flitsim.Config) Memory {
	memory := MemoryOf(bp)
	memory.PerCore += config.Bytes(bp.Held().Counts)
	return memory
}

// Simulation completes a router's configuration with the network, its routing, its floor plan and what its proof assumes.
func (s *Study) Simulation(config flitsim.Config, technology costmodel.Technology, r routing.Routing, pattern demand.Pattern) (flitsim.Config, error) {
	if err := CheckSimulation(&s.Graph.Traits); err != nil {
		return config, err
	}
	wires, err := s.Wires(technology)
	if err != nil {
		return config, err
	}
	attack, err := s.Attack(r, pattern, config.Protocol.Kinds())
	if err != nil {
		return config, err
	}
	config.Graph, config.Routing, config.Pattern = s.Graph, r, attack.Pattern
	config.LinkCycles, config.EndpointCycles = wires.LinkCycles(), wires.EndpointCycles()
	config.EscapeVCs, err = deadlock.NewChecker(s.Budget, s.Graph, r).Under(config.Protocol).EscapeVCs(config.VCs)
	return config, err
}
