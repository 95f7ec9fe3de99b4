package picture

// A network of no known kind is drawn so that distances on the page are close to
// distances in hops. The sum of the squared relative errors, the stress, is lowered by
// moving one pair of routers at a time, in ever smaller steps (Zheng, Pawar and
// Goodman, "Graph Drawing by Stochastic Gradient Descent", 2018).

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"toposweep/internal/graph"
)

// pair is two routers, and how far apart they should be drawn.
type pair struct {
	a, b int32
	hops float64
}

// flatStress is the most stress for each pair at which a network still looks like itself in a plane.
// Meshes and honeycombs are well below it, and random networks above.
const flatStress = 0.135

// byDistance lays out any network. One that fits no plane goes on a circle, in the order that the attempt suggests.
func byDistance(g *graph.Graph) *layout {
	plain := twoWay(g)
	random := rand.New(rand.NewPCG(1, 1))
	pairs := pairsOf(plain, random)
	at := descend(g.Routers(), pairs, random)
	if stress(at, pairs) > flatStress || isTooDense(len(at), pairs) {
		low, high := bounds(at)
		angle := func(r int32) float64 {
			outwards := at[r].minus(low.towards(high, 0.5))
			return math.Atan2(outwards.y, outwards.x)
		}
		order := allRouters(g)
		slices.SortStableFunc(order, func(a, b int32) int { return cmp.Compare(angle(a), angle(b)) })
		return onCircle(order)
	}
	straighten(at, plain)
	low, high := bounds(at)
	spacing := 0.6 * min(1, math.Sqrt((high.x-low.x+1)*(high.y-low.y+1)/float64(len(at))))
	separate(at, spacing)
	return &layout{at: at, spacing: spacing, dotShare: largeDots, legendLine: "Routers that are few hops apart are drawn close together."}
}

// isTooDense reports whether there are far more routers than fit, a link apart, into a square as wide as the network's diameter.
func isTooDense(routers int, pairs []pair) bool {
	const mostInUnitSquare = 4
	diameter := 1.0
	for _, p := range pairs {
		diameter = max(diameter, p.hops)
	}
	return float64(routers) > mostInUnitSquare*diameter*diameter
}

// pairsOf lists all pairs of a small network. Of a large one it lists the links, and every router with each of a sample.
// Routers with no path between them count as a little further apart than any that have one.
func pairsOf(plain *graph.Graph, random *rand.Rand) []pair {
	const mostPairs = 500_000
	var pairs []pair
	plain.EachLink(func(_, a, b int32) { pairs = append(pairs, pair{a, b, 1}) })
	n, longest := plain.Routers(), 1
	for _, source := range random.Perm(n)[:min(n, mostPairs/n)] {
		for r, hops := range hopsFrom(plain, int32(source)) {
			if hops > 1 || hops == unreached {
				pairs = append(pairs, pair{int32(source), int32(r), float64(hops)})
			}
			longest = max(longest, hops)
		}
	}
	for i := range pairs {
		if pairs[i].hops == unreached {
			pairs[i].hops = float64(longest + 1)
		}
	}
	return pairs
}

func descend(routers int, pairs []pair, random *rand.Rand) []point {
	const rounds, lastStep = 30, 0.02
	at := make([]point, routers)
	for r := range at {
		at[r] = point{random.Float64(), random.Float64()}
	}
	firstStep := 1.0
	for _, p := range pairs {
		firstStep = max(firstStep, p.hops*p.hops)
	}
	for round := range rounds {
		step := firstStep * math.Pow(lastStep/firstStep, float64(round)/(rounds-1))
		random.Shuffle(len(pairs), func(i, j int) { pairs[i], pairs[j] = pairs[j], pairs[i] })
		for _, p := range pairs {
			apart := at[p.a].minus(at[p.b])
			excess := apart.minus(apart.unit().times(p.hops))
			move := excess.times(min(1, step/(p.hops*p.hops)) / 2)
			at[p.a], at[p.b] = at[p.a].minus(move), at[p.b].plus(move)
		}
	}
	return at
}

func stress(at []point, pairs []pair) float64 {
	sum := 0.0
	for _, p := range pairs {
		miss := at[p.a].distance(at[p.b])/p.hops - 1
		sum += miss * miss
	}
	return sum / float64(max(1, len(pairs)))
}

// straighten turns the drawing so that its links are as level and upright as they can be, and it is no taller than wide.
func straighten(at []point, plain *graph.Graph) {
	// Four times an angle is the same for all four directions of a grid.
	var sum point
	plain.EachLink(func(_, a, b int32) {
		sin, cos := math.Sincos(4 * math.Atan2(at[b].y-at[a].y, at[b].x-at[a].x))
		sum = sum.plus(point{cos, sin})
	})
	sin, cos := math.Sincos(-math.Atan2(sum.y, sum.x) / 4)
	for r, p := range at {
		at[r] = point{p.x*cos - p.y*sin, p.x*sin + p.y*cos}
	}
	if low, high := bounds(at); high.y-low.y > high.x-low.x {
		for r, p := range at {
			at[r] = point{p.y, p.x}
		}
	}
}

// separate moves each router that is too close to an earlier one along a spiral, to the first place that is not.
func separate(at []point, spacing float64) {
	// Each router has a spiral of its own, which widens so that it soon gets out of a large crowd.
	const goldenTurn, widening = 0.381966, 1.03
	cells := map[[2]int][]point{}
	cellOf := func(p point) [2]int { return [2]int{int(math.Floor(p.x / spacing)), int(math.Floor(p.y / spacing))} }
	isCrowded := func(p point) bool {
		cell := cellOf(p)
		for i := range 9 {
			near := cells[[2]int{cell[0] + i%3 - 1, cell[1] + i/3 - 1}]
			if slices.ContainsFunc(near, func(q point) bool { return p.distance(q) < spacing }) {
				return true
			}
		}
		return false
	}
	for r, wanted := range at {
		for try := 1.0; isCrowded(at[r]); try = math.Ceil(widening * try) {
			at[r] = wanted.plus(onDial(0.2*spacing*math.Sqrt(try), goldenTurn*try+math.Sqrt2*float64(r)))
		}
		cells[cellOf(at[r])] = append(cells[cellOf(at[r])], at[r])
	}
}
