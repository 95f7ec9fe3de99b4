package collective

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"toposweep/internal/input"
	"toposweep/internal/timing"
	"toposweep/internal/work"
)

// Team is groups of equally many ranks, which all run the same collective at the same time.
type Team struct {
	*Fabric
	*grouping
	// strains holds those of the patterns that have been looked at, by name.
	strains map[string]*strain
}

// Team takes the endpoints of each group's ranks, and keeps them. No endpoint may come twice.
func (f *Fabric) Team(groups [][]int32) *Team {
	return &Team{f, f.groupingOf(groups), map[string]*strain{}}
}

// Ranks returns the size of a group.
func (t *Team) Ranks() int { return t.ranks }

func (t *Team) describe() string {
	if t.Domain == 1 {
		return fmt.Sprintf("%d ranks, without domains", t.ranks)
	}
	return fmt.Sprintf("%d ranks in %d domain(s)", t.ranks, t.runs)
}

// runsOf cuts a group where it passes from one domain to another. The list is valid until the next call.
func (f *Fabric) runsOf(group []int32) [][]int32 {
	runs, first := f.runList[:0], 0
	for i := 1; i <= len(group); i++ {
		if i == len(group) || f.domain[group[i]] != f.domain[group[first]] {
			runs = append(runs, group[first:i])
			first = i
		}
	}
	f.runList = runs
	return runs
}

// Timing is how long a collective takes, and why.
type Timing struct {
	Seconds float64
	// Latency is the part of Seconds that does not grow with the vector.
	Latency float64
	// OnChannels is the time that the fullest channels are busy. Uncongested is what Seconds would be if no channel were a limit.
	OnChannels, Uncongested float64
	Algorithm               string
	// Limit is the fullest link in the stage that takes the longest to send.
	Limit Link
	Notes []string
}

// Time returns the timing of the named algorithm, or for "" that of the quickest. One that cannot be routed is passed
// over, with a note, and Time declines if all are.
func (t *Team) Time(op Operation, bytes float64, name string) (Timing, error) {
	if t.ranks == 1 {
		return Timing{Algorithm: cmp.Or(name, "none")}, nil
	}
	best := Timing{Seconds: math.Inf(1)}
	var notes []string
	var declined error
	for _, a := range algorithms {
		if !slices.Contains(a.serves, op) || name != "" && name != a.name {
			continue
		}
		stages := a.stages(t, op)
		if stages == nil {
			if name != "" {
				return Timing{}, input.Errorf("%w", work.Decline("%s needs %s, and a group here has %s", a.name, a.needs, t.describe()))
			}
			continue
		}
		timed, err := t.timeWithin(stages, bytes, best.Seconds*(1-rounding))
		switch {
		case work.IsDeclined(err):
			declined = cmp.Or(declined, err)
			notes = append(notes, fmt.Sprintf("%s was not tried: %v", a.name, err))
		case err != nil:
			return Timing{}, err
		case timed != nil:
			best, best.Algorithm = *timed, a.name
		}
	}
	if best.Algorithm == "" {
		return Timing{}, declined
	}
	best.Notes = append(best.Notes, notes...)
	return best, nil
}

// timeWithin returns nil for stages that take at least so many seconds. Routing a stage can only add to
// its time, so it routes one after the other, and stops as soon as that is plain.
func (t *Team) timeWithin(stages []stage, bytes, seconds float64) (*Timing, error) {
	for _, s := range stages {
		if t.strains[s.name] == nil {
			t.strains[s.name] = t.unrouted(s.pattern)
		}
	}
	for t.budget.Context.Err() == nil {
		timed := t.timeOf(stages, bytes)
		if timed.Seconds >= seconds {
			return nil, nil
		}
		next := slices.IndexFunc(stages, func(s stage) bool { return !t.strains[s.name].routed })
		if next < 0 {
			return &timed, nil
		}
		p := stages[next].pattern
		routed, err := t.route(p)
		if err != nil {
			return nil, err
		}
		t.strains[p.name] = routed
	}
	return nil, t.budget.Context.Err()
}

// timeOf takes the quickest protocol.
func (t *Team) timeOf(stages []stage, bytes float64) Timing {
	var timed Timing
	var sending, onChannels, elsewhere, longest float64
	sampled := false
	for _, s := range stages {
		strain := t.strains[s.name]
		seconds := float64(s.volume * bytes * strain.secondsPerByte)
		sending += seconds
		onChannels += float64(s.volume * bytes * strain.onChannels)
		elsewhere += float64(s.volume * bytes * strain.elsewhere)
		if seconds > longest*(1+rounding) {
			longest, timed.Limit = seconds, strain.fullest
		}
		sampled = sampled || strain.sampled
	}
	if sampled {
		timed.Notes = []string{"the channels' loads are sampled"}
	}
	timed.Seconds = math.Inf(1)
	for _, protocol := range t.protocols() {
		latency := protocol.StartUs * secondsPerUs
		for _, s := range stages {
			latency += t.latencyOf(s, bytes, protocol)
		}
		if seconds := latency + sending/protocol.Share; seconds < timed.Seconds {
			timed.Seconds, timed.Latency = seconds, latency
			timed.OnChannels, timed.Uncongested = onChannels/protocol.Share, latency+elsewhere/protocol.Share
		}
	}
	return timed
}

func (t *Team) latencyOf(s stage, bytes float64, protocol timing.Protocol) float64 {
	strain := t.strains[s.name]
	inDomain := protocol.DomainStepUs * secondsPerUs
	if !strain.crosses {
		return (s.steps + s.domainSteps) * inDomain
	}
	across := float64(protocol.NetworkStepUs*secondsPerUs) + strain.delay
	if strain.relayed {
		across += inDomain
	}
	latency := float64(s.steps*across) + float64(s.domainSteps*inDomain)
	if s.pipelined {
		// A rank passes each packet on when it has all of it.
		latency += float64((s.steps - 1) * min(t.packetSeconds(), bytes/t.linkRate))
	}
	return latency
}
