package netfile

import (
	"cmp"
	"maps"
	"slices"

	"toposweep/internal/input"
)

// declarations is for formats in which each router is declared once, before or after its links.
type declarations struct {
	routers *draft
	// noun is the format's word for a router.
	noun string
	// undeclared has the line of the first link at each router that is still to be declared.
	undeclared map[int32]int
	// groups are nodes that only hold others, such as racks in a drawing.
	groups map[string]bool
}

func newDeclarations(d *draft, noun string) declarations {
	return declarations{routers: d, noun: noun, undeclared: map[int32]int{}, groups: map[string]bool{}}
}

func (c declarations) declare(line int, name string) (int32, error) {
	known := c.routers.count
	router := c.routers.id(name)
	if c.routers.count == known && c.undeclared[router] == 0 {
		return 0, input.AtLine(line, "%s %.40q is already declared", c.noun, name)
	}
	delete(c.undeclared, router)
	return router, c.routers.checkSize(0, 0)
}

// mention returns the id of a router at the end of a link.
func (c declarations) mention(line int, name string) int32 {
	known := c.routers.count
	router := c.routers.id(name)
	if c.routers.count > known {
		c.undeclared[router] = line
	}
	return router
}

func (c declarations) checkDeclared() error {
	if len(c.undeclared) == 0 {
		return nil
	}
	first := slices.MinFunc(slices.Collect(maps.Keys(c.undeclared)), func(a, b int32) int {
		return cmp.Or(cmp.Compare(c.undeclared[a], c.undeclared[b]), cmp.Compare(b, a))
	})
	line, name := c.undeclared[first], c.routers.name(first)
	if c.groups[name] {
		return input.AtLine(line, "a link ends at the group %.40q; draw it to a node inside", name)
	}
	return input.AtLine(line, "a link names %s %.40q, which is not declared", c.noun, name)
}

// item is a node or an edge of GraphML or GML, gathered until its end.
type item struct {
	line int
	// id is a node's; source and target are an edge's.
	id, source, target string
	isGroup            bool
	drawn              arrows
	attributes         []attribute
}

// set keeps an attribute if it bears on the network, in place of any earlier value.
func (it *item) set(key, value string) {
	const maxAttributes = 100
	isOwn := slices.Contains([]string{labelKey, endpointsKey, sendsKey, receivesKey, dynamicKey, directedKey}, key) || slices.Contains(claimKeys, key)
	if isOwn || len(it.attributes) < maxAttributes && isRateName(key) {
		it.attributes = slices.DeleteFunc(it.attributes, func(a attribute) bool { return a.key == key })
		it.attributes = append(it.attributes, attribute{key, value})
	}
}

func (c declarations) addNode(node *item) error {
	if node.id == "" {
		return input.AtLine(node.line, "expected an id on the node")
	}
	if node.isGroup {
		c.groups[node.id] = true
		return nil
	}
	router, err := c.declare(node.line, node.id)
	for _, a := range node.attributes {
		if err == nil {
			err = c.routers.setAttribute(node.line, router, a.key, a.value)
		}
	}
	return err
}

func (c declarations) addEdge(edge *item) error {
	if edge.source == "" || edge.target == "" {
		return input.AtLine(edge.line, "expected a source and a target on the edge")
	}
	source, target := c.mention(edge.line, edge.source), c.mention(edge.line, edge.target)
	c.routers.drawnLink(edge.line, source, target, edge.drawn)
	c.routers.stateDrawnRates(source, target, edge.drawn, edge.attributes)
	return c.routers.checkSize(0, 0)
}
