package input

import (
	"regexp"
	"slices"
	"strings"
)

// Heading is a header's cell as lower-case words: "Peer switch", "peer_switch" and "peerSwitch" are all the same.
type Heading []string

var (
	bracketed   = regexp.MustCompile(`\s*[(\[].*[)\]]\s*$`)
	headingWord = regexp.MustCompile(`\p{Lu}?[\p{Ll}\p{Lo}]+|\p{Lu}+|\d+`)
)

// HeadingOf reads a cell as a heading.
func HeadingOf(cell string) Heading {
	const maxBytes = 200
	if len(cell) > maxBytes {
		return nil
	}
	words := headingWord.FindAllString(VisibleName(cell), -1)
	for i, word := range words {
		words[i] = strings.ToLower(word)
	}
	return words
}

// Key is the words run together, by which headings are compared.
func (h Heading) Key() string { return strings.Join(h, "") }

// How well a heading fits a column. Column.Fit gives from 1 to Listed.
const (
	Listed = 100
	named  = Listed + 1
	chosen = Listed + 2
)

// headingsOf reads a row's cells whole, and without a closing remark in brackets.
func headingsOf(row Row) (whole, short []Heading) {
	for _, cell := range row.Cells {
		heading := HeadingOf(cell)
		whole = append(whole, heading)
		if heading != nil && strings.ContainsAny(cell, ")]") {
			heading = HeadingOf(bracketed.ReplaceAllString(cell, ""))
		}
		short = append(short, heading)
	}
	return whole, short
}

// fits rates each of a row's cells as the heading of a column.
func (c Column) fits(whole, short []Heading) []int {
	name := HeadingOf(c.Name).Key()
	keys := []string{name}
	for _, heading := range c.Headings {
		keys = append(keys, HeadingOf(heading).Key())
	}
	fits := make([]int, len(whole))
	for place, heading := range whole {
		switch {
		case len(heading) == 0:
		case c.Fit != nil && !c.TakesUnit && c.Fit(heading) > 0:
			fits[place] = c.Fit(heading)
		case heading.Key() == name:
			fits[place] = named
		case c.Fit != nil && c.TakesUnit:
			fits[place] = c.Fit(short[place])
		case slices.Contains(keys, heading.Key()), c.Fit == nil && slices.Contains(keys, short[place].Key()):
			fits[place] = Listed
		}
	}
	return fits
}

func (c choice) fits(whole, short []Heading) []int {
	fits, key := make([]int, len(whole)), HeadingOf(c.heading).Key()
	for place := range whole {
		switch {
		case place == c.place || key != "" && whole[place].Key() == key:
			fits[place] = chosen + 1
		case key != "" && short[place].Key() == key:
			fits[place] = chosen
		}
	}
	return fits
}
