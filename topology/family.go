package topology

import (
	"fmt"
	"math"
	"slices"
	"sync"

	"toposweep/internal/graph"
	"toposweep/internal/input"
)

// family is one line of the table.
type family struct {
	name, summary, example string
	// parameters are in the order of the canonical name. Those of copies and of failure follow them.
	parameters []parameter
	// plan checks the values and describes the network, in a time that does not
	// grow with its size. It refuses values with unbuildable. Parse fills in Name
	// and Family, and guards Build against too many channels.
	plan func(a *arguments) (*graph.Blueprint, error)
	// spread names a few shapes with at least need.Endpoints endpoints, and as few
	// more as it can. ForSize drops those that do not parse or do not fit, so it may
	// guess. need.MaxRadix is never 0 here. It is nil where there is nothing to size.
	spread func(need Requirement) []string
	// spreadInSets, if set, is spread with the routers that have endpoints in whole sets of so many.
	spreadInSets func(need Requirement, rails int) []string
	// space offers every shape that may be worth having for a requirement. It is nil where the spread holds them all.
	space func(s *space)
	// onSilicon, if set, gives the spread and the space for a [Source] that has a reach.
	onSilicon func(tiles float64) (spread func(Requirement) []string, space func(*space))

	// joined is allParameters, which a search needs for each of its many names.
	joined  []parameter
	joining sync.Once
}

// Family describes a family of networks.
type Family struct {
	Name, Summary string
	// Parameters ends with those that every family takes.
	Parameters []Parameter
	// Example is a name that [Parse] accepts.
	Example string
}

// Parameter describes one key of a family. Default is empty if it must be given.
type Parameter struct{ Name, Meaning, Default string }

// Families lists every family.
func Families() []Family {
	var list []Family
	for _, f := range families {
		described := Family{Name: f.name, Summary: f.summary, Example: f.example}
		for _, p := range f.allParameters() {
			described.Parameters = append(described.Parameters, Parameter{p.name, p.meaning, p.fallback})
		}
		list = append(list, described)
	}
	return list
}

func (f *family) allParameters() []parameter {
	f.joining.Do(func() { f.joined = slices.Concat(f.parameters, copyParameters, failureParameters) })
	return f.joined
}

func findFamily(name string) *family {
	for _, f := range families {
		if f.name == name {
			return f
		}
	}
	return nil
}

func unknownFamily(name string) error {
	var names []string
	for _, f := range families {
		names = append(names, f.name)
	}
	return input.Unknown("family", name, names)
}

// checkSize refuses a network past the limits. It takes floats so that a family
// can call it before any product has overflowed.
func checkSize(routers, endpoints float64) error {
	if routers > graph.MaxRouters {
		return unbuildable("it has %s routers; the limit is %s", input.Figure(routers), input.Figure(graph.MaxRouters))
	}
	if endpoints > graph.MaxEndpoints {
		return unbuildable("it has %s endpoints; the limit is %s", input.Figure(endpoints), input.Figure(graph.MaxEndpoints))
	}
	return nil
}

// checkUniform is checkSize for p endpoints on every router.
func checkUniform(routers float64, p int) error { return checkSize(routers, routers*float64(p)) }

// alike is a number of routers that have one degree and equally many endpoints.
type alike struct{ routers, degree, endpoints int }

// countsOf counts a two-way network from its kinds of router.
func countsOf(kinds ...alike) graph.Counts {
	counts := graph.Counts{DegreeMin: math.MaxInt64}
	for _, kind := range kinds {
		routers, degree, endpoints := int64(kind.routers), int64(kind.degree), int64(kind.endpoints)
		if routers == 0 {
			continue
		}
		counts.Routers += routers
		counts.Endpoints += routers * endpoints
		counts.Channels += routers * degree
		counts.DegreeMin = min(counts.DegreeMin, degree)
		counts.DegreeMax = max(counts.DegreeMax, degree)
		counts.Radix = max(counts.Radix, degree+endpoints)
		counts.EndpointsPerRouter = max(counts.EndpointsPerRouter, endpoints)
	}
	counts.Links = counts.Channels / 2
	counts.Ports = counts.Channels + counts.Endpoints
	return counts
}

// wired is the blueprint of a network with endpoints(r) endpoints on router r.
// Traits that are set on it afterwards reach the graph too.
func wired(traits graph.Traits, counts graph.Counts, endpoints func(r int32) int, wire graph.Wiring) *graph.Blueprint {
	bp := &graph.Blueprint{Traits: traits, Counts: counts}
	bp.Build = func() (*graph.Graph, error) {
		return graph.New(int(counts.Routers), bp.Traits, wire).Attach(endpoints), nil
	}
	return bp
}

// onEach puts p endpoints on every router.
func onEach(p int) func(int32) int { return func(int32) int { return p } }

// onFirst puts p endpoints on each of the first routers, and none on the others.
func onFirst(routers, p int) func(int32) int {
	return func(r int32) int {
		if int(r) < routers {
			return p
		}
		return 0
	}
}

// byNumber is the cut that takes routers in the order of their numbers.
func byNumber(r int32) int64 { return int64(r) }

// cuts lists a family's natural cuts.
func cuts(ranks ...func(r int32) int64) []func(r int32) int64 { return ranks }

// rotation adds step to every router's number, modulo n.
func rotation(kind graph.SymmetryKind, n, step int) graph.Symmetry {
	return graph.Symmetry{Kind: kind, Map: func(r int32) int32 {
		image := int(r) + step
		if image >= n {
			image -= n
		}
		return int32(image)
	}}
}

// provenBisection is a width that a theorem gives.
func provenBisection(links int) *graph.KnownBisection {
	return &graph.KnownBisection{Links: int64(links)}
}

// nearestValid words the valid values on either side of an invalid one, which is at most a few million.
func nearestValid(key string, invalid int, valid func(int) bool) string {
	below, above := invalid, invalid
	for below > 0 && !valid(below) {
		below--
	}
	for !valid(above) {
		above++
	}
	if below == 0 {
		return fmt.Sprintf("the nearest is %s=%d", key, above)
	}
	return fmt.Sprintf("the nearest are %s=%d and %s=%d", key, below, key, above)
}

func isEven(n int) bool { return n%2 == 0 }

// histogramOf makes a histogram of endpoints from one of the ordered pairs of
// routers with p endpoints each, in which a router is at distance 0 from itself.
func histogramOf(p int, routerPairs func() []int) func() []uint64 {
	return func() []uint64 {
		pairs := routerPairs()
		for pairs[len(pairs)-1] == 0 {
			pairs = pairs[:len(pairs)-1]
		}
		histogram := make([]uint64, len(pairs))
		for distance, count := range pairs {
			histogram[distance] = uint64(count * p * p)
		}
		histogram[0] -= uint64(pairs[0] * p)
		return histogram
	}
}

// withinTwoHops is the histogram of a network of diameter 2 or less, with no
// parallel links and equally many endpoints on every router.
func withinTwoHops(counts graph.Counts) func() []uint64 {
	routers, adjacent := int(counts.Routers), int(counts.Channels)
	return histogramOf(int(counts.EndpointsPerRouter), func() []int {
		return []int{routers, adjacent, routers*(routers-1) - adjacent}
	})
}
