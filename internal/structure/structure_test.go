package structure

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"toposweep/internal/graph"
	"toposweep/internal/graph/graphtest"
	"toposweep/internal/work"
)

func measure(t *testing.T, g *graph.Graph) Result {
	t.Helper()
	result, err := Measure(work.Alone(work.Normal), g)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// pathsWithout tells for each ordered pair of endpoints whether it has a path
// once a link, named by its channel, or a router is lost.
func pathsWithout(g *graph.Graph, channel, router int32) (paths []bool) {
	rest := graph.New(g.Routers(), graph.Traits{OneWay: g.OneWay}, func(link func(a, b int32)) {
		g.EachLink(func(c, a, b int32) {
			if c != channel && a != router && b != router {
				link(a, b)
			}
		})
	})
	for e, from := range g.SendAt {
		distances := graphtest.Distances(rest, from)
		for f, to := range g.ReceiveAt {
			paths = append(paths, e == f || from == router || to == router || distances[to] >= 0)
		}
	}
	return paths
}

func plainWeakPoints(g *graph.Graph) weakPoints {
	before := pathsWithout(g, -1, -1)
	parts := func(after []bool) int64 {
		for i := range before {
			if before[i] && !after[i] {
				return 1
			}
		}
		return 0
	}
	weak := weakPoints{connected: !slices.Contains(before, false)}
	g.EachLink(func(c, _, _ int32) { weak.bridges += parts(pathsWithout(g, c, -1)) })
	for r := range int32(g.Routers()) {
		weak.cutRouters += parts(pathsWithout(g, -1, r))
	}
	return weak
}

func checkWeakPoints(t *testing.T, name any, g *graph.Graph) {
	t.Helper()
	result, want := measure(t, g), plainWeakPoints(g)
	if got := (weakPoints{result.Connected, *result.Bridges, *result.CutRouters}); got != want {
		t.Fatalf("%v: got %+v, want %+v", name, got, want)
	}
	if connected, err := oneWayConnected(work.Alone(work.Normal), g); g.OneWay && (err != nil || connected != want.connected) {
		t.Fatalf("%v: connectivity alone gives %v, %v", name, connected, err)
	}
}

func TestWeakPointsAgainstRemoval(t *testing.T) {
	for seed := range uint64(4000) {
		random := rand.New(rand.NewPCG(seed, 1))
		routers := 1 + random.IntN(12)
		options := graphtest.Options{OneWay: seed%2 == 0, Connected: seed%3 == 0, Uneven: seed%5 < 3}
		g := graphtest.Random(seed, routers, random.IntN(3*routers), options)
		if options.OneWay && seed%7 < 3 {
			sendAt, receiveAt := make([]int32, 1+random.IntN(4)), []int32(nil)
			for e := range sendAt {
				sendAt[e], receiveAt = random.Int32N(int32(routers)), append(receiveAt, random.Int32N(int32(routers)))
			}
			g.AttachSides(sendAt, receiveAt)
		}
		checkWeakPoints(t, seed, g)
	}
}

// plainSymmetric tries every permutation that keeps the links among the routers mapped so far.
func plainSymmetric(g *graph.Graph) bool {
	links := func(a, b int32) int32 {
		first, end := g.Between(a, b)
		return end - first
	}
	var extend func(image []int32) bool
	extend = func(image []int32) bool {
		last := int32(len(image) - 1)
		for r, mapped := range image[:last] {
			if mapped == image[last] || links(int32(r), last) != links(mapped, image[last]) || links(last, int32(r)) != links(image[last], mapped) {
				return false
			}
		}
		for next := range int32(g.Routers()) {
			if len(image) == g.Routers() || extend(append(image, next)) {
				return true
			}
		}
		return false
	}
	for r := range int32(g.Routers()) {
		if !extend([]int32{r}) {
			return false
		}
	}
	return true
}

func oneEach(routers int, oneWay bool, links [][2]int32) *graph.Graph {
	return graph.New(routers, graph.Traits{OneWay: oneWay}, graph.Links(links)).Attach(func(int32) int { return 1 })
}

func TestSymmetricAgainstAllPermutations(t *testing.T) {
	outcomes := map[bool]int{}
	for seed := range uint64(1500) {
		// Each permutation without a fixed point adds the same to every degree.
		random := rand.New(rand.NewPCG(seed, 2))
		routers := 2 + random.IntN(8)
		var links [][2]int32
		for wanted := routers * (1 + random.IntN(3)); len(links) < wanted; {
			var more [][2]int32
			for a, b := range random.Perm(routers) {
				more = append(more, [2]int32{int32(a), int32(b)})
			}
			if !slices.ContainsFunc(more, func(l [2]int32) bool { return l[0] == l[1] }) {
				links = append(links, more...)
			}
		}
		g := oneEach(routers, seed%2 == 0, links)
		want := plainSymmetric(g)
		outcomes[want]++
		if got := measure(t, g).Symmetric; got == nil || *got != want {
			t.Fatalf("seed %d: symmetric is not %v", seed, want)
		}
	}
	if min(outcomes[true], outcomes[false]) < 300 {
		t.Errorf("too few cases of one kind: %v", outcomes)
	}
}

// onFourByFour joins each cell of a 4 x 4 torus, numbered from first, to those at the given steps.
func onFourByFour(first int32, steps ...[2]int32) (links [][2]int32) {
	for r := range int32(16) {
		for _, step := range steps {
			if next := (r+step[0])%4 + (r/4+step[1])%4*4; step[0]+step[1] != 2 || step[0] == 1 || r < next {
				links = append(links, [2]int32{first + r, first + next})
			}
		}
	}
	return links
}

func TestSymmetricOnHardGraphs(t *testing.T) {
	var petersen [][2]int32
	for i := range int32(5) {
		petersen = append(petersen, [2]int32{i, (i + 1) % 5}, [2]int32{i, i + 5}, [2]int32{i + 5, (i+2)%5 + 5})
	}
	// These two are strongly regular with the same parameters, so refinement alone cannot tell them apart.
	shrikhande := onFourByFour(0, [2]int32{1, 0}, [2]int32{0, 1}, [2]int32{1, 1})
	rook := onFourByFour(16, [2]int32{1, 0}, [2]int32{0, 1}, [2]int32{2, 0}, [2]int32{0, 2})
	for name, c := range map[string]struct {
		g    *graph.Graph
		want bool
	}{
		"one router":          {oneEach(1, false, nil), true},
		"no links":            {oneEach(300, false, nil), true},
		"Petersen":            {oneEach(10, false, petersen), true},
		"Petersen, uneven":    {oneEach(10, false, petersen).Attach(func(r int32) int { return 1 + int(r)/9 }), false},
		"Shrikhande":          {oneEach(16, false, shrikhande), true},
		"Shrikhande and rook": {oneEach(32, false, slices.Concat(shrikhande, rook)), false},
	} {
		if got := measure(t, c.g).Symmetric; got == nil || *got != c.want {
			t.Errorf("%s: symmetric is not %v", name, c.want)
		}
	}
}

func chain(routers, links int32, oneWay bool) *graph.Graph {
	return graph.New(int(routers), graph.Traits{OneWay: oneWay}, func(link func(a, b int32)) {
		for r := range links {
			link(r, (r+1)%routers)
		}
	}).Attach(func(int32) int { return 1 })
}

func TestLongChains(t *testing.T) {
	const n = 1_000_000
	if line := measure(t, chain(n, n-1, false)); !line.Connected || *line.Bridges != n-1 || *line.CutRouters != n-2 {
		t.Errorf("line: %d bridges, %d cut routers", *line.Bridges, *line.CutRouters)
	}
	if ring, err := oneWayWeakPoints(work.Alone(work.Normal), chain(n, n, true)); err != nil || ring != (weakPoints{true, n, n}) {
		t.Errorf("one-way ring: %+v, %v", ring, err)
	}
}

func TestFiguresBeyondTheEffortAreNullWithANote(t *testing.T) {
	broken, err := Measure(work.Alone(1000), chain(100, 99, true))
	if err != nil || broken.Connected || broken.Bridges != nil || broken.CutRouters != nil || len(broken.Notes) != 1 {
		t.Errorf("one-way line: %+v, %v", broken, err)
	}
	ring, err := Measure(work.Alone(1000), chain(100, 100, false))
	if err != nil || !ring.Connected || ring.Symmetric != nil || len(ring.Notes) != 1 {
		t.Errorf("ring: %+v, %v", ring, err)
	}
}

func TestCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, oneWay := range []bool{false, true} {
		if _, err := Measure(work.Budget{Context: ctx, Effort: work.Normal}, chain(100_000, 100_000, oneWay)); !errors.Is(err, context.Canceled) {
			t.Errorf("one-way %v: got %v", oneWay, err)
		}
	}
}
