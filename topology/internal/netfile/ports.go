package netfile

import (
	"regexp"
	"slices"
	"strings"
)

// cableEnds holds the ports of a cable plan. They tell a cable that is listed
// from both of its ends, as LLDP lists it, from two cables between the same routers.
type cableEnds struct {
	seen map[[2]port]bool
	// repeats indexes the links that are an earlier one again.
	repeats []int
	// spellings has the ports' names in the first column and in the second.
	spellings [2]map[string]bool
}

type port struct {
	router int32
	name   string
}

// portKey spells Ethernet1/2 and Eth1/2 alike. It is empty for what can be no port, since it has no number.
func portKey(name string) string {
	digit := strings.IndexAny(name, "0123456789")
	if digit < 0 {
		return ""
	}
	return strings.ToLower(name[:min(1, digit)]) + name[digit:]
}

// add takes in the ports of one of the draft's links.
func (c *cableEnds) add(d *draft, index int, from, to string) error {
	const cableBytes = 320
	ends := [2]port{{d.links[index][0], portKey(from)}, {d.links[index][1], portKey(to)}}
	if ends[0].name == "" || ends[1].name == "" {
		return nil
	}
	if c.seen == nil {
		c.seen, c.spellings = map[[2]port]bool{}, [2]map[string]bool{{}, {}}
	}
	for side, end := range ends {
		c.spellings[side][end.name[:strings.IndexAny(end.name, "0123456789")]+punctuationOf(end.name)] = true
	}
	if ends[0].router > ends[1].router {
		ends[0], ends[1] = ends[1], ends[0]
	}
	if c.seen[ends] {
		c.repeats = append(c.repeats, index)
	}
	c.seen[ends] = true
	return d.hold(cableBytes)
}

func punctuationOf(name string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune("/:.-", r) {
			return r
		}
		return -1
	}, name)
}

// dropRepeats counts each cable once, and reports whether the ports could tell.
// They cannot where the two columns spell them differently, as with a name and a MAC address.
func (c *cableEnds) dropRepeats(d *draft) (settled bool) {
	if len(c.repeats) == 0 {
		for spelling := range c.spellings[0] {
			settled = settled || c.spellings[1][spelling]
		}
		return settled
	}
	kept := d.links[:0]
	for index, link := range d.links {
		if _, isRepeat := slices.BinarySearch(c.repeats, index); !isRepeat {
			kept = append(kept, link)
		}
	}
	d.links = kept
	d.warn("%d cable(s) are listed again with the same ports, and are counted once", len(c.repeats))
	return true
}

// portName matches how switches and hosts name their ports.
var portName = regexp.MustCompile(`(?i)^(eth|ethernet|et-|xe-|ge-|swp|port|e1-|gi|te|fa|hu|\w+ethernet|\w+gige|en[ops]|ib|mlx\d_) ?\d`)

// cutPort parts device:port at the colon before a port's usual name, or else at the last.
func cutPort(name string) (device, port string) {
	for at := range len(name) {
		if at > 0 && name[at] == ':' && portName.MatchString(name[at+1:]) {
			return name[:at], name[at+1:]
		}
	}
	if at := strings.LastIndexByte(name, ':'); at > 0 {
		return name[:at], name[at+1:]
	}
	return name, ""
}

// namesArePorts reports whether names with a colon are device:port. A port takes
// one cable, so as routers they would leave the network in pieces, and each link would have an end with no other peer.
func (r *edgeReader) namesArePorts() bool {
	hasColon := func(name string) bool { return strings.Contains(name, ":") }
	if !slices.ContainsFunc(r.words, hasColon) {
		return false
	}
	peers, pairs := map[int32]int{}, 0
	r.eachPair(r.links, func(a, b int32, _, _ int) {
		peers[a]++
		peers[b]++
		pairs++
	})
	isPort := func(id int32) bool { return peers[id] == 1 && hasColon(r.name(id)) }
	return pairs < r.count-1 && every(r.links, func(link [2]int32) bool { return isPort(link[0]) || isPort(link[1]) })
}

// splitPorts makes routers of the devices, where the names are device:port.
func (r *edgeReader) splitPorts() error {
	if !r.namesArePorts() {
		return nil
	}
	if err := r.hold(int64(r.count) * (routerBytes + wordBytes)); err != nil {
		return err
	}
	ports, links := r.names, r.links
	r.names, r.links = names{bound: ports.bound, wordIDs: map[string]int32{}}, nil
	r.cables, r.first, r.last = cableEnds{}, linkRow{}, linkRow{}
	for _, link := range links {
		a, from := cutPort(ports.name(link[0]))
		b, to := cutPort(ports.name(link[1]))
		a, b = strings.TrimSpace(a), strings.TrimSpace(b)
		r.link(0, r.id(a), r.id(b))
		if a == b || r.Has(countColumn) {
			continue
		}
		if err := r.cables.add(r.draft, len(r.links)-1, strings.TrimSpace(from), strings.TrimSpace(to)); err != nil {
			return err
		}
	}
	r.wordRows = 0
	return nil
}
