package review

import (
	"fmt"
	"math"
	"strings"

	"toposweep/explorer"
)

// Sentence is text in which designs are named, so that a page can link them.
type Sentence []Phrase

// Phrase is plain text, or the name of Row.
type Phrase struct {
	Text string
	Row  *explorer.Result
}

// say joins strings, rows and sentences. A row is named with its Detail.
func say(parts ...any) Sentence {
	var sentence Sentence
	for _, part := range parts {
		switch part := part.(type) {
		case *explorer.Result:
			sentence = append(sentence, Phrase{part.Topology, part})
			if detail := Detail(part); detail != "" {
				sentence = append(sentence, Phrase{Text: " (" + detail + ")"})
			}
		case Sentence:
			sentence = append(sentence, part...)
		default:
			sentence = append(sentence, Phrase{Text: fmt.Sprint(part)})
		}
	}
	return sentence
}

func (s Sentence) String() string {
	var text strings.Builder
	for _, phrase := range s {
		text.WriteString(phrase.Text)
	}
	return text.String()
}

// Relative sets a row's figure against another's: "the same", "23% less", "40% more"
// or "2.5 times as much". It is empty where either has none, or the other's is 0.
func Relative(column explorer.Column, r, other *explorer.Result) string {
	value, known := column.Number(r)
	reference, _ := column.Number(other)
	if !known || reference == 0 {
		return ""
	}
	ratio := value / reference
	percent, direction := math.Abs(ratio-1)*100, "more"
	if ratio < 1 {
		direction = "less"
	}
	switch {
	case ratio == 1:
		return "the same"
	case ratio >= 2:
		return Text(math.Round(ratio*10)/10) + " times as much"
	case percent < 1:
		return "under 1% " + direction
	case percent > 99 && 0 < ratio && ratio < 1:
		return "over 99% less"
	}
	return fmt.Sprintf("%.0f%% %s", percent, direction)
}

// List joins items as "a, b and c".
func List(items []string) string { return listWith("and", items) }

func listWith(conjunction string, items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " " + conjunction + " " + items[len(items)-1]
}
