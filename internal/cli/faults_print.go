package cli

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"toposweep/internal/faults"
	"toposweep/internal/graph"
	"toposweep/internal/plots"
	"toposweep/internal/review"
)

// faultReport is the object that faults --json prints.
type faultReport struct {
	Topology     string       `json:"topology"`
	Routing      string       `json:"routing"`
	Traffic      string       `json:"traffic"`
	Protocol     string       `json:"protocol,omitempty"`
	Technology   string       `json:"technology"`
	VCs          *int         `json:"vcs"`
	Trials       int          `json:"trials"`
	Seed         uint64       `json:"seed"`
	Before       whatIsLeft   `json:"before"`
	Curve        []faultPoint `json:"curve"`
	WorstLinks   []singleLoss `json:"worst_links"`
	WorstRouters []singleLoss `json:"worst_routers"`
	LinksTried   tried        `json:"links_tried"`
	RoutersTried tried        `json:"routers_tried"`
}

type tried struct {
	Count int `json:"count"`
	Of    int `json:"of"`
}

type whatIsLeft struct {
	Connected  bool     `json:"connected"`
	Diameter   *int     `json:"diameter"`
	Throughput *float64 `json:"throughput"`
	Notes      []string `json:"notes,omitempty"`
}

type faultPoint struct {
	Kind         string         `json:"kind"`
	Share        float64        `json:"share"`
	Removed      int            `json:"removed"`
	Survival     float64        `json:"survival"`
	SurvivalLow  float64        `json:"survival_low"`
	SurvivalHigh float64        `json:"survival_high"`
	Diameter     *faults.Spread `json:"diameter"`
	Throughput   *faults.Spread `json:"throughput"`
	SafeVCs      *int           `json:"safe_vcs"`
	Notes        []string       `json:"notes,omitempty"`
}

type singleLoss struct {
	From   string `json:"from,omitempty"`
	To     string `json:"to,omitempty"`
	Router string `json:"router,omitempty"`
	whatIsLeft
	CutOff int `json:"endpoints_cut_off,omitempty"`
	// Lost counts a router's own endpoints.
	Lost int32 `json:"endpoints_lost,omitempty"`
}

func leftOf(outcome faults.Outcome) whatIsLeft {
	left := whatIsLeft{Connected: outcome.Connected, Notes: faults.Outcomes{outcome}.Notes()}
	if outcome.Connected {
		left.Diameter = &outcome.Diameter
	}
	if outcome.Throughput != nil {
		left.Throughput = &outcome.Throughput[0]
	}
	return left
}

func (r *faultReport) pointOf(kind string, share float64, removed int, outcomes faults.Outcomes) faultPoint {
	point := faultPoint{
		Kind: kind, Share: share, Removed: removed,
		Diameter: outcomes.Diameter(), Throughput: outcomes.Throughput(0), Notes: outcomes.Notes(),
	}
	point.Survival, point.SurvivalLow, point.SurvivalHigh = outcomes.Survival()
	if vcs := outcomes.VCs(); vcs > 0 {
		point.SafeVCs = &vcs
	}
	if removed == 0 && share > 0 {
		point.Notes = append(point.Notes, fmt.Sprintf("a share of %g rounds to no %s", share, kind))
	}
	if r.VCs != nil && *r.VCs < outcomes.VCs() {
		point.Notes = append(point.Notes, fmt.Sprintf("--vcs %d is fewer than are proved safe under damage, so the network may deadlock at these throughputs", *r.VCs))
	}
	return point
}

func (r *faultReport) addLosses(g *graph.Graph, links, routers faults.Ranking) {
	name := g.Name
	for _, loss := range links.Worst {
		r.WorstLinks = append(r.WorstLinks, singleLoss{From: name(loss.From), To: name(loss.To), whatIsLeft: leftOf(loss.Outcome), CutOff: loss.CutOff})
	}
	for _, loss := range routers.Worst {
		r.WorstRouters = append(r.WorstRouters, singleLoss{
			Router: name(loss.From), whatIsLeft: leftOf(loss.Outcome), CutOff: loss.CutOff, Lost: max(g.Senders[loss.From], g.Receivers[loss.From]),
		})
	}
	r.LinksTried, r.RoutersTried = tried{links.Tried, links.Of}, tried{routers.Tried, routers.Of}
}

func (r *faultReport) title() string {
	vcs := "the VCs that it needs"
	if r.VCs != nil {
		vcs = vcCount(*r.VCs)
	}
	title := fmt.Sprintf("%s on %s with %s, under %s traffic", r.Routing, r.Topology, vcs, r.Traffic)
	if r.Protocol != "" {
		title += " and " + r.Protocol
	}
	return title
}

func (r *faultReport) print(w io.Writer) {
	fmt.Fprintf(w, "%s, %s for each share\n", r.title(), review.Count(r.Trials, "trial"))
	if r.Before.Connected {
		fmt.Fprintf(w, "Before the trials: diameter %s, throughput %s.\n\n", orDash(r.Before.Diameter, "%d"), orDash(r.Before.Throughput, "%.3g"))
	} else {
		fmt.Fprint(w, "The network is parted before the trials: some endpoints have no path between them.\n\n")
	}
	t := newTable(w, "removed", "share", "survival", "diameter", "longest", "throughput", "least", "safe VCs")
	notes := r.Before.Notes
	for _, p := range r.Curve {
		longest, least := "-", "-"
		if p.Diameter != nil {
			longest = fmt.Sprint(p.Diameter.Max)
		}
		if p.Throughput != nil {
			least = fmt.Sprintf("%.3g", p.Throughput.Min)
		}
		t.AppendRow([]any{
			review.Count(p.Removed, strings.TrimSuffix(p.Kind, "s")), p.Share, withInterval(p.Survival, p.SurvivalLow, p.SurvivalHigh),
			meanOf(p.Diameter), longest, meanOf(p.Throughput), least, orDash(p.SafeVCs, "%d"),
		})
		notes = slices.Concat(notes, p.Notes)
	}
	t.Render()
	fmt.Fprintln(w, "In brackets: 95% intervals. Diameter and throughput are means over the trials that stay connected.")
	for _, note := range slices.Compact(slices.Sorted(slices.Values(notes))) {
		fmt.Fprintf(w, "Note: %s.\n", note)
	}
	printLosses(w, "link", r.WorstLinks, r.LinksTried)
	printLosses(w, "router", r.WorstRouters, r.RoutersTried)
}

func printLosses(w io.Writer, kind string, losses []singleLoss, among tried) {
	if len(losses) == 0 {
		return
	}
	scope := "all " + review.Text(among.Of)
	if among.Count < among.Of {
		scope = fmt.Sprintf("the likeliest %s of %s, so a worse one may exist", review.Text(among.Count), review.Text(among.Of))
	}
	fmt.Fprintf(w, "\nThe single %ss whose loss hurts most, among %s:\n", kind, scope)
	t := newTable(w, kind, "connected", "diameter", "throughput")
	for _, loss := range losses {
		connected := "yes"
		if loss.CutOff > 0 {
			connected = "no: cuts off " + review.Count(loss.CutOff, "endpoint")
		} else if !loss.Connected {
			connected = "no"
		}
		label := cmp.Or(loss.Router, loss.From+" - "+loss.To)
		if loss.Lost > 0 {
			label += ", with " + review.Count(int(loss.Lost), "endpoint")
		}
		t.AppendRow([]any{label, connected, orDash(loss.Diameter, "%d"), orDash(loss.Throughput, "%.3g")})
	}
	t.Render()
}

func orDash[T any](value *T, format string) string {
	if value == nil {
		return "-"
	}
	return fmt.Sprintf(format, *value)
}

func withInterval(value, low, high float64) string {
	return fmt.Sprintf("%.3g (%.3g to %.3g)", value, low, high)
}

func meanOf(s *faults.Spread) string {
	switch {
	case s == nil:
		return "-"
	case s.Low == nil:
		return fmt.Sprintf("%.3g", s.Mean)
	}
	return withInterval(s.Mean, *s.Low, *s.High)
}

func (r *faultReport) figure() plots.Faults {
	figure := plots.Faults{Title: r.title()}
	points := slices.SortedStableFunc(slices.Values(r.Curve), func(a, b faultPoint) int { return cmp.Compare(a.Share, b.Share) })
	for _, kind := range []string{ofLinks, ofRouters} {
		decay := r.Before.start(kind)
		before := len(decay.Survival)
		for _, p := range points {
			if p.Kind == kind {
				decay.Survival = append(decay.Survival, plots.Estimate{Share: p.Share, Value: p.Survival, Low: p.SurvivalLow, High: p.SurvivalHigh})
				decay.Throughput = appendMean(decay.Throughput, p.Share, p.Throughput)
				decay.Diameter = appendMean(decay.Diameter, p.Share, p.Diameter)
			}
		}
		if len(decay.Survival) > before {
			figure.Decays = append(figure.Decays, decay)
		}
	}
	return figure
}

// start returns curves that hold the point without damage.
func (l whatIsLeft) start(kind string) plots.Decay {
	decay := plots.Decay{Kind: kind}
	if l.Connected {
		decay.Survival = appendMean(nil, 0, &faults.Spread{Mean: 1})
		decay.Diameter = appendMean(nil, 0, &faults.Spread{Mean: float64(*l.Diameter)})
	}
	if l.Throughput != nil {
		decay.Throughput = appendMean(nil, 0, &faults.Spread{Mean: *l.Throughput})
	}
	return decay
}

func appendMean(curve []plots.Estimate, share float64, s *faults.Spread) []plots.Estimate {
	if s == nil {
		return curve
	}
	return append(curve, plots.Estimate{Share: share, Value: s.Mean, Low: *cmp.Or(s.Low, &s.Mean), High: *cmp.Or(s.High, &s.Mean)})
}
