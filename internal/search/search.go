// Package search chooses, among very many shapes, the few that are worth evaluating.
//
// It works in rounds. In each, it predicts every shape's figures from the
// evaluated shapes of its family that are most like it: their true figures, scaled
// by how formulas say that the two shapes differ (outline.go, scaling.go). It then
// gives the prediction the benefit of the doubt, by as much as the family's
// shapes have beaten theirs so far (predict.go). A shape is chosen if it may then
// be more than the tolerance ahead of every evaluated design (hope.go, choose.go). Before
// that, a survey builds and prices it, which takes most of the doubt out of its cost.
//
// A shape's "lead" is the share by which it may be ahead, and a "hope" is a shape
// with a lead of more than the tolerance.
//
// Predictions only choose. No figure from this package reaches a row.
package search

import (
	"sync"

	"toposweep/costmodel"
	"toposweep/internal/graph"
	"toposweep/internal/timing"
	"toposweep/topology"
)

// Question is what one size in one technology is searched for.
type Question struct {
	// Source parses the shapes' names.
	Source topology.Source
	// Variants are the technology under each choice and scenario.
	Variants []costmodel.Technology
	// Figures starts with the Objectives, and goes on with what the condition reads.
	Figures    []Figure
	Objectives int
	Tolerance  float64
	Traffic    Traffic
	// Operations estimates the work of evaluating a shape.
	Operations func(topology.Shape) float64
}

// Traffic says which formula fits the sweep's own traffic.
type Traffic uint8

// The kinds of traffic.
const (
	Uniform Traffic = iota
	Adversary
	// OtherTraffic may load a shape like either, or by luck hardly at all.
	OtherTraffic
)

// Figure is a numeric column.
type Figure struct {
	Column string
	// Maximize says that higher is better, and Whole that it is a count.
	Maximize, Whole bool
}

// Design is a design but for its shape.
type Design struct {
	// Variant indexes Question.Variants. Designs compete where they have the same Front.
	Variant, Front   int
	Routing          string
	VCs, BufferFlits int
}

// Row is an evaluated design that is safe and has every objective.
type Row struct {
	Design
	// Detours says that packets may go by way of somewhere else, and Direct that they may go straight.
	Detours, Direct bool
	// Figures follows Question.Figures, with NaN for a null.
	Figures []float64
	// Competes says that the row passes the sweep's condition.
	Competes bool
	// MayCompete reports whether the same design may, on another shape whose figures
	// lie among these guesses. It is nil without a condition.
	MayCompete func(shape string, counts graph.Counts, guesses ...[]float64) bool

	Throughput, WorstThroughput         float64
	CostRouters, CostLinks, CostBuffers float64
	// Step is nil without a workload.
	Step *Step
}

// Search is the state of one search. The same calls always choose the same shapes.
type Search struct {
	Question
	catalogues []*catalogue
	scalings   []scaling

	families []*family
	// open holds the candidates that are neither evaluated nor given up, in the order of Add.
	open  []*candidate
	named *index
	// plain holds the candidates of the plain families, and takenCounts the counts of all that are taken.
	plain       []*candidate
	takenCounts map[graph.Counts]bool
	// fronts holds the objectives of the rows that compete on each front, turned so that lower is better.
	fronts map[int][][]float64
	// unsettled holds the lead of each shape that the last round would have chosen, but for its allowance.
	unsettled []float64
	// inPassing maps a shape's name to the survey that its evaluation left.
	inPassing sync.Map
}

// candidate is a shape of the space.
type candidate struct {
	name     string
	family   *family
	outline  outline
	features features
	// surveyable says that the shape can be surveyed, and survey is nil until it has been.
	surveyable bool
	survey     *survey
	// rough keeps the rough prices of an evaluated shape, which many predictions read.
	rough []price
	// taken says that the shape is chosen or evaluated.
	taken bool
}

// BytesPerShape is about the memory that a search holds for each shape of its space.
const BytesPerShape = 400

// New returns a search with no shapes.
func New(q Question) *Search {
	s := &Search{
		Question: q, named: newIndex(),
		takenCounts: map[graph.Counts]bool{}, fronts: map[int][][]float64{},
	}
	for _, technology := range q.Variants {
		s.catalogues = append(s.catalogues, &catalogue{technology: technology, timing: timing.Of(technology)})
	}
	for _, figure := range q.Figures {
		s.scalings = append(s.scalings, scalingOf(figure, q.Traffic))
	}
	return s
}

// Shapes are some shapes of one family's space, all with the same rails, rail networks and planes, ready for Add.
type Shapes struct {
	family     string
	candidates []candidate
}

// Outline keeps shapes in a few blocks of memory. One each for a million would slow every collection of garbage in the sweep.
func Outline(shapes []topology.Shape) Shapes {
	l := Shapes{candidates: make([]candidate, len(shapes))}
	var names []byte
	var switches []switchKind
	for i, shape := range shapes {
		bp, c := graph.BlueprintOf(shape), &l.candidates[i]
		*c = candidate{name: bp.Name, outline: outlineOf(bp), surveyable: canSurvey(bp)}
		c.features = c.outline.features()
		l.family = bp.Family
		names, switches = append(names, c.name...), append(switches, c.outline.switches...)
	}
	text := string(names)
	for i := range l.candidates {
		c := &l.candidates[i]
		kinds := len(c.outline.switches)
		c.name, text = text[:len(c.name)], text[len(c.name):]
		c.outline.switches, switches = switches[:kinds:kinds], switches[kinds:]
	}
	return l
}

// Add takes over the parts of a family's space. It drops a shape that comes again.
func (s *Search) Add(parts ...Shapes) {
	f := &family{}
	s.families = append(s.families, f)
	for _, part := range parts {
		added := s.named.add(f, part.candidates)
		s.open = append(s.open, added...)
		if isPlain(part.family) {
			s.plain = append(s.plain, added...)
		}
	}
}

// Holds reports whether a shape is in the space.
func (s *Search) Holds(name string) bool { return s.named.find(name) != nil }

// Size returns the number of shapes in the space.
func (s *Search) Size() int { return len(s.named.places) }

// Unsettled returns, for each shape that the last round left out only for lack of
// effort, the share by which it might have been ahead of a front.
func (s *Search) Unsettled() []float64 { return s.unsettled }

// Learn takes the rows of an evaluated shape, once. A shape from outside the space competes, but predicts nothing.
func (s *Search) Learn(shape topology.Shape, rows []Row) {
	models := s.modelsOf(rows)
	for _, row := range models {
		if row.Competes {
			s.fronts[row.Front] = append(s.fronts[row.Front], s.point(row.Figures))
		}
	}
	c := s.named.find(shape.String())
	if c == nil {
		return
	}
	s.markTaken(c)
	for _, catalogue := range s.catalogues {
		c.rough = append(c.rough, catalogue.rough(&c.outline))
	}
	f := c.family
	f.evaluated = append(f.evaluated, &evaluated{c, models})
	perChannel := s.Operations(shape) / float64(max(1, c.outline.counts.Channels))
	f.operationsPerChannel += (perChannel - f.operationsPerChannel) / float64(len(f.evaluated))
}

// point gives the objectives among figures, turned so that lower is better.
func (s *Search) point(figures []float64) []float64 {
	point := make([]float64, s.Objectives)
	for i := range point {
		point[i] = figures[i]
		if s.Figures[i].Maximize {
			point[i] = -point[i]
		}
	}
	return point
}
