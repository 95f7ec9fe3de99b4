package bisection

import (
	"math"

	"toposweep/internal/graph"
	"toposweep/internal/work"
)

// The spectral bound: with L the Laplacian and W the routers' endpoints, a cut
// between a and b of N endpoints has at least λ·ab/N links, where λ is the
// second eigenvalue of Lx = λWx. A router without endpoints is given a little
// weight, which can only lower λ.
//
// The Lanczos iteration approaches λ from above, and a small residual shows only
// that some eigenvalue is near, not that none lies lower. So the margin taken off
// is that of van Dorsselaer, Hochstenbach and van der Vorst (2000). Step k's
// vector is p_k(A) times the start and has length 1, so an eigenvalue t whose
// vector has the share γ in the start obeys γ²·Σp_k(t)² ≤ 1. Below the lowest Ritz
// value that sum only grows. Once it passes 1/γ² for the least γ that a random
// start is likely to have, no eigenvalue is left below.
//
// Products are rounded by float64() so that no processor fuses them.

const (
	// missChance is the chance that the start vector hides an eigenvalue.
	missChance = 1e-7
	// Iteration ends when the margin is this share of the eigenvalue.
	closeEnough = 2e-3
	// blockWork is about the channels and routers that one core takes at a time.
	blockWork = 1 << 17
)

func (in *interval) boundBySpectrum() {
	if in.g.OneWay || in.g.Bisection != nil {
		return
	}
	limit := int(in.allowance(min(200*in.sweep(), 8e8), 0.5) / in.sweep())
	if limit < 8 {
		return
	}
	l := newLanczos(in.b, in.g)
	// So many steps lift the polynomial to the threshold at the share (reach/steps)² of the spectrum below it.
	reach := math.Ceil(math.Log(l.threshold) / 4)
	floor := 0.0
	for steps := 1; steps <= limit && l.step() == nil; steps++ {
		exhausted := l.beta[steps-1] == 0
		if steps%8 != 0 && steps < limit && !exhausted {
			continue
		}
		var ritz float64
		floor, ritz = l.bracket()
		best := in.whole(ritz * in.crossing())
		hopeless := ritz*float64(limit*limit) < l.shift*reach*reach
		settled := in.whole(floor*in.crossing()) == best || best < in.Upper && floor > ritz*(1-closeEnough)
		if exhausted || hopeless || settled || best <= in.Lower {
			break
		}
	}
	in.prove(floor*in.crossing(), bySpectrum)
}

// lanczos iterates on W⁻¹L, which is symmetric in the inner product that W
// weighs. The constant vector's eigenvalue is moved from 0 to shift, the mean of the others.
type lanczos struct {
	b                       work.Budget
	g                       *graph.Graph
	mass                    []float64
	totalMass, shift        float64
	previous, current, next []float64
	// threshold is 1/γ² for the least likely γ.
	threshold float64
	// mean is current's weighted mean.
	mean float64
	// alpha and beta are the diagonal of the tridiagonal matrix, and what follows each entry.
	alpha, beta []float64
	// Block i holds the routers from blocks[i], and sums[i] is its part of a sum.
	blocks []int32
	sums   []float64
}

func newLanczos(b work.Budget, g *graph.Graph) *lanczos {
	n := g.Routers()
	l := &lanczos{
		b: b, g: g, mass: make([]float64, n), blocks: []int32{0}, threshold: float64(n) / (missChance * missChance),
		previous: make([]float64, n), current: make([]float64, n), next: make([]float64, n),
	}
	light := float64(g.Endpoints()) / float64(16*n)
	random, pending := b.Random("spectrum", 0), 0
	for r := range int32(n) {
		degree := len(g.Neighbours(r))
		l.mass[r] = max(float64(g.Senders[r]), light)
		l.totalMass += l.mass[r]
		l.shift += float64(degree) / l.mass[r] / float64(n-1)
		l.next[r] = (float64(random.Float64()) - 0.5) / math.Sqrt(l.mass[r])
		if pending += degree + 4; pending >= blockWork || int(r) == n-1 {
			l.blocks, pending = append(l.blocks, r+1), 0
		}
	}
	l.sums = make([]float64, len(l.blocks)-1)
	l.advance(0)
	return l
}

// step adds a row to the tridiagonal matrix.
func (l *lanczos) step() error {
	if err := work.For(l.b, len(l.sums), l.multiply); err != nil {
		return err
	}
	alpha := 0.0
	for _, sum := range l.sums {
		alpha += sum
	}
	l.alpha, l.beta = append(l.alpha, alpha), append(l.beta, l.advance(alpha))
	return nil
}

// multiply sets one block of next to the matrix times current, less previous's part.
func (l *lanczos) multiply(block int) {
	x, lift, beta, dot := l.current, float64(l.shift*l.mean), 0.0, 0.0
	if len(l.beta) > 0 {
		beta = l.beta[len(l.beta)-1]
	}
	for r := l.blocks[block]; r < l.blocks[block+1]; r++ {
		row := l.g.Neighbours(r)
		own := float64(float64(len(row)) * x[r])
		var even, odd float64
		for ; len(row) >= 4; row = row[4:] {
			even += x[row[0]] + x[row[1]]
			odd += x[row[2]] + x[row[3]]
		}
		for _, u := range row {
			even += x[u]
		}
		y := (own-even-odd)/l.mass[r] + lift - float64(beta*l.previous[r])
		l.next[r] = y
		dot += float64(y * x[r] * l.mass[r])
	}
	l.sums[block] = dot
}

// advance takes current's part out of next, makes that the new current with length 1, and returns its length before.
func (l *lanczos) advance(alpha float64) float64 {
	var squares, sum float64
	for r, y := range l.next {
		y -= float64(alpha * l.current[r])
		weighted := float64(y * l.mass[r])
		l.next[r], sum, squares = y, sum+weighted, squares+float64(weighted*y)
	}
	length := math.Sqrt(squares)
	if length > 0 {
		scale := 1 / length
		for r := range l.next {
			l.next[r] *= scale
		}
		l.mean = sum * scale / l.totalMass
	}
	l.previous, l.current, l.next = l.current, l.next, l.previous
	return length
}

// bracket returns the bounds on λ so far.
func (l *lanczos) bracket() (floor, ritz float64) {
	return max(l.below(l.threshold)-float64(1e-12*l.shift), 0), l.below(math.Inf(1))
}

// below returns the highest t under every Ritz value at which Σp_k(t)² passes
// the threshold. An infinite threshold gives the lowest Ritz value itself.
func (l *lanczos) below(threshold float64) float64 {
	low, high := 0.0, 2*l.shift
	for range 44 {
		if t := (low + high) / 2; l.excludes(t, threshold) {
			low = t
		} else {
			high = t
		}
	}
	return low
}

// excludes factors the tridiagonal matrix less t. All pivots are positive
// exactly when t is under every Ritz value, and pivot/beta is |p_k(t)/p_k-1(t)|.
func (l *lanczos) excludes(t, threshold float64) bool {
	carried, p, sum := 0.0, 1.0, 1.0
	for k, alpha := range l.alpha {
		pivot := alpha - t - carried
		if pivot <= 0 {
			return false
		}
		carried = l.beta[k] * l.beta[k] / pivot
		if sum < threshold {
			p *= pivot / l.beta[k]
			sum += float64(p * p)
		}
	}
	return sum >= threshold || math.IsInf(threshold, 1)
}
