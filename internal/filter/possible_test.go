package filter

import "testing"

func TestAGuessedRowMayPassUnlessItSurelyFails(t *testing.T) {
	guess := func(x float64) Row { return func(string) any { return x } }
	for condition, want := range map[string]bool{
		"x >= 2 and x <= 3": true, "x > 4": false, "not (x < 9)": false, "not (x < 2)": true,
		"hidden == 7": true, "hidden == 7 and x > 4": false, "x > 4 or not (hidden == 7)": true,
	} {
		possible, err := CompilePossible(condition, func(column string) bool { return column == "x" })
		if err != nil || possible([]Row{guess(1), guess(4)}) != want {
			t.Errorf("%s: want %v (%v)", condition, want, err)
		}
	}
}
