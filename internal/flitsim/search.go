package flitsim

import (
	"cmp"
	"slices"

	"toposweep/internal/input"
	"toposweep/internal/work"
)

const (
	// A load is past saturation if its mean latency is above latencyFactor times that at lowLoad.
	lowLoad       = 0.004
	latencyFactor = 3

	// A run measures for at least leastWindow cycles, and up to longestWindow to see enough packets.
	leastWindow   = 6000
	longestWindow = 1 << 22
)

// Limit is where a design saturates.
type Limit struct {
	// Load is the highest offered load found that is not past saturation.
	Load float64
	// Latency is the mean in cycles at LowLoad, which is 0.004 unless that already loads the network.
	// Load and Latency are 0 if the design deadlocks even there.
	Latency, LowLoad float64
	// Deadlock is the first circular wait in any run of the search or its curve, or nil.
	// Without Recover, such a run counts as saturated.
	Deadlock []Wait
	// Runs and FlitHops are what the search cost.
	Runs     int
	FlitHops int64
}

// CheckLoad refuses a load that no endpoint can offer.
func CheckLoad(load float64) error {
	if load > 0 && load <= 1 {
		return nil
	}
	return input.Errorf("a load is in flits per endpoint and cycle, above 0 and at most 1; got %v", load)
}

// Curve simulates each load, on all idle cores. A point depends only on its load and the seed.
func Curve(b work.Budget, c Config, loads []float64) ([]Point, error) {
	for _, load := range loads {
		if err := CheckLoad(load); err != nil {
			return nil, err
		}
	}
	m, err := newModel(b, c)
	if err != nil {
		return nil, err
	}
	// Here the low-load latency only scales the runs and marks saturation, so a rough one does.
	base, err := m.baseline(b, 512)
	if err != nil {
		return nil, err
	}
	return m.curve(b, base, loads)
}

func (m *model) curve(b work.Budget, base baseline, loads []float64) ([]Point, error) {
	// The highest loads take longest, so they start first.
	order := make([]int, len(loads))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int { return cmp.Compare(loads[j], loads[i]) })
	points, failures := make([]Point, len(loads)), make([]error, len(loads))
	_, err := work.Each(b, len(loads), m.fork, func(m *model, item int) {
		i := order[item]
		points[i], failures[i] = m.run(b, base, loads[i], false)
	})
	return points, cmp.Or(err, cmp.Or(failures...))
}

// Saturation searches for the saturation load. Below exact effort, it may cut short the
// runs of a large network, and so miss a late collapse and end a few percent high.
func Saturation(b work.Budget, c Config) (Limit, error) {
	limit, _, err := survey(b, c)
	return limit, err
}

// Survey is Saturation at exact effort, and a curve from low load to just past it.
func Survey(b work.Budget, c Config) (Limit, []Point, error) {
	b.Effort = work.Exact // the curve's runs are whole, and must bear the search out
	return survey(b, c, 0.2, 0.4, 0.6, 0.7, 0.8, 0.9, 0.95, 1, 1.1)
}

// survey finds saturation, and simulates the given shares of it.
func survey(b work.Budget, c Config, shares ...float64) (Limit, []Point, error) {
	m, err := newModel(b, c)
	if err != nil {
		return Limit{}, nil, err
	}
	base, err := m.baseline(b, max(m.samplePackets(), 16*m.totalRate))
	if err != nil {
		return Limit{}, nil, err
	}
	limit, err := m.search(b, base)
	if err != nil {
		return Limit{}, nil, err
	}
	var loads []float64
	for _, share := range shares {
		if load := tidy(share * limit.Load); load > base.Offered && load <= 1 {
			loads = append(loads, load)
		}
	}
	points, err := m.curve(b, base, loads)
	if err != nil {
		return Limit{}, nil, err
	}
	points = slices.Insert(points, 0, base.Point)
	err = m.heedCurve(b, base, &limit, points)
	return limit, points, err
}

// heedCurve resumes the search, with whole runs, if a curve from low load is saturated where the search found no such thing.
// A deadlock or a late collapse is a matter of chance.
func (m *model) heedCurve(b work.Budget, base baseline, limit *Limit, curve []Point) error {
	for _, point := range curve {
		limit.noteDeadlock(point)
	}
	first := slices.IndexFunc(curve, func(p Point) bool { return p.Saturated })
	if first <= 0 || curve[first].Offered > limit.Load {
		return nil
	}
	ends := newBracket()
	ends.low, ends.high = curve[first-1].Offered, curve[first].Offered
	return m.closeIn(b, base, limit, ends, ends.middle(), false)
}

func (l *Limit) noteDeadlock(run Point) {
	if l.Deadlock == nil {
		l.Deadlock = run.Deadlock
	}
}

// search starts from the port that was busiest at low load, but every bound comes from a run.
func (m *model) search(b work.Budget, base baseline) (Limit, error) {
	limit := Limit{LowLoad: base.Offered, Deadlock: base.Deadlock, Runs: 1, FlitHops: base.FlitHops}
	if base.Packets == 0 {
		return limit, nil
	}
	limit.Latency = base.Latency
	err := m.closeIn(b, base, &limit, newBracket(), tidy(min(1, base.Offered/base.usage)), true)
	return limit, err
}

// closeIn narrows a bracket, with runs from the given load on, and puts the result in limit.
func (m *model) closeIn(b work.Budget, base baseline, limit *Limit, ends bracket, load float64, haste bool) error {
	for !ends.isClosed() && ends.high > base.Offered {
		point, err := m.run(b, base, load, haste)
		if err != nil {
			return err
		}
		limit.Runs++
		limit.FlitHops += point.FlitHops
		limit.noteDeadlock(point)
		load = ends.narrow(point)
	}
	limit.Load = max(ends.low, base.Offered)
	return nil
}

// baseline is a run at low load.
type baseline struct {
	Point
	// slowest is the longest latency, and usage the busiest port's share of its capacity.
	slowest, usage float64
}

// samplePackets is enough packets to know a mean latency to about half a percent.
func (m *model) samplePackets() float64 {
	return max(256, min(16384, 256*m.totalRate)*min(1, 4/float64(m.longestFlits)))
}

// baseline measures about so many packets at lowLoad, or at less if that keeps a port busy.
// Its Packets is 0 if a deadlock kept them from arriving.
func (m *model) baseline(b work.Budget, packets float64) (baseline, error) {
	const busy, burstPackets = 0.15, 8
	for load := lowLoad; ; load /= 4 {
		n, window := newNetwork(b, m, load), int32(min(1+packets/m.packetRate(load), maxCycles))
		n.silence = window
		point, err := n.measure(b, load, 0, window, func(backlog) bool {
			return n.busiest(n.now, burstPackets*m.longestFlits) < busy && float64(n.deadlocks) < packets
		})
		if err != nil || point.Packets > 0 || point.Deadlock != nil {
			point.Latency = n.delivered.mean()
			return baseline{point, float64(n.slowest), n.busiest(window, 0)}, err
		}
		if window == maxCycles {
			return baseline{}, refuse("the network is too slow to simulate: it is busy at a load of %.2g", load)
		}
	}
}

// packetRate is the packets born in a cycle.
func (m *model) packetRate(load float64) float64 {
	return load * m.totalRate * float64(len(m.kinds)) / float64(m.transactionFlits)
}
