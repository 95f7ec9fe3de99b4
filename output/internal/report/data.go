package report

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"errors"
	"slices"

	"toposweep/explorer"
	"toposweep/internal/pareto"
	"toposweep/internal/review"
)

// data is all that the page's script is given. web/data.js has the same types.
// A row is named by its place in the columns.
type data struct {
	Columns []column `json:"columns"`
	// Standings holds each row's.
	Standings []int `json:"standings"`
	// Dominators holds for each row the first on its front that dominates it, or -1.
	Dominators []int                 `json:"dominators"`
	Fronts     []frontData           `json:"fronts"`
	Families   map[string]markerData `json:"families"`
	// Opening is the place of the front that is shown first.
	Opening int `json:"opening"`
	// Growth holds the lines of each panel.
	Growth [][]lineData `json:"growth"`
	// Each of the Verbs has a column VERB_flags, which is null where it has nothing to give.
	Verbs []string `json:"verbs"`
}

type lineData struct {
	Colour string `json:"colour"`
	Rows   []int  `json:"rows"`
}

type frontData struct {
	Title      string `json:"title"`
	Size       int64  `json:"size"`
	Technology string `json:"technology"`
	Scenario   string `json:"scenario"`
	CostUnit   string `json:"costUnit"`
	// Its rows go from Start up to End. It has Total before thinning.
	Start      int       `json:"start"`
	End        int       `json:"end"`
	Total      int       `json:"total"`
	X          string    `json:"x"`
	Y          string    `json:"y"`
	Objectives []string  `json:"objectives"`
	Tags       []tagData `json:"tags"`
}

type tagData struct {
	Row  int    `json:"row"`
	Text string `json:"text"`
}

type markerData struct {
	Colour  string       `json:"colour"`
	Outline [][2]float64 `json:"outline"`
}

// dataOf lays out the rows that were kept of each front.
func (r *Report) dataOf(kept [][]*explorer.Result) data {
	rows := slices.Concat(kept...)
	d := data{
		Standings: make([]int, len(rows)), Fronts: []frontData{}, Families: map[string]markerData{}, Growth: [][]lineData{},
		Opening: r.openingFront(),
	}
	d.Columns = append(storedColumns(rows), r.derivedColumns(rows)...)
	for _, reproducer := range reproducers {
		d.Verbs = append(d.Verbs, reproducer.verb)
	}
	places := make(map[*explorer.Result]int, len(rows))
	for i, row := range rows {
		places[row], d.Standings[i] = i, standingOf(row)
	}
	start := 0
	for i, a := range r.answers {
		x, y := axesOf(a.Front)
		front := frontData{
			Title: review.Title(a.Front), Size: a.TargetEndpoints, Technology: a.Technology, Scenario: a.Scenario, CostUnit: costUnitOf(a.Rows),
			Start: start, End: start + len(kept[i]), Total: len(a.Rows), X: x.Name, Y: y.Name, Tags: []tagData{},
		}
		for _, objective := range a.Objectives {
			front.Objectives = append(front.Objectives, objective.Name)
		}
		for _, t := range tagsOf(a) {
			front.Tags = append(front.Tags, tagData{places[t.row], t.text})
		}
		d.Dominators = append(d.Dominators, dominatorsOf(kept[i], a.Front, start)...)
		d.Fronts, start = append(d.Fronts, front), front.End
	}
	for family, m := range r.families {
		d.Families[family] = markerData{hexColour(m.colour), m.outline}
	}
	for _, g := range r.growth {
		lines := make([]lineData, len(g.drawn()))
		for i, s := range g.drawn() {
			lines[i].Colour = hexColour(s.colour)
			for _, row := range s.rows {
				lines[i].Rows = append(lines[i].Rows, places[row])
			}
		}
		d.Growth = append(d.Growth, lines)
	}
	return d
}

// dominatorsOf takes rows that begin with the front's best, and that the page has from place start on.
func dominatorsOf(rows []*explorer.Result, front *explorer.Front, start int) []int {
	points, dominators := make([][]float64, len(rows)), make([]int, len(rows))
	for i, r := range rows {
		points[i], dominators[i] = make([]float64, len(front.Objectives)), -1
		for j, objective := range front.Objectives {
			if points[i][j] = valueOf(objective.Column, r); objective.Maximize {
				points[i][j] = -points[i][j]
			}
		}
		if standingOf(r) == dominated {
			dominators[i] = start + slices.IndexFunc(points[:len(front.Best)], func(best []float64) bool { return pareto.Dominates(best, points[i]) })
		}
	}
	return dominators
}

// derivedColumns holds what the page says of a row beyond its stored columns.
func (r *Report) derivedColumns(rows []*explorer.Result) []column {
	derived := func(name string) explorer.Column { return explorer.Column{Name: name, Group: "page", Type: "string"} }
	columns := []column{
		textColumn(derived("why"), rows, func(row *explorer.Result) string { return review.Why(row, r.source.Sweep.Where) }),
		textColumn(derived("argument"), rows, r.commands.argument),
	}
	for _, reproducer := range reproducers {
		columns = append(columns, textColumn(derived(reproducer.verb+"_flags"), rows, func(row *explorer.Result) string {
			if flags, ok := reproducer.flags(r.source.Sweep, row); ok {
				return r.commands.flags(row, flags)
			}
			return ""
		}))
	}
	if len(r.changes) == 0 {
		return columns
	}
	moves := map[*explorer.Result]string{}
	for _, c := range r.changes {
		for _, row := range c.entered {
			moves[row] = "enters"
		}
		for _, row := range c.left {
			moves[row] = "leaves"
		}
	}
	move := explorer.Column{Name: "scenario_change", Group: "outcome", Type: "string", Meaning: "whether the design enters or leaves the front in its scenario"}
	return append(columns, textColumn(move, rows, func(row *explorer.Result) string { return moves[row] }))
}

// mostPlainBytes is the size up to which the data stays plain JSON, which can be searched and is drawn before the page first shows.
const mostPlainBytes = 2 << 20

// encode returns JSON that is safe inside a script element: an object, or a string with that object gzipped, in base64.
func (d data) encode() ([]byte, error) {
	plain, err := json.Marshal(d)
	if err != nil || len(plain) <= mostPlainBytes {
		return plain, err
	}
	var packed bytes.Buffer
	zipper, _ := gzip.NewWriterLevel(&packed, 4) // the level is valid; higher ones take twice as long for a few percent
	_, err = zipper.Write(plain)
	if err := errors.Join(err, zipper.Close()); err != nil {
		return nil, err
	}
	return append(base64.StdEncoding.AppendEncode([]byte{'"'}, packed.Bytes()), '"'), nil
}
