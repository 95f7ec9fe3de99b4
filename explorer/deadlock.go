package explorer

import (
	"context"
	"fmt"
	"io"
	"iter"
	"strings"

	"toposweep/internal/deadlock"
	"toposweep/internal/graph"
	"toposweep/internal/routing"
	"toposweep/internal/study"
	"toposweep/internal/work"
)

// DeadlockCheck is a design's verdict, with its evidence. Routers have the numbers that export gives them.
type DeadlockCheck struct {
	Topology string `json:"topology"`
	Routing  string `json:"routing"`
	VCs      int    `json:"vcs"`
	// Deadlock is "free", "deadlock" or "unknown". Only the last has a Reason, and no Method.
	Deadlock string  `json:"deadlock"`
	Method   *string `json:"deadlock_method"`
	Reason   *string `json:"reason"`
	// Caveat qualifies a verdict of deadlock, where the routing leaves out something that might prevent it.
	Caveat string `json:"caveat,omitempty"`
	// EscapeVCs is nil unless the proof is of Duato's condition. That holds only
	// if the routers let a VC hold one packet at a time, which OnePacketPerVC says.
	EscapeVCs      []int `json:"escape_vcs"`
	OnePacketPerVC bool  `json:"one_packet_per_vc"`
	// MinVCs is nil where no number is proved safe, and NoMinVCs then says why.
	MinVCs      *int   `json:"min_vcs"`
	MinVCsExact *bool  `json:"min_vcs_exact"`
	NoMinVCs    string `json:"-"`
	// Dependencies counts those of Graph, and is nil where they are too many to list.
	Dependencies *int64 `json:"dependencies"`
	// Cycle and Others are the witness. In Cycle, each packet waits for the next, and the last
	// for the first. Where they have other choices too, Others holds the packets that block those.
	Cycle  []BlockedPacket `json:"cycle"`
	Others []BlockedPacket `json:"others"`
	// FreeRoutings names others that are proved free with as many VCs, where this one is not.
	FreeRoutings []string `json:"free_routings"`
	// Protocol and Messages are nil unless endpoints answer messages.
	Protocol *string      `json:"protocol"`
	Messages []MessageVCs `json:"messages,omitempty"`

	g       *graph.Graph
	checker *deadlock.ChainChecker
	verdict deadlock.ChainVerdict
}

// MessageVCs is one kind of message, which has VCs from FirstVC on.
type MessageVCs struct {
	Name    string `json:"name"`
	FirstVC int    `json:"first_vc"`
	VCs     int    `json:"vcs"`
}

// VirtualChannel is one VC of a channel. Where several VCs serve the same packets, the lowest stands for them all.
type VirtualChannel struct {
	From int `json:"from"`
	To   int `json:"to"`
	VC   int `json:"vc"`
	// Link tells parallel channels apart, from 0.
	Link int `json:"link"`
	// EndpointLink is "injection" or "ejection" for an endpoint's own link, whose router is both From and To.
	// A witness has those only where no route takes a channel between routers.
	EndpointLink string `json:"endpoint_link,omitempty"`
}

// BlockedPacket holds a VC and cannot go on.
type BlockedPacket struct {
	VirtualChannel
	Source int `json:"source"`
	// Via is the router that it goes by way of. Where any router of a group will do, it is the first of ViaGroup.
	Via         *int `json:"via"`
	Destination int  `json:"destination"`
	ViaGroup    *int `json:"via_group,omitempty"`
	// Endpoint is the one that it is for, where the routing tells a router's endpoints apart.
	Endpoint *int `json:"endpoint,omitempty"`
	// Message is its kind, under a protocol. Answer is set if it has arrived, and waits until that kind can be sent.
	Message string `json:"message,omitempty"`
	Answer  string `json:"answer,omitempty"`
}

// CheckDeadlock proves a design's routing free of deadlock, or finds packets that deadlock.
func CheckDeadlock(ctx context.Context, d Design) (*DeadlockCheck, error) {
	design, built, err := d.build(ctx)
	if err != nil {
		return nil, err
	}
	route, err := built.Route(design.Routing)
	if err != nil {
		return nil, err
	}
	c := &DeadlockCheck{Topology: design.Shape.String(), Routing: design.Routing.Name(), g: built.Graph, checker: route.Checker}
	if c.VCs, _, err = route.VCs(design.VCs); err != nil {
		return nil, err
	}
	switch fewest, exact, err := route.Checker.MinVCs(); {
	case err == nil:
		c.MinVCs, c.MinVCsExact = &fewest, &exact
	case work.IsDeclined(err):
		c.NoMinVCs = err.Error()
	default:
		return nil, err
	}
	if c.verdict, err = route.Checker.Explain(c.VCs); err != nil {
		return nil, err
	}
	c.describe(route.Routing.Traits())
	c.Protocol = orNull(design.Protocol.Name())
	for kind := 0; c.Protocol != nil && kind < design.Protocol.Kinds(); kind++ {
		first, count := design.Protocol.VCs(kind, c.VCs)
		c.Messages = append(c.Messages, MessageVCs{design.Protocol.Kind(kind), first, count})
	}
	if c.Deadlock == deadlock.Deadlock {
		c.Caveat = design.Routing.Caveat()
	}
	if c.Deadlock != deadlock.Free {
		c.FreeRoutings, err = route.Checker.Cures(c.VCs)
	}
	return c, err
}

func (d Design) build(ctx context.Context) (*study.Design, *study.Study, error) {
	design, _, err := d.resolve(ctx)
	if err != nil {
		return nil, nil, err
	}
	built, err := design.Build()
	return design, built, err
}

func (c *DeadlockCheck) describe(traits routing.Traits) {
	v := c.verdict
	c.Deadlock, c.Dependencies = v.Outcome, v.Dependencies
	c.Method, c.Reason = orNull(v.Method), orNull(v.Reason)
	c.Cycle, c.Others = c.packets(v.Cycle, traits), c.packets(v.Others, traits)
	c.EscapeVCs, c.OnePacketPerVC = v.EscapeVCs, v.EscapeVCs != nil
}

func (c *DeadlockCheck) packets(blocked []deadlock.Blocked, traits routing.Traits) []BlockedPacket {
	packets := make([]BlockedPacket, len(blocked))
	for i, b := range blocked {
		p := &packets[i]
		p.VirtualChannel, p.Source, p.Destination = c.virtualChannel(b.Lane), int(b.Source), int(b.Destination)
		share := c.verdict.Shares[b.Kind]
		p.Message = share.Message
		if b.Arrived {
			p.Answer = share.Answer
		}
		if traits.ByEndpoint {
			p.Endpoint = new(int(b.Endpoint))
		}
		if traits.Detour == nil || b.Via == routing.None {
			continue
		}
		p.Via = new(int(b.Via))
		if size := traits.Detour.GroupSize; size > 0 {
			p.ViaGroup = new(int(b.Via / size))
		}
	}
	return packets
}

func (c *DeadlockCheck) virtualChannel(lane deadlock.Lane) VirtualChannel {
	switch lane.Channel {
	case deadlock.Injection:
		return VirtualChannel{From: int(c.g.SendAt[0]), To: int(c.g.SendAt[0]), VC: int(lane.VC), EndpointLink: "injection"}
	case deadlock.Ejection:
		return VirtualChannel{From: int(c.g.ReceiveAt[0]), To: int(c.g.ReceiveAt[0]), VC: int(lane.VC), EndpointLink: "ejection"}
	}
	from, to := c.g.Sources()[lane.Channel], c.g.Targets[lane.Channel]
	firstLink, _ := c.g.Between(from, to)
	return VirtualChannel{From: int(from), To: int(to), VC: int(lane.VC), Link: int(lane.Channel - firstLink)}
}

// Graph yields each dependency: a VC that some packet holds, and one that it then asks for. It is empty if Dependencies is nil.
func (c *DeadlockCheck) Graph() iter.Seq2[VirtualChannel, VirtualChannel] {
	return func(yield func(held, wanted VirtualChannel) bool) {
		for _, edge := range c.verdict.Graph {
			if !yield(c.virtualChannel(edge.Held), c.virtualChannel(edge.Wanted)) {
				return
			}
		}
	}
}

// RouterName names a router as people know it: by its name in a file, its coordinates, or its number and group.
func (c *DeadlockCheck) RouterName(router int) string {
	switch g, place := c.g.AsBuilt(), int(c.g.InWhole(int32(router))); {
	case g.Groups != nil:
		return fmt.Sprintf("%s (group %d)", c.g.Name(int32(router)), place/g.Groups.Size)
	case g.Grid != nil && len(g.Grid.Axes) > 1:
		var coordinates []string
		for _, axis := range g.Grid.Axes {
			coordinates = append(coordinates, fmt.Sprint(place%axis.Size))
			place /= axis.Size
		}
		return "(" + strings.Join(coordinates, ",") + ")"
	}
	return c.g.Name(int32(router))
}

// WriteCertificate writes the ranks that prove the design free, or its witness, as CSV
// that [Verify] checks. An unknown verdict has neither, and is bad input.
func (c *DeadlockCheck) WriteCertificate(w io.Writer) error {
	comment := fmt.Sprintf("topology %s routing %s vcs %d", c.Topology, c.Routing, c.VCs)
	if c.Protocol != nil {
		comment += " protocol " + *c.Protocol
	}
	return c.checker.WriteCertificate(w, c.verdict, comment)
}

// CheckRoutes returns the error with which [WriteRoutes] would refuse this design, or nil.
// Without its routes, [Verify] cannot check a certificate.
func (c *DeadlockCheck) CheckRoutes() error { return c.checker.CheckRoutes(c.verdict) }
