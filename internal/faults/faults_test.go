package faults

import (
	"fmt"
	"math"
	"reflect"
	"testing"

	"toposweep/costmodel"
	"toposweep/internal/demand"
	"toposweep/internal/distance"
	"toposweep/internal/graph"
	"toposweep/internal/routing"
	"toposweep/internal/study"
	"toposweep/internal/work"
	"toposweep/topology"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func experimentOn(name string, effort work.Effort) Experiment {
	s := must(study.Build(work.Alone(effort), must(topology.Parse(name))))
	return Experiment{
		Budget: s.Budget, Graph: s.Graph, Routing: routing.Usual(s.Blueprint).UnderDamage(&s.Graph.Traits), Traffic: demand.Uniform,
		Builds: []Build{{must(costmodel.Load("", "unit")), 8, 64}},
	}
}

func TestATrialIsTheShapeWithItsSeed(t *testing.T) {
	e := experimentOn("mesh:dims=6x6", work.Normal)
	outcomes := must(e.Trials(graph.Portion(0.2, 60), 0, 12, 1))
	for i, got := range outcomes {
		named := must(study.Build(e.Budget, must(topology.Parse(fmt.Sprint("mesh:dims=6x6,fail=0.2,seed=", 1+i)))))
		want := must(distance.Measure(e.Budget, named.Graph))
		if got.Connected != want.Connected || got.Diameter != want.Diameter {
			t.Errorf("trial %d: got %+v, want %+v", i, got, want)
		}
		if !want.Connected {
			continue
		}
		load := must(named.Load(must(e.Routing.New(e.Budget, named.Graph)), demand.Uniform))
		if math.Abs(got.Throughput[0]*load.Max-1) > 1e-9 {
			t.Errorf("trial %d: throughput %g at a load of %g", i, got.Throughput[0], load.Max)
		}
	}
	if other := must(e.Trials(12, 0, 11, 2)); reflect.DeepEqual(other, outcomes[1:]) {
		t.Error("two seeds share their trials")
	}
	e.Budget.Cores = work.NewCores(3)
	if shared := must(e.Trials(12, 0, 12, 1)); !reflect.DeepEqual(shared, outcomes) {
		t.Error("the outcomes depend on the cores")
	}
}

// A ring outlives two dead routers only if they are neighbours, as 2 of each one's 9 others are.
func TestSurvivalOfARing(t *testing.T) {
	e := experimentOn("ring:n=10", work.Normal)
	for _, c := range []struct {
		links, routers int
		want           float64
	}{{1, 0, 1}, {2, 0, 0}, {0, 1, 1}, {0, 2, 2.0 / 9}} {
		share, low, high := must(e.Trials(c.links, c.routers, 600, 1)).Survival()
		if c.want < low || c.want > high || high-low > 0.08 || c.want == math.Round(c.want) && share != c.want {
			t.Errorf("%+v: got %g, from %g to %g", c, share, low, high)
		}
	}
}

func TestIntervals(t *testing.T) {
	outcomes := make(Outcomes, 10)
	for i := range 8 {
		outcomes[i] = Outcome{Connected: true, Diameter: 1 + i, Throughput: []float64{0.5}}
	}
	_, low, high := outcomes.Survival()
	diameter := outcomes.Diameter()
	// Wilson's interval for 8 of 10; and 4.5 ± 2.3646 * sqrt(6/8).
	got := fmt.Sprintf("%.4f %.4f %.3f %.3f", low, high, *diameter.Low, *diameter.High)
	if want := "0.4902 0.9433 2.452 6.548"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if connected, all := outcomes.Throughput(0).Mean, outcomes.Delivered(0).Mean; connected != 0.5 || all != 0.4 {
		t.Errorf("the mean throughput is %g while connected, and %g in all", connected, all)
	}
}

// One damage in 29 parts this network, so half of all series of 20 never see it.
func TestIntervalsCoverAMeanWithARareOutcome(t *testing.T) {
	const series, mean = 200, 28.0 / 29
	random, covered := work.Alone(work.Quick).Random("rare", 0), 0
	for range series {
		outcomes := make(Outcomes, 20)
		for i := range outcomes {
			outcomes[i] = Outcome{Connected: random.IntN(29) > 0, Throughput: []float64{1}}
		}
		if s := outcomes.Delivered(0); *s.Low <= mean && mean <= *s.High {
			covered++
		}
	}
	if covered < series*95/100 {
		t.Errorf("%d of %d intervals hold the mean", covered, series)
	}
}

func TestTheWorstLossesAreFoundAtAnyEffort(t *testing.T) {
	for _, effort := range []work.Effort{work.Exact, 1e6} {
		// The middle link of a line parts it in halves, and the routers beside it cut off one fewer.
		links, routers, err := experimentOn("line:n=40", effort).WorstLosses(1)
		if err != nil {
			t.Fatal(err)
		}
		link, router := links.Worst[0], routers.Worst[0]
		if link.From != 19 || link.CutOff != 20 || router.From != 19 && router.From != 20 || router.CutOff != 19 {
			t.Errorf("effort %d: got %+v and %+v", effort, link, router)
		}
		if all := links.Tried == links.Of; all != (effort == work.Exact) {
			t.Errorf("effort %d: tried %d of %d", effort, links.Tried, links.Of)
		}
	}
}
