package topology

import (
	"io"
	"slices"

	"toposweep/internal/graph"
	"toposweep/topology/internal/netfile"
)

// Export builds a shape and writes it as "edges", "metis", "anynet", "graphml" or
// "dot". Routers keep their numbers, and [Parse] reads the same network back,
// but for its rates from "anynet". Rail networks and planes are written copy after copy.
// If the format cannot hold the network, nothing is written, and the error names
// the formats that can.
func Export(w io.Writer, shape Shape, format string) error {
	network, err := shape.Build()
	if err != nil {
		return err
	}
	g := graph.Of(network)
	dynamic := graph.Derived(g, dynamicNameKey{}, func() string {
		isDynamic := slices.ContainsFunc(dynamicFamilies, func(f *family) bool { return f.name == shape.Family() })
		if isDynamic && g.Stages != nil {
			return shape.String()
		}
		return ""
	})
	return netfile.Write(w, netfile.Network{Graph: g, Dynamic: dynamic}, format)
}
