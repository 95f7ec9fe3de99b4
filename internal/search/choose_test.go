package search

import (
	"fmt"
	"testing"

	"toposweep/internal/graph"
	"toposweep/internal/work"
	"toposweep/topology"
)

// The meshes seem far ahead, and a survey of each would take the whole allowance several times over.
func TestAFamilyWhoseSurveysLeadToNothingLeavesTheAllowanceToOthers(t *testing.T) {
	const allowance = 3e10
	s := New(Question{Operations: func(topology.Shape) float64 { return allowance / 2 }})
	r := &round{Search: s, budget: work.Alone(work.Normal), memory: NewMemory(0), left: allowance}
	claims := []claim{{limit: []float64{0}}}
	hopes := []*hope{{candidate: &candidate{name: "jellyfish:n=16,degree=3", family: &family{}}, priority: 0.1, claims: claims}}
	meshes := &family{}
	for i := range 100 {
		c := &candidate{name: fmt.Sprint("mesh:dims=", i+2), family: meshes, surveyable: true}
		c.outline.counts = graph.Counts{Routers: 1e7}
		hopes = append(hopes, &hope{candidate: c, priority: 0.5, claims: claims})
	}
	r.belief = believeNothing
	shapes := must(r.takeBest(hopes))
	if len(shapes) != 1 || shapes[0].String() != "jellyfish:n=16,degree=3" || len(r.unsettled) < 90 {
		t.Errorf("the round takes %v, and leaves %d unsettled", shapes, len(r.unsettled))
	}
}
