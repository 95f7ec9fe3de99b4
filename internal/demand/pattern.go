// Package demand says who sends what to whom. It knows no routing, so channel
// loads, flows and the simulator can all share it.
//
// A Pattern is traffic as a user names it. Laid on a network it is an offer
// between endpoints, from which a Sampler draws packets. Summed by router it is
// a Demand, which engines route.
package demand

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math/bits"
	"strings"

	"toposweep/internal/graph"
	"toposweep/internal/input"
	"toposweep/internal/work"
)

// Pattern says who sends to whom, on any network that it applies to.
type Pattern struct {
	name, digest string
	hasEvenShare bool
	// byPlace says that partners follow from coordinates or from bits, which only the intact network has in full.
	byPlace bool
	// permutes says that no two endpoints have the same partner, and unfound that the partners are yet to be found.
	permutes, unfound bool
	// needs says why the pattern does not apply, or returns nil. It may be nil itself.
	needs func(traits graph.Traits, endpoints int) error
	lay   func(b work.Budget, g *graph.Graph) (*offer, error)
	// warnings is set for a pattern from a file.
	warnings func(bp *graph.Blueprint) []string
	// domain is the endpoints in a domain, or 0.
	domain int
	// unit is set for a matrix, and memory for memory traffic.
	unit   *rateUnit
	memory *memoryPattern
}

// Uniform sends to all endpoints equally, the sender included.
var Uniform = Pattern{name: "uniform", lay: func(work.Budget, *graph.Graph) (*offer, error) { return &offer{even: 1}, nil }}

var (
	// Shift sends halfway round the endpoints' numbers.
	Shift = Pattern{name: "shift", permutes: true, lay: byPartner(func(g *graph.Graph, e int) int { return (e + g.Endpoints()/2) % g.Endpoints() })}
	// Permutation sends to a seeded random partner.
	Permutation = Pattern{name: "permutation", permutes: true, lay: layPermutation}
	// Adversary is the worst permutation for a routing. It cannot be laid on a network until WithPartners says which that is.
	Adversary = Pattern{name: "adversary", permutes: true, unfound: true}
)

// plain holds the patterns that have no settings.
var plain = []Pattern{
	Uniform,
	Shift,
	Permutation,
	Adversary,
	{name: "transpose", byPlace: true, needs: needsEvenBits, lay: byPartner(transposed)},
	{name: "bitcomp", byPlace: true, needs: needsPowerOfTwo, lay: byPartner(func(g *graph.Graph, e int) int { return g.Endpoints() - 1 - e })},
	{name: "tornado", byPlace: true, needs: needsGrid, lay: byPartner(tornado)},
}

// Name is canonical: parsing it gives this pattern again.
func (p Pattern) Name() string { return p.name }

// Digest identifies what the name does not, such as the content of a matrix's file. As a rule it is empty.
func (p Pattern) Digest() string { return p.digest }

// IsAdversary says that the pattern is yet to be found, for a routing.
func (p Pattern) IsAdversary() bool { return p.unfound }

// IsPermutation says that each endpoint sends to one partner of its own.
func (p Pattern) IsPermutation() bool { return p.permutes || p.byPlace }

// WithPartners returns the pattern of this name in which each endpoint sends to its partner.
func (p Pattern) WithPartners(partners []int32) Pattern {
	text, _ := binary.Append(nil, binary.LittleEndian, partners) // numbers always encode
	return Pattern{
		name: p.name, digest: input.Digest(text), domain: p.domain,
		lay: func(work.Budget, *graph.Graph) (*offer, error) { return &offer{partners: partners}, nil },
	}
}

// HasEvenShare says that only a part of the traffic is aimed, and the rest uniform.
func (p Pattern) HasEvenShare() bool { return p.hasEvenShare }

// Check returns an error, which lists the patterns that do apply, if this one does not.
func (p Pattern) Check(bp *graph.Blueprint) error {
	return p.check(bp.Name, bp.Traits, int(bp.Counts.Endpoints))
}

// Warnings tells what was assumed or ignored in reading the pattern's file for a network.
func (p Pattern) Warnings(bp *graph.Blueprint) []string {
	if p.warnings == nil {
		return nil
	}
	return p.warnings(bp)
}

func (p Pattern) check(network string, traits graph.Traits, endpoints int) error {
	if p.needs == nil {
		return nil
	}
	cause := p.needs(traits, endpoints)
	if cause == nil {
		return nil
	}
	if p.IsMatrix() || p.memory != nil { // the fault is in its file or its settings
		return input.Errorf("traffic %s does not apply to %s: %w", p.name, network, cause)
	}
	var names []string
	for _, other := range plain {
		if other.needs == nil || other.needs(traits, endpoints) == nil {
			names = append(names, other.name)
		}
	}
	if needsPowerOfTwo(traits, endpoints) == nil {
		names = append(names, "the interconnection functions")
	}
	return input.Errorf("traffic %s does not apply to %s: %w; these do: %s, local, hotspot, memory, matrix:FILE",
		p.name, network, cause, strings.Join(names, ", "))
}

// offerOn lays the pattern on a network. Random failures may have changed it since
// Check saw its blueprint, so a pattern that no longer applies is declined.
func (p Pattern) offerOn(b work.Budget, g *graph.Graph) (*offer, error) {
	if g.Endpoints() == 0 {
		return nil, work.Decline("the network has no endpoints")
	}
	if p.byPlace && g.Mask != nil {
		return p.layOnSurvivors(b, g)
	}
	counted := numbering(g)
	if p.IsMemory() {
		counted = g.Whole()
	}
	if err := p.check("this network", g.Traits, counted.Endpoints()); err != nil {
		return nil, input.Errorf("%w", work.Decline("%v", err))
	}
	return p.lay(b, g)
}

func needsPowerOfTwo(_ graph.Traits, endpoints int) error {
	if bits.OnesCount(uint(endpoints)) != 1 {
		return fmt.Errorf("it needs a power of two endpoints, not %d", endpoints)
	}
	return nil
}

func needsEvenBits(traits graph.Traits, endpoints int) error {
	if needsPowerOfTwo(traits, endpoints) != nil || bits.TrailingZeros(uint(endpoints))%2 != 0 {
		return fmt.Errorf("it needs a power of four endpoints, whose numbers have two equal halves, not %d", endpoints)
	}
	return nil
}

func needsGrid(traits graph.Traits, _ int) error {
	if traits.AsBuilt().Grid == nil {
		return errors.New("it needs a grid")
	}
	return nil
}
