package collective

import (
	"cmp"
	"fmt"

	"toposweep/internal/input"
	"toposweep/internal/work"
)

// Request is one collective among the ranks of a whole job.
type Request struct {
	Operation Operation
	Bytes     float64
	// Algorithm is "" for the quickest.
	Algorithm string
	Placement Placement
	// Ranks is 0 for those of the placement's file, or else for all endpoints in whole domains.
	Ranks int
}

// Outcome is the timing of a Request.
type Outcome struct {
	Timing
	Order Order
	// Bound is a time that no algorithm beats with the ranks on these endpoints.
	Bound float64
}

// Run times a request under the placement that makes it quickest.
func (f *Fabric) Run(r Request) (Outcome, error) {
	ranks := cmp.Or(r.Ranks, r.Placement.Ranks(), f.Usable())
	if ranks < 2 {
		return Outcome{}, input.Errorf("a collective needs at least 2 ranks, and there are %d", ranks)
	}
	if ranks > f.Domain && ranks%f.Domain != 0 {
		below := ranks / f.Domain * f.Domain
		return Outcome{}, input.Errorf("domain = %d does not divide the job's %d ranks; take %d or %d, or set another domain", f.Domain, ranks, below, below+f.Domain)
	}
	orders, err := f.Orders(r.Placement, ranks)
	if err != nil {
		return Outcome{}, err
	}
	best, at, err := Quickest(orders, func(order Order) (Timing, float64, error) {
		timed, err := f.Team([][]int32{order.Endpoints}).Time(r.Operation, r.Bytes, r.Algorithm)
		// A step's delay is the mean of its flows', but the last rank is not done before it has heard from the first.
		late := max(0, f.reach(order.Endpoints)-timed.Latency)
		timed.Seconds += late
		timed.Latency += late
		return timed, timed.Seconds, err
	})
	if err != nil {
		return Outcome{}, err
	}
	if idle := f.g.Endpoints() - ranks; idle > 0 && r.Ranks == 0 && r.Placement.file == nil {
		best.Notes = append(best.Notes, fmt.Sprintf("%d endpoints idle, since they make no whole domain of %d", idle, f.Domain))
	}
	return Outcome{best, at, max(f.bound(r.Operation, r.Bytes, at.Endpoints), f.reach(at.Endpoints))}, nil
}

// Quickest returns the result with the fewest seconds, and its order. It passes over an order that is declined, unless all are.
func Quickest[T any](orders []Order, time func(Order) (result T, seconds float64, err error)) (best T, at Order, err error) {
	var least float64
	var declined error
	for _, order := range orders {
		result, seconds, err := time(order)
		switch {
		case work.IsDeclined(err):
			declined = cmp.Or(declined, err)
		case err != nil:
			return best, at, err
		case at.Name == "" || seconds < least*(1-rounding):
			best, at, least = result, order, seconds
		}
	}
	if at.Name == "" {
		return best, at, declined
	}
	return best, at, nil
}
