// Every shortest hop, in a network that folds, though not into a tree: a Clos whose top
// switches have uneven trunks, or pass some pods over. The routers of one class of an
// equitable partition carry equal flow (see tree.go), so the first can stand for all.
// That leaves a far smaller network, the quotient, for the methods that search.

package traffic

import (
	"slices"

	"toposweep/internal/demand"
	"toposweep/internal/graph"
	"toposweep/internal/routing"
	"toposweep/internal/work"
)

// quotient keeps the routers' numbers. The first of each class has links to the first of the
// others, in proportion to its own channels to those classes. The rest have none.
type quotient struct {
	*graph.Graph
	// imageOf gives, for each channel of the network, the first of the quotient's between the same classes.
	imageOf []int32
	// scale turns the load on one of those into that on each channel that it stands for.
	scale []float64
}

// quotientOf returns nil unless the network is two-way, and folds to at most half of its channels.
func quotientOf(g *graph.Graph) *quotient {
	type quotientKey struct{}
	return graph.Derived(g, quotientKey{}, func() *quotient {
		if g.OneWay || !slices.Contains(g.Senders, 0) {
			return nil
		}
		sides := []*graph.Graph{g}
		class, firsts := guessClasses(sides)
		if firsts == nil || len(firsts) == g.Routers() || !isEquitable(sides, class, firsts) || linksWithinAClass(g, class) {
			return nil
		}
		q := &quotient{Graph: foldedGraph(g, class, firsts), imageOf: make([]int32, g.Channels())}
		if 2*q.Channels() > g.Channels() {
			return nil
		}
		q.scale = make([]float64, q.Channels())
		stoodFor := make([]float64, q.Channels())
		for from := range int32(g.Routers()) {
			first, end, last := int32(0), int32(0), int32(nobody)
			for c := g.Offsets[from]; c < g.Offsets[from+1]; c++ {
				if to := firsts[class[g.Targets[c]]]; to != last {
					first, end = q.Between(firsts[class[from]], to)
					last = to
				}
				q.imageOf[c] = first
				stoodFor[first]++
				q.scale[first] = float64(end-first) / stoodFor[first]
			}
		}
		return q
	})
}

func linksWithinAClass(g *graph.Graph, class []int32) (found bool) {
	g.EachLink(func(_, a, b int32) { found = found || class[a] == class[b] })
	return found
}

func foldedGraph(g *graph.Graph, class, firsts []int32) *graph.Graph {
	channels := make([]int32, len(firsts)) // from one router, to each class
	traits := graph.Traits{OneWay: true, Symmetries: twinSymmetries(g)}
	q := graph.New(g.Routers(), traits, func(link func(a, b int32)) {
		for _, from := range firsts {
			row, divisor := g.Neighbours(from), int32(0)
			for _, next := range row {
				channels[class[next]]++
			}
			for _, next := range row {
				divisor = gcd(divisor, channels[class[next]])
			}
			for _, next := range row {
				other := class[next]
				for range channels[other] / divisor {
					link(from, firsts[other])
				}
				channels[other] = 0
			}
		}
	})
	q.SendAt, q.ReceiveAt, q.Senders, q.Receivers = g.SendAt, g.ReceiveAt, g.Senders, g.Receivers
	return q
}

func gcd(a, b int32) int32 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

func carryByQuotient(b work.Budget, g *graph.Graph, r routing.Routing, d *demand.Demand) (carried, error) {
	q := quotientOf(g)
	if q == nil {
		return carried{}, errUnfit
	}
	folded, err := carryShortest(b, q.Graph, r, d)
	if err != nil {
		return carried{}, err
	}
	load := make([]float64, g.Channels())
	for c, image := range q.imageOf {
		load[c] = folded.channel[image] * q.scale[image]
	}
	return scaled(load, 1, byQuotient), nil
}

func attackQuotient(s subject) (*targets, error) {
	q, whole := quotientOf(s.g), s.g
	if q == nil {
		return nil, errUnfit
	}
	s.g = q.Graph
	folded, err := attackWithTwins(s, whole, q.Symmetries)
	if err != nil {
		return nil, err
	}
	classOf, scale := make([]int32, whole.Channels()), make([]float64, folded.classes)
	for c, image := range q.imageOf {
		classOf[c] = folded.classOf[image]
		scale[classOf[c]] = q.scale[image]
	}
	return &targets{
		classOf: classOf, classes: folded.classes,
		worst: func(b work.Budget, share float64, score scoring) (strike, error) {
			worst, err := folded.worst(b, share, func(class int32, load mixed) float64 {
				return score(class, mixed{direct: load.direct * scale[class]})
			})
			if err == nil && worst.class != nobody {
				worst.load.direct *= scale[worst.class]
			}
			return worst, err
		},
		aim: func(b work.Budget, channel int32, share float64) (pairing, error) {
			return folded.aim(b, q.imageOf[channel], share)
		},
	}, nil
}
