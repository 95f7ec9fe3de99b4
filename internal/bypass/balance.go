// A gap in the middle of a row carries that row's whole flow, and shortest
// bypasses would pile several such flows on the channels beside a dead router.
// So each of those gaps has two bypasses, for half of its flow each, which are
// laid one after another at a toll that rises steeply with a channel's load.

package bypass

const (
	// spareHops is how much longer than the shortest a balanced bypass may be.
	spareHops = 2
	// balancingPasses is how often each bypass is laid. A later pass sees where all others lie.
	balancingPasses = 2
)

// port is the channel that leaves a router in a heading.
type port struct {
	router int32
	along  Heading
}

// balancer estimates loads under uniform traffic, as shares of the intact grid's busiest channel's.
type balancer struct {
	Grid
	peak  float64
	added map[port]float64
}

// balance returns the two bypasses of each gap that traffic passes straight through.
func (b *builder) balance() map[Ends][][]Step {
	loads := balancer{Grid: b.Grid, added: map[port]float64{}}
	for _, a := range b.Grid {
		loads.peak = max(loads.peak, a.uniformLoad(a.Size/2))
	}
	laid := map[Ends][][]Step{}
	for range balancingPasses {
		for _, gap := range b.Gaps {
			through := gap.First == gap.Last && b.Open(gap.From, gap.First.Reverse()) && b.Open(gap.To, gap.Last)
			if !through || b.spent > maxSpent {
				continue
			}
			if laid[gap.Ends] == nil {
				laid[gap.Ends] = make([][]Step, 2)
			}
			b.lay(&loads, gap.Ends, laid[gap.Ends])
		}
	}
	return laid
}

// lay replaces each of a gap's paths by the cheapest.
func (b *builder) lay(loads *balancer, gap Ends, paths [][]Step) {
	flow := loads.intact(port{gap.From, gap.First}) / float64(len(paths))
	toll := func(router int32, along Heading) float64 {
		load := loads.intact(port{router, along}) + loads.added[port{router, along}]
		return strain(load+flow) - strain(load)
	}
	for i := range paths {
		loads.add(paths[i], -flow)
		paths[i] = b.find(request{Ends: gap, maxHops: int32(len(b.shortest[gap]) + spareHops), toll: toll})
		if paths[i] == nil {
			paths[i] = b.shortest[gap]
		}
		loads.add(paths[i], flow)
	}
}

// strain is a load's eighth power, so that the busiest channels decide.
func strain(load float64) float64 {
	square := load * load
	fourth := square * square
	return float64(fourth * fourth)
}

func (l *balancer) add(path []Step, flow float64) {
	for _, step := range path {
		l.added[port{step.From, step.Along}] += flow
	}
}

func (l *balancer) intact(p port) float64 {
	a := l.Grid[p.along.Axis()]
	below := a.Coordinate(p.router) + oneIf(p.along.Sign() > 0)
	return a.uniformLoad(below) / l.peak
}

// uniformLoad is about that of a link with so many of its row's routers below it.
func (a Axis) uniformLoad(below int32) float64 {
	if a.Ring {
		return float64(a.Size) / 8
	}
	return float64(below) * float64(a.Size-below) / float64(a.Size)
}
