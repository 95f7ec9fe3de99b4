package verify

// Protocols. A row's message is its kind of packet, and its next_message the
// answer: the kind that the destination must be able to send before it takes that packet.

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// maxKinds bounds the kinds of message, each of which is followed to every destination.
const maxKinds = 64

// origin is a kind of message at the router where it starts.
type origin struct {
	message string
	source  int32
}

// readMessage returns a row's kind of message, and keeps its answer.
func (r *Routes) readMessage(file *csvFile) string {
	message, answer := file.cell("message"), file.cell("next_message")
	before, known := r.answers[message]
	file.require(message != "" || !file.has("message"), "expected a message")
	file.require(!known || before == answer, "the message %.40q has another next_message on an earlier line", message)
	r.answers[message] = answer
	file.require(len(r.answers) <= maxKinds, "expected at most %d kinds of message", maxKinds)
	return message
}

// chainFrom lists a kind of message and those that follow from it. It stops at the first that comes again.
func (r *Routes) chainFrom(message string) (chain []string, cyclic bool) {
	for ; message != ""; message = r.answers[message] {
		if first := slices.Index(chain, message); first >= 0 {
			return append(chain[first:], message), true
		}
		chain = append(chain, message)
	}
	return chain, false
}

func (r *Routes) checkChains() error {
	for _, message := range slices.Sorted(maps.Keys(r.answers)) {
		if chain, cyclic := r.chainFrom(message); cyclic {
			return fmt.Errorf("the messages have the cycle %.200s", strings.Join(chain, " -> "))
		}
		answer := r.answers[message]
		if _, routed := r.answers[answer]; answer != "" && !routed {
			return fmt.Errorf("the next_message %.40q has no routes", answer)
		}
	}
	return nil
}

// lastFirst lists the kinds of message, each after its answer.
func (r *Routes) lastFirst() []string {
	return slices.SortedFunc(maps.Keys(r.answers), func(a, b string) int {
		fromA, _ := r.chainFrom(a)
		fromB, _ := r.chainFrom(b)
		return cmp.Or(cmp.Compare(len(fromA), len(fromB)), cmp.Compare(a, b))
	})
}

func (r *Routes) longestChain() []string {
	kinds := r.lastFirst()
	chain, _ := r.chainFrom(kinds[len(kinds)-1])
	return chain
}

// among returns a router alone if it is in a sorted list. Where packets go from one set of routers to another,
// the routes do not say where an endpoint's two links are, so it is otherwise the whole list.
func among(routers []int32, router int32) []int32 {
	if _, found := slices.BinarySearch(routers, router); found {
		return []int32{router}
	}
	return routers
}

// noteFirsts lowers firsts to the VCs that the new packets for one goal may ask for first.
func (r *Routes) noteFirsts(message string, lowest map[situation]channelVC, firsts map[origin]channelVC, ranks map[channelVC]int64) {
	for _, source := range r.sources {
		first, leaves := lowest[r.start(source)]
		if least, known := firsts[origin{message, source}]; leaves && (!known || ranks[first] < ranks[least]) {
			firsts[origin{message, source}] = first
		}
	}
}

// lowestAnswer returns the VC of least rank that an answer to a packet may ask for first, whoever it is for.
// Later kinds count too, since an answer may be for an endpoint of the same router.
func (r *Routes) lowestAnswer(g goal, firsts map[origin]channelVC, ranks map[channelVC]int64) (lowest channelVC, found bool) {
	later, _ := r.chainFrom(r.answers[g.message])
	for _, message := range later {
		for _, source := range among(r.sources, g.destination) {
			if first, leaves := firsts[origin{message, source}]; leaves && (!found || ranks[first] < ranks[lowest]) {
				lowest, found = first, true
			}
		}
	}
	return lowest, found
}

// awaitedByAnswer returns the sets of hops that the answer to a packet may wait for, on its way back to that packet's source.
func (r *Routes) awaitedByAnswer(p packet) (sets [][]hop) {
	answer, back := r.answers[p.goal.message], among(r.destinations, p.source)
	for _, g := range r.goals {
		if answer == "" || g.message != answer || !slices.Contains(back, g.destination) {
			continue
		}
		for _, source := range among(r.sources, p.goal.destination) {
			sets = append(sets, r.awaited(r.hops(g, r.start(source)))...)
		}
	}
	return sets
}
