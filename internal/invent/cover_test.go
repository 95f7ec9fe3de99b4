package invent

import (
	"slices"
	"testing"
)

func checkGroup(t *testing.T, g *table) {
	t.Helper()
	for i := range g.order * g.order * g.order {
		x, y, z := i%g.order, i/g.order%g.order, i/g.order/g.order
		if g.times(g.times(x, y), z) != g.times(x, g.times(y, z)) || g.times(g.inverse(x), x) != 0 || g.times(0, x) != x {
			t.Fatalf("a table of order %d is no group", g.order)
		}
	}
}

// Every group whose order is a power of 2 has a central involution, and so is a doubling.
func TestDoublingMakesEveryGroupOfAPowerOfTwo(t *testing.T) {
	random := &stream{5}
	groups := []*table{anyTower(1, random)}
	for _, kinds := range []int{1, 2, 5} { // the numbers of groups of orders 2, 4 and 8, OEIS A000001
		var doubled []*table
		seen := map[uint64]bool{}
		for _, g := range groups {
			c := newCayley(g, random).cocycles(nil, 64)
			for choice := range uint64(1) << c.count {
				extension := c.extension(choice)
				checkGroup(t, extension)
				if fingerprint, _ := extension.fingerprint(); !seen[fingerprint] {
					seen[fingerprint] = true
					doubled = append(doubled, extension)
				}
			}
		}
		if groups = doubled; len(groups) != kinds {
			t.Fatalf("order %d has %d groups, want %d", groups[0].order, len(groups), kinds)
		}
	}
}

// plainMeetings follows every path of a draft one by one.
func plainMeetings(d draft, weights []int16) (sum int64) {
	for v := range d.base() {
		lengths := map[[2]int][]int{}
		var follow func(vertex, x, back, length int)
		follow = func(vertex, x, back, length int) {
			for _, other := range lengths[[2]int{vertex, x}] {
				sum += int64(weights[max(length, other)-1])
			}
			lengths[[2]int{vertex, x}] = append(lengths[[2]int{vertex, x}], length)
			for i := vertex * d.degree; i < (vertex+1)*d.degree && length < len(weights); i++ {
				if i != back {
					follow(int(d.darts[i].to), d.group.times(x, d.voltage(i)), int(d.darts[i].mate), length+1)
				}
			}
		}
		follow(v, 0, none, 0)
	}
	return sum
}

func TestCoversHaveTheMeetingsAndDistancesOfTheirGraphs(t *testing.T) {
	random, simple := &stream{6}, 0
	for range 60 {
		g := anyTower([]int{4, 6, 8, 12, 16}[random.below(5)], random)
		if g == nil {
			continue
		}
		c := newCovers(randomDraft(g, 1+random.below(5), 3+random.below(3), random), random)
		p := Problem{Routers: 2 * c.routers(), Degree: c.degree}
		hops, weights, best := c.hops(), p.pathWeights(), podium{places: 4}
		c.search(c.meetings(hops, weights), &best, random)
		for _, found := range best.covers {
			d := found.draft()
			checkGroup(t, d.group)
			if want := plainMeetings(d, weights); found.weight != want {
				t.Fatalf("%+v: the meetings weigh %d, want %d", p, found.weight, want)
			}
			got := c.profile(hops, found.choice)
			if len(got) < 2 || got[0]-got[1] < int64(p.Routers*p.Degree) {
				continue
			}
			simple++
			built := d.lift().build()
			if free, want := checkGraph(t, built, p), plainProfile(built); free > 0 || !slices.Equal(got, want) {
				t.Fatalf("%+v has %d free ports and the profile %v, want %v", p, free, got, want)
			}
		}
	}
	if simple < 40 {
		t.Errorf("only %d covers were simple and connected", simple)
	}
}

func TestALiftIsAmongTheCoversOfItsHalf(t *testing.T) {
	random := &stream{7}
	for _, g := range productsOf(32) {
		whole := annealAnew(form{2, g}, 3, 100_000, random)
		if whole.lift == nil {
			continue
		}
		c := newCovers(draftOf(whole.lift).halved(random), random)
		hops, found := c.hops(), false
		for choice := range uint64(1) << c.bits {
			found = found || slices.Equal(c.profile(hops, choice), whole.profile)
		}
		if !found {
			t.Errorf("%+v: no cover has the profile %v", g, whole.profile)
		}
	}
}

func TestAHerdKeepsTheBestLiftOfEachGroup(t *testing.T) {
	of := func(kind uint64, sum, uses int64) bred {
		return bred{draft: draft{anyTower(1, nil), 1, make([]dart, 2)}, profile: profile{sum}, kind: kind, uses: uses}
	}
	var got []int64
	for _, b := range merged(leastSum, herd{of(1, 10, 0), of(2, 12, 0)}, herd{of(3, 11, 0), of(1, 20, 5), of(2, 9, 0)}) {
		got = append(got, b.profile.sum())
	}
	if want := []int64{9, 11, 10}; !slices.Equal(got, want) {
		t.Errorf("the sums are %v, want %v", got, want)
	}
}
