package invent

import (
	"cmp"
	"slices"
)

// entrant is a way to make graphs, with the best that it has made.
type entrant struct {
	form form
	// class gathers entrants whose runs need about equally long.
	class int
	// start makes the graph to anneal, or nil. It is nil itself for a random lift.
	start   func(random *stream) *lift
	records [leagues]record
}

type record struct {
	// specimen has all the routers. origin is the lift that it is, or was grown from.
	specimen
	origin  *lift
	climate climate
	// repeats counts the runs from scratch that ended just as well. After a few, the form has nothing better.
	repeats int
}

// The classes beside those of the exact lifts, which go by their bases.
const (
	grownClass = -1 - iota
	planeClass
)

// enter lists the lifts of all the routers, those of slightly fewer, and the polarity graphs.
func (r *liftRace) enter() {
	const perBase, mostBases, mostGrown, perGrownBase, mostGrownBase = 12, 14, 32, 2, 16
	n := r.Routers
	add := func(class int, forms ...form) {
		for _, f := range forms {
			r.entrants = append(r.entrants, &entrant{form: f, class: class})
		}
	}
	bases := slices.DeleteFunc(divisors(n), func(base int) bool { return base > mostBase })
	// Entrants run in this order at first, and a few base vertices are most often the best.
	const squareOfBest = 12
	slices.SortStableFunc(bases, func(a, b int) int { return cmp.Compare(max(a, squareOfBest/a), max(b, squareOfBest/b)) })
	for _, base := range bases[:min(len(bases), mostBases)] {
		forms := formsOn(n, base, r.Degree)
		add(base, forms[:min(len(forms), perBase)]...)
		if len(forms) > perBase {
			add(base, form{base, cyclic(n / base)})
		}
	}
	if n <= mostUnaided {
		add(n, form{n, trivial})
	}
	if n > mostMeasured {
		return
	}
	for routers, exact := n-1, len(r.entrants); routers >= r.leastCore() && len(r.entrants) < exact+mostGrown; routers-- {
		for base := 2; base <= mostGrownBase; base++ {
			if routers%base == 0 {
				forms := formsOn(routers, base, r.Degree)
				add(grownClass, forms[:min(len(forms), perGrownBase)]...)
			}
		}
	}
	for _, q := range planeOrders(r.Problem) {
		start := func(random *stream) *lift { return fromPlane(r.Problem, q, random) }
		r.entrants = append(r.entrants, &entrant{form: form{n, trivial}, class: planeClass, start: start})
	}
	if n <= mostPolished {
		r.polisher = &entrant{form: form{n, trivial}}
	}
}

// towerBases lists the bases that leave a group small enough for a table. Breeding can make every group whose order is a power of two, and does it better.
func (r *liftRace) towerBases() []int {
	const leastOrder, mostTowerBase = 8, 16
	return slices.DeleteFunc(divisors(r.Routers), func(base int) bool {
		order := r.Routers / base
		isBred := r.mayBreed(base) && order&(order-1) == 0
		return isBred || base > mostTowerBase || order < leastOrder || order > mostTabled || !mayLift(base, order, r.Degree)
	})
}

// enterTower enters a random group that is new to the race and not abelian, or returns nil.
func (r *liftRace) enterTower(base int) *entrant {
	// The tables of one order take at most 32 MB.
	const draws, mostProducts = 6, 1 << 24
	order := r.Routers / base
	if r.towers[order] == nil {
		r.towers[order] = map[uint64]bool{}
	}
	known := r.towers[order]
	for draw := 0; draw < draws && len(known)*order*order < mostProducts; draw++ {
		t := anyTower(order, r.random)
		if t == nil {
			continue
		}
		if fingerprint, commuting := t.fingerprint(); commuting < order*order && !known[fingerprint] {
			known[fingerprint] = true
			g, _ := t.asGroup()
			e := &entrant{form: form{base, g}, class: base}
			r.entrants = append(r.entrants, e)
			return e
		}
	}
	return nil
}
