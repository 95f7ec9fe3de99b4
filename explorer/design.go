package explorer

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"toposweep/costmodel"
	"toposweep/internal/demand"
	"toposweep/internal/graph"
	"toposweep/internal/input"
	"toposweep/internal/protocol"
	"toposweep/internal/routing"
	"toposweep/internal/study"
	"toposweep/internal/timing"
	"toposweep/internal/work"
	"toposweep/internal/workload"
	"toposweep/topology"
)

// modelRevision is part of every fingerprint. Raise it when a change alters any
// figure, so that a resumed sweep does not mix old rows with new ones.
const modelRevision = 2

// conditions are what all rows of a sweep have in common.
type conditions struct {
	// patterns starts with the traffic, and goes on with the stress patterns.
	patterns []demand.Pattern
	protocol protocol.Chain
	effort   work.Effort
	seed     uint64
	digest   string
}

func newConditions(dir string, main demand.Pattern, stress []string, chain protocol.Chain, effort work.Effort, seed uint64) (*conditions, error) {
	c := &conditions{patterns: []demand.Pattern{study.Requests(main, chain)}, protocol: chain, effort: effort, seed: seed}
	for _, name := range stress {
		pattern, err := demand.Parse(dir, name)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(c.patterns, func(p demand.Pattern) bool { return p.Name() == pattern.Name() }) {
			c.patterns = append(c.patterns, study.Requests(pattern, chain))
		}
	}
	c.digest = digest(modelRevision, effort, seed)
	for _, pattern := range c.patterns {
		c.digest = digest(c.digest, pattern.Name(), pattern.Digest())
	}
	return c, nil
}

// trafficKind is equal for the variants in which the patterns are the same.
type trafficKind struct {
	// flat says that the traffic follows a floor plan which does not fold rings.
	flat   bool
	domain int
}

func (c *conditions) trafficIn(v *variant) trafficKind {
	model := timing.Of(v.technology)
	flat := !model.Folded && slices.ContainsFunc(c.patterns, demand.Pattern.IsMemory)
	return trafficKind{flat, model.Transport.Domain}
}

// checkDomains returns an error if the shape has rail networks that the technology's domains cannot join.
func checkDomains(technology costmodel.Technology, shape topology.Shape) error {
	bp := graph.BlueprintOf(shape)
	if bp == nil {
		return nil
	}
	if reason := timing.Of(technology).Transport.Misfit(&bp.Traits); reason != "" {
		return input.Errorf("%s in technology %s: %s", shape, technology.Name(), reason)
	}
	return nil
}

// patternsOn returns the patterns on a variant's floor plan, and in its domains.
func (c *conditions) patternsOn(v *variant) []demand.Pattern {
	patterns := make([]demand.Pattern, len(c.patterns))
	for i, pattern := range c.patterns {
		patterns[i] = study.TrafficIn(v.technology, pattern)
	}
	return patterns
}

// trafficName tells the traffic under a protocol from the same without one.
func (c *conditions) trafficName() string {
	return strings.TrimSpace(c.patterns[0].Name() + " " + c.protocol.Name())
}

// variant is a technology with one choice from [vary], in one scenario.
type variant struct {
	technology costmodel.Technology
	settings   *string
	scenario   string
	// messages has the lengths of the protocol's kinds, and priced is the technology with buffers for those.
	messages protocol.Messages
	priced   costmodel.Technology
	digest   string
	// workload is nil where no step is timed.
	workload *workload.Workload
}

func newVariant(technology costmodel.Technology, chain protocol.Chain, settings map[string]string, scenario string, whatIf map[string]string) (*variant, error) {
	var pairs []string
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		pairs = append(pairs, key+"="+settings[key])
	}
	for _, changes := range []map[string]string{settings, whatIf} {
		var err error
		if technology, err = study.Apply(technology, changes); err != nil {
			return nil, err
		}
	}
	messages := study.Messages(chain, technology)
	priced, err := study.Holding(technology, messages)
	return &variant{
		technology: technology, settings: orNull(strings.Join(pairs, ",")), scenario: scenario,
		messages: messages, priced: priced, digest: digest(technology.Text()),
	}, err
}

// job is one shape, which is built and measured once for all of its designs.
type job struct {
	shape    topology.Shape
	entries  []entry
	routings []routing.Spec
	// searched says that the shape is neither named in the sweep nor in a spread.
	searched bool
	// overLimit, if set, is why the shape is skipped after it has been measured.
	overLimit string
}

// entry is a contest that a shape takes part in: a target size, or 0, in one technology.
type entry struct {
	target   int64
	variants []*variant
}

// gbps returns the shape's reference rate in a variant.
func (j *job) gbps(v *variant) float64 {
	return graph.BlueprintOf(j.shape).Gbps(v.technology.LinkGbps())
}

func (j *job) isIn(contest entry) bool {
	return slices.ContainsFunc(j.entries, func(e entry) bool { return e.target == contest.target && e.variants[0] == contest.variants[0] })
}

// design is one row of a job. vcs is 0 for the fewest that are proved safe.
type design struct {
	target           int64
	variant          *variant
	routing          *routing.Spec
	vcs, bufferFlits int
}

func (d design) port() study.Port {
	return study.Port{VCs: d.vcs, BufferFlits: d.bufferFlits, Chain: d.routing.Protocol(), Messages: d.variant.messages}
}

func (d design) id(name string, c *conditions) string {
	routingName := ""
	if d.routing != nil {
		routingName = d.routing.Name()
	}
	return digest(name, routingName, d.vcs, d.bufferFlits, d.variant.technology.Name(), orZero(d.variant.settings),
		d.target, d.variant.scenario, c.trafficName())
}

// fingerprint covers all that a row's figures depend on, and its id does not.
func (d design) fingerprint(j *job, c *conditions) string {
	return digest(c.digest, graph.BlueprintOf(j.shape).Digest, j.overLimit, d.routing.Digest(), d.variant.digest)
}

// label fills in the columns that say which design a row is.
func (d design) label(r *Result, c *conditions) {
	r.ID = d.id(r.Topology, c)
	r.TargetEndpoints = orNull(d.target)
	r.VCs, r.BufferFlits = orNull(int64(d.vcs)), orNull(int64(d.bufferFlits))
	r.Technology, r.Settings, r.Scenario = d.variant.technology.Name(), d.variant.settings, d.variant.scenario
	r.Traffic, r.Protocol = c.patterns[0].Name(), orNull(c.protocol.Name())
	if w := d.variant.workload; w != nil {
		r.Workload = &w.Name
	}
	if d.routing != nil {
		r.Routing = new(d.routing.Name())
	}
}

func digest(parts ...any) string {
	text := make([]byte, 0, 256)
	for _, part := range parts {
		text = append(fmt.Append(text, part), 0)
	}
	return input.Digest(text)
}
