package traffic

import (
	"errors"
	"iter"
	"math"
	"slices"

	"toposweep/internal/demand"
	"toposweep/internal/graph"
	"toposweep/internal/routing"
	"toposweep/internal/work"
)

// method is one way to carry a demand. Measuring and forecasting both take the first that fits.
type method struct {
	// applies says whether the method serves such paths, from what a blueprint knows too.
	applies func(t *graph.Traits, paths routing.Paths) bool
	// cost guesses the operations for a named pattern, beyond a pass over the network. It may be unlikely.
	cost   func(o outline, pattern string) float64
	memory footprint
	// run checks what it assumes on the network itself, and returns errUnfit to leave the demand to the next method.
	run func(b work.Budget, g *graph.Graph, r routing.Routing, d *demand.Demand) (carried, error)
	// attack finds the worst case. It may return errUnfit too.
	attack func(s subject) (*targets, error)
	// charting guesses the work of an attack that draws the routes to each receiver. It is nil for one that takes a pass.
	charting func(o outline) chartWork
}

// unlikely is the cost of a method whose structure the network does not seem to have.
const unlikely = math.MaxFloat64

var errUnfit = errors.New("the method does not fit this network")

// methods lists the quickest first. The last fits every routing.
// It is a function because an attack may itself ask for a load.
func methods() []method {
	return []method{
		{
			applies: func(t *graph.Traits, paths routing.Paths) bool { return gridRules(t, paths) != nil },
			cost:    onePass,
			memory:  bySums,
			run:     carryByDimension,
			attack:  attackDimensions,
		},
		{
			applies:  serves(routing.RoundDamage),
			cost:     func(o outline, _ string) float64 { return 4 * hopCost * o.channels },
			memory:   footprint{shared: bytesPer{channel: 72, router: 140, endpoint: 40}, perCore: bytesPer{router: 16}},
			run:      carryRoundDamage,
			attack:   attackRoundDamage,
			charting: outline.enumeratedCharts,
		},
		{
			applies:  serves(routing.BetweenClusters),
			cost:     func(o outline, _ string) float64 { return 300 * o.holders * math.Pow(o.routers, 2.0/3) }, // about so many groups
			memory:   bySearches,
			run:      carryByClusters,
			attack:   attackByEnumeration,
			charting: outline.enumeratedCharts,
		},
		{
			applies: serves(routing.LocalGlobalLocal),
			cost:    onePass,
			memory:  bySums,
			run: func(b work.Budget, g *graph.Graph, _ routing.Routing, d *demand.Demand) (carried, error) {
				return carryByGroups(b, g, d, false)
			},
			attack: func(s subject) (*targets, error) {
				return attackGroups(s.g, false)
			},
		},
		{
			applies: func(t *graph.Traits, paths routing.Paths) bool {
				return paths == routing.EveryShortestHop && t.Stages != nil
			},
			cost:   func(o outline, _ string) float64 { return o.walking(true) },
			memory: footprint{shared: bytesPer{channel: 32, router: 40, endpoint: 40}},
			run:    carryByStages,
			attack: attackStages,
		},
		{
			applies: serves(routing.EveryShortestHop, routing.UpThenDown),
			cost:    func(o outline, _ string) float64 { return o.walking(o.likeTree) },
			memory:  bySearches,
			run:     carryByTree,
			attack:  attackTree,
		},
		{
			applies: serves(routing.EveryShortestHop),
			cost:    func(o outline, _ string) float64 { return o.walking(o.likeRings) },
			memory:  bySearches,
			run:     carryByRings,
			attack:  attackRings,
		},
		{
			applies: serves(routing.EveryShortestHop),
			cost:    func(outline, string) float64 { return unlikely }, // a blueprint does not tell it from a tree, which is about as quick
			memory:  bySearches,
			run:     carryByQuotient,
			attack:  attackQuotient,
		},
		{
			applies:  serves(routing.EveryShortestHop),
			cost:     outline.searching,
			memory:   byLevels,
			run:      carryShortest,
			attack:   attackShortest,
			charting: outline.symmetricCharts,
		},
		{
			applies:  serves(routing.UpThenDown),
			cost:     func(o outline, _ string) float64 { return 2 * o.inLanes(o.holders) },
			memory:   byCopies,
			run:      carryByPhases,
			attack:   attackPhases,
			charting: outline.shortestCharts,
		},
		{
			applies:  func(*graph.Traits, routing.Paths) bool { return true },
			cost:     func(o outline, _ string) float64 { return o.holders * (60*o.routers + 10*o.channels) },
			memory:   bySearches,
			run:      carryByEnumeration,
			attack:   attackByEnumeration,
			charting: outline.enumeratedCharts,
		},
	}
}

// The names that a load gives for its methods. One that searches names the engine that its trial chose.
const (
	enumerated    = "enumeration"
	bySymmetry    = "symmetry"
	byDimension   = "dimension"
	byBypasses    = "bypasses"
	byGroups      = "groups"
	byTree        = "tree"
	byQuotient    = "quotient"
	byStages      = "stages"
	byRings       = "rings"
	byTranslation = "translation"
	inLanes       = "lanes"
	byPairs       = "pairs"
	sampled       = "sampled"
	byLastHops    = "sampled-destinations"
	byPaths       = "sampled-paths"
)

func serves(kinds ...routing.Paths) func(*graph.Traits, routing.Paths) bool {
	return func(_ *graph.Traits, paths routing.Paths) bool { return slices.Contains(kinds, paths) }
}

func onePass(outline, string) float64 { return 0 }

// footprint is the memory that all cores share, and that of each.
type footprint struct{ shared, perCore bytesPer }

type bytesPer struct{ channel, router, endpoint int64 }

var (
	bySums     = footprint{shared: bytesPer{channel: 32, router: 80, endpoint: 40}, perCore: bytesPer{router: 16}}
	bySearches = footprint{shared: bytesPer{channel: 48, router: 80, endpoint: 40}, perCore: bytesPer{channel: 8, router: 200}}
	// byLevels also lists the levels of 64 destinations, and keeps two loads for each channel.
	byLevels = footprint{shared: bytesPer{channel: 60, router: 80, endpoint: 40}, perCore: bytesPer{channel: 16, router: 600}}
	// byCopies searches a network with half as many channels again, and three times the routers.
	byCopies = footprint{shared: bytesPer{channel: 106, router: 240, endpoint: 40}, perCore: bytesPer{channel: 24, router: 1500}}
)

func (f footprint) of(c graph.Counts) (shared, perCore int64) {
	bytes := func(per bytesPer) int64 {
		return per.channel*c.Channels + per.router*c.Routers + per.endpoint*c.Endpoints
	}
	return bytes(f.shared), bytes(f.perCore)
}

// methodsFor yields the methods that apply, in the order in which to try them.
func methodsFor(t *graph.Traits, paths routing.Paths) iter.Seq[method] {
	return func(yield func(method) bool) {
		for _, m := range methods() {
			if m.applies(t, paths) && !yield(m) {
				return
			}
		}
	}
}

// carryAnew loads the network under a routing that makes no detours.
func carryAnew(b work.Budget, g *graph.Graph, r routing.Routing, d *demand.Demand) (load carried, err error) {
	for m := range methodsFor(&g.Traits, routing.PathsOf(r)) {
		load, err = m.run(b, g, r, d)
		if !errors.Is(err, errUnfit) {
			break
		}
	}
	return load, err
}
