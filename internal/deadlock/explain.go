package deadlock

import (
	"cmp"
	"slices"
)

// Explain is Verdict with the witness spelled out, and with the dependency graph where
// listing it takes a small part of the effort. It holds the verdict against real
// routes, as audit.go says, and fails if they disagree.
func (c *Checker) Explain(vcs int) (Verdict, error) {
	verdict, err := c.Verdict(vcs)
	if err != nil {
		return Verdict{}, err
	}
	known, err := c.settled()
	if err != nil {
		return Verdict{}, err
	}
	record := c.enumerate(verdict.Lanes.Count(), known.longest, c.share(8))
	if record.complete {
		verdict.Graph = record.fold(verdict.Lanes).list(c.room(maxRecord) / 2)
	}
	if verdict.Graph != nil {
		verdict.Dependencies = new(int64(len(verdict.Graph)))
	}
	switch verdict.Outcome {
	case Free:
		records := []*waits{record}
		if !record.complete {
			records = append(records, c.acrossWraps(verdict.Lanes))
		}
		if slices.ContainsFunc(records, (*waits).showsAnything) {
			_, err = c.auditedRanks(known.proofFor(verdict.Lanes.Count()), verdict.Lanes, records...)
		}
	case Deadlock:
		if !record.complete {
			record = known.evidence()
		}
		verdict.Cycle, verdict.Others = c.witness(record.fold(verdict.Lanes))
		err = c.auditWitness(verdict)
	}
	return verdict, cmp.Or(c.Context.Err(), err)
}

func (s *subject) witness(f *folded) (cycle, others []Blocked) {
	onCycle, beside := f.knot(s.Context)
	return s.describe(f, onCycle), s.describe(f, beside)
}

func (f *folded) lane(node int32) Lane {
	return Lane{Channel: f.nodes[node].channel, VC: f.lanes.FirstVC(f.nodes[node].class)}
}

func compareLanes(a, b Lane) int {
	return cmp.Or(cmp.Compare(a.Channel, b.Channel), cmp.Compare(a.VC, b.VC))
}

// list returns the dependencies, or nil if they are more than limit.
func (f *folded) list(limit int) []Dependency {
	edges := []Dependency{}
	dependencies := f.dependencies()
	var wanted []int32
	for node := range int32(dependencies.Nodes) {
		wanted = dependencies.Successors(wanted[:0], node)
		if len(edges)+len(wanted) > limit {
			return nil
		}
		for _, next := range wanted {
			edges = append(edges, Dependency{f.lane(node), f.lane(next)})
		}
	}
	return sortedOnce(edges)
}

func sortedOnce(edges []Dependency) []Dependency {
	slices.SortFunc(edges, func(a, b Dependency) int {
		return cmp.Or(compareLanes(a.Held, b.Held), compareLanes(a.Wanted, b.Wanted))
	})
	return slices.Compact(edges)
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
		packets = append(packets, Blocked{Lane: f.lane(f.nodeOf[h.vertex]), Source: h.source, Via: h.via, Destination: h.destination, Endpoint: h.endpoint})
	}
	return packets
}
