package traffic

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"toposweep/internal/demand"
	"toposweep/internal/graph"
	"toposweep/internal/graph/graphtest"
	"toposweep/internal/routing"
	"toposweep/internal/work"
)

func TestLoadsRoundDamageAgreeWithEnumeration(t *testing.T) {
	random := rand.New(rand.NewPCG(14, 0))
	pockets, parted := 0, 0
	for range 300 {
		name := graphtest.DamagedGrid(random)
		g := build(name)
		if g.Endpoints() < 2 {
			continue
		}
		r := routingOn(g, "dor-detour")
		pockets += len(r.(*routing.Bypassing).Plan.Pockets)
		from, to := make([]float64, g.Routers()), make([]float64, g.Routers())
		for router := range from {
			from[router], to[router] = float64(random.IntN(4)), float64(random.IntN(4))
		}
		for i, d := range append(demandsOn(t, random, g), demand.Product(from, to, 1)) {
			want, wantErr := carryByEnumeration(unlimited, g, r, d)
			got, err := carryRoundDamage(unlimited, g, r, d)
			switch {
			case work.IsDeclined(err) && (wantErr != nil || d.From != nil && !isConnected(g)):
				parted++
			case err != nil || wantErr != nil:
				t.Fatalf("%s, demand %d: got error %v, want %v", name, i, err, wantErr)
			default:
				sameLoads(t, fmt.Sprint(name, ", demand ", i), got.channel, want.channel)
			}
		}
	}
	if pockets == 0 || parted == 0 {
		t.Errorf("%d routers were in pockets and %d demands parted; want some of both", pockets, parted)
	}
}

func TestWithoutDamageTheDetoursAreThePlainRoutes(t *testing.T) {
	for _, c := range [][3]string{
		{"torus:dims=6x5x4", "dor-detour", "dor"},
		{"dragonfly:a=4,h=2,groups=4", "lgl", "lgl"},
		{"megafly:s=3,h=2,groups=3", "lgl", "lgl"},
	} {
		whole := build(c[0])
		for _, pattern := range []string{"uniform", "shift", "permutation"} {
			got := must(measure(unlimited, graph.NewDamage(whole).Apply(), c[1], pattern))
			sameLoads(t, c[0]+" "+pattern, got.Channel, must(measure(unlimited, whole, c[2], pattern)).Channel)
		}
	}
}

// A bypass on one side alone would double the load of a row, and give the channels at its corners three times theirs.
func TestScatteredDeadRoutersLeaveOverAThirdOfTheThroughput(t *testing.T) {
	intact := must(measure(unlimited, build("mesh:dims=100x100"), "dor", "uniform")).Max
	for seed := range 5 {
		g := build(fmt.Sprint("mesh:dims=100x100,fail_routers=0.01,seed=", seed))
		if got := must(measure(unlimited, g, "dor-detour", "uniform")).Max; got > 3*intact {
			t.Errorf("seed %d: the load is %g, and %g without damage", seed, got, intact)
		}
	}
}

func TestStreamsComeCloseToTheWorstPermutation(t *testing.T) {
	byLoad := func(_ int32, load mixed) float64 { return load.direct }
	for _, name := range []string{"mesh:dims=24x24", "mesh:dims=30x17,p=2", "torus:dims=15x15", "mesh:dims=6x6x6"} {
		for seed := range 2 {
			g := build(fmt.Sprint(name, ",fail_routers=0.005,fail=0.002,seed=", seed))
			part := routingOn(g, "dor-detour").(*routing.Bypassing)
			exact := must(must(attackByEnumeration(subject{unlimited, g, part, AsTraffic.limits(work.Exact)})).worst(unlimited, 0, byLoad))
			found := must(must(attackStreams(unlimited, g, part)).worst(work.Alone(work.Normal), 0, byLoad))
			if !exact.Exact || found.Exact || found.score > exact.score*(1+1e-9) || found.score < 0.95*exact.score {
				t.Errorf("%s, seed %d: found %+v, and the worst is %+v", name, seed, found, exact)
			}
		}
	}
}

func TestLoadsByClustersAgreeWithEnumeration(t *testing.T) {
	compared := 0
	for seed := range 12 {
		for _, name := range []string{"dragonfly:a=5,h=2,p=2", "dragonfly:a=4,h=3,groups=4", "megafly:s=3,h=2"} {
			name = fmt.Sprintf("%s,fail=%g,fail_routers=0.04,seed=%d", name, 0.03*float64(1+seed%4), seed)
			g := build(name)
			r, d := routingOn(g, "lgl"), demand.AllToAll(g)
			if got, err := carryByClusters(unlimited, g, r, d); err == nil {
				sameLoads(t, name, got.channel, must(carryByEnumeration(unlimited, g, r, d)).channel)
				compared++
			}
		}
	}
	if compared < 24 {
		t.Errorf("only %d were compared", compared)
	}
}
