package bisection

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/mat"

	"toposweep/internal/graph"
	"toposweep/internal/graph/graphtest"
	"toposweep/internal/work"
)

// plainEigenvalue solves Lx = λWx as a dense matrix.
func plainEigenvalue(t *testing.T, g *graph.Graph, mass []float64) float64 {
	t.Helper()
	matrix := mat.NewSymDense(g.Routers(), nil)
	g.EachLink(func(_, from, to int32) {
		a, b := int(from), int(to)
		matrix.SetSym(a, a, matrix.At(a, a)+1/mass[a])
		matrix.SetSym(b, b, matrix.At(b, b)+1/mass[b])
		matrix.SetSym(a, b, matrix.At(a, b)-1/math.Sqrt(mass[a]*mass[b]))
	})
	var eigen mat.EigenSym
	if !eigen.Factorize(matrix, false) {
		t.Fatal("no eigenvalues")
	}
	return eigen.Values(nil)[1]
}

func TestLanczosBracketsTheEigenvalueAtEveryStep(t *testing.T) {
	// With one link lost, a lone eigenvalue hides just under a much repeated one, and a small residual misleads.
	graphs := []*graph.Graph{build(t, "complete:n=150,fail=0.0001"), build(t, "slimfly:q=9,fail=0.001"), build(t, "hypercube:dim=6")}
	for seed := range uint64(12) {
		graphs = append(graphs, graphtest.Random(seed, 90, 100<<(seed%3), graphtest.Options{Connected: true, Uneven: seed%2 == 0}))
	}
	for i, g := range graphs {
		l := newLanczos(work.Alone(work.Normal), g)
		want, floor, ritz := plainEigenvalue(t, g, l.mass), 0.0, 0.0
		for step := 0; step < 250 && floor < 0.999*want; step++ {
			if err := l.step(); err != nil {
				t.Fatal(err)
			}
			if floor, ritz = l.bracket(); floor > want || ritz < min(want, l.shift)*(1-1e-9) {
				t.Fatalf("graph %d, step %d: %v is not between %v and %v", i, step, want, floor, ritz)
			}
		}
		if floor < 0.999*want {
			t.Errorf("graph %d: reached only %v of %v", i, floor, want)
		}
	}
}
