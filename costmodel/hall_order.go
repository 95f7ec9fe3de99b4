package costmodel

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"toposweep/internal/graph"
)

// itemClass is a kind of thing to buy. A bill lists them in this order.
type itemClass int

const (
	switchItem itemClass = iota
	nicItem
	switchModuleItem
	nicModuleItem
	copperItem
	fibreItem
	endpointCopperItem
	endpointFibreItem
	shuffleItem
)

// hallItem is one row of a hall's bill.
type hallItem struct {
	class itemClass
	// stock indexes the class's catalogue.
	stock int
	// legGbps is the rate at each NIC, of an endpoint's copper cable.
	legGbps float64
}

// hallOrder is one way to build a hall, with what it needs.
type hallOrder struct {
	tech        *constants
	g           *graph.Graph
	runs, drops []hallRun
	// dropOf gives each endpoint's drop.
	dropOf []int32
	// partFilled has the runs in which some copper cable has fewer links than its cages have ports.
	partFilled map[int32]bool
	counts     map[hallItem]float64
	hardware
}

func (o *hallOrder) add(class itemClass, stock int, count float64) {
	o.addItem(hallItem{class: class, stock: stock}, count)
}

// addItem passes over what is not in stock.
func (o *hallOrder) addItem(item hallItem, count float64) {
	if item.stock >= 0 {
		o.counts[item] += count
	}
}

// lack refuses the design, and leaves a part of it without a price.
func (o *hallOrder) lack(p *part, format string, args ...any) {
	p.incomplete = true
	o.refuseOnce(format, args...)
}

func (o *hallOrder) refuseOnce(format string, args ...any) {
	if !slices.Contains(o.unbuildable, fmt.Sprintf(format, args...)) {
		o.refuse(format, args...)
	}
}

// price is infinite if something has none.
func (o *hallOrder) price() float64 {
	if o.routers.incomplete || o.links.incomplete {
		return math.Inf(1)
	}
	return o.routers.cost + o.links.cost
}

// buy turns the counts into the rows of the bill.
func (o *hallOrder) buy() {
	inOrder := func(a, b hallItem) int {
		return cmp.Or(cmp.Compare(a.class, b.class), cmp.Compare(a.legGbps, b.legGbps), cmp.Compare(a.stock, b.stock))
	}
	for _, item := range slices.SortedFunc(maps.Keys(o.counts), inOrder) {
		name, bought, isOptical := o.tech.describe(item)
		p, price := &o.links, o.tech.gpu.priceOf(bought)
		if item.class == switchItem {
			p = &o.routers
		}
		if isOptical {
			price *= o.tech.opticalPriceScale
		}
		p.add(name, whole(o.counts[item]), price, bought.watts)
	}
}

func (c *constants) describe(item hallItem) (name string, p product, isOptical bool) {
	gpu := &c.gpu
	switch item.class {
	case switchItem:
		p = c.switches[item.stock]
		return fmt.Sprintf("switch of %g x %gG cages", p.size, gpu.cageGbps), p, false
	case nicItem:
		p = gpu.nics[item.stock]
		return fmt.Sprintf("%gG NIC", p.size), p, false
	case switchModuleItem:
		p = gpu.transceivers[item.stock]
		return fmt.Sprintf("switch transceiver, %gG, %g m", p.size, p.reach), p, true
	case nicModuleItem:
		p = gpu.transceivers[item.stock]
		return fmt.Sprintf("NIC transceiver, %gG, %g m", p.size, p.reach), p, true
	case copperItem:
		p = c.copper[item.stock]
		return fmt.Sprintf("copper cable, %gG, %g m", gpu.cageGbps, p.size), p, false
	case endpointCopperItem:
		p = c.copper[item.stock]
		return fmt.Sprintf("endpoint copper cable, %gG to %d x %gG, %g m", gpu.cageGbps, gpu.split(item.legGbps), item.legGbps, p.size), p, false
	case fibreItem:
		p = c.optical[item.stock]
		return fmt.Sprintf("fibre trunk, %g m", p.size), p, true
	case endpointFibreItem:
		p = c.optical[item.stock]
		return fmt.Sprintf("endpoint fibre trunk, %g m", p.size), p, true
	default:
		return fmt.Sprintf("fibre shuffle, %gG", gpu.fibreGbps), gpu.shuffle, true
	}
}
