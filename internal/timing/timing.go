// Package timing gives the delays of a placed network, the latency of traffic
// on it, and the throughput that its buffers allow. A costmodel.Technology
// supplies the constants, through Of.
package timing

import (
	"math"

	"toposweep/internal/floorplan"
	"toposweep/internal/graph"
	"toposweep/internal/work"
)

// The kinds of switching.
const (
	Wormhole        = "wormhole"
	CutThrough      = "cut-through"
	StoreAndForward = "store-and-forward"
	Circuit         = "circuit"
)

// Model is all that the engines know of a technology, which is chiefly its timing. A cycle is the time in which a link sends one flit.
type Model struct {
	Switching   string
	PacketFlits int
	CycleNs     float64
	// RouterCycles is the whole number of cycles that a flit takes through an idle router.
	RouterCycles float64
	Transport    Transport
	// Folded says that the floor plan interleaves the halves of each ring.
	Folded bool
	// MaxRadix returns the most ports into which a switch's cages split, with so many planes. It is 0 where switches have no cages.
	MaxRadix func(planes int) int
	// On returns the model at the rate of one plane of a network's reference links.
	On func(traits *graph.Traits) *Model
	// Place lays a network out. The result is remembered on the graph.
	Place func(b work.Budget, g *graph.Graph) (*Wires, error)
}

// Holder lets a public type embed a model without exporting it.
type Holder struct{ model *Model }

// Hold wraps a model.
func Hold(model *Model) Holder { return Holder{model} }

func (h Holder) held() *Model { return h.model }

// Of returns the model of a type that embeds a Holder.
func Of(holder interface{ held() *Model }) *Model { return holder.held() }

// Wires is a placed network with its delays, in whole cycles. It is read-only.
type Wires struct {
	// Model is the technology's, at the rate of this network's links.
	Model *Model
	Plan  *floorplan.Plan
	// RunCycles is the delay of each of the plan's runs.
	RunCycles []float64
	// MeanDrop and SlowestDrop are the delays of the endpoints' own links.
	MeanDrop, SlowestDrop float64
	// Gbps is the reference rate, over all planes.
	Gbps float64
	// FastestDrop and LeastDrop are the highest and the lowest rate of those links, as multiples of it. DropSlowdown is their mean slowdown.
	FastestDrop, LeastDrop, DropSlowdown float64
}

// LinkCycles returns each channel's delay.
func (w *Wires) LinkCycles() []int32 {
	cycles := make([]int32, len(w.Plan.RunOf))
	for channel, run := range w.Plan.RunOf {
		cycles[channel] = int32(min(w.RunCycles[run], math.MaxInt32))
	}
	return cycles
}

// EndpointCycles returns the mean delay of an endpoint's own link, to the nearest cycle.
func (w *Wires) EndpointCycles() int { return int(min(math.Round(w.MeanDrop), math.MaxInt32)) }
