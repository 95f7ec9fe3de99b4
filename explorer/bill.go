package explorer

import (
	"context"
	"iter"

	"toposweep/costmodel"
)

// Order is what to buy for one design.
type Order struct {
	// Result has the design's counts and its figures of cost, but for the latency.
	Result Result
	// Bill has an item for each thing to buy. They add up to the Result's cost, if it has one.
	Bill costmodel.Bill
	// Cables yields every link, the endpoints' own too.
	Cables iter.Seq[costmodel.Cable]
}

// BillOf prices a design as [Evaluate] does, without routing any traffic. A design that
// cannot be built is no error: its bill gives the reason, and has what can be bought.
func BillOf(ctx context.Context, d Design) (Order, error) {
	resolved, v, err := d.resolve(ctx)
	if err != nil {
		return Order{}, err
	}
	if err := checkDomains(v.technology, d.Shape); err != nil {
		return Order{}, err
	}
	built, err := resolved.Build()
	if err != nil {
		return Order{}, err
	}
	row, vcs := counted(built.Blueprint), resolved.VCs
	row.setCounts(built.Graph.Count())
	if vcs == 0 && !built.Blueprint.Unequal {
		route, err := built.Route(resolved.Routing)
		if err == nil {
			vcs, _, err = route.VCs(0)
		}
		if err := row.noteDeclined("routing", err); err != nil {
			return Order{}, err
		}
	}
	if vcs == 0 {
		vcs = resolved.Routing.DefaultVCs(0)
	}
	order := Order{}
	if order.Bill, err = v.priced.Price(ctx, built.Network, vcs, resolved.BufferFlits); err != nil {
		return Order{}, err
	}
	row.Technology, row.Settings, row.Scenario = v.technology.Name(), v.settings, v.scenario
	row.Routing, row.VCs, row.BufferFlits = new(resolved.Routing.Name()), new(int64(vcs)), new(int64(resolved.BufferFlits))
	row.setBill(order.Bill, v.technology.CostUnit())
	order.Result = row
	order.Cables, err = v.priced.Cables(ctx, built.Network)
	return order, err
}
