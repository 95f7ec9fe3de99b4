package balance

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"testing"

	"toposweep/internal/depgraph"
	"toposweep/internal/graph"
	"toposweep/internal/graph/graphtest"
	"toposweep/internal/work"
	"toposweep/topology"
)

// slight is an effort that leaves a small network a short search, learning included.
const slight = 2e7

// sparse returns a connected network with so many endpoints on each router.
func sparse(routers, endpoints int) *graph.Graph {
	return graphtest.Random(1, routers, routers/2, graphtest.Options{Connected: true}).Attach(func(int32) int { return endpoints })
}

func tablesFor(t *testing.T, b work.Budget, g *graph.Graph, vcs int) *Tables {
	t.Helper()
	tables, err := Make(b, g, vcs)
	if err != nil {
		t.Fatal(err)
	}
	return tables
}

// expectFree follows every entry to its destination, and looks for a cycle among the waits, knowing nothing of ranks.
func expectFree(t *testing.T, g *graph.Graph, tables *Tables, vcs int) {
	t.Helper()
	var waits [][2]int32
	follow := func(destination int32, hop func(router int32) (channel, class int32, ok bool)) {
		for source, distance := range graphtest.Distances(g, destination) {
			held := int32(none)
			for at, hops := int32(source), 0; at != destination; hops++ {
				channel, class, ok := hop(at)
				if !ok && distance < 0 {
					break
				}
				if !ok || hops > g.Routers() || int(class) >= vcs || g.Sources()[channel] != at {
					t.Fatalf("the route from %d to %d fails at %d", source, destination, at)
				}
				if held != none {
					waits = append(waits, [2]int32{held, channel*int32(vcs) + class})
				}
				at, held = g.Targets[channel], channel*int32(vcs)+class
			}
		}
	}
	for endpoint, destination := range g.ReceiveAt {
		follow(destination, func(at int32) (int32, int32, bool) { return tables.Hop(at, destination, int32(endpoint)) })
	}
	for destination := int32(0); vcs == 1 && int(destination) < g.Routers(); destination++ {
		out := tables.ToRouter(destination)
		follow(destination, func(at int32) (int32, int32, bool) { return out[at], 0, out[at] >= 0 })
	}
	rows := depgraph.Gather(g.Channels()*vcs, func(add func(from, to int32)) {
		for _, wait := range waits {
			add(wait[0], wait[1])
		}
	})
	if !rows.Graph().Acyclic(t.Context()) {
		t.Fatal("the tables can deadlock")
	}
}

func TestTablesDeliverAndCannotDeadlock(t *testing.T) {
	for seed := range uint64(60) {
		routers := 1 + int(seed)%23
		g := graphtest.Random(seed, routers, routers*(1+int(seed)%3), graphtest.Options{Connected: seed%4 != 0, Uneven: seed%2 == 0})
		for _, vcs := range []int{1, 2, 5} {
			b := work.Alone(slight)
			b.Seed = seed
			expectFree(t, g, tablesFor(t, b, g, vcs), vcs)
		}
	}
}

func TestRunningLoadsAreThoseOfTheTables(t *testing.T) {
	g := sparse(30, 2)
	columns := layOut(g, 2).columns
	startShortest(g, columns)
	a := newAnnealer(g, columns, upDown(g, 0), work.Alone(slight).Random("test", 0))
	a.enforce(1)
	before := slices.Clone(a.load)
	for progress := range a.phase(stint{30, slight}) {
		a.cool(progress, 30)
		if err := a.sweep(t.Context(), nil); err != nil {
			t.Fatal(err)
		}
	}
	running := slices.Clone(a.load)
	a.recount()
	if !slices.Equal(running, a.load) || slices.Max(running) >= slices.Max(before) {
		t.Errorf("from %v the moves led to %v, and the tables have %v", before, running, a.load)
	}
}

func TestAFatTreeCarriesEveryShift(t *testing.T) {
	shape, _ := topology.Parse("clos:radix=8,levels=3")
	g, err := graph.BlueprintOf(shape).Build()
	if err != nil {
		t.Fatal(err)
	}
	tables, endpoints := tablesFor(t, work.Alone(work.Normal), g, 1), int32(g.Endpoints())
	for shift := range endpoints {
		taken := make([]bool, g.Channels())
		for source, at := range g.SendAt {
			endpoint := (int32(source) + shift) % endpoints
			for at != g.ReceiveAt[endpoint] {
				channel, _, _ := tables.Hop(at, g.ReceiveAt[endpoint], endpoint)
				if taken[channel] {
					t.Fatalf("two flows of shift %d share channel %d", shift, channel)
				}
				at, taken[channel] = g.Targets[channel], true
			}
		}
	}
}

func TestEndpointsShareColumnsWhereTheEffortIsSmall(t *testing.T) {
	g := sparse(40, 7)
	tables := tablesFor(t, work.Alone(slight/10), g, 2)
	if columns := len(tables.columns); columns >= g.Endpoints() {
		t.Errorf("got %d columns for %d routers and %d endpoints", columns, g.Routers(), g.Endpoints())
	}
	expectFree(t, g, tables, 2)
}

func TestWorkersChangeNothing(t *testing.T) {
	g := sparse(20, 1)
	shared := work.Alone(work.Quick)
	shared.Cores = work.NewCores(3)
	if got, want := tablesFor(t, shared, g, 1), tablesFor(t, work.Alone(work.Quick), g, 1); !reflect.DeepEqual(got.columns, want.columns) {
		t.Error("four cores make other tables than one")
	}
}

func TestTheBudgetIsKept(t *testing.T) {
	g := sparse(1000, 1)
	if _, err := Make(work.Alone(work.Quick), g, 2); !work.IsDeclined(err) {
		t.Errorf("got %v with too little effort", err)
	}
	b := work.Alone(work.Normal)
	var cancel func()
	b.Context, cancel = context.WithCancel(t.Context())
	cancel()
	if _, err := Make(b, sparse(50, 1), 1); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v after an interruption", err)
	}
}
