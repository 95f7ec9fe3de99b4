// A double cover of a graph has two routers for each router, and two links for each link, which run side by side or cross over.
// The covers of a lift that are lifts too, by a group of twice the order, are a vector space: a word of bits, called a choice,
// picks a cocycle (cocycle.go) and the new bit of each voltage.
//
// Distances are short where few paths meet. Two paths with the same ends still meet in a cover if they cross over an even number
// of times in all. That is a linear function of the choice, so one Walsh-Hadamard transform counts the meetings in hundreds of covers.

package invent

import (
	"cmp"
	"math/bits"
	"slices"
)

// covers is all the ways to double a draft.
type covers struct {
	draft
	cocycles cocycles
	// bits is the length of a choice. The cocycles have the lowest, and linkBit has each link's at the lesser of its darts.
	bits    int
	linkBit []uint64
}

func newCovers(d draft, random *stream) *covers {
	var links, involutions []int
	for i, own := range d.darts {
		if int(own.mate) >= i {
			links = append(links, i)
		}
		if int(own.mate) == i {
			involutions = append(involutions, d.voltage(i))
		}
	}
	c := &covers{draft: d, linkBit: make([]uint64, len(d.darts))}
	c.cocycles = newCayley(d.group, random).cocycles(involutions, 64-len(links))
	c.bits = c.cocycles.count
	for _, at := range random.shuffled(len(links)) {
		c.linkBit[links[at]] = 1 << c.bits
		c.bits++
	}
	return c
}

func (c *covers) doubled(choice uint64) draft {
	d := draft{c.cocycles.extension(choice), c.degree, make([]dart, len(c.darts))}
	for i, bit := range c.linkBit {
		if bit != 0 {
			d.join(int32(i), c.darts[i].mate, 2*c.voltage(i)+parity(bit&choice))
		}
	}
	return d
}

// path ends at a router, where it arrives by a port. It crosses over in the covers whose choice has an odd number of its bits.
type path struct {
	crossings uint64
	end       int32
	arrival   int16
	// weight is what it counts for to meet a path that is no longer.
	weight int16
}

// hops lists the paths of one link, by router and port.
func (c *covers) hops() []path {
	values, order := c.cocycles.values(), c.group.order
	hops := make([]path, c.routers()*c.degree)
	for i, own := range c.darts {
		voltage, crossings := c.voltage(i), c.linkBit[i]
		if crossings == 0 {
			// The inverse of (x, a) has the bit a + c(x, 1/x).
			crossings = c.linkBit[own.mate] ^ values[voltage*order+c.voltage(int(own.mate))]
		}
		v, port := i/c.degree, i%c.degree
		for x := range order {
			end := int(own.to)*order + c.group.times(x, voltage)
			hops[(v*order+x)*c.degree+port] = path{crossings ^ values[voltage*order+x], int32(end), int16(int(own.mate) % c.degree), 0}
		}
	}
	return hops
}

// profile is that of a cover, or nil if it is in pieces. Its router 2r + a lies over router r.
func (c *covers) profile(hops []path, choice uint64) (p profile) {
	routers := 2 * c.routers()
	far := make([]int32, len(hops))
	for i, hop := range hops {
		far[i] = 2*hop.end + int32(parity(hop.crossings&choice))
	}
	// reached has a bit for each source.
	reached, before := make([]uint16, routers), make([]uint16, routers)
	for v := range c.base() {
		reached[2*v*c.group.order] = 1 << v
	}
	for left := (routers - 1) * c.base(); left > 0; {
		p = append(p, int64(left*2*c.group.order))
		copy(before, reached)
		found := 0
		for r := range c.routers() {
			var even, odd uint16
			for _, other := range far[r*c.degree:][:c.degree] {
				even |= before[other]
				odd |= before[other^1]
			}
			reached[2*r] |= even
			reached[2*r+1] |= odd
			found += bits.OnesCount16(even&^before[2*r]) + bits.OnesCount16(odd&^before[2*r+1])
		}
		if found == 0 {
			return nil
		}
		left -= found
	}
	return p
}

// pathWeights gives the weight of a path of each length from 1 on. A meeting within so many hops loses a router if no third
// path reaches it, which has about the chance e^(-paths/routers).
func (p Problem) pathWeights() (weights []int16) {
	const mostCrowding, unit = 3.3, 1000
	for within, last := 1+p.Degree, p.Degree; float64(within) < mostCrowding*float64(p.Routers); within += last {
		growth := 1 + float64(within)/float64(16*p.Routers)
		for range 4 {
			growth *= growth
		}
		weights = append(weights, 0)
		for length := range weights {
			weights[length] += int16(unit / growth)
		}
		last *= p.Degree - 1
	}
	return weights
}

// meetings follows all paths that never turn back, from one router of each base vertex. It groups those with the same ends, the shorter first.
func (c *covers) meetings(hops []path, weights []int16) (groups [][]path) {
	var paths []path
	for v := range c.base() {
		paths = append(paths[:0], path{end: int32(v * c.group.order), arrival: none})
		extended := 0
		for _, weight := range weights {
			longest := paths[extended:]
			extended = len(paths)
			for _, p := range longest {
				for port, hop := range hops[int(p.end)*c.degree:][:c.degree] {
					if int16(port) != p.arrival {
						paths = append(paths, path{p.crossings ^ hop.crossings, hop.end, hop.arrival, weight})
					}
				}
			}
		}
		groups = appendByEnd(groups, paths, c.routers())
	}
	return groups
}

// appendByEnd is a counting sort. It leaves out a path that meets no other.
func appendByEnd(groups [][]path, paths []path, routers int) [][]path {
	next, sorted := make([]int32, routers+1), make([]path, len(paths))
	for _, p := range paths {
		next[p.end+1]++
	}
	for r := range routers {
		next[r+1] += next[r]
		if group := sorted[next[r]:next[r+1]]; len(group) > 1 {
			groups = append(groups, group)
		}
	}
	for _, p := range paths {
		sorted[next[p.end]] = p
		next[p.end]++
	}
	return groups
}

// cover is one of some covers, with the weight of its meetings.
type cover struct {
	of     *covers
	choice uint64
	weight int64
}

func (c cover) draft() draft { return c.of.doubled(c.choice) }

// podium keeps so many covers of the least weights. Two of one weight are taken to be the same graph.
type podium struct {
	places int
	covers []cover
}

func (p *podium) add(c cover) {
	if len(p.covers) == p.places && c.weight >= p.covers[p.places-1].weight {
		return
	}
	at, known := slices.BinarySearchFunc(p.covers, c, func(a, b cover) int { return cmp.Compare(a.weight, b.weight) })
	if !known {
		p.covers = slices.Insert(p.covers[:min(len(p.covers), p.places-1)], at, c)
	}
}

// search slides a window over the bits of a choice, and each time sets those in it as well as they can be. It returns its operations.
func (c *covers) search(groups [][]path, best *podium, random *stream) (spent int64) {
	const mostWidth, sweeps = 9, 2
	width := min(mostWidth, c.bits)
	size := 1 << width
	// A path's key has its crossings within the window, and above them whether it crosses under the present choice.
	byKey := make([]int64, 2*size)
	var keys []int
	choice, shift := random.next(), 0
	for range max(1, sweeps*(c.bits-1)/width) {
		clear(byKey)
		for _, group := range groups {
			keys = keys[:0]
			for _, p := range group {
				key := int(p.crossings>>shift|p.crossings<<(c.bits-shift))&(size-1) | parity(p.crossings&choice)<<width
				for _, other := range keys {
					byKey[key^other] += int64(p.weight)
				}
				keys = append(keys, key)
			}
			spent += int64(len(group) * (len(group) + 12) / 3)
		}
		// After the transform, entry 0 is all meetings, and entry size + flips is those that stay less those that part.
		hadamard(byKey)
		least := cover{weight: unlimited}
		for flips, balance := range byKey[size:] {
			flipped := cover{c, choice ^ uint64(flips)<<shift ^ uint64(flips)>>(c.bits-shift), (byKey[0] + balance) / 2}
			best.add(flipped)
			if flipped.weight < least.weight {
				least = flipped
			}
		}
		choice = least.choice
		shift = (shift + width - random.below(width/2+1)) % c.bits
		spent += int64(size * width)
	}
	return spent
}

func hadamard(values []int64) {
	for half := 1; half < len(values); half *= 2 {
		for block := values; len(block) > 0; block = block[2*half:] {
			low, high := block[:half], block[half:][:half]
			for i, a := range low {
				low[i], high[i] = a+high[i], a-high[i]
			}
		}
	}
}
