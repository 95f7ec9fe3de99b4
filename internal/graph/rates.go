package graph

// Rates gives each class of link its rate, for a network that states its own.
type Rates struct {
	// Gbps is by class, one way. Class 0 is the reference: loads and throughputs are multiples
	// of its rate, which is the commonest among the endpoints' links.
	Gbps []float64
}

// Gbps returns the reference rate, given the technology's. It is that of an endpoint over all its planes.
func (t *Traits) Gbps(technology float64) float64 {
	if t.Rates != nil {
		return t.Rates.Gbps[0]
	}
	return technology
}

// MixedRates reports whether there are several classes of link, the endpoints' own included.
func (t *Traits) MixedRates() bool { return t.Rates != nil && len(t.Rates.Gbps) > 1 }

// ChannelRate returns a channel's rate, as a multiple of the reference rate.
func (g *Graph) ChannelRate(channel int32) float64 { return g.rateOf(g.ChannelClass, channel) }

// EndpointRate returns the rate of an endpoint's own link, as a multiple of the reference rate.
func (g *Graph) EndpointRate(endpoint int32) float64 { return g.rateOf(g.EndpointClass, endpoint) }

func (g *Graph) rateOf(classes []int32, i int32) float64 {
	if classes == nil {
		return 1
	}
	return g.Rates.Gbps[classes[i]] / g.Rates.Gbps[0]
}

// CommonChannelRate returns the ChannelRate that all channels have, if they have the same.
func (g *Graph) CommonChannelRate() (rate float64, common bool) {
	if len(g.ChannelClass) == 0 {
		return 1, true
	}
	for _, class := range g.ChannelClass {
		if class != g.ChannelClass[0] {
			return 0, false
		}
	}
	return g.ChannelRate(0), true
}

// SetRates gives each channel and endpoint its rate in Gb/s. It is part of building.
func (g *Graph) SetRates(channels, endpoints []float64) {
	reference := Commonest(endpoints)
	g.Rates = &Rates{Gbps: []float64{reference}}
	classOf := map[float64]int32{reference: 0}
	classify := func(rates []float64) (classes []int32) {
		for i, rate := range rates {
			if rate == reference {
				continue
			}
			if _, known := classOf[rate]; !known {
				classOf[rate] = int32(len(g.Rates.Gbps))
				g.Rates.Gbps = append(g.Rates.Gbps, rate)
			}
			if classes == nil {
				classes = make([]int32, len(rates))
			}
			classes[i] = classOf[rate]
		}
		return classes
	}
	g.ChannelClass, g.EndpointClass = classify(channels), classify(endpoints)
}

// Commonest returns the rate above 0 that comes most often, of several the highest, or 0 if there is none.
func Commonest(rates []float64) (commonest float64) {
	counts := map[float64]int{}
	for _, rate := range rates {
		if rate > 0 {
			counts[rate]++
		}
	}
	for rate, count := range counts {
		if topCount := counts[commonest]; count > topCount || count == topCount && rate > commonest {
			commonest = rate
		}
	}
	return commonest
}

// WithTraits returns a graph that shares g's rows, but nothing that is derived from them.
func (g *Graph) WithTraits(traits Traits) *Graph {
	return &Graph{
		Traits: traits, Offsets: g.Offsets, Targets: g.Targets, Names: g.Names,
		SendAt: g.SendAt, ReceiveAt: g.ReceiveAt, Senders: g.Senders, Receivers: g.Receivers,
		ChannelClass: g.ChannelClass, EndpointClass: g.EndpointClass,
	}
}

// EndpointRates returns the sum of EndpointRate.
func (g *Graph) EndpointRates() (sum float64) {
	if g.EndpointClass == nil {
		return float64(g.Endpoints())
	}
	for e := range int32(g.Endpoints()) {
		sum += g.EndpointRate(e)
	}
	return sum
}
