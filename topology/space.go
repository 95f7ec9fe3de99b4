package topology

import (
	"fmt"
	"iter"
	"math/bits"
)

// Space yields the shapes of a family that meet the requirement, but for those that
// docs/search.md says are left out. It starts with those of [Source.ForSize], and
// yields each shape once, in a fixed order.
func (s Source) Space(family string, need Requirement) (iter.Seq[Shape], error) {
	parts, err := s.SpaceParts(family, need)
	if err != nil {
		return nil, err
	}
	return func(yield func(Shape) bool) {
		seen := map[string]bool{}
		for part := range parts {
			for shape := range part {
				if !seen[shape.String()] && !yield(shape) {
					return
				}
				seen[shape.String()] = true
			}
		}
	}, nil
}

// SpaceParts yields a [Source.Space] in parts, which may be listed side by side. A shape may come more than once.
func (s Source) SpaceParts(family string, need Requirement) (iter.Seq[iter.Seq[Shape]], error) {
	const partSize = 256
	f, need, err := s.checkRequirement(family, need)
	if err != nil {
		return nil, err
	}
	shapesOf := func(offers []offer) iter.Seq[Shape] {
		return func(yield func(Shape) bool) {
			for _, o := range offers {
				shape, err := s.Parse(fmt.Sprintf(o.format, o.args...) + f.keys)
				if err == nil && need.fits(shape) && !yield(shape) {
					return
				}
			}
		}
	}
	return func(yield func(iter.Seq[Shape]) bool) {
		var offers []offer
		more := true
		f.offerAll(need, func(format string, args []any) bool {
			if offers = append(offers, offer{format, args}); len(offers) == partSize {
				more, offers = yield(shapesOf(offers)), nil
			}
			return more
		})
		if len(offers) > 0 {
			yield(shapesOf(offers))
		}
	}, nil
}

// offer is a name that is yet to be spelt out.
type offer struct {
	format string
	args   []any
}

// SpaceBound returns a bound on the number of shapes in a [Source.Space], in a small part of the time that listing them takes.
func SpaceBound(family string, need Requirement) (int, error) {
	f, need, err := Source{}.checkRequirement(family, need)
	if err != nil {
		return 0, err
	}
	offered := 0
	f.offerAll(need, func(string, []any) bool {
		offered++
		return true
	})
	return offered, nil
}

func (f form) offerAll(need Requirement, take func(format string, args []any) (more bool)) {
	s := &space{Requirement: f.ofOneCopy(need), radix: need.switchRadix(), rails: f.rails, take: take}
	for _, name := range f.spreadOfOneCopy(need) {
		s.offer("%s", name)
	}
	if f.space != nil {
		f.space(s)
	}
}

// space takes the names that a family offers for a requirement.
type space struct {
	Requirement
	// radix is the most ports on a router, also where the requirement has no limit.
	radix int
	// rails is the routers with endpoints in a set.
	rails int

	take    func(format string, args []any) (more bool)
	stopped bool
}

// offer names a shape. One that does not parse, does not fit or was offered before
// is dropped, so a family need only check what saves time.
func (s *space) offer(format string, args ...any) {
	if !s.stopped {
		s.stopped = !s.take(format, args)
	}
}

// offerFrames gives each frame just enough endpoints.
func (s *space) offerFrames(frames []frame) {
	for _, f := range frames {
		if f.holders == 0 {
			continue
		}
		if p := ceilDiv(s.Endpoints, f.holders); max(f.degree+p, f.core) <= s.radix {
			s.offer("%s,p=%d", f.name, p)
		}
	}
}

// concentrations yields each number of endpoints on a router that leaves a port free, with the fewest routers that then hold the size.
func (s *space) concentrations() iter.Seq2[int, int] {
	return func(yield func(p, routers int) bool) {
		for p := range counts(1, min(s.radix-1, s.Endpoints)) {
			if s.stopped || !yield(p, s.routersFor(p)) {
				return
			}
		}
	}
}

// needs reports whether so many routers hold the size with p endpoints each, and not with the count before p.
func (s *space) needs(p, routers int) bool {
	return s.admits(routers*p) && routers*(p-countStep(p-1)) < s.Endpoints
}

// counts yields the numbers from first to last that a space tries: all up to 64,
// sixteen in each doubling above that, and the last.
func counts(first, last int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for n := first; n <= last; n = nextCount(n, last) {
			if !yield(n) {
				return
			}
		}
	}
}

func nextCount(n, last int) int {
	if n == last {
		return n + 1
	}
	step := countStep(n)
	return min(last, n-n%step+step)
}

func countStep(n int) int {
	const everyCountBelow, significantBits = 64, 5
	if n < everyCountBelow {
		return 1
	}
	return 1 << (bits.Len(uint(n)) - significantBits)
}
