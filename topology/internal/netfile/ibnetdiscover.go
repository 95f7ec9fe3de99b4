package netfile

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"toposweep/internal/input"
)

// ibnetdiscover prints a record for each InfiniBand device, then a line for
// each of its cabled ports. Switches are routers, and each adapter port on a
// switch is an endpoint. Every cable must be there from both of its ends. With
// -p it prints a line for each port instead, which ibports.go reads.
var ibnetdiscoverFormat = format{
	name:        "ibnetdiscover",
	signature:   headMatches(`(?m)^[ \t]*((Switch|Ca|Hca|Rt)[ \t]+\d+[ \t]+"|(SW|CA|RT) +\d+ +\d+ +0x)`),
	parserBytes: 12,
	read:        readIbnetdiscover,
}

// ibAside matches the lines between records that say nothing of the cables.
var ibAside = regexp.MustCompile(`^(#|\w+=|Chassis |Non-Chassis |Hostname: |DR path )`)

// ibComplaint matches what the program writes to standard error, such as a time-out.
var ibComplaint = regexp.MustCompile(`^(ibwarn: |src/|[\w./-]+\.c:\d+)`)

type ibDevice struct {
	id, description string
	// isEndpoint leaves out the adapter inside a switch that computes reductions.
	isSwitch, isEndpoint bool
	// line is 0 until the device's record is read.
	line, ports int
	router      int32
	address     ibAddress
	cables      []ibCable
}

// ibCable is a cable as one of its ends lists it. peer indexes the devices, and rate the rates.
type ibCable struct {
	port, peer, peerPort, line, rate int32
	// address is that of an adapter's own port.
	address ibAddress
}

type ibFabric struct {
	devices []*ibDevice
	indexOf map[string]int32
	// recorded holds the indexes of the devices with a record, in the file's order.
	recorded []int32
	// rates are in Gb/s, and 0 where a port's words give none.
	rates  []float64
	rateOf map[string]int32
}

func readIbnetdiscover(d *draft, text string) error {
	f := ibFabric{indexOf: map[string]int32{}, rateOf: map[string]int32{}}
	if err := f.readLines(d, text); err != nil {
		return err
	}
	if err := f.sortCables(); err != nil {
		return err
	}
	f.nameSwitches(d)
	d.links = make([][2]int32, 0, strings.Count(text, "\n")/2)
	for _, index := range f.recorded {
		for _, cable := range f.devices[index].cables {
			if err := f.join(d, index, cable); err != nil {
				return err
			}
		}
	}
	d.fabric, d.domain = f.describe(d), 1
	return nil
}

func (f *ibFabric) readLines(d *draft, text string) error {
	var device *ibDevice
	var complaints, strays passedOver
	for number, line := range input.Lines(plainBlanks(text)) {
		var err error
		line = strings.TrimSpace(line)
		record, isRecord := readIbRecord(number, line)
		switch {
		case line == "":
		case line[0] == '[' && device != nil:
			err = f.readCable(number, line, device)
		case isRecord:
			device, err = f.add(record)
		case ibAside.MatchString(line):
		case ibComplaint.MatchString(line):
			complaints.add(number, line)
		case ibPortStart.MatchString(line):
			err = f.readPortLine(number, line)
		case len(f.devices) == 0 && line[0] != '[':
			strays.add(number, line)
		default:
			err = input.AtLine(number, `expected a record such as Switch 36 "S-1", or one of its ports; got %.60q`, line)
		}
		if err != nil {
			return err
		}
	}
	strays.warn(d, "passed over")
	complaints.warn(d, "ibnetdiscover's own errors, so a part of the fabric may be missing")
	return nil
}

// readIbRecord reads KIND PORTS "ID", and then an optional # "DESCRIPTION".
func readIbRecord(number int, line string) (device ibDevice, ok bool) {
	if strings.HasPrefix(line, "[") {
		return device, false
	}
	before, rest, _ := strings.Cut(line, `"`)
	id, rest, closed := strings.Cut(rest, `"`)
	words := strings.Fields(strings.ToLower(before))
	if !closed || id == "" || len(words) != 2 || !slices.Contains([]string{"switch", "ca", "hca", "rt"}, words[0]) {
		return device, false
	}
	device = ibDevice{id: id, isSwitch: words[0] == "switch", line: number}
	if first, last := strings.IndexByte(rest, '"'), strings.LastIndexByte(rest, '"'); first < last {
		device.description = rest[first+1 : last]
	}
	if device.isSwitch {
		device.address = readIbSwitchAddress(id, rest)
	}
	device.ports, ok = wholeNumber(words[1])
	return device, ok
}

func (f *ibFabric) index(id string) int32 {
	index, known := f.indexOf[id]
	if !known {
		index, id = int32(len(f.devices)), strings.Clone(id) // keeps the keys close together
		f.indexOf[id] = index
		f.devices = append(f.devices, &ibDevice{id: id})
	}
	return index
}

func (f *ibFabric) add(record ibDevice) (*ibDevice, error) {
	index := f.index(record.id)
	device := f.devices[index]
	if device.line > 0 {
		return nil, input.AtLine(record.line, "%q already has a record, on line %d", device.id, device.line)
	}
	record.isEndpoint = !record.isSwitch && !strings.Contains(record.description, "Aggregation Node")
	*device = record
	f.recorded = append(f.recorded, index)
	return device, nil
}

// readCable reads [PORT] "DEVICE"[PORT], passing over what may follow either port.
func (f *ibFabric) readCable(number int, line string, device *ibDevice) error {
	before, rest, _ := strings.Cut(line, `"`)
	peer, after, _ := strings.Cut(rest, `"`)
	near, nearOK := bracketedNumber(before)
	far, farOK := bracketedNumber(strings.TrimSpace(after))
	if !nearOK || !farOK {
		return input.AtLine(number, `expected a port such as [1] "S-2"[7], got %.60q`, line)
	}
	if near > device.ports {
		return input.AtLine(number, "port %d is past the %d ports that line %d gives %q", near, device.ports, device.line, device.id)
	}
	cable := ibCable{port: int32(near), peer: f.index(peer), peerPort: int32(far), line: int32(number), rate: f.rateIndex(ibRate(after))}
	if !device.isSwitch {
		cable.address = readIbAdapterAddress(before, after)
	}
	device.cables = append(device.cables, cable)
	return nil
}

func (f *ibFabric) rateIndex(rate string) int32 {
	index, known := f.rateOf[rate]
	if !known {
		index = int32(len(f.rates))
		f.rateOf[rate] = index
		f.rates = append(f.rates, readRate(rate, 0))
	}
	return index
}

func bracketedNumber(text string) (int, bool) {
	text, opened := strings.CutPrefix(text, "[")
	number, length := leadingNumber(text)
	return number, opened && length > 0 && strings.HasPrefix(text[length:], "]")
}

// ibRate returns the word such as 4xNDR that follows a port's last quote, or "".
func ibRate(text string) string {
	for end := len(text); end > 0 && text[end-1] != '"'; {
		start := strings.LastIndexByte(text[:end], ' ') + 1
		word := text[start:end]
		if _, digits := leadingNumber(word); digits > 0 && strings.HasPrefix(word[digits:], "x") {
			return word
		}
		end = start - 1
	}
	return ""
}

func (f *ibFabric) sortCables() error {
	for _, device := range f.devices {
		slices.SortStableFunc(device.cables, func(a, b ibCable) int { return cmp.Compare(a.port, b.port) })
		for i := 1; i < len(device.cables); i++ {
			if earlier, cable := device.cables[i-1], device.cables[i]; earlier.port == cable.port {
				return input.AtLine(int(cable.line), "port %d of %q is already on line %d", cable.port, device.id, earlier.line)
			}
		}
	}
	return nil
}

func (device *ibDevice) cableAt(port int32) (ibCable, bool) {
	// Where all ports up to this one have a cable, no search is needed.
	if at := int(port) - 1; at >= 0 && at < len(device.cables) && device.cables[at].port == port {
		return device.cables[at], true
	}
	at, found := slices.BinarySearchFunc(device.cables, port, func(c ibCable, port int32) int { return cmp.Compare(c.port, port) })
	if !found {
		return ibCable{}, false
	}
	return device.cables[at], true
}

// nameSwitches calls each switch by its description, with its id where that is
// needed to tell two apart. The order of discovery then has no bearing on the numbers.
func (f *ibFabric) nameSwitches(d *draft) {
	switches := slices.DeleteFunc(slices.Clone(f.devices), func(device *ibDevice) bool { return !device.isSwitch })
	uses := map[string]int{}
	for _, device := range switches {
		uses[device.description]++
	}
	for _, device := range switches {
		name := device.description
		if name == "" || uses[name] > 1 {
			name = strings.TrimSpace(name + " (" + device.id + ")")
		}
		device.router = d.id(name)
	}
}

// join checks a cable against its other end, and makes it a link or an endpoint.
func (f *ibFabric) join(d *draft, index int32, cable ibCable) error {
	near, far, line := f.devices[index], f.devices[cable.peer], int(cable.line)
	if far.line == 0 {
		return input.AtLine(line, "%q has no record; the file may be cut off", far.id)
	}
	back, found := far.cableAt(cable.peerPort)
	if !found {
		return input.AtLine(line, "the record of %q on line %d lacks port %d; the file may be cut off", far.id, far.line, cable.peerPort)
	}
	if back.peer != index || back.peerPort != cable.port {
		return input.AtLine(line, "this cable ends at port %d of %q, but line %d joins that to port %d of %q",
			cable.peerPort, far.id, back.line, back.peerPort, f.devices[back.peer].id)
	}
	switch {
	case near.isSwitch && far.isSwitch && cable.line <= back.line:
		d.link(line, near.router, far.router)
	case near.isSwitch && far.isEndpoint:
		d.counts[near.router]++
		d.everywhere = 0
	case !near.isSwitch && !far.isSwitch && cable.line < back.line:
		d.warn("the cable on line %d joins two adapters, and is left out", line)
	}
	return nil
}
