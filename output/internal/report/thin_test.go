package report

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"toposweep/explorer"
	"toposweep/sweeps"
)

func TestDataThatIsTooLargeIsThinnedButKeepsItsFront(t *testing.T) {
	random, rows := rand.New(rand.NewPCG(1, 2)), make([]explorer.Result, 2*leastRows)
	for i := range rows {
		rows[i] = explorer.Result{
			ID: fmt.Sprint(i), Topology: fmt.Sprint("ring:n=", i), Family: "ring", Scenario: "base", Status: explorer.StatusOK, Deadlock: new("free"),
			TargetEndpoints: new(int64(8)), Cost: new(random.Float64()), PowerW: new(random.Float64()),
		}
	}
	sweep := sweeps.New("")
	sweep.Minimize = []string{"cost", "power_w"}
	r, err := New(Source{Rows: rows, Sweep: sweep})
	if err != nil {
		t.Fatal(err)
	}
	whole, held, err := r.fittingData(nil, mostDataBytes)
	if err != nil || held != len(rows) {
		t.Fatalf("the page holds %d of %d rows: %v", held, len(rows), err)
	}
	room := len(whole) * 3 / 4
	if thinned, held, _ := r.fittingData(nil, room); len(thinned) > room || held < len(rows)/2 {
		t.Errorf("with room for %d bytes, the page has %d bytes and %d rows", room, len(thinned), held)
	}

	front, named := r.answers[0].Best, &rows[len(rows)-1]
	kept := r.thin(map[*explorer.Result]bool{named: true}, 1)[0]
	if len(kept) >= len(rows) || !slices.Equal(kept[:len(front)], front) || !slices.Contains(kept, named) {
		t.Errorf("%d rows are kept, which should be a sample with the front and the named row", len(kept))
	}
	if _, held, _ := r.fittingData(nil, 1); held < len(front) {
		t.Errorf("with no room, the page has %d rows, and the front %d", held, len(front))
	}
}
