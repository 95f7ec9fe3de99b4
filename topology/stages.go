package topology

import (
	"math"
	"math/bits"
	"slices"

	"toposweep/internal/graph"
)

// A multistage network moves a line's number a digit at a time. A switch joins
// the lines that differ only in one digit, is numbered by the other digits, and
// puts its output port in that digit's place. Ports therefore rise with the
// routers that they lead to, so the sorted graph alone fixes the switch settings.

// stage is a column of switches. A line's digit has one weight as it enters, and
// another as it leaves, which differ where the wiring moves the digit.
type stage struct {
	switches, entering, leaving int
	// shuffled is the weight below which a switch's number holds the digits that shuffles have brought round.
	shuffled int
}

// row is where a switch stands in its column. Shuffled stages are a butterfly's
// under other numbers, so they stand as those do, with the same short wires.
func (s stage) row(number int32) int32 {
	if weight := int32(s.shuffled); weight > 1 {
		return number%weight*(int32(s.switches)/weight) + number/weight
	}
	return number
}

// stageWiring is a network of switches with so many inputs and outputs.
type stageWiring struct {
	inputs, outputs int
	stages          []stage
}

func (w stageWiring) switchOf(s, line int) int {
	weight := w.stages[s].entering
	return line/(weight*w.inputs)*weight + line%weight
}

func (w stageWiring) lineFrom(s, number, port int) int {
	weight := w.stages[s].leaving
	return (number/weight*w.outputs+port)*weight + number%weight
}

// The wirings of a network whose stages each replace another digit.
const (
	shuffleWiring   = "shuffle"
	butterflyWiring = "butterfly"
	cubeWiring      = "cube"
)

// planDigits plans a network that has one path from each input to each output.
func planDigits(inputs, outputs, stages int, wiring string) (*graph.Blueprint, error) {
	power := func(base, exponent int) float64 { return math.Pow(float64(base), float64(exponent)) }
	if err := checkSize(0, power(max(inputs, outputs), stages)); err != nil {
		return nil, err
	}
	w := stageWiring{inputs: inputs, outputs: outputs}
	for s := range stages {
		ahead, behind := int(power(inputs, stages-1-s)), int(power(outputs, s))
		switches := ahead * behind
		switch wiring {
		case shuffleWiring:
			w.stages = append(w.stages, stage{switches, switches, 1, behind})
		case butterflyWiring:
			w.stages = append(w.stages, stage{switches, ahead, ahead, 0})
		default:
			w.stages = append(w.stages, stage{switches, behind, behind, 0})
		}
	}
	return w.plan(), nil
}

// bitsOf returns the logarithm of a family's n, which must be a power of two.
func bitsOf(n int) (int, error) {
	width := bits.Len(uint(n)) - 1
	if n != 1<<width {
		return 0, unbuildable("n must be a power of two, not %d; the nearest are %d and %d", n, 1<<width, 2<<width)
	}
	return width, checkSize(0, float64(n))
}

// nextPowerOfTwo is the least that is at least n, and at least 2.
func nextPowerOfTwo(n int) int { return 1 << max(1, bits.Len(uint(n-1))) }

func (w stageWiring) plan() *graph.Blueprint {
	first := []int32{0}
	for s, column := range w.stages {
		first = append(first, first[s]+int32(column.switches))
	}
	counts := w.counts()
	traits := graph.Traits{
		OneWay: true,
		Stages: &graph.Stages{First: first, Inputs: w.inputs, Outputs: w.outputs},
		Layout: graph.Layout{Point: func(r int32) (x, y int32) {
			s, _ := slices.BinarySearch(first, r+1)
			return int32(s - 1), w.stages[s-1].row(r - first[s-1])
		}},
	}
	bp := &graph.Blueprint{Counts: counts, Unequal: w.inputs != w.outputs}
	if !bp.Unequal {
		traits.Symmetries = w.symmetries()
		traits.Bisection = &graph.KnownBisection{Links: counts.Endpoints / 2, Convention: true}
		traits.Histogram = func() []uint64 {
			return append(make([]uint64, len(w.stages)-1), uint64(counts.Endpoints*(counts.Endpoints-1)))
		}
	}
	bp.Traits = traits
	bp.Build = func() (*graph.Graph, error) { return w.build(bp.Traits), nil }
	return bp
}

func (w stageWiring) counts() graph.Counts {
	size := int64(max(w.inputs, w.outputs))
	counts := graph.Counts{Endpoints: int64(w.stages[0].switches * w.inputs), Radix: size, EndpointsPerRouter: size, DegreeMin: math.MaxInt64}
	for s, column := range w.stages {
		var degree int64
		if s > 0 {
			degree += int64(w.inputs)
		}
		if s < len(w.stages)-1 {
			degree += int64(w.outputs)
			counts.Links += int64(column.switches * w.outputs)
		}
		counts.Routers += int64(column.switches)
		counts.DegreeMin, counts.DegreeMax = min(counts.DegreeMin, degree), max(counts.DegreeMax, degree)
	}
	counts.Channels, counts.Ports = counts.Links, counts.Routers*size
	return counts
}

func (w stageWiring) build(traits graph.Traits) *graph.Graph {
	first, last := traits.Stages.First, len(w.stages)-1
	eachOutput := func(s int, visit func(router int32, line int)) {
		for number := range w.stages[s].switches {
			line := w.lineFrom(s, number, 0)
			for port := range w.outputs {
				visit(first[s]+int32(number), line+port*w.stages[s].leaving)
			}
		}
	}
	g := graph.New(int(first[last+1]), traits, func(link func(a, b int32)) {
		for s := range last {
			eachOutput(s, func(router int32, line int) { link(router, first[s+1]+int32(w.switchOf(s+1, line))) })
		}
	})
	sendAt, receiveAt := make([]int32, w.stages[0].switches*w.inputs), make([]int32, w.stages[last].switches*w.outputs)
	for line := range sendAt {
		sendAt[line] = int32(w.switchOf(0, line))
	}
	eachOutput(last, func(router int32, line int) { receiveAt[line] = router })
	if slices.Equal(sendAt, receiveAt) {
		receiveAt = sendAt
	}
	return g.AttachSides(sendAt, receiveAt)
}

// symmetries each add 1 to one digit of every line, wherever the wiring has
// moved it, so that all switches of a stage look alike. Switches must be square.
func (w stageWiring) symmetries() []graph.Symmetry {
	base, perStage := int32(w.inputs), int32(w.stages[0].switches)
	var symmetries []graph.Symmetry
	for digit := 1; digit <= int(perStage) && perStage > 1; digit *= w.inputs {
		// The digit's weight in each stage's switch numbers, or 0 where it picks the port.
		weights, line := make([]int32, len(w.stages)), digit
		for s, column := range w.stages {
			weights[s] = int32(w.switchOf(s, line))
			line = w.lineFrom(s, int(weights[s]), line/column.entering%w.inputs)
		}
		symmetries = append(symmetries, graph.Symmetry{Map: func(r int32) int32 {
			if base == 2 { // the deepest networks, where the divisions below would be most of a sweep's work
				return r ^ weights[r>>bits.TrailingZeros32(uint32(perStage))]
			}
			weight := weights[r/perStage]
			if weight > 0 && r/weight%base == base-1 {
				return r - (base-1)*weight
			}
			return r + weight
		}})
	}
	return symmetries
}

// squareSizes names networks of k x k switches that reach a size, with a spread
// of depths from two stages to the most.
func squareSizes(need Requirement, name func(k, stages, n int) string) []string {
	var names []string
	for stages := min(2, max(1, need.Endpoints/2)); ; stages++ {
		k := max(2, int(math.Ceil(math.Pow(float64(need.Endpoints), 1/float64(stages))-1e-9)))
		if n := math.Pow(float64(k), float64(stages)); k <= need.MaxRadix && n <= float64(need.maxEndpoints()) {
			names = append(names, name(k, stages, int(n)))
		}
		if k == 2 {
			return names
		}
	}
}

// ports is the parameter n of the dynamic families.
func ports(meaning string, least int) parameter {
	return parameter{name: "n", meaning: meaning, least: least, most: graph.MaxEndpoints}
}
