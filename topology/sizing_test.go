package topology

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"toposweep/internal/input"
)

func TestProposalsMeetTheRequirement(t *testing.T) {
	eachFamily(t, func(t *testing.T, f *family) {
		proposed := 0
		for _, endpoints := range []int{1, 2, 7, 16, 100, 1024, 5000} {
			for _, need := range []Requirement{{endpoints, 0.25, 64}, {endpoints, 0, 0}, {endpoints, 1, 7}, {endpoints, 0.1, 1}} {
				shapes, err := Source{}.ForSize(f.name, need)
				if _, explained := errors.AsType[*UnbuildableError](err); explained == (len(shapes) > 0) || len(shapes) > 12 {
					t.Errorf("%+v gives %v and the error %v", need, shapes, err)
				}
				for _, shape := range shapes {
					if shape.Family() != f.name || shape.Endpoints() < endpoints || float64(shape.Endpoints()) > float64(endpoints)*(1+need.Slack)+1e-6 ||
						need.MaxRadix > 0 && shape.Radix() > need.MaxRadix {
						t.Errorf("%+v gives %s, with %d endpoints and radix %d", need, shape, shape.Endpoints(), shape.Radix())
					}
				}
				proposed += len(shapes)
			}
		}
		if proposed == 0 {
			t.Error("nothing is ever proposed")
		}
	})
}

func TestProposalsHoldTheSeriousCandidates(t *testing.T) {
	for endpoints, names := range map[int][]string{
		16:   {"mesh:dims=4x4", "torus:dims=4x4", "ring:n=16", "hypercube:dim=4"},
		64:   {"mesh:dims=8x8", "torus:dims=8x8", "hyperx:dims=4x4,p=4", "karytree:k=4,levels=3", "dragonfly:a=4,h=2,p=2"},
		100:  {"clos:radix=60,levels=2,down=40,leaves=3", "mesh:dims=10x10"},
		256:  {"mesh:dims=16x16", "torus:dims=16x16", "clos:radix=64,levels=2,leaves=8"},
		1024: {"mesh:dims=32x32", "torus:dims=32x32", "dragonfly:a=8,h=4,p=4"},
		1e4:  {"slimfly:q=19,p=15"},
		1e5: {
			"clos:radix=64,levels=4,leaves=3125", "clos:radix=64,levels=3,down=49,leaves=2041", "hyperx:dims=10x10x10x10,p=10",
			"dragonfly:a=32,h=16,p=16,groups=196", "dragonfly:a=32,h=16,p=16,groups=196,trunk=1",
			"megafly:s=18,h=18,p=18", "jellyfish:n=6250,degree=48,p=16",
		},
		9e5: {"mesh:dims=949x949", "torus:dims=949x949"},
		1e6: {
			"clos:radix=64,levels=4,leaves=31250", "clos:radix=64,levels=4,down=48,leaves=20834", "megafly:s=32,h=32,p=32",
			"megafly:s=28,h=36,p=36,groups=993",
			"hyperx:dims=10x10x10x10x10,p=10", "jellyfish:n=62500,degree=48,p=16", "torus:dims=100x100x100",
		},
	} {
		for _, name := range names {
			family, _, _ := strings.Cut(name, ":")
			shapes, err := Source{}.ForSize(family, Requirement{endpoints, 0.25, 64})
			if !slices.ContainsFunc(shapes, func(s Shape) bool { return s.String() == name }) {
				t.Errorf("%d endpoints give %v (%v), without %s", endpoints, shapes, err, name)
			}
		}
	}
}

func TestAFamilySaysHowFarItReaches(t *testing.T) {
	// A dragonfly has pa(ah+1) endpoints at radix p+h+a-1.
	maxOfDragonfly := 0
	for a := range 64 {
		for h := range 64 - a {
			maxOfDragonfly = max(maxOfDragonfly, (65-a-h)*a*(a*h+1))
		}
	}
	for family, most := range map[string]int{"slimfly": 35322, "polarfly": 37906, "dragonfly": maxOfDragonfly, "complete": 32 * 33} {
		_, err := Source{}.ForSize(family, Requirement{1e6, 0.25, 64})
		if want := "at radix 64 it reaches only " + input.Figure(float64(most)) + " endpoints"; !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %q", family, err, want)
		}
	}
	if _, err := (Source{}).ForSize("illiac", Requirement{50, 0.1, 0}); !strings.Contains(fmt.Sprint(err), "the next has 64 endpoints (illiac:n=64)") {
		t.Errorf("a size between two squares gives %v", err)
	}
}

// Between its least and its greatest size, a family that scales has no gap at the default slack.
func TestScalableFamiliesCoverEverySize(t *testing.T) {
	for family, reach := range map[string]int{
		"mesh": 1e6, "torus": 1e6, "twisted": 1e6, "hypercube": 1e6, "hyperx": 1e6, "clos": 1e6, "megafly": 1e6,
		"jellyfish": 1e6, "xpander": 1e6, "invented": 1e6, "hammingmesh": 1e6, "dragonfly": 279_312, "slimfly": 35_322, "polarfly": 37_906,
	} {
		for endpoints := reach; endpoints >= 100; endpoints = endpoints * 9 / 10 {
			if shapes, err := (Source{}).ForSize(family, Requirement{endpoints, 0.25, 64}); err != nil || len(shapes) > 12 {
				t.Errorf("%d endpoints give %v (%v)", endpoints, shapes, err)
			}
		}
	}
}

func TestBadRequirementsAreRefused(t *testing.T) {
	for _, need := range []Requirement{{0, 0, 0}, {1<<24 + 1, 0, 0}, {16, -1, 0}, {16, 0, -1}} {
		_, err := Source{}.ForSize("torus", need)
		if _, unbuildable := errors.AsType[*UnbuildableError](err); unbuildable || !input.IsInvalid(err) {
			t.Errorf("%+v gives %v", need, err)
		}
	}
}
