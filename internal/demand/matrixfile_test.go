package demand

import (
	"fmt"
	"strings"
	"testing"

	"toposweep/internal/graph"
	"toposweep/internal/input"
)

// line returns a line of routers with so many endpoints each. With names, it is as if read from a file.
func line(routers, endpoints []string, counts ...int) *graph.Graph {
	g := graph.New(len(counts), graph.Traits{}, func(link func(a, b int32)) {
		for r := range int32(len(counts) - 1) {
			link(r, r+1)
		}
	}).Attach(func(r int32) int { return counts[r] })
	if routers != nil {
		g.Names, g.Naming = routers, &graph.Naming{Routers: routers, SendAt: g.SendAt, ReceiveAt: g.ReceiveAt, Endpoints: endpoints}
	}
	return g
}

// flowsOn lists the flows between endpoints and then the warnings, or gives the error.
func flowsOn(g *graph.Graph, text, columns string) string {
	file, err := readMatrix(text, columns)
	if err != nil {
		return err.Error()
	}
	m, err := file.on(g)
	if err != nil {
		return err.Error()
	}
	var words []string
	m.each(func(source, destination int32, amount float64) {
		words = append(words, fmt.Sprintf("%d>%d:%g", source, destination, amount))
	})
	r, _ := file.readingFor(g.Naming, g.Endpoints())
	return strings.Join(words, " ") + "." + strings.Join(append(file.warnings, r.warnings...), "")
}

const twoFlows = "0>3:1 1>2:0.5."

var trafficFiles = map[string]string{
	"0,3,2\n1,2,1\n": twoFlows,
	"flow_id,src_rack,Src Node,dst_node,Rate (Gb/s)\n7,9,0,3,2\n8,9,1,2,1\n": twoFlows,
	"flow;from;to;total_bytes\n1;0;3;3,0\n2;1;2;1,5\n":                       twoFlows,
	"0,0,0,2\n0,0,1,0\n0,0,0,0\n0,0,0,0\n":                                   twoFlows,
	"0,1,3,100\n2,3,3,200\n1,0,3,100\n3,2,3,50\n":                            `line 1: "0,1,3,100" is no header`,
	",3,2,1,0\n0,2\n1,,1\n2,0\n3,0\n":                                        twoFlows,
	"% Noxim\n0 3 0.2\n1 2 0.1\n":                                            twoFlows,
	"0 3 0.2 0.2 0 50 100\n1 2 0.1\n":                                        twoFlows + "it is read as Noxim's table, by its injection rates; its bursts and times are ignored",
	"0 3\n1 2\n":                                                             "0>3:1 1>2:1.",
	"0,3,1\n1,3,1\n2,3,1\n":                                                  "0>3:1 1>3:1 2>3:1.",
	"0,1,2\n0,1,1\n0,0,1\n0,0,0\n":                                           "0>1:0.5 0>2:0.5 1>2:0.5.",
	"0,1,2\n1,2,2\n2,0,2\n3,1,1\n":                                           "0>1:1 1>2:1 2>0:1 3>1:0.5.",
	"0,0.5\n1,0\n":                                                           "0>1:0.5 1>0:1.its 2 rows are taken as the first of the 4 endpoints",

	"dst\\src,0,1,2,3\n0,0\n1,0\n2,0,1\n3,2\n":    twoFlows,
	"i,j,value\n0,1,2\n":                          `line 1: "i,j,value" has no amount`,
	"src,dst,rate,unit\n0,1,2,Gbps\n1,2,5,Mbps\n": `line 3: the unit is "Mbps" here`,
	"0,1,1\n1,0,1\n1,1,0\n":                       "three rows of three numbers may be",
	"0,0,3,9\n1,1,3,9\n2,2,3,9\n3,0,1,9\n":        "line 1: \"0,0,3,9\" is no header",
	"src,dst,bytes,packets\n0,1,2,3\n":            "line 1: \"bytes\" and \"packets\" could each be",
	"flow_id,src,dst,start_time\n0,0,1,1.5\n":     "line 1: the header \"flow_id,src,dst,start_time\" has no column for amount",
	"0,1,1\n0,4,1\n":                              "line 2 names endpoint 4, but the endpoints are 0 to 3",
}

func TestTrafficFiles(t *testing.T) {
	for text, want := range trafficFiles {
		got := flowsOn(line(nil, nil, 1, 1, 1, 1), text, "")
		if hasFlows := strings.Contains(want, ">"); !strings.HasPrefix(got, want) || hasFlows && got != want {
			t.Errorf("%q:\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestTrafficByName(t *testing.T) {
	tiers := line([]string{"leaf1", "spine", "leaf2"}, []string{"h1", "h2", "h3"}, 2, 0, 1)
	fromOne := line([]string{"1", "2", "3"}, nil, 1, 1, 1)
	damage := graph.NewDamage(fromOne)
	damage.KillRouter(0)
	for _, c := range []struct {
		g          *graph.Graph
		text, want string
	}{
		{tiers, "leaf2,leaf1,8\nh1,h2,2\n", "0>1:0.25 2>0:0.5 2>1:0.5."},
		{tiers, ",leaf1,leaf2\nleaf1,0,4\nleaf2,1,0\n", "0>2:1 1>2:1 2>0:0.25 2>1:0.25."},
		{tiers, ",h2,h3\nh1,1,3\n", "0>1:0.25 0>2:0.75."},
		{tiers, "0,2,1\n", "0>2:1."},
		{tiers, "leaf1,spine,1\n", `line 1: router "spine" has no endpoint`},
		{tiers, "leaf1,h1,1\nleaf1,leaf3,1\n", `line 2: the network has no router or endpoint called "leaf3"`},
		{fromOne, "1,2,1\n", "0>1:1.its numbers are read as the names"},
		{fromOne, "source_endpoint,destination_endpoint,amount\n1,2,1\n", "1>2:1."},
		{fromOne, "0,2,1\n", "0>2:1."},
		{damage.Apply(), "1,3,5\n2,3,1\n", "0>1:1."},
		{line([]string{"0", "1"}, nil, 2, 2), "0,1,1\n", "0>1:1.its numbers are read as endpoints' numbers"},
		{line(nil, nil, 1, 2), "src_router,dst_router,bytes\n0,1,1\n", "0>1:0.5 0>2:0.5."},
	} {
		if got := flowsOn(c.g, c.text, ""); !strings.HasPrefix(got, c.want) || strings.HasSuffix(c.want, ".") && got != c.want {
			t.Errorf("%q:\n got %s\nwant %s", c.text, got, c.want)
		}
	}
}

func FuzzTrafficFile(f *testing.F) {
	for text := range trafficFiles {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		file, err := readMatrix(text, "")
		if err != nil {
			return
		}
		m, err := file.on(line([]string{"1", "2", "a"}, nil, 2, 1, 1))
		if err != nil {
			if !input.IsInvalid(err) {
				t.Errorf("not an input error: %v", err)
			}
			return
		}
		m.each(func(source, destination int32, amount float64) {
			if max(source, destination) > 3 || !(amount >= 0 && amount <= 1) {
				t.Errorf("%d sends %g to %d", source, amount, destination)
			}
		})
	})
}
