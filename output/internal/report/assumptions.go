package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"toposweep/internal/review"
)

type assumption struct{ Topic, Text string }

// assumptions words what the figures rest on.
func (r *Report) assumptions() []assumption {
	s := r.source.Sweep
	candidates := "A design competes if it can be built, is proved free of deadlock and has a value for every objective."
	if s.Where != "" {
		candidates += " It must also meet the condition " + s.Where + "."
	}
	worst := "The sweep has no stress pattern. A worst case was sought only for each recommendation, and is shown if it is exact."
	if len(s.Stress) > 0 {
		worst = "The worst case is the least over that and " + review.List(s.Stress) + ". One marked ≤ is not known to be the worst of all permutations."
	}
	if slices.Contains(s.Stress, "adversary") {
		worst += " The adversary is the permutation of endpoints that loads some channel most."
	}
	list := []assumption{
		{"Objectives", r.objectives() + " A design is on the front if no other is as good in all of these and better in one."},
		{"Shortlist", "For each design on a front, its shortlist has one that is at most " + review.Percent(s.Tolerance) + " worse in any objective. Its points are the large ones in Explore."},
		{"Candidates", candidates},
		{"Throughput", fmt.Sprintf("What each endpoint can send under %s traffic before a channel is full, with perfect routers. %s", s.Traffic, worst)},
		{"Latency", "The mean over the traffic's packets, each alone in the network. It includes no queueing."},
		{"Simulation", "None was run. Real routers saturate below the calculated throughput, most of all with few VCs."},
	}
	if s.Simulate != nil {
		list[len(list)-1].Text = fmt.Sprintf("Shapes of up to %s were simulated flit by flit, if by the calculated figures they came within %.4g%% of a front. Of those that the search added, only the shortlisted were.",
			review.Count(s.Simulate.MaxRouters, "router"), 100*s.Simulate.Margin)
	}
	if f := s.Faults; f != nil {
		list = append(list, assumption{"Faults", fmt.Sprintf("Each of %s removes %.4g%% of the links and %.4g%% of the routers at random. "+
			"One that parts the network has no throughput. Routing round the damage may take more VCs than a design has.",
			review.Count(f.Trials, "trial"), 100*f.Links, 100*f.Routers)})
	}
	if len(s.Endpoints) > 0 {
		list = append(list, assumption{"Sizes", fmt.Sprintf("A design has its target's endpoints, or up to %.4g%% more. Its cost is that of all that it has.", 100*s.Slack)})
		list = append(list, assumption{"Search", r.search()})
	}
	for _, name := range slices.Sorted(maps.Keys(r.source.Technologies)) {
		var technology struct{ Summary string }
		_ = toml.Unmarshal([]byte(r.source.Technologies[name]), &technology) // the whole file is shown anyway
		list = append(list, assumption{"Technology", fmt.Sprintf("%s: %s. Its constants are below, each with its source.", name, technology.Summary)})
	}
	return append(list, assumption{"Effort", fmt.Sprintf("The effort was %s, and the seed of every random choice %d.", s.Effort, max(s.Seed, 1))})
}

// namesAll reports whether the sweep has only networks that it names, and so no search.
func (r *Report) namesAll() bool {
	s := r.source.Sweep
	return len(s.Endpoints) == 0 || len(s.Families) == 0 && len(s.Topologies)+len(s.Shapes) > 0
}

func (r *Report) search() string {
	if r.namesAll() {
		return "Only the networks that the sweep names were compared."
	}
	text := map[string]string{
		"spread": "Only about a dozen shapes of each family were tried, so cheaper designs are likely to exist.",
		"front":  "The search estimated each family's shapes, and evaluated those that might beat a front by more than the tolerance. An estimate can be wrong, so that is no proof.",
		"all":    "Every shape in each family's space was evaluated.",
	}[r.source.Sweep.Search]
	if coverage := r.source.Coverage; coverage.Considered > 0 {
		text += " " + review.Covered(coverage)
		for _, warning := range review.Uncovered(coverage) {
			text += " But " + warning + "."
		}
	}
	return text
}

// objectives words those of the first front, and of the last where they differ, as they do without a target size.
func (r *Report) objectives() string {
	if len(r.answers) == 0 {
		return ""
	}
	words := func(a review.Answer) string {
		var aims []string
		for _, objective := range a.Objectives {
			aims = append(aims, map[bool]string{false: "low ", true: "high "}[objective.Maximize]+review.LowerHeading(objective.Column))
		}
		return review.List(aims) + "."
	}
	first, last := words(r.answers[0]), words(r.answers[len(r.answers)-1])
	text := strings.ToUpper(first[:1]) + first[1:]
	if last != first {
		text += " Without a target size: " + last
	}
	return text
}
