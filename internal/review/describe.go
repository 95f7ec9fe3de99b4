package review

import (
	"cmp"
	"fmt"
	"os"
	"strings"

	"toposweep/explorer"
	"toposweep/topology"
)

// plainWords say what a family is, to a reader who does not know its name. In kind, $key stands for a key of the topology's name.
type plainWords struct{ kind, wiring string }

var familyWords = map[string]plainWords{
	"clos":        {"folded Clos of $levels levels", "Endpoints hang on leaf switches, which reach each other through the switches above them"},
	"karytree":    {"fat tree of $levels levels", "Endpoints hang on leaf switches, and every level above has as many switches again"},
	"dragonfly":   {"dragonfly with groups of $a routers", "The routers of a group are all joined to each other, and every two groups are joined"},
	"megafly":     {"Dragonfly+ with $s leaves in a group", "Each group is a small Clos of leaves and spines, and the spines join every two groups"},
	"hyperx":      {"HyperX of $dims routers", "The routers form a grid, and each is joined to all others in its row, along every dimension"},
	"mesh":        {"mesh of $dims routers", "The routers form a grid, and each is joined to its neighbours"},
	"torus":       {"torus of $dims routers", "The routers form a grid whose rows close into rings"},
	"twisted":     {"twisted torus of $dims routers", "The routers form a grid whose rows close with a shift, which shortens the paths"},
	"hypercube":   {"hypercube of $dim dimensions", "Two routers are joined if their numbers differ in one bit"},
	"complete":    {"complete graph of $n routers", "Every router is joined to every other"},
	"slimfly":     {"Slim Fly", "Any two routers are at most two links apart, with nearly the fewest ports that allow it"},
	"polarfly":    {"PolarFly", "Any two routers are at most two links apart, with nearly the fewest ports that allow it"},
	"jellyfish":   {"random graph (Jellyfish)", "Each router is joined to the same number of others, which are drawn at random"},
	"xpander":     {"Xpander", "The routers form groups, and every two groups are joined by a random matching"},
	"invented":    {"network invented for short distances", "Each router is joined to the same number of others, which a search has chosen to keep the paths short"},
	"hammingmesh": {"HammingMesh with boards of $board", "Each board is a small mesh, and switches join the boards along rows and columns"},
	"ring":        {"ring of $n routers", "Each router is joined to the next, and the last to the first"},
	"chordal":     {"ring of $n routers with chords", "Beside the ring, each router has one link across it"},
	"circulant":   {"ring of $n routers with chords", "Each router is joined to those at the same few steps from it"},
	"crossbar":    {"crossbar", "One switch joins every input to every output"},
	"bus":         {"bus", "All endpoints share one medium, which carries one transfer at a time"},
	"file":        {"network from a file", ""},
	"custom":      {"network defined in Go", ""},
}

// variations name the keys that change what kind of network a name stands for.
var variations = []variation{
	{"down", "$down endpoints on a leaf", ""},
	{"rails", "$rails rails", ""},
	{"rail_networks", "$rail_networks separate rail networks", "In each rail network, "},
	{"planes", "$planes planes", "In each plane, "},
	{"dead", "dead parts", beforeDamage},
	{"fail", "failed links", beforeDamage},
	{"fail_routers", "failed routers", beforeDamage},
}

// variation has a proviso where the family's wiring no longer describes the whole network.
type variation struct{ key, words, proviso string }

const beforeDamage = "Before the damage, "

func wordsFor(r *explorer.Result) plainWords {
	if r.Family != "bus" && r.Family != "crossbar" && r.Routers != nil && *r.Routers == 1 {
		return plainWords{"single switch", "All endpoints hang on one switch"}
	}
	if words, ok := familyWords[r.Family]; ok {
		return words
	}
	words := plainWords{kind: r.Family + " network"}
	for _, family := range topology.Families() {
		if family.Name == r.Family {
			words.wiring = "Its wiring: " + family.Summary
		}
	}
	return words
}

// keysOf returns the keys of a design's name, with their values for reading.
func keysOf(r *explorer.Result) map[string]string {
	keys := map[string]string{}
	_, parameters, _ := strings.Cut(r.Topology, ":")
	for parameter := range strings.SplitSeq(parameters, ",") {
		key, value, _ := strings.Cut(parameter, "=")
		keys[key] = strings.ReplaceAll(value, "x", " × ")
	}
	return keys
}

// Kind says in a few words what a design's network is, such as "Torus of 8 × 8 routers".
func Kind(r *explorer.Result) string {
	keys := keysOf(r)
	var varied []string
	for _, variation := range variations {
		if keys[variation.key] != "" {
			varied = append(varied, variation.words)
		}
	}
	kind := wordsFor(r).kind
	if len(varied) > 0 {
		kind += ", with " + List(varied)
	}
	return upperFirst(os.Expand(kind, func(key string) string { return cmp.Or(keys[key], "several") }))
}

// Description says in plain words how a candidate is wired and routed. Its counts are those of the row.
func Description(r *explorer.Result) string {
	var sentences []string
	if wiring := wordsFor(r).wiring; wiring != "" {
		keys := keysOf(r)
		for _, variation := range variations {
			if keys[variation.key] != "" && variation.proviso != "" && !strings.HasPrefix(wiring, beforeDamage) {
				wiring = variation.proviso + lowerFirst(wiring)
			}
		}
		sentences = append(sentences, wiring+".")
	}
	if r.Routers != nil && r.Endpoints != nil && r.Links != nil && r.Radix != nil {
		size := fmt.Sprintf("It joins %s with %s of up to %s", Count(*r.Endpoints, "endpoint"), Count(*r.Routers, "router"), Count(*r.Radix, "port"))
		if *r.Links > 0 {
			size += ", and " + Count(*r.Links, "link") + " between them"
		}
		sentences = append(sentences, size+".")
	}
	if r.Routing != nil && r.VCs != nil {
		sentences = append(sentences, fmt.Sprintf("Its routing is %s%s, with %s on each port.", *r.Routing, routingRule(*r.Routing), Count(*r.VCs, "virtual channel")))
	}
	return strings.Join(sentences, " ")
}

// routingRules explain the common routings. A name such as dor-cut goes by its first word.
var routingRules = map[string]string{
	"minimal": "all shortest paths", "dor": "one dimension after the other", "lgl": "straight to the destination's group",
	"updown": "up a tree, then down", "valiant": "by way of a random router", "ugal": "direct, or by a detour when that is busy",
	"balanced": "forwarding tables, searched for an even load", "duato": "any shortest path, with a safe way out",
}

func routingRule(name string) string {
	first, _, _ := strings.Cut(name, "-")
	if rule, ok := routingRules[first]; ok {
		return " (" + rule + ")"
	}
	return ""
}
