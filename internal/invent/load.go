// Short distances lower the mean load, but it is the busiest channel that limits throughput. In a lift, all
// channels of one dart carry the same under uniform traffic, and one destination on each base vertex tells how much.

package invent

import "slices"

// loadMeter counts a lift's loads when each router splits a flow evenly over its shortest next hops.
type loadMeter struct {
	*lift
	// far is the router at the end of each router's each port.
	far, hops, queue, nearer []int32
	flow                     []float64
}

func newLoadMeter(l *lift) *loadMeter {
	n := l.routers()
	return &loadMeter{
		lift: l, far: make([]int32, n*l.degree),
		hops: make([]int32, n), queue: make([]int32, n+1), nearer: make([]int32, l.degree), flow: make([]float64, n),
	}
}

// meterCost is the operations of one measurement of a lift on a base.
func (p Problem) meterCost(base int) int64 {
	return int64(base+1) * int64(p.Routers) * int64(3*p.Degree/2+10)
}

// loads returns the flow on a channel of each dart, if every router sends 1 to every other. The lift must be connected.
func (m *loadMeter) loads() []float64 {
	m.eachPort(func(router, port, far, _ int) { m.far[router*m.degree+port] = int32(far) })
	loads, order := make([]float64, len(m.darts)), int32(m.order())
	for v := range int32(m.base) {
		m.search(v * order)
		clear(m.flow)
		for _, router := range slices.Backward(m.queue[1:m.routers()]) {
			row, wanted, count := m.neighbours(router), m.hops[router]-1, 0
			for port, far := range row {
				m.nearer[count] = int32(port)
				if m.hops[far] == wanted {
					count++
				}
			}
			share, own := (m.flow[router]+1)/float64(count), loads[int(router/order)*m.degree:]
			for _, port := range m.nearer[:count] {
				m.flow[row[port]] += share
				own[port] += share
			}
		}
	}
	return loads
}

// search lists the routers in the order of their hops to a destination.
func (m *loadMeter) search(destination int32) {
	const far = 1 << 30
	hops, queue := m.hops, m.queue
	for r := range hops {
		hops[r] = far
	}
	hops[destination], queue[0] = 0, destination
	for head, tail := 0, 1; tail < len(hops); head++ {
		next := hops[queue[head]] + 1
		for _, router := range m.neighbours(queue[head]) {
			known := hops[router]
			queue[tail], hops[router] = router, min(known, next)
			tail += int(known / far)
		}
	}
}

// strain is a smooth stand-in for the greatest load: the sum of their 256th powers, in a unit that keeps them finite.
func strain(loads []float64, unit float64) (sum float64) {
	const squarings = 8
	for _, load := range loads {
		power := load / unit
		for range squarings {
			power *= power
		}
		sum += float64(power)
	}
	return sum
}

// evenLoads makes so many tries to lower the busiest channel's load, which it returns. Each gives the busiest or the
// idlest of a few darts the best by distance of several voltages. It keeps the lift connected, and its diameter from growing.
func (w *annealer) evenLoads(tries, voltages, diameter int) (busiest float64) {
	meter := newLoadMeter(w.lift)
	loads := meter.loads()
	unit := slices.Max(loads)
	for try := range tries {
		d, wantsBusiest := w.random.below(len(loads)), try%3 > 0
		for range len(loads) / 2 {
			if other := w.random.below(len(loads)); (loads[other] > loads[d]) == wantsBusiest {
				d = other
			}
		}
		was := w.darts[d]
		if !w.tryVoltages(int32(d), voltages>>w.random.below(3), diameter) {
			continue
		}
		if moved := meter.loads(); strain(moved, unit) < strain(loads, unit) {
			loads = moved
		} else {
			w.setVoltage(int32(d), was.voltage)
		}
	}
	return slices.Max(loads)
}

func (w *annealer) setVoltage(d int32, voltage element) {
	mate := w.darts[d].mate
	w.join(d, mate, voltage)
	w.aim(d)
	w.aim(mate)
}

// tryVoltages gives a dart the best of so many other voltages, and reports whether any kept the diameter.
func (w *annealer) tryVoltages(d int32, voltages, diameter int) bool {
	was := w.darts[d].voltage
	best, least := was, int64(unlimited-1)
	var move change
	for range voltages {
		if !w.rewire(d, w.darts[d].mate, w.random, &move) || w.darts[d].voltage == was {
			continue
		}
		w.aimAll(&move)
		if energy := w.flood.energy(leastSum, least); energy < least && len(w.flood.unreached) <= diameter {
			best, least = w.darts[d].voltage, energy
		}
	}
	w.setVoltage(d, best)
	return best != was
}

func (m *loadMeter) neighbours(router int32) []int32 { return m.far[int(router)*m.degree:][:m.degree] }
