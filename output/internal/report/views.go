package report

import (
	"slices"

	"toposweep/explorer"
	"toposweep/internal/graph"
	"toposweep/internal/review"
)

// viewer turns a report into the text of the page's sections. It notes each
// design that it names, which thinning must then keep.
type viewer struct {
	*Report
	named map[*explorer.Result]bool
	// blueprints keeps a file from being read once for each scenario.
	blueprints map[string]*graph.Blueprint
}

// link names a design. Without an ID it is plain text.
type link struct{ ID, Text, Family, Detail, Kind string }

func (v *viewer) link(r *explorer.Result) link {
	v.named[r] = true
	return link{r.ID, r.Topology, r.Family, review.Detail(r), review.Kind(r)}
}

func (v *viewer) paragraphs(sentences []review.Sentence) [][]link {
	var paragraphs [][]link
	for _, sentence := range sentences {
		paragraphs = append(paragraphs, v.links(sentence))
	}
	return paragraphs
}

func (v *viewer) links(sentence review.Sentence) []link {
	var links []link
	for _, phrase := range sentence {
		if phrase.Row != nil {
			links = append(links, v.link(phrase.Row))
		} else {
			links = append(links, link{Text: phrase.Text})
		}
	}
	return links
}

// placeOf returns an answer's place among the fronts.
func (v *viewer) placeOf(a *review.Answer) int {
	return slices.IndexFunc(v.answers, func(other review.Answer) bool { return other.Front == a.Front })
}

// sizeOf names a front's size, with its technology if the sweep has several.
func (v *viewer) sizeOf(a *review.Answer) string {
	size := "Any size"
	if a.TargetEndpoints > 0 {
		size = review.Count(a.TargetEndpoints, "endpoint")
	}
	if len(v.source.Technologies) > 1 {
		size += ", " + a.Technology
	}
	return size
}

type heading struct{ Text, Unit, Meaning string }

// cell is a figure, and how it stands against another.
type cell struct {
	Heading, Mark, Text, Unit, Note string
	// Behind says that it is much worse than the baseline's.
	Behind bool
	// NoteWarns says that only the note is bad news.
	NoteWarns bool
}

func cellOf(column explorer.Column, r *explorer.Result) cell {
	if column.Value(r) == nil {
		return cell{Heading: review.Heading(column), Text: "–"}
	}
	return cell{Heading: review.Heading(column), Mark: review.Mark(column, r), Text: review.Text(column.Value(r)), Unit: review.Unit(column, r)}
}
