package demand

import (
	"bufio"
	"fmt"
	"io"

	"toposweep/internal/graph"
	"toposweep/internal/work"
)

// maxListedEndpoints bounds the networks on which all pairs of endpoints are gone through.
const maxListedEndpoints = 1 << 11

// WriteMatrix writes the CSV file that matrix:FILE reads back as the same traffic.
func (p Pattern) WriteMatrix(b work.Budget, g *graph.Graph, w io.Writer) error {
	heading, scale := "amount", 1.0
	if p.HasUnit() {
		o, err := p.offerOn(b, g)
		if err != nil {
			return err
		}
		heading, scale = "gbps", o.matrix.gbps
	}
	buffered := bufio.NewWriter(w) // it keeps its first error for Flush
	fmt.Fprintln(buffered, "source,destination,"+heading)
	if err := p.EachFlow(b, g, func(source, destination int32, amount float64) {
		if numbering(g) != g {
			source, destination = g.Mask.Endpoint[source], g.Mask.Endpoint[destination]
		}
		fmt.Fprintf(buffered, "%d,%d,%v\n", source, destination, amount*scale)
	}); err != nil {
		return err
	}
	return buffered.Flush()
}

// EachFlow visits what each endpoint sends to each other, by ascending source.
// A pair comes at most once. It declines a pattern that spreads over many endpoints, on a large network.
func (p Pattern) EachFlow(b work.Budget, g *graph.Graph, visit func(source, destination int32, amount float64)) error {
	o, err := p.offerOn(b, g)
	if err != nil {
		return err
	}
	if n := g.Endpoints(); n > maxListedEndpoints && o.matrix == nil && !o.isPairing() {
		return work.Decline("%s traffic is listed pair by pair on at most %d endpoints, not %d", p.name, maxListedEndpoints, n)
	}
	return o.eachFlow(b, g, visit)
}

// isPairing says that each endpoint sends to its partner alone.
func (o *offer) isPairing() bool { return o.even == 0 && o.partners != nil }

func (o *offer) eachFlow(b work.Budget, g *graph.Graph, visit func(source, destination int32, amount float64)) error {
	switch {
	case o.memory != nil:
		return o.memory.eachFlow(b, g, visit)
	case o.matrix != nil:
		o.matrix.eachPair(visit)
		return nil
	case o.isPairing():
		for source, partner := range o.partners {
			visit(int32(source), partner, 1)
		}
		return nil
	}
	n := int32(g.Endpoints())
	around, perReceiver := graph.NewBall(g), make([]float64, g.Routers())
	for source := range n {
		if err := b.Context.Err(); err != nil {
			return err
		}
		if o.local != nil {
			o.local.sharesFrom(g, around, g.SendAt[source], perReceiver)
		}
		for destination := range n {
			amount := o.even/float64(n) + perReceiver[g.ReceiveAt[destination]]
			if o.partners != nil && o.partners[source] == destination {
				amount += 1 - o.even
			}
			if amount > 0 {
				visit(source, destination, amount)
			}
		}
	}
	return nil
}

// sharesFrom sets what one endpoint of a router aims at one endpoint of each router.
func (l *locality) sharesFrom(g *graph.Graph, around *graph.Ball, from int32, perReceiver []float64) {
	clear(perReceiver)
	spread := func(share float64, routers []int32) {
		each := share / float64(receiversOn(g, routers))
		for _, r := range routers {
			perReceiver[r] += each
		}
	}
	spread(l.share, nearest(g, around, from))
	if l.radius > 0 {
		spread(1-l.share, around.Within(from, l.radius))
	}
}

// eachPair is each, with the entries of one pair added up.
func (m *matrix) eachPair(visit func(source, destination int32, amount float64)) {
	amount := 0.0
	for i, e := range m.entries {
		amount += e.amount
		if next := i + 1; next == len(m.entries) || m.entries[next].source != e.source || m.entries[next].destination != e.destination {
			visit(e.source, e.destination, amount)
			amount = 0
		}
	}
}
