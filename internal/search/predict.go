package search

import (
	"cmp"
	"math"
	"slices"

	"toposweep/internal/pareto"
)

// neighbours is how many evaluated shapes a prediction draws on.
const neighbours = 6

// family holds the evaluated shapes of one family, and how far to trust what they predict.
type family struct {
	evaluated []*evaluated
	// operationsPerChannel is the mean work of evaluating them.
	operationsPerChannel float64
	// margins holds, for each figure, the share by which a shape may beat its prediction.
	margins map[marginKey][]float64
}

// marginKey tells predictions apart by their routing, and by whether the shapes were surveyed.
type marginKey struct {
	routing  string
	surveyed bool
}

// evaluated is a shape with its rows.
type evaluated struct {
	*candidate
	// models are the rows that may be the shape's best. Predictions scale only those.
	models []*Row
}

// prediction is the best that a design may achieve on a shape, going by its rows on the neighbours.
type prediction struct {
	// model is the row of the nearest neighbour that has the design, and likely what that one alone predicts.
	model        *Row
	best, likely []float64
	// cost is the likely one, whether or not that is among the figures.
	cost float64
}

// modelsOf drops the rows that another of the same shape and front matches or beats,
// unless the condition tells the two apart.
func (s *Search) modelsOf(rows []Row) []*Row {
	var models []*Row
	for i := range rows {
		row := &rows[i]
		point := s.point(row.Figures)
		beaten := false
		for j := range rows {
			other := &rows[j]
			if i == j || other.Front != row.Front || row.Competes && !other.Competes {
				continue
			}
			rival := s.point(other.Figures)
			beaten = beaten || pareto.Dominates(rival, point) || j < i && slices.Equal(rival, point)
		}
		if !beaten {
			models = append(models, row)
		}
	}
	return models
}

// nearest returns the evaluated shapes that are most like a candidate, but for itself, the nearest first.
func (f *family) nearest(c *candidate, surveyed bool) []*evaluated {
	type entry struct {
		distance float32
		shape    *evaluated
	}
	var found [neighbours + 1]entry
	count := 0
	for _, e := range f.evaluated {
		if e.candidate == c || surveyed && e.survey == nil {
			continue
		}
		next := entry{c.features.distance(&e.features), e}
		at := count
		for ; at > 0 && found[at-1].distance > next.distance; at-- {
			found[at] = found[at-1]
		}
		found[at] = next
		count = min(count+1, neighbours)
	}
	shapes := make([]*evaluated, count)
	for i := range shapes {
		shapes[i] = found[i].shape
	}
	return shapes
}

func (s *Search) viewOf(c *candidate, variant int, surveyed bool) view {
	timing := s.catalogues[variant].timing
	if surveyed {
		return view{&c.survey.outline, c.survey.prices[variant], timing}
	}
	if c.rough != nil {
		return view{&c.outline, c.rough[variant], timing}
	}
	return view{&c.outline, s.catalogues[variant].rough(&c.outline), timing}
}

// predictor is one goroutine's room for predictions, of which a round makes millions.
type predictor struct {
	*Search
	from        view
	targets     []view
	predictions []prediction
	figures     []float64
}

func (s *Search) predictor() *predictor {
	return &predictor{Search: s, targets: make([]view, len(s.catalogues))}
}

// predict gives a prediction for each design that is among the best on some neighbour. They are valid until the next call.
func (p *predictor) predict(c *candidate, surveyed bool) []prediction {
	for variant := range p.targets {
		p.targets[variant] = p.viewOf(c, variant, surveyed)
	}
	p.predictions, p.figures = p.predictions[:0], p.figures[:0]
	for _, neighbour := range c.family.nearest(c, surveyed) {
		for _, row := range neighbour.models {
			if to := &p.targets[row.Variant]; !to.unbuildable {
				p.from = p.viewOf(neighbour.candidate, row.Variant, surveyed)
				p.add(row, to)
			}
		}
	}
	return p.predictions
}

// add scales a row of the shape p.from.
func (p *predictor) add(row *Row, to *view) {
	first := len(p.figures)
	for i, scale := range p.scalings {
		p.figures = append(p.figures, scale(row.Figures[i], row, &p.from, to))
	}
	scaled := p.figures[first:]
	for at := range p.predictions {
		if known := &p.predictions[at]; known.model.Design == row.Design {
			for i, value := range scaled {
				known.best[i] = p.Figures[i].better(known.best[i], value)
			}
			return
		}
	}
	p.figures = append(p.figures, scaled...)
	p.predictions = append(p.predictions, prediction{row, p.figures[first+len(scaled):], scaled, cost(0, row, &p.from, to)})
}

// better returns the better of two values. A null, which is NaN, gives way to the other.
func (f Figure) better(a, b float64) float64 {
	if math.IsNaN(a) || f.Maximize && b > a || !f.Maximize && b < a {
		return b
	}
	return a
}

// calibrate predicts each evaluated shape from the others, and sets the margins
// by how far the true figures were better.
func (s *Search) calibrate(f *family) {
	// So many of the shapes stay within the margin. Under other traffic, the rare lucky shape is the one to find.
	covered := 0.95
	if s.Traffic == OtherTraffic {
		covered = 0.999
	}
	surprises := map[marginKey][][]float64{}
	predictor := s.predictor()
	for _, e := range f.evaluated {
		for _, surveyed := range []bool{false, true} {
			if surveyed && e.survey == nil {
				continue
			}
			for _, p := range predictor.predict(e.candidate, surveyed) {
				at := slices.IndexFunc(e.models, func(row *Row) bool { return row.Design == p.model.Design })
				if at < 0 {
					continue
				}
				key := marginKey{p.model.Routing, surveyed}
				if surprises[key] == nil {
					surprises[key] = make([][]float64, len(s.Figures))
				}
				for i, figure := range s.Figures {
					surprises[key][i] = append(surprises[key][i], figure.surprise(p.best[i], e.models[at].Figures[i]))
				}
			}
		}
	}
	f.margins = map[marginKey][]float64{}
	for key, byFigure := range surprises {
		for _, shares := range byFigure {
			slices.SortFunc(shares, cmp.Compare)
			f.margins[key] = append(f.margins[key], shares[int(covered*float64(len(shares)))])
		}
	}
}

// widestMargin bounds a margin, since a figure that was predicted to be 0 would make it infinite.
const widestMargin = 1

// surprise is the share by which a true value is better than its prediction, or 0.
func (f Figure) surprise(predicted, actual float64) float64 {
	share := ratio(predicted, actual) - 1
	if f.Maximize {
		share = ratio(actual, predicted) - 1
	}
	if share > 0 {
		return min(share, widestMargin)
	}
	return 0
}

// hoped returns a prediction's figures with so many margins given in their favour.
func (s *Search) hoped(c *candidate, p prediction, margins float64) []float64 {
	// untested is the margin of a routing that no two shapes have had in common.
	const untested = 0.1
	known := c.family.margins[marginKey{p.model.Routing, c.survey != nil}]
	figures := make([]float64, len(p.best))
	for i, figure := range s.Figures {
		margin := untested
		if known != nil {
			margin = known[i]
		}
		factor := 1 + float64(margins*margin)
		if figure.Maximize {
			figures[i] = min(p.best[i]*factor, p.model.ceiling(figure, i))
		} else {
			figures[i] = max(p.best[i]/factor, p.floor(figure, p.best[i], margins))
		}
		if figure.Whole {
			figures[i] = math.Round(figures[i])
		}
	}
	return figures
}

// feared returns a prediction's likely figures, made worse by more than they usually err.
func (s *Search) feared(p prediction) []float64 {
	const factor = 1.2
	figures := make([]float64, len(p.likely))
	for i, figure := range s.Figures {
		if figure.Maximize {
			figures[i] = p.likely[i] / factor
		} else {
			figures[i] = p.likely[i] * factor
		}
	}
	return figures
}

// ceiling is the most that a figure can be: for a throughput, the rate of an endpoint's own link.
func (r *Row) ceiling(figure Figure, index int) float64 {
	switch kindOf(figure.Column) {
	case "throughput":
		return r.Figures[index] / r.Throughput
	case "worst_throughput":
		return r.Figures[index] / r.WorstThroughput
	}
	return math.Inf(1)
}
