package floorplan

import (
	"math"
	"slices"

	"toposweep/internal/graph"
	"toposweep/internal/work"
)

// Room is a machine room. A switch stands in a rack with its endpoints. Racks
// stand side by side in rows, with an aisle behind each row and at its end.
type Room struct {
	RackWidth, RackDepth, Aisle float64
	RacksPerRow                 int
	// A rack has RackUnits, and each holds so many endpoints or switch ports.
	RackUnits, EndpointsPerUnit, PortsPerUnit int
	// RackWatts, unless it is 0, is the most that a rack's endpoints and switch ports may draw.
	RackWatts, EndpointWatts, PortWatts float64
	// Server, unless it is 0, is the consecutive endpoints that stand in one rack. At least one must fit.
	Server int
	// InRack is the length of a cable within a rack. Slack is added to one between racks.
	InRack, Slack float64
	Folded        bool
}

func (s Room) place(b work.Budget, g *graph.Graph) (*Plan, error) {
	racks, err := s.racks(b, g)
	if err != nil {
		return nil, err
	}
	x := func(i int) float64 {
		return float64((float64(i)+0.5)*s.RackWidth) + float64(float64(i/s.RacksPerRow)*s.Aisle)
	}
	y := func(i int) float64 { return float64(float64(i)*s.rowPitch()) + float64(s.RackDepth/2) }
	plan := &Plan{
		Size: Point{x(racks.width-1) + s.RackWidth/2, y(racks.height-1) + s.RackDepth/2},
		At:   racks.positions(x, y),
	}
	plan.BoxName, plan.Boxes = "rack", func() []Box { return s.boxes(plan.At) }
	plan.measure(g)
	plan.Drops, plan.DropOf = s.drops(g, plan.At)
	for _, runs := range [][]Run{plan.Runs, plan.Drops} {
		for i := range runs {
			runs[i].Metres = s.cable(runs[i].Metres)
		}
	}
	for _, drop := range plan.Drops {
		plan.LongestDrop = max(plan.LongestDrop, drop.Metres)
	}
	return plan, nil
}

func (s Room) rowPitch() float64 { return s.RackDepth + s.Aisle }

func (s Room) cable(distance float64) float64 {
	if distance == 0 {
		return s.InRack
	}
	return math.RoundToEven((distance+s.Slack)*partsOfMetre) / partsOfMetre
}

// Space in a rack is counted in slots, each the size of an endpoint.
func (s Room) rackSlots() int { return s.RackUnits * s.EndpointsPerUnit }

// WholeServers returns how many servers of so many endpoints fit the space and the power of a rack.
func (s Room) WholeServers(endpoints int) int {
	servers := float64(s.rackSlots() / endpoints)
	if s.RackWatts > 0 && s.EndpointWatts > 0 {
		servers = min(servers, s.RackWatts/(float64(endpoints)*s.EndpointWatts))
	}
	return int(servers)
}

// slots returns the space that each router takes, with its copies and the endpoints that send on it.
// Where it needs a larger share of a rack's power than of its space, it takes that share of the space.
func (s Room) slots(g *graph.Graph) []int {
	slots, copies := make([]int, g.Routers()), g.Copies()
	ports, forSwitches := -1, 0
	for r := range int32(len(slots)) {
		if in, out := g.Ports(r); max(in, out) != ports {
			ports = max(in, out)
			forSwitches = copies * ceilDiv(max(ports, 1), s.PortsPerUnit) * s.EndpointsPerUnit
		}
		slots[r] = forSwitches + int(g.Senders[r])
		if s.RackWatts > 0 {
			watts := float64(float64(copies*ports)*s.PortWatts) + float64(float64(g.Senders[r])*s.EndpointWatts)
			// No part is spread over more racks than there are parts.
			racks := min(watts/s.RackWatts, float64(copies+int(g.Senders[r])))
			slots[r] = max(slots[r], int(math.Ceil(racks*float64(s.rackSlots()))))
		}
		if s.Server > 0 {
			slots[r] = max(slots[r], ceilDiv(int(g.Senders[r])*s.rackSlots(), s.WholeServers(s.Server)*s.Server))
		}
	}
	return slots
}

// racks gives each router its rack's cell: x along the rows, and y across them.
func (s Room) racks(b work.Budget, g *graph.Graph) (lattice, error) {
	switch layout := g.Layout; {
	case len(layout.Axes) > 0:
		return s.bricks(g), nil
	case layout.Block != nil:
		lists, _ := blocks(g)
		return s.inRows(s.fill(g, lists...), winding), nil
	case layout.Point != nil:
		return s.inRows(s.fill(g, points(g.Routers(), layout.Point).zOrder()), halved), nil
	}
	order, err := bisectionOrder(b, g)
	if err != nil {
		return lattice{}, err
	}
	return s.inRows(s.fill(g, order), halved), nil
}

// bricks cuts a grid into pieces that fill a rack, and lays those out as a grid
// again, each axis in the direction in which the room is shorter so far. A clique
// has no order to keep, and spreads both ways.
func (s Room) bricks(g *graph.Graph) lattice {
	axes, slots := g.Layout.Axes, slices.Max(s.slots(g))
	wide := ceilDiv(slots, s.rackSlots())
	l := tile(g.Routers(), axes, brick(axes, max(s.rackSlots()/slots, 1)), s.Folded, func(r repetition) int {
		deepness := float64(r.height) * s.rowPitch() / (float64(r.width*wide) * s.RackWidth)
		switch {
		case r.index > 0 && r.kind == graph.Clique:
			return max(1, int(min(math.Round(math.Sqrt(float64(r.places)*deepness)), float64(r.places))))
		case r.index == 0 || deepness >= 1:
			return r.places
		}
		return 1
	})
	l.width *= wide
	for r := range l.cells {
		l.cells[r].x = l.cells[r].x*int32(wide) + int32(wide/2)
	}
	if l.height == 1 {
		return s.inRows(l, winding)
	}
	return l
}

// brick halves a grid until it has at most the given number of routers. It cuts
// the longest side, but gives up the last clique entirely before it cuts another.
func brick(axes []graph.Axis, most int) []int {
	sides, routers := make([]int, len(axes)), 1
	for i, axis := range axes {
		sides[i] = axis.Size
		routers *= axis.Size
	}
	for routers > most {
		cut := 0
		for i, side := range sides {
			if side >= sides[cut] || side > 1 && axes[i].Kind == graph.Clique {
				cut = i
			}
		}
		routers /= sides[cut]
		sides[cut] = ceilDiv(sides[cut], 2)
		routers *= sides[cut]
	}
	return sides
}

// fill fills one line of racks in order. A list starts a new rack unless all of it fits in
// the last one. A router that needs several racks stands in the middle one.
func (s Room) fill(g *graph.Graph, lists ...[]int32) lattice {
	slots := s.slots(g)
	l := lattice{cells: make([]cell, g.Routers()), height: 1}
	free := 0
	for _, list := range lists {
		total := 0
		for _, r := range list {
			total += slots[r]
		}
		if total > free {
			free = 0
		}
		for _, r := range list {
			if slots[r] <= free {
				l.cells[r].x = int32(l.width - 1)
				free -= slots[r]
				continue
			}
			wide := ceilDiv(slots[r], s.rackSlots())
			l.cells[r].x = int32(l.width + wide/2)
			l.width += wide
			free = s.rackSlots() - slots[r]
		}
	}
	return l
}

// inRows sets one line of racks in the rows of a room that is about square. The
// places wind to and fro through the room, and the racks take them in the given
// order. The columns of rows are odd in number, so that halfway is the middle of the room.
func (s Room) inRows(line lattice, order func([]cell) []cell) lattice {
	rows := ceilDiv(line.width, s.RacksPerRow)
	rowLength := float64(float64(s.RacksPerRow)*s.RackWidth) + s.Aisle
	columns := int(min(math.Sqrt(float64(rows)*s.rowPitch()/rowLength), float64(rows))) | 1
	deep, length := ceilDiv(rows, columns), s.RacksPerRow
	if columns == 1 {
		length = ceilDiv(line.width, rows) // so that 17 racks are 9 and 8, not 16 and 1
	}
	cells := make([]cell, line.width)
	for rack := range cells {
		row, along := rack/length, rack%length
		column, across := row/deep, row%deep
		if across%2 == 1 {
			along = length - 1 - along
		}
		if column%2 == 1 {
			across = deep - 1 - across
		}
		cells[rack] = cell{int32(column*length + along), int32(across)}
	}
	cells = order(cells)
	return points(len(line.cells), func(r int32) (x, y int32) {
		c := cells[line.cells[r].x]
		return c.x, c.y
	})
}

func winding(cells []cell) []cell { return cells }

func (s Room) boxes(at []Point) []Box {
	var boxes []Box
	seen := map[Point]bool{}
	for _, p := range at {
		if !seen[p] {
			seen[p] = true
			boxes = append(boxes, Box{Point{p.X - s.RackWidth/2, p.Y - s.RackDepth/2}, Point{p.X + s.RackWidth/2, p.Y + s.RackDepth/2}})
		}
	}
	return boxes
}
