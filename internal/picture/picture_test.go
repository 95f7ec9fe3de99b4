package picture

import (
	"encoding/xml"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"toposweep/internal/graph"
	"toposweep/topology"
)

// element is a part of an SVG, as a viewer reads it.
type element struct {
	XMLName  xml.Name
	Class    string    `xml:"class,attr"`
	D        string    `xml:"d,attr"`
	Stroke   string    `xml:"stroke,attr"`
	Pen      float64   `xml:"stroke-width,attr"`
	Radius   float64   `xml:"r,attr"`
	X        float64   `xml:"cx,attr"`
	Y        float64   `xml:"cy,attr"`
	Width    float64   `xml:"width,attr"`
	Height   float64   `xml:"height,attr"`
	Children []element `xml:",any"`
}

func parse(t *testing.T, svg []byte) element {
	t.Helper()
	var root element
	if err := xml.Unmarshal(svg, &root); err != nil || strings.Contains(string(svg), "NaN") || strings.Contains(string(svg), "Inf") {
		t.Fatalf("not a sound SVG (%v):\n%s", err, svg)
	}
	return root
}

func (e element) all(class string) []element {
	return slices.DeleteFunc(slices.Clone(e.Children), func(child element) bool { return child.Class != class })
}

func (e element) routers() (at []point) {
	for _, router := range e.all("router") {
		at = append(at, point{router.Children[1].X, router.Children[1].Y})
	}
	return at
}

func (e element) curve() (curve bezier) {
	var numbers []float64
	for _, field := range strings.FieldsFunc(e.D, func(c rune) bool { return strings.ContainsRune("MQC ", c) }) {
		number, _ := strconv.ParseFloat(field, 64)
		numbers = append(numbers, number)
	}
	for pair := range slices.Chunk(numbers, 2) {
		curve = append(curve, point{pair[0], pair[1]})
	}
	return curve
}

// ends returns where a path starts and ends.
func (e element) ends() [2]point {
	curve := e.curve()
	return [2]point{curve[0], curve[len(curve)-1]}
}

func blueprint(t *testing.T, name string) *graph.Blueprint {
	t.Helper()
	shape, err := topology.Parse(name)
	if err != nil {
		t.Fatal(err)
	}
	return graph.BlueprintOf(shape)
}

func network(t *testing.T, name string) Network {
	t.Helper()
	bp := blueprint(t, name)
	g, err := bp.Build()
	if err != nil {
		t.Fatal(err)
	}
	return Network{Graph: g, Family: bp.Family}
}

// asFile keeps a network's links and endpoints, and nothing that its family says of them.
func asFile(n Network, shuffled bool) Network {
	old := rand.New(rand.NewPCG(3, 4)).Perm(n.Graph.Routers())
	if !shuffled {
		slices.Sort(old)
	}
	var links [][2]int32
	n.Graph.EachLink(func(_, a, b int32) {
		links = append(links, [2]int32{int32(slices.Index(old, int(a))), int32(slices.Index(old, int(b)))})
	})
	g := graph.New(len(old), graph.Traits{OneWay: n.Graph.OneWay}, graph.Links(links))
	return Network{Graph: g.Attach(func(r int32) int { return int(n.Graph.Senders[old[r]]) }), Family: "file"}
}

func examples() []string {
	names := []string{
		"line:n=1", "ring:n=2", "ring:n=2,directed=true", "ring:n=3", "complete:n=2", "star:n=1", "star:n=2", "tree:levels=1", "fattree:levels=2",
		"mesh:dims=1x5", "torus:dims=3x2x1x4x3", "hyperx:dims=5", "hyperx:dims=3x4x2,trunk=2", "twisted:dims=3x3x6", "illiac:n=4", "karytree:k=3,levels=1",
		"dragonfly:a=1,h=3", "dragonfly:a=3,h=1,groups=2", "megafly:s=1,h=1", "multiring:rings=1,n=5", "multiring:rings=5,n=1", "polarfly:q=2",
		"hammingmesh:board=1x1,dims=1x1", "hammingmesh:board=3x2,dims=5x3,radix=8", "xpander:degree=3,lift=1", "clos:radix=4,levels=4,leaves=11",
		"clos:radix=8,levels=2,planes=2", "circulant:n=12,steps=2x4",
	}
	for _, family := range topology.Families() {
		if family.Name != "file" {
			names = append(names, family.Example)
		}
	}
	return names
}

func TestADiagramHasEveryRouterApartAndEveryLinkBetweenItsEnds(t *testing.T) {
	for _, name := range examples() {
		t.Run(name, func(t *testing.T) {
			n := network(t, name)
			if n.Graph.Routers() > 400 {
				t.Skip("too large to check by pairs")
			}
			checkDiagram(t, n)
			checkDiagram(t, asFile(n, false))
			checkDiagram(t, asFile(n, true))
		})
	}
}

func checkDiagram(t *testing.T, n Network) {
	svg := parse(t, n.SVG())
	at := svg.routers()
	if len(at) != n.Graph.Routers() {
		t.Fatalf("%s: %d routers are drawn, of %d", n.Family, len(at), n.Graph.Routers())
	}
	for r, p := range at {
		if p.x < 0 || p.x > svg.Width || p.y < 0 || p.y > svg.Height {
			t.Fatalf("%s: router %d is off the page, at %v", n.Family, r, p)
		}
		if other := slices.IndexFunc(at[:r], func(q point) bool { return p.distance(q) < 2 }); other >= 0 {
			t.Fatalf("%s: router %d covers router %d", n.Family, r, other)
		}
	}
	missing := map[[2]point]bool{}
	n.Graph.EachLink(func(_, a, b int32) { missing[[2]point{at[a], at[b]}] = true })
	for _, link := range svg.all("link") {
		if !missing[link.ends()] {
			t.Fatalf("%s: %s is no link, or is drawn twice", n.Family, link.D)
		}
		delete(missing, link.ends())
	}
	if len(missing) > 0 {
		t.Errorf("%s: %d links are not drawn", n.Family, len(missing))
	}
}

func TestRingsAndCompleteGraphsAreOnACircle(t *testing.T) {
	for _, n := range []Network{
		network(t, "ring:n=9"), network(t, "ring:n=9,directed=true"), network(t, "complete:n=9"), network(t, "chordal:n=16,chord=5"),
		asFile(network(t, "ring:n=9"), true), asFile(network(t, "complete:n=9"), true), asFile(network(t, "barrel:n=16"), false),
		network(t, "jellyfish:n=100,degree=10"),
	} {
		at := parse(t, n.SVG()).routers()
		var centre point
		for _, p := range at {
			centre = centre.plus(p.times(1 / float64(len(at))))
		}
		for r, p := range at {
			if math.Abs(p.distance(centre)-at[0].distance(centre)) > 0.3 {
				t.Errorf("%s of %d links: router %d is off the circle", n.Family, n.Graph.Links(), r)
			}
		}
	}
}

func TestGridsAreInRowsAndColumns(t *testing.T) {
	for _, name := range []string{"mesh:dims=5x3", "torus:dims=5x3", "hyperx:dims=5x3"} {
		for _, n := range []Network{network(t, name), asFile(network(t, name), false)} {
			at := parse(t, n.SVG()).routers()
			step := at[1].x - at[0].x
			for r, p := range at {
				if want := at[0].plus(point{float64(r % 5), float64(r / 5)}.times(step)); step < 10 || p.distance(want) > 0.5 {
					t.Errorf("%s as %s: router %d is at %v, not %v", name, n.Family, r, p, want)
				}
			}
		}
	}
}

func TestTreesAndClosNetworksAreInLevels(t *testing.T) {
	for name, want := range map[string][]int{
		"tree:levels=3,arity=3": {1, 3, 9}, "fattree:levels=4": {1, 2, 4, 8}, "clos:radix=8,levels=2": {4, 8},
		"clos:radix=4,levels=3": {4, 8, 8}, "karytree:k=2,levels=4": {8, 8, 8, 8},
	} {
		for _, n := range []Network{network(t, name), asFile(network(t, name), true)} {
			var heights []float64
			for _, p := range parse(t, n.SVG()).routers() {
				heights = append(heights, p.y)
			}
			slices.Sort(heights)
			var got []int
			for i, y := range heights {
				if i == 0 || y != heights[i-1] {
					got = append(got, 0)
				}
				got[len(got)-1]++
			}
			if !slices.Equal(got, want) {
				t.Errorf("%s as %s has rows of %v from the top, want %v", name, n.Family, got, want)
			}
		}
	}
}

func TestADragonflysRoutersAreNearestToTheirOwnGroup(t *testing.T) {
	const size = 4
	own := network(t, "dragonfly:a=4,h=2")
	for _, n := range []Network{own, asFile(own, false)} {
		at := parse(t, n.SVG()).routers()
		centres := make([]point, len(at)/size)
		for r, p := range at {
			centres[r/size] = centres[r/size].plus(p.times(1.0 / size))
		}
		for r, p := range at {
			if slices.ContainsFunc(centres, func(c point) bool { return c != centres[r/size] && p.distance(c) < 2*p.distance(centres[r/size]) }) {
				t.Errorf("%s: router %d is not clearly in its group", n.Family, r)
			}
		}
	}
}

func TestAShuffledMeshIsDrawnWithShortLinks(t *testing.T) {
	svg := parse(t, asFile(network(t, "mesh:dims=9x9"), true).SVG())
	for _, link := range svg.all("link") {
		if ends := link.ends(); ends[0].distance(ends[1]) > 1.3*tallest/8 {
			t.Errorf("the link %s spans more than a cell", link.D)
		}
	}
}

func TestACrowdIsSeparated(t *testing.T) {
	at := make([]point, 300)
	separate(at, 1)
	for r, p := range at {
		if slices.ContainsFunc(at[:r], func(q point) bool { return p.distance(q) < 1 }) || p.length() > 30 {
			t.Fatalf("router %d is at %v", r, p)
		}
	}
}

func TestACycleIsDrawnFromEachRouterToTheNext(t *testing.T) {
	n := network(t, "torus:dims=4x4,fail_routers=0.1")
	n.Graph.EachLink(func(_, a, b int32) { n.Cycle = append(n.Cycle, Hop{From: b, To: a}) })
	svg := parse(t, n.SVG())
	at, drawn := svg.routers(), svg.all("cycle")
	for i, hop := range n.Cycle {
		if got, want := drawn[i].Children[1].ends(), [2]point{at[hop.From], at[hop.To]}; got != want {
			t.Errorf("hop %d runs %v, want %v", i, got, want)
		}
	}
}

func TestATrunkThatLostSomeLinksShowsBoth(t *testing.T) {
	whole := graph.New(2, graph.Traits{}, graph.Links([][2]int32{{0, 1}, {0, 1}})).Attach(func(int32) int { return 1 })
	damage := graph.NewDamage(whole)
	damage.KillLink(0)
	svg := parse(t, Network{Graph: damage.Apply()}.SVG())
	alive, dead := svg.all("link"), svg.all("dead-link")
	if len(alive) != 1 || len(dead) != 1 || alive[0].D == dead[0].D {
		t.Errorf("got the links %v and the dead links %v", alive, dead)
	}
}

func TestASketchIsSmallAndGivesTheTrueCounts(t *testing.T) {
	want := map[string][]string{
		"clos:radix=64,levels=3":             {"64 pods", ">1,024<", ">2,048<", "65,536 endpoints"},
		"clos:radix=64,levels=2,planes=8":    {">32<", ">64<", "768 routers", "8 planes"},
		"karytree:k=8,levels=6":              {">98,304<", "on levels 3 to 5"},
		"dragonfly:a=32,h=16,p=16":           {"513 groups of 32 routers"},
		"megafly:s=16,h=16":                  {"257 groups of 32 routers"},
		"torus:dims=100x100x100,fail=0.01":   {"100 × 100 × 100", "wraps", "before damage"},
		"invented:n=144,degree=4,reach=2":    {"Routers in rows", "not the real one"},
		"line:n=1000":                        {"A row of 1,000 routers"},
		"complete:n=33":                      {"joined to every other"},
		"circulant:n=1000,steps=1x30":        {"chords, 4 links"},
		"jellyfish:n=1000000,degree=22":      {"22 links", "not the real one"},
		"hypercube:dim=20":                   {"A small one", "1,048,576 routers"},
		"hammingmesh:board=2x2,dims=100x100": {"A small one", "40,000 endpoints"},
	}
	for _, name := range examples() {
		want[name] = nil
	}
	for name, phrases := range want {
		svg := Sketch(blueprint(t, name))
		if shapes := len(parse(t, []byte(svg)).Children); shapes < 5 || len(svg) > 50_000 {
			t.Errorf("%s: %d elements in %d bytes", name, shapes, len(svg))
		}
		for _, phrase := range phrases {
			if !strings.Contains(svg, phrase) {
				t.Errorf("%s: the sketch does not say %q", name, phrase)
			}
		}
	}
}

func TestEveryMiniatureIsANetwork(t *testing.T) {
	for family, keys := range miniatures {
		if routers := blueprint(t, fmt.Sprint(family, ":", keys)).Counts.Routers; routers > mostSketchedRouters {
			t.Errorf("%s has %d routers", family, routers)
		}
	}
}
