package netfile

import (
	"strings"
	"testing"
)

const (
	tiers = "leaf1-spine1 leaf1-spine2 leaf2-spine1 leaf2-spine2 [1 1 1 1]"
	hpcc  = "5 2 4\n3 4\n0 3 100Gbps 1us 0\n3 1 100Gbps 1us 0\n2 4 100Gbps 1us 0\n3 4 100Gbps 1us 0\n"
	ports = `SW     1  1 0x00a1 4x EDR - CA    11  1 0x00c1 ( 'sw-a' - 'host1 HCA-1' )
SW     1  2 0x00a1 4x EDR - SW     2  2 0x00a2 ( 'sw-a' - 'sw-b' )
SW     1  3 0x00a1 4x ???                                    'sw-a'
SW     2  2 0x00a2 4x EDR - SW     1  2 0x00a1 ( 'sw-b' - 'sw-a' )
CA    11  1 0x00c1 4x EDR - SW     1  1 0x00a1 ( 'host1 HCA-1' - 'sw-a' )
`
)

var cablePlans = []goodFile{
	{"netbox.csv", "ID,Side A,Termination A,Rack A,Side B,Termination B\n7,a,e1,r1,b,e1\n8,b,e2,r1,c,e1\n9,c,e2,r2,d,e1\n10,d,e2,r2,a,e2\n", namedSquare, "columns"},
	{"racks.csv", "src_rack,src_switch,dst_rack,dst_switch\nr,a,r,b\nr,b,s,c\ns,c,s,d\ns,d,r,a\n", namedSquare, "columns"},
	{"twins.csv", "Device,Port,Device,Port\na,1,b,1\nb,2,c,1\nc,2,d,1\nd,2,a,2\n", namedSquare, ""},
	{"numpy.txt", "# id target source\n0 b a\n1 c b\n2 d c\n3 a d\n", namedSquare, "columns"},
	{"count.csv", "Qty;To;From\n2;b;a\n1,0;c;b\n0;d;c\n", "a-b a-b b-c [1 1 1 1]", "2 separate pieces"},
	{"halfseen.csv", "host,port,peer,peer_port\na,Eth1,b,Ethernet1\nb,Eth1,a,Ethernet1\nb,Eth2,c,Ethernet1\n", "a-b b-c [1 1 1]", "1 cable(s) are listed again"},
	{"trunk.csv", "host,port,peer,peer_port\na,1,b,1\nb,2,a,2\n", "a-b a-b [1 1]", ""},
	{"macs.csv", "host,port,peer,peer_port\na,swp1,b,0c:01\nb,swp1,a,0c:02\n", "a-b [1 1]", "both directions"},
	{"colons.txt", "leaf1:et-0/0/1:0 spine1:1\nleaf1:et-0/0/1:1 spine2:1\nleaf2:swp1 spine1:2\nleaf2:swp2 spine2:2\nspine2:2 leaf2:swp2\n", tiers, "listed again"},
	{"plain.txt", "a Eth1/1 b Eth1/1\nb Eth1/2 c Eth1/1\nb Eth1/1 a Eth1/1\n", "a-b b-c [1 1 1]", "from the other end"},
	{"lanes.csv", "src,src_port,lane,dst,dst_port\na,1,1,b,1\na,1,2,b,1\n", "a-b a-b [1 1]", "count as parallel links"},
	{"grouped.csv", "Source,,Destination,\nDevice,Port,Device,Port\na,1,b,1\nb,2,c,1\nb,3,,\n", "a-b b-c [1 1 1]", "ports without a cable"},
	{"domains.csv", "host,port,peer,peer_port\na,1,b.example.com,1\nb,1,a.example.com,1\n", "a-b [1 1]", "same short name"},
	{"power.csv", "Device A,Device B,Type\na,b,CAT6\na,pdu,Power\n", "a-b [1 1]", "power or console"},
	{"gephi.csv", "Source,Target,Type\na,b,Directed\nb,c,Directed\n", "a>b b>c [1 1 1]", "Type"},
	{"anzahl.csv", "from,to,Anzahl\na,b,4\n", "a-b [1 1]", "add columns=from/to/anzahl"},
	{"table.md", "| from | to |\n|---|:--|\n| a | b |\n", "a-b [1 1]", ""},
	{"rails.csv", "l:1,s:a\nl:2,s:a\nl:3,s:b\nl:4,s:b\n", "l:1-s:a l:2-s:a l:3-s:b l:4-s:b [1 1 1 1 1 1]", "2 separate pieces"},
	{"lengths.csv", "from,to,Cables (m)\na,b,3\n", "a-b [1 1]", "ignored: Cables (m)"},
	{"brackets.csv", "From (rack),To (rack),From switch,To switch\nr,s,a,b\n", "a-b [1 1]", "ignored"},
	{"hashes.csv", "from,to\n\"#1\",b\nb,Rack # 2\n", "#1-b b-Rack # 2 [1 1 1]", ""},
	{"three.tsv", "0\t1\n0\t2\n1\t2\n", "0-1 0-2 1-2 [1 1 1]", ""},
	{"excel.csv", "from,to\nS\xe3o,b\n", "b-S\xe3o [1 1]", ""},
	{"colonnames.txt", "r:1 r:2\nr:2 r:3\n", "r:1-r:2 r:2-r:3 [1 1 1]", ""},
	{"portslast.csv", "leaf1,spine1,eth1,eth1\nleaf1,spine2,eth2,eth1\nleaf2,spine1,eth1,eth2\nleaf2,spine2,eth2,eth2\n", tiers, "columns"},
	{"media.csv", "leaf1,spine1,fibre\nleaf1,spine2,copper\nleaf2,spine1,fibre\nleaf2,spine2,copper\n", tiers, "columns"},
	{"weighted.edges", "0 1 2\n1 2 3\n2 3 1\n3 0 2\n", square, "columns"},
	{"weighted2.edges", "4 4\n0 1 9\n1 2 9\n2 3 9\n3 0 9\n", square, "counts"},
	{"places.txt", "Ely,+UK Rye,+UK 2\nRye,+UK Aix,+F 2.5\n", "Aix,+F-Rye,+UK Ely,+UK-Rye,+UK [1 1 1]", "columns"},
	{"numbered.edges", "0 3\n0 4\n1 3\n1 4\n2 3\n2 4\n", "0-3 0-4 1-3 1-4 2-3 2-4 [1 1 1 1 1]", "on="},
	{"snap.txt", "# Directed graph: x\n# Nodes: 3 Edges: 3\n# FromNodeId\tToNodeId\n0\t1\n1\t2\n2\t0\n", "0>1 1>2 2>0 [1 1 1]", ""},
	{"snap2.txt", "# Directed graph (each unordered pair of nodes is saved once)\n0\t1\n1\t0\n", "0-1 [1 1]", "directed=true"},
	{"out.konect", "% asym unweighted\n1 2\n2 1\n2 3\n", "1>2 2>1 2>3 [1 1 1]", ""},
}

var otherFormats = []goodFile{
	{"hpcc.edges", hpcc, "3-4 [2 1]", ""},
	{"hpcc.txt", hpcc + "3 9 100Gbps 1us 0\n\nFirst line: the counts\n", "3-4 [2 1]", "2 line(s) are passed over"},
	{"simai", "5 2 1 2 5 H100\n2 3 4 \n0 2 2400Gbps 1us 0\n0 3 400Gbps 1us 0\n1 2 2400Gbps 1us 0\n1 4 400Gbps 1us 0\n3 4 400Gbps 1us 0\n", "0-2 0-3 1-2 1-4 3-4 [1 1 0 0 0]", "several links"},
	{"bits.txt", strings.ReplaceAll(hpcc, "100Gbps", "100000000000.0"), "3-4 [2 1]", ""},
	{"scontrol.txt", "SwitchName=s0 Level=0 Nodes=n[0-1],\\\n  m\nSwitchName=s1 Level=1 Nodes=n[0-1],m Switches=s0\n", "s0-s1 [3 0]", "assumed"},
	{"direct.txt", "2 0 1\n\n0 1 1Gbps 1us 0\n", "0-1 [1 1]", "one to a host"},
	{"topology.conf", "switchname=top switches=s[1-2] # all\nSwitchName=s1 Nodes=r[1-2]n[08-10,12],\\\nlogin LinkSpeed=9\nNODES=\"x1\" SwitchName=s2\n", "s1-top s2-top [9 1 0]", "capacities are assumed"},
	{"ports.txt", ports, "sw-a-sw-b [1 0]", ""},
	{"errors.txt", strings.Repeat("DR path slid 0; dlid 0; 0,1 -> new switch\nsrc/query_smp.c:197; umad timed out\n", 200) + fabric, "leaf 1-leaf [2], row 1 leaf 1-leaf [2], row 1 [2 1]", "200 line(s) are ibnetdiscover's own errors"},

	{"matrix.txt", "0 1 0 1\n1 0 1 0\n0 1 0 1\n1 0 1 0\n", square, ""},
	{"frame.csv", ",0,1,2\n0,0,1,1\n1,1,0,0\n2,1,0,0\n", "0-1 0-2 [1 1 1]", ""},
	{"labels.csv", "Our ring\n;d;c;b;a\na;1;;1\nb;;1;;1\nc;1;;1\nd;;1;;1\n", namedSquare, ""},
	{"upper.csv", "a,b,c\n0,1,0\n0,0,1\n0,0,0\n", "a-b b-c [1 1 1]", "one side of the diagonal"},
	{"cycle.txt", "0 0.5 0\n0 0 1\n1e0 0 0\n", "0>1 1>2 2>0 [1 1 1]", "weights are ignored"},
	{"half.mtx", "%%MatrixMarket matrix coordinate real symmetric\n% c\n4 4 4\n1 1 4\n2 1 -1\n3 2 1e-3\n3 1 0\n", "1-2 2-3 [1 1 1 1]", "weights are ignored"},
	{"general.txt", "%%MatrixMarket matrix coordinate pattern general\n3 3 3\n1 2\n2 3\n3 1\n", "1>2 2>3 3>1 [1 1 1]", "not symmetric"},
	{"both.mtx", "%%MatrixMarket matrix coordinate pattern general\n2 2 2\n1 2\n2 1\n", "1-2 [1 1]", ""},
	{"array.mtx", "%%MatrixMarket matrix array integer symmetric\n3 3\n0\n1\n0\n0\n1\n0\n", "1-2 2-3 [1 1 1]", ""},
	{"array2.mtx", "%%MatrixMarket matrix array integer general\n3 3\n0\n0\n1\n1\n0\n0\n0\n1\n0\n", "1>2 2>3 3>1 [1 1 1]", "not symmetric"},
}

var drawings = []goodFile{
	{"zoo.txt", "Creator \"x\"\ngraph\n[\n # c\n edge [ source 0 target 1 ] edge [ source 1 target 0 ]\n node [ id 0 label \"K&#246;ln ]\" endpoints 3 graphics [ x 1.5 ] ] node [ id 1 endpoints 2 ] ]", "Köln ]-1 Köln ]-1 [3 2]", ""},
	{"late.gml", "graph [ node [ id 0 ] node [ id 1 ] edge [ source 1 target 0 ] directed 1 ]", "1>0 [1 1]", ""},
	{"yed.gml", "Creator \"yFiles\"\ngraph [ directed 1 node [ id 0 ] node [ id 1 ] node [ id 2 isGroup 1 ] edge [ source 1 target 0 graphics [ fill \"#0\" ] ] ]", "0-1 [1 1]", ""},
	{"yed.graphml", `<graphml xmlns:y="y"><graph edgedefault="directed"><node id="r"><graph><node id="r::0"><data key="d"><y:S><y:NodeLabel>a<y:M/></y:NodeLabel></y:S></data></node></graph></node>
<node id="b"/><edge source="r::0" target="b"><data key="e"><y:P><y:Arrows source="standard" target="none"/></y:P></data></edge></graph></graphml>`, "b>a [1 1]", ""},
	{"wide.graphml", `<?xml version="1.0" encoding="UTF-16"?><graphml><key id="e" attr.name="endpoints"/><graph><node id="é"><data key="e">NaN</data></node></graph></graphml>`, "[1]", ""},
	{"speeds.graphml", `<graphml><key id="s" for="edge" attr.name="speed"><default>10</default></key><graph><node id="a"/><node id="b"/>
<edge source="a" target="b"/><edge source="a" target="b"><data key="s">40</data></edge></graph></graphml>`, "a-b a-b [1 1]", "(10, 40)"},
	{"arrow.dot", "graph { a -- b [dir=forward]; b -- c [dir=back] }", "a>b c>b [1 1 1]", ""},
	{"shapes.dot", "digraph { a -> b [dir=both, arrowhead=none] }", "b>a [1 1]", ""},
	{"reopened.dot", "graph { subgraph s { node [endpoints=2]; a } node [endpoints=3]; b; subgraph s { <c> } c -- b }", "b-c [2 3 2]", ""},
	{"lists.dot", "graph { a, b -- c, \"d\"; {e f} [color=red] }", "a-c a-d b-c b-d [1 1 1 1 1 1]", ""},
	{"latin.dot", "graph { 10.0.0.1 -- caf\xe9 } // end", "10.0.0.1-caf\xe9 [1 1]", ""},
	{"html.dot", "graph { a [xlabel=<<!-- <b> -->>] }", "[1]", ""},
	{"newer.graphml", `<?xml version="1.1"?><graphml><graph><node id="a"/></graph></graphml>`, "[1]", ""},
	{"named.csv", "graph { a -- b }", "a-b [1 1]", ""},
}

var doubtfulFiles = []badFile{
	{"two.csv", "src_host,src_switch,dst_switch\nh,a,b\n", "columns=src_host/dst_switch or columns=src_switch/dst_switch"},
	{"both.csv", "src_host,src_switch,dst_host,dst_switch\nh,a,i,b\n", "columns=src_host/dst_host or columns=src_switch/dst_switch"},
	{"exact.csv", "from,to,src_switch,dst_switch\nr,s,a,b\n", "columns=from/to or columns=src_switch/dst_switch"},
	{"notes.csv", "note,from,to\nx,a,b\n#2 new,b,c\n", "may be a row or a comment"},
	{"series.csv", "time,latency\n1,10\n2,12\n3,12\n4,10\n", "does not name two routers"},
	{"counts.csv", "router,endpoints\n0,4\n1,4\n2,4\n", "does not name two routers"},
	{"ranges.csv", "from,to\nleaf[1-4],core\n", "a range of names"},
	{"ids.csv", "from,to,cables\na,b,C17\n", "add columns=from/to/-"},
	{"unsure.csv", "Von,Nach\na,b\nb,c\nc,a\n", "add columns=von/nach"},
	{"cross.csv", ",spine1,spine2\nleaf1,2,2\nleaf2,2,1\nleaf3,2,2\n", "add format=matrix,entries=links"},
	{"uplinks.csv", "Leaf,Spine A,Spine B\nleaf1,spine1,spine2\nleaf2,spine1,spine2\n", "could each be a link's end"},
	{"inventory.csv", "Rack,Switch,Uplink 1\nr1,leaf1,x\nr1,leaf2,x\nr2,leaf3,x\nr2,leaf4,x\n", "does not name two routers"},
	{"loops.csv", "2,2\n3,3\n", "every row joins a router to itself"},
	{"counted.txt", "4 5\n1 2\n2 3\n3 4\n4 1\n1 3\n", "may count the 4 routers and 5 links"},
	{"ports2.csv", "leaf1,49,spine1,1\nleaf2,49,spine1,2\n", `columns=1/3 for "leaf1" to "spine1"`},
	{"labelled.csv", "C1,leaf1,spine1\nC2,leaf1,spine2\nC3,leaf2,spine1\n", `columns=2/3 for "leaf1" to "spine1"`},
	{"indexed.txt", "1 0 1\n2 1 2\n3 2 3\n4 3 0\n5 0 2\n", "columns=2/3"},
	{"places.csv", "a,1,2\nb,3,4\nc,3,2\n", "no header says"},
	{"radix.csv", "switch,ports\nleaf1,64\nleaf2,64\nspine1,64\n", "does not name two routers"},
	{"ring.txt", "0 1 4\n1 0 2\n2 1 3\n3 2 4\n4 3 0\n", "a router and its neighbours"},
	{"slashes.csv", "from,to\na/1,b/1\nb/2,c/1\nc/2,a/2\n", "no list of links"},
	{"prose.txt", "This is a note about the fabric.\nIt has four switches and no more.\nWe bought them in May, at a price.\n", "no list of links"},
	{"pairs.txt", "name=a peer=b\nname=b peer=c\n", "expected two routers' names"},
	{"golf.edges", "2 2 3\n0 2\n1 3\n2 3\n", "Graph Golf"},
	{"inet.txt", "3 2\n0 50 60\n1 70 80\n2 10 20\n0 1 5\n1 2 5\n", "Inet"},
	{"multiline.txt", "0 2\n1 {}\n2 {}\n1 0\n2 0\n", "NetworkX's multi-line"},
	{"lab.yml", "name: lab\ntopology:\n  nodes:\n", "YAML"},
	{"net.graph", "NODES 2\nlabel x y\na 0 0\n", "REPETITA"},
	{"net.xml", "<?xml version=\"1.0\"?>\n<gexf>\n</gexf>", "GEXF"},
	{"snap.txt", "# Nodes: 2 Edges: 2\n0 1\n1 2\n", "promises 2 routers and 2 links, but there are 3 and 2"},
	{"cutmatrix.csv", "0,1,0,1,0\n1,0,1,0,0\n0,1,0,1,1\n", "not a square one"},
	{"heavy.csv", "0,2,1\n2,0,1\n1,1,0\n", "entries=links or entries=weights"},

	{"long.txt", hpcc + "4 3 100Gbps 1us 0\n", "line 7: line 1 promises 4 links, but there are more"},
	{"switches.txt", strings.Replace(hpcc, "3 4\n", "3\n", 1), "line 3: line 1 promises 2 switches, but 1 are listed"},
	{"long.mtx", "%%MatrixMarket matrix coordinate pattern symmetric\n3 3 1\n2 1\n3 1\n", "line 4: line 2 promises 1 entries"},
	{"oblong.mtx", "%%MatrixMarket matrix coordinate pattern general\n3 4 0\n", "line 2: expected a square matrix"},
	{"absent.conf", "SwitchName=top Switches=s[0-1]\nSwitchName=s0 Nodes=a\n", `line 1: a link names switch "s1"`},
	{"vast.conf", "SwitchName=s Nodes=a[0-999999999]\n", "the limit is"},
	{"halfports.txt", ports[:strings.Index(ports, "\nCA")], `line 1: "H-00c1" has no record`},
	{"group.graphml", `<graphml><graph><node id="r"><graph/></node><node id="a"/><edge source="a" target="r"/></graph></graphml>`, `ends at the group "r"`},
}

var optionCases = []struct {
	text    string
	options Options
	want    string
}{
	{"leaf1 Spine\nleaf2 Spine\ntor7 Spine\n", Options{PerRouter: 2, On: "LEAF[!2],to?7"}, "[2 0 0 2]"},
	{"n1 n2\nn2 n12\nn12 n13\nn13 n20\n", Options{On: "n[02-12,20]"}, "[0 1 1 0 1]"},
	{"n1 n2\n", Options{On: "n[12]"}, "expected names with"},
	{",s1,s2\nl1,2,\nl2,1,1\n", Options{Format: "matrix", Entries: LinkEntries}, "l1-s1 l1-s1 l2-s1 l2-s2 [1 1 1 1]"},
	{"leaf1 spine1\n", Options{On: "tor*"}, "on=tor* matches no router"},
	{hpcc, Options{On: "3"}, "on= is for files that name no endpoints"},
	{"x,y,z,n\na,1,b,2\n", Options{Columns: "x/z/n"}, "a-b a-b [1 1]"},
	{"a,1,b,2\nb,2,c,1\n", Options{Columns: "1/3"}, "a-b b-c [1 1 1]"},
	{"0 2 0\n2 0 1\n0 1 0\n", Options{Entries: LinkEntries}, "0-1 0-1 1-2 [1 1 1]"},
	{"0 2 0\n2 0 1\n0 1 0\n", Options{Entries: WeightEntries}, "0-1 1-2 [1 1 1]"},
	{"digraph { a -> b -> a }", Options{OneWay: true}, "a>b b>a [1 1]"},
	{"digraph { a -> b -> c }", Options{TwoWay: true}, "a-b b-c [1 1 1]"},
}

func TestPortsKeepTheirAddresses(t *testing.T) {
	n, _, err := Read("ports.txt", ports, Options{})
	if err != nil {
		t.Fatal(err)
	}
	first := n.Graph.Fabric.Switches[0]
	if adapter := first.Ports[0].Adapter; first.GUID != 0xa1 || first.LID != 1 || adapter.GUID != 0xc1 || adapter.LID != 11 || adapter.Name != "host1 HCA-1" {
		t.Errorf("got %+v", first)
	}
}
