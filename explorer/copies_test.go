package explorer

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"toposweep/costmodel"
	"toposweep/internal/demand"
	"toposweep/internal/graph"
	"toposweep/internal/reference"
	"toposweep/internal/work"
	"toposweep/topology"
)

func shapeOf(t *testing.T, name string) topology.Shape {
	t.Helper()
	shape, err := topology.Parse(name)
	if err != nil {
		t.Fatal(err)
	}
	return shape
}

func graphOf(t *testing.T, shape topology.Shape) *graph.Graph {
	t.Helper()
	network, err := shape.Build()
	if err != nil {
		t.Fatal(err)
	}
	return graph.Of(network)
}

func evaluationOf(t *testing.T, d Design) Evaluation {
	t.Helper()
	d.Workers = 1
	evaluation, err := Evaluate(t.Context(), d)
	if err != nil {
		t.Fatalf("%s: %v", d.Shape, err)
	}
	return evaluation
}

func expectFigure(t *testing.T, what string, got *float64, want float64) {
	t.Helper()
	if got == nil || math.Abs(*got-want) > 1e-9*max(1, want) {
		t.Errorf("%s is %v, want %v", what, orZero(got), want)
	}
}

func fileWith(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// slowDomains are slow enough to limit some patterns: 1.5 times a link of 400 Gb/s.
func slowDomains(domain int) map[string]string {
	return map[string]string{"domain": fmt.Sprint(domain), "domain_gbps": "600"}
}

// mixedFabric has two leaves and two spines, with one slow link and one slow host.
const mixedFabric = `10 4 10
6 7 8 9
0 6 400Gbps 1us 0
1 6 400Gbps 1us 0
2 6 200Gbps 1us 0
3 7 400Gbps 1us 0
4 7 400Gbps 1us 0
5 7 400Gbps 1us 0
6 8 800Gbps 1us 0
6 9 400Gbps 1us 0
7 8 800Gbps 1us 0
7 9 100Gbps 1us 0
`

type machineCase struct {
	name   string
	domain int
}

func TestLoadsWithDomainsCopiesAndRatesAreThoseOfEveryFlow(t *testing.T) {
	matrix := "matrix:" + fileWith(t, "flows.csv", "source,destination,amount\n0,1,2\n0,5,1\n1,5,3\n4,2,1\n3,3,1\n")
	patterns := []string{"uniform", "shift", "permutation", "hotspot:share=0.4", "local:share=0.6", "local:share=0.5,radius=2", matrix, "memory:at=corners,count=2,share=0.5,rest=shift"}
	for _, c := range []machineCase{
		{"clos:radix=4,levels=3,rails=2", 2}, {"clos:radix=4,levels=3,rails=4", 3}, {"clos:radix=4,levels=2,rail_networks=2", 2},
		{"clos:radix=4,levels=2,rails=2,rail_networks=2,planes=2", 4}, {"clos:radix=6,levels=2,leaves=3,planes=3", 1},
		{"clos:radix=4,levels=2,rail_networks=3,down_gbps=400,up_gbps=100", 6}, {"clos:radix=6,levels=2,rails=3,fail_routers=0.15,seed=2", 3},
		{"mesh:dims=3x2,rail_networks=2", 4}, {"torus:dims=4x3", 4}, {"ring:n=6,p=2,rails=2", 2}, {fileWith(t, "mixed.txt", mixedFabric), 2},
	} {
		shape := shapeOf(t, c.name)
		g := graphOf(t, shape)
		for _, routing := range []string{"minimal", "valiant"} {
			if routing == "valiant" && (g.Grid != nil || g.Mask != nil) {
				continue // their legs are not minimal's
			}
			machine := newPlainMachine(g, c.domain, 1.5, routing == "valiant")
			for _, name := range patterns {
				if strings.HasPrefix(name, "memory") && g.RailCount() > 1 {
					continue
				}
				what, want := fmt.Sprint(c, routing, " ", name), machine.newLoad()
				pattern, err := demand.Parse("", name)
				if err == nil {
					err = pattern.OnFloor(true).EachFlow(work.Budget{Context: t.Context(), Effort: work.Normal, Seed: 1}, g,
						func(source, destination int32, amount float64) { machine.send(want, source, destination, amount) })
				}
				if err != nil {
					t.Fatal(err)
				}
				got := evaluationOf(t, Design{
					Shape: shape, Technology: "gpu", Settings: slowDomains(c.domain), Routing: routing, Traffic: name,
					Stress: []string{}, VCs: 2, Only: []string{"load"}, Channels: true,
				})
				expectFigure(t, what+": throughput", got.Result.Throughput, want.throughput())
				expectFigure(t, what+": max_channel_load", got.Result.MaxChannelLoad, slices.Max(want.channels))
				loads := machine.byName(want)
				for channel := range got.Channels.All() {
					expectFigure(t, what+": "+channel.String(), &channel.Load, loads[channel.String()])
					delete(loads, channel.String())
				}
				if len(loads) > 0 {
					t.Errorf("%s: these channels are not listed: %v", what, loads)
				}
			}
		}
	}
}

func TestTheWorstCaseWithDomainsCopiesAndRatesIsThatOfEveryPermutation(t *testing.T) {
	proved := 0
	for _, c := range []machineCase{
		{"clos:radix=4,levels=2,rails=2", 2}, {"clos:radix=5,levels=2,down=4,leaves=2,rails=2", 2}, {"clos:radix=5,levels=2,down=4,leaves=2,rails=2", 4},
		{"clos:radix=3,levels=2,down=2,leaves=2,rail_networks=2", 2}, {"clos:radix=3,levels=2,down=2,leaves=2,rail_networks=2,down_gbps=400,up_gbps=100", 2},
		{"clos:radix=3,levels=2,down=2,leaves=3,planes=2", 2}, {"ring:n=4,rail_networks=2", 2}, {"line:n=4,rail_networks=2", 4}, {"line:n=2,rail_networks=4", 4},
		{"line:n=3,rail_networks=2", 4}, {"line:n=7", 2}, {"mesh:dims=3x2", 3}, {"line:n=4", 4}, {"line:n=2,rail_networks=3", 3},
		{fileWith(t, "mixed.txt", mixedFabric), 1}, {fileWith(t, "mixed.txt", mixedFabric), 2},
	} {
		shape := shapeOf(t, c.name)
		g := graphOf(t, shape)
		for _, routing := range []string{"minimal", "valiant"} {
			if routing == "valiant" && g.Grid != nil {
				continue
			}
			want := newPlainMachine(g, c.domain, 1.5, routing == "valiant").worst()
			got := evaluationOf(t, Design{
				Shape: shape, Technology: "gpu", Settings: slowDomains(c.domain), Routing: routing, Traffic: "shift",
				Stress: []string{"adversary"}, VCs: 2, Only: []string{"load"},
			}).Result
			switch {
			case orZero(got.WorstExact):
				proved++
				expectFigure(t, fmt.Sprint(c, routing), got.WorstThroughput, want)
			case orZero(got.WorstThroughput) < want-1e-9:
				t.Errorf("%v %s: the bound %v is below the true %v", c, routing, orZero(got.WorstThroughput), want)
			default:
				t.Logf("%v %s: found %v of %v", c, routing, *got.WorstThroughput, want)
			}
		}
	}
	if proved < 16 {
		t.Errorf("only %d worst cases are proved", proved)
	}
}

func TestPublishedGPUFabrics(t *testing.T) {
	for _, row := range reference.Rows(t, "gpu-fabrics") {
		shape := shapeOf(t, row["topology"])
		counts := graphOf(t, shape).Count()
		if counts != graph.BlueprintOf(shape).Counts {
			t.Errorf("%s is built with %+v, and planned with %+v", shape, counts, graph.BlueprintOf(shape).Counts)
		}
		got := evaluationOf(t, Design{Shape: shape, Technology: "gpu", Only: []string{"cost"}, VCs: 1}).Result
		if fmt.Sprint(*got.Endpoints, *got.Routers, *got.Links, got.Status) != fmt.Sprint(row["endpoints"], " ", row["routers"], " ", row["links"], StatusOK) {
			t.Errorf("%s: got %s", row["machine"], asJSON(got))
		}
	}
}

func TestRailsAloneChangeNoFigureOfTheGraph(t *testing.T) {
	for _, name := range []string{
		"clos:radix=6,levels=3,down=4,leaves=12", "dragonfly:a=4,h=2,p=2", "megafly:s=2,h=2,p=3", "torus:dims=4x4,p=2", "hyperx:dims=4x3,p=2",
		"slimfly:q=5,p=2", "fattree:levels=4,p=2", "multiring:rings=4,n=4,p=2",
	} {
		for _, routing := range []string{"usual", "minimal", "updown", "ugal"} {
			var rows []string
			for _, keys := range []string{"", ",rails=2"} {
				d := Design{Shape: shapeOf(t, name+keys), Routing: routing, Stress: []string{"adversary"}, Only: []string{"distance", "bisection", "deadlock", "load"}}
				if graph.BlueprintOf(d.Shape).Grid != nil {
					d.Traffic = "tornado"
				}
				row := evaluationOf(t, d).Result
				row.ID, row.Topology = "", ""
				rows = append(rows, asJSON(row))
			}
			if rows[0] != rows[1] {
				t.Errorf("%s, %s:\nplain %s\nrails %s", name, routing, rows[0], rows[1])
			}
		}
	}
}

func TestDistancesOfRailNetworksCountNoLinkInADomain(t *testing.T) {
	for _, one := range []string{"clos:radix=4,levels=3", "mesh:dims=3x4,p=2", "jellyfish:n=10,degree=3", "slimfly:q=5"} {
		const rails = 3
		g, sum, longest := graphOf(t, shapeOf(t, one)), 0, 0
		for _, from := range g.SendAt {
			for _, to := range g.SendAt {
				hops := hopsBetween(g, from, to)
				sum, longest = sum+rails*rails*hops, max(longest, hops)
			}
		}
		n := float64(rails * g.Endpoints())
		got := evaluationOf(t, Design{Shape: shapeOf(t, one+",rail_networks=3,planes=2"), Only: []string{"distance"}}).Result
		expectFigure(t, one, got.MeanDistance, float64(sum)/n/(n-1))
		if *got.Diameter != int64(longest) {
			t.Errorf("%s has the diameter %d, want %d", one, *got.Diameter, longest)
		}
	}
}

func TestBisectionAndTheOptimumCountCopiesAndRates(t *testing.T) {
	for _, want := range []struct {
		name                 string
		links                int64
		gbps, ratio, optimal float64
	}{
		// A leaf sends 2 x 6/8 over two uplinks.
		{"clos:radix=4,levels=2,planes=4", 16, 1600, 1, 0.75},
		{"clos:radix=4,levels=2,rail_networks=2", 8, 3200, 1, 0.75},
		{"clos:radix=4,levels=2,down_gbps=200,up_gbps=400", 4, 1600, 2, 0.375},
		// The second leaf has 800 and 100 Gb/s, so three hosts send half their traffic over 900.
		{fileWith(t, "mixed.txt", mixedFabric), 2, 900, 900.0 / 1100, 1.5 * 400 / 900},
	} {
		settings := map[string]string{"domain": fmt.Sprint(graph.BlueprintOf(shapeOf(t, want.name)).RailCount())}
		got := evaluationOf(t, Design{Shape: shapeOf(t, want.name), Technology: "gpu", Settings: settings, Only: []string{"bisection", "optimal"}}).Result
		expectFigure(t, want.name+": bisection_gbps", got.BisectionGbps, want.gbps)
		expectFigure(t, want.name+": bisection_ratio", got.BisectionRatio, want.ratio)
		if *got.BisectionLower != want.links || *got.OptimalLoadLower > want.optimal || *got.OptimalLoadUpper < want.optimal || *got.OptimalLoadUpper > 1.02**got.OptimalLoadLower {
			t.Errorf("%v: got %s", want, asJSON(got))
		}
	}
}

func TestTheOptimumLeavesOutWhatStaysInADomain(t *testing.T) {
	// The even endpoints are on one leaf. Of its 16 pairs with the other, each with 1/8, four share a domain.
	// Under pm2+0, the odd endpoints all send to the next domain.
	shape := shapeOf(t, "clos:radix=5,levels=2,down=4,leaves=2,rails=2")
	for traffic, want := range map[string]float64{"uniform": 12.0 / 8, "cube0": 0, "cube1": 0, "pm2+0": 4} {
		got := evaluationOf(t, Design{Shape: shape, Technology: "gpu", Settings: slowDomains(2), Traffic: traffic, Only: []string{"optimal"}}).Result
		if *got.OptimalLoadLower > want || *got.OptimalLoadUpper < want || *got.OptimalLoadUpper > 1.02*want {
			t.Errorf("%s: got %v to %v, want %v", traffic, *got.OptimalLoadLower, *got.OptimalLoadUpper, want)
		}
	}
}

func TestTheSearchTriesRailsAndPlanesOnlyWithDomains(t *testing.T) {
	const sweep = "endpoints = 256\nslack = 0\nmax_radix = 32\nfamilies = 'clos'\nroutings = 'usual'\nvcs = 'min'\nstress = []\ntechnologies = "
	for technology, want := range map[string]bool{"'gpu'": true, "'datacenter'": false} {
		rows := rowsOf(t, sweep+technology, &memoryStore{}, Options{Workers: 1})
		for _, key := range []string{"rails=8", "rail_networks=8", "planes=2"} {
			tried := those(rows, func(r Result) bool {
				return strings.Contains(r.Topology, key) && r.Status == StatusOK && *r.Endpoints == 256
			})
			if len(tried) > 0 != want {
				t.Errorf("%s has %d rows with %s", technology, len(tried), key)
			}
		}
	}
}

func TestTheSearchTriesOneSwitchForEachRailAndPlane(t *testing.T) {
	const sweep = "endpoints = 4096\nslack = 0\nmax_radix = 512\nfamilies = 'complete'\nroutings = 'usual'\nvcs = 'min'\nstress = []\nsearch = 'spread'\ntechnologies = 'gpu'"
	rows := rowsOf(t, sweep, &memoryStore{}, Options{Workers: 1})
	if !slices.ContainsFunc(rows, func(r Result) bool { return r.Status == StatusOK && *r.Routers == 8*4 && *r.Links == 0 }) {
		t.Errorf("none of %d rows has 32 lone switches", len(rows))
	}
}

func TestASweepSwapsLists(t *testing.T) {
	rows := rowsOf(t, `topologies = "hyperx:dims=4,p=4"
routings = "usual"
vcs = 1
[vary]
switches = [[[8, 100, 5]], [[4, 1, 1], [16, 250.5, 9]]]
[scenarios.gold]
copper_cables = [[5, 1000]]
`, &memoryStore{}, Options{Workers: 1})
	var got []string
	for _, r := range rows {
		got = append(got, fmt.Sprint(r.Scenario, " ", *r.CostRouters, " ", *r.CostLinks))
	}
	slices.Sort(got)
	if want := []string{"base 1002 1980", "base 400 1980", "gold 1002 22000", "gold 400 22000"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestABillHasTheCostOfItsEvaluation(t *testing.T) {
	for _, technology := range costmodel.Names() {
		for _, protocol := range []string{"", "request-reply:reply=4096bits"} {
			d := Design{Shape: shapeOf(t, "torus:dims=5x4,p=2,planes=2"), Technology: technology, Protocol: protocol, Only: []string{"deadlock", "cost"}}
			order, err := BillOf(t.Context(), d)
			if err != nil {
				t.Fatal(err)
			}
			sum := 0.0
			for _, item := range order.Bill.Items {
				sum += item.Quantity * item.UnitPrice
			}
			row := evaluationOf(t, d).Result
			expectFigure(t, technology+" "+protocol, row.Cost, sum)
			if row.Status != order.Result.Status {
				t.Errorf("%s %s: the row is %s, and the bill %s", technology, protocol, row.Status, order.Result.Status)
			}
		}
	}
}
