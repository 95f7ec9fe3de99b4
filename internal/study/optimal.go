package study

import (
	"fmt"
	"sync"

	"toposweep/internal/demand"
	"toposweep/internal/graph"
	"toposweep/internal/optimal"
	"toposweep/internal/protocol"
	"toposweep/internal/routing"
	"toposweep/internal/work"
)

// OptimalLoad bounds the busiest channel's load under the best routing of a pattern.
// The adversary is the permutation that is worst for spec, which no other pattern depends on.
func (s *Study) OptimalLoad(spec routing.Spec, pattern demand.Pattern, messages protocol.Messages) (optimal.Bounds, error) {
	if !pattern.IsAdversary() {
		type key struct {
			name, digest, messages string
			domain                 int
		}
		return graph.Derived(s.Graph, key{pattern.Name(), pattern.Digest(), fmt.Sprint(messages), pattern.DomainOn(s.Graph)}, func() func() (optimal.Bounds, error) {
			return sync.OnceValues(func() (optimal.Bounds, error) { return s.measureOptimal(pattern, messages) })
		})()
	}
	r, err := spec.New(s.Budget, s.Graph)
	if err != nil {
		return optimal.Bounds{}, err
	}
	attack, err := s.Attack(r, pattern, len(messages))
	if err != nil {
		return optimal.Bounds{}, err
	}
	return s.measureOptimal(attack.Pattern, messages)
}

func (s *Study) measureOptimal(pattern demand.Pattern, messages protocol.Messages) (optimal.Bounds, error) {
	if err := pattern.Check(s.Blueprint); err != nil {
		return optimal.Bounds{}, work.Decline("%v", err)
	}
	// onRails has, for each rail network that differs, the traffic of each kind of message.
	var onRails [][]demand.Traffic
	for kind := range messages {
		traffic, err := pattern.Message(kind, len(messages)).On(s.Budget, s.Graph)
		if err != nil || traffic.Offered == 0 {
			return optimal.Bounds{}, err
		}
		rails := traffic.OnRails(s.Graph)
		if kind == 0 {
			onRails = make([][]demand.Traffic, len(rails))
		}
		for rail := range onRails {
			onRails[rail] = append(onRails[rail], rails[rail%len(rails)])
		}
	}
	g, unit, err := inUnits(s.Graph)
	if err != nil {
		return optimal.Bounds{}, err
	}
	var worst optimal.Bounds
	for _, kinds := range onRails {
		bounds, err := optimal.Measure(s.Budget, g, demand.Blend(s.Graph, kinds, messages.Share))
		if err != nil {
			return optimal.Bounds{}, err
		}
		worst = optimal.Bounds{Lower: max(worst.Lower, bounds.Lower/unit), Upper: max(worst.Upper, bounds.Upper/unit)}
	}
	return worst, nil
}
