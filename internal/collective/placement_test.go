package collective

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"toposweep/internal/input"
)

func TestTheTourLetsARingRunAtTheFullRate(t *testing.T) {
	for _, name := range []string{
		"jellyfish:n=500,degree=4", "jellyfish:n=100,degree=3,p=3", "slimfly:q=7,p=2", "polarfly:q=7", "xpander:degree=5,lift=20", "tree:levels=5",
		"mesh:dims=7x7", "hammingmesh:board=2x2,dims=4x4", "dragonfly:p=2,a=4,h=2", "torus:dims=12x12,fail=0.05",
	} {
		f := fabricOf(name, "unit")
		got := run(f, AllGather, large, "", "")
		if want := AllGather.BusFactor(f.g.Endpoints()) * large / unitRate; !within(1e-4, got.Seconds, want) {
			t.Errorf("%s: %s on %s takes %.3f times the least", name, got.Algorithm, got.Order.Name, got.Seconds/want)
		}
	}
}

func TestEveryPlacementFillsWholeDomains(t *testing.T) {
	f := fabricOf("torus:dims=5x5,p=2,fail_routers=0.1", "gpu domain=4")
	for _, p := range placements {
		endpoints := must(f.Orders(p, f.Usable()))[0].Endpoints
		for domain := range slices.Chunk(endpoints, 4) {
			built := f.g.Mask.Endpoint
			if first := built[domain[0]]; first%4 != 0 || built[domain[3]] != first+3 {
				t.Errorf("%s: ranks on %v", p.name, domain)
			}
		}
		if len(slices.Compact(slices.Sorted(slices.Values(endpoints)))) != len(endpoints) || len(endpoints) >= f.g.Endpoints() {
			t.Errorf("%s: got %v", p.name, endpoints)
		}
	}
}

func TestPlacementFiles(t *testing.T) {
	dir, f := t.TempDir(), fabricOf("ring:n=8", "unit")
	read := func(text string) ([]Order, error) {
		if err := os.WriteFile(filepath.Join(dir, "ranks.txt"), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		p, err := ParsePlacement(dir, "file:ranks.txt")
		if err != nil {
			return nil, err
		}
		return f.Orders(p, p.Ranks())
	}
	for _, text := range []string{"3\n0\n7", "\ufeffEndpoint\r\n3\r\n0\r\n7\r\n\r\n", "# ours\n\"3\",\n0.0,\n 7 # last\n"} {
		if got := must(read(text))[0].Endpoints; !slices.Equal(got, []int32{3, 0, 7}) {
			t.Errorf("%q: got %v", text, got)
		}
	}
	for text, want := range map[string]string{
		"": "lists no endpoint", "1\n8": "ranks.txt:2: expected one endpoint from 0 to 7", "1\n1": "has a rank already",
		"1 2 3": "on each line", "rank,endpoint\n0,1": "on each line", "0,0\n1,0": "on each line", "2\n#REF!\n3": "ranks.txt:2", "2\n-1": "from 0 to 7",
	} {
		if _, err := read(text); !input.IsInvalid(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestSizes(t *testing.T) {
	for text, want := range map[string]int64{
		"1GB": 1e9, "1GiB": 1 << 30, "1.5 MiB": 3 << 19, "4096": 4096, "1e6": 1e6, "2^20": 1 << 20, "8kB": 8000, "8KB": 8000, "7B": 7, "1_000": 1000,
	} {
		if got, err := ParseSize(text); got != want || err != nil {
			t.Errorf("%s: got %d, %v", text, got, err)
		}
	}
	for text, want := range map[string]string{
		"1Gb": "bits", "1gb": "bits", "1Gib": "bits", "1Gbit": "bits", "1Gbps": "bits", "8b": "unit", "1G": "1GiB", "0": "from 1 byte", "-1": "a size",
		"1e99": "below", "1,5GB": "a size", "1XB": "unit", "": "a size",
	} {
		if _, err := ParseSize(text); !input.IsInvalid(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestASmallJobSpreadsOverATaperedNetwork(t *testing.T) {
	// Two full leaves send half of their data through 2 uplinks each. With two ranks on each leaf, no uplink is a limit.
	f := fabricOf("clos:radix=10,levels=2,down=8,leaves=8", "unit")
	got := must(f.Run(Request{Operation: AllToAll, Bytes: large, Ranks: 16}))
	if want := 15.0 / 16 * large / unitRate; !within(1e-6, got.Seconds, want) || !within(1e-6, got.Bound, want) || got.Order.Name != spread.name {
		t.Errorf("got %g s with a bound of %g, %s; want %g", got.Seconds, got.Bound, got.Order.Name, want)
	}
}
