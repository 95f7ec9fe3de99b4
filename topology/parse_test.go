package topology

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"toposweep/internal/graph"
	"toposweep/internal/input"
)

func TestCanonicalNames(t *testing.T) {
	for written, want := range map[string]string{
		" Torus : DIMS = 8 X 8 , p=1 ":               "torus:dims=8x8",
		"torus:dims=8x8,":                            "torus:dims=8x8",
		"torus:wrap=1x1,dims=2^3x1e1":                "torus:dims=8x10",
		"ring:p=2,n=1_000,directed=FALSE":            "ring:n=1000,p=2",
		"hyperx:dims=4x4,trunk=2":                    "hyperx:dims=4x4,trunk=2x2",
		"dragonfly:trunk=1,groups=9,p=2,h=2,a=4":     "dragonfly:a=4,h=2,p=2",
		"clos:radix=8,levels=3,down=4,leaves=32":     "clos:radix=8,levels=3",
		"mesh:dims=4x4,fail=0,seed=5":                "mesh:dims=4x4",
		"mesh:seed=5,fail=.10,dims=4x4":              "mesh:dims=4x4,fail=0.1,seed=5",
		"jellyfish:n=8,degree=3,seed=1":              "jellyfish:n=8,degree=3",
		"xpander:degree=3,lift=2,seed=1e3":           "xpander:degree=3,lift=2,seed=1000",
		"ring:n=9,fail=0.2,seed=9223372036854775809": "ring:n=9,fail=0.2,seed=9223372036854775809",
	} {
		if shape, err := Parse(written); shape.String() != want {
			t.Errorf("%q is named %q (%v), want %q", written, shape, err, want)
		}
	}
}

func TestTheSourcesSeedBecomesPartOfTheName(t *testing.T) {
	for written, want := range map[string]string{
		"jellyfish:n=8,degree=3":        "jellyfish:n=8,degree=3,seed=7",
		"jellyfish:n=8,degree=3,seed=1": "jellyfish:n=8,degree=3,seed=1",
		"ring:n=8":                      "ring:n=8",
	} {
		if shape, err := (Source{Seed: new(uint64(7))}).Parse(written); shape.String() != want {
			t.Errorf("%q is named %q (%v), want %q", written, shape, err, want)
		}
	}
	if shape, err := (Source{Seed: new(uint64(0))}).Parse("jellyfish:n=8,degree=3"); shape.String() != "jellyfish:n=8,degree=3,seed=0" {
		t.Errorf("seed 0 gives %q (%v)", shape, err)
	}
	_, usual := build(t, "jellyfish:n=30,degree=3")
	for seed, same := range map[string]bool{"0": false, "1": true, "2": false} {
		if _, g := build(t, "jellyfish:n=30,degree=3,seed="+seed); slices.Equal(usual.Targets, g.Targets) != same {
			t.Errorf("seed %s gives the default's network: %t", seed, !same)
		}
	}
}

func TestPathsKeepTheirCaseAndBlanks(t *testing.T) {
	source := Source{Dir: t.TempDir()}
	for _, path := range []string{"Our Net, v2.edges", "fabric"} {
		if err := os.WriteFile(filepath.Join(source.Dir, path), []byte("0 1\n1 2\n2 3\n3 0\n"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for written, want := range map[string]string{
		"Our Net, v2.edges":                     "Our Net, v2.edges",
		"FILE: Path=Our Net, v2.edges":          "Our Net, v2.edges",
		"file:fail=0.25,path=Our Net, v2.edges": "file:path=Our Net, v2.edges,fail=0.25",
		"fabric":                                "file:path=fabric",
	} {
		if shape, err := source.Parse(written); shape.String() != want {
			t.Errorf("%q is named %q (%v), want %q", written, shape, err, want)
		}
	}
}

func checkRefusals(t *testing.T, wantUnbuildable bool, messages map[string]string) {
	t.Helper()
	for name, want := range messages {
		_, err := Parse(name)
		_, unbuildable := errors.AsType[*UnbuildableError](err)
		if !input.IsInvalid(err) || unbuildable != wantUnbuildable || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v (unbuildable: %t), want %q", name, err, unbuildable, want)
		}
	}
}

func TestMalformedNames(t *testing.T) {
	checkRefusals(t, false, map[string]string{
		"":                        "expected a topology",
		"tours:dims=8x8":          `did you mean "torus"`,
		"torus":                   "dims= is missing",
		"torus:8x8":               "expected key=value",
		"torus:dim=8x8":           `did you mean "dims"`,
		"torus:dims=8,8":          "a list is written 8x8x16",
		"torus:dims=8x":           "expected a whole number",
		"torus:dims=":             "expected a value",
		"ring:n=-4":               "expected a whole number",
		"ring:n=4,n=5":            "n is given twice",
		"ring:n=4,directed=maybe": "expected true or false",
		"ring:n=4,fail=5":         "expected a share",
		"ring:n=4,fail=nan":       "expected a share",
		"missing.edges":           "missing.edges",
	})
}

func TestUnbuildableShapes(t *testing.T) {
	checkRefusals(t, true, map[string]string{
		"slimfly:q=28":                       "q=27 and q=29",
		"polarfly:q=1":                       "the nearest is q=2",
		"illiac:n=50":                        "n=49 and n=64",
		"barrel:n=12":                        "n=8 and n=16",
		"chordal:n=16,chord=4":               "chord=3 and chord=5",
		"twisted:dims=4x4x4":                 "4x8, 4x4x8 and 4x8x8",
		"jellyfish:n=9,degree=3":             "n=8 and n=10",
		"jellyfish:n=8,degree=8":             "from 2 to 7",
		"ring:n=0":                           "n must be at least 1",
		"torus:dims=4x4,wrap=1x0x1":          "wrap has 3 values",
		"dragonfly:a=4,h=2,groups=10":        "at most 9 groups",
		"dragonfly:a=4,h=2,groups=5,trunk=3": "trunk is at most 2",
		"clos:radix=8,levels=2,leaves=9":     "at most 8 leaves",
		"mesh:dims=1e9x1e9x1e9":              "about 1e+27 routers; the limit is 16,777,216",
		"hypercube:dim=999":                  "routers; the limit is 16,777,216",
		"ring:n=2^24,p=2":                    "33,554,432 endpoints",
		"ring:n=4,fail_routers=1":            "leaves no router",
	})
}

func TestTooManyChannelsAreRefusedOnlyByBuild(t *testing.T) {
	for _, name := range []string{"complete:n=1e6", "complete:n=1e6,fail=0.1"} {
		shape, err := Parse(name)
		if err != nil {
			t.Fatal(err)
		}
		_, err = shape.Build()
		if refusal, ok := errors.AsType[*UnbuildableError](err); !ok || refusal.Family != "complete" || !strings.Contains(refusal.Reason, "999,999,000,000 channels") {
			t.Errorf("building %s gives %v", name, err)
		}
	}
}

func TestDefine(t *testing.T) {
	digests := map[string]bool{}
	for _, d := range []Definition{
		{Endpoints: []int{1, 0, 2}, Links: [][2]int{{0, 1}, {1, 2}}},
		{Endpoints: []int{2, 0, 1}, Links: [][2]int{{0, 1}, {1, 2}}},
		{Endpoints: []int{1, 0, 2}, Links: [][2]int{{0, 1}, {0, 1}}},
		{Endpoints: []int{1, 0, 2}, Links: [][2]int{{0, 1}, {1, 2}}, OneWay: true},
	} {
		shape, err := Define("ours", d)
		if err != nil {
			t.Fatal(err)
		}
		d.Links[0], d.Endpoints[0] = [2]int{9, 9}, 9
		network, err := shape.Build()
		if bp := graph.BlueprintOf(shape); err != nil || graph.Of(network).Count() != bp.Counts || shape.Links() != 2 || network.Endpoints() != 3 {
			t.Errorf("%+v has the counts %+v (%v)", d, bp.Counts, err)
		}
		digests[graph.BlueprintOf(shape).Digest] = true
	}
	if len(digests) != 4 {
		t.Errorf("four networks have the digests %v", digests)
	}
	for want, d := range map[string]Definition{
		"no endpoint":          {},
		"router 1 has -1":      {Endpoints: []int{2, -1}},
		"the limit is":         {Endpoints: []int{1 << 62, 1 << 62}},
		"link 0 joins 0 and 2": {Endpoints: []int{1, 1}, Links: [][2]int{{0, 2}}},
		"link 0 joins 1 and 1": {Endpoints: []int{1, 1}, Links: [][2]int{{1, 1}}},
	} {
		if _, err := Define("ours", d); !input.IsInvalid(err) || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%+v gives %v, want %q", d, err, want)
		}
	}
}
