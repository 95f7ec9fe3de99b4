package study

import (
	"sync"

	"toposweep/internal/demand"
	"toposweep/internal/graph"
	"toposweep/internal/optimal"
	"toposweep/internal/routing"
	"toposweep/internal/work"
)

// OptimalLoad bounds the busiest channel's load under the best routing of a pattern.
// The adversary is the permutation that is worst for spec, which no other pattern depends on.
func (s *Study) OptimalLoad(spec routing.Spec, pattern demand.Pattern) (optimal.Bounds, error) {
	if !pattern.IsAdversary() {
		type key struct {
			name, digest string
			domain       int
		}
		return graph.Derived(s.Graph, key{pattern.Name(), pattern.Digest(), pattern.DomainOn(s.Graph)}, func() func() (optimal.Bounds, error) {
			return sync.OnceValues(func() (optimal.Bounds, error) { return s.measureOptimal(pattern) })
		})()
	}
	r, err := spec.New(s.Budget, s.Graph)
	if err != nil {
		return optimal.Bounds{}, err
	}
	attack, err := s.Attack(r, pattern)
	if err != nil {
		return optimal.Bounds{}, err
	}
	return s.measureOptimal(attack.Pattern)
}

func (s *Study) measureOptimal(pattern demand.Pattern) (optimal.Bounds, error) {
	if err := pattern.Check(s.Blueprint); err != nil {
		return optimal.Bounds{}, work.Decline("%v", err)
	}
	traffic, err := pattern.On(s.Budget, s.Graph)
	if err != nil || traffic.Offered == 0 {
		return optimal.Bounds{}, err
	}
	g, unit, err := inUnits(s.Graph)
	if err != nil {
		return optimal.Bounds{}, err
	}
	var worst optimal.Bounds
	for _, onRail := range traffic.OnRails(s.Graph) {
		bounds, err := optimal.Measure(s.Budget, g, onRail)
		if err != nil {
			return optimal.Bounds{}, err
		}
		worst = optimal.Bounds{Lower: max(worst.Lower, bounds.Lower/unit), Upper: max(worst.Upper, bounds.Upper/unit)}
	}
	return worst, nil
}
