package bisection

import (
	"context"
	"math"
	"slices"

	"toposweep/internal/graph"
)

// Branch and bound. Routers take sides in a fixed order, and the cost is the
// channels from side 0 to side 1. Below a node, every split costs at least the
// sum of three parts: the channels among the placed routers; those between
// placed and free ones, if the free ones that prefer side 0 most go there; and
// the least that the free ones can cut among themselves. The last comes from a
// table, which the same search fills for ever longer tails of the order (Russian
// doll search, Verfaillie and others, 1996). The last two parts are indexed by
// how many of the free routers with endpoints go to side 0.

const (
	// Up to alwaysSearched routers the search may take the whole effort, and up to mostSearched a moment.
	alwaysSearched = 40
	mostSearched   = 64
	// solvedTails is the percentage of the routers up to which solving a tail costs less than it saves.
	solvedTails = 62
	unreachable = math.MaxInt32 / 2
)

func (in *interval) searchExhaustively() {
	n := in.g.Routers()
	if n > mostSearched {
		return
	}
	allowed := in.allowance(2e6, 1)
	if n <= alwaysSearched || in.b.Allows(1e12) {
		allowed = in.allowance(math.Inf(1), 1)
	}
	e := newExhaustive(in.b.Context, in.g, allowed)
	e.fillTables()
	e.step, e.floor = int32(in.step), int32(in.Lower)
	if e.solve(0, in.window, int32(in.Upper)) < int32(in.Upper) {
		side := make([]uint8, n)
		for i, r := range e.order {
			side[r] = uint8(e.bestSides >> i & 1)
		}
		in.offer(side, width(in.g, side))
	}
	if e.left >= 0 && !in.closed() {
		in.Lower, in.Method = in.Upper, bySearch
	}
}

// exhaustive numbers the routers by their place in order.
type exhaustive struct {
	ctx    context.Context
	order  []int32
	twoWay bool
	// out[i][j] counts the channels from i to j, and in[i][j] those from j to i.
	out, in [][]int32
	// twin is an earlier router that can be swapped with this one, or -1.
	twin   []int
	weight []int32
	tails  []tail
	// price[d][s][j] is what router j pays to the routers before d if it takes side s.
	price [][2][]int32

	// One search places the routers from first on, and wants a cost of at most best-step.
	first             int
	window            window
	best, step, floor int32
	bestSides         uint64
	// left is the operations that remain, and negative once the search has given up.
	left  float64
	nodes int
}

// tail describes the routers from some place in the order to its end.
type tail struct {
	// heaviest[k] and lightest[k] are the most and the least that k of those with endpoints weigh.
	heaviest, lightest []int64
	// inner[k] bounds the cost among them when k of those with endpoints are on side 0.
	inner []int32
}

func newExhaustive(ctx context.Context, g *graph.Graph, operations float64) *exhaustive {
	n := g.Routers()
	e := &exhaustive{
		ctx: ctx, order: branchingOrder(g), twoWay: !g.OneWay, left: operations, step: 1,
		twin: make([]int, n), tails: make([]tail, n+1), price: make([][2][]int32, n+1),
	}
	for d := range e.price {
		e.price[d] = [2][]int32{make([]int32, n), make([]int32, n)}
	}
	for _, a := range e.order {
		out, in := make([]int32, n), make([]int32, n)
		for j, b := range e.order {
			out[j], in[j] = channelsBetween(g, a, b), channelsBetween(g, b, a)
		}
		e.out, e.in, e.weight = append(e.out, out), append(e.in, in), append(e.weight, g.Senders[a])
	}
	for i := range e.twin {
		e.twin[i] = i - 1
		for e.twin[i] >= 0 && !e.swappable(i, e.twin[i]) {
			e.twin[i]--
		}
	}
	return e
}

func channelsBetween(g *graph.Graph, a, b int32) int32 {
	first, end := g.Between(a, b)
	return end - first
}

// branchingOrder next takes the router with the most links to those before it, so that costs show early.
func branchingOrder(g *graph.Graph) []int32 {
	both := undirected(g)
	var order []int32
	urge := make([]int64, g.Routers())
	for r := range urge {
		urge[r] = int64(len(both.Neighbours(int32(r))))
	}
	for range urge {
		r := int32(slices.Index(urge, slices.Max(urge)))
		order, urge[r] = append(order, r), math.MinInt64
		for _, next := range both.Neighbours(r) {
			urge[next] += 1 << 30
		}
	}
	return order
}

func (e *exhaustive) swappable(i, j int) bool {
	for k := range e.order {
		if k != i && k != j && (e.out[i][k] != e.out[j][k] || e.in[i][k] != e.in[j][k]) {
			return false
		}
	}
	return e.weight[i] == e.weight[j] && e.out[i][j] == e.in[i][j]
}

// fillTables solves the shorter tails with every loaded router weighing 1. Longer ones inherit their bounds.
func (e *exhaustive) fillTables() {
	n, weight := len(e.order), e.weight
	e.weight = make([]int32, n)
	for i, w := range weight {
		e.weight[i] = min(w, 1)
	}
	e.weighTails()
	e.tails[n].inner = []int32{0}
	for d := n - 1; d >= 0; d-- {
		shorter := e.tails[d+1].inner
		inner := slices.Clone(shorter)
		if e.weight[d] > 0 {
			inner = append(inner, unreachable)
			for k, cost := range shorter {
				inner[k+1] = min(inner[k+1], cost)
			}
		}
		e.tails[d].inner = inner
		for k := 0; k < len(inner) && n-d <= n*solvedTails/100; k++ {
			if mirror := len(inner) - 1 - k; e.twoWay && mirror < k {
				inner[k] = inner[mirror]
				continue
			}
			e.floor = inner[k]
			inner[k] = e.solve(d, window{int64(k), int64(k)}, unreachable)
		}
	}
	e.weight = weight
	e.weighTails()
}

func (e *exhaustive) weighTails() {
	var sorted []int32
	for d := len(e.order); d >= 0; d-- {
		if d < len(e.order) && e.weight[d] > 0 {
			sorted = append(sorted, e.weight[d])
			slices.Sort(sorted)
		}
		t := &e.tails[d]
		t.heaviest, t.lightest = zeroed(t.heaviest, len(sorted)+1), zeroed(t.lightest, len(sorted)+1)
		for k, w := range sorted {
			t.lightest[k+1] = t.lightest[k] + int64(w)
			t.heaviest[k+1] = t.heaviest[k] + int64(sorted[len(sorted)-1-k])
		}
	}
}

// solve returns the least cost under known of the routers from first on, with side 0's weight in the window.
func (e *exhaustive) solve(first int, w window, known int32) int32 {
	e.first, e.window, e.best = first, w, known
	clear(e.price[first][0])
	clear(e.price[first][1])
	e.visit(first, 0, 0, 0)
	return e.best
}

// visit searches below the node where the routers before d have the given sides.
func (e *exhaustive) visit(d int, sides uint64, weight0 int64, cost int32) {
	n := len(e.order)
	e.left -= float64(40 + 8*(n-d))
	if e.nodes++; e.nodes%(1<<16) == 0 && e.ctx.Err() != nil {
		e.left = -1
	}
	if e.left < 0 || e.best <= e.floor || !e.promising(d, weight0, e.best-e.step-cost) {
		return
	}
	if d == n {
		e.best, e.bestSides = cost, sides
		return
	}
	price, below := e.price[d], e.price[d+1]
	preferred := 0
	if price[1][d] < price[0][d] {
		preferred = 1
	}
	for _, side := range [2]int{preferred, preferred ^ 1} {
		// Of splits that mirror each other or swap twins, only the first in lexical order is tried.
		if side == 1 && d == 0 && e.twoWay || side == 0 && e.twin[d] >= e.first && sides>>e.twin[d]&1 == 1 {
			continue
		}
		channels := e.out[d]
		if side == 1 {
			channels = e.in[d]
		}
		copy(below[side][d+1:], price[side][d+1:])
		before, after := price[side^1][:n], below[side^1][:n]
		for j := d + 1; j < n; j++ {
			after[j] = before[j] + channels[j]
		}
		e.visit(d+1, sides|uint64(side)<<d, weight0+int64(e.weight[d])*int64(side^1), cost+price[side][d])
	}
}

// promising reports whether the routers from d on might balance the split for no more than spare.
func (e *exhaustive) promising(d int, weight0 int64, spare int32) bool {
	// All with endpoints start on side 1, and extra lists in rising order what side 0 would cost them more.
	var extra [mostSearched + 1]int32
	loaded := 0
	on0, on1 := e.price[d][0], e.price[d][1]
	for j := d; j < len(on0); j++ {
		if e.weight[j] == 0 {
			spare -= min(on0[j], on1[j])
			continue
		}
		spare -= on1[j]
		more, at := on0[j]-on1[j], loaded
		for ; at > 0 && extra[at-1] > more; at-- {
			extra[at] = extra[at-1]
		}
		extra[at] = more
		loaded++
	}
	t := &e.tails[d]
	for k, inner := range t.inner {
		if weight0+t.lightest[k] > e.window.high {
			break
		}
		if inner <= spare && weight0+t.heaviest[k] >= e.window.low {
			return true
		}
		spare -= extra[k]
	}
	return false
}
