package netfile

import (
	"regexp"
	"strconv"
	"strings"

	"toposweep/internal/input"
)

// The ns-3 simulators of HPCC, ASTRA-sim and SimAI read a line of counts, the
// switches' numbers, and then a link a line. Every other node is a host.
//
//	nodes switches links
//	nodes gpus_a_server nvswitches switches links gpu_type    (SimAI)
var ns3Format = format{name: "ns3", signature: isNS3, read: readNS3}

var (
	ns3Counts = regexp.MustCompile(`^\s*(\d{1,9})\s+(?:\d+\s+(\d{1,9})\s+)?(\d{1,9})\s+(\d{1,9})(?:\s+[A-Za-z]\S*)?\s*$`)
	ns3Link   = regexp.MustCompile(`^\s*\d+\s+\d+\s+[\d.]+([A-Za-z]*(ps|/s)|([eE]\+?\d+)?\s+[\d.]+[num]?s)(\s|$)`)
)

// isNS3 looks for the counts, and for a link with a rate after any lines of numbers.
func isNS3(text string) bool {
	first, rest, _ := strings.Cut(afterPreamble(text), "\n")
	if !ns3Counts.MatchString(first) {
		return false
	}
	letter := strings.IndexFunc(rest, func(r rune) bool { return !strings.ContainsRune("0123456789 \t\n", r) })
	return letter >= 0 && ns3Link.MatchString(headOf(rest[strings.LastIndexByte(rest[:letter], '\n')+1:]))
}

type ns3Reader struct {
	*draft
	headerLine int
	// nodes, switches and cables are what the header promises.
	nodes, switches, cables int
	isSwitch                []bool
	// hostAt has a place for each node, switches included.
	hostAt                   []host
	switchesRead, cablesRead int
	rest                     passedOver
}

func readNS3(d *draft, text string) error {
	r := ns3Reader{draft: d}
	lastLine := 0
	for number, line := range input.Lines(text) {
		var err error
		line, _, _ = strings.Cut(line, "#")
		switch {
		case strings.TrimSpace(line) == "":
			continue
		case r.headerLine == 0:
			err = r.readCounts(number, line)
		case r.switchesRead < r.switches:
			err = r.readSwitches(number, line)
		default:
			err = r.readLink(number, line)
		}
		if err != nil {
			return err
		}
		lastLine = number
	}
	if r.cablesRead < r.cables {
		return input.AtLine(lastLine, "the file ends after %d of the %d links that line %d promises; it may be cut off", r.cablesRead, r.cables, r.headerLine)
	}
	r.rest.warn(d, "passed over after the last link, as the simulator does")
	var hosts []host
	for node, h := range r.hostAt {
		if !r.isSwitch[node] {
			h.name = strconv.Itoa(node)
			hosts = append(hosts, h)
		}
	}
	return d.attachHosts(hosts)
}

func (r *ns3Reader) readCounts(number int, line string) error {
	match := ns3Counts.FindStringSubmatch(line)
	if match == nil {
		return input.AtLine(number, "expected the counts of nodes, switches and links, got %.60q", line)
	}
	var counts [4]int
	for i := range counts {
		counts[i], _ = wholeNumber(match[i+1]) // only SimAI counts NVSwitches
	}
	r.headerLine = number
	r.nodes = counts[0]
	r.switches = counts[1] + counts[2]
	r.cables = counts[3]
	r.held += int64(r.nodes) * hostBytes
	if err := r.checkSize(r.nodes, r.cables); err != nil {
		return input.AtLine(number, "%w", err)
	}
	if r.nodes > r.switches+2*r.cables+headBytes {
		return input.AtLine(number, "%d nodes are too many for %d switches and %d links", r.nodes, r.switches, r.cables)
	}
	r.isSwitch, r.hostAt = make([]bool, r.nodes), make([]host, r.nodes)
	return nil
}

func (r *ns3Reader) node(word string) (node int, ok bool) {
	node, ok = wholeNumber(word)
	return node, ok && node < r.nodes
}

func (r *ns3Reader) readSwitches(number int, line string) error {
	if ns3Link.MatchString(line) {
		return input.AtLine(number, "line %d promises %d switches, but %d are listed", r.headerLine, r.switches, r.switchesRead)
	}
	for word := range strings.FieldsSeq(line) {
		node, ok := r.node(word)
		if !ok || r.isSwitch[node] {
			return input.AtLine(number, "expected each switch once, as a number below %d; got %.40q", r.nodes, word)
		}
		r.isSwitch[node] = true
		r.number(node)
		r.switchesRead++
	}
	if r.switchesRead > r.switches {
		return input.AtLine(number, "line %d promises %d switches, but %d are listed", r.headerLine, r.switches, r.switchesRead)
	}
	return nil
}

func (r *ns3Reader) readLink(number int, line string) error {
	words := append(strings.Fields(headOf(line)), "", "")
	a, aIsNode := r.node(words[0])
	b, bIsNode := r.node(words[1])
	isLink := aIsNode && bIsNode && words[2] != ""
	switch isPast := r.cablesRead == r.cables; {
	case isPast && isLink && r.rest.count == 0:
		return input.AtLine(number, "line %d promises %d links, but there are more", r.headerLine, r.cables)
	case isPast:
		r.rest.add(number, line)
		return nil
	case !isLink:
		return input.AtLine(number, "expected two nodes below %d and a rate, as in 0 4 100Gbps 0.001ms 0; got %.60q", r.nodes, line)
	}
	r.cablesRead++
	const bitsPerSecond = 1e-9
	gbps := readRate(words[2], bitsPerSecond)
	if r.isSwitch[a] {
		a, b = b, a
	}
	if !r.isSwitch[a] && r.isSwitch[b] {
		r.hostAt[a].switches = append(r.hostAt[a].switches, r.number(b))
		r.hostAt[a].rates = append(r.hostAt[a].rates, gbps)
	} else {
		r.hostAt[a].isRouter, r.hostAt[b].isRouter = true, true
		r.link(number, r.number(a), r.number(b))
		r.stateRate(r.number(a), r.number(b), rateKey, formatRate(gbps))
	}
	return nil
}
