package study

import (
	"math"
	"slices"
	"testing"

	"toposweep/costmodel"
	"toposweep/internal/demand"
	"toposweep/internal/routing"
	"toposweep/internal/traffic"
	"toposweep/internal/work"
	"toposweep/topology"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// eachPermutation visits every order of the items from a first one on.
func eachPermutation(items []int32, first int, visit func([]int32)) {
	if first == len(items) {
		visit(slices.Clone(items))
	}
	for i := first; i < len(items); i++ {
		items[first], items[i] = items[i], items[first]
		eachPermutation(items, first+1, visit)
		items[first], items[i] = items[i], items[first]
	}
}

func TestTheWorstThroughputIsTheLeastOverAllPermutations(t *testing.T) {
	for _, c := range [][3]string{
		{"mesh:dims=3x2", "minimal", "onchip"}, {"ring:n=6", "dor-cut", "onchip"}, {"ring:n=6", "dor", "onchip"}, {"ring:n=6", "updown", "onchip"},
		{"dragonfly:a=2,h=1", "lgl", "datacenter"}, {"dragonfly:a=2,h=1", "valiant", "onchip"},
		{"clos:radix=4,levels=2,leaves=3", "minimal", "datacenter"}, {"bus:n=5", "minimal", "onchip"},
	} {
		s := must(Build(work.Alone(work.Normal), must(topology.Parse(c[0]))))
		technology := must(must(costmodel.Load("", c[2])).With("layout", "flat"))
		r, wires := must(must(routing.Parse("", c[1])).New(s.Budget, s.Graph)), must(s.Wires(technology))
		depths := []int{1, 3, 1024}
		throughputs := func(p demand.Pattern) (each []float64) {
			load := must(s.Load(r, p))
			for _, flits := range depths {
				each = append(each, wires.Carry(load.Channel, load.Endpoint, load.Offered).Throughput(1, flits))
			}
			return each
		}
		least := []float64{1, 1, 1}
		eachPermutation([]int32{0, 1, 2, 3, 4, 5}[:s.Graph.Endpoints()], 0, func(partners []int32) {
			for i, throughput := range throughputs(demand.Permutation.WithPartners(partners)) {
				least[i] = min(least[i], throughput)
			}
		})
		worstCase := must(s.WorstCase(r, traffic.AsStress))
		for i, flits := range depths {
			if got, exact, err := worstCase.Throughput(wires, 1, flits); err != nil || !exact || math.Abs(got-least[i]) > 1e-12 {
				t.Errorf("%v with %d flits: got %v, exact: %v, error: %v; want %v", c, flits, got, exact, err, least[i])
			}
		}
	}
}

// Under dor-cut the wrap link of a row carries only what ends at the two routers of column 0, and a middle link carries 10.
func TestALongLinkLimitsTheWorstThroughputThoughItIsNotTheBusiest(t *testing.T) {
	s := must(Build(work.Alone(work.Normal), must(topology.Parse("torus:dims=16x2"))))
	technology := must(Apply(must(costmodel.Load("", "onchip")), map[string]string{"layout": "flat", "wire_ns_per_m": "100000"}))
	r, wires := must(must(routing.Parse("", "dor-cut")).New(s.Budget, s.Graph)), must(s.Wires(technology))
	wrap, _ := s.Graph.Between(15, 0)
	want := wires.Model.Capacity(wires.RunCycles[wires.Plan.RunOf[wrap]], 1, 8) / 2
	if got, exact, _ := must(s.WorstCase(r, traffic.AsStress)).Throughput(wires, 1, 8); math.Abs(got-want) > 1e-12 || !exact {
		t.Errorf("got %v, exact: %v; want half of the wrap link's capacity, %v", got, exact, want)
	}
}
