package topology

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"toposweep/internal/graph"
	"toposweep/internal/input"
)

// rareShapes are those that random small parameters seldom or never give.
var rareShapes = map[string][]string{
	"torus":     {"torus:dims={1..5}x{1..5},wrap={1x1,1x0,0x1}", "torus:dims=3x3x2"},
	"mesh":      {"mesh:dims={1..5}x{1..4}", "mesh:dims=3x4x3x3"},
	"hyperx":    {"hyperx:dims={2..4}x{2..5},trunk={1,3}x{1,2}"},
	"barrel":    {"barrel:n=2^{0..8},p={1,3}"},
	"illiac":    {"illiac:n={1..12}^2"},
	"chordal":   {"chordal:n={2..20..2},chord={1..21..2}"},
	"multiring": {"multiring:rings={1..6},n={1..7}"},
	"twisted":   {"twisted:dims={3x6,4x8,5x10,3x3x6,4x4x8,3x6x6,4x8x8},p={1,2}"},
	"clos": {
		"clos:radix=4,levels={3,4},down={1..3},leaves={1..8}", "clos:radix={5,6},levels=2,down={1..4},leaves={1..5}",
		"clos:radix=6,levels=4,down={3,4},leaves={9,10,14,23,36,54}", "clos:radix=2,levels={2..4}",
		"clos:radix=6,levels={3,4},down={3,5},middle_down={2,4,5},leaves={7,12}",
		"clos:radix=10,levels=2,leaves={3,4},tops={3,5}", "clos:radix=12,levels=2,leaves={7,8},tops={4,6}",
		"clos:radix=8,levels=3,down=6,leaves={18,20},tops={6,8}", "clos:radix=8,levels=3,down=6,middle_down=3,leaves=8,tops=6",
	},
	"invented": {
		"invented:n={97,150},degree={4,12}", "invented:n={9,74,75,118},degree=5", "invented:grid={4x3,6x1,2x5},degree={2,3},reach=3",
		"invented:grid={5x5,6x4},degree={1,3},reach=1.5,one_way=true",
	},
	"slimfly":     {"slimfly:q={3,4,5,7,8,9,11,13,16}"},
	"polarfly":    {"polarfly:q={2,3,4,5,7,8,9,11,13,16}"},
	"hammingmesh": {"hammingmesh:board={1x1,2x2,3x2},dims={3x3,5x2,7x7},radix={6,7,8,12}"},
	"omega":       {"omega:n=2^{1..5}", "omega:n=27,k=3"},
}

// randomName gives each parameter a value from draw, or leaves an optional one out.
func randomName(f *family, random *rand.Rand, draw func() string) string {
	example, _ := Source{}.readName(f.example)
	var pairs []string
	length := 1 + random.IntN(3)
	for _, p := range f.parameters {
		text := example.text(p.name)
		switch p.kind {
		case countValue:
			text = draw()
		case listValue:
			text = draw()
			for range length - 1 {
				text += "x" + draw()
			}
		case flagValue:
			text = "true"
		}
		if p.fallback == "" || text != "" && random.IntN(2) == 0 {
			pairs = append(pairs, p.name+"="+text)
		}
	}
	return f.name + ":" + strings.Join(pairs, ",")
}

func mustExpand(t *testing.T, patterns ...string) (names []string) {
	t.Helper()
	for _, pattern := range patterns {
		expanded, err := input.Expand(pattern)
		if err != nil {
			t.Fatal(err)
		}
		names = append(names, expanded...)
	}
	return names
}

func smallShapes(t *testing.T, f *family) []string {
	names := append(mustExpand(t, rareShapes[f.name]...), f.example)
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		name := randomName(f, random, func() string { return strconv.Itoa(random.IntN(2 + random.IntN(16))) })
		shape, err := Parse(name)
		if err != nil && !input.IsInvalid(err) {
			t.Errorf("%s: %v is not marked as the user's fault", name, err)
		}
		if err == nil && shape.Routers() <= 150 && shape.Links() <= 2000 && shape.Endpoints() <= 2000 {
			names = append(names, shape.String())
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// eachFamily runs a test for every family of the table that needs no file.
func eachFamily(t *testing.T, test func(t *testing.T, f *family)) {
	for _, f := range families {
		if f.name != fileFamily {
			t.Run(f.name, func(t *testing.T) { test(t, f) })
		}
	}
}

// TestConformance holds all that a family declares against the graph that it builds.
func TestConformance(t *testing.T) {
	eachFamily(t, func(t *testing.T, f *family) {
		for _, name := range smallShapes(t, f) {
			t.Run(name, func(t *testing.T) {
				bp, g := build(t, name)
				again, twin := build(t, bp.Name)
				if again.Name != bp.Name || bp.Family != f.name || !slices.Equal(twin.Targets, g.Targets) {
					t.Errorf("the canonical name %s gives %s, or other links", bp.Name, again.Name)
				}
				if counted := g.Count(); counted != bp.Counts {
					t.Errorf("declared %+v, built %+v", bp.Counts, counted)
				}
				checkRows(t, g)
				checkSymmetries(t, g)
				checkGrid(t, g)
				checkGroups(t, g)
				checkLayout(t, g)
				checkBisection(t, g)
				if bp.Histogram != nil && !slices.Equal(bp.Histogram(), histogram(g)) {
					t.Errorf("declared the histogram %v, found %v", bp.Histogram(), histogram(g))
				}
			})
		}
	})
}

// TestHugeValuesAreRefusedOrCounted looks for overflow, which would show as a
// count that is negative or at odds with the others.
func TestHugeValuesAreRefusedOrCounted(t *testing.T) {
	values := []string{"1", "2", "3", "4", "64", "999", "4096", "32768", "2^24", "1e9", "2^32", "2^52", "9007199254740881"}
	eachFamily(t, func(t *testing.T, f *family) {
		random := rand.New(rand.NewPCG(3, 4))
		// A family that counts by visiting its routers has fewer tries.
		tries := 1000
		if slices.ContainsFunc(f.parameters, func(p parameter) bool { return p.kind == textValue }) {
			tries = 20
		}
		for range tries {
			name := randomName(f, random, func() string { return values[random.IntN(len(values))] })
			shape, err := Parse(name)
			if err != nil {
				if !input.IsInvalid(err) {
					t.Errorf("%s: %v is not marked as the user's fault", name, err)
				}
				continue
			}
			c := graph.BlueprintOf(shape).Counts
			meanDegree := 2 * float64(c.Links) / float64(c.Routers)
			if c.Routers < 1 || c.Routers > graph.MaxRouters || c.Endpoints < 1 || c.Endpoints > graph.MaxEndpoints ||
				c.DegreeMin < 0 || meanDegree < float64(c.DegreeMin) || meanDegree > float64(c.DegreeMax) {
				t.Errorf("%s has the counts %+v", name, c)
			}
		}
	})
}
