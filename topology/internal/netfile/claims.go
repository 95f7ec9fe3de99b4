// What an export says of a whole network, beside its links:
//
//	link_gbps=400                      the rate of whatever states no other
//	endpoint_gbps=5..7:100/12..12:200  the endpoints that have another
//	rails=8, rail_networks=8, planes=8
//	router_grid=5x4                    the routers stand in 4 rows of 5, in the order of their numbers
//
// The file has every copy of a network with rail networks or planes, one after the other, each
// with an endpoint for each of its ports. Reading folds them into one again.

package netfile

import (
	"bufio"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"toposweep/internal/graph"
)

const (
	usualRateKey    = "link_gbps"
	endpointRateKey = "endpoint_gbps"
	railsKey        = "rails"
	railNetworksKey = "rail_networks"
	planesKey       = "planes"
	gridKey         = "router_grid"
	// rateKey is an attribute of a link.
	rateKey = "gbps"
)

var claimKeys = []string{usualRateKey, endpointRateKey, railsKey, railNetworksKey, planesKey, gridKey}

// claimsOf describes a network, of which all is the unfolded form.
func claimsOf(g, all *graph.Graph) (claims []attribute) {
	if all.Rates != nil {
		claims = append(claims, attribute{usualRateKey, formatRate(all.Rates.Gbps[0])})
	}
	var runs []string
	for first, end := 0, 0; first < len(all.EndpointClass); first = end {
		class := all.EndpointClass[first]
		for end < len(all.EndpointClass) && all.EndpointClass[end] == class {
			end++
		}
		if class != 0 {
			runs = append(runs, fmt.Sprintf("%d..%d:%s", first, end-1, formatRate(all.Rates.Gbps[class])))
		}
	}
	if runs != nil {
		claims = append(claims, attribute{endpointRateKey, strings.Join(runs, "/")})
	}
	for i, count := range []int{g.Rails, g.RailNetworks, g.Planes} {
		if count > 1 {
			claims = append(claims, attribute{[]string{railsKey, railNetworksKey, planesKey}[i], strconv.Itoa(count)})
		}
	}
	if width := g.RowWidth(); width > 0 {
		claims = append(claims, attribute{gridKey, fmt.Sprintf("%dx%d", width, g.Routers()/width)})
	}
	return claims
}

// writeClaimNotes also gives the rates of all links between two routers, if any has not the usual one. The file numbers its routers from base.
func writeClaimNotes(w *bufio.Writer, comment string, n Network, base int32) {
	for _, claim := range n.claims {
		writeNote(w, comment, "%s=%s", claim.key, claim.value)
	}
	g := n.Graph
	if g.ChannelClass == nil {
		return
	}
	g.EachLink(func(channel, a, b int32) {
		if first, end := g.Between(a, b); slices.Max(g.ChannelClass[first:end]) > 0 || g.OneWay {
			writeNote(w, comment, "link=%d-%d %s=%s", base+a, base+b, rateKey, rateOf(g, channel))
		}
	})
}

func rateOf(g *graph.Graph, channel int32) string {
	if g.ChannelClass == nil {
		return formatRate(g.Rates.Gbps[0])
	}
	return formatRate(g.Rates.Gbps[g.ChannelClass[channel]])
}

// claimedRates fills in the endpoints that the file singles out, and returns the rate of all else, or 0.
func (d *draft) claimedRates(endpoints []float64) (usual float64, err error) {
	if text, given := d.claims[usualRateKey]; given {
		if usual = readRate(text, 1); usual == 0 {
			return 0, fmt.Errorf("expected a rate in Gb/s after %s=, got %.40q", usualRateKey, text)
		}
	}
	for run := range strings.FieldsFuncSeq(d.claims[endpointRateKey], func(r rune) bool { return r == '/' }) {
		span, text, _ := strings.Cut(run, ":")
		first, last, ok := readSpan(strings.Replace(span, "..", "-", 1))
		rate := readRate(text, 1)
		if !ok || last >= len(endpoints) || rate == 0 {
			return 0, fmt.Errorf("expected endpoints below %d with their rate, as in %s=5..7:100; got %.40q", len(endpoints), endpointRateKey, run)
		}
		for e := first; e <= last; e++ {
			endpoints[e] = rate
		}
	}
	return usual, nil
}

// unfolded returns a graph that has every copy.
func unfolded(g *graph.Graph) *graph.Graph {
	if g.Copies() == 1 {
		return g
	}
	all := &graph.Graph{Traits: graph.Traits{OneWay: g.OneWay}, Offsets: []int32{0}}
	var at []int32
	for copyNumber := range g.Copies() {
		first := int32(copyNumber * g.Routers())
		for r := range int32(g.Routers()) {
			for _, to := range g.Neighbours(r) {
				all.Targets = append(all.Targets, first+to)
			}
			all.Offsets = append(all.Offsets, int32(len(all.Targets)))
			all.Names = append(all.Names, g.NameIn(copyNumber, r))
		}
		all.ChannelClass = append(all.ChannelClass, g.ChannelClass...)
		for e := copyNumber / g.PlaneCount(); e < g.Endpoints(); e += g.RailCount() {
			at = append(at, first+g.SendAt[e])
			if g.EndpointClass != nil {
				all.EndpointClass = append(all.EndpointClass, g.EndpointClass[e])
			}
		}
	}
	all.Rates = scaledRates(g.Rates, 1/float64(g.PlaneCount()))
	return all.AttachSides(at, at)
}

func scaledRates(rates *graph.Rates, factor float64) *graph.Rates {
	if rates == nil {
		return nil
	}
	scaled := &graph.Rates{}
	for _, gbps := range rates.Gbps {
		scaled.Gbps = append(scaled.Gbps, cmp.Or(readRate(formatRate(gbps*factor), 1), gbps*factor))
	}
	return scaled
}

// fold returns the network that the file claims to hold, if its copies are still alike, and otherwise all as it is.
func (d *draft) fold(all *graph.Graph) (*graph.Graph, error) {
	traits := all.Traits
	for _, count := range []struct {
		key  string
		into *int
	}{{railsKey, &traits.Rails}, {railNetworksKey, &traits.RailNetworks}, {planesKey, &traits.Planes}} {
		if text, given := d.claims[count.key]; given {
			var ok bool
			if *count.into, ok = wholeNumber(text); !ok || *count.into > graph.MaxRouters {
				return nil, fmt.Errorf("expected a count after %s=, got %.40q", count.key, text)
			}
		}
	}
	copies := traits.Copies()
	if copies == 1 {
		all.Rails = traits.Rails
		return all, nil
	}
	if all.Routers()%copies == 0 && all.Endpoints()%copies == 0 {
		if g := firstCopy(all, traits); g != nil && isSame(unfolded(g), all) {
			return g, nil
		}
	}
	d.warn("it no longer has %d equal copies, and is taken as a plain network, without rail networks or planes", copies)
	return all, nil
}

// firstCopy returns nil if the first copy has links or endpoints outside itself.
func firstCopy(all *graph.Graph, traits graph.Traits) *graph.Graph {
	routers, endpoints := all.Routers()/traits.Copies(), all.Endpoints()/traits.Copies()
	channels := all.Offsets[routers]
	isOutside := func(r int32) bool { return int(r) >= routers }
	if slices.ContainsFunc(all.Targets[:channels], isOutside) || slices.ContainsFunc(all.SendAt[:endpoints], isOutside) {
		return nil
	}
	traits.Rates = scaledRates(all.Rates, float64(traits.PlaneCount()))
	g := &graph.Graph{Traits: traits, Offsets: all.Offsets[:routers+1], Targets: all.Targets[:channels]}
	if all.ChannelClass != nil {
		g.ChannelClass = all.ChannelClass[:channels]
	}
	var at []int32
	for e := range endpoints * traits.RailCount() {
		at = append(at, all.SendAt[e/traits.RailCount()])
		if all.EndpointClass != nil {
			g.EndpointClass = append(g.EndpointClass, all.EndpointClass[e/traits.RailCount()])
		}
	}
	if all.Names[0] != "0" {
		for _, name := range all.Names[:routers] {
			g.Names = append(g.Names, strings.TrimSuffix(name, "/0"))
		}
	}
	g.Naming = &graph.Naming{Routers: g.Names, SendAt: at, ReceiveAt: at}
	if g.Names == nil {
		g.Naming.Routers = all.Names[:routers]
	}
	return g.AttachSides(at, at)
}

func isSame(a, b *graph.Graph) bool {
	return slices.Equal(a.Offsets, b.Offsets) && slices.Equal(a.Targets, b.Targets) && slices.Equal(a.SendAt, b.SendAt) &&
		slices.Equal(a.ReceiveAt, b.ReceiveAt) && slices.Equal(a.ChannelClass, b.ChannelClass) && slices.Equal(a.EndpointClass, b.EndpointClass)
}
