package flitsim

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"toposweep/internal/deadlock"
	"toposweep/internal/routing"
)

// asTable replaces a design's routing by its exported routes, with the VCs numbered afresh.
func asTable(t *testing.T, c Config, numbers []int) Config {
	t.Helper()
	var routes, table strings.Builder
	if err := routing.WriteRoutes(t.Context(), &routes, c.Graph, c.Routing, routing.DealShares(c.Routing, c.Protocol, c.MinVCs, c.VCs)); err != nil {
		t.Fatal(err)
	}
	const vcCell = 5
	for line := range strings.Lines(routes.String()) {
		cells := strings.Split(line, ",")
		if vc, err := strconv.Atoi(cells[vcCell]); err == nil {
			cells[vcCell] = strconv.Itoa(numbers[vc])
		}
		table.WriteString(strings.Join(cells, ","))
	}
	path := filepath.Join(t.TempDir(), "routes.csv")
	if err := os.WriteFile(path, []byte(table.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	c.Routing = must(must(routing.Parse("", "table:"+path)).New(alone, c.Graph))
	return c
}

// proved fills in what the proof gives, and reports whether there is one.
func proved(c *Config) bool {
	checker := deadlock.NewChecker(alone, c.Graph, c.Routing)
	c.MinVCs, _, _ = checker.MinVCs()
	c.EscapeVCs = must(checker.Under(c.Protocol).EscapeVCs(c.VCs))
	return must(checker.Verdict(c.VCs)).Outcome == deadlock.Free
}

func TestAnEscapeNeedsOnePacketToAVC(t *testing.T) {
	for _, numbers := range [][]int{{0, 1}, {1, 0}} {
		c := asTable(t, design("mesh:dims=6x6", "duato", "uniform", 2), numbers)
		c.PacketFlits, c.BufferFlits, c.Cycles = 2, 3, 4000
		if !proved(&c) || len(c.EscapeVCs) != 1 || c.EscapeVCs[0] != numbers[0] {
			t.Fatalf("the escape is %v, want %d", c.EscapeVCs, numbers[0])
		}
		if point := pointAt(c, 0.9); point.Deadlock != nil {
			t.Errorf("it deadlocks on %+v", point.Deadlock)
		}
		c.EscapeVCs = nil
		if numbers[0] == 0 && pointAt(c, 0.9).Deadlock == nil {
			t.Error("it does not deadlock without the rule, so this shows nothing")
		}
	}
}

func TestTablesThatAreProvedFreeNeverDeadlock(t *testing.T) {
	random := rand.New(rand.NewPCG(13, 3))
	for seed := range uint64(60) {
		c, name := randomDesign(seed)
		if seed%4 == 0 {
			shape := fmt.Sprintf("%s:dims=4x%d", pick(random, "mesh", "torus"), 3+random.IntN(3))
			duato := design(shape, "duato", "uniform", 1)
			c.Graph, c.Routing, c.LinkCycles, name = duato.Graph, duato.Routing, nil, name+", but duato on "+shape
		}
		proved(&c)
		c.VCs = max(c.VCs, c.MinVCs)
		c = asTable(t, c, random.Perm(c.VCs))
		if !proved(&c) {
			t.Errorf("%s: its table is not free", name)
			continue
		}
		n := newNetwork(alone, must(newModel(alone, c)), 1)
		n.silence = 300
		point := must(n.measure(alone, 1, 0, n.silence, func(backlog) bool { return n.now < 200_000 }))
		if point.Deadlock != nil || point.Packets == 0 {
			t.Errorf("%s: its table stalls, on %+v", name, point.Deadlock)
		}
	}
}
