//go:build external

package netfile

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// dotMaker writes random DOT, with few enough names that nodes, subgraphs and keys come again.
type dotMaker struct {
	*rand.Rand
	operator string
}

func (m dotMaker) pick(choices ...string) string { return choices[m.IntN(len(choices))] }

func (m dotMaker) node() string {
	name := m.pick("a", "b", "c", "d", "e7", "é", "1", "-2.5", "_x")
	spelling := m.pick("%s", "%s", `"%s"`, "<%s>", `"" + "%s"`, "\"\\\n%s\"")
	return fmt.Sprintf(spelling, name) + m.pick("", "", "", ":p", `:"eth 0":ne`)
}

func (m dotMaker) operand(depth int) string {
	switch kind := m.IntN(8); {
	case kind < 2 && depth < 3:
		return m.pick("", "subgraph ", "subgraph s ", "SubGraph t ", `subgraph "s" `) + m.block(depth+1)
	case kind == 2:
		return m.node() + ", " + m.node()
	}
	return m.node()
}

func (m dotMaker) statement(depth int) string {
	if m.IntN(6) == 0 {
		return m.pick("rankdir=LR", "node [shape=box]", "edge [key=1]", `graph [label="a -- b }"]`, "edge [color=red; weight=2]")
	}
	text := m.operand(depth)
	for range m.IntN(3) {
		text += m.pick(" ", "", " /* c */ ") + m.operator + " " + m.operand(depth)
	}
	return text + m.pick("", "", " [color=red][xlabel=<<b>x</b>>]", " [key=0]", ` [key="1", color=blue]`)
}

func (m dotMaker) block(depth int) string {
	text := "{"
	for range m.IntN(7 - 2*depth) {
		text += " " + m.statement(depth) + m.pick(";", "\n", "; // c\n", "\n# 1\n")
	}
	return text + "}"
}

// listing has gvpr print each graph on a line: its count of nodes, and its edges.
const listing = `BEG_G { printf("%d", nNodes($G)); } E { printf(" %s>%s", tail.name, head.name); } END_G { printf("\n"); }`

func TestDOTAgreesWithGraphviz(t *testing.T) {
	var texts []string
	for seed := range uint64(1000) {
		m := dotMaker{Rand: rand.New(rand.NewPCG(seed, 0))}
		kind := "graph"
		m.operator = "--"
		if seed%2 == 0 {
			kind, m.operator = "digraph", "->"
		}
		if seed%3 == 0 {
			kind = "strict " + kind
		}
		texts = append(texts, kind+" { a "+m.operator+" b; "+m.block(0)[1:]+"\n")
	}
	gvpr := exec.CommandContext(t.Context(), "gvpr", listing)
	gvpr.Stdin, gvpr.Stderr = strings.NewReader(strings.Join(texts, "")), t.Output()
	printed, err := gvpr.Output()
	lines := strings.Split(strings.TrimSpace(string(printed)), "\n")
	if err != nil || len(lines) != len(texts) {
		t.Fatalf("gvpr listed %d of %d graphs: %v", len(lines), len(texts), err)
	}
	for i, text := range texts {
		isDirected := strings.Contains(text[:len("strict digraph")], "digraph")
		spell := func(a, b string) string {
			if !isDirected {
				a, b = min(a, b), max(a, b)
			}
			return a + ">" + b
		}
		n, _, err := Read("random.dot", text, Options{OneWay: isDirected})
		if err != nil {
			t.Fatalf("%v\n%s", err, text)
		}
		words := strings.Fields(lines[i])
		got, want := []string{fmt.Sprint(n.Graph.Routers())}, words[:1:1]
		n.Graph.EachLink(func(_, a, b int32) { got = append(got, spell(n.Graph.Names[a], n.Graph.Names[b])) })
		for _, edge := range words[1:] {
			if a, b, _ := strings.Cut(edge, ">"); a != b {
				want = append(want, spell(a, b))
			}
		}
		slices.Sort(got[1:])
		slices.Sort(want[1:])
		if !slices.Equal(got, want) {
			t.Fatalf("got %v\nwant %v\n%s", got, want, text)
		}
	}
}
