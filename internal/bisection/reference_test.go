package bisection

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"toposweep/internal/graph"
	"toposweep/internal/graph/graphtest"
	"toposweep/internal/reference"
	"toposweep/internal/work"
	"toposweep/topology"
)

func blueprint(t *testing.T, name string) *graph.Blueprint {
	t.Helper()
	shape, err := topology.Parse(name)
	if err != nil {
		t.Fatal(err)
	}
	return graph.BlueprintOf(shape)
}

func build(t *testing.T, name string) *graph.Graph {
	t.Helper()
	g, err := blueprint(t, name).Build()
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestReferenceWidths(t *testing.T) {
	for _, row := range append(reference.Rows(t, "networks"), reference.Rows(t, "more-families")...) {
		if row["bisection"] == "" {
			continue
		}
		t.Run(row["topology"], func(t *testing.T) {
			family, want := build(t, row["topology"]), int64(row.Number(t, "bisection"))
			graphs := []*graph.Graph{family}
			if family.Stages == nil {
				graphs = append(graphs, graphtest.Anonymous(family))
			}
			for _, g := range graphs {
				got := measure(t, "", g, func() (float64, bool) { return plainLoad(g) })
				if got.Upper != want || g.Routers() <= alwaysSearched && got.Lower != want {
					t.Errorf("got %d to %d (%s), want %d", got.Lower, got.Upper, got.Method, want)
				}
			}
		})
	}
}

func TestEndsMeetOnLargeNetworks(t *testing.T) {
	for _, row := range reference.Rows(t, "large") {
		t.Run(row["topology"], func(t *testing.T) {
			got, ok := Shortcut(blueprint(t, row["topology"]))
			if !ok {
				got = measure(t, "", build(t, row["topology"]), nil)
			}
			if want := int64(row.Number(t, "bisection")); got.Lower != want || got.Upper != want {
				t.Errorf("got %d to %d (%s), want %d", got.Lower, got.Upper, got.Method, want)
			}
		})
	}
}

// Without its traits a small network is settled by search, which then checks what the traits claim.
func TestTraitsAgainstSearch(t *testing.T) {
	names := []string{"hypercube:dim=5", "barrel:n=4,p=2", "barrel:n=32", "karytree:k=3,levels=2", "karytree:k=3,levels=3", "fattree:levels=5,p=3", "tree:levels=3,arity=3"}
	for n := 2; n <= 14; n++ {
		for _, family := range []string{"line:n=%d", "ring:n=%d", "ring:n=%d,directed=true", "complete:n=%d", "star:n=%d"} {
			names = append(names, fmt.Sprintf(family, n+1), fmt.Sprintf(family+",p=3", 2*n))
		}
	}
	random := rand.New(rand.NewPCG(1, 1))
	for range 40 {
		a, b, c, p := 2+random.IntN(3), 2+random.IntN(4), 1+random.IntN(2), 1+random.IntN(3)
		names = append(names, fmt.Sprintf("mesh:dims=%dx%dx%d,p=%d", a, b, c, p), fmt.Sprintf("torus:dims=%dx%dx%d,p=%d", a, b, c, p),
			fmt.Sprintf("hyperx:dims=%dx%d,trunk=%dx%d,p=%d", a, b, c, p, p), fmt.Sprintf("clos:radix=12,levels=2,down=%d,leaves=%d", 5+p, a+b),
			fmt.Sprintf("clos:radix=6,levels=3,down=%d,leaves=%d", 2+p, a+b), fmt.Sprintf("multiring:rings=%d,n=%d,p=%d", a+c, b+1, p))
	}
	for _, name := range names {
		g := build(t, name)
		got, want := measure(t, name, g, nil), measure(t, name, graphtest.Bare(g), nil)
		if got.Lower != want.Upper || got.Upper != want.Lower {
			t.Errorf("%s: %d to %d (%s), but %d to %d without traits", name, got.Lower, got.Upper, got.Method, want.Lower, want.Upper)
		}
	}
}

func TestEachBoundIsTightWhereItShouldBe(t *testing.T) {
	for _, c := range []struct {
		name, method string
		width        int64
	}{
		{"hypercube:dim=9", bySpectrum, 256}, {"barrel:n=256,p=3", bySpectrum, 256},
		{"star:n=1001", byBroadcast, 500}, {"fattree:levels=9", byBroadcast, 128}, {"clos:radix=16,levels=3,down=12", byBroadcast, 256},
		{"ring:n=100,directed=true", byConnectivity, 1}, {"ring:n=101", byConnectivity, 2},
	} {
		got := measure(t, c.name, graphtest.Bare(build(t, c.name)), nil)
		if got.Lower != c.width || got.Upper != c.width || got.Method != c.method {
			t.Errorf("%s: got %d to %d (%s), want %d (%s)", c.name, got.Lower, got.Upper, got.Method, c.width, c.method)
		}
	}
	torus := graphtest.Anonymous(build(t, "torus:dims=6x6x12"))
	if got := measure(t, "torus", torus, func() (float64, bool) { return plainLoad(torus) }); got.Lower != 72 || got.Upper != 72 {
		t.Errorf("torus: got %d to %d, want 72", got.Lower, got.Upper)
	}
}

func TestBroadcastFromOneHubOfEachOrbit(t *testing.T) {
	for _, name := range []string{"clos:radix=16,levels=3", "clos:radix=16,levels=3,down=10,leaves=50", "karytree:k=5,levels=4"} {
		var lower [2]int64
		family := build(t, name)
		family.Bisection = nil
		for i, g := range []*graph.Graph{family, graphtest.Bare(family)} {
			in := newInterval(work.Alone(work.Normal), g, nil)
			in.boundByBroadcast()
			lower[i] = in.Lower
		}
		if lower[0] != lower[1] || lower[0] == 0 {
			t.Errorf("%s: %d by orbits, %d from every hub", name, lower[0], lower[1])
		}
	}
}

func TestSlimFlyEndsWithinOnePercent(t *testing.T) {
	g := graphtest.Anonymous(build(t, "slimfly:q=61"))
	got := measure(t, "", g, func() (float64, bool) {
		t.Error("the channel load was asked for, though it cannot help")
		return 0, false
	})
	// The second eigenvalue is q, which gives 113,490.5.
	if got.Lower > 113_491 || got.Upper*100 > got.Lower*101 || got.Method != bySpectrum {
		t.Errorf("got %d to %d (%s)", got.Lower, got.Upper, got.Method)
	}
}

func TestMultistageNetworksGoByConvention(t *testing.T) {
	omega := build(t, "omega:n=16")
	if got, ok := Shortcut(blueprint(t, "omega:n=16")); !ok || got.Lower != 8 || got.Upper != 8 || got.Method != byConvention {
		t.Errorf("got %+v", got)
	}
	if _, err := Measure(work.Alone(work.Normal), graphtest.Bare(omega), nil); !work.IsDeclined(err) {
		t.Errorf("without the convention: got %v", err)
	}
}
