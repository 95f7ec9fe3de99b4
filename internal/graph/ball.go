package graph

// Ball searches outward from one router at a time, and takes time only for what it reaches.
type Ball struct {
	g     *Graph
	seen  []bool
	queue []int32
}

// NewBall returns a search for one goroutine.
func NewBall(g *Graph) *Ball {
	return &Ball{g: g, seen: make([]bool, g.Routers())}
}

// Grow returns the routers round the centre, level by level until enough says
// to stop, and where the last level starts. They are valid until the next search.
func (b *Ball) Grow(centre int32, enough func(hops int, level []int32) bool) (routers []int32, last int) {
	queue := append(b.queue[:0], centre)
	b.seen[centre] = true
	for hops := 0; last < len(queue) && !enough(hops, queue[last:]); hops++ {
		level := queue[last:]
		last = len(queue)
		for _, r := range level {
			for _, next := range b.g.Neighbours(r) {
				if !b.seen[next] {
					b.seen[next] = true
					queue = append(queue, next)
				}
			}
		}
	}
	for _, r := range queue {
		b.seen[r] = false
	}
	b.queue = queue
	return queue, last
}

// Within returns the routers up to so many hops from the centre, the nearer first.
func (b *Ball) Within(centre int32, radius int) []int32 {
	routers, _ := b.Grow(centre, func(hops int, _ []int32) bool { return hops == radius })
	return routers
}
