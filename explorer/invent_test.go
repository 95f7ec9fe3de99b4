package explorer

import (
	"context"
	"errors"
	"math"
	"strings"
	"testing"

	"toposweep/costmodel"
	"toposweep/internal/reference"
	"toposweep/topology"
)

func evaluateNamed(t *testing.T, name string, d Design) Result {
	t.Helper()
	var err error
	if d.Shape, err = topology.Parse(name); err != nil {
		t.Fatal(err)
	}
	evaluation, err := Evaluate(t.Context(), d)
	if err != nil {
		t.Fatal(err)
	}
	return evaluation.Result
}

// The rows that take longer are in BenchmarkLargeNetSmith.
func TestInventedChipsMatchNetSmith(t *testing.T) {
	rows := reference.Rows(t, "netsmith")
	for _, row := range []reference.Row{rows[0], rows[1], rows[3], rows[4]} {
		found, err := Invent(t.Context(), Invention{
			Columns: 5, Rows: 4, Degree: 4, Reach: new(row.Number(t, "reach")), OneWay: row["one_way"] == "true", Effort: new(int64(60_000_000)),
		})
		if err != nil {
			t.Fatal(err)
		}
		hops, cut := math.Round(*found.Result.MeanDistance*20*19), *found.Result.BisectionLower
		if hops > row.Number(t, "sum_of_hops") || float64(cut) < row.Number(t, "bisection") {
			t.Errorf("%v: found %v hops and a bisection of %d", row, hops, cut)
		}
	}
}

func TestAnInterruptedInventionKeepsItsBest(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	stop()
	for _, routers := range []int{101, 16_411} { // primes, of which the second is grown only at the end
		found, err := Invent(ctx, Invention{Routers: routers, Degree: 4})
		if !errors.Is(err, context.Canceled) || found.Effort != 0 || found.Shape.Links() != int64(2*routers) || *found.Result.MeanDistance < found.MooreMeanDistance {
			t.Errorf("got %+v, %v", found, err)
		}
	}
}

func TestInventedNetworksCarryATenthMoreThanAJellyfish(t *testing.T) {
	for _, size := range []string{"n=500,degree=4", "n=509,degree=16", "n=1000,degree=9", "n=4999,degree=8"} {
		load := func(family string) float64 {
			return *evaluateNamed(t, family+":"+size, Design{Routing: "minimal", Stress: []string{}, Only: []string{"load"}}).MaxChannelLoad
		}
		if ratio := load("jellyfish") / load("invented"); ratio < 1.1 {
			t.Errorf("%s: a Jellyfish has %.3f times the load", size, ratio)
		}
	}
}

func TestInventedNetworksAreSizedWithinTheReachOfSilicon(t *testing.T) {
	for name, endpoints := range map[string]int{"chiplet": 600, "wafer": 12_000} {
		technology, err := costmodel.Load("", name)
		if err != nil {
			t.Fatal(err)
		}
		shapes, err := topology.Source{ReachTiles: technology.ReachTiles()}.ForSize("invented", topology.Requirement{Endpoints: endpoints, Slack: 0.1})
		if err != nil {
			t.Fatal(err)
		}
		for _, shape := range shapes {
			row := evaluateNamed(t, shape.String(), Design{Technology: name, VCs: 1, Effort: "quick", Only: []string{"cost"}})
			if row.Status != StatusOK || !strings.Contains(row.Topology, "reach=") {
				t.Errorf("%s in %s is %s: %s", shape, name, row.Status, orZero(row.Notes))
			}
		}
	}
}
