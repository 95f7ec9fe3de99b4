package topology

import (
	"math"
	"math/rand/v2"

	"toposweep/internal/graph"
	"toposweep/internal/work"
)

// failureParameters are taken by every family.
var failureParameters = []parameter{
	{name: "fail", meaning: "share of the links that is removed at random", kind: shareValue, fallback: "0"},
	{name: "fail_routers", meaning: "share of the routers that is removed at random, with their links and endpoints", kind: shareValue, fallback: "0"},
	{name: "seed", meaning: "seed of the random choices", kind: seedValue, fallback: "1"},
}

// withFailures applies fail and fail_routers to a blueprint.
func withFailures(whole *graph.Blueprint, a *arguments) (*graph.Blueprint, error) {
	linkShare, routerShare := a.share("fail"), a.share("fail_routers")
	if linkShare == 0 && routerShare == 0 {
		return whole, nil
	}
	seed := a.seed()
	links := int(math.Round(linkShare * float64(whole.Counts.Links)))
	routers := int(math.Round(routerShare * float64(whole.Counts.Routers)))
	if int64(routers) == whole.Counts.Routers {
		return nil, unbuildable("fail_routers=%g leaves no router", routerShare)
	}
	if links == 0 && routers == 0 {
		whole.Warnings = append(whole.Warnings, "the share that fails rounds to no link and no router")
		return whole, nil
	}
	if whole.Unequal {
		return nil, unbuildable("a network with unequal inputs and outputs takes no failures")
	}
	damaged := *whole
	damaged.Provisional = true
	damaged.Traits = graph.Traits{OneWay: whole.OneWay, Medium: whole.Medium}
	if routers == 0 {
		// Routers keep their numbers, so their places and cuts still make sense.
		damaged.Layout, damaged.Cuts = whole.Layout, whole.Cuts
	}
	damaged.Build = func() (*graph.Graph, error) {
		g, err := whole.Build()
		if err != nil {
			return nil, err
		}
		g = damage(g, damaged.Traits, links, routers, seed)
		if g.Endpoints() == 0 {
			return nil, &UnbuildableError{Name: damaged.Name, Family: damaged.Family, Reason: "the failures leave no endpoint"}
		}
		return g, nil
	}
	return &damaged, nil
}

// damage returns g without so many links and routers. The two are drawn
// independently from the whole network. The other routers keep their order.
func damage(g *graph.Graph, traits graph.Traits, links, routers int, seed uint64) *graph.Graph {
	deadLink := choose(int(g.Count().Links), links, randomStream(seed, "fail"))
	deadRouter := choose(g.Routers(), routers, randomStream(seed, "fail_routers"))
	renumbered := make([]int32, g.Routers())
	var alive []int32
	for r, dead := range deadRouter {
		if !dead {
			renumbered[r] = int32(len(alive))
			alive = append(alive, int32(r))
		}
	}
	rest := graph.New(len(alive), traits, func(link func(a, b int32)) {
		next := 0
		g.EachLink(func(_, a, b int32) {
			if !deadLink[next] && !deadRouter[a] && !deadRouter[b] {
				link(renumbered[a], renumbered[b])
			}
			next++
		})
	})
	if routers > 0 {
		rest.Layout = survivingLayout(g.Layout, alive)
		for _, rank := range g.Cuts {
			rest.Cuts = append(rest.Cuts, func(r int32) int64 { return rank(alive[r]) })
		}
	}
	if g.Names != nil {
		for _, r := range alive {
			rest.Names = append(rest.Names, g.Names[r])
		}
	}
	var sendAt, receiveAt []int32
	oneSided := true
	for e, from := range g.SendAt {
		if to := g.ReceiveAt[e]; !deadRouter[from] && !deadRouter[to] {
			sendAt, receiveAt = append(sendAt, renumbered[from]), append(receiveAt, renumbered[to])
			oneSided = oneSided && from == to
		}
	}
	if oneSided {
		receiveAt = sendAt
	}
	return rest.AttachSides(sendAt, receiveAt)
}

// survivingLayout leaves the routers that are alive where they were. A lattice cannot have holes, so it is lost.
func survivingLayout(whole graph.Layout, alive []int32) (layout graph.Layout) {
	if point := whole.Point; point != nil {
		layout.Point = func(r int32) (x, y int32) { return point(alive[r]) }
	}
	if whole.Block != nil {
		blocks := make([]int32, len(alive))
		renumbered := map[int32]int32{-1: -1}
		for i, r := range alive {
			block := whole.Block(r)
			if _, seen := renumbered[block]; !seen {
				renumbered[block] = int32(len(renumbered) - 1)
			}
			blocks[i] = renumbered[block]
		}
		layout.Block = func(r int32) int32 { return blocks[r] }
	}
	return layout
}

// choose marks k of n things at random. With one stream, a larger k marks all
// that a smaller one does, so a sweep over shares shows one network decaying.
func choose(n, k int, random *rand.Rand) []bool {
	marked := make([]bool, n)
	for k > 0 {
		if i := random.IntN(n); !marked[i] {
			marked[i] = true
			k--
		}
	}
	return marked
}

func randomStream(seed uint64, purpose string) *rand.Rand {
	return work.Budget{Seed: seed}.Random(purpose, 0)
}
