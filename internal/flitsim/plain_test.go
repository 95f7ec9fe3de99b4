package flitsim

import (
	"math/rand/v2"
	"slices"
	"testing"

	"toposweep/internal/routing"
)

// plain is the twin of network for a wormhole router of four cycles and a
// routing without choices. It stores every flit, visits every router in every
// cycle, and numbers each router's ports from 0.
type plain struct {
	Config
	now int
	// Each router's inputs and outputs, and each endpoint's link and queue.
	inputs, outputs [][]*plainLink
	channels        []*plainLink
	entries, exits  []*plainLink
	queues          [][]plainFlit
	later           map[int][]func()
	arrivals        []trip
}

// trip is one packet's journey.
type trip struct{ source, destination, born, arrived int }

type plainFlit struct {
	*trip
	index int
	route *routing.Packet
}

type plainLink struct {
	delay                     int
	exit                      bool
	vcs                       []*plainVC
	grant, accept, vc, lastVC int
}

type plainVC struct {
	link           *plainLink
	credits        int
	taken          bool
	flits          []plainFlit
	wants          []*plainVC
	out            *plainVC
	grant, accept  int
	stageEndsAfter int
}

func newPlain(c Config) *plain {
	g := c.Graph
	p := &plain{
		Config: c, later: map[int][]func(){}, queues: make([][]plainFlit, g.Endpoints()),
		inputs: make([][]*plainLink, g.Routers()), outputs: make([][]*plainLink, g.Routers()),
	}
	newLink := func(delay int, lists ...*[]*plainLink) *plainLink {
		link := &plainLink{delay: delay}
		for range c.VCs {
			link.vcs = append(link.vcs, &plainVC{link: link, credits: c.BufferFlits})
		}
		for _, list := range lists {
			*list = append(*list, link)
		}
		return link
	}
	for channel, to := range g.Targets {
		newLink(int(c.LinkCycles[channel]), &p.channels, &p.outputs[g.Sources()[channel]], &p.inputs[to])
	}
	for _, r := range g.SendAt {
		newLink(c.EndpointCycles, &p.entries, &p.inputs[r])
		newLink(c.EndpointCycles, &p.exits, &p.outputs[r]).exit = true
	}
	return p
}

func (p *plain) in(cycles int, do func()) { p.later[p.now+cycles] = append(p.later[p.now+cycles], do) }

func (p *plain) send(f plainFlit, to *plainVC, cycles int) {
	to.credits--
	p.in(cycles+to.link.delay, func() {
		if !to.link.exit {
			to.flits = append(to.flits, f)
			return
		}
		p.in(1+to.link.delay, func() { to.credits++ })
		if f.index == p.PacketFlits-1 {
			f.arrived = p.now
			p.arrivals = append(p.arrivals, *f.trip)
		}
	})
}

func (p *plain) step() {
	for _, do := range p.later[p.now] {
		do()
	}
	for e, link := range p.entries {
		if len(p.queues[e]) == 0 || p.queues[e][0].born > p.now {
			continue
		}
		f := p.queues[e][0]
		if f.index == 0 {
			if vc := firstFrom(link.lastVC+1, p.VCs, func(vc int) bool { return link.vcs[vc].credits > 0 }); vc >= 0 {
				link.lastVC = vc
			}
		}
		if vc := link.vcs[link.lastVC]; vc.credits > 0 {
			p.send(f, vc, 1)
			p.queues[e] = p.queues[e][1:]
		}
	}
	for r := range p.inputs {
		ins, outs := plainVCs(p.inputs[r]), plainVCs(p.outputs[r])
		p.route(ins)
		p.allocateVCs(ins, outs)
		p.allocateSwitch(p.inputs[r], p.outputs[r])
	}
	p.now++
}

func plainVCs(links []*plainLink) (vcs []*plainVC) {
	for _, link := range links {
		vcs = append(vcs, link.vcs...)
	}
	return vcs
}

// firstFrom returns the first of n items that is wanted, counting round from start, or -1.
func firstFrom(start, n int, wanted func(int) bool) int {
	for i := range n {
		if item := (start + i) % n; wanted(item) {
			return item
		}
	}
	return -1
}

func (p *plain) route(ins []*plainVC) {
	for _, vc := range ins {
		if len(vc.flits) == 0 || vc.wants != nil || vc.out != nil {
			continue
		}
		f := vc.flits[0]
		vc.wants, vc.stageEndsAfter = p.exits[f.destination].vcs, p.now
		if to := p.Graph.ReceiveAt[f.destination]; !f.route.Arrived(to) {
			var goal routing.Goal
			p.Routing.Aim(&goal, to)
			hop := p.Routing.Next(nil, *f.route, &goal)[0]
			first, end := routing.Deal(p.Routing, p.MinVCs, p.VCs).VCs(hop.Class)
			vc.wants, *f.route = p.channels[hop.Channel].vcs[first:end], hop.Packet
		}
	}
}

func (p *plain) allocateVCs(ins, outs []*plainVC) {
	grants := make([]int, len(outs))
	for o, out := range outs {
		grants[o] = firstFrom(out.grant, len(ins), func(i int) bool {
			return !out.taken && ins[i].stageEndsAfter < p.now && slices.Contains(ins[i].wants, out)
		})
	}
	for i, in := range ins {
		if o := firstFrom(in.accept, len(outs), func(o int) bool { return grants[o] == i }); o >= 0 {
			in.out, in.wants, in.stageEndsAfter, outs[o].taken = outs[o], nil, p.now, true
			in.accept, outs[o].grant = o+1, i+1
		}
	}
}

func (p *plain) allocateSwitch(ins, outs []*plainLink) {
	asking := func(in, out *plainLink) int {
		return firstFrom(in.vc, p.VCs, func(v int) bool {
			vc := in.vcs[v]
			return vc.out != nil && vc.out.link == out && vc.stageEndsAfter < p.now && len(vc.flits) > 0 && vc.out.credits > 0
		})
	}
	grants := make([]int, len(outs))
	for o, out := range outs {
		grants[o] = firstFrom(out.grant, len(ins), func(i int) bool { return asking(ins[i], out) >= 0 })
	}
	for i, in := range ins {
		o := firstFrom(in.accept, len(outs), func(o int) bool { return grants[o] == i })
		if o < 0 {
			continue
		}
		v := asking(in, outs[o])
		in.vc, in.accept, outs[o].grant = v+1, o+1, i+1
		vc := in.vcs[v]
		p.send(vc.flits[0], vc.out, 2)
		p.in(1+in.delay, func() { vc.credits++ })
		if vc.flits[0].index == p.PacketFlits-1 {
			vc.out.taken, vc.out = false, nil
		}
		vc.flits = vc.flits[1:]
	}
}

// trips steps a network, and returns the packets that started, and those that arrived.
func trips(n *network, cycles int) (started, arrived []trip) {
	tripOf := func(p packet) trip {
		return trip{source: int(p.source), destination: int(p.destination), born: int(p.born)}
	}
	for cycle := range cycles {
		for _, p := range arrivingTails(n) {
			arrived = append(arrived, tripOf(p))
			arrived[len(arrived)-1].arrived = cycle
		}
		n.step()
		for _, p := range n.packet {
			if p.at != none && p.hops == 0 && int(p.moved) == cycle {
				started = append(started, tripOf(p))
			}
		}
	}
	return started, arrived
}

func TestEveryPacketArrivesWhenThePlainSimulatorSays(t *testing.T) {
	const cycles = 250
	names := []string{"mesh:dims=3x3", "torus:dims=3x5", "mesh:dims=2x2,p=3", "hypercube:dim=3", "mesh:dims=2,p=70"}
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 1))
		name := names[int(seed)%len(names)]
		c := design(name, "dor", "uniform", 1+random.IntN(5))
		c.BufferFlits, c.PacketFlits, c.EndpointCycles = 1+random.IntN(8), 1+random.IntN(6), 1+random.IntN(3)
		c.LinkCycles = randomDelays(c.Graph, random)
		started, got := trips(newNetwork(alone, must(newModel(alone, c)), 0.1+random.Float64()/2), cycles)

		twin := newPlain(c)
		for _, trip := range started {
			route := routing.Start(c.Graph.SendAt[trip.source], 0)
			for index := range c.PacketFlits {
				twin.queues[trip.source] = append(twin.queues[trip.source], plainFlit{&trip, index, &route})
			}
		}
		for range cycles {
			twin.step()
		}
		byArrival := func(a, b trip) int { return (a.arrived-b.arrived)*c.Graph.Endpoints() + a.destination - b.destination }
		slices.SortFunc(got, byArrival)
		slices.SortFunc(twin.arrivals, byArrival)
		if len(got) < 20 || !slices.Equal(got, twin.arrivals) {
			t.Errorf("seed %d, %s: %d arrivals differ from the twin's %d", seed, name, len(got), len(twin.arrivals))
		}
	}
}
