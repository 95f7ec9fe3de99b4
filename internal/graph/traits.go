package graph

// Traits is what is known of a network beyond its links. It is cheap to make,
// so a Blueprint has it too. Every field may be zero, and engines choose their
// shortcuts from these fields, never from a family's name.
type Traits struct {
	// OneWay says that every link is a single channel.
	OneWay bool
	// Medium says that the only router is a bus: one transfer at a time.
	Medium bool

	// Rails is the leaves in a set, to which consecutive endpoints go in turn. SendAt is then not ascending.
	Rails int
	// RailNetworks and Planes count the copies of the network that the machine has: see copies.go.
	RailNetworks, Planes int
	// Rates is set where the network states its links' rates, which then override the technology's.
	Rates *Rates

	Grid   *Grid
	Groups *Groups
	Stages *Stages
	// Folded marks a folded Clos network: endpoints are on the lowest level, and each link joins one level to the next.
	Folded bool
	// Random says that the routers are all alike, and that their links were drawn at random.
	Random bool
	Layout Layout
	// Fabric is set for a network read from an InfiniBand dump.
	Fabric *Fabric
	// Naming is set for a network read from a file.
	Naming *Naming
	// Intact is set for a damaged network, and holds the traits that it was built with.
	// The fields beside it hold only what the damage cannot break.
	Intact *Traits

	// Symmetries generate a group of automorphisms that keep link
	// multiplicities and endpoint counts. It need not be the whole group.
	Symmetries []Symmetry
	// Cuts are the natural bisections. Each ranks the routers, and the cut lies
	// where the endpoints balance when routers are taken by rank, then by number.
	Cuts []func(r int32) int64

	// Histogram counts the ordered pairs of different endpoints at each
	// distance, where a formula gives that.
	Histogram func() []uint64
	// Bisection is the exact width, where a theorem or a convention gives it.
	Bisection *KnownBisection
}

// Naming is what a file calls its routers and endpoints. It describes the network before any damage.
type Naming struct {
	// Routers, SendAt and ReceiveAt are that Graph's Names, SendAt and ReceiveAt.
	Routers           []string
	SendAt, ReceiveAt []int32
	// Endpoints has each one's name, if the file gives them. The ports of one adapter may share theirs.
	Endpoints []string
	// Domain is the consecutive endpoints that share a server, in a file that has hosts: 1 unless that is known.
	// It is 0 in a file whose endpoints are mere numbers.
	Domain int
}

// DomainIn returns the endpoints in a domain, given the technology's. In a technology that has domains, a file's own override them.
func (t *Traits) DomainIn(technology int) int {
	if technology > 1 && t.Naming != nil && t.Naming.Domain > 0 {
		return t.Naming.Domain
	}
	return technology
}

// KnownBisection is a bisection width that needs no search.
type KnownBisection struct {
	Links int64
	// Convention marks the dynamic families' figure, which is not a cut of the graph.
	Convention bool
}

// AxisKind says how the routers along one axis are joined.
type AxisKind uint8

// The kinds of axis. An axis of size 2 is a Line, unless it is one-way or a Clique.
const (
	Line AxisKind = iota
	Ring
	OneWayRing
	Clique
)

// Axis is one dimension of a grid.
type Axis struct {
	Size int
	Kind AxisKind
	// Trunk is the number of parallel links between neighbours, at least 1.
	Trunk int
}

// Grid says that a router's number is its coordinates, dimension 0 fastest, and
// that all routers have equally many endpoints. Unless Twisted, the network is
// exactly the Cartesian product of the axes.
type Grid struct {
	Axes    []Axis
	Twisted bool
}

// Groups describes a dragonfly or a Megafly. Group i holds routers i*Size up to
// (i+1)*Size. With Leaves == 0 a group is a clique. Otherwise its first Leaves
// routers have the endpoints and are fully joined to the rest, which have the
// global links. Each pair of groups has Trunk links.
type Groups struct {
	Count, Size, Leaves, Trunk int
}

// Stages describes a dynamic network: a bus, a crossbar or a one-way multistage
// network. Stage i holds routers First[i] up to First[i+1].
type Stages struct {
	First []int32
	// Inputs and Outputs are the ports of one switch.
	Inputs, Outputs int
	// NoBroadcast says that a switch cannot join an input to several outputs.
	NoBroadcast bool
}

// Layout gives positions without units. At most one field is set; with none,
// the floor plan places the routers by recursive bisection.
type Layout struct {
	// Axes lays router numbers out as a lattice. Ring axes may be folded.
	Axes []Axis
	// Block numbers, from 0 without gaps, the group or pod that a router is kept
	// together with. Switches that serve all blocks have -1.
	Block func(r int32) int32
	// Point is a router's own cell on a plane. No two routers share one, and
	// neither coordinate is negative.
	Point func(r int32) (x, y int32)
}

// IsNone reports whether the routers have no places of their own.
func (l Layout) IsNone() bool { return l.Axes == nil && l.Block == nil && l.Point == nil }
