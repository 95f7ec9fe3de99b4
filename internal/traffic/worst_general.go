// The worst case of any routing on any network. One pass over the receivers' charts
// lists the shares on a batch of channels, one of each orbit, and then each is matched.
// Where even that pass is beyond the effort, only the receivers nearest to a channel take part.

package traffic

import (
	"cmp"
	"slices"

	"toposweep/internal/demand"
	"toposweep/internal/graph"
	"toposweep/internal/routing"
	"toposweep/internal/work"
)

// chartTargets has a class for each orbit of channels.
type chartTargets struct {
	g          *graph.Graph
	newCharter func() charter
	orbits     graph.Orbits
	classOf    []int32
	// channels has the first of each class.
	channels   []int32
	receivers  []receiver
	receiverOf []int32
	// If nearest is not 0, only so many receivers are matched.
	nearest int
}

func attackShortest(b work.Budget, g *graph.Graph, r routing.Routing) (*targets, error) {
	return attackByCharts(b, g, r, func() charter { return shortestCharter(g, g, 0, nil) })
}

func attackPhases(b work.Budget, g *graph.Graph, r routing.Routing) (*targets, error) {
	climbing, climbs := r.(*routing.UpDown)
	if !climbs || !isConnected(g) {
		return nil, errUnfit
	}
	copies, copied := copyByPhase(g, climbing)
	return attackByCharts(b, g, r, func() charter { return shortestCharter(g, copies, 2*int32(g.Routers()), copied) })
}

func attackByEnumeration(b work.Budget, g *graph.Graph, r routing.Routing) (*targets, error) {
	return attackByCharts(b, g, r, func() charter { return enumeratingCharter(g, r) })
}

func attackByCharts(b work.Budget, g *graph.Graph, r routing.Routing, newCharter func() charter) (*targets, error) {
	var symmetries []graph.Symmetry
	if routing.PathsOf(r) == routing.EveryShortestHop {
		symmetries = g.Symmetries
	}
	classOf, classes, err := channelOrbits(b, g, symmetries)
	if err != nil {
		return nil, err
	}
	t := &chartTargets{
		g: g, newCharter: newCharter, orbits: graph.OrbitsOf(g.Routers(), symmetries),
		classOf: classOf, channels: firstOfEach(classOf, classes),
	}
	t.receivers, t.receiverOf = listReceivers(g, r.Traits().ByEndpoint)
	trial, err := newCharter()(t.receivers[len(t.receivers)/2])
	if err != nil {
		return nil, err
	}
	s := &search{
		bound: make([]float64, classes), estimate: make([]float64, classes), firstBatch: 8,
		match: t.match, pass: trial.operations * float64(len(t.receivers)), solved: map[int32]solution{},
	}
	if b.Allows(4 * s.pass) {
		err = t.surveyAll(b, s)
	} else {
		err = t.narrow(b, r, s, trial.operations)
	}
	return &targets{classOf: classOf, classes: classes, worst: s.worst, aim: t.aim}, err
}

// narrow prepares to match the channel with the most uniform load, if that is known, and only the receivers near it.
func (t *chartTargets) narrow(b work.Budget, r routing.Routing, s *search, perChart float64) error {
	t.nearest = int(max(1, min(probingShare*float64(b.Effort)/perChart, float64(len(t.receivers)))))
	s.firstBatch, s.prepared = 1, float64(b.Effort)
	uniform, err := carry(b, t.g, r, demand.AllToAll(t.g))
	if err != nil && !work.IsDeclined(err) {
		return err
	}
	for class, channel := range t.channels {
		s.bound[class], s.estimate[class] = float64(t.g.Endpoints()), 1
		if err == nil {
			s.estimate[class] = uniform.channel[channel]
		}
	}
	return nil
}

// listReceivers has one for each router with endpoints, or else for each endpoint. It also returns each endpoint's.
func listReceivers(g *graph.Graph, byEndpoint bool) (receivers []receiver, receiverOf []int32) {
	receiverOf = make([]int32, g.Endpoints())
	latest := make([]int32, g.Routers()) // one more than a router's receiver, or 0
	for e, r := range g.ReceiveAt {
		if byEndpoint || latest[r] == 0 {
			receivers = append(receivers, receiver{router: r, first: int32(e)})
			latest[r] = int32(len(receivers))
		}
		receiverOf[e] = latest[r] - 1
		receivers[receiverOf[e]].endpoints++
	}
	return receivers, receiverOf
}

// receiversFor numbers those that take part in a channel's matching.
func (t *chartTargets) receiversFor(channel int32) []int32 {
	numbers := newPartition(len(t.receivers))
	if t.nearest == 0 {
		return numbers
	}
	rank := slices.Repeat([]int32{int32(t.g.Routers())}, t.g.Routers())
	for i, r := range graph.NewBall(t.g).Within(t.g.Targets[channel], t.g.Routers()) {
		rank[r] = int32(i)
	}
	slices.SortFunc(numbers, func(a, b int32) int { return int(cmp.Or(rank[t.receivers[a].router]-rank[t.receivers[b].router], a-b)) })
	return numbers[:t.nearest]
}

func (t *chartTargets) match(b work.Budget, batch []int32) ([]solution, error) {
	channels := make([]int32, len(batch))
	for i, class := range batch {
		channels[i] = t.channels[class]
	}
	l, err := t.list(b, channels)
	if err != nil {
		return nil, err
	}
	solutions := make([]solution, len(batch))
	_, err = work.Each(alone(b, 10*float64(len(l.shares))), len(batch), t.newMatcher, func(m *matcher, i int) {
		load, shares := m.solve(l, l.columns[i])
		solutions[i] = solution{load: load, exact: t.nearest == 0, operations: 15*shares + m.solver.Operations, shares: shares}
	})
	return solutions, err
}

func (t *chartTargets) aim(b work.Budget, channel int32, _ float64) (pairing, error) {
	l, err := t.list(b, []int32{channel})
	if err != nil {
		return pairing{}, err
	}
	m := t.newMatcher()
	m.solve(l, l.columns[0])
	kinds := slices.Repeat([]int32{nobody}, len(t.receivers))
	for kind, number := range m.receivers {
		kinds[number] = int32(kind)
	}
	return pairing{
		senderKind:   func(e int32) int32 { return m.numberOf[t.g.SendAt[e]] - 1 },
		receiverKind: func(e int32) int32 { return kinds[t.receiverOf[e]] },
		matches:      m.solver.Matches(),
	}, nil
}
