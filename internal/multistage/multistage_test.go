package multistage

import (
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"toposweep/internal/graph"
	"toposweep/topology"
)

func network(t *testing.T, name string) *Network {
	t.Helper()
	shape, err := topology.Parse(name)
	if err != nil {
		t.Fatal(err)
	}
	n, err := New(graph.BlueprintOf(shape))
	if err != nil {
		t.Fatal(err)
	}
	return n
}

func set(t *testing.T, n *Network, request Request, control Control) (*Settings, *Conflict) {
	t.Helper()
	settings, conflict, err := n.Set(t.Context(), request, control)
	if err != nil || (settings == nil) == (conflict == nil) {
		t.Fatalf("%s, %v: %v, %v, %v", n.blueprint.Name, request, settings, conflict, err)
	}
	return settings, conflict
}

func setFunction(t *testing.T, name, function string, control Control) (*Settings, *Conflict) {
	t.Helper()
	n := network(t, name)
	request, err := n.Permutation([]string{function})
	if err != nil {
		t.Fatal(err)
	}
	return set(t, n, request, control)
}

// textbookSource follows an output back to its input by the arithmetic of the
// families' definitions, with no graph. joins gives the input of a switch's output.
func textbookSource(n *Network, line int, joins func(stage, number, output int) int) int {
	a, b, depth, name := n.Inputs, n.Outputs, n.Depth(), n.blueprint.Name
	benes, cube, butterfly := strings.HasPrefix(name, "benes"), strings.Contains(name, "cube"), strings.HasSuffix(name, "butterfly")
	for stage := depth - 1; stage >= 0; stage-- {
		weight := 1
		switch {
		case benes:
			weight = 1 << min(stage, depth-1-stage)
		case cube:
			weight = power(b, stage)
		case butterfly:
			weight = power(a, depth-1-stage)
		}
		high, low := line/weight/b, line%weight
		port := joins(stage, high*weight+low, line/weight%b)
		if port == Idle {
			return Idle
		}
		line = (high*a+port)*weight + low
		if !benes && !cube && !butterfly {
			line = line%a*n.Switches(stage) + line/a // undoes the shuffle
		}
	}
	return line
}

func power(base, exponent int) int {
	if exponent == 0 {
		return 1
	}
	return base * power(base, exponent-1)
}

func checkDelivery(t *testing.T, n *Network, request Request, settings *Settings, control Control) {
	t.Helper()
	for output, want := range request {
		got := textbookSource(n, output, func(stage, number, output int) int {
			return int(settings.Joins(n.First[stage] + int32(number))[output])
		})
		if got != int(want) && (want != Idle || slices.Contains(request, int32(got))) {
			t.Fatalf("%s, %v: output %d gets input %d", n.blueprint.Name, request, output, got)
		}
	}
	for stage, states := range settings.States() {
		bySignal := map[int]string{}
		for number, state := range states {
			if other, known := bySignal[control.signal(stage, number)]; known && other != state {
				t.Fatalf("%s, %v: one signal sets both %s and %s", n.blueprint.Name, request, state, other)
			}
			bySignal[control.signal(stage, number)] = state
		}
	}
}

// eachTuple visits every list of so many digits.
func eachTuple(length, base int, visit func(digits []int32)) {
	digits := make([]int32, length)
	for i := 0; i < length; {
		visit(digits)
		for i = 0; i < length; i++ {
			if digits[i] = (digits[i] + 1) % int32(base); digits[i] > 0 {
				break
			}
		}
	}
}

func eachPermutation(p Request, from int, visit func(Request)) {
	if from == len(p) {
		visit(p)
	}
	for i := from; i < len(p); i++ {
		p[from], p[i] = p[i], p[from]
		eachPermutation(p, from+1, visit)
		p[from], p[i] = p[i], p[from]
	}
}

func TestCountsAgreeWithTryingEveryPermutation(t *testing.T) {
	for _, c := range []struct {
		name    string
		control Control
		want    int64
	}{
		{"multicube:n=8", Stage, 8}, {"multicube:n=8", Partial, 64}, {"multicube:n=8", Unit, 4096},
		{"omega:n=8", Stage, 8}, {"omega:n=8", Partial, 64}, {"omega:n=8", Unit, 4096},
		{"benes:n=8", Stage, 8}, {"benes:n=8", Unit, 40320}, {"benes:n=2", Unit, 2},
		{"multistage:a=2,b=2,stages=3,wiring=butterfly", Unit, 4096},
		{"omega:n=9,k=3", Unit, 46656}, {"omega:n=4,k=4", Stage, 24},
		{"crossbar:n=5", Unit, 120}, {"crossbar:n=1", Unit, 1}, {"bus:n=3", Unit, 0}, {"bus:n=1", Unit, 1},
	} {
		n := network(t, c.name)
		identity, _ := n.Permutation(nil)
		var passed, tried int64
		eachPermutation(identity, 0, func(request Request) {
			tried++
			if settings, _ := set(t, n, request, c.control); settings != nil {
				passed++
				checkDelivery(t, n, request, settings, c.control)
			}
		})
		passing, all, _ := n.Permutations(c.control)
		if passed != c.want || passing.Exact.Int64() != c.want || all.Exact.Int64() != tried {
			t.Errorf("%s under %s: %d of %d pass, counted as %v of %v; want %d", c.name, c.control, passed, tried, passing, all, c.want)
		}
	}
}

func TestLargeCounts(t *testing.T) {
	if passing, _, _ := network(t, "omega:n=1024").Permutations(Unit); passing.Exact.BitLen() != 5121 || passing.Formula != "2^5120" {
		t.Errorf("got %s", passing.Formula)
	}
	if passing, _, _ := network(t, "crossbar:n=2^24").Permutations(Unit); passing.Exact != nil || passing.Log10 < 1e8 {
		t.Errorf("got 10^%g", passing.Log10)
	}
	if _, _, ok := network(t, "multistage:a=2,b=3,stages=2").Permutations(Unit); ok {
		t.Error("4 inputs and 9 outputs have permutations")
	}
}

func TestTextbookCases(t *testing.T) {
	for by := 1; by < 8; by++ {
		if settings, _ := setFunction(t, "multicube:n=8", fmt.Sprint("shift+", by), Partial); (settings != nil) != (by%4 != 3) {
			t.Errorf("shift by %d under partial control passes: %v", by, settings != nil)
		}
	}
	for _, name := range []string{"multicube:n=8", "omega:n=8"} {
		for _, function := range []string{"shuffle", "reverse"} {
			if settings, _ := setFunction(t, name, function, Unit); settings != nil {
				t.Errorf("%s passes %s", name, function)
			}
		}
	}
	if _, got := setFunction(t, "omega:n=8", "shuffle", Unit); *got != (Conflict{[2]int32{0, 4}, 0, 0, "stage 0, switch 0: inputs 0 and 4 both need its upper output"}) {
		t.Errorf("got %+v", got)
	}
	settings, _ := setFunction(t, "multicube:n=4", "cube1", Stage)
	if got := fmt.Sprint(settings.States()); got != "[[straight straight] [crossed crossed]]" {
		t.Errorf("got %s", got)
	}
	if settings, _ = setFunction(t, "crossbar:n=3", "(0 1 2)", Unit); settings.State(0) != "0>1 1>2 2>0" {
		t.Errorf("got %s", settings.State(0))
	}
}

func TestLoopingOnLargeNetworks(t *testing.T) {
	for size := 16; size <= 4096; size *= 4 {
		n := network(t, fmt.Sprint("benes:n=", size))
		request, _ := n.Permutation(nil)
		rand.New(rand.NewPCG(uint64(size), 0)).Shuffle(size, func(i, j int) { request[i], request[j] = request[j], request[i] })
		settings, conflict := set(t, n, request, Unit)
		if conflict != nil {
			t.Fatal(conflict)
		}
		checkDelivery(t, n, request, settings, Unit)
	}
}

func TestUnequalNetworksReachEveryOutput(t *testing.T) {
	for _, size := range []string{"a=2,b=3", "a=4,b=2"} {
		for _, wiring := range []string{"shuffle", "butterfly", "cube"} {
			n := network(t, "multistage:stages=3,"+size+",wiring="+wiring)
			for sender := range n.Senders {
				request, _ := n.Multicast([]string{fmt.Sprint(sender, ":all")})
				settings, _ := set(t, n, request, Unit)
				checkDelivery(t, n, request, settings, Unit)
			}
		}
	}
}

// Each input asks for one of the outputs or, as often, for none.
func TestAcceptanceAgreesWithTryingEveryRequest(t *testing.T) {
	for _, name := range []string{"omega:n=4", "multicube:n=4", "crossbar:n=3", "benes:n=4", "bus:n=3", "multistage:a=2,b=3,stages=2"} {
		n := network(t, name)
		w, _ := n.wire()
		var asked, granted int
		eachTuple(n.Senders, 2*n.Receivers, func(wants []int32) {
			at := map[int32]path{}
			var outputs uint
			for sender, want := range wants {
				if int(want) < n.Receivers {
					at[w.entry[sender]], outputs = w.pathTo(int(want)), outputs|1<<want
				}
			}
			asked += len(at)
			switch {
			case n.blueprint.Medium:
				granted += min(1, len(at))
			case n.spare > 0:
				granted += bits.OnesCount(outputs)
			default:
				granted += survivors(w, at)
			}
		})
		if got, want := n.Acceptance(0.5), float64(granted)/float64(asked); math.Abs(got-want) > 1e-12 {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
	if got := network(t, "omega:n=8").Acceptance(1); math.Abs(got-0.51654) > 1e-5 {
		t.Errorf("at full load, got %v", got)
	}
}

// survivors moves requests from their input ports. Of those that collide, the lowest port's goes on.
func survivors(w *wiring, at map[int32]path) int {
	for range w.Depth() {
		next := map[int32]path{}
		for in := int32(len(w.behind)); in >= 0; in-- {
			if p, busy := at[in]; busy {
				out := in/int32(w.Inputs)*int32(w.Outputs) + int32(p%path(w.Outputs))
				if int(out) < len(w.ahead) {
					out = w.ahead[out]
				}
				next[out] = p / path(w.Outputs)
			}
		}
		at = next
	}
	return len(at)
}
