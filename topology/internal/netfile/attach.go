package netfile

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"toposweep/internal/graph"
)

var errOnIsIdle = errors.New("on= is for files that name no endpoints, and this one names those of every router")

// attach puts the endpoints on g: those that the file names, and those of p= on the
// other routers. ids has what the file calls each router, where g.Names may have a label.
func (d *draft) attach(g *graph.Graph, place func(id int32) int32, ids []string) error {
	if d.options.PerRouter > 1 && d.hasDefaultEndpoints(g.Routers()) {
		d.attachments = attachments{everywhere: int32(d.options.PerRouter)}
	}
	if d.options.PerServer > 0 {
		if err := d.attachServers(g); err != nil {
			return err
		}
		return d.checkOptionsAgainst(g.Senders)
	}
	if len(d.sends)+len(d.receives) > 0 {
		if err := d.attachListed(g, place); err != nil {
			return err
		}
		return d.checkOptionsAgainst(g.Senders)
	}
	counts := slices.Repeat([]int32{d.everywhere}, g.Routers())
	for id, count := range d.counts {
		counts[place(id)] = count
	}
	var err error
	if slices.Contains(counts, unnamed) {
		err = d.assumeEndpoints(g, counts, ids)
	} else {
		err = d.checkOptionsAgainst(counts)
	}
	if err != nil {
		return err
	}
	total := 0
	for _, count := range counts {
		total += int(count)
	}
	if total > graph.MaxEndpoints {
		return fmt.Errorf("it has %d endpoints; the limit is %d", total, graph.MaxEndpoints)
	}
	g.Attach(func(r int32) int { return int(counts[r]) })
	return nil
}

// hasDefaultEndpoints reports whether the file has one endpoint on each router, and none is a real host.
// An edge list of that network would name none, so p= replaces them in every format.
func (d *draft) hasDefaultEndpoints(routers int) bool {
	counts := maps.Clone(d.counts)
	for _, a := range d.sends {
		counts[a.router]++
	}
	maps.DeleteFunc(counts, func(_, count int32) bool { return count != 1 })
	return len(counts) == routers && d.endpointRates == nil && slices.Equal(d.sends, d.receives)
}

// checkOptionsAgainst refuses options that a file's own endpoints contradict.
func (d *draft) checkOptionsAgainst(counts []int32) error {
	if d.options.On != "" {
		return errOnIsIdle
	}
	perRouter := d.options.PerRouter
	for _, count := range counts {
		if perRouter != 0 && count != 0 && int(count) != perRouter {
			return fmt.Errorf("p=%d is for files that name no endpoints, and this one has a router with %d", perRouter, count)
		}
	}
	return nil
}

// assumeEndpoints fills in the counts that are unnamed.
func (d *draft) assumeEndpoints(g *graph.Graph, counts []int32, ids []string) error {
	isChosen, err := namePatterns(d.options.On)
	if err != nil {
		return err
	}
	perRouter, chosen := cmp.Or(d.options.PerRouter, 1), 0
	for r, count := range counts {
		switch {
		case count != unnamed:
		case isChosen(g.Names[r]) || isChosen(ids[r]):
			counts[r] = int32(perRouter)
			chosen++
		default:
			counts[r] = 0
		}
	}
	switch {
	case chosen == 0:
		return fmt.Errorf("on=%s matches no router that lacks endpoints; the names run from %.40q to %.40q", d.options.On, g.Names[0], g.Names[len(g.Names)-1])
	case d.options.On != "":
	case chosen < len(counts):
		d.warn("%d of the %d routers have no endpoints value, and get %d each", chosen, len(counts), perRouter)
	default:
		if example := tierPattern(g); example != "" {
			d.warn("it names no endpoints, so all %d routers are assumed to have %d each; to put them on some only, add on= as in file:path=...,p=%[2]d,on=%s",
				chosen, perRouter, example)
		}
	}
	return nil
}

var (
	globToRegexp = strings.NewReplacer(`\*`, `.*`, `\?`, `.`, `\[!`, `[^`, `\[`, `[`, `\]`, `]`, `\|`, `|`, `,`, `|`)
	// numberRanges matches Slurm's way of listing numbers, such as [1-12,20].
	numberRanges = regexp.MustCompile(`\[[\d,-]+\]`)
)

// namePatterns compiles a shell's patterns, parted by commas or bars. Letter case does not count. Without any, all names match.
func namePatterns(patterns string) (matches func(name string) bool, err error) {
	if patterns == "" {
		return func(string) bool { return true }, nil
	}
	ranges, expression := numberRanges.FindAllString(patterns, -1), ""
	isValid := true
	for i, glob := range numberRanges.Split(patterns, -1) {
		expression += globToRegexp.Replace(regexp.QuoteMeta(glob))
		if i < len(ranges) {
			numbers := numbersIn(strings.Trim(ranges[i], "[]"))
			isValid = isValid && numbers != nil
			expression += `0*(?:` + strings.Join(numbers, "|") + `)`
		}
	}
	compiled, err := regexp.Compile(`(?is)^(?:` + expression + `)$`)
	if err != nil || !isValid {
		return nil, fmt.Errorf("on=%s: expected names with *, ? or numbers such as [1-12,20], parted by commas", patterns)
	}
	return compiled.MatchString, nil
}

// numbersIn lists 1-12,20. It gives nil for 12 alone, which to a shell is 1 or 2.
func numbersIn(ranges string) (numbers []string) {
	const maxNumbers = 100_000
	if len(ranges) > 1 && !strings.ContainsAny(ranges, ",-") {
		return nil
	}
	for span := range strings.SplitSeq(ranges, ",") {
		first, last, ok := readSpan(span)
		if !ok || len(numbers)+last-first > maxNumbers {
			return nil
		}
		for number := first; number <= last; number++ {
			numbers = append(numbers, strconv.Itoa(number))
		}
	}
	return numbers
}

// tierPattern returns an example for on= if the routers seem to be of several
// kinds, by their names or as the leaves and spines of two tiers, or else "".
func tierPattern(g *graph.Graph) string {
	const maxStems = 100
	members, commonest := map[string]int{}, ""
	for _, name := range g.Names {
		digit := strings.IndexAny(name, digits)
		if digit < 0 {
			digit = len(name)
		}
		stem := name[:digit]
		if len(members) < maxStems || members[stem] > 0 {
			members[stem]++
		}
		if members[stem] > members[commonest] {
			commonest = stem
		}
	}
	switch {
	case len(members) > 1 && members[commonest] > 1 && commonest != "":
		return commonest + "*"
	case slices.ContainsFunc(g.Names, isUpperTier) || hasTwoTiers(g):
		return "NAMES"
	}
	return ""
}

func isUpperTier(name string) bool {
	return strings.Contains(strings.ToLower(name), "spine")
}

// hasTwoTiers reports whether routers have two degrees, both above 1, and each link joins one of each.
func hasTwoTiers(g *graph.Graph) bool {
	degree := func(r int32) int { return len(g.Neighbours(r)) }
	if degree(0) == 0 {
		return false
	}
	first, second := degree(0), degree(g.Neighbours(0)[0])
	holds := first != second && min(first, second) > 1
	if holds {
		g.EachLink(func(_, a, b int32) {
			holds = holds && (degree(a) == first && degree(b) == second || degree(a) == second && degree(b) == first)
		})
	}
	return holds
}
