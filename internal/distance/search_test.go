package distance

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"toposweep/internal/graph"
	"toposweep/internal/graph/graphtest"
	"toposweep/internal/work"
)

// bruteForce counts the pairs of different endpoints that have a path.
func bruteForce(g *graph.Graph) (h histogram) {
	rows := map[int32][]int{}
	for e, from := range g.SendAt {
		if rows[from] == nil {
			rows[from] = graphtest.Distances(g, from)
		}
		row := rows[from]
		for other, to := range g.ReceiveAt {
			if other != e && row[to] >= 0 {
				h.add(row[to], 1)
			}
		}
	}
	return h
}

func trimmed(h histogram) histogram {
	for len(h) > 0 && h[len(h)-1] == 0 {
		h = h[:len(h)-1]
	}
	return h
}

// awkward returns a seeded graph that is sparse or dense, long or round,
// bipartite or not, one-way or not, with even, uneven or two-sided endpoints.
func awkward(seed uint64, maxRouters int) *graph.Graph {
	random := rand.New(rand.NewPCG(seed, 1))
	routers := 2 + random.IntN(maxRouters-1)
	oneWay, bipartite, local := random.IntN(3) == 0, random.IntN(3) == 0, random.IntN(2) == 0
	var links [][2]int32
	add := func(a, b int) {
		if a != b && (!bipartite || (a+b)%2 == 1) {
			links = append(links, [2]int32{int32(a), int32(b)})
		}
	}
	for r := range routers {
		if seed%7 != 0 {
			add(r, (r+1)%routers)
		}
	}
	for range routers * []int{0, 1, 2, 5, 24}[random.IntN(5)] / 2 {
		if a := random.IntN(routers); local {
			add(a, (a+routers*20+random.IntN(40)-20)%routers)
		} else {
			add(a, random.IntN(routers))
		}
	}
	g := graph.New(routers, graph.Traits{OneWay: oneWay}, graph.Links(links))
	switch random.IntN(4) {
	case 0:
		return g.Attach(func(r int32) int { return max(random.IntN(3), 2-int(r)) })
	case 1:
		sendAt, receiveAt := make([]int32, 2+random.IntN(routers)), []int32(nil)
		for e := range sendAt {
			sendAt[e], receiveAt = random.Int32N(int32(routers)), append(receiveAt, random.Int32N(int32(routers)))
		}
		return g.AttachSides(sendAt, receiveAt)
	}
	return g.Attach(func(int32) int { return 1 })
}

// everyPlan returns each strategy, with each kernel, whatever it would cost.
func everyPlan(n *network) map[string]*plan {
	sources, byNumber := n.sources(), n.numberOrder()
	clustered, short := n.cluster(byNumber), groupSize*(1+sources.count/40)
	plans := map[string]*plan{"queue": n.queuePlan(n.batchesIn(byNumber, sources, 1))}
	for k, pull := range append(vectorKernels(), pullGo) {
		for name, p := range map[string]*plan{
			"sweep": n.sweepPlan(byNumber, n.batchesIn(byNumber, sources, batchSize)),
			"wave":  n.wavePlan(clustered, n.batchesIn(clustered, sources, batchSize), n.waveProbes()),
			// Short batches push for longer, and put many batches on one state.
			"short sweep": n.sweepPlan(byNumber, n.batchesIn(byNumber, sources, short)),
			"short wave":  n.wavePlan(byNumber, n.batchesIn(byNumber, sources, short), n.waveProbes()),
		} {
			p.pull, p.mirrored = pull, n.isReversible() && (k+n.g.Routers())%3 > 0
			if k == len(vectorKernels()) {
				p.push = pushGo
			}
			plans[fmt.Sprintf("%s, kernel %d", name, k)] = p
		}
	}
	return plans
}

func TestEveryPlanAgreesWithBruteForce(t *testing.T) {
	parted, connected := 0, 0
	for seed := range uint64(460) {
		g := awkward(seed, []int{6, 40, 150, 1500}[min(seed/140, 3)])
		want, endpoints := trimmed(bruteForce(g)), int64(g.Endpoints())
		b := work.Alone(work.Exact)
		b.Cores = work.NewCores(int(seed % 3))
		if got, err := Measure(b, g); err != nil || got != want.exact(endpoints, "bfs") {
			t.Fatalf("seed %d: got %+v, %v; want %+v", seed, got, err, want.exact(endpoints, "bfs"))
		}
		n := newNetwork(g).study()
		if want.exact(endpoints, "").Connected {
			connected++
		} else if parted++; n.ownReceivers == nil {
			continue
		}
		for name, p := range everyPlan(n) {
			if got, err := p.run(b, nil); err != nil || !slices.Equal(trimmed(got), want) {
				t.Fatalf("seed %d, %s: got %v, %v; want %v", seed, name, got, err, want)
			}
		}
	}
	if parted < 30 || connected < 200 {
		t.Errorf("%d parted and %d connected graphs do not cover both cases", parted, connected)
	}
}

func TestVectorKernelsMatchTheirTwin(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 200 {
		const slots = 12 * groupSize
		twin := step{starts: []int32{0}, from: make([]line, slots), to: make([]line, slots)}
		for w := range twin.full {
			twin.full[w] = ^uint64(0) >> (round % 3 * 5 * w)
			for slot := range twin.from {
				twin.from[slot][w] = (random.Uint64() | random.Uint64()*uint64(round%2)) & twin.full[w]
			}
		}
		for range slots / groupSize {
			for range random.IntN(30) {
				var c column
				for member := range c {
					c[member] = random.Uint32N(slots) * lineBytes
				}
				twin.columns = append(twin.columns, c)
			}
			twin.starts = append(twin.starts, int32(len(twin.columns)))
		}
		twin.columns = append(twin.columns, make([]column, 30)...)
		twin.prefetch, twin.packed = round%5 < 2, round%7 < 3
		groups := []int32{11, 0, 3, 4, 9, 1, 7}[:round%8]
		want := make([]int32, 8)
		pullGo(&twin, groups, want)
		for k, pull := range vectorKernels() {
			vector, got := twin, make([]int32, 8)
			vector.to = make([]line, slots)
			if pull(&vector, groups, got); !slices.Equal(got, want) || !slices.Equal(vector.to, twin.to) {
				t.Fatalf("round %d, kernel %d: the sets differ, or the sizes %v are not %v", round, k, got, want)
			}
		}
	}
}

func TestFromAgreesWithPlainSearch(t *testing.T) {
	for seed := range uint64(100) {
		g := awkward(seed, 60)
		distances, queue := make([]int32, g.Routers()), make([]int32, g.Routers())
		source := int32(int(seed) % g.Routers())
		From(g, source, distances, queue)
		if want := graphtest.Distances(g, source); !slices.EqualFunc(distances, want, func(a int32, b int) bool { return int(a) == b }) {
			t.Fatalf("seed %d: got %v, want %v", seed, distances, want)
		}
	}
}

// An endpoint need not reach its own receiver.
func TestOwnPairsNeedNoPath(t *testing.T) {
	const endpoints = 40
	var links [][2]int32
	var sendAt, receiveAt []int32
	for e := range int32(endpoints) {
		sendAt, receiveAt = append(sendAt, e), append(receiveAt, endpoints+e)
		for other := range int32(endpoints) {
			if other != e {
				links = append(links, [2]int32{e, endpoints + other})
			}
		}
	}
	build := func(links [][2]int32) *graph.Graph {
		return graph.New(2*endpoints, graph.Traits{OneWay: true}, graph.Links(links)).AttachSides(sendAt, receiveAt)
	}
	want := Result{Connected: true, Diameter: 1, DiameterExact: true, Mean: 1, P99: 1, Method: "bfs"}
	if got, err := Measure(work.Alone(work.Normal), build(links)); err != nil || got != want {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
	// No probe starts or ends at this link, so only the whole search misses it.
	broken := build(slices.Delete(links, 2*endpoints, 2*endpoints+1))
	if got, err := Measure(work.Alone(work.Normal), broken); err != nil || got.Connected {
		t.Errorf("without one link: got %+v, %v", got, err)
	}
	if got, err := Measure(work.Alone(100), broken); !work.IsDeclined(err) {
		t.Errorf("with too little effort to know: got %+v, %v", got, err)
	}
}
