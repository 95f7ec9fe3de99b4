package netfile

import (
	"regexp"
	"slices"
	"strings"

	"toposweep/internal/input"
)

// cableEnds holds the ports of a cable plan. They tell a cable that is listed
// from both of its ends, as LLDP lists it, from two cables between the same routers.
type cableEnds struct {
	cables []cable
	// idOf numbers the ports by their names, and by their keys. A name that can be no port has noPort.
	idOf, idOfKey map[string]int32
	// spellings has the ways in which the first column and the second spell their ports, such as et/ for Eth1/2.
	spellings [2]map[string]bool
	seen      [2]map[int32]bool
}

// cable is one of the draft's links, with its ports in the same order.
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
	key := strings.ToLower(name[:min(2, digit)]) + name[digit:]
	id, known = c.idOfKey[key]
	if !known {
		id = int32(len(c.idOfKey))
	}
	c.idOf[name], c.idOfKey[key], c.seen[side][id] = id, id, true
	c.spellings[side][strings.ToLower(name[:min(2, digit)])+portSeparators(name[digit:])] = true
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
	if ports[0] != noPort && ports[1] != noPort {
		c.cables = append(c.cables, cable{int32(last), ports})
	}
	return d.hold(linkBytes)
}

// ends returns the higher router and the ports, with that of the lower router first.
func (c cable) ends(links [][2]int32) [3]int32 {
	link := links[c.link]
	if isDownward(link) {
		return [3]int32{link[0], c.ports[1], c.ports[0]}
	}
	return [3]int32{link[1], c.ports[0], c.ports[1]}
}

// eachGroup visits the links that have the same routers and ports, if there are several.
func (c *cableEnds) eachGroup(d *draft, visit func(links []int32)) {
	shift := int32(len(d.words))
	byRouter := rowsOf(len(d.words)+len(d.numbers), func(add func(row, value int32)) {
		for index, cable := range c.cables {
			add(slices.Min(d.links[cable.link][:])+shift, int32(index))
		}
	})
	compare := func(i, j int32) int {
		a, b := c.cables[i].ends(d.links), c.cables[j].ends(d.links)
		return slices.Compare(a[:], b[:])
	}
	for router := range int32(byRouter.Routers()) {
		row := byRouter.Neighbours(router)
		slices.SortFunc(row, compare)
		var group []int32
		for i, index := range row {
			group = append(group, c.cables[index].link)
			if i+1 < len(row) && compare(index, row[i+1]) == 0 {
				continue
			}
			if len(group) > 1 {
				visit(group)
			}
			group = group[:0]
		}
	}
}

// dropMirrors counts once a cable that is listed from both ends, and reports whether the ports could
// tell. They cannot where the two columns spell them differently, as with a name and a MAC address.
// Rows from the same end stay apart, since a slot or a lane in another column may tell them apart.
func (c *cableEnds) dropMirrors(d *draft) (settled bool) {
	if len(c.cables) == 0 {
		return false
	}
	var mirrors []int32
	repeats := 0
	c.eachGroup(d, func(links []int32) {
		var sides [2][]int32
		for _, link := range links {
			side := 0
			if isDownward(d.links[link]) {
				side = 1
			}
			sides[side] = append(sides[side], link)
		}
		if len(sides[0]) < len(sides[1]) {
			sides[0], sides[1] = sides[1], sides[0]
		}
		mirrors = append(mirrors, sides[1]...)
		repeats += len(sides[0]) - 1
	})
	if repeats > 0 {
		d.warn("%d row(s) repeat the routers and ports of another, and count as parallel links", repeats)
	}
	if len(mirrors) > 0 {
		for _, link := range mirrors {
			d.links[link] = [2]int32{}
		}
		d.links = slices.DeleteFunc(d.links, func(link [2]int32) bool { return link[0] == link[1] })
		d.warn("%d cable(s) are listed again from the other end, and are counted once", len(mirrors))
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

func hasColon(name string) bool { return strings.Contains(name, ":") }

// namesArePorts reports whether names with a colon are device:port. A port takes
// one cable, so as routers they would leave the network in pieces, and each link would have an end with no other peer.
func (r *edgeReader) namesArePorts() bool {
	if !slices.ContainsFunc(r.words, hasColon) {
		return false
	}
	peers, pairs := map[int32]int{}, 0
	r.eachPair(r.links, func(a, b int32, _, _ int) {
		peers[a]++
		peers[b]++
		pairs++
	})
	for id, count := range peers {
		// Only a port with a usual name is taken to have a breakout cable.
		_, port := cutPort(r.name(id))
		if port != "" && !portName.MatchString(port) && (count > 1 || !hasDigit(port) || deviceName.MatchString(port)) {
			return false
		}
	}
	isPort := func(id int32) bool { return peers[id] == 1 && hasColon(r.name(id)) }
	joinsDevices := func(link [2]int32) bool {
		a, _ := cutPort(r.name(link[0]))
		b, _ := cutPort(r.name(link[1]))
		return a != b
	}
	return pairs < r.count-1 && slices.ContainsFunc(r.links, joinsDevices) &&
		every(r.links, func(link [2]int32) bool { return isPort(link[0]) || isPort(link[1]) })
}

// deviceName matches the second half of a name such as rack1:leaf2.
var deviceName = regexp.MustCompile(`(?i)^` + input.DeviceWords + `[-_]?\d`)

// splitPorts makes routers of the devices, where the names are device:port.
func (r *edgeReader) splitPorts() error {
	if !r.namesArePorts() {
		return nil
	}
	if err := r.hold(int64(r.count) * (routerBytes + wordBytes)); err != nil {
		return err
	}
	r.warn("names such as %.40q are read as device:port", r.words[slices.IndexFunc(r.words, hasColon)])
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
	for _, column := range r.rates {
		for i := 0; column != nil && i < len(column.links); i++ {
			for side, id := range column.links[i].ends {
				device, _ := cutPort(ports.name(id))
				column.links[i].ends[side] = r.id(strings.TrimSpace(device))
			}
		}
	}
	r.wordRows = 0
	return nil
}
