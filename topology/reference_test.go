package topology

import (
	"math"
	"slices"
	"strings"
	"testing"

	"toposweep/internal/graph"
	"toposweep/internal/reference"
)

func build(t testing.TB, name string) (*graph.Blueprint, *graph.Graph) {
	t.Helper()
	shape, err := Parse(name)
	if err != nil {
		t.Fatal(err)
	}
	network, err := shape.Build()
	if err != nil {
		t.Fatal(err)
	}
	return graph.BlueprintOf(shape), graph.Of(network)
}

// histogram counts the pairs of different endpoints at each distance, by a
// search from every router. It is nil if some pair has no path.
func histogram(g *graph.Graph) []uint64 {
	pairs := []uint64{0}
	for source, senders := range g.Senders {
		if senders == 0 {
			continue
		}
		distance := distancesFrom(g, int32(source))
		for e, from := range g.SendAt {
			if int(from) == source && distance[g.ReceiveAt[e]] >= 0 {
				pairs = grown(pairs, distance[g.ReceiveAt[e]])
				pairs[distance[g.ReceiveAt[e]]]--
			}
		}
		for r, receivers := range g.Receivers {
			if receivers > 0 && distance[r] < 0 {
				return nil
			} else if receivers > 0 {
				pairs = grown(pairs, distance[r])
				pairs[distance[r]] += uint64(senders) * uint64(receivers)
			}
		}
	}
	return pairs
}

func grown(pairs []uint64, distance int) []uint64 {
	return append(pairs, make([]uint64, max(0, distance+1-len(pairs)))...)
}

func distancesFrom(g *graph.Graph, source int32) []int {
	distance := make([]int, g.Routers())
	for r := range distance {
		distance[r] = -1
	}
	distance[source] = 0
	for queue := []int32{source}; len(queue) > 0; queue = queue[1:] {
		for _, next := range g.Neighbours(queue[0]) {
			if distance[next] < 0 {
				distance[next] = distance[queue[0]] + 1
				queue = append(queue, next)
			}
		}
	}
	return distance
}

func diameterAndMean(pairs []uint64) (diameter, mean float64) {
	var sum, count float64
	for distance, n := range pairs {
		sum += float64(distance) * float64(n)
		count += float64(n)
		if n > 0 {
			diameter = float64(distance)
		}
	}
	return diameter, sum / max(count, 1)
}

func countColumns(counts graph.Counts) map[string]float64 {
	return map[string]float64{
		"routers": float64(counts.Routers), "endpoints": float64(counts.Endpoints), "links": float64(counts.Links),
		"degree_min": float64(counts.DegreeMin), "degree_max": float64(counts.DegreeMax), "radix": float64(counts.Radix),
	}
}

func compareRow(t *testing.T, row reference.Row, got map[string]float64) {
	t.Helper()
	for column, value := range got {
		if row[column] != "" && math.Abs(value-row.Number(t, column)) > 1e-8 {
			t.Errorf("%s: %s is %v, want %s", row["topology"], column, value, row[column])
		}
	}
}

func TestReferenceNetworks(t *testing.T) {
	for _, table := range []string{"networks", "more-families", "published"} {
		for _, row := range reference.Rows(t, table) {
			bp, g := build(t, row["topology"])
			if want := strings.TrimSuffix(row["topology"], ",p=1"); bp.Name != want {
				t.Errorf("%s is named %s", want, bp.Name)
			}
			compareRow(t, row, countColumns(bp.Counts))
			got := countColumns(g.Count())
			if row["diameter"] != "" {
				got["diameter"], got["mean_distance"] = diameterAndMean(histogram(g))
			}
			if bp.Bisection != nil {
				got["bisection"] = float64(bp.Bisection.Links)
			}
			compareRow(t, row, got)
			if orbits := len(g.Orbits().First); row["symmetric"] != "" && (orbits == 1) != (row["symmetric"] == "true") {
				t.Errorf("%s has %d orbits, but symmetric is %s", bp.Name, orbits, row["symmetric"])
			}
		}
	}
}

func TestLargeReferenceNetworks(t *testing.T) {
	for _, row := range reference.Rows(t, "large") {
		shape, err := Parse(row["topology"])
		if err != nil {
			t.Fatal(err)
		}
		bp := graph.BlueprintOf(shape)
		got := countColumns(bp.Counts)
		if bp.Grid == nil {
			got["diameter"], got["mean_distance"] = diameterAndMean(bp.Histogram())
		}
		if bp.Bisection != nil {
			got["bisection"] = float64(bp.Bisection.Links)
		} else {
			_, g := build(t, row["topology"])
			got["bisection"] = float64(naturalWidth(g))
		}
		compareRow(t, row, got)
	}
}

// TestClaims gives the right values for claims that are often repeated wrongly.
func TestClaims(t *testing.T) {
	for name, want := range map[string]float64{
		"ring:n=9,directed=true": 8, "barrel:n=2^5": 3, "barrel:n=2^6": 3, "barrel:n=2^7": 4, "illiac:n=64": 7, "torus:dims=8x8": 8,
	} {
		_, g := build(t, name)
		if diameter, _ := diameterAndMean(histogram(g)); diameter != want {
			t.Errorf("%s has diameter %v, want %v", name, diameter, want)
		}
	}
	_, ring := build(t, "ring:n=16")
	if _, mean := diameterAndMean(histogram(ring)); mean != 64.0/15 {
		t.Errorf("a ring of 16 has mean distance %v, want 64/15", mean)
	}
	if _, barrel := build(t, "barrel:n=2^7"); barrel.Count().DegreeMax != 2*7-1 {
		t.Errorf("a barrel shifter of 2^7 has degree %d, want 13", barrel.Count().DegreeMax)
	}
	for name, want := range map[string]int64{"mesh:dims=3x3": 4, "mesh:dims=4x4": 4} {
		if _, g := build(t, name); exhaustiveWidth(g) != want {
			t.Errorf("%s has bisection %d, want %d", name, exhaustiveWidth(g), want)
		}
	}
}

func TestOrbitsAreFew(t *testing.T) {
	for pattern, most := range map[string]int{
		"{torus,hyperx}:dims=3x4x2":                         1,
		"twisted:dims={3x6,5x5x10,3x6x6}":                   1,
		"chordal:n=20,chord={1..19..2}":                     1,
		"slimfly:q={3,5,9,13,17,25,29,49,81}":               1,
		"slimfly:q={4,7,8,16,27,32,43,64}":                  2,
		"polarfly:q={2,4,8,16,32,64,128,9,27,81,25,49,125}": 3,
		"polarfly:q={3,5,7,11,13,17,19,23,29,31,37,41,43,47,53,59,61,67,71,73,79,83,89,97,101,121,127}": 3,
		"mesh:dims=8x8":                                   10,
		"{tree,fattree}:levels=7":                         7,
		"karytree:k=3,levels=5":                           5,
		"clos:radix=8,levels=4,down={4,6}":                4,
		"clos:radix=8,levels=4,down=5,leaves={1..128..9}": 9,
		"dragonfly:a=8,h=4":                               4,
		"megafly:s=8,h=8":                                 5,
		"hammingmesh:board=2x2,dims=16x16,radix=8":        3,
		"hammingmesh:board=4x4,dims=5x7,radix=8":          4*4 + 2*4*3,
	} {
		for _, name := range mustExpand(t, pattern) {
			shape, err := Parse(name)
			if err != nil {
				t.Fatal(err)
			}
			if orbits := graph.OrbitsOf(shape.Routers(), graph.BlueprintOf(shape).Symmetries); len(orbits.First) > most {
				t.Errorf("%s has %d orbits, want at most %d", name, len(orbits.First), most)
			}
		}
	}
}

func TestRandomFamiliesAreSimpleAndConnected(t *testing.T) {
	names := mustExpand(t, "jellyfish:n={1..24},degree={0..23},seed={1..3}", "jellyfish:n=200,degree={2,3,98,99,100,197,198,199}",
		"xpander:degree={2..5},lift={1,2,3,50},seed={1..3}")
	built := 0
	for _, name := range names {
		if _, err := Parse(name); err != nil {
			continue
		}
		built++
		bp, g := build(t, name)
		checkRows(t, g)
		for r := range int32(g.Routers()) {
			if row := slices.Compact(slices.Clone(g.Neighbours(r))); len(row) != int(bp.Counts.DegreeMax) {
				t.Fatalf("%s: router %d has the neighbours %v", name, r, g.Neighbours(r))
			}
		}
		if slices.Contains(distancesFrom(g, 0), -1) {
			t.Errorf("%s is not connected", name)
		}
	}
	if built < len(names)/3 {
		t.Errorf("only %d of %d shapes exist", built, len(names))
	}
}

// A random regular graph has about (degree-1)^3/6 triangles, however large it is.
// A drawing that favoured near routers, or kept a seed graph's links, would have many more.
func TestJellyfishHasTheTrianglesOfARandomGraph(t *testing.T) {
	_, g := build(t, "jellyfish:n=5000,degree=19")
	triangles := 0
	g.EachLink(func(_, a, b int32) {
		for _, c := range g.Neighbours(b) {
			if c > b {
				triangles += parallel(g, a, c)
			}
		}
	})
	if want := 18 * 18 * 18 / 6; math.Abs(float64(triangles-want)) > 4*math.Sqrt(float64(want)) {
		t.Errorf("%d triangles, want about %d", triangles, want)
	}
}
