package netfile

import (
	"cmp"
	"strconv"
	"strings"

	"toposweep/internal/graph"
)

// ibAddress is a port's GUID, its first LID and its LMC, each 0 where the line has none.
type ibAddress struct {
	guid     uint64
	lid, lmc int32
}

// readIbLID finds "lid 73 lmc 0" in a part of a line that has no description in it.
func readIbLID(text string) (address ibAddress) {
	_, lid, _ := strings.Cut(text, "lid ")
	_, lmc, _ := strings.Cut(text, "lmc ")
	first, _ := leadingNumber(lid)
	bits, _ := leadingNumber(lmc)
	return ibAddress{lid: int32(first), lmc: int32(bits)}
}

// readIbSwitchAddress reads a switch's id, such as S-0002c90200400098, and what follows its description.
func readIbSwitchAddress(id, rest string) ibAddress {
	address := readIbLID(rest[strings.LastIndexByte(rest, '"')+1:])
	address.guid = ibGUID(strings.TrimPrefix(id, "S-"))
	return address
}

// readIbAdapterAddress reads an adapter's own line, [1](GUID) "S-1"[7] # lid 5 lmc 0 "DESCRIPTION",
// from the parts before and after the switch's id.
func readIbAdapterAddress(before, after string) ibAddress {
	own, _, _ := strings.Cut(after, `"`)
	address := readIbLID(own)
	_, guid, _ := strings.Cut(before, "(")
	guid, _, _ = strings.Cut(guid, ")")
	address.guid = ibGUID(guid)
	return address
}

func ibGUID(text string) uint64 {
	guid, err := strconv.ParseUint(text, 16, 64)
	if err != nil {
		return 0
	}
	return guid
}

func (a ibAddress) of(name string) graph.Device {
	return graph.Device{Name: strings.Clone(name), GUID: a.guid, LID: int(a.lid), LMC: int(a.lmc)}
}

// describe returns the addresses and ports of a fabric whose cables have been checked.
func (f *ibFabric) describe(d *draft) *graph.Fabric {
	fabric := &graph.Fabric{}
	switchOf := make([]int, len(f.devices))
	for index, device := range f.devices {
		switchOf[index] = graph.NoSwitch
		if device.isSwitch {
			switchOf[index] = len(fabric.Switches)
			fabric.Switches = append(fabric.Switches, graph.Switch{Device: device.address.of(d.name(device.router))})
		}
	}
	for index, device := range f.devices {
		if !device.isSwitch {
			continue
		}
		ports := make([]graph.Port, len(device.cables))
		for i, cable := range device.cables {
			far := f.devices[cable.peer]
			ports[i] = graph.Port{Number: int(cable.port), Switch: switchOf[cable.peer], FarPort: int(cable.peerPort), Endpoint: far.isEndpoint}
			back, _ := far.cableAt(cable.peerPort)
			here, there := f.rates[cable.rate], f.rates[back.rate]
			ports[i].Gbps = cmp.Or(min(here, there), here, there)
			if !far.isSwitch {
				ports[i].Adapter = back.address.of(far.description)
			}
		}
		fabric.Switches[switchOf[index]].Ports = ports
	}
	return fabric
}
