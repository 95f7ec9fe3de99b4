package explorer

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	"toposweep/internal/timing"
	"toposweep/topology"
)

// form is a family with one choice of rails, rail networks and planes. Each has its own spread and space.
type form struct {
	// family goes on with those keys, as topology.Source.ForSize takes it.
	family string
	source topology.Source
	need   topology.Requirement
	// narrower is the radix up to which a shape is left out of the space, such as that which fewer planes reach.
	narrower int
}

func (f form) isPlain() bool { return !strings.Contains(f.family, ":") }

// railedFamilies are tried with rails and rail networks, and planedFamilies with planes too. A complete
// graph may be a lone switch, of which a small machine needs just one for each rail and plane.
var (
	railedFamilies = []string{"clos", "complete", "dragonfly", "megafly"}
	planedFamilies = []string{"clos", "complete"}
)

// spacedFamily has a space for each of its forms. Other families have only the spreads of all but the plain one.
const spacedFamily = "clos"

const mostPlanes = 16

// formsOf returns the plain form first. It is the only one in a technology without domains.
func (p *Plan) formsOf(family string, contest entry) (forms []form) {
	choices, domains := []string{""}, map[int]bool{1: true}
	for _, v := range contest.variants {
		if domain := timing.Of(v.technology).Transport.Domain; !domains[domain] && slices.Contains(railedFamilies, family) {
			choices, domains[domain] = append(choices, fmt.Sprint("rails=", domain), fmt.Sprint("rail_networks=", domain)), true
		}
	}
	narrower := 0
	for planes := 1; planes == 1 || len(choices) > 1 && slices.Contains(planedFamilies, family) && planes <= mostPlanes; planes *= 2 {
		radix := max(1, p.radixWith(planes, contest))
		if planes > 2 && radix == narrower {
			break
		}
		need := topology.Requirement{Endpoints: int(contest.target), Slack: p.sweep.Slack, MaxRadix: radix}
		for _, keys := range choices {
			if planes > 1 {
				keys += fmt.Sprint(",planes=", planes)
			}
			f := form{strings.TrimSuffix(family+":"+keys, ":"), p.sourceFor(contest), need, narrower}
			if family != spacedFamily && !f.isPlain() {
				f.narrower = radix
			}
			forms = append(forms, f)
		}
		narrower = radix
	}
	return forms
}

// radixWith returns max_radix, or less if no variant's switches split into so many ports.
func (p *Plan) radixWith(planes int, contest entry) int {
	limit, widest := cmp.Or(p.sweep.MaxRadix, defaultMaxRadix), 0
	for _, v := range contest.variants {
		widest = max(widest, cmp.Or(timing.Of(v.technology).MaxRadix(planes), limit))
	}
	return min(limit, widest)
}

// spaceOf yields the shapes of a form that the search considers. The plan has checked the form.
func (p *Plan) spaceOf(f form) iter.Seq[topology.Shape] {
	return func(yield func(topology.Shape) bool) {
		if !f.hasSpace() {
			return
		}
		shapes, _ := f.source.Space(f.family, f.need)
		for shape := range shapes {
			if f.considers(shape) && !yield(shape) {
				return
			}
		}
	}
}

// spaceParts yields a form's space in parts, with the shapes that the search does not consider too.
func (f form) spaceParts() iter.Seq[iter.Seq[topology.Shape]] {
	if !f.hasSpace() {
		return func(func(iter.Seq[topology.Shape]) bool) {}
	}
	parts, _ := f.source.SpaceParts(f.family, f.need)
	return parts
}

func (f form) considers(shape topology.Shape) bool { return shape.Radix() > f.narrower }

func (f form) hasSpace() bool { return f.need.MaxRadix > f.narrower }
