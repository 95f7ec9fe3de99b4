package multistage

import (
	"context"
	"errors"
	"slices"
)

// The looping algorithm. Between its outer stages a Benes network is two half
// networks, and each connection must pick one. Two senders that share an outer
// switch must pick differently. These ties form loops, each of which can be
// settled in two ways, and then each half is the same problem again.
//
// For a permutation every loop is even and any way will do, so the time is
// n log n. With a multicast a loop can be odd, or a half can fail, and then the
// other ways are tried.

// maxRetried bounds the connections that are placed again after a failure.
const maxRetried = 30_000_000

// connection runs from an input port to an output port of the outer stages of some half.
type connection struct{ in, out, receiver int32 }

type looper struct {
	*wiring
	ctx   context.Context
	paths []path
	// firstAt is scratch: a connection that uses each router, or Idle.
	firstAt []int32
	allowed int
}

// loop sets each path's digits for the spare stages, and reports whether any will do.
func (w *wiring) loop(ctx context.Context, request Request, paths []path) (bool, error) {
	var connections []connection
	for receiver, sender := range request {
		if sender != Idle {
			connections = append(connections, connection{w.entry[sender], w.exit[receiver], int32(receiver)})
		}
	}
	l := looper{w, ctx, paths, slices.Repeat([]int32{Idle}, len(w.behind)/2), len(connections)*w.spare + maxRetried}
	found := l.solve(0, connections)
	if !found && l.allowed < 0 {
		return false, errors.New("the search for paths gave up: it found no settings for this multicast, and no proof that there are none")
	}
	return found, ctx.Err()
}

func (l *looper) solve(stage int, connections []connection) bool {
	if stage == l.spare || len(connections) == 0 {
		return true
	}
	ties, even := l.tie(connections)
	if !even {
		return false
	}
	loopOf, halfOf, loops := ties.settle(connections)
	inner := make([]connection, len(connections))
	// The halves are alike, so the last loop keeps its way. The odd factor reorders the tries.
	ways := uint64(1) << min(loops-1, 62)
	for try := range ways {
		if l.allowed -= len(connections); l.allowed < 0 || len(connections) > 64 && l.ctx.Err() != nil {
			return false
		}
		flips := try * 0x9e3779b97f4a7c15 % ways
		upper, lower := 0, len(inner)
		for i, c := range connections {
			half := halfOf[i] ^ int32(flips>>(loopOf[i]%63)&1)
			l.paths[c.receiver] = l.paths[c.receiver]&(1<<stage-1) | path(half)<<stage
			c.in, c.out = l.ahead[c.in&^1|half], l.behind[c.out&^1|half]
			if half == 0 {
				inner[upper] = c
				upper++
			} else {
				lower--
				inner[lower] = c
			}
		}
		if l.solve(stage+1, inner[:upper]) && l.solve(stage+1, inner[upper:]) {
			return true
		}
	}
	return false
}

// tie binds the connections that share a switch: alike if they have one sender,
// and opposite if not. A sender that is alone on its first switch is free, since
// the switch can broadcast.
func (l *looper) tie(connections []connection) (t ties, even bool) {
	t, even = newTies(len(connections)), true
	firstAt := func(port int32, i int) int32 {
		if l.firstAt[port/2] == Idle {
			l.firstAt[port/2] = int32(i)
		}
		return l.firstAt[port/2]
	}
	shared := make([]bool, len(connections))
	for i, c := range connections {
		if first := firstAt(c.in, i); connections[first].in != c.in {
			shared[first] = true
		}
	}
	for i, c := range connections {
		if first := firstAt(c.in, i); shared[first] {
			even = even && t.bind(first, int32(i), connections[first].in != c.in)
		}
		first := firstAt(c.out, i)
		even = even && t.bind(first, int32(i), connections[first].in != c.in)
	}
	for _, c := range connections {
		l.firstAt[c.in/2], l.firstAt[c.out/2] = Idle, Idle
	}
	return t, even
}

// ties is a union-find forest. An entry is twice the parent, plus 1 if it is opposite to it.
type ties []int32

func newTies(n int) ties {
	t := make(ties, n)
	for i := range t {
		t[i] = int32(2 * i)
	}
	return t
}

func (t ties) find(i int32) (root, opposite int32) {
	for t[i]/2 != i {
		t[i] = t[t[i]/2] ^ t[i]&1
		opposite ^= t[i] & 1
		i = t[i] / 2
	}
	return i, opposite
}

// bind reports false if it contradicts the earlier ties. The lower root stays.
func (t ties) bind(a, b int32, opposite bool) bool {
	rootA, sideA := t.find(a)
	rootB, sideB := t.find(b)
	if opposite {
		sideB ^= 1
	}
	if rootA != rootB {
		t[max(rootA, rootB)] = 2*min(rootA, rootB) | (sideA ^ sideB)
	}
	return rootA != rootB || sideA == sideB
}

// settle numbers the loops, and gives each connection the half that sends the first of its loop straight.
func (t ties) settle(connections []connection) (loopOf, halfOf []int32, loops int32) {
	loopOf, halfOf = make([]int32, len(t)), make([]int32, len(t))
	for i := range int32(len(t)) {
		root, opposite := t.find(i)
		if root == i {
			loopOf[i] = loops
			loops++
		}
		loopOf[i], halfOf[i] = loopOf[root], connections[root].in&1^opposite
	}
	return loopOf, halfOf, loops
}
