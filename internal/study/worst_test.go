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
		worstCase := must(s.WorstCase(r, traffic.AsStress, 1))
		for i, flits := range depths {
			if got := must(worstCase.On(wires, Port{VCs: 1, BufferFlits: flits})); !got.Exact || math.Abs(got.Throughput-least[i]) > 1e-12 {
				t.Errorf("%v with %d flits: got %+v, want %v", c, flits, got, least[i])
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
	want := wires.RunCapacity(wires.Plan.RunOf[wrap], 1, 8) / 2
	if got := must(must(s.WorstCase(r, traffic.AsStress, 1)).On(wires, Port{VCs: 1, BufferFlits: 8})); math.Abs(got.Throughput-want) > 1e-12 || !got.Exact {
		t.Errorf("got %+v, want half of the wrap link's capacity, %v", got, want)
	}
}

// The direct route and Valiant's are two of the mixes, so the best is no worse than either, whatever the buffers.
func TestUGALPicksItsMixForTheBuffers(t *testing.T) {
	for _, c := range [][3]string{
		{"megafly:s=16,h=32,p=16,groups=20", "ugal", "valiant"}, {"dragonfly:a=16,h=16,p=8,groups=17", "ugal", "valiant"},
		{"dragonfly:a=16,h=16,p=8,groups=17", "ugal-router", "valiant-router"},
	} {
		s := must(Build(work.Alone(work.Normal), must(topology.Parse(c[0]))))
		wires := must(s.Wires(must(costmodel.Load("", "datacenter"))))
		for _, flits := range []int{2, 8, 32, 1024} {
			under := func(name string) float64 {
				r := must(must(routing.Parse("", name)).New(s.Budget, s.Graph))
				return must(must(s.WorstCase(r, traffic.AsStress, 1)).On(wires, Port{VCs: 4, BufferFlits: flits})).Throughput
			}
			if mixed, plain := under(c[1]), max(under("lgl"), under(c[2])); mixed < plain*(1-1e-12) {
				t.Errorf("%v with %d flits: the mix gets %v, and one route alone %v", c, flits, mixed, plain)
			}
		}
	}
}
