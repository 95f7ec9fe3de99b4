package explorer

import (
	"context"
	"slices"
	"strings"

	"toposweep/costmodel"
	"toposweep/internal/collective"
	"toposweep/internal/graph"
	"toposweep/internal/input"
	"toposweep/sweeps"
	"toposweep/topology"
)

// Design is one design to evaluate. Only Shape is needed: every other zero value is a default.
type Design struct {
	Shape topology.Shape
	// Routing defaults to the family's usual one, and VCs to the fewest that are proved safe.
	Routing string
	VCs     int
	// BufferFlits is the depth of each VC, by default the technology's.
	BufferFlits int
	// Technology is a name or a file, by default "datacenter". Settings changes its constants.
	Technology string
	Settings   map[string]string
	// Traffic defaults to "uniform". Stress holds the further patterns behind
	// worst_throughput; nil means "shift" and "permutation".
	Traffic string
	Stress  []string
	// Protocol is "none", the default, "request-reply", or a longer chain of messages, with any of their
	// lengths: "request-forward-reply:reply=5". Traffic and Stress then describe the requests.
	Protocol string
	// Workload is a name or a file, with any changes, as in "llama3-405b:gpus=8192". It adds
	// the columns of a training step, and the group cost, whatever Only picks.
	Workload string
	// Effort is "quick", "normal" or "exact".
	Effort string
	// Seed is the seed of the traffic and of every sample, 1 if nil. The shape has its own.
	Seed *uint64
	// Only picks groups of figures: structure, distance, bisection, deadlock, load
	// and cost, which are the default, and optimal. The counts always come.
	Only []string
	// Channels asks for the traffic's load on every channel. It is then an error if that cannot be computed.
	Channels bool
	// Workers defaults to all cores.
	Workers int
}

// Evaluation is a design's row, and the bill behind its cost.
type Evaluation struct {
	Result Result
	// Bill is nil where the cost was not computed.
	Bill *costmodel.Bill
	// Channels is nil unless the design asks for it.
	Channels *Channels
}

// Evaluate computes every figure of one design. It is an error if the routing or
// the traffic does not apply, or if the network is too large for any figure.
func Evaluate(ctx context.Context, d Design) (Evaluation, error) {
	only, err := pickGroups(d.Only)
	if err != nil {
		return Evaluation{}, err
	}
	resolved, v, err := d.resolve(ctx)
	if err != nil {
		return Evaluation{}, err
	}
	if reason := unevaluable(graph.BlueprintOf(d.Shape)); reason != "" {
		return Evaluation{}, input.Errorf("%s: %s", d.Shape, reason)
	}
	// The figures of the graph alone need no technology, unless one is named.
	if err := checkDomains(v.technology, d.Shape); err != nil && (d.Technology != "" || d.Channels || only.has("load", "cost", optimalGroup)) {
		return Evaluation{}, err
	}
	if only, err = v.withStep(only, graph.BlueprintOf(d.Shape)); err != nil {
		return Evaluation{}, err
	}
	if v.workload != nil {
		resolved.Reserve = collective.Memory(graph.BlueprintOf(d.Shape))
	}
	if d.Stress == nil {
		d.Stress = sweeps.New("").Stress
	}
	c, err := newConditions("", resolved.Traffic, d.Stress, resolved.Protocol, resolved.Budget.Effort, resolved.Budget.Seed)
	if err != nil {
		return Evaluation{}, err
	}

	one := design{variant: v, routing: &resolved.Routing, vcs: resolved.VCs, bufferFlits: resolved.BufferFlits}
	if d.Channels {
		only = append(slices.Clone(only), "load")
	}
	a := newAssessment(c, &job{shape: d.Shape}, only)
	a.keepsLoad = d.Channels
	rows, err := a.rows(resolved.Build, []design{one})
	if err != nil {
		return Evaluation{}, err
	}
	if a.unfitJob != nil {
		return Evaluation{}, a.unfitJob
	}
	if a.unbuilt != nil && !a.hasFormula {
		return Evaluation{}, a.unbuilt
	}
	if d.VCs == 0 && !only.has("deadlock", "load", "cost") {
		one.label(&rows[0], c) // nothing was routed, so the number of VCs stays open
	}
	if len(d.Only) > 0 {
		rows[0].Fingerprint = nil
	}
	objectives, _ := Criteria{}.withDefaultObjectives(false).objectives() // the defaults are valid
	rows[0].ExcludedBy = orNull(exclusion(&rows[0], anyRow, objectives))
	evaluation := Evaluation{Result: rows[0]}
	if rows[0].WireLengthM != nil {
		bill, err := v.priced.Price(ctx, a.study.Network, int(*rows[0].VCs), one.bufferFlits)
		if err != nil {
			return Evaluation{}, err
		}
		evaluation.Bill = &bill
	}
	if d.Channels {
		evaluation.Channels, err = a.channels(v.technology, &rows[0])
	}
	return evaluation, err
}

func pickGroups(names []string) (groups, error) {
	if len(names) == 0 {
		return groupsOfFigures, nil
	}
	var picked groups
	known := append(slices.Clone(groupsOfFigures), stepGroup, optimalGroup)
	for _, name := range names {
		name = strings.ToLower(strings.TrimSpace(name))
		if !known.has(name) && name != "counts" {
			return nil, input.Unknown("group of figures", name, known)
		}
		picked = append(picked, name)
	}
	return picked, nil
}

// unevaluable says why a shape has no figures at all, or is empty.
func unevaluable(bp *graph.Blueprint) string {
	if bp.Unequal {
		return "its inputs and outputs differ in number, so only switch, export and draw apply"
	}
	return ""
}
