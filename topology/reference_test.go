package topology

import (
	"math"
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
			if name, _, _ := strings.Cut(row["topology"], ":"); findFamily(name) == nil {
				continue
			}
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
