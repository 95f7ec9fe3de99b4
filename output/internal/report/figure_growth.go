package report

import (
	"fmt"
	"image/color"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"toposweep/explorer"
	"toposweep/internal/review"
)

// growthSlide draws a line for each family. The rows are all that the lines have.
func growthSlide(g growth, column explorer.Column, rows []*explorer.Result) slide {
	endpoints := review.Column("endpoints")
	p := newPlot(endpoints, column, rows, true)
	legend := []legendEntry{{text: "Family and exponent"}}
	for _, s := range g.drawn() {
		members, look := s.having(column), marker{colour: s.colour}
		if len(members) == 0 {
			continue
		}
		entry := legendEntry{s.family, &glyph{look, onFront}}
		if f, ok := s.fit(column); ok {
			entry.text += ": " + f.String()
		}
		legend = append(legend, entry)
		p.Add(painter(func(c draw.Canvas, place func(x, y float64) vg.Point) {
			var line []vg.Point
			for _, row := range members {
				line = append(line, place(valueOf(endpoints, row), valueOf(column, row)))
			}
			c.StrokeLines(draw.LineStyle{Color: rgb(look.colour, 1), Width: 1.3}, line)
			for i, row := range members {
				var dot vg.Path
				glyph{marker: look}.trace(&dot, line[i], 3)
				if c.SetColor(rgb(look.colour, 1)); review.Mark(column, row) != "" {
					c.SetColor(color.White)
				}
				c.Fill(dot)
				c.SetColor(rgb(look.colour, 1))
				c.Stroke(dot)
			}
		}))
	}
	notes := marksNotes(rows, column)
	if len(notes) > 0 {
		notes[0] += " Those are hollow."
	}
	return slide{
		title:    fmt.Sprintf("%s against size: %s", review.Heading(column), g.technology),
		subtitle: g.title() + ". With an exponent k, the figure grows as the endpoints to the power k.",
		plot:     p, legend: legend, notes: notes,
	}
}
