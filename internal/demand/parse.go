package demand

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"toposweep/internal/graph"
	"toposweep/internal/input"
	"toposweep/internal/perm"
	"toposweep/internal/work"
)

// Known lists the patterns, as users write them.
func Known() []struct{ Name, Summary string } {
	return []struct{ Name, Summary string }{
		{"uniform", "to all N endpoints equally, the sender included"},
		{"shift", "endpoint e sends to e + floor(N/2) mod N"},
		{"permutation", "to a seeded random partner"},
		{"adversary", "the permutation that loads some channel most, for this network and routing"},
		{"transpose", "to its number with the halves swapped; N is a power of four"},
		{"bitcomp", "to its number with all bits flipped; N is a power of two"},
		{"tornado", "on a grid, ceil(k/2)-1 further in every dimension"},
		{"local:share=0.8[,radius=]", "that share to its neighbours, the rest uniformly or within radius hops"},
		{"hotspot:share=", "that share to endpoint 0, the rest uniformly"},
		{"memory:at=edges[,count=,share=,rest=]", "that share to and from memory controllers: at edges, corners, diamond, or tiles such as 0x3/11x3"},
		{"matrix:FILE", "CSV of source,destination,amount; with a heading such as gbps, whether that fits"},
		{"FUNCTION", "any interconnection function, such as shuffle, reverse, cube2, pm2+1 or (0 2 4)(1 3)"},
	}
}

// Parse reads a pattern's name. A matrix's relative path starts at dir.
func Parse(dir, text string) (Pattern, error) {
	kind, settings, _ := strings.Cut(text, ":")
	kind, settings = strings.ToLower(strings.TrimSpace(kind)), strings.TrimSpace(settings)
	switch kind {
	case "local":
		return parseLocal(settings)
	case "hotspot":
		return parseHotspot(settings)
	case "memory":
		return parseMemory(dir, settings)
	case "matrix":
		return parseMatrix(dir, settings)
	}
	names := []string{"local", "hotspot", "memory", "matrix", "shuffle", "unshuffle", "butterfly", "reverse", "cube0"}
	for _, p := range plain {
		if p.name != kind {
			names = append(names, p.name)
		} else if settings != "" {
			return Pattern{}, input.Errorf("traffic %s takes no settings, got %q", kind, settings)
		} else {
			return p, nil
		}
	}
	if perm.IsFunction(text) {
		return function(text), nil
	}
	return Pattern{}, input.Unknown("traffic pattern", kind, names)
}

func parseHotspot(text string) (Pattern, error) {
	settings, err := parseSettings("hotspot", text, "share")
	if err != nil {
		return Pattern{}, err
	}
	share, err := parseShare("hotspot", settings["share"])
	return Pattern{
		name: fmt.Sprint("hotspot:share=", share), hasEvenShare: share < 1,
		lay: func(_ work.Budget, g *graph.Graph) (*offer, error) {
			return &offer{even: 1 - share, partners: make([]int32, g.Endpoints())}, nil
		},
	}, err
}

func parseSettings(kind, text string, keys ...string) (map[string]string, error) {
	settings := map[string]string{}
	for field := range strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool { return r == ',' }) {
		key, value, _ := strings.Cut(field, "=")
		key, value = strings.TrimSpace(key), strings.TrimSpace(value)
		switch {
		case value == "":
			return nil, input.Errorf("traffic %s: expected key=value, as in share=0.8, got %q", kind, field)
		case !slices.Contains(keys, key):
			return nil, input.Unknown("setting of traffic "+kind, key, keys)
		case settings[key] != "":
			return nil, input.Errorf("traffic %s: %s is given twice", kind, key)
		}
		settings[key] = value
	}
	return settings, nil
}

func parseShare(kind, text string) (float64, error) {
	share, err := strconv.ParseFloat(text, 64)
	if err != nil || !(share >= 0 && share <= 1) {
		return 0, input.Errorf("traffic %s needs a share from 0 to 1, as in %[1]s:share=0.2; got %q", kind, text)
	}
	return share, nil
}
