package flitsim

import (
	"math"

	"gonum.org/v1/gonum/stat"

	"toposweep/internal/work"
)

// The measured cycles are cut into batches, whose means are nearly independent.
const (
	batches = 10
	// studentT is the two-sided 95% quantile with batches-1 degrees of freedom.
	studentT = 2.262
)

// PacketsForInterval is the fewest packets for which Point.LatencyError means something.
const PacketsForInterval = 3 * batches

// checkCycles is how often a run is looked over, and so how long a deadlock may go unseen.
const checkCycles = 64

// Point is one run. Loads are in flits per endpoint and cycle.
type Point struct {
	Offered, Accepted float64
	// Latency is the mean, in cycles, from a packet's birth to its tail's arrival,
	// and LatencyError half its 95% interval. They hold only if Packets is not 0.
	Latency, LatencyError float64
	// Packets counts those born in the measured cycles, or is 0 if some did not arrive.
	Packets   int64
	Saturated bool

	// Cycles and FlitHops cover the whole run. A flit-hop is a flit on a channel between routers.
	Cycles, FlitHops int64
	// Deadlock is the first circular wait, or nil. Without Recover, it ends the run.
	Deadlock []Wait
	// Dropped counts the packets sent again, and WastedHops the flit-hops that they had made.
	Dropped, WastedHops int64
}

// tally is what a network counts.
type tally struct {
	// Packets born from the cycle start, for window cycles, are measured.
	start, window    int32
	measured         [batches]sum
	delivered        sum
	slowest          int32
	ejected          int64
	deadlocks        int64
	wastedHops       int64
	hopsBeforeWindow int64
}

type sum struct{ packets, cycles int64 }

func (s *sum) add(packets, cycles int64) { s.packets, s.cycles = s.packets+packets, s.cycles+cycles }
func (s sum) mean() float64              { return float64(s.cycles) / float64(max(1, s.packets)) }

func (t *tally) record(born, latency int32) {
	t.delivered.add(1, int64(latency))
	t.slowest = max(t.slowest, latency)
	if at := born - t.start; at >= 0 && at < t.window {
		t.measured[int64(at)*batches/int64(t.window)].add(1, int64(latency))
	}
}

func (t *tally) total() (total sum) {
	for _, batch := range t.measured {
		total.add(batch.packets, batch.cycles)
	}
	return total
}

// latencyError is half the 95% interval of the mean, by batch means. Batches differ in size, so each counts by its share.
func (t *tally) latencyError() float64 {
	total := t.total()
	var residuals [batches]float64
	for i, batch := range t.measured {
		residuals[i] = (batch.mean() - total.mean()) * float64(batch.packets*batches) / float64(max(1, total.packets))
	}
	return studentT * stat.StdErr(stat.StdDev(residuals[:], nil), batches)
}

// backlog describes the packets that are born and not delivered.
type backlog struct {
	// packets includes the expected number in the sources' queues.
	packets float64
	// oldest is the earliest birth, or the present cycle.
	oldest int32
}

func (n *network) backlog() backlog {
	b := backlog{oldest: n.now}
	for i := range n.packet {
		if p := &n.packet[i]; p.at != none {
			b.packets++
			b.oldest = min(b.oldest, p.born)
		}
	}
	for _, e := range n.awake {
		if s := &n.source[e]; s.birth < n.now {
			b.packets += 1 + float64(float64(n.now-s.birth)/(s.gapScale+1))
			b.oldest = min(b.oldest, s.birth)
		}
	}
	return b
}

// busiest returns the highest share of its capacity that a port has used over
// so many cycles, leaving out the given number of flits.
func (n *network) busiest(cycles int32, spare int) float64 {
	most := 0.0
	for p := range n.ports {
		if flits := float64(int(n.port[p].carried) - spare); flits > 0 {
			most = max(most, flits/n.capacity(p))
		}
	}
	return most / float64(cycles)
}

func (n *network) flitHops() int64 {
	hops := n.hopsBeforeWindow
	for p := range n.firstEntry {
		hops += int64(n.port[p].carried)
	}
	return hops
}

// openWindow starts the counts of flits afresh.
func (n *network) openWindow() {
	n.hopsBeforeWindow, n.ejected = n.flitHops(), 0
	for p := range n.port {
		n.port[p].carried = 0
	}
}

// measure warms the network up, measures for window cycles and goes on until
// the packets born in those have arrived. It asks proceed from time to time, and
// at both ends of the window, and stops early if that says no.
func (n *network) measure(b work.Budget, load float64, warmUp, window int32, proceed func(backlog) bool) (Point, error) {
	n.start, n.window = warmUp, window
	end := warmUp + window
	// A check looks at every port, so at a very low load it comes less often.
	period := int32(min(max(checkCycles, 2/load), math.MaxUint16))
	if n.Recover {
		period = checkCycles
	}
	point := Point{Offered: load}
	for going := true; going; {
		stop := n.now + period
		for _, edge := range [...]int32{end, warmUp} {
			if n.now < edge {
				stop = min(stop, edge)
			}
		}
		for n.now < stop && n.err == nil && (n.now&7 != 0 || b.Context.Err() == nil) {
			n.step()
		}
		if n.err != nil {
			return point, n.err
		}
		if err := b.Context.Err(); err != nil {
			return point, err
		}
		if circle := n.examine(checkCycles); circle != nil {
			point.Deadlock = circle
		}
		if n.now <= end {
			point.Accepted = n.accepted()
		}
		left := n.backlog()
		going = proceed(left) && (point.Deadlock == nil || n.Recover)
		if left.oldest >= end {
			total := n.total()
			point.Packets, point.Latency, point.LatencyError = total.packets, total.mean(), n.latencyError()
			going = false
		}
		if n.now == warmUp {
			n.openWindow()
		}
	}
	point.Cycles, point.FlitHops = int64(n.now), n.flitHops()
	if n.Recover {
		point.Dropped, point.WastedHops = n.deadlocks, n.wastedHops
	}
	return point, nil
}

// accepted is the rate of delivery in the window so far, or in the warm-up before it opens.
func (n *network) accepted() float64 {
	cycles := n.now
	if n.now > n.start {
		cycles -= n.start
	}
	return float64(n.ejected) / float64(cycles) / n.totalRate
}
