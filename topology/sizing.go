package topology

import (
	"math"
	"slices"

	"toposweep/internal/graph"
	"toposweep/internal/input"
)

// Requirement is a size to design for.
type Requirement struct {
	// Endpoints is the fewest endpoints.
	Endpoints int
	// Slack is the share by which a shape may have more.
	Slack float64
	// MaxRadix is the most ports on a router. 0 means no limit.
	MaxRadix int
}

// maxEndpoints is the most endpoints that a shape may have.
func (need Requirement) maxEndpoints() int {
	// The small term keeps a product such as 100 x 1.15 from rounding down.
	return int(min(float64(float64(need.Endpoints)*(1+need.Slack))+1e-6, graph.MaxEndpoints))
}

func (need Requirement) fits(shape Shape) bool {
	return need.admits(shape.Endpoints()) && shape.Radix() <= need.MaxRadix
}

// ForSize proposes a few shapes of a family that meet the requirement and span
// the family's trade-offs. If there is none, the error is an [*UnbuildableError]
// that says how far the family reaches. The family's name may go on with rails, rail_networks
// and planes, as in "clos:rails=8,planes=2", which every shape then has.
func (s Source) ForSize(family string, need Requirement) ([]Shape, error) {
	f, need, err := s.checkRequirement(family, need)
	if err != nil {
		return nil, err
	}
	if f.spread == nil {
		return nil, &UnbuildableError{Name: f.name, Family: f.name, Reason: "it is not sized by requirement; name it under topologies"}
	}
	if shapes := s.propose(f, need); len(shapes) > 0 {
		return shapes, nil
	}
	return nil, &UnbuildableError{Name: f.name, Family: f.name, Reason: s.explainMiss(f, need)}
}

// checkRequirement finds the family, and gives a requirement without a limit on the radix unlimitedRadix.
func (s Source) checkRequirement(name string, need Requirement) (form, Requirement, error) {
	f, err := readForm(name)
	switch {
	case err != nil:
		return f, need, err
	case need.Endpoints < 1 || need.Endpoints > graph.MaxEndpoints:
		return f, need, input.Errorf("a size must be from 1 to %s endpoints, not %s", input.Figure(graph.MaxEndpoints), input.Figure(float64(need.Endpoints)))
	case need.Slack < 0 || math.IsNaN(need.Slack):
		return f, need, input.Errorf("slack must be 0 or more, not %g", need.Slack)
	case need.MaxRadix < 0:
		return f, need, input.Errorf("the largest radix must not be negative, got %d", need.MaxRadix)
	}
	if need.MaxRadix == 0 || need.MaxRadix > unlimitedRadix {
		need.MaxRadix = unlimitedRadix
	}
	if s.ReachTiles > 0 && f.onSilicon != nil {
		f.spread, f.space = f.onSilicon(s.ReachTiles)
	}
	return f, need, nil
}

// unlimitedRadix stands for no limit. No proposal has a router this large.
const unlimitedRadix = 4 * graph.MaxEndpoints

// propose returns those of a family's proposals that fit, each once.
func (s Source) propose(f form, need Requirement) []Shape {
	var shapes []Shape
	for _, name := range f.spreadOfOneCopy(need) {
		shape, err := s.Parse(name + f.keys)
		if err != nil || !need.fits(shape) {
			continue
		}
		if !slices.ContainsFunc(shapes, func(other Shape) bool { return other.String() == shape.String() }) {
			shapes = append(shapes, shape)
		}
	}
	return shapes
}

// explainMiss names the family's next size, or the largest that it has.
func (s Source) explainMiss(f form, need Requirement) string {
	atLeast := func(endpoints int) []Shape {
		return s.propose(f, Requirement{Endpoints: endpoints, Slack: graph.MaxEndpoints, MaxRadix: need.MaxRadix})
	}
	byEndpoints := func(a, b Shape) int { return a.Endpoints() - b.Endpoints() }
	describe := func(shape Shape) string {
		return input.Figure(float64(shape.Endpoints())) + " endpoints (" + shape.String() + ")"
	}
	within := "within the limits"
	if need.MaxRadix < unlimitedRadix {
		within = "at radix " + input.Figure(float64(need.MaxRadix))
	}
	if larger := atLeast(need.Endpoints); len(larger) > 0 {
		return within + " it proposes no shape with " + input.Figure(float64(need.Endpoints)) + " to " + input.Figure(float64(need.maxEndpoints())) +
			" endpoints; the next has " + describe(slices.MinFunc(larger, byEndpoints))
	}
	var largest Shape
	for low, high := 0, need.Endpoints; high-low > 1; {
		middle := (low + high) / 2
		if shapes := atLeast(middle); len(shapes) > 0 {
			largest = slices.MaxFunc(shapes, byEndpoints)
			low = largest.Endpoints()
		} else {
			high = middle
		}
	}
	if largest == (Shape{}) {
		return within + " it has no shape of any size"
	}
	return within + " it reaches only " + describe(largest)
}
