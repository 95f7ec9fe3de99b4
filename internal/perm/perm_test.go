package perm

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"toposweep/internal/input"
)

func mustParse(t *testing.T, text string, n int) Permutation {
	t.Helper()
	p, err := Parse(text, n)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestTextbookFunctions(t *testing.T) {
	for text, want := range map[string]Permutation{
		"cube1":            {2, 3, 0, 1, 6, 7, 4, 5},
		"exchange":         {1, 0, 3, 2, 5, 4, 7, 6},
		" Shuffle ":        {0, 2, 4, 6, 1, 3, 5, 7},
		"unshuffle":        {0, 4, 1, 5, 2, 6, 3, 7},
		"shuffle^-1":       {0, 4, 1, 5, 2, 6, 3, 7},
		"butterfly":        {0, 4, 2, 6, 1, 5, 3, 7},
		"reverse":          {0, 4, 2, 6, 1, 5, 3, 7},
		"PM2 + 1":          {2, 3, 4, 5, 6, 7, 0, 1},
		"pm2-0":            {7, 0, 1, 2, 3, 4, 5, 6},
		"shift-7":          {3, 4, 0, 1, 2},
		"identity":         {0, 1, 2},
		"(0 2 4 6) (1, 3)": {2, 3, 4, 1, 6, 5, 0},
		"[2 0 1]":          {2, 0, 1},
		"2,0,1^-1":         {1, 2, 0},
	} {
		if got := mustParse(t, text, len(want)); !slices.Equal(got, want) || !IsFunction(text) {
			t.Errorf("%s = %v, want %v", text, got, want)
		}
	}
	if got := mustParse(t, "pm2+1", 8).Cycles(); got != "(0 2 4 6)(1 3 5 7)" {
		t.Errorf("pm2+1 = %s", got)
	}
	if butterfly, reverse := mustParse(t, "butterfly", 16), mustParse(t, "reverse", 16); butterfly[2] != 2 || reverse[2] != 4 {
		t.Errorf("of 16 inputs, 2 goes to %d by butterfly and to %d by reverse", butterfly[2], reverse[2])
	}
	if IsFunction("shift") || IsFunction("uniform") || IsFunction("") {
		t.Error("a traffic pattern's name passes for a function")
	}
}

func TestTwoPM2IFunctionsCoincide(t *testing.T) {
	for width := 1; width <= 6; width++ {
		different := map[string]bool{}
		for i := range width {
			for _, sign := range "+-" {
				different[mustParse(t, fmt.Sprintf("pm2%c%d", sign, i), 1<<width).Cycles()] = true
			}
		}
		if len(different) != 2*width-1 {
			t.Errorf("%d bits: %d different functions, want %d", width, len(different), 2*width-1)
		}
	}
}

func TestComposeGoesLeftToRight(t *testing.T) {
	got, err := Compose([]string{"shuffle", "cube0"}, 8)
	if want := (Permutation{1, 3, 5, 7, 0, 2, 4, 6}); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}

func TestBackwardUndoesForward(t *testing.T) {
	for n := 2; n <= 64; n *= 2 {
		for _, text := range examples[:10] {
			if p, err := Compose([]string{text, text + "^-1"}, n); err != nil || p.Cycles() != "()" {
				t.Errorf("%s and its inverse on %d inputs: %v, %v", text, n, p, err)
			}
		}
	}
}

func TestCyclesRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		identity, _ := Compose(nil, rapid.IntRange(1, 40).Draw(t, "n"))
		p := rapid.Permutation(identity).Draw(t, "p")
		if got, err := Parse(p.Cycles(), len(p)); err != nil || !slices.Equal(got, p) {
			t.Fatalf("%s gives %v, %v; want %v", p.Cycles(), got, err, p)
		}
	})
}

func TestErrorsNameTheCause(t *testing.T) {
	for _, c := range []struct {
		text string
		n    int
		want string
	}{
		{"shufle", 8, `did you mean "shuffle"`},
		{"shuffle", 12, "8 and 16"},
		{"cube3", 8, "only 3 bits"},
		{"exchange", 1, "only 0 bits"},
		{"(0 8)", 8, "from 0 to 7"},
		{"(0 1)(1 2)", 8, "1 appears twice"},
		{"(0 1", 8, "matching brackets"},
		{"[0 1", 2, "matching brackets"},
		{"[1 0]", 3, "each of the 3 inputs"},
		{"identity", 0, "from 1 to 2^24"},
		{"identity", 1 << 30, "from 1 to 2^24"},
	} {
		if _, err := Parse(c.text, c.n); !input.IsInvalid(err) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s on %d: got %v, want %q", c.text, c.n, err, c.want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range examples {
		f.Add(text, uint8(8))
	}
	f.Fuzz(func(t *testing.T, text string, n uint8) {
		p, err := Parse(text, int(n))
		if err != nil {
			return
		}
		for i, y := range slices.Sorted(slices.Values(p)) {
			if int(y) != i {
				t.Fatalf("%v is not a permutation", p)
			}
		}
	})
}
