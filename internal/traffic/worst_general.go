// The worst case of any routing on any network. One pass over the receivers' charts
// lists the shares on a batch of channels, one of each orbit, and then each is matched.

package traffic

import (
	"math"
	"slices"

	"toposweep/internal/demand"
	"toposweep/internal/graph"
	"toposweep/internal/routing"
	"toposweep/internal/work"
)

// chartTargets has a class for each orbit of channels.
type chartTargets struct {
	g *graph.Graph
	limits
	newCharter func() charter
	// shortest is set where the routes are shortest paths, and byCones where listings draw only the routes that they need.
	shortest *shortestNetwork
	byCones  bool
	// lattice, if set, gives distances without a search.
	lattice *lattice
	// perChart and perShare are the operations that a listing takes for each.
	perChart, perShare float64
	orbits             graph.Orbits
	classOf            []int32
	// channels has the first of each class.
	channels []int32
	// receivers have the same routes within each, and receiverOf gives each endpoint's.
	receivers  []receiver
	receiverOf []int32
	// twins has, for each receiver, the first of those that have the same neighbours. It may be nil.
	twins []int32
	// narrow says that a pass is too much, so only the receivers nearest to a channel take part.
	narrow bool
}

// fewClasses are matched in one or two passes, so their charts are not worth keeping.
const fewClasses = 64

func attackShortest(s subject) (*targets, error) {
	// Without twins this is the network's own list, whose orbits it remembers.
	return attackWithTwins(s, s.g, append(slices.Clip(s.g.Symmetries), twinSymmetries(s.g)...))
}

// attackWithTwins takes the twins from the whole network, of which the subject's may be a quotient.
func attackWithTwins(s subject, whole *graph.Graph, symmetries []graph.Symmetry) (*targets, error) {
	t := newShortestTargets(s, shortestNetwork{g: s.g, copies: s.g})
	t.twins = findTwins(whole, t.receivers)
	if s.g.Routers()*s.g.Routers() > maxShares {
		t.lattice = latticeOf(s.g)
	}
	return t.attack(s, symmetries)
}

func attackPhases(s subject) (*targets, error) {
	updown, climbs := s.r.(*routing.UpDown)
	if !climbs || !isConnected(s.g) {
		return nil, errUnfit
	}
	copies, copied := copyByPhase(s.g, updown)
	return newShortestTargets(s, shortestNetwork{s.g, copies, copied, 2 * int32(s.g.Routers())}).attack(s, nil)
}

func attackByEnumeration(s subject) (*targets, error) {
	return newChartTargets(s, func() charter { return enumeratingCharter(s.g, s.r) }).attack(s, nil)
}

func newShortestTargets(s subject, n shortestNetwork) *chartTargets {
	t := newChartTargets(s, n.whole)
	t.shortest, t.byCones = &n, true
	return t
}

func newChartTargets(s subject, newCharter func() charter) *chartTargets {
	t := &chartTargets{g: s.g, limits: s.limits, newCharter: newCharter}
	t.receivers, t.receiverOf = listReceivers(s.g, s.r.Traits().ByEndpoint)
	return t
}

// attack takes the symmetries that keep the routes.
func (t *chartTargets) attack(s subject, symmetries []graph.Symmetry) (*targets, error) {
	t.orbits = graph.OrbitsOf(t.g.Routers(), symmetries)
	if len(symmetries) == 0 && t.shortest != nil {
		// Even this symmetry puts parallel channels in one orbit.
		symmetries = []graph.Symmetry{{Map: func(r int32) int32 { return r }}}
	}
	classOf, classes, err := t.g.ChannelOrbits(s.b.Context, symmetries)
	if err != nil {
		return nil, err
	}
	t.classOf, t.channels = classOf, firstOfEach(classOf, classes)
	search := &search{
		bound: slices.Repeat([]float64{float64(t.g.Endpoints())}, classes), estimate: make([]float64, classes),
		match: t.match, beside: t.beside, allowance: t.proof, solved: map[problem]solution{},
	}
	var surveying float64
	if search.pass, surveying, err = t.planPasses(s.b); err != nil {
		return nil, err
	}
	// The bounds are worth a survey only if that leaves room for the rest of a proof.
	if !t.narrow && surveying <= t.proof/2 {
		err = t.survey(s.b, search)
	} else {
		err = t.estimateByLoad(s, search)
	}
	search.firstBatch = t.firstBatch(search)
	return &targets{classOf: classOf, classes: classes, worst: search.worst, aim: t.aim}, err
}

// planPasses decides where listings get their charts, and returns the operations of one pass and of a survey.
func (t *chartTargets) planPasses(b work.Budget) (pass, surveying float64, err error) {
	// In a lattice the cones of a few channels are most of a chart, and a climb makes many passes.
	const latticeDegree, listing = 6, 20
	receivers, degree := t.everyReceiver(nil), float64(t.g.Channels())/float64(t.g.Routers())
	// A lattice gives its distances without a search, so it needs no trial where even the least pass is too much.
	if least := float64(spelling * t.g.Routers()); t.lattice != nil && least*float64(len(receivers)) > t.probe {
		t.perChart, t.perShare, t.narrow = least, listing+2*degree, true
		return least * float64(len(receivers)), math.Inf(1), nil
	}
	trial, err := t.newCharter()(t.receivers[len(t.receivers)/2])
	if err != nil {
		return 0, 0, err
	}
	t.perChart, t.perShare = trial.operations, listing
	affordable := t.perChart*float64(len(receivers)) <= t.probe
	worthKeeping := len(t.channels) > fewClasses && (t.shortest == nil || degree <= latticeDegree)
	if affordable && worthKeeping && t.keepCharts(trial) {
		t.byCones, t.perChart = false, float64(2*len(trial.inflows)+len(trial.origins))
	}
	if t.byCones {
		batch := t.receivers[len(t.receivers)/2:]
		operations, err := t.shortest.cones(nil, batch).searchAhead()
		if err != nil {
			return 0, 0, err
		}
		t.perChart, t.perShare = operations/float64(min(laneCount, len(batch))), listing+2*degree
	}
	pass = t.perChart * float64(len(receivers))
	// Without symmetry the uniform load takes longer than a pass by cones, so that is no burden while the load is exact.
	noBurden := t.byCones && len(t.orbits.First) == t.g.Routers() && b.Allows(4*pass)
	t.narrow = pass > t.probe && !noBurden
	return pass, 2 * trial.operations * float64(len(t.surveyed())), nil
}

// charterFor returns one that draws the charts of these receivers in order, with
// at least the routes over these channels, as far as so many places.
func (t *chartTargets) charterFor(channels, numbers []int32, places int) charter {
	if !t.byCones {
		return t.newCharter()
	}
	receivers := make([]receiver, len(numbers))
	for i, number := range numbers {
		receivers[i] = t.receivers[number]
	}
	c := t.shortest.cones(channels, receivers)
	c.maxPlaces = places
	if places < t.g.Routers() {
		c.lattice = t.lattice
	}
	return c.draw
}

// estimateByLoad ranks the classes by their uniform loads, where those are within the effort.
func (t *chartTargets) estimateByLoad(s subject, search *search) error {
	uniform, err := carry(s.b, s.g, s.r, demand.AllToAll(s.g))
	if err != nil && !work.IsDeclined(err) {
		return err
	}
	for class, channel := range t.channels {
		search.estimate[class] = 1
		if err == nil {
			search.estimate[class] = uniform.channel[channel]
		}
	}
	return nil
}

// firstBatch is as many classes as take about as long as their pass.
func (t *chartTargets) firstBatch(search *search) int {
	if t.narrow || len(search.estimate) == 0 {
		return 1
	}
	// The pairs that have a share on a channel are a few times the pairs' worth of flow that it carries.
	const sharesPerPair, solving = 8, 30
	holders := float64(len(t.receivers))
	shares := 1 + sharesPerPair*slices.Max(search.estimate)*holders*holders/float64(t.g.Endpoints())
	affordable := min(batchShares, search.pass/(t.perShare+solving))
	return max(1, int(affordable/shares))
}

// beside lists the classes of one's channel, moved so many hops each way. In a grid,
// a hop adds a constant to a router's number. Elsewhere few such channels exist.
func (t *chartTargets) beside(class, hops int32) []int32 {
	channel := t.channels[class]
	tail, head, routers := t.g.Sources()[channel], t.g.Targets[channel], int32(t.g.Routers())
	var classes []int32
	for _, next := range t.g.Neighbours(tail) {
		shift := hops * (next - tail)
		if min(tail, head)+shift < 0 || max(tail, head)+shift >= routers {
			continue
		}
		if first, end := t.g.Between(tail+shift, head+shift); first < end {
			classes = append(classes, t.classOf[first])
		}
	}
	return classes
}

func (t *chartTargets) match(b work.Budget, batch []int32, rough bool) ([]solution, error) {
	channels := make([]int32, len(batch))
	for i, class := range batch {
		channels[i] = t.channels[class]
	}
	l, err := t.list(b, channels, rough)
	if err != nil {
		return nil, err
	}
	if l == nil {
		first, err := t.match(b, batch[:len(batch)/2], rough)
		if err != nil {
			return nil, err
		}
		second, err := t.match(b, batch[len(batch)/2:], rough)
		return append(first, second...), err
	}
	defer l.release()
	solutions := make([]solution, len(batch))
	matchers, err := work.Each(alone(b, 10*float64(len(l.shares))), len(batch), t.newMatcher, func(m *matcher, i int) {
		solutions[i] = m.solve(l, i, rough)
	})
	for _, m := range matchers {
		m.release()
	}
	return solutions, err
}

func (t *chartTargets) aim(b work.Budget, channel int32, _ float64) (pairing, error) {
	l, err := t.list(b, []int32{channel}, false)
	if err != nil {
		return pairing{}, err
	}
	m := t.newMatcher()
	m.solve(l, 0, false)
	kindOf := slices.Repeat([]int32{nobody}, len(t.receivers))
	for kind, number := range m.receivers {
		kindOf[number] = int32(kind)
	}
	standIns := t.standIns(channel)
	return pairing{
		senderKind:   func(e int32) int32 { return m.numberOf[t.g.SendAt[e]] - 1 },
		receiverKind: func(e int32) int32 { return kindOf[standIns[t.receiverOf[e]]] },
		matches:      m.solver.Matches(),
	}, nil
}
