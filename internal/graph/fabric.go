package graph

// Fabric is what a dump of an InfiniBand subnet says beyond its links: the
// addresses and ports in which forwarding tables are written. It describes the
// fabric as it was dumped, and finds its routers by name, so it stays true of a
// network that has lost some of them.
type Fabric struct {
	Switches []Switch
}

// Switch is one switch of a Fabric.
type Switch struct {
	// Device's Name is the router's in Graph.Names.
	Device
	// Ports are those with a cable, ascending.
	Ports []Port
}

// Device is a switch, or one port of an adapter. An address that the dump does not give is 0.
type Device struct {
	Name string
	GUID uint64
	// The device answers to 2^LMC local identifiers, from LID on.
	LID, LMC int
}

// Port is one end of a cable.
type Port struct {
	Number int
	// Switch indexes the switch at the far end, or is NoSwitch. FarPort is the port there.
	Switch, FarPort int
	// Adapter is what is at the far end, if no switch is.
	Adapter Device
	// Endpoint says that the adapter is an endpoint. A router's endpoints are numbered in the order of their ports.
	Endpoint bool
}

// NoSwitch is the Switch of a port that leads to an adapter.
const NoSwitch = -1
