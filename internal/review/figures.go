package review

import (
	"slices"
	"strings"

	"toposweep/explorer"
)

// figureOf words a figure, as "a worst case of 9 Gb/s".
func (a *Answer) figureOf(r *explorer.Result, column explorer.Column) string {
	name := figureName(a.Front, column)
	switch {
	case column.Value(r) == nil:
		return "no known " + name
	case column.Name == "vcs":
		return Count(*r.VCs, "VC")
	case column.Name == "survival":
		return "a survival rate of " + Marked(column, r)
	case column.Type == "int64" && (strings.HasSuffix(name, "s") || strings.HasSuffix(strings.Fields(name)[0], "s")):
		return Marked(column, r) + " " + name
	case strings.ContainsAny(name[:1], "aeiou"):
		return "an " + name + " of " + Marked(column, r)
	}
	return "a " + name + " of " + Marked(column, r)
}

// figuresOf words those of a row's figures that it has, each once.
func (a *Answer) figuresOf(r *explorer.Result, figures ...explorer.Objective) string {
	var words []string
	for _, figure := range figures {
		word := a.figureOf(r, figure.Column)
		if figure.Value(r) != nil && !slices.Contains(words, word) {
			words = append(words, word)
		}
	}
	return List(words)
}

// figureAgainst words a figure and how it stands against another row's, as "a worst case of 9 Gb/s (91% less)".
func (a *Answer) figureAgainst(column explorer.Column, r, other *explorer.Result) string {
	words, relative := a.figureOf(r, column), Relative(column, r, other)
	switch {
	case relative == "":
		return words
	case column.Name == "vcs" || column.Name == "diameter":
		return words + " (against " + Mark(column, other) + Text(column.Value(other)) + ")"
	}
	return words + " (" + relative + ")"
}

// leadingFigures are those by which any two designs are compared, beside their costs.
func (a *Answer) leadingFigures() []explorer.Objective {
	figures := distinct(slices.Concat(a.Objectives, []explorer.Objective{ownThroughput, worstCase, lowest(Latency(a.Front))}))
	return slices.DeleteFunc(figures, func(figure explorer.Objective) bool { return slices.Contains(costs, figure.Name) })
}

// shortfalls words each of the figures in which a row is worse than another by more than a share.
func (a *Answer) shortfalls(share float64, figures []explorer.Objective, r, other *explorer.Result) (words []string) {
	for _, figure := range figures {
		if !within(share, figure, r, other) {
			words = append(words, a.figureAgainst(figure.Column, r, other))
		}
	}
	return words
}

// distinct keeps the first of each figure.
func distinct(figures []explorer.Objective) (kept []explorer.Objective) {
	for _, figure := range figures {
		if !slices.ContainsFunc(kept, func(other explorer.Objective) bool { return other.Name == figure.Name }) {
			kept = append(kept, figure)
		}
	}
	return kept
}
