package routing

import (
	"cmp"
	"strings"
	"sync"

	"toposweep/internal/graph"
	"toposweep/internal/input"
	"toposweep/internal/protocol"
	"toposweep/internal/work"
)

// Spec is a routing as a user names it, before it meets a network.
type Spec struct {
	name, summary string
	// needs words the networks for which applies holds.
	needs   string
	applies func(*graph.Traits) bool
	build   func(g *graph.Graph, at site) (Routing, error)
	digest  string
	// caveat qualifies a verdict of deadlock.
	caveat string
	// tuned says that build reads its site, and so runs for each seed, effort and number of VCs.
	tuned bool
	// vcs is the number that a tuned routing is built for, or 0 for one VC.
	vcs int
	// chain is the protocol whose kinds of message share the VCs.
	chain protocol.Chain
	// tableVCs is the number of VCs that a table names.
	tableVCs int
	// paths is what PathsOf is expected to find, for forecasts alone, and detour is set for a variant of Valiant's routing.
	paths  Paths
	detour *detourRule
}

// site is what a tuned routing is built with, beside its network. Others get the zero site.
type site struct {
	work.Budget
	// VCs is at least 1. The routing may have fewer classes, but not more.
	VCs int
}

// For returns the routing to build for so many VCs, or with 0 for the fewest. Only a tuned one differs.
func (s Spec) For(vcs int) Spec {
	if s.tuned {
		s.vcs = s.chain.LeastShare(vcs)
	}
	return s
}

// DefaultVCs returns the VCs of a design that asks for the fewest, given the fewest that are
// proved safe, or 0. Where none is, each kind of message gets as many as a table names, and otherwise 1.
func (s Spec) DefaultVCs(proved int) int {
	if s.tuned {
		return s.chain.Kinds()
	}
	return cmp.Or(proved, s.chain.Kinds()*max(1, s.tableVCs))
}

// Tuned reports whether the routes depend on the number of VCs. The fewest is then 1 for each kind of message.
func (s Spec) Tuned() bool { return s.tuned }

// Named returns the routings that need no file.
func Named() []Spec { return append(All(), balancedSpec) }

// All returns those of them that take no search to build, which a sweep tries unless it names some.
func All() []Spec {
	return []Spec{
		dorSpec, dorBalancedSpec, cutSpec, dorDetourSpec, o1turnSpec,
		westFirstSpec, northLastSpec, negativeFirstSpec, oddEvenSpec,
		duatoSpec, minimalSpec, updownSpec, updownDetourSpec, lglSpec, valiantSpec, ugalSpec,
		valiantRouterSpec, ugalRouterSpec,
	}
}

// Parse reads a routing's name. A table's relative path starts at dir.
func Parse(dir, text string) (Spec, error) {
	text = strings.TrimSpace(text)
	kind, argument, _ := strings.Cut(text, ":")
	switch strings.ToLower(strings.TrimSpace(kind)) {
	case tableName:
		return parseTable(dir, strings.TrimSpace(argument))
	case lftsName:
		return parseLFTs(dir, strings.TrimSpace(argument))
	case turnsName:
		return parseTurns(argument)
	}
	var names []string
	for _, spec := range Named() {
		if strings.EqualFold(text, spec.name) {
			return spec, nil
		}
		names = append(names, spec.name)
	}
	if strings.ContainsAny(text, "./") {
		return Spec{}, input.Errorf("unknown routing %q; for a file, write %s:%[1]s if it is CSV, or %[3]s:%[1]s if it is from OpenSM", text, tableName, lftsName)
	}
	return Spec{}, input.Unknown("routing", text, append(names, turnsName+":LIST", tableName+":FILE", lftsName+":FILE"))
}

// Usual returns the routing that a network gets unless another is named.
func Usual(bp *graph.Blueprint) Spec { return usual(&bp.Traits) }

func usual(traits *graph.Traits) Spec {
	for _, spec := range []Spec{dorSpec, lglSpec, updownDetourSpec} {
		if spec.applies(traits) {
			return spec
		}
	}
	// A plane that is two routers wide, as in a hypercube, has little room for bypasses.
	if dorDetourSpec.applies(traits) && axesAbove(traits.AsBuilt().Grid, 2) >= 2 {
		return dorDetourSpec
	}
	return minimalSpec
}

// Name returns the canonical name, which Parse reads.
func (s Spec) Name() string { return s.name }

// NameOn is Name, except that a routing which does just what a plainer one does on this network gets that one's.
func (s Spec) NameOn(bp *graph.Blueprint) string {
	if s.name == dorDetourSpec.name && bp.Intact == nil {
		return dorSpec.name
	}
	return s.name
}

// UnderDamage returns the usual routing of the damaged network, unless this one was not the usual one before, and still applies.
func (s Spec) UnderDamage(traits *graph.Traits) Spec {
	damaged := traits.Damaged()
	if s.digest == "" && s.applies(&damaged) && s.name != usual(traits).name {
		return s
	}
	return usual(&damaged).Under(s.chain)
}

// Summary returns the rule in one line.
func (s Spec) Summary() string { return s.summary }

// AppliesTo words the networks that the routing can run on.
func (s Spec) AppliesTo() string { return s.needs }

// Digest identifies the content of a table's file, and is empty for the others.
func (s Spec) Digest() string { return s.digest }

// Caveat returns what a user should know beside a verdict of deadlock, if anything.
func (s Spec) Caveat() string { return s.caveat }

// Outline is what a routing's routes are expected to be, for forecasts.
type Outline struct {
	// Paths are those of each leg.
	Paths Paths
	// Detours says that packets go by way of somewhere else, and Direct that they may go straight.
	Detours, Direct bool
}

// Outline describes the routes on a network that is not built.
func (s Spec) Outline(bp *graph.Blueprint) Outline {
	if s.detour == nil {
		return Outline{Paths: s.pathsOn(bp), Direct: true}
	}
	return Outline{Paths: Usual(bp).pathsOn(bp), Detours: true, Direct: s.detour.optional}
}

// Fits reports whether the routing applies to a network.
func (s Spec) Fits(bp *graph.Blueprint) bool { return s.applies(&bp.Traits) }

func (s Spec) pathsOn(bp *graph.Blueprint) Paths {
	if s.paths == LocalGlobalLocal && bp.Intact != nil {
		return BetweenClusters
	}
	return s.paths
}

// Check returns an error, which lists those that do apply, if this routing does not.
func (s Spec) Check(bp *graph.Blueprint) error { return s.check(&bp.Traits, bp.Name) }

func (s Spec) check(traits *graph.Traits, network string) error {
	if s.applies(traits) {
		return nil
	}
	var names []string
	for _, spec := range Named() {
		if spec.applies(traits) {
			names = append(names, spec.name)
		}
	}
	return input.Errorf("routing %s does not apply to %s: it needs %s; these do: %s, table:FILE",
		s.name, network, s.needs, strings.Join(names, ", "))
}

// New returns the routing on one network. Unless it is tuned, that takes at most a pass over the channels.
func (s Spec) New(b work.Budget, g *graph.Graph) (Routing, error) {
	if err := s.check(&g.Traits, "this network"); err != nil {
		return nil, err
	}
	if err := b.Context.Err(); err != nil {
		return nil, err
	}
	if s.tuned {
		return s.on(g, site{Budget: b, VCs: max(1, s.vcs)})
	}
	return s.on(g, site{})
}

// on builds a routing once for each network. Valiant's legs are then the very
// routing that is the usual one, and share its proof.
func (s Spec) on(g *graph.Graph, at site) (Routing, error) {
	type key struct {
		name, digest string
		vcs          int
		effort       work.Effort
		seed         uint64
	}
	return graph.Derived(g, key{s.name, s.digest, at.VCs, at.Effort, at.Seed}, func() func() (Routing, error) {
		return sync.OnceValues(func() (Routing, error) { return s.build(g, at) })
	})()
}

func anyNetwork(*graph.Traits) bool { return true }
