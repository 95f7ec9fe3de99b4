package cli

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

// outcome is how a command ended.
type outcome struct {
	status  int
	figures map[string]any
	stderr  string
}

// meets checks one word of a result: key=value in the JSON output, refused:WORD or warns:WORD.
func (o outcome) meets(want string) bool {
	if word, isRefusal := strings.CutPrefix(want, "refused:"); isRefusal {
		return o.status == exitBadInput && strings.Contains(o.stderr, word)
	}
	if word, isWarning := strings.CutPrefix(want, "warns:"); isWarning {
		return o.status == 0 && strings.Contains(o.stderr, word)
	}
	key, value, _ := strings.Cut(want, "=")
	return o.status == 0 && fmt.Sprint(o.figures[key]) == value
}

// TestCases runs the commands of testdata/cases/cases.csv. A bar parts results that are equally right.
func TestCases(t *testing.T) {
	t.Chdir("testdata/cases")
	text, err := os.ReadFile("cases.csv")
	check(t, err)
	rows, err := csv.NewReader(strings.NewReader(string(text))).ReadAll()
	check(t, err)
	for _, row := range rows[1:] {
		command, right := row[0], row[1]
		var stdout, stderr strings.Builder
		got := outcome{status: Main(append(strings.Fields(command), "--json"), &stdout, &stderr)}
		got.stderr = stderr.String()
		if got.status == 0 {
			check(t, json.Unmarshal([]byte(stdout.String()), &got.figures))
		}
		isMet := func(result string) bool {
			return !slices.ContainsFunc(strings.Fields(result), func(want string) bool { return !got.meets(want) })
		}
		if !slices.ContainsFunc(strings.Split(right, "|"), isMet) {
			t.Errorf("%s: want %s, got status %d\n%.600s%s", command, right, got.status, stdout.String(), got.stderr)
		}
	}
}
