// Bounds on every channel's worst load, from one pass over the receivers. Each is a
// feasible dual of the matching. A receiver pays the greatest share of any sender that
// is at least so many hops before the channel, and the senders nearer than that pay
// the rest of theirs. In a chart, those shares are bounded place by place, downstream.

package traffic

import (
	"cmp"
	"slices"

	"toposweep/internal/graph"
	"toposweep/internal/work"
)

// exposure is what reaches a place on the way to one receiver.
type exposure struct {
	// flow is the endpoints that send, times their shares.
	flow float64
	// beyond[i] is at least the share of any one sender that is i or more hops upstream.
	beyond [3]float64
}

// duals gathers the bounds of one class. They are named by the hops from which on the receivers pay.
type duals struct {
	// receivers[i] is what all receivers pay, summed over the class's channels.
	receivers [3]float64
	// tail1 and tail2 are the prices of a sender at the channel's tail, and before2 of one a hop before that.
	tail1, tail2, before2 float64
	// flow is the load if every endpoint sent 1 to every other.
	flow float64
}

// survey sums the charts by class.
type survey struct {
	g       *graph.Graph
	classOf []int32
	classes []duals
	places  []exposure
	graded  bool
}

// add takes a chart that stands for so many endpoints.
func (s *survey) add(c *chart, endpoints float64) {
	s.graded = s.graded && c.graded
	s.places = slices.Grow(s.places[:0], len(c.origins))[:len(c.origins)]
	for place := int32(len(c.origins)) - 1; place >= 0; place-- {
		own := s.gather(c, place, endpoints)
		if start := c.origins[place]; start.share > 0 {
			own.flow += float64(start.share * float64(s.g.Senders[start.router]))
			own.beyond[0] = min(1, start.share+own.beyond[1])
		}
		s.places[place] = own
	}
}

// gather counts the hops into a place, and returns what they bring.
func (s *survey) gather(c *chart, place int32, endpoints float64) exposure {
	var flow, upstream, farther float64
	// bundle is the share of parallel hops together, and widest the most that one place passes on to this one.
	bundle, widest, previous := 0.0, 0.0, int32(nobody)
	for _, hop := range c.into(place) {
		from := &s.places[hop.from]
		brought, all, notOwn := float64(hop.share*from.flow), float64(hop.share*from.beyond[0]), float64(hop.share*from.beyond[1])
		flow, upstream, farther = flow+brought, upstream+all, farther+notOwn
		if hop.from != previous {
			bundle, previous = 0, hop.from
		}
		bundle += hop.share
		widest = max(widest, bundle)
		if hop.channel < 0 {
			continue
		}
		sum, far := &s.classes[s.classOf[hop.channel]], float64(hop.share*from.beyond[2])
		sum.receivers[0] += float64(endpoints * all)
		sum.receivers[1] += float64(endpoints * notOwn)
		sum.receivers[2] += float64(endpoints * far)
		sum.tail1, sum.tail2, sum.before2 = max(sum.tail1, all-notOwn), max(sum.tail2, all-far), max(sum.before2, notOwn-far)
		sum.flow += float64(endpoints * brought)
	}
	// In a graded chart, a packet passes only one of the places that lead here.
	if !c.graded {
		widest = 1
	}
	upstream = min(upstream, widest)
	return exposure{flow, [3]float64{upstream, upstream, min(farther, upstream)}}
}

// surveyed lists one receiver of each orbit.
func (t *chartTargets) surveyed() []receiver {
	return slices.DeleteFunc(slices.Clone(t.receivers), func(to receiver) bool { return t.orbits.First[t.orbits.Of[to.router]] != to.router })
}

// survey fills in the search's bounds, and takes the uniform loads as its estimates.
func (t *chartTargets) survey(b work.Budget, s *search) error {
	g, draw := t.g, t.newCharter()
	sums := &survey{g: g, classOf: t.classOf, classes: make([]duals, len(t.channels)), graded: true}
	for _, to := range t.surveyed() {
		c, err := draw(to)
		if err = cmp.Or(err, b.Context.Err()); err != nil {
			return err
		}
		sums.add(c, float64(t.orbits.Size[t.orbits.Of[to.router]])*float64(to.endpoints))
	}
	sizes := make([]float64, len(t.channels))
	for _, class := range t.classOf {
		sizes[class]++
	}
	before := sendersBefore(g)
	for class, channel := range t.channels {
		sum, size, tail := sums.classes[class], sizes[class], g.Sources()[channel]
		bound, own := sum.receivers[0]/size, float64(g.Senders[tail])
		if sums.graded {
			bound = min(bound, float64(own*sum.tail1)+sum.receivers[1]/size)
			bound = min(bound, float64(own*sum.tail2)+float64(before[tail]*sum.before2)+sum.receivers[2]/size)
		}
		s.bound[class], s.estimate[class] = bound, sum.flow/size/float64(g.Endpoints())
	}
	return nil
}

// sendersBefore counts the endpoints that send from one hop before each router.
func sendersBefore(g *graph.Graph) []float64 {
	before := make([]float64, g.Routers())
	for r := range int32(g.Routers()) {
		row := g.Neighbours(r)
		for i, next := range row {
			if i == 0 || next != row[i-1] {
				before[next] += float64(g.Senders[r])
			}
		}
	}
	return before
}
