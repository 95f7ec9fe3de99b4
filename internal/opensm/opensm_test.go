package opensm_test

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"toposweep/explorer"
	"toposweep/internal/graph"
	"toposweep/internal/input"
	"toposweep/internal/opensm"
	"toposweep/internal/reference"
	"toposweep/internal/routing"
	"toposweep/internal/work"
)

func pairsOnBusiest(r explorer.Result) float64 {
	return math.Round(*r.MaxChannelLoad * float64(*r.Endpoints))
}

func TestOpenSMsOwnTables(t *testing.T) {
	for i, row := range reference.Rows(t, "opensm") {
		tables := []layout{openSM, dumpFTS, bare}[i%3].print(cellsOf(t, "opensm-tables", row["fabric"], row["engine"]))
		got := evaluate(t, designOf(t, wiringOf(t, row["fabric"]).dump(0), tables)).Result
		if pairsOnBusiest(got) != row.Number(t, "busiest_pairs") || math.Abs(*got.MeanHops-row.Number(t, "mean_hops")) > 1e-4 || *got.Deadlock != row["with_one_vc"] {
			t.Errorf("%v: got %v pairs, %v hops and %s", row, pairsOnBusiest(got), *got.MeanHops, *got.Deadlock)
		}
	}
}

func TestBalancedTablesAgainstTheLeastLoadAndNue(t *testing.T) {
	for _, row := range reference.Rows(t, "balance") {
		name := "torus:dims=4x4x4"
		if w := wiringOf(t, row["fabric"]); w != nil {
			name = save(t, "fabric.ibnetdiscover", w.dump(0))
		}
		least := row.Number(t, "least_possible_pairs")
		for vcs, most := range map[int]float64{1: min(row.Number(t, "nue_1_vl"), 1.5*least), 2: 1.035 * least} {
			got := evaluate(t, explorer.Design{Shape: shapeOf(t, name), Routing: "balanced", VCs: vcs, Only: []string{"deadlock", "load"}, Stress: []string{}}).Result
			if pairs := pairsOnBusiest(got); pairs < least || pairs > most || *got.Deadlock != "free" {
				t.Errorf("%s with %d VCs: got %v pairs and %s, want %v to %v", row["fabric"], vcs, pairs, *got.Deadlock, least, most)
			}
		}
	}
}

// Two switches with two hosts each and two crossed cables, and a third switch behind the second.
var (
	small = wiring{{"H0", "H1", "S1:4", "S1:3"}, {"H2", "H3", "S0:4", "S0:3", "S2:2"}, {"H4", "S1:5", "-"}}
	// Even hosts are reached by one cable, and odd ones by the other.
	spread  = [][]string{{"1", "2", "3", "4", "3"}, {"3", "4", "1", "2", "5"}, {"2", "2", "2", "2", "1"}}
	swapped = [][]string{{"1", "2", "4", "3", "4"}, {"4", "3", "1", "2", "5"}, {"2", "2", "2", "2", "1"}}
)

func TestEachEndpointsFlowsFollowItsOwnEntries(t *testing.T) {
	w, tables := wiringOf(t, "clos16"), cellsOf(t, "opensm-tables", "clos16", "minhop")
	const hosts, perLeaf = 128, 8
	matrix, want := "source,destination,amount\n", map[string]float64{}
	for source, destination := range rand.New(rand.NewPCG(1, 2)).Perm(hosts) {
		matrix += fmt.Sprintf("%d,%d,1\n", source, destination)
		for at := source / perLeaf; at != destination/perLeaf; {
			port, _ := strconv.Atoi(tables[at][destination])
			want[fmt.Sprintf("S%d:%d", at, port)]++
			at = number(w[at][port-1])
		}
	}
	d := designOf(t, w.dump(0), openSM.print(tables))
	d.Traffic = "matrix:" + save(t, "matrix.csv", matrix)
	if got := loadsByPort(evaluate(t, d)); !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestParallelCablesAndSeveralLIDs(t *testing.T) {
	one := map[string]float64{"S0:3": 0.8, "S0:4": 0.4, "S1:3": 0.6, "S1:4": 0.6, "S1:5": 0.8, "S2:2": 0.8}
	two := maps.Clone(one)
	two["S0:3"], two["S0:4"] = 0.6, 0.6
	for _, l := range []layout{openSM, bare} {
		if got := loadsByPort(evaluate(t, designOf(t, small.dump(0), l.print(spread)))); !maps.Equal(got, one) {
			t.Errorf("got %v, want %v", got, one)
		}
		if got := loadsByPort(evaluate(t, designOf(t, small.dump(1), l.print(spread, swapped)))); !maps.Equal(got, two) {
			t.Errorf("with LMC 1, got %v, want %v", got, two)
		}
	}
	pasted := strings.NewReplacer("\n", "\r", " ", "\u00a0").Replace(dumpFTS.print(spread))
	if got := loadsByPort(evaluate(t, designOf(t, small.dump(0), pasted))); !maps.Equal(got, one) {
		t.Errorf("with other spaces and line ends, got %v, want %v", got, one)
	}
	// The GUIDs in the comments hold where the LIDs have been dealt anew.
	renumbered := strings.ReplaceAll(openSM.print(spread), "0x03", "0x04")
	if got := loadsByPort(evaluate(t, designOf(t, small.dump(0), renumbered))); !maps.Equal(got, one) {
		t.Errorf("with other LIDs, got %v, want %v", got, one)
	}
}

func TestAMissingCableIsPointedOut(t *testing.T) {
	thin := wiring{{"H0", "S1:2", "S1:3"}, {"H1", "S0:2", "S0:3", "S2:2"}, {"H2", "S1:4", "S3:2", "S3:3"}, {"H3", "S2:3", "S2:4"}}
	got := evaluate(t, explorer.Design{Shape: shapeOf(t, save(t, "f.ibnetdiscover", thin.dump(0))), Only: []string{"load"}}).Result
	if *got.BusiestChannel != "S1 -> S2 (port 4)" || got.Notes == nil || !strings.Contains(*got.Notes, "1 cable(s), where most have 2") {
		t.Errorf("got %s, and the notes %v", *got.BusiestChannel, got.Notes)
	}
}

func TestBadTablesAreNamed(t *testing.T) {
	good := openSM.print(spread)
	with := func(s, host int, port string) string {
		tables := slices.Clone(spread)
		tables[s] = slices.Clone(tables[s])
		tables[s][host] = port
		return openSM.print(tables)
	}
	lines := slices.Collect(strings.Lines(good))
	for text, want := range map[string]string{
		"":                     "no forwarding table",
		"router,next\n":        "line 1: expected a heading",
		"0x0001 001\n":         "line 1: expected a heading",
		"Unicast lids [0-3]\n": "line 1: expected the switch's guid",
		with(0, 2, "300"):      "line 4: expected a LID",
		with(0, 2, "255"):      `line 4: the table of switch "S0" has a hole`,
		with(1, 4, "3"):        `line 13: the route to LID 0x03f0, "H4" on port 1 of "S2", runs in a loop: switch "S1"`,
		with(1, 2, "3"):        `line 11: switch "S1" sends LID 0x03ec, "H2" on port 1 of "S1", away by port 3`,
		with(2, 0, "3"):        `line 16: switch "S2" sends LID 0x03e8, "H0" on port 1 of "S0", to port 3, which has no cable`,
		with(1, 2, "2"):        `line 11: switch "S1" sends LID 0x03ec, "H2" on port 1 of "S1", to "H3"`,
		good + good:            "line 22: switch 0x0000000000200000 has a table already, on line 1",
		good + lines[1]:        "line 22: this switch has an entry for LID 0x03e8 already, on line 16",

		strings.Join(lines[:14], ""):                   `switch "S2" (GUID 0x0000000000200002) has no table`,
		strings.Replace(good, lines[3], "", 1):         `line 1: the table of switch "S0" has a hole: LID 0x03ec`,
		strings.Replace(good, "200001", "200009", 1):   "line 8: the fabric has no switch with the GUID 0x0000000000200009",
		strings.Replace(good, "100001", "100099", 1):   "line 9: LID 0x03e8 belongs to port 0x100001 here",
		strings.Replace(good, "0100001", "0100099", 3): "line 2: LID 0x03e8 belongs to port 0x100099, but in the fabric",
	} {
		_, err := explorer.Evaluate(t.Context(), designOf(t, small.dump(0), text))
		if !input.IsInvalid(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v\nwant %s", err, want)
		}
	}
	if _, err := explorer.Evaluate(t.Context(), designOf(t, small.dump(1), good)); err == nil || !strings.Contains(err.Error(), "1 LID(s)") {
		t.Errorf("got %v where each host's second LID is missing", err)
	}
}

func TestTablesOverADeadLinkHaveNoFigures(t *testing.T) {
	d := designOf(t, small.dump(0), openSM.print(spread))
	d.Shape = shapeOf(t, "file:path="+save(t, "f.ibnetdiscover", small.dump(0))+",dead="+save(t, "dead.csv", "S0,S1\n"))
	d.Channels = false
	if got := evaluate(t, d).Result; got.MaxChannelLoad != nil || !strings.Contains(*got.Notes, "whose link is dead") {
		t.Errorf("got a load of %v, and the notes %q", got.MaxChannelLoad, *got.Notes)
	}
}

// exported returns the balanced tables of a dump, for OpenSM.
func exported(t *testing.T, dump string) string {
	t.Helper()
	network, err := shapeOf(t, save(t, "fabric.ibnetdiscover", dump)).Build()
	if err != nil {
		t.Fatal(err)
	}
	spec, _ := routing.Parse("", "balanced")
	tables, err := spec.New(work.Alone(work.Normal), graph.Of(network))
	var text strings.Builder
	if err == nil {
		err = routing.WriteLFTs(t.Context(), &text, tables)
	}
	if err != nil {
		t.Fatal(err)
	}
	return text.String()
}

// expectBalanced checks that tables load every port as the routing balanced does.
func expectBalanced(t *testing.T, dump, tables string) {
	t.Helper()
	d := designOf(t, dump, tables)
	got := evaluate(t, d)
	d.Routing = "balanced"
	if want := evaluate(t, d); !maps.Equal(loadsByPort(got), loadsByPort(want)) || *got.Result.Deadlock != "free" {
		t.Errorf("got %s and %v, want %v", *got.Result.Deadlock, loadsByPort(got), loadsByPort(want))
	}
}

// ring has a doubled cable, and a switch with no host.
var ring = wiring{
	{"S1:2", "S5:1", "H0", "H1", "S1:4"}, {"S2:2", "S0:1", "H2", "S0:5"}, {"S3:2", "S1:1", "H3", "H4"},
	{"S4:2", "S2:1"}, {"S5:2", "S3:1", "H5"}, {"S0:2", "S4:1", "H6"},
}

func TestExportedTablesReadBack(t *testing.T) {
	const switches, hosts = 6, 7
	for lmc := range 2 {
		tables := exported(t, ring.dump(lmc))
		expectBalanced(t, ring.dump(lmc), tables)
		if got, want := strings.Count(tables, "\n0x"), switches*(switches+hosts<<lmc); got != want {
			t.Errorf("got %d entries with LMC %d, want %d", got, lmc, want)
		}
	}
}

// oneWayRound sends all that is for a switch out of port 1, and has no route to an endpoint.
type oneWayRound struct{ g *graph.Graph }

func (oneWayRound) ToEndpoint(_, _ int32) (int32, bool) { return 0, false }

func (o oneWayRound) ToRouter(int32) (channels []int32) {
	for channel, port := range o.g.Cabling().Channel {
		if port.Number == 1 {
			channels = append(channels, int32(channel))
		}
	}
	return channels
}

func TestACycleAmongTheSwitchesRoutesIsNotWritten(t *testing.T) {
	g, err := graph.BlueprintOf(shapeOf(t, save(t, "fabric.ibnetdiscover", ring.dump(0)))).Build()
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	if err := opensm.Write(t.Context(), &text, g, oneWayRound{g}); err == nil || text.Len() > 0 {
		t.Errorf("got %v, and %d bytes", err, text.Len())
	}
}
