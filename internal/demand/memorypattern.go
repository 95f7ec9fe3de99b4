package demand

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"toposweep/internal/floorplan"
	"toposweep/internal/graph"
	"toposweep/internal/input"
	"toposweep/internal/work"
)

// memoryPattern is memory traffic as a user names it, and what a design adds to that.
type memoryPattern struct {
	placement
	share float64
	rest  Pattern
	// flat says that rings are not folded on the floor plan, and requestsOnly that a protocol supplies the answers.
	flat, requestsOnly bool
}

// restSetting comes last, since the pattern that it names may have settings of its own.
var restSetting = regexp.MustCompile(`(?i)(?:^|,)\s*rest\s*=`)

var tilesWithCommas = regexp.MustCompile(`\d\s*,\s*\d`)

func parseMemory(dir, text string) (Pattern, error) {
	parts := restSetting.Split(text, 2)
	settings, err := parseSettings("memory", parts[0], "at", "count", "tiles", "share", "rest")
	if err != nil && tilesWithCommas.MatchString(parts[0]) {
		return Pattern{}, input.Errorf("traffic memory: put / between tiles, as in at=0x3/11x3; got %q", parts[0])
	} else if err != nil {
		return Pattern{}, err
	}
	m := memoryPattern{rest: Uniform}
	if m.placement, err = parsePlacement(settings); err != nil {
		return Pattern{}, err
	}
	if m.share, err = parseShare("memory", cmp.Or(settings["share"], "0.8")); err != nil {
		return Pattern{}, err
	}
	if len(parts) > 1 {
		if m.rest, err = Parse(dir, parts[1]); err != nil {
			return Pattern{}, input.Errorf("traffic memory: rest=, which comes last: %w", err)
		}
		if m.rest.unfound || m.rest.memory != nil || m.rest.IsMatrix() {
			return Pattern{}, input.Errorf("traffic memory: the rest may be any pattern but adversary, memory and a matrix; got %s", m.rest.name)
		}
	}
	return m.pattern(), nil
}

func (m memoryPattern) pattern() Pattern {
	p := Pattern{name: fmt.Sprintf("memory:%s,share=%v", m.placement, m.share), memory: &m, needs: m.needs, lay: m.lay}
	p.hasEvenShare = m.share < 1 && (m.rest.hasEvenShare || m.rest.name == Uniform.name)
	if m.rest.name != Uniform.name {
		p.name += ",rest=" + m.rest.name
	}
	if m.flat || m.requestsOnly {
		p.digest = fmt.Sprint(m.flat, m.requestsOnly)
	}
	return p
}

// IsMemory says that the pattern goes to memory controllers. It then depends on the floor plan, and so on OnFloor.
func (p Pattern) IsMemory() bool { return p.memory != nil }

// OnFloor returns the pattern for a floor plan whose rings are folded, as they are by default, or flat.
func (p Pattern) OnFloor(folded bool) Pattern {
	if p.memory == nil {
		return p
	}
	m := *p.memory
	m.flat = !folded
	return m.pattern().InDomains(p.domain)
}

// AsRequests returns the pattern for a protocol, whose replies take the place of the controllers' answers.
func (p Pattern) AsRequests() Pattern {
	if p.memory == nil {
		return p
	}
	m := *p.memory
	m.requestsOnly = true
	return m.pattern().InDomains(p.domain)
}

func (m memoryPattern) needs(traits graph.Traits, endpoints int) error {
	if _, err := m.spots(traits, endpoints); err != nil || m.rest.needs == nil {
		return err
	}
	if err := m.rest.needs(traits, endpoints); err != nil {
		return fmt.Errorf("for its rest, %w", err)
	}
	return nil
}

// lay places the controllers on the intact network. Those that damage leaves share all of the traffic.
func (m memoryPattern) lay(b work.Budget, g *graph.Graph) (*offer, error) {
	rest, err := m.rest.offerOn(b, g)
	if err != nil || m.share == 0 {
		return rest, err
	}
	whole := g.Whole()
	spots, err := m.spots(whole.Traits, whole.Endpoints())
	if err != nil {
		return nil, err
	}
	controllers, err := floorplan.EndpointsNear(b, whole, !m.flat, spots)
	if err != nil {
		return nil, err
	}
	if g.Mask != nil {
		controllers = graph.Pick(g.Mask.SurvivingEndpoints(), controllers)
		controllers = slices.DeleteFunc(controllers, func(e int32) bool { return e == graph.Dead })
	}
	if len(controllers) == 0 {
		return nil, work.Decline("the damage leaves no memory controller")
	}
	if m.share == 1 {
		rest = &offer{even: 1}
	}
	return &offer{even: (1 - m.share) * rest.even, memory: &memory{controllers, m.share, !m.requestsOnly, rest}}, nil
}

// Memory describes memory traffic on one network.
type Memory struct {
	// Controllers are endpoints, over which each endpoint spreads Share of its traffic.
	Controllers []int32
	Share       float64
	// Rest is where the remainder goes.
	Rest Pattern
}

// MemoryOn returns nil for a pattern that sends nothing to memory controllers.
func (p Pattern) MemoryOn(b work.Budget, g *graph.Graph) (*Memory, error) {
	if p.memory == nil {
		return nil, nil
	}
	o, err := p.offerOn(b, g)
	if err != nil || o.memory == nil {
		return nil, err
	}
	return &Memory{o.memory.controllers, o.memory.share, p.memory.rest}, nil
}
