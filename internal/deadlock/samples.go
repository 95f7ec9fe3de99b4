package deadlock

import (
	"cmp"
	"slices"

	"toposweep/internal/graph"
)

// refuteBySamples follows real routes where cycles are likely, until the bounds meet.
func (s *subject) refuteBySamples(b *bounds) {
	try := func(allowance float64, walk func(w *walker)) {
		if b.met() {
			return
		}
		lanes := s.openLanes(b) + 1
		record := func() *waits {
			w := s.walkerFor(lanes, allowance)
			walk(w)
			return w.waits
		}
		s.refuteFrom(b, record(), record)
	}
	if grid := s.g.Grid; grid != nil && !grid.Twisted && !s.traits.Searches {
		for _, axis := range ringsBySize(grid) {
			try(s.share(2), func(w *walker) { w.walkRound(axis) })
		}
		try(s.share(1000), func(w *walker) { w.walkBetween(square(grid), nil) })
	}
	if s.g.Groups != nil && !s.traits.Searches {
		try(s.share(100), func(w *walker) { w.walkBetween(s.gateways(), nil) })
	}
	if b.met() || s.traits.Searches && !s.Allows(100*s.aimOperations()) {
		return
	}
	order, far := s.rim()
	for count, allowance := 3, s.share(8); count <= 48; count, allowance = 4*count, s.share(1000) {
		if count > 3 && (float64(count)*s.aimOperations() > allowance || count > len(order)) {
			return
		}
		try(allowance, func(w *walker) { w.walkBetween(s.withEndpoints(order, s.g.Receivers, count), far) })
	}
}

// rim lists the routers by their distance from one where the longest routes end, and returns the sender that is farthest from it.
func (s *subject) rim() (order, far []int32) {
	_, order = s.g.HopsFrom(s.g.SendAt[0])
	_, order = s.g.Backward().HopsFrom(s.withEndpoints(order, s.g.Receivers, 0)[0])
	return order, s.withEndpoints(order, s.g.Senders, 0)
}

// withEndpoints returns the first few of some routers that have endpoints, or for 0 the last one.
func (s *subject) withEndpoints(routers, endpoints []int32, count int) []int32 {
	var found []int32
	for _, router := range routers {
		if endpoints[router] == 0 {
			continue
		}
		if count == 0 {
			found = found[:0]
		}
		found = append(found, router)
		if len(found) == count {
			break
		}
	}
	if found == nil {
		return []int32{s.g.ReceiveAt[0]}
	}
	return found
}

// walkBetween follows the routes among some routers, and to them from further ones.
func (w *walker) walkBetween(routers, further []int32) {
	having := func(list, endpoints []int32) []int32 {
		return slices.DeleteFunc(slices.Clone(list), func(r int32) bool { return endpoints[r] == 0 })
	}
	var vias []int32
	for _, router := range routers {
		if detour := w.traits.Detour; detour != nil && detour.GroupSize > 0 {
			router -= router % detour.GroupSize
		}
		if _, ok := slices.BinarySearch(w.vias(), router); ok && !slices.Contains(vias, router) {
			vias = append(vias, router)
		}
	}
	sources := having(slices.Concat(routers, further), w.g.Senders)
	for _, via := range vias {
		w.walkToVia(sources, via)
	}
	if len(vias) > 0 {
		sources = having(routers, w.g.Senders)
	}
	for _, destination := range having(routers, w.g.Receivers) {
		w.walkTo(sources, destination)
	}
}

// walkRound follows the routes of two hops all the way round one ring of a grid.
func (w *walker) walkRound(axis int) {
	size, step := int32(w.g.Grid.Axes[axis].Size), stride(w.g.Grid, axis)
	for x := range size {
		w.walkTo([]int32{x * step}, (x+2)%size*step)
	}
}

// ringsBySize lists the axes that wrap round, the shortest first, and each size once.
func ringsBySize(grid *graph.Grid) []int {
	var axes []int
	for index, a := range grid.Axes {
		if a.Size > 2 && (a.Kind == graph.Ring || a.Kind == graph.OneWayRing) {
			axes = append(axes, index)
		}
	}
	slices.SortStableFunc(axes, func(a, b int) int { return cmp.Compare(grid.Axes[a].Size, grid.Axes[b].Size) })
	return slices.CompactFunc(axes, func(a, b int) bool { return grid.Axes[a] == grid.Axes[b] })
}

// square returns the routers at a grid's corner that differ by a step along its first two axes.
func square(grid *graph.Grid) []int32 {
	routers := []int32{0}
	for index, a := range grid.Axes {
		if a.Size > 1 && len(routers) < 4 {
			for _, router := range routers {
				routers = append(routers, router+stride(grid, index))
			}
		}
	}
	return routers
}

// gateways returns, of a few groups, the first router and the ends of a link to each
// other. The groups lie far apart, so that those are different routers.
func (s *subject) gateways() []int32 {
	size, count := int32(s.g.Groups.Size), int32(s.g.Groups.Count)
	groups := []int32{0, count / 3, count / 2, 2 * count / 3}
	var routers []int32
	for _, group := range groups {
		routers = append(routers, group*size)
		for _, other := range groups {
			for router := group * size; other != group && router < (group+1)*size; router++ {
				if channel, _ := s.g.Between(router, other*size); channel < s.g.Offsets[router+1] && s.g.Targets[channel]/size == other {
					routers = append(routers, router, s.g.Targets[channel])
					break
				}
			}
		}
	}
	slices.Sort(routers)
	return slices.Compact(routers)
}
