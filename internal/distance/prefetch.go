package distance

import "time"

// prefetcher decides whether the kernel fetches its lines ahead. That halves its
// time or doubles it, by the processor and by who else uses the shared cache, so
// the two ways are raced now and then. The sets are the same either way.
type prefetcher struct {
	// mayPay says that the lines do not fit in a core's own cache.
	mayPay bool
	calls  int
	// lead is by how many of the recent races prefetching is ahead.
	lead int
}

const (
	callsToARace = 16
	greatestLead = 8
)

// run calls the kernel. In a race, half of the groups go each way.
func (p *prefetcher) run(pull kernel, s *step, groups, sizes []int32) {
	p.calls++
	if !p.mayPay || s.packed || p.calls%callsToARace != 0 {
		s.prefetch = p.lead > 0
		pull(s, groups, sizes)
		return
	}
	half := len(groups) / 2
	start := time.Now()
	s.prefetch = false
	pull(s, groups[:half], sizes)
	middle := time.Now()
	s.prefetch = true
	pull(s, groups[half:], sizes[half:])
	if time.Since(middle) < middle.Sub(start) {
		p.lead = min(p.lead+1, greatestLead)
	} else {
		p.lead = max(p.lead-1, -greatestLead)
	}
}
