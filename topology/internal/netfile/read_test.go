package netfile

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"toposweep/internal/graph"
	"toposweep/internal/input"
)

// describe lists the links by name, and then the endpoints on each router.
func describe(g *graph.Graph) string {
	var text strings.Builder
	operator := map[bool]string{false: "-", true: ">"}[g.OneWay]
	g.EachLink(func(_, a, b int32) { text.WriteString(g.Names[a] + operator + g.Names[b] + " ") })
	return text.String() + fmt.Sprint(g.Senders)
}

const (
	square      = "0-1 0-3 1-2 2-3 [1 1 1 1]"
	namedSquare = "a-b a-d b-c c-d [1 1 1 1]"
	fabric      = `#
# Topology file
vendid=0x2c9
Switch	4 "S-b"		# "leaf [2], row 1" enhanced port 0 lid 2 lmc 0
[1]	"H-1"[1](1f) 		# "host one" lid 6 4xNDR
[2]	"S-a"[2]		# "leaf 1" lid 1 4xNDR
[3][ext 7]	"S-a"[3]		# "leaf 1" lid 1 4xHDR
[4]	"H-n"[1](2f) 		# "Mellanox Technologies Aggregation Node" lid 9 4xNDR

Switch	4 "S-a"		# "leaf 1" base port 0 lid 1 lmc 0
[1]	"H-1"[2](1e)		# "host one" lid 7 4xNDR
[2]	"S-b"[2]		# "leaf [2], row 1" lid 2 4xNDR
[3]	"S-b"[3][ext 7]		# "leaf [2], row 1" lid 2 4xHDR
[4]	"H-2"[1]		# "host two" lid 8 4xNDR

Ca	1 "H-n"		# "Mellanox Technologies Aggregation Node"
[1](2f) 	"S-b"[4]		# lid 9 lmc 0 "leaf [2], row 1" lid 2 4xNDR
Ca	2 "H-1"		# "host one"
[1](1f) 	"S-b"[1]
[2](1e) 	"S-a"[1]
Hca	1 "H-2"
[1] 	"S-a"[4]
`
	graphmlHead = `<?xml version="1.0" encoding="ISO-8859-1"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="d0" for="node" attr.name="endpoints"><default>2</default></key>
<key id="d1" for="node" attr.name="label"/><key id="d2" for="edge" attr.name="LinkSpeed"/>
`
)

// goodFiles are read as want, with a warning that holds the text given, or with none.
var goodFiles = slices.Concat(firstFormats, cablePlans, otherFormats, drawings)

type goodFile struct{ name, text, want, warning string }

var firstFormats = []goodFile{
	{"plain.edges", "0 1\n1 2\n2 3\n3 0", square, ""},
	{"remarks.edges", "# a ring\n% of four\n0  1 # first\n\n 1\t2\r\n// more\n2 3\n3 0\n", square, ""},
	{"mac.txt", "0 1\r1 2\r2 3\r3 0\r", square, ""},
	{"from1.edges", "10 9\n9 1\n", "1-9 9-10 [1 1 1]", ""},
	{"huge.edges", "99999999999999999999 5\n5 70000000\n", "5-70000000 5-99999999999999999999 [1 1 1]", ""},
	{"floats.txt", "0.0 1.0\n1 2.000e+00\n2 3\n3 0\n", square, ""},
	{"words.edges", "sw10 sw2\nsw2 core\n", "core-sw2 sw2-sw10 [1 1 1]", "on=sw*"},
	{"mixed.edges", "hub 0\nhub 1\n0 1\n1 2\n", "0-1 0-hub 1-2 1-hub [1 1 1 1]", ""},
	{"case.edges", "a b\nb A\n", "A-b a-b [1 1 1]", `"A" and "a"`},
	{"golf.edges", "0,0 0,1\n0,1 1,1\n", "0,0-0,1 0,1-1,1 [1 1 1]", ""},
	{"golf.csv", "\"0,0\",\"0,1\"\n\"0,1\",\"1,1\"\n", "0,0-0,1 0,1-1,1 [1 1 1]", ""},
	{"golf2.csv", "A;B\n0,0;0,1\n0,1;1,1\n", "0,0-0,1 0,1-1,1 [1 1 1]", "line 1"},
	{"spaced.csv", "0, 1\n1, 2\n2, 3\n3, 0\n", square, ""},
	{"excel.csv", "sep=;\r\nOur ring;;\r\n;;\r\n\"From\";\"To\";\r\n0;1;\r\n1;2;\r\n;;\r\n\"2\";\"3\";\r\n3;0;\r\n", square, "line 2"},
	{"onecell.csv", "\"0 1\",,\n1 2,,\n2 3,,\n3 0,,\n", square, ""},
	{"margin.tsv", "\t\t\n\t0\t1\n\t1\t2\n\t2\t3\n\t3\t0\n", square, ""},
	{"aligned.txt", "0\t\t1\n1\t\t2\n2\t\t3\n3\t\t0\n", square, ""},
	{"pandas.csv", ",source,target\n0,a,b\n1,b,c\n2,c,d\n3,d,a\n", namedSquare, ""},
	{"rates.csv", "target,source,Gbps\nb,a,100\nc,b,400\nd,c,100\na,d,100\n", namedSquare, "the links' commonest, 100 Gb/s"},
	{"cities.csv", "Cables, 2024\nnode1,node2\nNew York,\"Rome, GA\"\n", "New York-Rome, GA [1 1]", "line 1"},
	{"titled.edges", "Links from the east to the west\n\na b\nb c\nc d\nd a\n", namedSquare, "line 1"},
	{"header.edges", "Table 1\n\nlinks rechts\n0 1\n1 2\n2 3\n3 0\n", square, "line 3"},
	{"header2.edges", "Source node Target node\n0 1\n1 2\n2 3\n3 0\n", square, "line 1"},
	{"notheader.edges", "node1 node2\nnode2 node3\n", "node1-node2 node2-node3 [1 1 1]", ""},
	{"notheader2.edges", "u v\nv w\n", "u-v v-w [1 1 1]", ""},
	{"joined.csv", "src,dst\n0,1\n1,2\nsrc,dst\n2,3\n3,0\n", square, ""},
	{"networkx.edges", "a b {'x': 1, 'y': 2}\nb c {}\nc d {'x': 1, 'y': 2}\nd a {'x': 1, 'y': 2}\n", namedSquare, "columns"},
	{"parallel.edges", "0 1\n1 0\n0 1\n", "0-1 0-1 0-1 [1 1]", ""},
	{"both.edges", "0 1\n1 0\n2 1\n1 2\n", "0-1 1-2 [1 1 1]", "both directions"},
	{"loop.edges", "0 1\n2 2\n", "0-1 [1 1 1]", "1 self-loop(s), the first on line 2"},
	{"python.csv", "0,1\r\r\n1,2\r\r\n2,3\r3,0\n", square, ""},
	{"exponents.csv", "0E+00,1\n1E+00,2\n2,3.0E+00\n3,0\n", square, ""},
	{"thousands.csv", "1;999\n999;1.000\n1.000;1\u00a0001\n1001;1\n", "1-999 1-1001 999-1000 1000-1001 [1 1 1 1]", ""},
	{"thousandths.csv", "3,2.000\n2,1.000\n", "1-2 2-3 [1 1 1]", ""},
	{"golf100.edges", "1,99 1,100\n", "1,99-1,100 [1 1]", ""},
	{"invisible.csv", "Z\u00fcrich,New York\n\ufeffBern,Zu\u0308rich\nNew\u00a0York,Bern\n", "Bern-New York Bern-Zürich New York-Zürich [1 1 1]", ""},
	{"period.csv", "a,b\nb,c\nc,a.\n", "a-b a.-c b-c [1 1 1 1]", `"a" and "a."`},
	{"comma.edges", "0 1\n1, 2\n2 3\n3 0\n", square, ""},
	{"fenced.txt", "```\n0 1\n1 2\n2 3\n3 0\n```\n", square, ""},
	{"arrows.txt", "a -> b\nb -> c\nc -> d\nd -> a\n", namedSquare, "directed=true"},
	{"tuples.edges", "(0, 0) (0, 1) {}\n(0, 1) (1, 1) {}\n", "(0, 0)-(0, 1) (0, 1)-(1, 1) [1 1 1]", ""},
	{"tuples2.edges", "(0, 0) (0, 1)\n(0, 1) (1, 1)\n", "(0, 0)-(0, 1) (0, 1)-(1, 1) [1 1 1]", ""},
	{"breaks.csv", "from,to,\"any\nnote\"\n0,1,\"one\n2,0\",\"x\ny\"\n1,2\n2,3\n3,0\n3,3\n", square, "the first on line 9"},
	{"cabling.csv", "Switch A,Port A,Switch B,Port B\na,1,b,1\nb,2,c,1\nc,2,d,1\nd,2,a,2\n", namedSquare, ""},
	{"lldp.csv", "local_device,local_port,remote_device,remote_port\na,1,b,1\nb,2,c,1\nc,2,d,1\nd,2,a,2\n", namedSquare, ""},
	{"frame.csv", ",0,1\n0,3,0\n1,0,1\n2,1,2\n3,2,3\n", square, ""},
	{"frame2.csv", "\"\",\"V1\",\"V2\"\n\"1\",d,a\n\"2\",a,b\n\"3\",b,c\n\"4\",c,d\n", namedSquare, ""},
	{"tiers.csv", "leaf,spine\nleaf1,spine1\nleaf2,spine1\nleaf3,spine1\n", "leaf1-spine1 leaf2-spine1 leaf3-spine1 [1 1 1 1]", "on=leaf*"},
	{"counted.edges", "4 routers, 4 links\n0 1\n1 2\n2 3\n3 0\n", square, "line 1 is not"},
	{"short.txt", "Our ring\n\na b\nb c\nc d\nd a\n", namedSquare, "line 1 is not"},
	{"footer.csv", "a,b\nb,c\nc,a\nTotal,3\n", "3-Total a-b a-c b-c [1 1 1 1 1]", "line 4 joins"},
	{"slips.edges", strings.Repeat("0 1\n", 18) + "0 l\n0 l\n", strings.Repeat("0-1 ", 18) + "0-l 0-l [1 1 1]", "line 19"},
	{"counts.edges", "4 4\n0 1\n1 2\n2 3\n3 0\n", square, "line 1 is taken as the counts"},
	{"counts2.edges", "3 5\n1 2\n1 2\n1 2\n2 3\n1 3\n", "1-2 1-2 1-2 1-3 2-3 [1 1 1]", "line 1 is taken as the counts"},
	{"counts3.edges", "3 2\n0 1\n1 2\n", "0-1 1-2 2-3 [1 1 1 1]", "if it counts the routers"},
	{"most.edges", "0 1\n1 0\n1 2\n2 1\n2 3\n", "0-1 0-1 1-2 1-2 2-3 [1 1 1 1]", `between "2" and "3"`},
	{"noted.csv", "\"# toposweep: routers=3\",\n#,toposweep:,endpoints=4\n# toposweep: router=1..2 endpoints=0\n# toposweep: directed=true\n0,1\n1,0\n", "0>1 1>0 [4 0 0]", ""},

	{"lone.graph", "% c\n3 1\n3\n\n% c\n1\n\n\n", "1-3 [1 1 1]", ""},
	{"weights.mgraph", "2 1 111 2\n9 1 1 2 50\n9 2 2 1 50\n", "1-2 [1 1]", "weights"},
	{"metis", "4 4\n2 4\n1 3\n2 4\n1 3\n", "1-2 1-4 2-3 3-4 [1 1 1 1]", ""},
	{"ring.adj.txt", "4 4\n1 3 \n0 2 \n1 3 \n2 0 \n", square, ""},

	{"anynet_file", "router 0 node 0 node 1 router 1 5\nROUTER 1  router 0 router 2\nnode 7 router 2\n", "0-1 1-2 [2 0 1]", "latencies"},
	{"twice.anynet", "router 0 router 1 router 1\n", "0-1 [1 1]", "count once"},

	{"fabric.csv", fabric, "leaf 1-leaf [2], row 1 leaf 1-leaf [2], row 1 [2 1]", ""},

	{"zoo.xml", graphmlHead + `<graph edgedefault="undirected">
<edge source="n1" target="n10"><data key="d2">10</data></edge><edge source="n10" target="n1" />
<!-- <edge source="n1" target="n2"/> --><edge source="n1" target="&#110;10"><data key="d2">40</data></edge>
<node id="n10"><data key="d1">x</data></node><node id="n1"><data key="d1">x</data><data key="d0">5.0</data></node><node id="n2"/>
</graph></graphml>`, "x-x x-x x-x [5 2 2]", "(10, 40) have no known unit"},
	{"drawn.graphml", `<?xml version="1.0" encoding="latin1"?><!DOCTYPE graphml [<!ENTITY a "b">]><g:graphml xmlns:g="x"><g:key id='s' attr.name='speed'/><g:key id="r" attr.name="SpeedRaw"/><g:graph>
<g:node id = 'caf` + "\xe9" + `'><g:data key="label"><![CDATA[a<b]]> &amp; c</g:data><g:data key="y"><y:node id="z"/></g:data></g:node><g:node id="d"/>
<g:edge target="d" y:source="z" source="caf` + "\xe9" + `"><g:data key="s">1</g:data><g:data key="r">1e9</g:data></g:edge></g:graph></g:graphml>`, "a<b & c-d [1 1]", ""},
	{"mixed.graphml", `<graphml><graph edgedefault="directed"><node id="0"/><node id="1"/><node id="2"/>
<edge source="0" target="1"/><edge source="1" target="2" directed="false"/></graph></graphml>`, "0>1 1>2 2>1 [1 1 1]", "two one-way"},

	{"chain.dot", "/* c */ graph G {\n rankdir=LR; 0 -- 1 -- \"2\":\"eth 0\":n -- 3 [color=red][x=<<b>y</b>>]\n# c\n3--0 // c\n}", square, ""},
	{"sets.gv", `strict graph { node [endpoints=2]; a; b; subgraph s { node [endpoints=0] {a b a} -- {x "y" + "z"} } x -- a; c }`, "a-x a-yz b-x b-yz [2 2 2 0 0]", ""},
	{"graphviz", `digraph { a -> b; c -> b [dir=back]; a, b [endpoints="3"] }`, "a>b b>c [3 3 1]", "1 of the 3 routers"},
	{"layout.dot", "graph { a -- b [style=invis] }", "a-b [1 1]", "invisible edges"},
	{"both.dot", `digraph { edge [dir=none]; a -> b; b -> a }`, "a-b a-b [1 1]", ""},
}

func TestGoodFiles(t *testing.T) {
	for _, c := range goodFiles {
		n, warnings, err := Read(c.name, c.text, Options{})
		if err != nil {
			t.Error(err)
			continue
		}
		if got := describe(n.Graph); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
		if all := strings.Join(warnings, "\n"); !strings.Contains(all, c.warning) || c.warning == "" && all != "" {
			t.Errorf("%s: warnings %q, want %q", c.name, all, c.warning)
		}
	}
}

var badFiles = slices.Concat(brokenFiles, doubtfulFiles)

type badFile struct{ name, text, want string }

var brokenFiles = []badFile{
	{"empty.edges", "# nothing\n", "empty"},
	{"short.edges", "0 1\n1 2\n2", "line 3: expected two routers' names"},
	{"first.edges", "0\n1 2\n2 3\n", "line 1: expected two"},
	{"hole.csv", "0,1\n1,,5\n2,3\n", "line 2: expected two"},
	{"hole.tsv", "0\t1\t5\n1\t\t5\n2\t3\t5\n", "line 2: expected two"},
	{"total.edges", "0 1\n1 2\n2 3\n3 0\nTotal 4\n", "line 5: expected two numbers"},
	{"quote.csv", "a,b\n\"b\",\"c\nc,d\n", "line 2: a quote is not closed"},
	{"header.csv", "source,target\n", "empty"},
	{"formula.csv", "0,1\n#REF!,2\n2,3\n", "line 2: a router's name is missing"},
	{"lookup.csv", "a,b\nb,#N/A\n", "line 2: a router's name is missing"},
	{"half.csv", "a,\na,b\nb,c\n", "line 1: expected two"},
	{"dashes.txt", "a - b\nb - c\n", `columns=1/3 for "a" to "b"`},
	{"python.txt", "(0, 1)\n(1, 2)\n", "expected two"},
	{"promise.edges", "4 6\n0 1\n1 2\n2 3\n3 0\n", "line 1: this line seems to promise 4 routers and 6 links, but there are 4 and 4"},
	{"snap.txt", "# Undirected\n# Nodes: 4 Edges: 4\n0\t1\n1\t2\n", "line 2: this line promises 4 links, but there are 2"},
	{"cutmetis", "5 10\n2 3 4 5\n1 3 4 5\n", "line 2: it has 4 numbers, and line 1 has 2"},
	{"zoo.gml", "Creator x\ngraph [\n node [\n id 0\n", "line 5: the file ends inside a list"},
	{"ring.col", "c a ring\np edge 3 3\ne 1 2\ne 2 3\ne 3 1\n", "this looks like DIMACS"},
	{"sweep.toml", "endpoints = 64\nmax_radix = 8\n", "a file of settings"},
	{"note.edges", "# toposweep: routers=2\n0 1\n1 2\n", "line 1: the note numbers"},
	{"cut.edges", "# toposweep: router=1..3 endpoints=0\n0 1\n", `line 1: the note names router "2"`},
	{"many.edges", "# toposweep: endpoints=16000000\n0 1\n", "32000000 endpoints; the limit"},
	{"none.edges", "# toposweep: endpoints=0\n0 1\n", "no router has an endpoint"},

	{"cut.graph", "3 2\n2\n1 3\n", "line 3: the file ends after 2 of the 3"},
	{"long.graph", "2 1\n2\n1\n1\n", "line 4: line 1 promises 2"},
	{"count.graph", "%\n2 2\n2\n1\n", "line 2: the header promises 2 links, but the body has 1"},
	{"oneway.graph", "3 2\n2 3\n1\n\n", "line 2: router 1 names 3, but line 4"},
	{"oneway2.graph", "3 2\n\n3\n1 2\n", "line 4: router 3 names 1, but line 2"},
	{"zero.graph", "2 1\n1\n0\n", "line 3: expected a neighbour from 1 to 2"},
	{"weight.graph", "2 1 1\n2 7\n1\n", "line 3: a weight is missing"},
	{"vast.graph", "900000000 1\n", "line 1: it has 900000000 routers; the limit"},
	{"dense.graph", "10 900000000\n", "line 1: it has 1800000000 channels; the limit"},

	{"cut.anynet", "router 0 node 0\nrouter 1 node", "line 2: expected a number after"},
	{"moved.anynet", "router 0 node 0\nrouter 1 node 0\n", "line 2: node 0 is on router 1, but line 1"},
	{"config.bsconf", "topology = anynet;\n", "a file of settings"},
	{"word.anynet", "router 0 switch 1\n", `line 1: expected "router" or "node"`},

	{"cut", fabric[:strings.Index(fabric, "Hca")], `line 14: "H-2" has no record`},
	{"cut2", fabric[:strings.LastIndex(fabric, "[1]")], "line 14: the record of \"H-2\" on line 21 lacks port 1"},
	{"crossed", strings.Replace(fabric, `"S-b"[2]`, `"S-b"[3]`, 1), "line 6: this cable ends at port 2"},

	{"cut.graphml", graphmlHead + "<graph>\n<edge source=\"a\" target=\"b\"/>\n<edge source=\"a\" target=\"b\"/>\n<edge sou", "line 8: broken XML: the file is cut off"},
	{"stray.graphml", "<graphml><graph><node id=\"a\"/><edge source=\"a\" target=\"a\"/>\n<edge source=\"a\" target=\"b\"/></graph></graphml>", `line 2: a link names node "b"`},
	{"twice.graphml", "<graphml><graph><node id=\"a\"/>\n<node id=\"a\"/></graph></graphml>", "line 2: node \"a\" is already"},
	{"minus.graphml", graphmlHead + `<graph><node id="a"><data key="d0">-1</data></node></graph></graphml>`, "line 5: expected a number of endpoints"},
	{"unclosed.graphml", "<graphml><graph>\n<node id=\"a\">\n</graph></graphml>", "line 3: broken XML: element <node> closed by </graph>"},
	{"unquoted.graphml", "<graphml><graph>\n<node id=a/></graph></graphml>", "line 2: broken XML: unquoted"},
	{"page.graphml", "<html></html>", "line 1: expected <graphml>"},

	{"cut.dot", "graph {\na -- b\n", "line 2: the file ends before its graph does"},
	{"arrow.dot", "graph {\n\na -> b }", "line 3: expected --"},
	{"hyphen.dot", "graph {\nsw-1 -- sw-2 }", `line 2: "sw-1" starts a name with a hyphen`},
	{"two.dot", "graph { a }\ngraph { b }", "expected one graph, got 2"},
	{"deep.dot", "graph " + strings.Repeat("{", 1000), "nested more than"},
}

func TestBadFiles(t *testing.T) {
	for _, c := range badFiles {
		_, _, err := Read(c.name, c.text, Options{})
		if !input.IsInvalid(err) || !strings.HasPrefix(err.Error(), c.name) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.name, err, c.want)
		}
	}
}

func TestOptions(t *testing.T) {
	n, _, err := Read("ring.dot", "0 1\n1 0\n", Options{Format: "edges", PerRouter: 3, OneWay: true})
	if err != nil || describe(n.Graph) != "0>1 1>0 [3 3]" {
		t.Errorf("got %v, %v", n, err)
	}
	for _, c := range optionCases {
		n, _, err := Read("file", c.text, c.options)
		got := fmt.Sprint(err)
		if err == nil {
			got = describe(n.Graph)
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%q with %+v: got %s, want %s", c.text, c.options, got, c.want)
		}
	}
	for want, options := range map[string]Options{
		`did you mean "anynet"`:                   {Format: "anyent"},
		"p=3 is for files that name no endpoints": {PerRouter: 3},
		"directed=true is for edge lists":         {OneWay: true},
	} {
		if _, _, err := Read("a.anynet", "router 0 node 0 node 1", options); !input.IsInvalid(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", options, err, want)
		}
	}
}
