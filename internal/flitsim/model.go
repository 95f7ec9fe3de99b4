package flitsim

import (
	"math/bits"

	"toposweep/internal/demand"
	"toposweep/internal/routing"
	"toposweep/internal/work"
)

// vcBits is the width of a VC's number, so that a set of VCs fits one word.
const vcBits = 6

// exitClass stands for the class of the hop to an endpoint, which may take any VC of its kind.
const exitClass = maxVCs

// model is what all runs of one Config share. It is read-only but for routes, so runs at the same time each need a fork.
//
// A port is one direction of a link: first the graph's channels, then an entry
// from each endpoint, then an exit to each. A lane is one VC of one port, and
// has the number port<<shift | vc.
type model struct {
	Config
	traits  routing.Traits
	sampler *demand.Sampler
	// goals is nil where aiming takes no time.
	goals []routing.Goal
	// bearings is nil unless the routing has them.
	bearings *routing.Bearings
	routes   *routeCache
	// drawsStarts says that not every packet starts its route alike.
	drawsStarts bool
	// rates has each endpoint's share of the load, and totalRate their sum.
	rates     []float64
	totalRate float64

	// mostHops ends a route that loops. No leg visits a router twice in one phase, but a table may wander for a while.
	mostHops int32

	firstEntry, firstExit, ports int32
	shift                        uint
	vcMask                       int32
	allVCs                       uint64
	// kinds has one entry without a protocol. A transaction has one packet of each, and so many flits in all.
	kinds                          []kind
	transactionFlits, longestFlits int
	// escapeVCs are for when all others are taken, and onePacket says that a VC takes a packet only when it is empty.
	escapeVCs uint64
	onePacket bool

	// roomToEnter has, for each VC, the credits with which a lane of a channel takes a new packet.
	// Unless needsRoom, all are 0.
	roomToEnter [maxVCs]int32
	needsRoom   bool
	// storesWhole says that a packet is routed only once its tail has arrived.
	storesWhole bool

	// A router of four cycles or more spends one each on routing, on VC
	// allocation and on switch allocation. One of three routes a hop ahead, and
	// a faster one also allocates both at once. flight is the cycles from switch
	// allocation to the link.
	routeStage, vcStage bool
	flight              int32
}

// kind is one kind of message.
type kind struct {
	flits int32
	// roomToStart is the credits that it needs on its source's link.
	roomToStart int32
	// vcs is the set of its VCs, which are firstVC up to endVC.
	firstVC, endVC int32
	vcs            uint64
	// classVCs has the set of VCs for each classIndex, and for exitClass.
	classVCs [exitClass + 1]uint64
}

// classIndex is the same for all classes past the most VCs, since those share the last.
func classIndex(class int32) uint16 { return uint16(min(uint32(class), maxVCs-1)) }

// toGo is what a packet adds to the gauge of a lane when it starts to leave that.
func (k *kind) toGo() gauge { return gauge(k.flits) * oneToGo }

func newModel(b work.Budget, c Config) (*model, error) {
	g := c.Graph
	if err := c.Check(g.Count()); err != nil {
		return nil, err
	}
	if c.Protocol.Kinds() > 2 && c.Pattern.DomainOn(g) > 1 {
		return nil, refuse("the simulator has no domains, within which some of a transaction's %d messages would stay", c.Protocol.Kinds())
	}
	sampler, err := c.Pattern.Sampler(b, g)
	if err != nil {
		return nil, err
	}
	m := &model{
		Config: c, traits: c.Routing.Traits(), sampler: sampler, rates: make([]float64, g.Endpoints()),
		firstEntry: int32(g.Channels()), firstExit: int32(g.Channels() + g.Endpoints()),
		ports: int32(g.Channels() + 2*g.Endpoints()), mostHops: int32(1024 + 8*g.Routers()),
		shift: c.laneShift(), vcMask: 1<<c.laneShift() - 1, allVCs: vcRange(0, int32(c.VCs)), storesWhole: c.Switching == StoreAndForward,
		routeStage: c.RouterCycles >= 4, vcStage: c.RouterCycles >= 3,
		flight: int32(max(min(c.RouterCycles, 2), c.RouterCycles-2)),
	}
	for e := range m.rates {
		m.rates[e] = sampler.Rate(int32(e))
		m.totalRate += m.rates[e]
	}
	for _, vc := range c.EscapeVCs {
		m.escapeVCs |= 1 << vc
	}
	m.onePacket = m.traits.Escape || c.EscapeVCs != nil
	m.needsRoom = m.onePacket || c.Switching != Wormhole
	m.drawsStarts = m.traits.Starts > 1 || m.traits.Detour != nil
	m.bearings = routing.BearingsOf(c.Routing)
	m.routes = m.newRouteCache()
	m.dealVCs()
	return m, m.keepGoals(b)
}

func (m *model) fork() *model {
	fork := *m
	fork.routes = m.newRouteCache()
	return &fork
}

// dealVCs gives each kind its VCs. One that several share takes a packet when it has room for the longest.
func (m *model) dealVCs() {
	messages := m.Messages()
	m.transactionFlits, m.longestFlits = messages.Flits(), messages.Longest().Flits
	for index, share := range routing.DealShares(m.Routing, m.Protocol, m.MinVCs, m.VCs) {
		first, count := m.Protocol.VCs(index, m.VCs)
		k := kind{flits: int32(messages[index].Flits), roomToStart: 1, firstVC: int32(first), endVC: int32(first + count)}
		k.vcs = vcRange(k.firstVC, k.endVC)
		for class := range int32(exitClass) {
			k.classVCs[class] = vcRange(share.VCs(class))
		}
		k.classVCs[exitClass] = k.vcs
		room := int32(0)
		if m.Switching != Wormhole {
			room, k.roomToStart = k.flits, k.flits
		}
		if m.onePacket {
			room = int32(m.BufferFlits)
		}
		for vc := k.firstVC; vc < k.endVC; vc++ {
			m.roomToEnter[vc] = max(m.roomToEnter[vc], room)
		}
		m.kinds = append(m.kinds, k)
	}
}

func (m *model) keepGoals(b work.Budget) error {
	if !m.traits.Searches || m.traits.ByEndpoint {
		return nil
	}
	m.goals = make([]routing.Goal, m.Graph.Routers())
	_, err := work.Each(b, len(m.goals), func() *routing.Goal { return new(routing.Goal) }, func(goal *routing.Goal, router int) {
		if m.Graph.Receivers[router] > 0 {
			m.Routing.Aim(goal, int32(router))
			m.goals[router] = goal.Keep()
		}
	})
	return err
}

func (c Config) laneShift() uint { return uint(bits.Len(uint(c.VCs - 1))) }

// vcRange returns the set of the VCs first up to end.
func vcRange(first, end int32) uint64 { return 1<<end - 1<<first }

// The masks spare the compiler's tests for a shift past the word, and for an index past the VCs.
func (m *model) portOf(lane int32) int32    { return lane >> (m.shift & 31) }
func (m *model) firstLane(port int32) int32 { return port << (m.shift & 31) }
func (m *model) vcOf(lane int32) int32      { return lane & m.vcMask & (maxVCs - 1) }

// exitTo returns the port that delivers to an endpoint. On a bus, all share one.
func (m *model) exitTo(endpoint int32) int32 {
	if m.Graph.Medium {
		return m.firstExit
	}
	return m.firstExit + endpoint
}

func (m *model) delayOf(port int32) int32 {
	switch {
	case port >= m.firstEntry:
		return int32(max(1, m.EndpointCycles))
	case m.LinkCycles == nil:
		return 1
	}
	return max(1, m.LinkCycles[port])
}

// capacity is the most flits a cycle that a port's credits allow.
func (m *model) capacity(port int32) float64 {
	flits, flight := m.BufferFlits, m.flight
	switch {
	case port < m.firstEntry && m.onePacket:
		flits = min(flits, m.longestFlits)
	case port >= m.firstEntry && port < m.firstExit:
		flight = 1
	}
	return min(1, float64(m.VCs*flits)/float64(flight+2*m.delayOf(port)+1))
}
