package topology

import (
	"math"
	"strconv"

	"toposweep/internal/graph"
	"toposweep/internal/input"
	"toposweep/internal/invent"
)

var invented = family{
	name: "invented", summary: "a regular graph that is annealed for short distances", example: "invented:n=64,degree=6,p=2",
	parameters: []parameter{
		{name: "n", meaning: "routers", fallback: "the grid's", least: 2},
		degreeParameter,
		{name: "grid", meaning: "the columns and rows of the routers, as in 5x4", kind: listValue, fallback: "none, or with reach or one_way the squarest", least: 1},
		{name: "reach", meaning: "the longest link, in pitches of the grid, as the crow flies", kind: textValue, fallback: "no limit"},
		{name: "one_way", meaning: "each router has degree links in, and as many out", kind: flagValue, fallback: "false"},
		perRouter,
	},
	plan: planInvented,
	spread: func(need Requirement) []string {
		return sizeExpanders(need, []expanderStyle{{1, 4}, {1, 2}}, need.inventedSizer())
	},
	space:     func(s *space) { offerExpanders(s, s.inventedSizer()) },
	onSilicon: sizeInventedChips,
}

func planInvented(a *arguments) (*graph.Blueprint, error) {
	p, seed := a.perRouter(), a.seed()
	problem, err := readProblem(a, p)
	if err != nil {
		return nil, err
	}
	if err := problem.Check(); err != nil {
		return nil, unbuildable("%v", err)
	}
	n, degree, grid := problem.Routers, problem.Degree, problem.Grid
	counts := countsOf(alike{n, degree, p})
	if grid != nil && grid.OneWay {
		counts.Links, counts.DegreeMin, counts.DegreeMax = counts.Channels, 2*counts.DegreeMin, 2*counts.DegreeMax
	} else if !isEven(n * degree) {
		if grid != nil {
			return nil, unbuildable("on a grid, the routers or the degree must be even; the command invent may leave ports free")
		}
		counts = countsOf(alike{n - 1, degree, p}, alike{1, degree - 1, p})
	}
	if grid != nil {
		if most := grid.CornerDegree(degree); most < degree {
			return nil, unbuildable("a corner has only %d routers within a reach of %g, so not every router can have a degree of %d; "+
				"lower it, or use the command invent, which may leave ports free", most, grid.Reach, degree)
		}
		if grid.Reach < math.Sqrt2 && !isEven(n) {
			return nil, unbuildable("without diagonals, an odd number of routers cannot all have one degree; raise the reach to 1.5")
		}
	}
	recipe := invent.NewRecipe(problem)
	bp := &graph.Blueprint{Traits: recipe.Traits, Counts: counts}
	bp.Build = func() (*graph.Graph, error) {
		g, err := recipe.Build(seed)
		if err != nil {
			return nil, &UnbuildableError{Name: bp.Name, Family: bp.Family, Reason: err.Error()}
		}
		g.Traits = bp.Traits
		return g.Attach(onEach(p)), nil
	}
	return bp, nil
}

func readProblem(a *arguments, p int) (problem invent.Problem, err error) {
	sides := a.listOr("grid", nil)
	routers := 0.0
	switch {
	case a.has("grid") && len(sides) != 2:
		return problem, unbuildable("a grid has columns and rows, as in grid=5x4")
	case a.has("grid"):
		routers = float64(sides[0]) * float64(sides[1])
		if a.has("n") && float64(a.count("n")) != routers {
			return problem, unbuildable("the grid has %s routers, not %d", input.Figure(routers), a.count("n"))
		}
	case a.has("n"):
		routers = float64(a.count("n"))
	default:
		return problem, input.Errorf("invented: n= is missing (routers), as in %s", a.family.example)
	}
	if err := checkUniform(routers, p); err != nil {
		return problem, err
	}
	problem = invent.Problem{Routers: int(routers), Degree: a.count("degree")}
	a.values["n"] = value{text: strconv.Itoa(problem.Routers), counts: []int{problem.Routers}}
	grid := &invent.Grid{Reach: math.Inf(1), OneWay: a.flag("one_way")}
	if a.has("reach") {
		if grid.Reach, err = strconv.ParseFloat(a.text("reach"), 64); err != nil || math.IsNaN(grid.Reach) || math.IsInf(grid.Reach, 0) {
			return problem, input.Errorf("invented: reach: expected a number of pitches, such as 2 or 2.3, got %q", a.text("reach"))
		}
		a.respell("reach", strconv.FormatFloat(grid.Reach, 'f', -1, 64))
	}
	if a.has("grid") || a.has("reach") || grid.OneWay {
		grid.Width, grid.Height = invent.SquarestGrid(problem.Routers)
		if a.has("grid") {
			grid.Width, grid.Height = sides[0], sides[1]
		}
		a.values["grid"] = value{text: joinCounts([]int{grid.Width, grid.Height})}
		problem.Grid = grid
	}
	return problem, nil
}
