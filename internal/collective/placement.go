package collective

import (
	"cmp"
	"slices"
	"strings"

	"toposweep/internal/input"
	"toposweep/internal/work"
)

// Placement says which endpoint each rank runs on. The zero value leaves that open: the quickest of the usual ones is taken.
type Placement struct {
	name string
	// arrange reorders the domains, each given by its first endpoint. Ranks fill them in that order.
	arrange func(f *Fabric, domains []int32)
	file    *rankFile
}

var (
	linear     = Placement{name: "linear", arrange: func(*Fabric, []int32) {}}
	near       = Placement{name: "near", arrange: (*Fabric).alongTour}
	spread     = Placement{name: "spread", arrange: (*Fabric).dealToRouters}
	placements = []Placement{linear, near, spread, {name: "random", arrange: (*Fabric).shuffle}}
)

const bestPlacement = "best"

// Placements names those that need no file.
func Placements() []string {
	names := []string{bestPlacement}
	for _, p := range placements {
		names = append(names, p.name)
	}
	return names
}

// ParsePlacement reads a name, or file:PATH or a path. A relative path starts at dir.
func ParsePlacement(dir, text string) (Placement, error) {
	text = strings.TrimSpace(text)
	name := strings.ToLower(text)
	if at := slices.IndexFunc(placements, func(p Placement) bool { return p.name == name }); at >= 0 {
		return placements[at], nil
	}
	if name == "" || name == bestPlacement {
		return Placement{}, nil
	}
	path, isFile := strings.CutPrefix(text, "file:")
	if !isFile && !strings.ContainsAny(text, "./") {
		return Placement{}, input.Unknown("placement", text, append(Placements(), "file:PATH"))
	}
	file, err := readRankFile(dir, path)
	return Placement{name: "file:" + path, file: file}, err
}

// Ranks returns the number of ranks that a file lists, and otherwise 0.
func (p Placement) Ranks() int {
	if p.file == nil {
		return 0
	}
	return len(p.file.entries)
}

// Digest identifies the content of a file, and is otherwise empty.
func (p Placement) Digest() string {
	if p.file == nil {
		return ""
	}
	return p.file.digest
}

// Order is the endpoint of each rank, under a named placement.
type Order struct {
	Name      string
	Endpoints []int32
}

// Orders returns those to choose from for so many ranks: one, unless the placement is open.
func (f *Fabric) Orders(p Placement, ranks int) ([]Order, error) {
	if p.file != nil {
		endpoints, err := p.file.on(f.g, ranks)
		return []Order{{p.name, endpoints}}, err
	}
	if usable := f.Usable(); ranks > usable {
		where := ""
		if usable < f.g.Endpoints() {
			where = " in whole domains"
		}
		return nil, input.Errorf("%w", work.Decline("the job has %d ranks, and the network only %d endpoints%s", ranks, usable, where))
	}
	if p.name != "" {
		return []Order{f.order(p, ranks)}, nil
	}
	tried := []Placement{linear, near}
	// A job that leaves much of the network idle can have the idle endpoints' share of the links.
	const fullEnough = 0.8
	if float64(ranks) < fullEnough*float64(f.Usable()) {
		tried = append(tried, spread)
	}
	var orders []Order
	for _, placement := range tried {
		order := f.order(placement, ranks)
		if !slices.ContainsFunc(orders, func(known Order) bool { return slices.Equal(known.Endpoints, order.Endpoints) }) {
			orders = append(orders, order)
		}
	}
	return orders, nil
}

func (f *Fabric) order(p Placement, ranks int) Order {
	var domains []int32
	for e, place := range f.place {
		if place == 0 && f.isWhole(int32(e)) {
			domains = append(domains, int32(e))
		}
	}
	p.arrange(f, domains)
	endpoints := make([]int32, ranks)
	for rank := range endpoints {
		endpoints[rank] = domains[rank/f.Domain] + int32(rank%f.Domain)
	}
	return Order{p.name, endpoints}
}

// alongTour keeps the order of the families that number their endpoints by leaf and pod, or by group.
func (f *Fabric) alongTour(domains []int32) {
	if built := f.g.AsBuilt(); built.Folded || built.Groups != nil || built.Stages != nil {
		return
	}
	position := tourOf(f.g)
	slices.SortStableFunc(domains, func(a, b int32) int { return cmp.Compare(position[f.g.SendAt[a]], position[f.g.SendAt[b]]) })
}

// dealToRouters takes the first domain of each router, then the second of each, and so on.
func (f *Fabric) dealToRouters(domains []int32) {
	round, dealt := make([]int32, f.g.Endpoints()), make([]int32, f.g.Routers())
	for _, e := range domains {
		round[e] = dealt[f.g.SendAt[e]]
		dealt[f.g.SendAt[e]]++
	}
	slices.SortStableFunc(domains, func(a, b int32) int { return cmp.Compare(round[a], round[b]) })
}

func (f *Fabric) shuffle(domains []int32) {
	f.budget.Random("placement", 0).Shuffle(len(domains), func(i, j int) { domains[i], domains[j] = domains[j], domains[i] })
}
