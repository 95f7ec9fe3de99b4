package report

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"toposweep/explorer"
	"toposweep/internal/review"
)

var (
	// fitted are the figures whose growth gets an exponent.
	fitted = columnsNamed("cost", "diameter", "bisection_lower", "bisection_upper")
	// plotted takes cost by endpoint, since the lines of whole costs lie on top of each other.
	plotted = columnsNamed("cost_per_endpoint", "diameter", "bisection_lower")
)

func columnsNamed(names ...string) []explorer.Column {
	columns := make([]explorer.Column, len(names))
	for i, name := range names {
		columns[i] = review.Column(name)
	}
	return columns
}

// growth has a series for each family of one technology that has designs of several sizes.
type growth struct {
	technology string
	series     []series
}

// kind is what comparable designs have in common.
type kind struct {
	family string
	// form is the topology's name without its sizes, so that it tells a 2-D torus from a 3-D one.
	form              string
	routing, settings string
	bufferFlits       int64
	// perRouter is 0 where the endpoints on a router may grow with the network, as a dragonfly's do.
	perRouter int64
}

// series is designs of one kind, by rising size.
type series struct {
	kind
	rows []*explorer.Result
}

var number = regexp.MustCompile(`[0-9.]+(\+[0-9]+)*`)

// formOf keeps fractions, which are shares and not sizes, and takes a list as one number.
func formOf(r *explorer.Result) string {
	family, parameters, _ := strings.Cut(r.Topology, ":")
	if r.Family == "file" || family != r.Family {
		return "" // nothing says that two files, or two networks defined in Go, are alike
	}
	return family + ":" + number.ReplaceAllStringFunc(parameters, func(text string) string {
		if strings.Contains(text, ".") {
			return text
		}
		return "#"
	})
}

// isComparable reports whether a row is safe and allowed. It need not have every objective.
func isComparable(r *explorer.Result) bool {
	return r.Endpoints != nil && (r.ExcludedBy == nil || strings.HasPrefix(*r.ExcludedBy, "null:"))
}

// worth is a design's throughput for its cost, or 0.
func worth(r *explorer.Result) float64 {
	if cost := orZero(r.CostPerEndpoint); cost > 0 {
		return orZero(r.ThroughputGbps) / cost
	}
	return 0
}

func growthAmong(fronts []*explorer.Front) []growth {
	var technologies []string
	rows := map[string][]*explorer.Result{}
	for _, front := range fronts {
		if front.Scenario != baseScenario {
			continue
		}
		if rows[front.Technology] == nil {
			technologies = append(technologies, front.Technology)
		}
		rows[front.Technology] = append(rows[front.Technology], front.Rows...)
	}
	var all []growth
	for _, technology := range technologies {
		if chosen := bestOfEachFamily(seriesAmong(rows[technology])); len(chosen) > 0 {
			all = append(all, growth{technology, chosen})
		}
	}
	return all
}

// seriesAmong returns a series of every kind. At each size it has the design that is worth the most.
func seriesAmong(rows []*explorer.Result) []series {
	var kinds []kind
	bySize := map[kind]map[int64]*explorer.Result{}
	forms := map[string]string{}
	for _, r := range rows {
		form, known := forms[r.Topology]
		if !known {
			form = formOf(r)
			forms[r.Topology] = form
		}
		if form == "" || !isComparable(r) {
			continue
		}
		size := *cmp.Or(r.TargetEndpoints, r.Endpoints)
		for _, perRouter := range []int64{orZero(r.EndpointsPerRouter), 0} {
			k := kind{r.Family, form, orZero(r.Routing), orZero(r.Settings), orZero(r.BufferFlits), perRouter}
			if bySize[k] == nil {
				kinds, bySize[k] = append(kinds, k), map[int64]*explorer.Result{}
			}
			if held := bySize[k][size]; held == nil || cmp.Or(cmp.Compare(worth(r), worth(held)), cmp.Compare(orZero(held.Cost), orZero(r.Cost))) > 0 {
				bySize[k][size] = r
			}
		}
	}
	var all []series
	for _, k := range kinds {
		members := slices.SortedFunc(maps.Values(bySize[k]), func(a, b *explorer.Result) int {
			return cmp.Or(cmp.Compare(*a.Endpoints, *b.Endpoints), cmp.Compare(a.ID, b.ID))
		})
		// A shape that fits two target sizes counts once.
		members = slices.CompactFunc(members, func(a, b *explorer.Result) bool { return *a.Endpoints == *b.Endpoints })
		if spansEnough(members) {
			all = append(all, series{k, members})
		}
	}
	return all
}

// spansEnough reports whether the size doubles at least. Over less, a slope shows only the steps of one shape to the next.
func spansEnough(rows []*explorer.Result) bool {
	return len(rows) > 1 && *rows[len(rows)-1].Endpoints >= 2**rows[0].Endpoints
}

// merit prefers three sizes to two, then equal endpoints on a router, then more sizes, then worth.
func (s series) merit() []float64 {
	total := 0.0
	for _, r := range s.rows {
		total += math.Log(worth(r))
	}
	return []float64{float64(min(len(s.rows), 3)), float64(min(s.perRouter, 1)), float64(len(s.rows)), total}
}

func bestOfEachFamily(all []series) []series {
	best := map[string]series{}
	for _, s := range all {
		if held, ok := best[s.family]; !ok || slices.Compare(s.merit(), held.merit()) > 0 {
			best[s.family] = s
		}
	}
	return slices.SortedFunc(maps.Values(best), func(a, b series) int { return cmp.Compare(a.family, b.family) })
}

// fit is a power law: a figure grows as the endpoints to an exponent.
type fit struct {
	exponent float64
	// rSquared is NaN where it says nothing: for two points, and for a figure that never changes.
	rSquared float64
	// inexact says that some of the points are bounds or sampled.
	inexact bool
}

// having returns the rows whose figure a logarithmic axis can show.
func (s series) having(column explorer.Column) []*explorer.Result {
	return slices.DeleteFunc(slices.Clone(s.rows), func(r *explorer.Result) bool {
		value, _ := column.Number(r)
		return value <= 0
	})
}

func (g growth) having(column explorer.Column) (rows []*explorer.Result) {
	for _, s := range g.series {
		rows = append(rows, s.having(column)...)
	}
	return rows
}

// fit draws the least-squares line through the logarithms.
func (s series) fit(column explorer.Column) (f fit, ok bool) {
	rows := s.having(column)
	if !spansEnough(rows) {
		return f, false
	}
	var x, y []float64
	for _, r := range rows {
		value, _ := column.Number(r)
		x, y = append(x, math.Log(float64(*r.Endpoints))), append(y, math.Log(value))
		f.inexact = f.inexact || review.Mark(column, r) != ""
	}
	f.rSquared = math.NaN()
	if slices.Min(y) == slices.Max(y) {
		return f, true
	}
	var intercept float64
	intercept, f.exponent = stat.LinearRegression(x, y, nil, false)
	if len(rows) > 2 {
		f.rSquared = stat.RSquared(x, y, nil, intercept, f.exponent)
	}
	return f, true
}

// String writes the exponent with its mark, and never as -0.00.
func (f fit) String() string {
	text := strings.Replace(fmt.Sprintf("%.2f", f.exponent), "-0.00", "0.00", 1)
	if f.inexact {
		return review.Sampled + text
	}
	return text
}
