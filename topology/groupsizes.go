package topology

import "fmt"

// groupStyle is a group of size routers with p endpoints each, and as many with h global ports each.
type groupStyle struct{ size, h, p int }

func (s groupStyle) ports() int { return s.size * s.h }

// reach is the endpoints of the most groups. It is a float, since a free radix would overflow.
func (s groupStyle) reach() float64 { return float64(s.size*s.p) * float64(s.ports()+1) }

// groupSizer sizes a dragonfly or a Megafly.
type groupSizer struct {
	// prefix is a name up to the group's size.
	prefix string
	// balanced and tapered grow with scale. A tapered group has twice the endpoints.
	balanced, tapered func(scale int) groupStyle
	// fullBalanced and fullTapered use up the radix.
	fullBalanced, fullTapered groupStyle
	// filling is the group of a size that uses up the radix and reaches furthest.
	filling func(size int) groupStyle
}

// sizes proposes the smallest balanced and tapered routers that reach the size, the
// next balanced ones that double the trunks, and the two kinds that fill the radix
// and so need fewer groups. The full balanced one also comes with half its trunks.
func (z groupSizer) sizes(need Requirement) []string {
	var names []string
	name := func(s groupStyle, groups, trunk int) {
		names = append(names, fmt.Sprintf("%s=%d,h=%d,p=%d,groups=%d,trunk=%d", z.prefix, s.size, s.h, s.p, groups, trunk))
	}
	textbook := smallestStyle(z.balanced, need.Endpoints)
	name(textbook, textbook.ports()+1, 1)
	for _, style := range []struct {
		groupStyle
		alsoThinned bool
	}{
		{textbook, false}, {smallestStyle(z.balanced, 2*need.Endpoints), false}, {smallestStyle(z.tapered, need.Endpoints), false},
		{z.stretched(z.fullBalanced, need), true}, {z.stretched(z.fullTapered, need), false},
	} {
		s, groups := fitGroups(style.groupStyle, need)
		if groups == 0 {
			continue
		}
		trunk := s.ports() / (groups - 1)
		name(s, groups, trunk)
		if style.alsoThinned && trunk > 1 {
			name(s, groups, trunk/2)
		}
	}
	return names
}

func smallestStyle(style func(scale int) groupStyle, endpoints int) groupStyle {
	scale := 1
	for style(scale).reach() < float64(endpoints) {
		scale++
	}
	return style(scale)
}

// stretched returns s or, if that falls short, the next larger group of the same radix that does not.
func (z groupSizer) stretched(s groupStyle, need Requirement) groupStyle {
	for size := max(s.size, 1); s.reach() < float64(need.Endpoints) && size <= need.switchRadix(); size++ {
		s = z.filling(size)
	}
	return s
}

// fitGroups returns the number of groups that meets the size, or 0. Where whole
// groups overshoot, slightly smaller ones may fit.
func fitGroups(s groupStyle, need Requirement) (groupStyle, int) {
	for least := max(1, s.size*3/4); s.size >= least && s.p > 0; s.size-- {
		groups := need.routersFor(s.size * s.p)
		if groups < 2 {
			break
		}
		if need.admits(groups * s.size * s.p) {
			return s, groups
		}
	}
	return s, 0
}
