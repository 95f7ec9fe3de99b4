package verify

import (
	"go/build"
	"strings"
	"testing"
)

// A one-way ring of three routers, with a dateline on the link from 2 to 0.
const (
	dateline = `router,destination,next,in_vc,out_vc
0,1,1,0,0
0,1,1,1,1
0,2,1,0,0
1,2,2,0,0
1,0,2,0,0
2,0,0,0,1
2,1,0,0,1
`
	ranks = `# a comment
from,to,link,vc,rank,escape
0,1,0,0,1,true
1,2,0,0,2,true
2,0,0,1,3,true
0,1,0,1,4,true
`
	oneVC = `router,destination,next
0,1,1
0,2,1
1,2,2
1,0,2
2,0,0
2,1,0
`
	witness = `from,to,link,vc,source,destination
0,1,0,0,0,2
1,2,0,0,1,0
2,0,0,0,2,1
`
	triangle = `router,destination,state,next,next_state
1,0,new,0,done
2,0,new,0,done
0,1,new,1,done
2,1,new,1,done
0,2,new,2,done
1,2,new,2,done
`
	triangleRanks = `from,to,link,vc,rank,escape
0,1,0,0,0,true
0,2,0,0,0,true
1,0,0,0,0,true
1,2,0,0,0,true
2,0,0,0,0,true
2,1,0,0,0,true
`
	// VC 0 is adaptive, and VC 1 its escape, on a one-way ring of four where only three packets are sent.
	indirect = `router,destination,state,next,out_vc,next_state
0,3,new,1,1,on
1,3,on,2,0,on
1,3,on,2,1,on
2,3,on,3,1,done
`
	escapes = `from,to,link,vc,rank,escape
0,1,0,1,1,true
1,2,0,0,,false
1,2,0,1,2,true
2,3,0,1,3,true
`
)

var cases = []struct{ routes, certificate, want string }{
	{dateline, ranks, "free"},
	{oneVC, witness, "deadlock"},
	{indirect, escapes, "free"},
	{dateline, strings.ReplaceAll(ranks, "\n", ",\r\n\r\n"), "free"},

	{dateline, change(ranks, "0,2,true", "0,3,true"), "rejected the rank does not rise along a dependency: a packet for router 0 holds 1 -> 2 (link 0, VC 0), of rank 3"},
	{dateline, change(ranks, "0,1,0,1,4,true\n", ""), "rejected the certificate leaves out 0 -> 1 (link 0, VC 1)"},
	{change(dateline, "0,1,1,1,1\n", ""), ranks, "rejected a packet from router 2 for router 1 has no route at router 0"},
	{change(dateline, "0,2,1,0,0\n", ""), ranks, "rejected a packet from router 0 for router 2 has no route at router 0"},
	{oneVC + "1,0,1\n", ranks, "rejected a packet from router 1 for router 0 can loop"},
	{dateline, change(ranks, "4,true", ",false"), "rejected a packet for router 1 has no escape at router 0"},
	// The escape that the adaptive hop leads to is not the one beside it.
	{change(indirect, "1,3,on,2,1,on\n", "1,3,on,3,1,done\n"), change(change(escapes, "1,2,0,1,2", "1,3,0,1,2"), "3,true", "0,true"),
		"rejected the rank does not rise along a dependency: a packet for router 3 holds 0 -> 1 (link 0, VC 1), of rank 1, and then asks for 2 -> 3"},
	{oneVC, change(witness, "2,0,0,0,2,1\n", ""), "rejected the packet on line 3, which holds 1 -> 2 (link 0, VC 0), is not stuck"},
	{oneVC, change(witness, "0,0,0,2\n", "0,0,0,1\n"), "rejected the packet on line 2, which holds 0 -> 1 (link 0, VC 0), is not stuck"},
	{oneVC, change(witness, "0,0,0,2\n", "0,0,1,2\n"), "rejected the packet on line 2, from router 1 for router 2, never takes"},
	{oneVC + "1,2,3\n3,2,2\n", witness, "rejected the packet on line 2"},
	{"router,destination,next,adaptive\n" + strings.ReplaceAll(oneVC[24:]+"1,2,3\n3,2,2\n", "\n", ",false\n"), witness, "deadlock"},

	// Routers 1 and 3 are no destinations, but may send.
	{"router,destination,next\n0,2,1\n1,2,2\n3,2,0\n1,0,2\n2,0,3\n3,0,0\n",
		"from,to,link,vc,rank,escape\n0,1,0,0,1,true\n1,2,0,0,2,true\n2,3,0,0,3,true\n3,0,0,0,4,true\n", "rejected no route leads to router 1"},
	{triangle, triangleRanks, "free"},
	{change(triangle, "0,2,new,2,done\n1,2,new,2,done\n", ""), triangleRanks, "rejected no route leads to router 2"},
	{change(change(triangle, "2,0,new,0,done\n", ""), "2,1,new,1,done\n", ""), triangleRanks, "rejected a packet from router 2 for router 0 has no route"},
	{"router,destination,next,endpoint\n1,0,0,0\n0,1,1,2\n", triangleRanks, "rejected no route leads to endpoint 1"},

	{"router,destination,next,link\n0,1,1,1\n0,2,1,\n", witness, "line 3: between two routers, either every row names its link"},
	{change(dateline, "in_vc", "colour"), ranks, `line 1: unknown column "colour"`},
	{change(dateline, "1,0,2,0,0", "1,0,two,0,0"), ranks, `line 6: expected a whole number for next, got "two"`},
	{change(indirect, "3,1,done", "1,1,done"), escapes, "line 5: a packet is done only at its destination"},
	{dateline, change(ranks, "escape", "escape,note"), `line 2: unknown column "note"`},
	{dateline, ranks + "0,7,0,0,9,true\n", "line 7: unknown router 7"},
	{dateline, ranks + "0,1,0,2,9,true\n", "line 7: unknown VC 2"},
	{dateline, ranks + "1,0,0,0,9,true\n", "line 7: unknown channel"},
	{dateline, ranks + "0,1,0,0,9,true\n", "line 7: 0 -> 1 (link 0, VC 0) is listed twice"},
	{dateline, change(ranks, "4,true", "4.5,true"), `line 6: expected a whole number for rank, got "4.5"`},
	{dateline, change(ranks, "4,true", ",true"), "line 6: a row has a rank if escape is true"},
	{oneVC, witness[:35], "line 1: the witness has no packets"},
	{oneVC, change(witness, "0,0,0,2\n", "0,0,0,9\n"), "line 2: unknown destination"},
	{oneVC, "", "it is empty"},
}

func change(text, old, instead string) string {
	if !strings.Contains(text, old) {
		panic("no " + old)
	}
	return strings.Replace(text, old, instead, 1)
}

func check(routes, certificate string) string {
	table, err := ReadRoutes(strings.NewReader(routes))
	if err != nil {
		return err.Error()
	}
	result, err := table.Check(strings.NewReader(certificate))
	if err != nil {
		return err.Error()
	}
	return result.Outcome + " " + result.Fault
}

func TestCheck(t *testing.T) {
	for _, c := range cases {
		if got := check(c.routes, c.certificate); !strings.HasPrefix(got, c.want) {
			t.Errorf("got  %s\nwant %s", got, c.want)
		}
	}
}

func TestItImportsOnlyTheStandardLibrary(t *testing.T) {
	here, err := build.ImportDir(".", 0)
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range here.Imports {
		if strings.HasPrefix(path, "toposweep") || strings.Contains(path, ".") {
			t.Errorf("it imports %s", path)
		}
	}
}

// No ranks can prove routes that have a confirmed witness.
func FuzzCheck(f *testing.F) {
	for _, c := range cases {
		f.Add(c.routes, c.certificate)
	}
	f.Fuzz(func(t *testing.T, routes, certificate string) {
		if strings.HasPrefix(check(routes, certificate), Free) && strings.HasPrefix(check(routes, witness), Deadlock) {
			t.Error("the routes are both free and not")
		}
	})
}
