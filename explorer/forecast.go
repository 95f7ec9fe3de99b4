package explorer

import (
	"cmp"
	"slices"
	"time"

	"toposweep/internal/graph"
	"toposweep/internal/search"
	"toposweep/internal/study"
)

// Forecast is what a sweep will take, as far as that is known before anything is built.
type Forecast struct {
	// Designs counts a "min" VC count on its own, though it may turn out to equal a listed one.
	Designs, Shapes int
	// Searched is a bound on the shapes among which the search chooses more. Designs, Shapes and Lines leave those out.
	Searched int
	// MoreDesigns and MoreShapes guess how many of those it will evaluate, and tend to be too high.
	MoreDesigns, MoreShapes int
	Lines                   []ForecastLine
	// Sampled names the shapes whose distances are expected to be sampled, and
	// TooLarge those that do not fit the memory budget.
	Sampled, TooLarge []string
	Workers           int
	// Time is that of all Stages together.
	Time      time.Duration
	Stages    []ForecastStage
	PeakBytes int64
}

// ForecastStage is the expected time of one stage, with all of its rounds. It is
// rough for all but the first, since their designs are chosen from the results.
type ForecastStage struct {
	Name string
	Time time.Duration
}

// ForecastLine counts the designs of one family for one size.
type ForecastLine struct {
	// TargetEndpoints is 0 for the topologies that fit no size.
	TargetEndpoints int64  `json:"target_endpoints"`
	Family          string `json:"family"`
	Shapes          int    `json:"shapes"`
	Designs         int    `json:"designs"`
	// Skipped counts the rows of what the family cannot build.
	Skipped int `json:"skipped"`
}

// Forecast estimates the sweep from the shapes' counts.
func (p *Plan) Forecast(options Options) Forecast {
	const programBytes = 40 << 20
	f := Forecast{Designs: p.designs, Shapes: len(p.jobs), Workers: options.workers(), Lines: p.forecastLines()}
	if len(p.searchStages()) > 0 {
		f.Searched = p.searchedShapes()
		more := p.forecastSearch()
		f.MoreDesigns, f.MoreShapes = int(more.designs), int(more.shapes)
	}
	memory := options.memoryForShapes(p)
	searchBytes := min(int64(f.Searched)*search.BytesPerShape, memory/2)
	memory -= searchBytes
	var sizes []int64
	for _, j := range p.jobs {
		bp := graph.BlueprintOf(j.shape)
		need := j.memory()
		cores, err := need.Cores(memory)
		if err != nil {
			f.TooLarge = append(f.TooLarge, bp.Name)
			continue
		}
		if study.WillSample(bp, p.conditions.effort) {
			f.Sampled = append(f.Sampled, bp.Name)
		}
		sizes = append(sizes, need.On(min(cores, f.Workers)))
	}
	slices.Sort(sizes)
	for _, size := range sizes[max(0, len(sizes)-f.Workers):] {
		f.PeakBytes = min(f.PeakBytes+size, memory)
	}
	f.PeakBytes = programBytes + int64(float64(f.PeakBytes+int64(p.designs)*bytesPerRow+searchBytes)/workingShare)
	for _, s := range p.stages() {
		if s.round <= 1 {
			f.Stages = append(f.Stages, ForecastStage{Name: s.name})
		}
		const longest = 1 << 56 // so that the sum cannot overflow
		expected := time.Duration(min(s.operations()/float64(f.Workers), longest))
		f.Stages[len(f.Stages)-1].Time += expected
		f.Time += expected
	}
	return f
}

func (p *Plan) forecastLines() []ForecastLine {
	type key struct {
		target int64
		family string
	}
	var lines []ForecastLine
	index := map[key]int{}
	line := func(target int64, family string) *ForecastLine {
		k := key{target, family}
		if _, ok := index[k]; !ok {
			index[k] = len(lines)
			lines = append(lines, ForecastLine{TargetEndpoints: target, Family: family})
		}
		return &lines[index[k]]
	}
	for _, j := range p.jobs {
		for i, contest := range j.entries {
			l := line(contest.target, j.shape.Family())
			l.Designs += p.designsIn(j, contest)
			if !slices.ContainsFunc(j.entries[:i], func(e entry) bool { return e.target == contest.target }) {
				l.Shapes++
			}
		}
	}
	for _, r := range p.refused {
		l := line(orZero(r.TargetEndpoints), r.Family)
		l.Designs++
		l.Skipped++
	}
	slices.SortStableFunc(lines, func(a, b ForecastLine) int { return cmp.Compare(a.TargetEndpoints, b.TargetEndpoints) })
	return lines
}
