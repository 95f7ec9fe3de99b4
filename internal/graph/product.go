package graph

// Product builds the Cartesian product of some graphs, with no endpoints yet. The first one's routers
// count fastest. It writes each row once and in order, which is several times as quick as New.
func Product(traits Traits, factors []*Graph) *Graph {
	product := &Graph{Offsets: factors[0].Offsets, Targets: factors[0].Targets}
	for _, factor := range factors[1:] {
		product = stack(product, factor)
	}
	product.Traits = traits
	return product
}

// stack puts a copy of a layer at each router of a factor, whose links join the copies router by router.
func stack(layer, factor *Graph) *Graph {
	size := int32(layer.Routers())
	offsets := make([]int32, 1, layer.Routers()*factor.Routers()+1)
	targets := make([]int32, layer.Channels()*factor.Routers()+factor.Channels()*layer.Routers())
	filled := 0
	extend := func(row []int32, scale, shift int32) {
		into := targets[filled:][:len(row)]
		for i, next := range row {
			into[i] = next*scale + shift
		}
		filled += len(row)
	}
	for own := range int32(factor.Routers()) {
		first, _ := factor.Between(own, own)
		lower, higher := factor.Targets[factor.Offsets[own]:first], factor.Targets[first:factor.Offsets[own+1]]
		for r := range size {
			extend(lower, size, r)
			extend(layer.Neighbours(r), 1, own*size)
			extend(higher, size, r)
			offsets = append(offsets, int32(filled))
		}
	}
	return &Graph{Offsets: offsets, Targets: targets}
}
