package cli

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"toposweep/explorer"
	"toposweep/internal/deadlock"
	"toposweep/internal/graph"
	"toposweep/internal/input"
	"toposweep/internal/picture"
	"toposweep/internal/review"
	"toposweep/internal/study"
	"toposweep/internal/traffic"
	"toposweep/internal/work"
)

// network makes the picture of a design's routers and links, with what the flags mark on them.
func (f *drawFlags) network(cmd *cobra.Command, design *study.Design) (*picture.Network, error) {
	if err := picture.Check(graph.BlueprintOf(design.Shape)); err != nil {
		return nil, err
	}
	s, err := design.Build()
	if err != nil {
		return nil, err
	}
	network := &picture.Network{Graph: s.Graph, Family: s.Blueprint.Family, Caption: picture.Caption{Title: s.Blueprint.Name}}
	if f.layout == diagramLayout {
		addCounts(network, ".", "Lost to the damage")
	} else if err := f.addFloor(network, s, design); err != nil {
		return nil, err
	}
	switch {
	case f.load:
		err = addLoad(network, s, design)
	case f.cut:
		err = addCut(network, s)
	case f.deadlock:
		err = addCycle(cmd, network, f.designOn(design.Shape))
	}
	if work.IsDeclined(err) {
		return nil, input.Errorf("%s: %v", design.Shape, err)
	}
	return network, err
}

// addCounts says how large the network is, in a sentence with the given ending, and under a heading what it has lost.
func addCounts(network *picture.Network, ending, lost string) {
	counts := network.Graph.Count()
	network.Lines = append(network.Lines, fmt.Sprintf("%s, %s and %s%s",
		review.Count(counts.Routers, "router"), review.Count(counts.Endpoints, "endpoint"), review.Count(counts.Links, "link"), ending))
	if copies := picture.Copies(&network.Graph.Traits); copies != "" {
		network.Lines = append(network.Lines, "Those are in "+copies+". All are wired alike, and one is drawn.")
	}
	if rails := network.Graph.Rails; rails > 1 {
		network.Lines = append(network.Lines, fmt.Sprintf("It has %d rails: endpoint i of each domain is cabled to leaf i of a set of %d leaves.", rails, rails))
	}
	if mask := network.Graph.Mask; mask != nil {
		network.Lines = append(network.Lines, fmt.Sprintf("%s: %s and %s.", lost,
			review.Count(int64(mask.Intact.Routers())-counts.Routers, "router"), review.Count(mask.Intact.Links()-counts.Links, "link")))
	}
}

func (f *drawFlags) addFloor(network *picture.Network, s *study.Study, design *study.Design) error {
	wires, err := s.Wires(design.Technology)
	if err != nil {
		return err
	}
	bill, err := design.Technology.Price(s.Budget.Context, s.Network, max(design.VCs, 1), design.BufferFlits)
	if err != nil {
		return err
	}
	technology := design.Technology.Name()
	for _, key := range slices.Sorted(maps.Keys(f.settings)) {
		technology += ", " + key + "=" + f.settings[key]
	}
	network.Plan = wires.Plan
	wire := fmt.Sprintf(" in %s: %s of wire, the longest %s.", technology, picture.Length(bill.WireLengthM), picture.Length(bill.MaxWireM))
	addCounts(network, wire, "Lost to the damage, but counted in the wire")
	if bill.Unbuildable != "" {
		network.Lines = append(network.Lines, "It cannot be built: "+bill.Unbuildable+".")
	}
	return nil
}

func addLoad(network *picture.Network, s *study.Study, design *study.Design) error {
	if s.Blueprint.Unequal {
		return work.Decline("its inputs and outputs differ in number, so it has no load")
	}
	if s.Graph.Links() == 0 {
		network.Lines = append(network.Lines, "It has no links between routers, so there is no load to mark.")
		return nil
	}
	route, err := design.Routing.New(s.Budget, s.Graph)
	if err != nil {
		return err
	}
	loads, err := s.Loads(route, design.Traffic, design.Protocol.Kinds())
	if err != nil {
		return err
	}
	load := s.Sum(loads, study.Messages(design.Protocol, design.Technology))
	if load.Rough {
		return work.Decline(traffic.RoughReason)
	}
	line := fmt.Sprintf("Under %s traffic and %s routing, the busiest channel has a load of %s", design.Traffic.Name(), design.Routing.Name(), review.Text(load.Max))
	if !load.Exact {
		line += " (sampled)"
	}
	network.Load = load.Fullest(s.Graph)
	network.Lines = append(network.Lines, line+".")
	return nil
}

func addCut(network *picture.Network, s *study.Study) error {
	width, err := s.Bisection()
	if err != nil {
		return err
	}
	if width.Side == nil {
		return work.Decline("its bisection of %d is a convention, and not a cut that can be drawn", width.Upper)
	}
	line := "The cut has " + review.Count(width.Upper, "link")
	if s.Graph.Copies() > 1 {
		line += " in each copy"
	}
	if s.Graph.OneWay {
		line += " in its weaker direction"
	}
	if width.Lower == width.Upper {
		line += ", and no bisection has fewer."
	} else {
		line += ", and no bisection has fewer than " + review.Text(width.Lower) + "."
	}
	network.Side = width.Side
	network.Lines = append(network.Lines, line)
	return nil
}

// addCycle marks the witness that the deadlock command lists, or says why there is none.
func addCycle(cmd *cobra.Command, network *picture.Network, design explorer.Design) error {
	check, err := explorer.CheckDeadlock(cmd.Context(), design)
	if err != nil {
		return err
	}
	line := fmt.Sprintf("With %s routing and %s, ", check.Routing, vcCount(check.VCs))
	if check.Protocol != nil {
		line += "under " + *check.Protocol + ", "
	}
	for i, p := range check.Cycle {
		if p.EndpointLink == "" {
			network.Cycle = append(network.Cycle, picture.Hop{From: int32(p.From), To: int32(p.To), Packet: fmt.Sprintf(
				"%s %d, from %s to %s, holds VC %d of %s -> %s", cmp.Or(p.Message, "packet"),
				i+1, check.RouterName(p.Source), check.RouterName(p.Destination), p.VC, check.RouterName(p.From), check.RouterName(p.To))})
		}
	}
	switch {
	case check.Deadlock == deadlock.Free:
		line += "it is proved free of deadlock, so there is no cycle to mark."
	case check.Deadlock == deadlock.Deadlock && network.Cycle == nil:
		line += "it can deadlock on an endpoint's own links, which are not drawn."
	case check.Deadlock == deadlock.Deadlock:
		line += fmt.Sprintf("it can deadlock: each of %s holds a marked channel, and waits for the next.", review.Count(len(check.Cycle), "packet"))
	default:
		line += fmt.Sprintf("it is unknown whether it can deadlock: %s.", *check.Reason)
	}
	network.Lines = append(network.Lines, line)
	return nil
}
