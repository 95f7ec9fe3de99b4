package explorer

import (
	"encoding/json"
	"slices"
	"testing"

	"toposweep/sweeps"
)

func planOf(t *testing.T, text string) *Plan {
	t.Helper()
	sweep, err := sweeps.Parse("test.toml", text)
	if err != nil {
		t.Fatal(err)
	}
	plan, err := NewPlan(sweep)
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

func rowsOf(t *testing.T, text string, store Store, options Options) []Result {
	t.Helper()
	rows, err := planOf(t, text).Run(t.Context(), store, options)
	if err != nil {
		t.Fatal(err)
	}
	return rows
}

func those(rows []Result, keep func(Result) bool) []Result {
	return slices.DeleteFunc(slices.Clone(rows), func(r Result) bool { return !keep(r) })
}

func asJSON(r Result) string {
	text, _ := json.Marshal(r)
	return string(text)
}

func sameRows(t *testing.T, got, want []Result) {
	t.Helper()
	if len(got) != len(want) || len(want) == 0 {
		t.Fatalf("got %d rows, want %d", len(got), len(want))
	}
	for i := range got {
		if asJSON(got[i]) != asJSON(want[i]) {
			t.Fatalf("row %d:\n got %s\nwant %s", i, asJSON(got[i]), asJSON(want[i]))
		}
	}
}

// memoryStore counts the rows that are saved, which are the ones that were evaluated.
type memoryStore struct{ rows []Result }

func (s *memoryStore) Load() ([]Result, error) { return slices.Clone(s.rows), nil }

func (s *memoryStore) Save(rows []Result) error {
	s.rows = append(s.rows, rows...)
	return nil
}
