package deadlock

import (
	"cmp"
	"slices"

	"toposweep/internal/routing"
)

// Explain is Verdict with the witness spelled out, and with the dependency graph
// where listing it takes a small part of the effort.
func (c *Checker) Explain(vcs int) (Verdict, error) {
	verdict, err := c.Verdict(vcs)
	if err != nil {
		return Verdict{}, err
	}
	known, err := c.settled()
	if err != nil {
		return Verdict{}, err
	}
	lanes := routing.Deal(c.r, known.safe, vcs)
	record := c.enumerate(lanes.Count(), c.share(8))
	if record.complete {
		verdict.Graph = record.fold(lanes).list()
		verdict.Dependencies = new(int64(len(verdict.Graph)))
	}
	if verdict.Outcome == Deadlock {
		if !record.complete {
			record = known.evidence()
		}
		verdict.Cycle, verdict.Others = c.witness(record, lanes)
	}
	return verdict, c.Context.Err()
}

func (s *subject) witness(record *waits, lanes routing.Lanes) (cycle, others []Blocked) {
	f := record.fold(lanes)
	onCycle, beside := f.knot(s.Context)
	return s.describe(f, onCycle), s.describe(f, beside)
}

func (f *folded) lane(node int32) Lane {
	return Lane{Channel: f.nodes[node].channel, VC: f.lanes.FirstVC(f.nodes[node].class)}
}

func (f *folded) list() []Dependency {
	edges := []Dependency{}
	var wanted []int32
	for node, graph := int32(0), f.dependencies(); int(node) < graph.Nodes; node++ {
		wanted = graph.Successors(wanted[:0], node)
		for _, next := range wanted {
			edges = append(edges, Dependency{f.lane(node), f.lane(next)})
		}
	}
	compare := func(a, b Lane) int { return cmp.Or(cmp.Compare(a.Channel, b.Channel), cmp.Compare(a.VC, b.VC)) }
	slices.SortFunc(edges, func(a, b Dependency) int { return cmp.Or(compare(a.Held, b.Held), compare(a.Wanted, b.Wanted)) })
	return edges
}

func (s *subject) describe(f *folded, holds []int32) []Blocked {
	var packets []Blocked
	for _, number := range holds {
		h := f.holds[number]
		for r := int32(s.g.Routers()) - 1; h.destination == nowhere; r-- {
			if s.g.Receivers[r] > 0 && s.traits.Detour.GoesOn(h.source, h.via, r) {
				h.destination = r
			}
		}
		packets = append(packets, Blocked{f.lane(f.nodeOf[h.vertex]), h.source, h.via, h.destination})
	}
	return packets
}
