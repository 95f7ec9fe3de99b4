package floorplan

// zOrder lists the routers along a Z curve, which keeps near cells near. It is
// a radix sort on the cells' bits, a few of x and a few of y in each pass.
func (l lattice) zOrder() []int32 {
	const step = 5
	var spaced [1 << step]int // each number with a 0 between its bits
	for i := 1; i < len(spaced); i++ {
		spaced[i] = spaced[i>>1]<<2 | i&1
	}
	type placed struct {
		cell
		router int32
	}
	list, next := make([]placed, len(l.cells)), make([]placed, len(l.cells))
	for r, c := range l.cells {
		list[r] = placed{c, int32(r)}
	}
	for shift := 0; 1<<shift < max(l.width, l.height); shift += step {
		digit := func(p placed) int { return spaced[p.x>>shift&(1<<step-1)]<<1 | spaced[p.y>>shift&(1<<step-1)] }
		var starts [1<<(2*step) + 1]int32
		for _, p := range list {
			starts[digit(p)+1]++
		}
		for i := 1; i < len(starts); i++ {
			starts[i] += starts[i-1]
		}
		for _, p := range list {
			start := &starts[digit(p)]
			next[*start] = p
			*start++
		}
		list, next = next, list
	}
	order := make([]int32, len(list))
	for i, p := range list {
		order[i] = p.router
	}
	return order
}
