package explorer

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"toposweep/topology"
)

func gatherUnder(t *testing.T, chain, name, routingName string, vcs int) evidence {
	t.Helper()
	shape, err := topology.Parse(name)
	if err != nil {
		t.Fatal(err)
	}
	return gatherFor(t, Design{Shape: shape, Routing: routingName, VCs: vcs, Protocol: chain, Workers: 1, Effort: "quick"})
}

func TestVerifyConfirmsEveryVerdictOnAChain(t *testing.T) {
	for _, design := range [][2]string{
		{"mesh:dims=3x3", "dor"}, {"torus:dims=5x2", "dor"}, {"torus:dims=5", "duato"}, {"mesh:dims=3x2", "west-first"}, {"mesh:dims=2x2", "o1turn"},
		{"ring:n=4,directed=true", "dor"}, {"omega:n=8", "minimal"}, {"ring:n=5", "ugal"}, {"complete:n=4", "valiant"},
		{"dragonfly:p=1,a=2,h=1", "valiant"}, {"clos:radix=4,levels=2", "minimal"}, {"ring:n=6", "balanced"}, {"mesh:dims=4x4,fail=0.05", "dor-detour"},
	} {
		for _, chain := range []string{"request-reply", "request-forward-reply"} {
			safe := gatherUnder(t, chain, design[0], design[1], 0)
			if safe.Deadlock != "free" {
				t.Fatalf("%v under %s is not free with %d VCs", design, chain, safe.VCs)
			}
			for _, vcs := range slices.Compact([]int{1, safe.VCs - 1, safe.VCs, safe.VCs + 1}) {
				e := gatherUnder(t, chain, design[0], design[1], vcs)
				if got := outcome(t, e.routes, e.certificate); got != e.Deadlock || (got == "free") != (vcs >= safe.VCs) {
					t.Errorf("%v under %s with %d VCs is %s, and verify says: %s", design, chain, vcs, e.Deadlock, got)
				}
				// A multistage network's routes do not say where an answer starts, so a smaller witness may do.
				if got := outcome(t, e.routes, without(e.certificate, 1)); got == e.Deadlock && len(e.Others) == 0 && design[0] != "omega:n=8" {
					t.Errorf("%v under %s with %d VCs is %s without the first row", design, chain, vcs, got)
				}
			}
		}
	}
}

func TestVerifyFollowsDependenciesThroughEndpoints(t *testing.T) {
	const mesh = "mesh:dims=3x3"
	free, shared := gatherUnder(t, "request-reply", mesh, "dor", 2), gatherUnder(t, "request-reply", mesh, "dor", 1)
	alone := gather(t, mesh, "dor", 1)
	repliesBelow := slices.Clone(free.certificate)
	for i, line := range repliesBelow {
		if cells := strings.Split(line, ","); cells[3] == "1" {
			rank, _ := strconv.Atoi(cells[4])
			cells[4] = fmt.Sprint(rank - 1e6)
			repliesBelow[i] = strings.Join(cells, ",")
		}
	}
	edited := func(lines []string, old, replacement string) []string {
		return strings.Fields(strings.ReplaceAll(strings.Join(lines, "\n")+"\n", old, replacement))
	}
	lacking := func(prefix string) []string {
		return slices.DeleteFunc(slices.Clone(free.routes), func(line string) bool {
			return strings.HasPrefix(line[1:], prefix) && strings.HasSuffix(line, ",reply,")
		})
	}
	for _, c := range []struct {
		routes, certificate []string
		want                string
	}{
		{free.routes, repliesBelow, "its answer asks"},
		{shared.routes, alone.certificate, "its answer asks"},
		{lacking(""), free.certificate, `"reply" has no routes`},
		{lacking(",4,"), free.certificate, `no route leads to router 4 (message "reply")`},
		{edited(free.routes, ",reply,\n", ",reply,request\n"), free.certificate, "cycle reply -> request -> reply"},
		{shared.routes, edited(shared.certificate, "request", "reply"), "not stuck"},
		{free.routes, shared.certificate, "not stuck"},
		{alone.routes, shared.certificate, "same --protocol"},
	} {
		if got := outcome(t, c.routes, c.certificate); !strings.Contains(got, c.want) {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestALoneRouterDeadlocksOnItsEndpointsLinks(t *testing.T) {
	shape, err := topology.Parse("crossbar:n=4")
	if err != nil {
		t.Fatal(err)
	}
	check, err := CheckDeadlock(t.Context(), Design{Shape: shape, VCs: 1, Protocol: "request-reply"})
	if err != nil || check.Deadlock != "deadlock" || check.Cycle[1].EndpointLink != "ejection" || check.Cycle[1].Answer != "reply" {
		t.Fatalf("got %+v, %v", check, err)
	}
	if err := check.WriteCertificate(&bytes.Buffer{}); !IsBadInput(err) {
		t.Errorf("its certificate: %v", err)
	}
}
