package topology

import (
	"slices"

	"toposweep/internal/graph"
)

// maxGbps bounds a rate in a name.
const maxGbps = 1_000_000

// withRates applies down_gbps and up_gbps to a blueprint.
func withRates(plain *graph.Blueprint, a *arguments) (*graph.Blueprint, error) {
	if a.has("down_gbps") != a.has("up_gbps") {
		return nil, unbuildable("down_gbps and up_gbps go together, as in down_gbps=200,up_gbps=400")
	}
	if !a.has("down_gbps") {
		return plain, nil
	}
	rated := *plain
	rated.Rates = &graph.Rates{Gbps: slices.Compact([]float64{float64(a.count("down_gbps")), float64(a.count("up_gbps"))})}
	rated.Build = func() (*graph.Graph, error) {
		built, err := plain.Build()
		if err != nil {
			return nil, err
		}
		g := built.WithTraits(rated.Traits)
		if g.MixedRates() {
			g.ChannelClass = slices.Repeat([]int32{1}, g.Channels())
		}
		return g, nil
	}
	return &rated, nil
}
