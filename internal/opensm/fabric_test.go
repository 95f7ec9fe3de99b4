package opensm_test

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"

	"toposweep/explorer"
	"toposweep/internal/reference"
	"toposweep/topology"
)

// wiring gives, for each switch, what its ports lead to from port 1 on: H7, S3:9 for port 9 of switch 3, or - for nothing.
type wiring [][]string

// cellsOf returns the ports of each switch in a reference table, from the rows that match.
func cellsOf(t *testing.T, table, fabric, engine string) (switches [][]string) {
	for _, row := range reference.Rows(t, table) {
		if row["fabric"] == fabric && row["engine"] == engine {
			switches = append(switches, strings.Fields(row["ports"]))
		}
	}
	return switches
}

func wiringOf(t *testing.T, fabric string) wiring { return cellsOf(t, "opensm-wiring", fabric, "") }

func number(name string) int {
	digits, _, _ := strings.Cut(name[1:], ":")
	value, _ := strconv.Atoi(digits)
	return value
}

func switchGUID(s int) int { return 0x200000 + s }
func portGUID(h int) int   { return 0x100001 + 2*h }

// hostLID leaves room for two LIDs.
func hostLID(h int) int { return 1000 + 2*h }

// dump prints the wiring as ibnetdiscover does.
func (w wiring) dump(lmc int) string {
	var switches, hosts strings.Builder
	for s, ports := range w {
		fmt.Fprintf(&switches, "\nSwitch\t%d \"S-%016x\"\t\t# \"S%d\" base port 0 lid %d lmc 0\n", len(ports), switchGUID(s), s, s+1)
		for i, far := range ports {
			switch n := number(far); far[0] {
			case 'S':
				_, farPort, _ := strings.Cut(far, ":")
				fmt.Fprintf(&switches, "[%d]\t\"S-%016x\"[%s]\t\t# \"S%d\" lid %d 4xSDR\n", i+1, switchGUID(n), farPort, n, n+1)
			case 'H':
				fmt.Fprintf(&switches, "[%d]\t\"H-%016x\"[1](%x) \t\t# %q lid %d 4xSDR\n", i+1, portGUID(n)-1, portGUID(n), far, hostLID(n))
				fmt.Fprintf(&hosts, "\nCa\t1 \"H-%016x\"\t\t# %q\n", portGUID(n)-1, far)
				fmt.Fprintf(&hosts, "[1](%x) \t\"S-%016x\"[%d]\t\t# lid %d lmc %d \"S%d\" lid %d 4xSDR\n", portGUID(n), switchGUID(s), i+1, hostLID(n), lmc, s, s+1)
			}
		}
	}
	return switches.String() + hosts.String()
}

// layout is how a tool prints a table: its heading takes a GUID, and an entry a LID, a port and a GUID.
type layout struct{ heading, entry, ending string }

var (
	openSM  = layout{"Unicast lids [0-2000] of switch Lid 2 guid 0x%016x ('S'):\n", "0x%04x %03s # Channel Adapter portguid 0x%016x: 'H'\n", "2000 lids dumped\n"}
	dumpFTS = layout{
		"Unicast lids [0x0-0x7d0] of switch DR path slid 0; dlid 0; 0,1 guid 0x%016x (S):\n  Lid  Out   Destination\n       Port     Info \n",
		"0x%04x %03s : (Channel Adapter portguid 0x%016x: 'H')\n", "9 valid lids dumped \n",
	}
	bare = layout{dumpFTS.heading, "0x%04[1]x %03[2]s \n", dumpFTS.ending}
)

// print writes tables that give, for each switch, the port to each host. Each further set of tables is for the hosts' next LID.
func (l layout) print(sets ...[][]string) string {
	var text strings.Builder
	for s := range sets[0] {
		fmt.Fprintf(&text, l.heading, switchGUID(s))
		for h := range sets[0][s] {
			for offset, tables := range sets {
				fmt.Fprintf(&text, l.entry, hostLID(h)+offset, tables[s][h], portGUID(h))
			}
		}
		text.WriteString(l.ending)
	}
	return text.String()
}

func save(t *testing.T, name, text string) string {
	t.Helper()
	path := t.TempDir() + "/" + name
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func shapeOf(t *testing.T, name string) topology.Shape {
	t.Helper()
	shape, err := topology.Parse(name)
	if err != nil {
		t.Fatal(err)
	}
	return shape
}

// designOf takes the texts of a dump and of its tables.
func designOf(t *testing.T, dump, tables string) explorer.Design {
	return explorer.Design{
		Shape: shapeOf(t, save(t, "fabric.ibnetdiscover", dump)), Routing: "lfts:" + save(t, "tables.lfts", tables),
		Only: []string{"deadlock", "load"}, Stress: []string{}, Channels: true,
	}
}

func evaluate(t *testing.T, d explorer.Design) explorer.Evaluation {
	t.Helper()
	evaluation, err := explorer.Evaluate(t.Context(), d)
	if err != nil {
		t.Fatal(err)
	}
	return evaluation
}

// loadsByPort returns the loads that are not 0, under keys such as S3:9.
func loadsByPort(e explorer.Evaluation) map[string]float64 {
	loads := map[string]float64{}
	for c := range e.Channels.All() {
		if c.Load > 0 {
			loads[fmt.Sprintf("%s:%d", c.From, c.FromPort)] = c.Load
		}
	}
	return loads
}
