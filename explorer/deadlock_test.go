package explorer

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"toposweep/internal/graph"
	"toposweep/internal/reference"
	"toposweep/internal/routing"
	"toposweep/topology"
)

// evidence is a verdict with its two files, as lines.
type evidence struct {
	*DeadlockCheck
	design              Design
	routes, certificate []string
}

func gather(t *testing.T, name, routingName string, vcs int) evidence {
	t.Helper()
	shape, err := topology.Parse(name)
	if err != nil {
		t.Fatal(err)
	}
	return gatherFor(t, Design{Shape: shape, Routing: routingName, VCs: vcs, Workers: 1, Effort: "quick"})
}

func gatherFor(t *testing.T, d Design) evidence {
	t.Helper()
	e := evidence{design: d}
	var err error
	if e.DeadlockCheck, err = CheckDeadlock(t.Context(), e.design); err != nil {
		t.Fatal(err)
	}
	if e.Deadlock == "unknown" {
		return e
	}
	var routes, certificate bytes.Buffer
	if err := WriteRoutes(t.Context(), &routes, e.design); err != nil {
		t.Fatal(err)
	}
	if err := e.WriteCertificate(&certificate); err != nil {
		t.Fatal(err)
	}
	e.routes, e.certificate = strings.Fields(routes.String()), strings.Split(strings.TrimSpace(certificate.String()), "\n")[1:]
	return e
}

func save(t *testing.T, lines []string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file.csv")
	if err := os.WriteFile(path, []byte(strings.Join(lines, "\n")+"\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// outcome returns what Verify says, or its error.
func outcome(t *testing.T, routes, certificate []string) string {
	t.Helper()
	verification, err := Verify(save(t, routes), save(t, certificate))
	if err != nil {
		if !IsBadInput(err) {
			t.Fatal(err)
		}
		return err.Error()
	}
	return strings.TrimSpace(verification.Outcome + " " + orZero(verification.Fault))
}

func without(lines []string, i int) []string { return slices.Delete(slices.Clone(lines), i, i+1) }

// hold checks that the evidence is accepted, that it is not once it is damaged, and that the routes read back.
func (e evidence) hold(t *testing.T, random *rand.Rand) {
	t.Helper()
	if got := outcome(t, e.routes, e.certificate); got != e.Deadlock {
		t.Fatalf("the verdict is %s, but verify says: %s", e.Deadlock, got)
	}
	table := e.design
	table.Routing, table.VCs, table.Effort = "table:"+save(t, e.routes), e.VCs, "normal"
	if again, err := CheckDeadlock(t.Context(), table); err != nil || again.Deadlock != e.Deadlock {
		t.Errorf("the verdict is %s, but that of its routes is %+v, %v", e.Deadlock, again, err)
	}
	if e.Deadlock == "deadlock" {
		// The last packet of the cycle waits for the first.
		if got := outcome(t, e.routes, without(e.certificate, 1)); got == "deadlock" && len(e.Others) == 0 {
			t.Error("the witness is confirmed without its first packet")
		}
		return
	}
	if got := outcome(t, e.routes, without(e.certificate, 1+random.IntN(len(e.certificate)-1))); got == "free" {
		t.Error("it is accepted with a channel left out")
	}
	if swapped := e.swapRanks(random); swapped != nil {
		if got := outcome(t, e.routes, swapped); !strings.Contains(got, "does not rise") {
			t.Errorf("with two ranks swapped: %s", got)
		}
	}
	if i := e.onlyRoute(random); i > 0 {
		if got := outcome(t, without(e.routes, i), e.certificate); got == "free" {
			t.Errorf("it is accepted without the route %s", e.routes[i])
		}
	}
}

// swapRanks swaps those of a dependency between ranked VCs, if there is one.
func (e evidence) swapRanks(random *rand.Rand) []string {
	lineOf := map[string]int{}
	for i, line := range e.certificate {
		if cells := strings.Split(line, ","); cells[4] != "" {
			lineOf[strings.Join(cells[:4], ",")] = i
		}
	}
	find := func(vc VirtualChannel) int { return lineOf[fmt.Sprintf("%d,%d,%d,%d", vc.From, vc.To, vc.Link, vc.VC)] }
	var pairs [][2]int
	for held, wanted := range e.Graph() {
		if find(held) > 0 && find(wanted) > 0 {
			pairs = append(pairs, [2]int{find(held), find(wanted)})
		}
	}
	if pairs == nil {
		return nil
	}
	pair, lines := pairs[random.IntN(len(pairs))], slices.Clone(e.certificate)
	a, b := strings.Split(lines[pair[0]], ","), strings.Split(lines[pair[1]], ",")
	a[4], b[4] = b[4], a[4]
	lines[pair[0]], lines[pair[1]] = strings.Join(a, ","), strings.Join(b, ",")
	return lines
}

// onlyRoute returns the line of a row that is alone in its situation, away from the destination, or 0.
func (e evidence) onlyRoute(random *rand.Rand) int {
	rows := map[string][]int{}
	for i, line := range e.routes[1:] {
		if cells := strings.Split(line, ","); cells[0] != cells[1] {
			situation := fmt.Sprint(cells[:3], cells[9:])
			rows[situation] = append(rows[situation], i+1)
		}
	}
	var alone []int
	for _, lines := range rows {
		if len(lines) == 1 {
			alone = append(alone, lines[0])
		}
	}
	if alone == nil {
		return 0
	}
	slices.Sort(alone)
	return alone[random.IntN(len(alone))]
}

func TestCertificatesOfTheReferenceRows(t *testing.T) {
	random := rand.New(rand.NewPCG(13, 1))
	for _, row := range reference.Rows(t, "deadlock") {
		t.Run(row["topology"]+" "+row["routing"]+" "+row["vcs"], func(t *testing.T) {
			e := gather(t, row["topology"], row["routing"], int(row.Number(t, "vcs")))
			if e.Deadlock != row["deadlock"] {
				t.Fatalf("%s, want %s", e.Deadlock, row["deadlock"])
			}
			e.hold(t, random)
		})
	}
}

func TestCertificatesOfEveryRouting(t *testing.T) {
	random := rand.New(rand.NewPCG(13, 2))
	between := func(low, high int) int { return low + random.IntN(high-low+1) }
	tried := map[string]bool{}
	for _, name := range []string{
		fmt.Sprintf("mesh:dims=%dx%d", between(2, 4), between(2, 4)), fmt.Sprintf("torus:dims=%dx%d", between(4, 5), between(2, 3)),
		fmt.Sprintf("ring:n=%d", between(5, 9)), fmt.Sprintf("ring:n=%d,directed=true", between(3, 6)), "line:n=2", "hypercube:dim=3",
		"hyperx:dims=3x2,trunk=2x1", "fattree:levels=3", "clos:radix=4,levels=3", "omega:n=8", "dragonfly:a=2,h=1", "dragonfly:a=3,h=2,groups=4",
		"karytree:k=2,levels=3,fail=0.2,seed=2", "dragonfly:a=3,h=1,fail=0.1", "torus:dims=4x4,fail_routers=0.1",
		"megafly:s=2,h=1,groups=3", fmt.Sprintf("jellyfish:n=10,degree=3,p=2,seed=%d", between(1, 99)), fmt.Sprintf("mesh:dims=4x4,fail=0.1,seed=%d", between(1, 99)),
	} {
		shape, err := topology.Parse(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, spec := range routing.All() {
			if spec.Check(graph.BlueprintOf(shape)) != nil {
				continue
			}
			tried[spec.Name()] = true
			t.Run(name+" "+spec.Name(), func(t *testing.T) {
				fewest := gather(t, name, spec.Name(), 0)
				if fewest.Deadlock != "free" {
					t.Fatalf("%s: %s", fewest.Deadlock, orZero(fewest.Reason))
				}
				fewest.hold(t, random)
				if other := gather(t, name, spec.Name(), between(1, fewest.VCs+2)); other.Deadlock != "unknown" {
					other.hold(t, random)
				}
			})
		}
	}
	if len(tried) < len(routing.All()) {
		t.Errorf("only these routings were tried: %v", tried)
	}
}

func TestRoutesReadBackToTheSameLoad(t *testing.T) {
	for _, c := range [][2]string{{"torus:dims=4x4", "dor"}, {"torus:dims=4x3", "duato"}, {"mesh:dims=3x4", "o1turn"}, {"dragonfly:a=3,h=2,groups=4", "valiant"}} {
		e := gather(t, c[0], c[1], 5)
		var loads [2]float64
		for i, name := range []string{c[1], "table:" + save(t, e.routes)} {
			evaluation, err := Evaluate(t.Context(), Design{Shape: e.design.Shape, Routing: name, Only: []string{"load"}})
			if err != nil {
				t.Fatal(err)
			}
			loads[i] = *evaluation.Result.MaxChannelLoad
		}
		if loads[1] < loads[0]*(1-1e-9) || loads[1] > loads[0]*(1+1e-9) {
			t.Errorf("%v: %v", c, loads)
		}
	}
}

func TestBadInputIsToldFromOtherErrors(t *testing.T) {
	e := gather(t, "ring:n=4", "dor", 2)
	_, unknownShape := topology.Parse("rign:n=4")
	_, unknownRouting := CheckDeadlock(t.Context(), Design{Shape: e.design.Shape, Routing: "dro"})
	closed, err := os.Open(save(t, nil))
	if err != nil || closed.Close() != nil {
		t.Fatal(err)
	}
	failedWrite := e.WriteCertificate(closed)
	if !IsBadInput(unknownShape) || !IsBadInput(unknownRouting) || failedWrite == nil || IsBadInput(failedWrite) {
		t.Errorf("%v; %v; %v", unknownShape, unknownRouting, failedWrite)
	}
}

// ringTable gives each packet on a one-way ring of 4 the VCs that a rule lists.
func ringTable(t *testing.T, adaptive bool, vcs func(router, destination int) []int) string {
	t.Helper()
	lines := []string{"router,destination,next,out_vc,adaptive"}
	for router := range 4 {
		for destination := range 4 {
			for _, vc := range vcs(router, destination) {
				lines = append(lines, fmt.Sprintf("%d,%d,%d,%d,%t", router, destination, (router+1)%4, vc, adaptive))
			}
		}
	}
	return "table:" + save(t, lines)
}

func TestATableThatDrawsItsLinkMayHaveAnEscape(t *testing.T) {
	e := gather(t, "ring:n=4,directed=true", ringTable(t, false, func(router, destination int) []int {
		if destination < router {
			return []int{0, 2}
		}
		return []int{1, 2}
	}), 3)
	if !slices.Equal(e.EscapeVCs, []int{0, 1}) {
		t.Fatalf("%s, with the escape %v", e.Deadlock, e.EscapeVCs)
	}
	e.hold(t, rand.New(rand.NewPCG(13, 4)))
}

// VCs 0 and 1 have a dateline, and so have 2 and 3. Only when the last two share a VC is there a cycle.
func TestAnEscapeIsAssumedOnlyWhereItIsNeeded(t *testing.T) {
	table := ringTable(t, true, func(router, destination int) []int {
		if destination < router {
			return []int{0, 2}
		}
		return []int{1, 3}
	})
	for vcs, needed := range map[int]bool{3: true, 4: false} {
		e := gather(t, "ring:n=4,directed=true", table, vcs)
		if e.Deadlock != "free" || e.OnePacketPerVC != needed {
			t.Errorf("with %d VCs: %s, with the escape %v", vcs, e.Deadlock, e.EscapeVCs)
		}
		e.hold(t, rand.New(rand.NewPCG(13, 5)))
	}
}
