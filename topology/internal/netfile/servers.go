// An InfiniBand dump lists adapters by the switch that they are plugged into, so in a fabric with rails
// neighbours are in different servers. Only a description, such as "node07 mlx5_2", tells an adapter's host.

package netfile

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"toposweep/internal/graph"
)

// adapter is an endpoint of a dump.
type adapter struct {
	router int32
	port   *graph.Port
}

// hostOf returns the first word of a description, or "" if that is still the one from the factory.
func hostOf(description string) string {
	if strings.Contains(description, "Mellanox Technologies") {
		return ""
	}
	host, _, _ := strings.Cut(strings.TrimSpace(description), " ")
	return host
}

func adaptersByHost(g *graph.Graph) map[string][]adapter {
	routerNamed := make(map[string]int32, g.Routers())
	for r, name := range g.Names {
		routerNamed[name] = int32(r)
	}
	byHost := map[string][]adapter{}
	for _, s := range g.Fabric.Switches {
		for i := range s.Ports {
			if port := &s.Ports[i]; port.Endpoint {
				host := hostOf(port.Adapter.Name)
				byHost[host] = append(byHost[host], adapter{routerNamed[s.Name], port})
			}
		}
	}
	return byHost
}

// attachServers numbers a dump's endpoints server by server, and leaves out the adapters of any other host.
func (d *draft) attachServers(g *graph.Graph) error {
	size, byHost := d.options.PerServer, adaptersByHost(g)
	var at []int32
	var sizes []float64
	var others []string
	for _, host := range slices.SortedFunc(maps.Keys(byHost), compareNatural) {
		adapters := byHost[host]
		slices.SortFunc(adapters, func(a, b adapter) int {
			return cmp.Or(compareNatural(a.port.Adapter.Name, b.port.Adapter.Name), cmp.Compare(a.router, b.router), a.port.Number-b.port.Number)
		})
		if host != "" {
			sizes = append(sizes, float64(len(adapters)))
		}
		for _, a := range adapters {
			a.port.Endpoint = host != "" && len(adapters) == size
			if a.port.Endpoint {
				at = append(at, a.router)
				g.Fabric.Endpoints = append(g.Fabric.Endpoints, a.port)
			} else {
				others = append(others, a.port.Adapter.Name)
			}
		}
	}
	switch {
	case sizes == nil:
		return fmt.Errorf("per_server=%d needs adapters whose descriptions start with their host's name, and none does", size)
	case at == nil:
		return fmt.Errorf("per_server=%d matches no host; the commonest number of adapter ports on one is %g", size, graph.Commonest(sizes))
	case others != nil:
		d.warn("%d server(s) have %d adapter ports; the other %d port(s), such as %.60q, are left out", len(at)/size, size, len(others), others[len(others)-1])
	}
	g.AttachSides(at, at)
	d.domain = size
	return nil
}
