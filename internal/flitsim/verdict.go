package flitsim

// Whether a load is past saturation. The mean latency alone would overlook a few
// flows whose queues grow without end. So a load is also saturated if a packet
// waits for a sixth of the window, or if a port is never idle while packets pile up.
//
// A search needs only that verdict, and the backlog often gives it early: by
// Little's law it is the mean latency times the rate. The larger the network, the
// less noisy its backlog, and the sooner a run can stop.

import (
	"math"

	"toposweep/internal/work"
)

// effortPerHop gives a run 3 million flit-hops at normal effort, which is all of it up to about 100 endpoints.
const effortPerHop = 5000

// judge follows one run.
type judge struct {
	*network
	base baseline
	// The limits on the mean latency, on one packet's age, and on the backlog that goes with that mean.
	mostMean, mostAge, mostPackets float64
	// leastHops is the flit-hops before which a level backlog is not trusted: a network may yet collapse.
	leastHops int64
	checks    []check
	stuck     bool
}

// check is the packets that were under way in one cycle, and those delivered before it.
type check struct{ cycle, backlog, delivered float64 }

// run simulates one load. In haste it stops as soon as the verdict is clear, and only that
// holds. Accepted is then a rough rate that leaves out the time in which the network filled.
func (m *model) run(b work.Budget, base baseline, load float64, haste bool) (Point, error) {
	window := float64(m.Cycles)
	if window == 0 {
		window = max(leastWindow, min(longestWindow, max(30*base.Latency, 8*base.slowest, m.samplePackets()/m.packetRate(load))))
	}
	j := &judge{
		network: newNetwork(b, m, load), base: base, mostMean: latencyFactor * base.Latency,
		mostAge: max(max(window, leastWindow)/6, latencyFactor*base.slowest), leastHops: int64(b.Effort / effortPerHop),
	}
	j.mostPackets = j.mostMean * m.packetRate(load)
	point, err := j.measure(b, load, int32(window/2), int32(window), func(left backlog) bool {
		age, end := float64(j.now-left.oldest), j.start+j.window
		j.stuck = j.stuck || age > j.mostAge || j.now == end && age > j.mostMean && j.busiest(j.window, 0) > 0.995
		if !haste {
			return j.now < end || age <= max(window, j.mostAge)
		}
		j.checks = append(j.checks, check{float64(j.now), left.packets, float64(j.delivered.packets)})
		j.stuck = j.stuck || left.packets > j.mostPackets+float64(15*math.Sqrt(j.mostPackets))+100
		return !j.stuck && (m.Cycles != 0 || !j.isEasy(age))
	})
	point.Saturated = j.stuck || point.Latency > j.mostMean || point.Deadlock != nil && !m.Recover
	if len(j.checks) > 1 {
		from, to := j.checks[(len(j.checks)-1)/3], j.checks[len(j.checks)-1]
		point.Accepted = (to.delivered - from.delivered) / (to.cycle - from.cycle) / m.packetRate(1)
	}
	return point, err
}

// isEasy reports whether the rest of the run can be spared. It never says so with
// a port near its capacity, where one queue decides and the backlog tells little.
func (j *judge) isEasy(age float64) bool {
	now, end := float64(j.now), float64(j.start+j.window)
	counted := j.now
	if j.now > j.start {
		counted -= j.start
	}
	if j.deadlocks > 0 || now >= end || float64(counted) < 4*j.base.slowest || age > j.mostAge*min(0.5, 2*now/end) {
		return false
	}
	light := j.now == j.start && j.delivered.mean() < j.mostMean/2
	return (light || j.isLevel(end) && j.flitHops() > j.leastHops) && j.busiest(counted, 0) < 0.9
}

// isLevel reports whether the backlog would stay within its limit even if its
// growth in the latter half of the run, and noise on top, went on to the end.
func (j *judge) isLevel(end float64) bool {
	now, packets := float64(j.now), j.checks[len(j.checks)-1].backlog
	growth := max(0, packets-j.checks[len(j.checks)/2].backlog) + float64(4*math.Sqrt(packets+1))
	return packets+float64(growth*(end-now))/(now/2) < j.mostPackets
}
