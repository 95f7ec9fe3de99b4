package topology

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func spaceNames(t *testing.T, family string, need Requirement) (names []string) {
	t.Helper()
	shapes, err := Source{}.Space(family, need)
	if err != nil {
		t.Fatal(err)
	}
	for shape := range shapes {
		if shape.Family() != family || shape.Endpoints() < need.Endpoints || shape.Endpoints() > need.maxEndpoints() || shape.Radix() > need.MaxRadix {
			t.Errorf("%+v gives %s, with %d endpoints and radix %d", need, shape, shape.Endpoints(), shape.Radix())
		}
		names = append(names, shape.String())
	}
	return names
}

func TestASpaceStartsWithTheSpreadAndRepeatsNothing(t *testing.T) {
	eachFamily(t, func(t *testing.T, f *family) {
		for _, need := range []Requirement{{1, 0, 4}, {2, 1, 3}, {7, 0.25, 64}, {64, 0, 16}, {100, 0.25, 12}, {1024, 0.1, 9}, {30, 0.25, 1000}} {
			names := spaceNames(t, f.name, need)
			spread, _ := Source{}.ForSize(f.name, need)
			for i, shape := range spread {
				if i >= len(names) || names[i] != shape.String() {
					t.Errorf("%+v: the space lacks %s of the spread", need, shape)
				}
			}
			if distinct := slices.Compact(slices.Sorted(slices.Values(names))); len(distinct) != len(names) {
				t.Errorf("%+v: %d names, of which %d differ", need, len(names), len(distinct))
			}
		}
	})
}

func TestASpaceHoldsWhatArchitectsBuild(t *testing.T) {
	for need, names := range map[Requirement][]string{
		{1e5, 0.25, 64}: {
			"clos:radix=28,levels=4,down=19,leaves=5264", "clos:radix=64,levels=3,down=60,leaves=1667",
			"clos:radix=64,levels=3,middle_down=56,leaves=3125",
			"megafly:s=19,h=17,p=17,groups=310", "dragonfly:a=24,h=16,p=22,groups=190",
		},
		{35_200, 0, 64}:  {"clos:radix=64,levels=3,leaves=1100", "clos:radix=64,levels=3,leaves=1100,tops=576"},
		{1000, 0.25, 36}: {"hyperx:dims=12x6,trunk=1x2,p=14", "hyperx:dims=6x12,trunk=2x1,p=14", "torus:dims=8x4x4,wrap=1x0x0,p=8"},
	} {
		spaces := map[string][]string{}
		for _, name := range names {
			family, _, _ := strings.Cut(name, ":")
			if spaces[family] == nil {
				spaces[family] = spaceNames(t, family, need)
			}
			if !slices.Contains(spaces[family], name) {
				t.Errorf("%+v lacks %s", need, name)
			}
		}
	}
}

// A plain list of every mesh is the outside witness: each has one in the space with no longer side and no more endpoints on a router.
func TestEveryMeshThatIsLeftOutHasASmallerOneInTheSpace(t *testing.T) {
	need := Requirement{90, 0.5, 12}
	space := spaceNames(t, "mesh", need)
	inSpace := func(x, y, p int) bool {
		shape, err := Parse(fmt.Sprintf("mesh:dims=%dx%d,p=%d", x, y, p))
		return err == nil && slices.Contains(space, shape.String())
	}
	for i := range 68 * 68 * 8 {
		x, y, p := 2+i%68, 2+i/68%68, 1+i/68/68
		found := !need.admits(x * y * p)
		for smaller := 0; !found && smaller < x*y*p; smaller++ {
			a, b, q := 1+smaller%x, 1+smaller/x%y, 1+smaller/x/y
			found = need.admits(a*b*q) && inSpace(a, b, q)
		}
		if !found {
			t.Errorf("nothing stands for mesh:dims=%dx%d,p=%d", x, y, p)
		}
	}
}

func TestClosTapersAboveItsLeavesAndFillsItsTop(t *testing.T) {
	for name, want := range map[string]struct{ routers, links int }{
		// 35 pods of 32 middle switches, each with 32 uplinks.
		"clos:radix=64,levels=3,leaves=1100":          {1100 + 35*32 + 1024, 1100*32 + 35*32*32},
		"clos:radix=64,levels=3,leaves=1100,tops=576": {1100 + 35*32 + 576, 1100*32 + 35*32*32},
		// 8 pods of 56 leaves, tapered 7:1. A middle switch's 8 uplinks go to one top switch.
		"clos:radix=64,levels=3,middle_down=56,leaves=448": {448 + 8*32 + 32, 448*32 + 8*32*8},
		// Trunks of 11, 11 and 10.
		"clos:radix=64,levels=2,leaves=5,tops=3": {5 + 3, 5 * 32},
	} {
		_, g := build(t, name)
		if counts := g.Count(); counts.Routers != int64(want.routers) || counts.Links != int64(want.links) || counts.Radix > 64 {
			t.Errorf("%s has %+v, want %+v", name, counts, want)
		}
	}
	for name, want := range map[string]string{
		"clos:radix=64,levels=3,leaves=1100,tops=544": "the fewest is tops=576",
		"clos:radix=8,levels=2,middle_down=5":         "needs 3 or 4 levels",
		"clos:radix=8,levels=3,middle_down=8":         "at most 7",
	} {
		if _, err := Parse(name); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
}
