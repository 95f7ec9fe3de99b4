package netfile

import (
	"regexp"
	"strconv"
	"strings"

	"toposweep/internal/input"
)

// ibnetdiscover -p prints each port with its LID, number, GUID, width and speed;
// then, if it has a cable, the far end; and then the descriptions:
//
//	SW 1 2 0x00a1 4x EDR - CA 11 1 0x00c1 ( 'leaf' - 'host HCA-1' )
const ibPortEnd = `(SW|CA|RT) +(\d{1,9}) +(\d{1,9}) +0x([[:xdigit:]]+)`

var (
	ibPortStart = regexp.MustCompile(`^` + ibPortEnd)
	ibPortLine  = regexp.MustCompile(`^` + ibPortEnd + ` +([^'(]*?) +(?:- +` + ibPortEnd + ` +\( *'(.*)' - '.*' *\)|'(.*)')$`)
)

// ibPort is one end of such a line.
type ibPort struct {
	// id is the device's, as a record would have it. An adapter's ports have a GUID each, and so are a device each.
	id       string
	isSwitch bool
	number   int32
	address  ibAddress
}

func readIbPort(fields []string) ibPort {
	lid, _ := strconv.Atoi(fields[1]) // the pattern has checked both
	number, _ := strconv.Atoi(fields[2])
	port := ibPort{id: "H-" + fields[3], isSwitch: fields[0] == "SW", number: int32(number)}
	if port.isSwitch {
		port.id = "S-" + fields[3]
	}
	port.address = ibAddress{guid: ibGUID(fields[3]), lid: int32(lid)}
	return port
}

func (f *ibFabric) readPortLine(number int, line string) error {
	match := ibPortLine.FindStringSubmatch(line)
	if match == nil {
		return input.AtLine(number, "expected a port with its far end and both descriptions, got %.100q; the line may be cut off", line)
	}
	near, rate := readIbPort(match[1:5]), match[5]
	farFields, description := match[6:10], match[10]+match[11]
	index := f.index(near.id)
	device := f.devices[index]
	if device.line == 0 {
		record := ibDevice{id: near.id, description: description, isSwitch: near.isSwitch, line: number, address: near.address}
		if _, err := f.add(record); err != nil {
			return err
		}
	}
	if farFields[0] == "" {
		return nil
	}
	far := readIbPort(farFields)
	device.cables = append(device.cables, ibCable{
		port: near.number, peer: f.index(far.id), peerPort: far.number, line: int32(number),
		rate: f.rateIndex(strings.ReplaceAll(rate, " ", "")), address: near.address,
	})
	return nil
}
