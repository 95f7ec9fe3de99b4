package traffic

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"toposweep/internal/matching"
	"toposweep/internal/work"
)

// maxShares is the most that a listing holds, unless the effort is unlimited and it is for one channel.
const maxShares = 2 * batchShares

// roughChance is where the cones of a rough matching end. Most senders in a lattice are beyond that, and add little.
const roughChance = 1.0 / 64

// listing holds the shares on a batch of channels.
type listing struct {
	channels []int32
	// columns has each channel's, by receiver. A receiver may have several in a row.
	columns [][]column
	shares  []origin
	// whole says that no share was left out. Otherwise a cone has at most coneLimit places.
	whole     bool
	coneLimit int
	// least is the chance below which a cone ends.
	least float64
	// slots has one more than a channel's index in the batch, after a first entry for the hops that are no channel.
	slots []int32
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

// A sweep makes thousands of listings and matchings, which would otherwise spend half of their time on growing.
var (
	listings = sync.Pool{New: func() any { return &listing{} }}
	matchers = sync.Pool{New: func() any { return &matcher{} }}
)

func (l *listing) release() { listings.Put(l) }

// zeroed returns so many zeros, in the memory of a slice if that has room.
func zeroed[T any](room []T, n int) []T {
	room = slices.Grow(room[:0], n)[:n]
	clear(room)
	return room
}

// list returns nil if the shares of several channels are too many. Of one channel's, it then lists the nearest.
func (t *chartTargets) list(b work.Budget, channels []int32, rough bool) (*listing, error) {
	l := listings.Get().(*listing)
	l.least = 0
	if rough {
		l.least = roughChance
	}
	if !t.narrow {
		limit := maxShares
		if len(channels) == 1 && math.IsInf(t.proof, 1) {
			limit = math.MaxInt32 - t.g.Routers()
		}
		l.start(t.g.Channels(), channels, math.MaxInt)
		fits, err := t.fill(b, l, t.everyReceiver(channels), limit)
		l.whole = true
		if fits || err != nil {
			return l, err
		}
	}
	if len(channels) > 1 {
		l.release()
		return nil, nil
	}
	receivers := t.everyReceiver(channels)
	count, places := t.nearbyExtent(len(receivers))
	l.start(t.g.Channels(), channels, places)
	l.whole = false
	_, err := t.fill(b, l, t.nearest(receivers, count, channels[0]), maxShares)
	return l, err
}

// nearbyExtent returns how many receivers a partial listing has, and how many places in each of their cones.
func (t *chartTargets) nearbyExtent(receivers int) (count, places int) {
	// A matching has as many senders as receivers, and needs a choice of them.
	const choice = 2
	shares, affordable := float64(maxShares), t.nearby/t.perChart
	if t.lattice != nil {
		shares, affordable = min(shares, t.probe/latticeOperations/float64(t.lattice.degree)), math.Inf(1)
	}
	count = int(max(1, min(affordable, math.Sqrt(shares/choice), float64(receivers))))
	return count, int(shares) / count
}

func (l *listing) start(allChannels int, channels []int32, coneLimit int) {
	l.channels, l.coneLimit, l.shares, l.slots = channels, coneLimit, l.shares[:0], zeroed(l.slots, allChannels+1)
	l.columns = slices.Grow(l.columns[:0], len(channels))[:len(channels)]
	for i, channel := range channels {
		l.slots[channel+1], l.columns[i] = int32(i+1), l.columns[i][:0]
	}
}

// fill reports whether the shares stayed within a limit.
func (t *chartTargets) fill(b work.Budget, l *listing, receivers []int32, limit int) (fits bool, err error) {
	draw := t.charterFor(l.channels, receivers, l.coneLimit)
	for _, number := range receivers {
		c, err := draw(t.receivers[number])
		if err = cmp.Or(err, b.Context.Err()); err != nil {
			return false, err
		}
		l.cones = l.cones[:0]
		for _, hop := range c.inflows {
			slot := l.slots[hop.channel+1]
			if slot == 0 {
				continue
			}
			cone := l.cone(c, hop.from)
			l.columns[slot-1] = append(l.columns[slot-1], column{number, cone.first, cone.end, hop.share})
			if len(l.shares) > limit {
				return false, nil
			}
		}
	}
	return true, nil
}

// cone lists the share of each sender's flow that passes a place. It pushes the
// chance of getting there upstream, which takes each place once if the chart is graded.
func (l *listing) cone(c *chart, place int32) column {
	if len(l.cones) == 0 {
		l.cones, l.pending = zeroed(l.cones, len(c.origins)), zeroed(l.pending, len(c.origins))
	}
	if l.cones[place].factor > 0 {
		return l.cones[place]
	}
	if len(l.shares)+len(c.origins) > cap(l.shares) {
		l.shares = slices.Grow(l.shares, max(len(c.origins), len(l.shares))) // doubling spares most copies
	}
	first, shares, queue, pending := len(l.shares), l.shares, append(l.queue[:0], place), l.pending
	pending[place] = 1
	for head := 0; head < len(queue); head++ {
		at := queue[head]
		chance := pending[at]
		pending[at] = 0
		if head >= l.coneLimit || chance < l.least {
			continue
		}
		if start := c.origins[at]; start.share > 0 {
			shares = append(shares, origin{start.router, start.share * chance})
		}
		for _, hop := range c.into(at) {
			if pending[hop.from] == 0 {
				queue = append(queue, hop.from)
			}
			pending[hop.from] += float64(hop.share * chance)
		}
	}
	l.shares, l.queue, l.cones[place] = shares, queue, column{first: int32(first), end: int32(len(shares)), factor: 1}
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
	m := matchers.Get().(*matcher)
	m.t, m.senders, m.numberOf = t, m.senders[:0], zeroed(m.numberOf, t.g.Routers())
	return m
}

func (m *matcher) release() {
	m.t = nil
	matchers.Put(m)
}

// solve matches the listing's channel of this index.
func (m *matcher) solve(l *listing, index int, rough bool) solution {
	shares := m.pose(l, index)
	limit := m.t.probe / 2
	switch {
	case rough:
		limit = 0
	case !l.whole:
		limit = min(limit, stressProof) // more would not make it exact
	}
	load, exact := m.solver.SolveWithin(&m.problem, limit)
	return solution{
		load: load, Certainty: Certainty{Exact: exact && l.whole && !rough, Partial: !l.whole},
		operations: float64(m.t.perShare*shares) + m.solver.Operations, shares: shares,
	}
}

// pose counts the shares in the problem.
func (m *matcher) pose(l *listing, index int) (shares float64) {
	for _, r := range m.senders {
		m.numberOf[r] = 0
	}
	m.senders, m.receivers = m.senders[:0], m.receivers[:0]
	m.problem.Reset()
	for _, c := range l.columns[index] {
		if len(m.receivers) == 0 || c.receiver != m.receivers[len(m.receivers)-1] {
			endpoints := m.t.endpointsOf(l.channels[index], c.receiver)
			if endpoints == 0 {
				continue
			}
			m.receivers = append(m.receivers, c.receiver)
			m.problem.AddReceiver(endpoints)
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
	return shares
}
