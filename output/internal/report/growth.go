package report

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"toposweep/explorer"
	"toposweep/internal/review"
)

// plotted are the figures whose growth is drawn, and gets an exponent. Cost is taken by
// endpoint, since the lines of whole costs lie on top of each other.
var plotted = columnsNamed("cost_per_endpoint", "diameter", "bisection_lower")

// heldShares are the shares of the best throughput at which lines are drawn.
var heldShares = []float64{1, 0.5, 0.25}

const (
	// A design stands at a throughput if it has from heldLow to heldHigh times as much.
	heldLow, heldHigh = 0.97, 1.3
	// mostLines is how many lines a plot can name and tell apart.
	mostLines = 8
)

// growth is a panel with a series for each family of one technology, the longest and cheapest first.
type growth struct {
	technology string
	// Every design has about the level in the column held. A level of 0 holds the form instead, and lets the throughput drift.
	held   explorer.Column
	level  float64
	series []series
}

func (g growth) drawn() []series { return g.series[:min(len(g.series), mostLines)] }

func (g growth) title() string {
	if g.level == 0 {
		return "In one form, whatever the throughput"
	}
	return fmt.Sprintf("At a %s of %s %s", review.ShortName(g.held), review.Text(g.level), g.held.Unit)
}

// tag tells a technology's panels apart in a file's name.
func (g growth) tag() string {
	if g.level == 0 {
		return "any throughput"
	}
	return fmt.Sprintf("at %.3g gbps", g.level)
}

// kind is what the designs of one series have in common.
type kind struct {
	family string
	// form is the topology's name without its sizes, so that it tells a 2-D torus from a 3-D one.
	form              string
	routing, settings string
	bufferFlits       int64
	// isSwitch sets a single switch apart from the networks of its family.
	isSwitch bool
	// perRouter is 0 where the endpoints on a router may change with the network, as a dragonfly's do.
	perRouter int64
}

// series is designs of one kind, by rising size.
type series struct {
	kind
	rows []*explorer.Result
	// colour is that of its line, if it is drawn.
	colour uint32
}

var (
	number = regexp.MustCompile(`[0-9.]+(\+[0-9]+)*`)
	// fitting finds the keys that only fit a network to a size and a throughput.
	fitting = regexp.MustCompile(`,(p|down|middle_down|leaves|tops|groups|trunk)=[^,]*`)
)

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

// isComparable reports whether a row is safe, allowed and priced. It need not have every objective.
func isComparable(r *explorer.Result) bool {
	return r.Endpoints != nil && orZero(r.CostPerEndpoint) > 0 && (r.ExcludedBy == nil || strings.HasPrefix(*r.ExcludedBy, "null:"))
}

func growthAmong(fronts []*explorer.Front, families map[string]marker) []growth {
	var firsts []*explorer.Front
	rows := map[string][]*explorer.Result{}
	for _, front := range fronts {
		if front.Scenario != review.BaseScenario {
			continue
		}
		if !slices.ContainsFunc(firsts, func(first *explorer.Front) bool { return first.Technology == front.Technology }) {
			firsts = append(firsts, front)
		}
		rows[front.Technology] = append(rows[front.Technology], front.Rows...)
	}
	var panels []growth
	for _, first := range firsts {
		comparable := slices.DeleteFunc(rows[first.Technology], func(r *explorer.Result) bool { return !isComparable(r) })
		panels = append(panels, panelsOf(first, comparable)...)
	}
	for _, g := range panels {
		colourLines(g.drawn(), families)
	}
	return slices.DeleteFunc(panels, func(g growth) bool { return len(g.series) == 0 })
}

// panelsOf takes the rows of all sizes in a front's technology. It holds the worst case, if the front is judged by that.
func panelsOf(front *explorer.Front, rows []*explorer.Result) (panels []growth) {
	held := review.Column("throughput_gbps")
	if strings.HasPrefix(review.YardsticksOf(front).Goal.Name, "worst_throughput") {
		held = review.Column("worst_throughput_gbps")
	}
	top := 0.0
	for _, r := range rows {
		top = max(top, valueOf(held, r))
	}
	for _, share := range heldShares {
		if top > 0 {
			panels = append(panels, growth{technology: front.Technology, held: held, level: share * top})
		}
	}
	panels = append(panels, growth{technology: front.Technology})
	for i := range panels {
		panels[i].choose(rows)
	}
	return panels
}

// kindsOf returns the kinds of series in which a row of some form may stand.
func (g growth) kindsOf(r *explorer.Result, form string) []kind {
	k := kind{family: r.Family, form: form, routing: orZero(r.Routing), settings: orZero(r.Settings), bufferFlits: orZero(r.BufferFlits)}
	k.isSwitch = orZero(r.Routers) == 1
	if g.level > 0 {
		return []kind{k}
	}
	exact := k
	exact.perRouter = orZero(r.EndpointsPerRouter)
	return []kind{exact, k}
}

// formOf is empty for a row that has no place in the panel.
func (g growth) formOf(r *explorer.Result, known map[string]string) string {
	if g.level > 0 {
		if value := valueOf(g.held, r); value < heldLow*g.level || value > heldHigh*g.level {
			return ""
		}
	}
	form, ok := known[r.Topology]
	if !ok {
		if form = formOf(r); g.level > 0 {
			form = fitting.ReplaceAllString(form, "")
		}
		known[r.Topology] = form
	}
	return form
}

// worth is what a design gives for its cost.
func (g growth) worth(r *explorer.Result) float64 {
	return cmp.Or(g.level, orZero(r.ThroughputGbps)) / *r.CostPerEndpoint
}

// choose gives the panel the best series of each family.
func (g *growth) choose(rows []*explorer.Result) {
	all := g.seriesAmong(rows)
	slices.SortStableFunc(all, func(a, b series) int { return slices.Compare(g.merit(b), g.merit(a)) })
	for _, s := range all {
		if !slices.ContainsFunc(g.series, func(other series) bool { return other.family == s.family }) {
			g.series = append(g.series, s)
		}
	}
}

// seriesAmong returns a series of every kind. At each size it has the design that is worth the most.
func (g growth) seriesAmong(rows []*explorer.Result) []series {
	var kinds []kind
	bySize := map[kind]map[int64]*explorer.Result{}
	forms := map[string]string{}
	for _, r := range rows {
		form := g.formOf(r, forms)
		if form == "" {
			continue
		}
		size := *cmp.Or(r.TargetEndpoints, r.Endpoints)
		for _, k := range g.kindsOf(r, form) {
			if bySize[k] == nil {
				kinds, bySize[k] = append(kinds, k), map[int64]*explorer.Result{}
			}
			if rival := bySize[k][size]; rival == nil || cmp.Or(cmp.Compare(g.worth(r), g.worth(rival)), cmp.Compare(*rival.CostPerEndpoint, *r.CostPerEndpoint)) > 0 {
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
			all = append(all, series{kind: k, rows: members})
		}
	}
	return all
}

// spansEnough reports whether the size doubles at least. Over less, a slope shows only the steps of one shape to the next.
func spansEnough(rows []*explorer.Result) bool {
	return len(rows) > 1 && *rows[len(rows)-1].Endpoints >= 2**rows[0].Endpoints
}

// merit prefers three sizes to two, then equal endpoints on a router, then more sizes, then worth.
func (g growth) merit(s series) []float64 {
	total := 0.0
	for _, r := range s.rows {
		total += math.Log(g.worth(r))
	}
	return []float64{float64(min(len(s.rows), leastFitted)), float64(min(s.perRouter, 1)), float64(len(s.rows)), total}
}
