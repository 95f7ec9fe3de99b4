package review

import (
	"slices"

	"toposweep/explorer"
)

// fullRate is the throughput from which the endpoints' own links are the ceiling.
const fullRate = 0.999

// adaptiveCaveat is the sentence to go with these rows' calculated throughputs. It is empty unless one has an adaptive routing, and room to do better.
func adaptiveCaveat(rows ...*explorer.Result) string {
	var routings []string
	for _, r := range rows {
		hasRoom := r.Throughput != nil && *r.Throughput < fullRate
		if hasRoom && r.Adaptive != nil && *r.Adaptive && r.Routing != nil && !slices.Contains(routings, *r.Routing) {
			routings = append(routings, *r.Routing)
		}
	}
	if routings == nil {
		return ""
	}
	slices.Sort(routings)
	return "The throughput of " + List(routings) + " is calculated for an even split over the routes. Where that is below the endpoints' rate, routers that adapt may beat it."
}
