package topology

import (
	"math/rand/v2"
	"strconv"

	"toposweep/internal/graph"
	"toposweep/internal/input"
	"toposweep/internal/work"
)

// failureParameters are taken by every family.
var failureParameters = []parameter{
	{name: "dead", meaning: "CSV file of what is dead: a router on a line, or two for a link between them", kind: pathValue, fallback: "none"},
	{name: "fail", meaning: "share of the links that is removed at random", kind: shareValue, fallback: "0"},
	{name: "fail_routers", meaning: "share of the routers that is removed at random, with their links and endpoints", kind: shareValue, fallback: "0"},
	{name: "seed", meaning: "seed of the random choices", kind: seedValue, fallback: "1"},
}

// failures is the damage that a name asks for.
type failures struct {
	listed *deadList
	// So many links and routers are drawn with the seed.
	links, routers int
	seed           uint64
}

// maxCheckedChannels bounds the networks that Parse builds in order to check a
// list of what is dead. A larger one's list is checked when it is built.
const maxCheckedChannels = 1 << 23

// withFailures applies dead, fail and fail_routers to a blueprint.
func withFailures(whole *graph.Blueprint, a *arguments) (*graph.Blueprint, error) {
	f, err := readFailures(whole, a)
	if err != nil {
		return nil, err
	}
	if f.listed == nil && f.links == 0 && f.routers == 0 {
		return whole, nil
	}
	if whole.Unequal {
		return nil, unbuildable("a network with unequal inputs and outputs takes no failures")
	}
	if whole.Copies() > 1 {
		return nil, unbuildable("rail networks and planes take no failures, since their copies would no longer be alike; damage one copy, without those keys")
	}
	if f.listed != nil && whole.Counts.Channels <= maxCheckedChannels {
		g, err := whole.Build()
		if err != nil {
			return nil, err
		}
		warnings, err := f.listed.mark(g, graph.NewDamage(g))
		if err != nil {
			return nil, err
		}
		whole.Warnings = append(whole.Warnings, warnings...)
	}

	damaged := *whole
	damaged.Provisional = true
	damaged.Traits = whole.Damaged()
	damaged.Build = func() (*graph.Graph, error) {
		intact, err := whole.Build()
		if err != nil {
			return nil, err
		}
		g, err := f.apply(intact)
		if err == nil && g.Endpoints() == 0 {
			return nil, &UnbuildableError{Name: damaged.Name, Family: damaged.Family, Reason: "the failures leave no endpoint"}
		}
		return g, err
	}
	return &damaged, nil
}

// readFailures adds the list's digest, and any warnings, to the blueprint.
func readFailures(whole *graph.Blueprint, a *arguments) (failures, error) {
	var f failures
	if linkShare, routerShare := a.share("fail"), a.share("fail_routers"); linkShare > 0 || routerShare > 0 {
		f.seed = a.seed()
		f.links = graph.Portion(linkShare, whole.Counts.Links)
		f.routers = graph.Portion(routerShare, whole.Counts.Routers)
		if int64(f.routers) == whole.Counts.Routers {
			return f, unbuildable("fail_routers=%g leaves no router", routerShare)
		}
		if f.links == 0 && f.routers == 0 {
			whole.Warnings = append(whole.Warnings, "the share that fails rounds to no link and no router")
		}
	}
	if !a.has("dead") {
		return f, nil
	}
	list, err := readDeadList(a.source.Dir, a.text("dead"), whole.Naming)
	if err != nil {
		return f, err
	}
	whole.Digest = input.Digest([]byte(whole.Digest + list.digest))
	if len(list.entries) == 0 && (list.header.Line == 0 || whole.Naming == nil) { // a header may yet turn out to be routers
		whole.Warnings = append(whole.Warnings, list.path+" lists nothing as dead")
	} else {
		f.listed = list
	}
	return f, nil
}

func (f failures) apply(intact *graph.Graph) (*graph.Graph, error) {
	damage := graph.NewDamage(intact)
	damage.KillAtRandom(f.links, f.routers, f.seed)
	if f.listed == nil {
		return damage.Apply(), nil
	}
	guesses, err := f.listed.mark(intact, damage)
	if err != nil {
		return nil, err
	}
	g := damage.Apply()
	// The list goes by the intact network's numbers, so other files and messages must too.
	g.Mask.KeepsNumbers = true
	g.Mask.GuessedCable = len(guesses) > 0
	if g.Names == nil && g.Routers() < intact.Routers() {
		for _, r := range g.Mask.Router {
			g.Names = append(g.Names, strconv.Itoa(int(r)))
		}
	}
	return g, nil
}

func randomStream(seed uint64, purpose string) *rand.Rand {
	return work.Budget{Seed: seed}.Random(purpose, 0)
}
