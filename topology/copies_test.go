package topology_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"toposweep/internal/graph"
	"toposweep/internal/input"
	"toposweep/topology"
)

func shapeAndGraph(t *testing.T, name string) (topology.Shape, *graph.Graph) {
	t.Helper()
	shape, err := topology.Parse(name)
	if err != nil {
		t.Fatal(err)
	}
	network, err := shape.Build()
	if err != nil {
		t.Fatal(err)
	}
	return shape, graph.Of(network)
}

func saved(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestEndpointsGoToTheirRails(t *testing.T) {
	for name, want := range map[string][]int32{
		"clos:radix=4,levels=2,rails=2":                          {0, 1, 0, 1, 2, 3, 2, 3},
		"clos:radix=4,levels=2,leaves=2,rail_networks=2":         {0, 0, 0, 0, 1, 1, 1, 1},
		"clos:radix=4,levels=2,leaves=2,rails=2,rail_networks=2": {0, 0, 1, 1, 0, 0, 1, 1},
		"megafly:s=2,h=1,p=2,groups=2,rails=4":                   {0, 1, 4, 5, 0, 1, 4, 5},
	} {
		if _, g := shapeAndGraph(t, name); !slices.Equal(g.SendAt, want) {
			t.Errorf("%s: got %v, want %v", name, g.SendAt, want)
		}
	}
}

func TestEveryFamilyCountsItsCopiesOrRefusesThem(t *testing.T) {
	for _, family := range topology.Families() {
		if family.Name == "file" {
			continue
		}
		plain, g := shapeAndGraph(t, family.Example)
		name := family.Example + ",rail_networks=2,planes=3"
		if g.Stages != nil {
			if _, err := topology.Parse(name); !input.IsInvalid(err) {
				t.Errorf("%s: got %v", name, err)
			}
			continue
		}
		shape, copied := shapeAndGraph(t, name)
		got := []int{shape.Routers(), int(shape.Links()), shape.Endpoints(), shape.Radix()}
		if want := []int{6 * plain.Routers(), 6 * int(plain.Links()), 2 * plain.Endpoints(), plain.Radix()}; !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
		if copied.Count() != graph.BlueprintOf(shape).Counts {
			t.Errorf("%s is built with %+v", name, copied.Count())
		}
		// Rails rely on this.
		if p := slices.Max(g.Senders); slices.ContainsFunc(g.Senders, func(count int32) bool { return count != 0 && count != p }) || !slices.IsSorted(g.SendAt) {
			t.Errorf("%s has the endpoints %v", family.Example, g.Senders)
		}
	}
}

func TestBadCopiesAreNamed(t *testing.T) {
	file := saved(t, "ring.edges", "0 1\n1 2\n2 3\n3 0\n")
	for name, want := range map[string]string{
		"clos:radix=8,levels=2,leaves=6,rails=4":      "whole sets of 4 routers with endpoints, and there are 6",
		"clos:radix=8,levels=2,planes=0":              "planes must be at least 1",
		"clos:radix=8,levels=2,planes=2,fail=0.1":     "take no failures",
		"clos:radix=8,levels=2,up_gbps=400":           "go together",
		"clos:radix=1024,levels=2,rail_networks=1024": "the limit is",
		file + ",rails=2":                             "takes planes, but not rails",
		file + ",endpoint_gbps=100":                   "set the technology's link_gbps",
	} {
		if _, err := topology.Parse(name); !input.IsInvalid(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
}

// ratesOf lists the Gb/s of a network's links, and then those of its endpoints.
func ratesOf(g *graph.Graph) string {
	if g.Rates == nil {
		return "none"
	}
	var links, endpoints []float64
	g.EachLink(func(channel, _, _ int32) { links = append(links, g.Gbps(0)*g.ChannelRate(channel)) })
	for e := range int32(g.Endpoints()) {
		endpoints = append(endpoints, g.Gbps(0)*g.EndpointRate(e))
	}
	return fmt.Sprintf("%.6g %.6g", links, endpoints)
}

var ratedFiles = []struct{ name, text, rates, warning string }{
	{"units.csv", "from,to,speed\na,b,400G\nb,c,100 Gb/s\nc,d,50GB/s\nd,e,25GbE\ne,f,2xNDR\nf,g,HDR100\ng,h,400GBASE-DR4\n",
		"[400 100 400 25 200 100 400] [400 400 400 400 400 400 400 400]", "no rate for the endpoints"},
	{"heading.csv", "\ufefffrom;to;Speed (Mb/s)\r\na;b;2500\r\nb;c;2500,0\r\n", "[2.5 2.5] [2.5 2.5 2.5]", ""},
	{"counted.csv", "from,to,cables,rate_gbps\na,b,2,100\nb,c,1,\nb,a,1,200\n", "[100 100 200 100] [100 100 100]", "2 of its 8 channels have no rate"},
	{"bare.csv", "from,to,bandwidth\na,b,400\nb,c,400\n", "[400 400] [400 400 400]", "taken as Gb/s"},
	{"grouped.csv", "from;to;gbps\na;b;1.600\nb;c;400\nc;d;1,600\n", "[400 400 400] [400 400 400 400]", `cannot be read: "1,600", "1.600"`},
	{"weights.csv", "from,to,capacity\na,b,3\nb,c,400\n", "none", "no known unit"},
	{"mirrored.csv", "from,to,gbps\na,b,400\nb,a,400\nb,c,400\nc,b,100\n", "[400 100] [400 400 400]", "both directions"},
	{"ports.csv", "from,to,gbps\na:eth1,b:eth1,100\na:eth2,b:eth2,400\nb:eth3,c:eth1,400\n", "[100 400 400] [400 400 400]", "device:port"},
	{"arrows.dot", "digraph { edge [gbps=100]; a -> b; b -> a [gbps=200]; c -> b [dir=back]; c -> a }", "[100 200 100 100] [100 100 100]", ""},
	{"zoo.gml", "graph [ node [ id 0 ] node [ id 1 ] edge [ source 0 target 1 LinkSpeed \"10\" LinkSpeedRaw 10000000000.0 ] ]", "[10] [10 10]", ""},
	{"hosts.txt", "5 2 4\n3 4\n0 3 100Gbps 1us 0\n1 3 25Gbps 1us 0\n2 4 100Gbps 1us 0\n3 4 400Gbps 1us 0\n", "[400] [100 25 100]", ""},
	{"dump.txt", `Switch 4 "S-1" # "east"
[1] "S-2"[2] # "west" 4xNDR
[2] "S-2"[1] # "west" 4xHDR
[3] "H-1"[1] # "one" 4xNDR
Switch 4 "S-2" # "west"
[1] "S-1"[2] # "east" 4xHDR
[2] "S-1"[1] # "east" 4xNDR
[3] "H-2"[1] # "two" 1xFDR10
Ca 1 "H-1" # "one"
[1] "S-1"[3] # "east" 4xNDR
Ca 1 "H-2" # "two"
[1] "S-2"[3] # "west" 1xFDR10
`, "[400 200] [400 10]", ""},
}

func TestFilesKeepTheirRates(t *testing.T) {
	for _, file := range ratedFiles {
		shape, g := shapeAndGraph(t, saved(t, file.name, file.text))
		warnings := strings.Join(graph.BlueprintOf(shape).Warnings, "\n")
		if got := ratesOf(g); got != file.rates || !strings.Contains(warnings, file.warning) {
			t.Errorf("%s: got %s with %q, want %s with %q", file.name, got, warnings, file.rates, file.warning)
		}
	}
}

func TestExportsKeepRatesAndCopies(t *testing.T) {
	names := []string{
		"clos:radix=4,levels=2,rails=2", "clos:radix=4,levels=2,rails=2,rail_networks=3,planes=2", "ring:n=3,directed=true,planes=2",
		"clos:radix=4,levels=2,down_gbps=200,up_gbps=400,planes=3", "clos:radix=4,levels=2,down_gbps=200,up_gbps=400,fail=0.3",
	}
	for _, file := range ratedFiles {
		path := saved(t, file.name, file.text)
		names = append(names, path, path+",planes=2")
	}
	describe := func(g *graph.Graph) string {
		return fmt.Sprint(g.Offsets, g.Targets, g.SendAt, g.Count(), max(1, g.Rails), g.RailCount(), g.PlaneCount(), ratesOf(g))
	}
	for _, name := range names {
		shape, g := shapeAndGraph(t, name)
		for _, format := range []string{"edges", "graphml", "dot", "metis"} {
			var text strings.Builder
			if err := topology.Export(&text, shape, format); err != nil && format == "metis" {
				continue
			} else if err != nil {
				t.Fatal(err)
			}
			back, again := shapeAndGraph(t, saved(t, "back."+format, text.String()))
			if warnings := graph.BlueprintOf(back).Warnings; describe(again) != describe(g) || g.Mask == nil && g.Copies() > 1 && warnings != nil {
				t.Errorf("%s as %s, with %q:\n got %s\nwant %s", name, format, warnings, describe(again), describe(g))
			}
		}
	}
}

func TestAnEditedExportLosesItsPlanes(t *testing.T) {
	shape, _ := shapeAndGraph(t, "ring:n=4,planes=2")
	var text strings.Builder
	if err := topology.Export(&text, shape, "edges"); err != nil {
		t.Fatal(err)
	}
	edited, g := shapeAndGraph(t, saved(t, "edited.edges", text.String()+"0 4\n"))
	if warnings := graph.BlueprintOf(edited).Warnings; g.Copies() != 1 || g.Routers() != 8 || !strings.Contains(fmt.Sprint(warnings), "2 equal copies") {
		t.Errorf("got %d copies of %d routers, with %q", g.Copies(), g.Routers(), warnings)
	}
}
