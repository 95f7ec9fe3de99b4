// A reader states each rate with the two routers of its link, and not with the link itself, which
// may yet be merged with its mirror. The rates are matched with the links once those are settled.

package netfile

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"toposweep/internal/graph"
)

// rateColumn is what a file says under one heading or attribute.
type rateColumn struct {
	// unit is the Gb/s in a bare number, or 0 if that is not known.
	unit float64
	// texts are the different values, which a statedRate indexes.
	texts   []string
	indexOf map[string]int32
	links   []statedRate
}

type statedRate struct {
	ends [2]int32
	text int32
}

// stateRate takes in an attribute of a link from a to b, if it is a rate.
func (d *draft) stateRate(a, b int32, key, text string) {
	column, known := d.rates[key]
	if !known {
		if isRateName(key) {
			column = &rateColumn{unit: unitOfHeading(key), indexOf: map[string]int32{}}
		}
		d.rates[key] = column
	}
	if column == nil || text == "" || a == b {
		return
	}
	if _, seen := column.indexOf[text]; !seen {
		column.indexOf[text] = int32(len(column.texts))
		column.texts = append(column.texts, text)
		d.held += wordBytes
	}
	column.links = append(column.links, statedRate{[2]int32{a, b}, column.indexOf[text]})
	d.held += linkBytes
}

// values returns each text's Gb/s, or nil if none is a rate.
func (c *rateColumn) values(unit float64) []float64 {
	values := make([]float64, len(c.texts))
	for i, text := range c.texts {
		values[i] = readRate(text, unit)
	}
	if !slices.ContainsFunc(values, func(gbps float64) bool { return gbps > 0 }) {
		return nil
	}
	return values
}

// soldRates are those in Gb/s that a bare number can hardly be in another unit.
var soldRates = []float64{25, 40, 50, 56, 100, 200, 400, 800, 1600}

// maxRatesShown bounds the examples in a warning.
const maxRatesShown = 6

func examples(texts []string) string {
	return fmt.Sprintf("%.80s", strings.Join(slices.SortedFunc(slices.Values(texts[:min(len(texts), maxRatesShown)]), compareNatural), ", "))
}

// chooseRates returns the first column that has rates with a unit, and their values. It may be nil.
func (d *draft) chooseRates() (*rateColumn, []float64) {
	keys := slices.DeleteFunc(slices.Sorted(maps.Keys(d.rates)), func(key string) bool { return d.rates[key] == nil || d.rates[key].links == nil })
	for _, key := range keys {
		if column := d.rates[key]; column.values(column.unit) != nil {
			return column, column.values(column.unit)
		}
	}
	if len(keys) == 0 {
		return nil, nil
	}
	column := d.rates[keys[0]]
	if values := column.values(1); values != nil && every(values, func(gbps float64) bool { return slices.Contains(soldRates, gbps) }) {
		d.warn("the rates under %.40q (%s) have no unit, and are taken as Gb/s", keys[0], examples(column.texts))
		return column, values
	}
	d.warn("the rates under %.40q (%s) have no known unit, so all links get the technology's; write them as in 100G, or head them gbps", keys[0], examples(column.texts))
	return nil, nil
}

// channelRates returns each channel's Gb/s, 0 where the file gives none, or nil if it gives none at all.
func (d *draft) channelRates(g *graph.Graph, place func(id int32) int32) []float64 {
	column, values := d.chooseRates()
	if column == nil {
		return nil
	}
	var unread []string
	for i, text := range column.texts {
		if values[i] == 0 {
			unread = append(unread, strconv.Quote(text))
		}
	}
	if unread != nil {
		d.warn("these rates cannot be read: %s; write them as in 1600G or 2.5 Gb/s", examples(unread))
	}
	// The rates that are stated for a pair of routers gather at its first channel.
	along, against := map[int32][]float64{}, map[int32][]float64{}
	for _, stated := range column.links {
		a, b := place(stated.ends[0]), place(stated.ends[1])
		if first, end := g.Between(a, b); first < end {
			along[first] = append(along[first], values[stated.text])
		}
		if first, end := g.Between(b, a); first < end {
			against[first] = append(against[first], values[stated.text])
		}
	}
	rates := make([]float64, g.Channels())
	g.EachLink(func(channel, a, b int32) {
		first, end := g.Between(a, b)
		if channel != first {
			return
		}
		if g.OneWay && len(along[first]) >= int(end-first) {
			against[first] = nil // those are the opposite links' own
		}
		copy(rates[first:end], settleRates(along[first], against[first], int(end-first)))
		if !g.OneWay {
			back, _ := g.Between(b, a)
			copy(rates[back:], rates[first:end])
		}
	})
	return rates
}

// settleRates returns the rates of so many parallel links, of which some may be stated from both ends.
// Where the two ends disagree, the lower rates hold.
func settleRates(along, against []float64, links int) []float64 {
	all := slices.Concat(along, against)
	if len(all) <= links {
		return all
	}
	merged, unmatched := slices.Clone(along), slices.Clone(along)
	for _, rate := range against {
		if at := slices.Index(unmatched, rate); at >= 0 {
			unmatched = slices.Delete(unmatched, at, at+1)
		} else {
			merged = append(merged, rate)
		}
	}
	if len(merged) > links {
		merged = slices.DeleteFunc(merged, func(rate float64) bool { return rate == 0 })
		slices.Sort(merged)
	}
	return merged
}

// setRates gives g the rates that the file states, if there are any. What has none gets the commonest of its kind.
func (d *draft) setRates(g *graph.Graph, place func(id int32) int32) error {
	channels, endpoints := d.channelRates(g, place), d.endpointRates
	if cabling := g.Cabling(); cabling != nil {
		channels, endpoints = portRates(cabling.Channel), portRates(cabling.Endpoint)
	}
	if channels == nil {
		channels = make([]float64, g.Channels())
	}
	if endpoints == nil {
		endpoints = make([]float64, max(len(g.SendAt), len(g.ReceiveAt)))
	}
	usual, err := d.claimedRates(endpoints)
	if err != nil {
		return err
	}
	usualLink, usualEndpoint := cmp.Or(usual, graph.Commonest(channels)), cmp.Or(usual, graph.Commonest(endpoints))
	if usualLink == 0 && usualEndpoint == 0 {
		if d.options.EndpointGbps > 0 {
			return errors.New("endpoint_gbps= is for files that give their links' rates; for one that does not, set the technology's link_gbps")
		}
		return nil
	}
	if d.options.EndpointGbps > 0 {
		clear(endpoints)
		usualLink, usualEndpoint = cmp.Or(usualLink, usualEndpoint), d.options.EndpointGbps
	}
	if unrated := fillRates(channels, cmp.Or(usualLink, usualEndpoint)); unrated > 0 && usual == 0 {
		d.warn("%d of its %d channels have no rate that can be read, and get the commonest, %s Gb/s", unrated, len(channels), formatRate(cmp.Or(usualLink, usualEndpoint)))
	}
	fillRates(endpoints, cmp.Or(usualEndpoint, usualLink))
	g.SetRates(channels, endpoints)
	if usualEndpoint == 0 && g.MixedRates() {
		d.warn("it gives no rate for the endpoints, so they get the links' commonest, %s Gb/s; for another, add endpoint_gbps=", formatRate(usualLink))
	}
	return nil
}

func portRates(ports []*graph.Port) []float64 {
	rates := make([]float64, len(ports))
	for i, port := range ports {
		rates[i] = port.Gbps
	}
	return rates
}

func fillRates(rates []float64, usual float64) (filled int) {
	for i, rate := range rates {
		if rate == 0 {
			rates[i] = usual
			filled++
		}
	}
	return filled
}
