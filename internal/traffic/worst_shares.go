package traffic

import (
	"cmp"
	"slices"

	"toposweep/internal/matching"
	"toposweep/internal/work"
)

// listing holds the shares on a batch of channels.
type listing struct {
	// columns has each channel's, by receiver. A receiver may have several in a row.
	columns [][]column
	shares  []origin
	// cones has, for each place of the present chart, its shares if they are listed.
	cones   []column
	pending []float64
	queue   []int32
}

// column says that the senders in shares[first:end] reach a channel's tail, and go on over it with a factor.
type column struct {
	receiver, first, end int32
	factor               float64
}

func (t *chartTargets) list(b work.Budget, channels []int32) (*listing, error) {
	l := &listing{columns: make([][]column, len(channels))}
	// slots has one more than a channel's index in the batch, and a first entry for the hops that are no channel.
	slots := make([]int32, t.g.Channels()+1)
	for i, channel := range channels {
		slots[channel+1] = int32(i + 1)
	}
	draw := t.newCharter()
	for _, receiver := range t.receiversFor(channels[0]) {
		c, err := draw(t.receivers[receiver])
		if err = cmp.Or(err, b.Context.Err()); err != nil {
			return nil, err
		}
		l.cones = slices.Grow(l.cones[:0], len(c.origins))[:len(c.origins)]
		l.pending = slices.Grow(l.pending[:0], len(c.origins))[:len(c.origins)]
		clear(l.cones)
		for _, hop := range c.inflows {
			if slot := slots[hop.channel+1]; slot > 0 {
				cone := l.cone(c, hop.from)
				l.columns[slot-1] = append(l.columns[slot-1], column{receiver, cone.first, cone.end, hop.share})
			}
		}
	}
	return l, nil
}

// cone lists the share of each sender's flow that passes a place. It pushes the
// chance of getting there upstream, which takes each place once if the chart is graded.
func (l *listing) cone(c *chart, place int32) column {
	if l.cones[place].factor > 0 {
		return l.cones[place]
	}
	first, queue, pending := len(l.shares), append(l.queue[:0], place), l.pending
	pending[place] = 1
	for head := 0; head < len(queue); head++ {
		at := queue[head]
		chance := pending[at]
		pending[at] = 0
		if start := c.origins[at]; start.share > 0 {
			l.shares = append(l.shares, origin{start.router, start.share * chance})
		}
		for _, hop := range c.into(at) {
			if pending[hop.from] == 0 {
				queue = append(queue, hop.from)
			}
			pending[hop.from] += float64(hop.share * chance)
		}
	}
	l.queue, l.cones[place] = queue, column{first: int32(first), end: int32(len(l.shares)), factor: 1}
	return l.cones[place]
}

// matcher turns one channel's columns into a problem, and solves it.
type matcher struct {
	t       *chartTargets
	problem matching.Problem
	solver  matching.Solver
	// senders are the problem's routers, and receivers its numbers in t's. numberOf is one more than a sender's number, or 0.
	senders, receivers, numberOf []int32
}

func (t *chartTargets) newMatcher() *matcher {
	return &matcher{t: t, numberOf: make([]int32, t.g.Routers())}
}

// solve returns the worst load, and counts the shares.
func (m *matcher) solve(l *listing, columns []column) (load, shares float64) {
	for _, r := range m.senders {
		m.numberOf[r] = 0
	}
	m.senders, m.receivers = m.senders[:0], m.receivers[:0]
	m.problem.Reset()
	for i, c := range columns {
		if i == 0 || c.receiver != columns[i-1].receiver {
			m.receivers = append(m.receivers, c.receiver)
			m.problem.AddReceiver(int64(m.t.receivers[c.receiver].endpoints))
		}
		for _, from := range l.shares[c.first:c.end] {
			if m.numberOf[from.router] == 0 {
				m.senders = append(m.senders, from.router)
				m.numberOf[from.router] = 1 + m.problem.AddSender(int64(m.t.g.Senders[from.router]))
			}
			m.problem.Join(m.numberOf[from.router]-1, c.factor*from.share)
		}
		shares += float64(c.end - c.first)
	}
	return m.solver.Solve(&m.problem), shares
}
