package study

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"toposweep/costmodel"
	"toposweep/internal/demand"
	"toposweep/internal/protocol"
	"toposweep/internal/routing"
	"toposweep/internal/traffic"
	"toposweep/internal/work"
	"toposweep/topology"
)

func routedStudy(name, routingName string) (*Study, routing.Routing) {
	s := must(Build(work.Alone(work.Normal), must(topology.Parse(name))))
	spec := routing.Usual(s.Blueprint)
	if routingName != "" {
		spec = must(routing.Parse("", routingName))
	}
	return s, must(spec.New(s.Budget, s.Graph))
}

// plainTransactions writes out every transaction of two or three kinds as a matrix, and returns that with the busiest sender's flow.
func plainTransactions(t *testing.T, s *Study, requests demand.Pattern, m protocol.Messages) (demand.Pattern, float64) {
	t.Helper()
	n := int32(s.Graph.Endpoints())
	flows, sent := make([]float64, n*n), make([]float64, n)
	send := func(kind int, from, to int32, amount float64) {
		flows[from*n+to] += amount * m.Share(kind)
		sent[from] += amount * m.Share(kind)
	}
	if err := requests.EachFlow(s.Budget, s.Graph, func(requester, home int32, amount float64) {
		if len(m) == 3 && requests.IsMemory() {
			for directory := range n {
				send(0, requester, directory, amount/float64(n))
				send(1, directory, home, amount/float64(n))
			}
			send(2, home, requester, amount)
			return
		}
		send(0, requester, home, amount)
		if len(m) == 2 {
			send(1, home, requester, amount)
			return
		}
		for owner := range n {
			send(1, home, owner, amount/float64(n))
			send(2, owner, requester, amount/float64(n))
		}
	}); err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	for pair, amount := range flows {
		fmt.Fprintf(&text, "%d,%d,%v\n", int32(pair)/n, int32(pair)%n, amount)
	}
	path := filepath.Join(t.TempDir(), "flows.csv")
	if err := os.WriteFile(path, []byte(text.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	return must(demand.Parse("", "matrix:"+path)), slices.Max(sent)
}

func TestLoadsAreThoseOfEveryTransactionWrittenOut(t *testing.T) {
	lopsided := filepath.Join(t.TempDir(), "lopsided.csv")
	if err := os.WriteFile(lopsided, []byte("0,5,3\n1,5,1\n2,5,2\n7,0,1\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, design := range [][2]string{
		{"mesh:dims=4x3", "dor"}, {"torus:dims=3x3,p=2", "valiant"}, {"ring:n=9,directed=true", "dor"}, {"omega:n=8", ""},
		{"dragonfly:p=2,a=2,h=1", "lgl"}, {"clos:radix=4,levels=2", ""}, {"bus:n=8", ""}, {"mesh:dims=4x4,fail=0.1", ""},
	} {
		s, r := routedStudy(design[0], design[1])
		for _, name := range []string{
			"uniform", "permutation", "hotspot:share=0.3", "local", "local:radius=2", "matrix:" + lopsided,
			"memory:at=corners,count=2,share=0.7", "memory:at=diamond,count=3,share=0.5,rest=permutation",
		} {
			for _, text := range []string{"request-reply:request=2,reply=5", "request-forward-reply:forward=2"} {
				chain := must(protocol.Parse(text))
				requests, messages := Requests(must(demand.Parse("", name)), chain), chain.Messages(4, 64)
				got := s.Sum(must(s.Loads(r, requests, len(messages))), messages)
				matrix, scale := plainTransactions(t, s, requests, messages)
				want := must(s.Load(r, matrix))
				differs := func(got, want float64) bool { return math.Abs(got-want*scale) > 1e-9 }
				if !slices.EqualFunc(got.Channel, want.Channel, func(a, b float64) bool { return !differs(a, b) }) ||
					differs(got.Max, want.Max) || differs(got.Endpoint, want.Endpoint) || differs(got.Offered, want.Offered) {
					t.Errorf("%v, %s, %s: the busiest channel has %v and endpoint %v, want %v and %v",
						design, name, text, got.Max, got.Endpoint, want.Max*scale, want.Endpoint*scale)
				}
			}
		}
	}
}

func TestTheWorstCaseOfRequestsAndRepliesIsTheLeastOverAllPermutations(t *testing.T) {
	chain, technology := must(protocol.Parse("request-reply")), must(must(costmodel.Load("", "onchip")).With("layout", "flat"))
	for _, design := range [][2]string{{"mesh:dims=3x2", "dor"}, {"ring:n=5", "dor"}, {"ring:n=5", "dor-cut"}, {"ring:n=5,directed=true", "dor"}} {
		s, r := routedStudy(design[0], design[1])
		wires, messages := must(s.Wires(technology)), Messages(chain, technology)
		ports := []Port{{2, 1, chain, messages}, {3, 2, chain, messages}, {2, 64, chain, messages}}
		least := []float64{1, 1, 1}
		eachPermutation([]int32{0, 1, 2, 3, 4, 5}[:s.Graph.Endpoints()], 0, func(partners []int32) {
			loads := must(s.Loads(r, demand.Permutation.WithPartners(partners), 2))
			for i, port := range ports {
				least[i] = min(least[i], loads.On(wires, s.Sum(loads, messages)).Throughput(port))
			}
		})
		attack := must(s.Loads(r, demand.Adversary, 2))
		if got := attack.On(wires, s.Sum(attack, messages)).Throughput(ports[2]); s.AttainsWorst(r, 2) && math.Abs(got-least[2]) > 1e-12 {
			t.Errorf("%v: the adversary's requests give %v, want %v", design, got, least[2])
		}
		for i, port := range ports {
			got := must(must(s.WorstCase(r, traffic.AsStress, 1)).On(wires, port)).Throughput
			if got > least[i]+1e-12 || s.AttainsWorst(r, 2) && got < least[i]-1e-12 {
				t.Errorf("%v with %d VCs of %d flits: got %v, want %v", design, port.VCs, port.BufferFlits, got, least[i])
			}
		}
	}
}

// A VC of 2 flits carries 2/6 of a link in the unit technology, and replies are 4/5 of the flits.
func TestRepliesAreLimitedByTheirOwnVCs(t *testing.T) {
	chain, technology := must(protocol.Parse("request-reply")), must(costmodel.Load("", "unit"))
	s, r := routedStudy("mesh:dims=2", "dor")
	loads, messages := must(s.Loads(r, demand.Shift, 2)), Messages(chain, technology)
	flows := loads.On(must(s.Wires(technology)), s.Sum(loads, messages))
	for vcs, want := range map[int]float64{2: 2.0 / 6 / 0.8, 3: 4.0 / 6 / 0.8, 6: 1} {
		if got := flows.Throughput(Port{vcs, 2, chain, messages}); math.Abs(got-want) > 1e-12 {
			t.Errorf("with %d VCs: got %v, want %v", vcs, got, want)
		}
	}
}
