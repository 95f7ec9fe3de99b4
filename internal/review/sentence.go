package review

import (
	"fmt"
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

// List joins items as "a, b and c".
func List(items []string) string { return listWith("and", items) }

func listWith(conjunction string, items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " " + conjunction + " " + items[len(items)-1]
}
