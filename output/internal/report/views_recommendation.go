package report

import (
	"cmp"
	"html/template"
	"slices"
	"strings"

	"toposweep/explorer"
	"toposweep/internal/graph"
	"toposweep/internal/picture"
	"toposweep/internal/review"
	"toposweep/topology"
)

// recommendationView answers the reader's three questions for one front.
type recommendationView struct {
	// What should we buy?
	Description string
	Design      link
	Picture     template.HTML
	Tiles       []cell
	Reason      []link
	Holding     [][]link
	// What do we give up, and how sure is that?
	TradeOffs, Assurance []pointView
	Ladder               []rung
	// Certify is the command that writes the proof's certificate.
	Certify string
}

type pointView struct {
	review.Point
	Links []link
}

func (v *viewer) recommendationView(a *review.Answer) *recommendationView {
	r := a.Picks[0].Row
	return &recommendationView{
		Description: review.Description(r), Design: v.link(r), Picture: v.pictureOf(r),
		Tiles: v.tilesOf(a), Reason: v.links(a.Reason()), Holding: v.paragraphs(a.Holding()),
		TradeOffs: v.points(a.TradeOffs()), Assurance: v.points(append(a.Assurance(v.scenariosOf(a), v.source.Sweep.Faults), v.searchPoint())),
		Ladder: ladderOf(a), Certify: v.commands.line("deadlock", r, "--certificate", "proof.csv"),
	}
}

func (v *viewer) points(points []review.Point) []pointView {
	views := make([]pointView, len(points))
	for i, point := range points {
		views[i] = pointView{point, v.links(point.Sentence)}
	}
	return views
}

// rung is a pick, with a bar for each of the two figures that the front trades, and for its throughput.
type rung struct {
	Name, Kind string
	Bars       []bar
}

type bar struct {
	cell
	Percent float64
}

// ladderOf is empty where there is only one design to choose.
func ladderOf(a *review.Answer) (ladder []rung) {
	tags := tagsOf(*a)
	if len(tags) < 2 {
		return nil
	}
	x, y := axesOf(a.Front)
	columns := []explorer.Column{x, y}
	if throughput := review.Column("throughput_gbps"); !slices.Contains(columns, throughput) && anyHas(a.Best, throughput) {
		columns = append(columns, throughput)
	}
	for _, t := range tags {
		step := rung{Name: t.text, Kind: review.Kind(t.row)}
		for _, column := range columns {
			longest := 0.0
			for _, other := range tags {
				longest = max(longest, valueOf(column, other.row))
			}
			figure := cellOf(column, t.row)
			figure.Heading = review.ShortHeading(column)
			step.Bars = append(step.Bars, bar{figure, 100 * valueOf(column, t.row) / cmp.Or(longest, 1)})
		}
		ladder = append(ladder, step)
	}
	return ladder
}

func (v *viewer) tilesOf(a *review.Answer) (tiles []cell) {
	r := a.Picks[0].Row
	for _, column := range headlineFigures(a) {
		tile := cellOf(column, r)
		tile.Heading = review.ShortHeading(column)
		tile.Note = v.tileNote(column, r)
		tiles = append(tiles, tile)
	}
	proof := cell{Heading: "Deadlock", Text: "Proved free", Note: "under " + orZero(r.Routing) + ", with " + review.Count(orZero(r.VCs), "VC")}
	if r.Protocol != nil {
		proof.Note += ", for the whole protocol"
	}
	if review.LosesProof(r) {
		proof.Note += ", but not once parts fail"
	}
	return append(tiles, proof)
}

// tileNote says what a headline figure means.
func (v *viewer) tileNote(column explorer.Column, r *explorer.Result) string {
	traffic, _, _ := strings.Cut(r.Traffic, ":")
	if v.lacksSoughtWorst(column, r) {
		return "not sought: only " + traffic + " traffic was tried"
	}
	if column.Value(r) == nil {
		return "not computed"
	}
	switch column.Name {
	case "cost":
		return review.Figure(review.Column("cost_per_endpoint"), r) + " an endpoint"
	case "worst_throughput_gbps":
		if review.Mark(column, r) == "" {
			return "an endpoint, in any permutation"
		}
		return "an endpoint, in the worst traffic that was tried"
	case "throughput_gbps", "sim_throughput_gbps", "transactions_per_us", "sim_transactions_per_us":
		return "an endpoint, in " + traffic + " traffic"
	case "throughput", "sim_throughput":
		return "of a link's rate, in " + traffic + " traffic"
	case "step_seconds":
		return "of " + orZero(r.Workload) + " under " + orZero(r.StepBalancing) + ", with " + review.Marked(review.Column("step_exposed_seconds"), r) + " of waiting"
	}
	return ""
}

// blueprintOf is nil if a row's name no longer gives its network, as when the file is gone or has changed.
func (v *viewer) blueprintOf(r *explorer.Result) *graph.Blueprint {
	bp, known := v.blueprints[r.Topology]
	if !known {
		if shape, err := (topology.Source{Dir: v.source.Sweep.Dir, Seed: &v.source.Sweep.Seed}).Parse(r.Topology); err == nil {
			bp = graph.BlueprintOf(shape)
		}
		v.blueprints[r.Topology] = bp
	}
	if bp == nil || bp.Family != r.Family || bp.Digest != v.source.Inputs[bp.Name] {
		return nil
	}
	if !bp.Provisional && (bp.Counts.Routers != orZero(r.Routers) || bp.Counts.Links != orZero(r.Links)) {
		return nil
	}
	return bp
}

func (v *viewer) pictureOf(r *explorer.Result) template.HTML {
	if bp := v.blueprintOf(r); bp != nil {
		return template.HTML(picture.Sketch(bp))
	}
	return ""
}

// searchPoint says how likely it is that a better design was never tried.
func (v *viewer) searchPoint() review.Point {
	s := v.source.Sweep
	point := review.Point{Topic: "Search", Sentence: review.Sentence{{Text: v.search()}}}
	switch {
	case v.namesAll():
		point.Grade = "as named"
	case s.Search == "spread" || len(review.Uncovered(v.source.Coverage)) > 0:
		point.Grade, point.Doubtful = "partial", true
	case s.Search == "all":
		point.Grade = "complete"
	default:
		point.Grade = "estimated"
	}
	return point
}
