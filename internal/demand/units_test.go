package demand

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func matrixOf(t *testing.T, text string) Pattern {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "m.csv"), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	p, err := Parse(dir, "matrix:m.csv")
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return p
}

func TestHeadingsGiveUnits(t *testing.T) {
	g := built("mesh:dims=2x2")
	for heading, gbps := range map[string]float64{
		"gbps": 1, "Gbps": 1, "GBPS": 1, "Gb/s": 1, "Gbit/s": 1, "bandwidth_gbps": 1, "Rate (Gb/s)": 1, "amount [Gbps]": 1, "gbits_per_sec": 1,
		"GB/s": 8, "GBps": 8, "bandwidthGBps": 8, "gbytes_per_s": 8, "Mbps": 1e-3, "MB/s": 8e-3, "Tb/s": 1e3, "kbps": 1e-6, "kB/s": 8e-6,
		"MiB/s": 8 * 1024 * 1024 / 1e9, "bytes_per_second": 8e-9, "bps": 1e-9, "rate_bps": 1e-9, "throughput_bps": 1e-9, "weight_bits/s": 1e-9,
		"amount": 0, "bytes": 0, "bits": 0, "gbits": 0, "GB": 0, "bandwidth": 0, "packets": 0, "gb/s": 0, "mb_s": 0, "flits": 0, "rate (packets/s)": 0,
	} {
		p := matrixOf(t, "source,destination,"+heading+"\n0,1,3\n0,2,4\n1,0,5\n")
		if got := must(p.On(unlimited, g)).Gbps; p.HasUnit() != (gbps > 0) || got < 7*gbps*(1-1e-12) || got > 7*gbps*(1+1e-12) {
			t.Errorf("%s: the busiest sender has %v Gb/s, want %v", heading, got, 7*gbps)
		}
		if strings.Contains(p.Scaling(), "scaled") != (gbps == 0) {
			t.Errorf("%s: %s", heading, p.Scaling())
		}
	}
}

func TestUnitsOutlastEveryFormOfMatrix(t *testing.T) {
	g := built("mesh:dims=2x2,p=2")
	for text, want := range map[string]float64{
		"src,dst,rate,unit\n0,1,2,GB/s\n1,0,1,GB/s\n":         16,
		"Gb/s,0,1,2\n0,0,2,3\n1,1,0,0\n2,0,0,0\n":             5,
		"source_router,destination_router,gbps\n0,1,10\n":     5,
		"\ufeffsrc;dst;Gb/s\r\n0;1;2,5\r\n0;1;1\r\n1;0;3\r\n": 3.5,
	} {
		p := matrixOf(t, text)
		expectNear(t, text, must(p.On(unlimited, g)).Gbps, want)
		var written strings.Builder
		if err := p.WriteMatrix(unlimited, g, &written); err != nil {
			t.Fatal(err)
		}
		expectNear(t, written.String(), must(matrixOf(t, written.String()).On(unlimited, g)).Gbps, want)
	}
}
