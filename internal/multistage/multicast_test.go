package multistage

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"toposweep/internal/input"
)

// Every request of a small network passes exactly if some setting of the signals delivers it.
func TestMulticastsAgreeWithTryingEverySetting(t *testing.T) {
	for name, controls := range map[string][]Control{
		"omega:n=4": {Unit, Partial, Stage}, "multicube:n=4": {Unit, Partial, Stage}, "benes:n=4": {Unit, Stage}, "crossbar:n=3": {Unit},
		"multistage:a=3,b=2,stages=2,wiring=cube": {Stage}, "multistage:a=1,b=2,stages=2,wiring=butterfly": {Unit},
	} {
		n := network(t, name)
		for _, control := range controls {
			possible := deliverable(n, control)
			eachTuple(n.Receivers, n.Senders+1, func(digits []int32) {
				request := make(Request, len(digits))
				for i, digit := range digits {
					request[i] = digit - 1
				}
				settings, conflict := set(t, n, request, control)
				if (settings != nil) != possible[fmt.Sprint(request)] {
					t.Fatalf("%s under %s, %v: conflict %v", name, control, request, conflict)
				}
				if settings != nil {
					checkDelivery(t, n, request, settings, control)
				}
			})
		}
	}
}

// deliverable lists what every setting delivers, for every set of senders that
// it copies to no dead end. An output of a switch may be left unjoined.
func deliverable(n *Network, control Control) map[string]bool {
	firstSignal := []int{0}
	for stage := range n.Depth() {
		firstSignal = append(firstSignal, firstSignal[stage]+1+control.signal(stage, n.Switches(stage)-1))
	}
	// Under unit control a copy to a dead end never helps.
	reached, seeksDeadEnds := map[delivery]bool{}, control != Unit
	eachTuple(n.Signals(control)*n.Outputs, n.Inputs+1, func(joins []int32) {
		for i := 0; n.NoBroadcast && i < len(joins); i += 2 {
			if joins[i] == joins[i+1] {
				return
			}
		}
		joinOf := func(stage, number, output int) int {
			return int(joins[(firstSignal[stage]+control.signal(stage, number))*n.Outputs+output]) - 1
		}
		var d delivery
		for output := range n.Receivers {
			d.sources[output] = int32(textbookSource(n, output, joinOf))
		}
		if seeksDeadEnds {
			d.straying = straying(n, joinOf)
		}
		reached[d] = true
	})
	possible := map[string]bool{}
	for d := range reached {
		for active := range 1 << n.Senders {
			request := slices.Clone(d.sources[:n.Receivers])
			for output, sender := range request {
				if sender != Idle && (active&^d.straying)>>sender&1 == 0 {
					request[output] = Idle
				}
			}
			possible[fmt.Sprint(request)] = true
		}
	}
	return possible
}

type delivery struct {
	sources  [4]int32
	straying int
}

// straying has a bit for each sender that a switch copies onto a line that leads to no output.
func straying(n *Network, joinOf func(stage, number, output int) int) (senders int) {
	carried := map[[3]int]int{}
	for output := range n.Receivers {
		var way [][3]int
		sender := textbookSource(n, output, func(stage, number, output int) int {
			way = append(way, [3]int{stage, number, output})
			return joinOf(stage, number, output)
		})
		for i := 0; sender != Idle && i < len(way); i++ {
			carried[way[i]] = sender
		}
	}
	for at, sender := range carried {
		for other := range n.Outputs {
			if _, used := carried[[3]int{at[0], at[1], other}]; !used && joinOf(at[0], at[1], other) == joinOf(at[0], at[1], at[2]) {
				senders |= 1 << sender
			}
		}
	}
	return senders
}

// The search on a Benes network of 8 is held against trying each connection's four paths.
func TestBenesMulticasts(t *testing.T) {
	n, random := network(t, "benes:n=8"), rand.New(rand.NewPCG(1, 2))
	var fits func(request Request, taken map[[2]int]int32) bool
	fits = func(request Request, taken map[[2]int]int32) bool {
		if len(request) == 0 {
			return true
		}
		output, sender := len(request)-1, request[len(request)-1]
		for middle := range 4 {
			x := int(sender)
			lines := []int{x&6 | middle&1, x&4 | middle, output&4 | middle, output&6 | middle&1}
			next, free := map[[2]int]int32{}, true
			for place, owner := range taken {
				next[place] = owner
			}
			for stage, line := range lines {
				owner, used := next[[2]int{stage, line}]
				next[[2]int{stage, line}], free = sender, free && (!used || owner == sender)
			}
			if free && fits(request[:output], next) {
				return true
			}
		}
		return false
	}
	blocked := 0
	for range 400 {
		request := make(Request, 8)
		for output := range request {
			request[output] = random.Int32N(8)
		}
		settings, _ := set(t, n, request, Unit)
		if (settings != nil) != fits(request, nil) {
			t.Fatalf("%v passes: %v", request, settings != nil)
		}
		if settings == nil {
			blocked++
		} else {
			checkDelivery(t, n, request, settings, Unit)
		}
	}
	if blocked == 0 || blocked == 400 {
		t.Errorf("%d of 400 are blocked, so one outcome is untested", blocked)
	}
}

func TestMulticastSyntax(t *testing.T) {
	n := network(t, "omega:n=8")
	if got, err := n.Multicast([]string{"0:1, 4..6; 3->0", "2=7"}); err != nil || !slices.Equal(got, Request{3, 0, Idle, Idle, 0, 0, 0, 2}) {
		t.Errorf("got %v, %v", got, err)
	}
	for text, want := range map[string]string{
		"0": "such as 0:1,4..7", "8:0": "input from 0 to 7", "0:8": "outputs from 0 to 7", "0:3..1": "a range", "0:1;2:all": "already given to input 0",
	} {
		if _, err := n.Multicast([]string{text}); !input.IsInvalid(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}
