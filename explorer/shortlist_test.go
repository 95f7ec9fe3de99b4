package explorer

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// standsFor is the definition, for the default objectives.
func standsFor(marked, r *Result, tolerance float64) bool {
	return *marked.Cost <= *r.Cost*(1+tolerance) && *marked.LatencyNs <= *r.LatencyNs*(1+tolerance) &&
		*marked.ThroughputGbps >= *r.ThroughputGbps*(1-tolerance) && *marked.WorstThroughputGbps >= *r.WorstThroughputGbps*(1-tolerance)
}

func TestTheShortlistCoversTheFrontWithNoRowToSpare(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, tolerance := range []*float64{nil, new(0.0), new(0.01), new(0.2)} {
		rows := make([]Result, 600)
		for i := range rows {
			rate, worst, latency := 1+random.Float64(), 1+random.Float64()/4, 1+random.Float64()/8
			rows[i] = Result{
				Status: StatusOK, Deadlock: new("free"), TargetEndpoints: new(int64(64)), Shortlist: true,
				Family: plainFamilies[i%3], Topology: plainFamilies[i%3], Routers: new(random.Int64N(20)),
				Cost: new(rate*worst/latency + random.Float64()/10), LatencyNs: &latency, ThroughputGbps: &rate, WorstThroughputGbps: &worst,
			}
		}
		rows = append(rows, rows[:50]...)
		fronts, err := Rank(rows, Criteria{Tolerance: tolerance})
		if err != nil {
			t.Fatal(err)
		}
		front, share := fronts[0], 0.03
		if tolerance != nil {
			share = *tolerance
		}
		needed := map[*Result]bool{}
		for _, r := range front.Best {
			standIns := slices.DeleteFunc(slices.Clone(front.Shortlist), func(marked *Result) bool { return !standsFor(marked, r, share) })
			if !slices.Contains(standIns, front.StandIn(r)) {
				t.Fatalf("within %v, nothing stands for %s", share, asJSON(*r))
			}
			if len(standIns) == 1 {
				needed[standIns[0]] = true
			}
		}
		for _, r := range front.Rows {
			if r.Shortlist != needed[r] || r.Shortlist != slices.Contains(front.Shortlist, r) || r.Shortlist && !r.Pareto {
				t.Fatalf("within %v, needed is %v for %s", share, needed[r], asJSON(*r))
			}
		}
	}
}

func TestOneNetworkIsShortlistedOnceUnderItsPlainestName(t *testing.T) {
	for _, c := range []struct{ topologies, want string }{
		{`"hyperx:dims=2x2x2", "torus:dims=2x2x2", "mesh:dims=2x2x2", "hypercube:dim=3"`, "hypercube:dim=3 dor"},
		{`"dragonfly:a=6,h=1,groups=1", "hyperx:dims=6", "complete:n=6"`, "complete:n=6 minimal"},
		{`"circulant:n=8,steps=1", "torus:dims=8", "ring:n=8"`, "ring:n=8 dor"},
		{`"mesh:dims=5", "line:n=5"`, "line:n=5 dor"},
		{`"clos:radix=6,levels=2,leaves=3", "karytree:k=3,levels=2"`, "karytree:k=3,levels=2 minimal"},
	} {
		rows := rowsOf(t, "topologies = ["+c.topologies+"]\ntechnologies = 'unit'\nvcs = 2\nminimize = ['routers', 'mean_hops']", nil, Options{})
		var marked []string
		for _, r := range rows {
			if r.Shortlist {
				marked = append(marked, r.Topology+" "+*r.Routing)
			}
		}
		if !slices.Equal(marked, []string{c.want}) {
			t.Errorf("of %s, the shortlist has %q, want %s", c.topologies, marked, c.want)
		}
	}
}

func TestThePlainerNameIsTakenWhereFloorPlansDifferWithinTheTolerance(t *testing.T) {
	named := func(family string, cost, latency float64) Result {
		return Result{Topology: family, Family: family, Status: StatusOK, Deadlock: new("free"), Routers: new(int64(16)), Cost: &cost, LatencyNs: &latency}
	}
	rows := []Result{named("torus", 100, 101), named("hypercube", 101, 100)}
	if _, err := Rank(rows, Criteria{Minimize: []string{"cost", "latency_ns"}}); err != nil || rows[0].Shortlist || !rows[1].Shortlist {
		t.Errorf("got %v and %v, with error %v", rows[0].Shortlist, rows[1].Shortlist, err)
	}
}
