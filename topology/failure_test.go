package topology

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"toposweep/internal/graph"
	"toposweep/internal/input"
)

func TestEveryFamilyTakesFailures(t *testing.T) {
	eachFamily(t, func(t *testing.T, f *family) {
		whole, _ := build(t, f.example)
		links, routers := float64(whole.Counts.Links), float64(whole.Counts.Routers)
		for _, failure := range []string{",fail=0.2", ",fail_routers=0.2", ",fail=0.2,fail_routers=0.2"} {
			bp, g := build(t, f.example+failure)
			counts := g.Count()
			if failure == ",fail=0.2" && (float64(counts.Links) != links-math.Round(links/5) || counts.Endpoints != whole.Counts.Endpoints) ||
				failure != ",fail=0.2" && float64(counts.Routers) != routers-math.Round(routers/5) {
				t.Errorf("%s has %+v, of %+v", bp.Name, counts, whole.Counts)
			}
			keepsStructure := g.Grid != nil || g.Groups != nil || g.Stages != nil || g.Symmetries != nil || g.Histogram != nil || g.Bisection != nil
			if counts != whole.Counts && (keepsStructure || !bp.Provisional || bp.Grid != nil || bp.Histogram != nil || bp.Bisection != nil) {
				t.Errorf("%s keeps traits that no longer hold", bp.Name)
			}
			checkRows(t, g)
			checkBisection(t, g)
		}
	})
}

func TestMoreFailuresIncludeFewer(t *testing.T) {
	_, light := build(t, "hyperx:dims=5x5,trunk=2,fail=0.1")
	_, heavy := build(t, "hyperx:dims=5x5,trunk=2,fail=0.3")
	heavy.EachLink(func(_, a, b int32) {
		if parallel(heavy, a, b) > parallel(light, a, b) {
			t.Errorf("a link from %d to %d came back", a, b)
		}
	})
	if _, other := build(t, "hyperx:dims=5x5,trunk=2,fail=0.1,seed=2"); slices.Equal(other.Targets, light.Targets) {
		t.Error("two seeds remove the same links")
	}
}

func TestFailedRoutersTakeTheirLinksAndEndpoints(t *testing.T) {
	_, g := build(t, "complete:n=10,p=3,fail_routers=0.3")
	if want, _ := build(t, "complete:n=7,p=3"); g.Count() != want.Counts {
		t.Errorf("got %+v, want %+v", g.Count(), want.Counts)
	}
}

func TestTheMaskLeadsBackToTheIntactNetwork(t *testing.T) {
	eachFamily(t, func(t *testing.T, f *family) {
		_, whole := build(t, f.example)
		_, g := build(t, f.example+",fail=0.1,fail_routers=0.1")
		again := graph.NewDamage(g)
		again.KillAtRandom(int(g.Links()/10), g.Routers()/10, 5)
		g = again.Apply()
		mask := g.Mask
		if !slices.Equal(mask.Intact.Targets, whole.Targets) {
			t.Fatal("the mask holds another network")
		}
		for c, original := range mask.Channel {
			if whole.Sources()[original] != g.InWhole(g.Sources()[c]) || g.FromWhole(whole.Targets[original]) != g.Targets[c] {
				t.Fatalf("channel %d is not the intact network's %d", c, original)
			}
		}
		for e, original := range mask.Endpoint {
			if g.InWhole(g.SendAt[e]) != whole.SendAt[original] || g.InWhole(g.ReceiveAt[e]) != whole.ReceiveAt[original] {
				t.Fatalf("endpoint %d is not the intact network's %d", e, original)
			}
		}
	})
}

func withDead(t *testing.T, name, list string) (Shape, error) {
	t.Helper()
	dir := t.TempDir()
	for file, text := range map[string]string{"dead.csv": list, "named.csv": "from,to\nleaf 1,spine\nleaf 2,spine\nleaf 1,leaf 2\n", "words.edges": "a b\nb c\nc node\nnode a\n", "managed.csv": "from\tto\nMF0;a\tMF0;b\nMF0;b\tMF0;c\nMF0;a\tMF0;c\n",
		"ones.edges": "1 2\n2 3\n3 1\n"} {
		if err := os.WriteFile(filepath.Join(dir, file), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return Source{Dir: dir}.Parse(name + ",dead=dead.csv")
}

func TestDeadLists(t *testing.T) {
	for _, c := range []struct{ name, list, want string }{
		{"ring:n=5", "2\n", "0-1 0-4 3-4"},
		{"ring:n=5", "from,to\r\n1,0\r\n0,1\r\n3,\r\n", "0-4 1-2"},
		{"ring:n=3,directed=true", "2,0", "0-1 1-2"},
		{"hyperx:dims=2,trunk=3", "0,1\n0,1\n1,0\n", "0-1"},
		{"hyperx:dims=2,trunk=3", "from,to,link\n0,1,0\n1,0,0\n", "0-1 0-1"},
		{"hyperx:dims=2,trunk=3", "from,to,link\n0,1,3\n", "dead.csv: line 2: expected a link from 0 to 2, got 3"},
		{"file:path=managed.csv", "MF0;a,MF0;b\n", "MF0;a-MF0;c MF0;b-MF0;c"},
		{"file:path=managed.csv", "MF0;c\n", "MF0;a-MF0;b"},
		{"ring:n=3", "# nothing yet\n", "0-1 0-2 1-2"},
		{"file:path=named.csv", "leaf 1\n", "leaf 2-spine"},
		{"file:path=named.csv", "spine;leaf 2\n", "leaf 1-leaf 2 leaf 1-spine"},
		{"ring:n=5", "1\n\n5\n", `dead.csv: line 3: expected a router from 0 to 4, got "5"`},
		{"ring:n=5", "0,1\n0,2\n", "dead.csv: line 2: the network has no link from 0 to 2"},
		{"ring:n=3,directed=true", "0,2", "dead.csv: line 1: the network has no link from 0 to 2"},
		{"file:path=named.csv", "spine\nleaf 3\n", `dead.csv: line 2: the network has no router called "leaf 3"`},
		{"file:path=named.csv", "1\n", `dead.csv: line 1: the network has no router called "1"`},
		{"file:path=words.edges", "a,b\nc\n", "a-node"},
		{"file:path=words.edges", "router,peer\nnode\n", "a-b b-c"},
		{"file:path=words.edges", "node\n", `dead.csv: line 1: "node" may be headings or routers; put the line router,peer above it`},
		{"file:path=ones.edges", "0\n", `dead.csv: line 1: the network has no router called "0"`},
	} {
		shape, err := withDead(t, c.name, c.list)
		got := fmt.Sprint(err)
		if err == nil {
			network, _ := shape.Build()
			g := graph.Of(network)
			var links []string
			g.EachLink(func(_, a, b int32) { links = append(links, g.Name(a)+"-"+g.Name(b)) })
			got = strings.Join(links, " ")
		}
		if got != c.want || err != nil && !input.IsInvalid(err) {
			t.Errorf("%s without %q: got %s, want %s", c.name, c.list, got, c.want)
		}
	}
}

func TestTheDigestCoversTheDeadList(t *testing.T) {
	one, _ := withDead(t, "ring:n=5", "1\n")
	other, _ := withDead(t, "ring:n=5", "2\n")
	if graph.BlueprintOf(one).Digest == graph.BlueprintOf(other).Digest {
		t.Error("two lists have one digest")
	}
}
