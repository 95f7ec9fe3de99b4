package netfile

import (
	"regexp"
	"strconv"
	"strings"
)

// ibnetdiscover prints a record for each InfiniBand device, then a line for
// each of its cabled ports. Switches are routers, and each adapter port on a
// switch is an endpoint. Every cable must be there from both of its ends.
var ibnetdiscoverFormat = format{
	name:      "ibnetdiscover",
	signature: regexp.MustCompile(`(?m)^[ \t]*(Switch|Ca|Hca|Rt)[ \t]+\d+[ \t]+"`),
	read:      readIbnetdiscover,
}

var (
	ibRecord = regexp.MustCompile(`^(?i:(Switch|Ca|Hca|Rt))\s+(\d{1,9})\s+"([^"]+)"[^#]*(?:#[^"]*"(.*)")?`)
	// ibAside matches the lines between records that say nothing of the cables.
	ibAside = regexp.MustCompile(`^(#|\w+=|Chassis |Non-Chassis |Hostname: |ibwarn: |src/)`)
	ibRate  = regexp.MustCompile(`\b\d+x[A-Z]+\d*\b`)
)

type ibDevice struct {
	id, description string
	isSwitch        bool
	line, ports     int
	router          int32
}

// isEndpoint leaves out the adapter inside a switch that computes reductions.
func (device *ibDevice) isEndpoint() bool {
	return !device.isSwitch && !strings.Contains(device.description, "Aggregation Node")
}

type ibPort struct {
	device string
	number int
}

type ibCable struct {
	near, far ibPort
	line      int
	// remark is what follows the last quote, with the rate.
	remark string
}

type ibFabric struct {
	devices  map[string]*ibDevice
	switches []*ibDevice
	cables   []ibCable
	cableAt  map[ibPort]int
}

func readIbnetdiscover(d *draft, text string) error {
	f := ibFabric{devices: map[string]*ibDevice{}, cableAt: map[ibPort]int{}}
	var device *ibDevice
	for number, line := range lines(text) {
		var err error
		switch line = strings.TrimSpace(line); {
		case line == "":
		case line[0] == '[' && device != nil:
			err = f.readCable(number, line, device)
		case ibRecord.MatchString(line):
			device, err = f.readRecord(number, line)
		case ibAside.MatchString(line):
		case device == nil && line[0] != '[':
			d.warn("line %d is passed over: %.60q", number, line)
		default:
			err = errorAt(number, `expected a record such as Switch 36 "S-1", or one of its ports; got %.60q`, line)
		}
		if err != nil {
			return err
		}
	}
	f.nameSwitches(d)
	return f.join(d)
}

func (f *ibFabric) readRecord(number int, line string) (*ibDevice, error) {
	match := ibRecord.FindStringSubmatch(line)
	device := &ibDevice{id: match[3], description: match[4], isSwitch: strings.EqualFold(match[1], "Switch"), line: number}
	device.ports, _ = strconv.Atoi(match[2]) // nine digits at most
	if earlier := f.devices[device.id]; earlier != nil {
		return nil, errorAt(number, "%q already has a record, on line %d", device.id, earlier.line)
	}
	f.devices[device.id] = device
	if device.isSwitch {
		f.switches = append(f.switches, device)
	}
	return device, nil
}

// readCable reads [PORT] "DEVICE"[PORT], passing over what may follow either port.
func (f *ibFabric) readCable(number int, line string, device *ibDevice) error {
	before, rest, _ := strings.Cut(line, `"`)
	peer, after, _ := strings.Cut(rest, `"`)
	near, nearOK := bracketedNumber(before)
	far, farOK := bracketedNumber(strings.TrimSpace(after))
	if !nearOK || !farOK {
		return errorAt(number, `expected a port such as [1] "S-2"[7], got %.60q`, line)
	}
	if near > device.ports {
		return errorAt(number, "port %d is past the %d ports that line %d gives %q", near, device.ports, device.line, device.id)
	}
	cable := ibCable{ibPort{device.id, near}, ibPort{peer, far}, number, line[strings.LastIndexByte(line, '"')+1:]}
	if earlier, known := f.cableAt[cable.near]; known {
		return errorAt(number, "port %d of %q is already on line %d", near, device.id, f.cables[earlier].line)
	}
	f.cableAt[cable.near] = len(f.cables)
	f.cables = append(f.cables, cable)
	return nil
}

func bracketedNumber(text string) (int, bool) {
	text, opened := strings.CutPrefix(text, "[")
	digits, _, closed := strings.Cut(text, "]")
	number, ok := wholeNumber(digits)
	return number, opened && closed && ok
}

// nameSwitches calls each switch by its description, with its id where that is
// needed to tell two apart. The order of discovery then has no bearing on the numbers.
func (f *ibFabric) nameSwitches(d *draft) {
	uses := map[string]int{}
	for _, device := range f.switches {
		uses[device.description]++
	}
	for _, device := range f.switches {
		name := device.description
		if name == "" || uses[name] > 1 {
			name = strings.TrimSpace(name + " (" + device.id + ")")
		}
		device.router = d.id(name)
	}
}

func (f *ibFabric) join(d *draft) error {
	for i, cable := range f.cables {
		near, far := f.devices[cable.near.device], f.devices[cable.far.device]
		if far == nil {
			return errorAt(cable.line, "%q has no record; the file may be cut off", cable.far.device)
		}
		back, known := f.cableAt[cable.far]
		if !known {
			return errorAt(cable.line, "the record of %q on line %d lacks port %d; the file may be cut off", far.id, far.line, cable.far.number)
		}
		if other := f.cables[back]; other.far != cable.near {
			return errorAt(cable.line, "this cable ends at port %d of %q, but line %d joins that to port %d of %q",
				cable.far.number, far.id, other.line, other.far.number, other.far.device)
		}
		switch {
		case near.isSwitch && far.isSwitch && i <= back:
			d.link(cable.line, near.router, far.router)
		case near.isSwitch && far.isEndpoint():
			d.counts[near.router]++
			d.everywhere = 0
		case !near.isSwitch && !far.isSwitch && i < back:
			d.warn("the cable on line %d joins two adapters, and is left out", cable.line)
			continue
		default:
			continue
		}
		if rate := ibRate.FindString(cable.remark); rate != "" {
			d.rates[rate] = true
		}
	}
	return nil
}
