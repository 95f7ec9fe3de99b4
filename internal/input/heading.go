package input

import (
	"regexp"
	"slices"
	"strings"
)

// Heading is a header's cell as lower-case words, without a remark in brackets:
// "Peer switch (name)", "peer_switch" and "peerSwitch" are all the same.
type Heading []string

var (
	bracketed   = regexp.MustCompile(`\s*[(\[].*[)\]]\s*$`)
	headingWord = regexp.MustCompile(`\p{Lu}?[\p{Ll}\p{Lo}]+|\p{Lu}+|\d+`)
)

// HeadingOf reads a cell as a heading.
func HeadingOf(cell string) Heading {
	const mostBytes = 200
	if len(cell) > mostBytes {
		return nil
	}
	words := headingWord.FindAllString(bracketed.ReplaceAllString(VisibleName(cell), ""), -1)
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

// fits rates each of a row's cells as the heading of a column.
func (c Column) fits(headings []Heading) []int {
	keys := make([]string, len(c.Headings))
	for i, heading := range c.Headings {
		keys[i] = HeadingOf(heading).Key()
	}
	name := HeadingOf(c.Name).Key()
	fits := make([]int, len(headings))
	for place, heading := range headings {
		switch key := heading.Key(); {
		case key == "":
		case key == name:
			fits[place] = named
		case slices.Contains(keys, key):
			fits[place] = Listed
		case c.Fit != nil:
			fits[place] = c.Fit(heading)
		}
	}
	return fits
}

func (c choice) fits(headings []Heading) []int {
	fits, key := make([]int, len(headings)), HeadingOf(c.heading).Key()
	for place, heading := range headings {
		if place == c.place || key != "" && heading.Key() == key {
			fits[place] = chosen
		}
	}
	return fits
}
