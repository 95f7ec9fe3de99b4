package netfile

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// cableEnds holds the ports of a cable plan. They tell a cable that is listed
// from both of its ends, as LLDP lists it, from two cables between the same routers.
type cableEnds struct {
	cables []cable
	// idOf numbers the ports by their names, and by their keys. A name that can be no port has noPort.
	idOf, idOfKey map[string]int32
	// spellings has the ways in which the first column and the second spell their ports, such as e/ for Eth1/2.
	spellings [2]map[string]bool
	seen      [2]map[int32]bool
}

// cable is one of the draft's links, with the port at its lower router first.
type cable struct {
	link  int32
	ports [2]int32
}

const noPort = -1

// port returns the same id for Ethernet1/2 and Eth1/2.
func (c *cableEnds) port(d *draft, side int, name string) int32 {
	id, known := c.idOf[name]
	if known && c.seen[side][id] {
		return id
	}
	digit := strings.IndexAny(name, digits)
	if digit < 0 {
		return noPort
	}
	key := strings.ToLower(name[:min(1, digit)]) + name[digit:]
	id, known = c.idOfKey[key]
	if !known {
		id = int32(len(c.idOfKey))
	}
	c.idOf[name], c.idOfKey[key], c.seen[side][id] = id, id, true
	c.spellings[side][strings.ToLower(name[:min(1, digit)])+portSeparators(name[digit:])] = true
	d.held += 2 * wordBytes
	return id
}

func portSeparators(name string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune("/:.-", r) {
			return r
		}
		return -1
	}, name)
}

// add takes in the ports of the draft's last link.
func (c *cableEnds) add(d *draft, from, to string) error {
	if c.idOf == nil {
		c.idOf, c.idOfKey = map[string]int32{}, map[string]int32{}
		c.spellings, c.seen = [2]map[string]bool{{}, {}}, [2]map[int32]bool{{}, {}}
	}
	last := len(d.links) - 1
	ports := [2]int32{c.port(d, 0, from), c.port(d, 1, to)}
	if isDownward(d.links[last]) {
		ports[0], ports[1] = ports[1], ports[0]
	}
	if ports[0] != noPort && ports[1] != noPort {
		c.cables = append(c.cables, cable{int32(last), ports})
	}
	return d.hold(linkBytes)
}

// dropRepeats counts each cable once, and reports whether the ports could tell.
// They cannot where the two columns spell them differently, as with a name and a MAC address.
func (c *cableEnds) dropRepeats(d *draft) (settled bool) {
	if len(c.cables) == 0 {
		return false
	}
	shift := int32(len(d.words))
	byRouter := rowsOf(len(d.words)+len(d.numbers), func(add func(row, value int32)) {
		for index, cable := range c.cables {
			add(slices.Min(d.links[cable.link][:])+shift, int32(index))
		}
	})
	var repeats []int32
	for router := range int32(byRouter.Routers()) {
		row := byRouter.Neighbours(router)
		compare := func(i, j int32) int {
			a, b := c.cables[i], c.cables[j]
			if order := slices.Compare(a.ports[:], b.ports[:]); order != 0 {
				return order
			}
			return cmp.Compare(slices.Max(d.links[a.link][:]), slices.Max(d.links[b.link][:]))
		}
		slices.SortFunc(row, compare)
		for i := 1; i < len(row); i++ {
			if compare(row[i-1], row[i]) == 0 {
				repeats = append(repeats, c.cables[row[i]].link)
			}
		}
	}
	for _, link := range repeats {
		d.links[link] = [2]int32{}
	}
	d.links = slices.DeleteFunc(d.links, func(link [2]int32) bool { return link[0] == link[1] })
	if len(repeats) > 0 {
		d.warn("%d cable(s) are listed again with the same ports, and are counted once", len(repeats))
		return true
	}
	for spelling := range c.spellings[0] {
		settled = settled || c.spellings[1][spelling]
	}
	return settled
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
		if err := r.cables.add(r.draft, strings.TrimSpace(from), strings.TrimSpace(to)); err != nil {
			return err
		}
	}
	r.wordRows = 0
	return nil
}
