package input

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
)

var flows = Table{Columns: []Column{
	{Name: "source", Headings: []string{"src", "from"}},
	{Name: "destination", Headings: []string{"dst", "to"}},
	{Name: "amount", Headings: []string{"bytes", "packets", "data_rate"}, Optional: true},
}}

func visitRows(table Table, text, columns string, visit func(Row) error) error {
	layout, err := table.Open(text, columns)
	if err != nil {
		return err
	}
	return layout.Each(visit)
}

// rowsOf lists each row's line and cells, or gives the error.
func rowsOf(table Table, text, columns string) string {
	var rows []string
	err := visitRows(table, text, columns, func(row Row) error {
		rows = append(rows, fmt.Sprint(row.Line, ":", strings.Join(row.Cells, "|")))
		return nil
	})
	if err != nil {
		return err.Error()
	}
	return strings.Join(rows, " ")
}

var tables = []struct{ text, columns, want string }{
	{"0,1,5\n2,3\n", "", "1:0|1|5 2:2|3|"},
	{"% flows\r0 1 5\r", "", "2:0|1|5"},
	{"Our flows;;\r\n;;\r\n\"Data Rate (Gb/s)\";TO;From\r\n1,5;b;a\r\n", "", "4:a|b|1,5"},
	{"flow_id,src_rack,src,dst,bytes\n7,8,0,1,5\n", "", "2:0|1|5"},
	{"src,dst,packets,amount\n0,1,9,5\n", "", "2:0|1|5"},
	{"# dst,src\n1,0\n", "", "2:0|1|"},
	{"src,dst\n0,1\n\ufeffsrc,dst\n2,3\n", "", "2:0|1| 4:2|3|"},
	{"\"src\" \"dst\"\n\"1\" 5 6\n\"2\" 7 8\n", "", "2:5|6| 3:7|8|"},
	{"from,to\nto,c\n", "", "1:from|to| 2:to|c|"},
	{"a,+x b,+y 1\nb,+y c,+z 1\n", "", "1:a,+x|b,+y|1 2:b,+y|c,+z|1"},
	{"New York,Los Angeles\nLos Angeles,San Jose\n", "", "1:New York|Los Angeles| 2:Los Angeles|San Jose|"},
	{"MF0;a:X/U1,MF0;b:X/U1,5\n", "", "1:MF0;a:X/U1|MF0;b:X/U1|5"},
	{"\"p;a\",\"p;b\",5\n", "", "1:p;a|p;b|5"},
	{"from,to\np;a,p;b\np;b,p;c\n", "", "2:p;a|p;b| 3:p;b|p;c|"},
	{"\"MF0;a\";\"MF0;b\";1,5\n", "", "1:MF0;a|MF0;b|1,5"},
	{"Von,Nach,Menge\n0,1,5\n", "nach/von/3", "2:1|0|5"},
	{"src,dst,bytes\n0,1,5\n", "2/1/-", "2:1|0|"},
	{"9,0,1,7\n", "2,3", "1:0|1|"},

	{"src,dst,bytes,packets\n0,1,5,6\n", "", `line 1: "bytes" and "packets" could each be the column "amount"; after the file's name and a comma, choose with columns=src/dst/bytes or columns=src/dst/packets`},
	{"0,1,5\n0,1,5,5\n", "", `line 2: expected at most 3 cells, got 4 in "0,1,5,5"`},
	{"0,1\n#REF!,1\n", "", "line 2: expected a value, got the spreadsheet's error #REF!"},
	{"0,1\n2,3\n\"4,5\n", "", `line 3: a quote is not closed in "\"4,5"`},
	{"a,b\n0,1\n", "a/c", `columns= names "a", but no header has all of its headings; the first row is "a,b"`},
	{"0,1\n", "1/1", "columns=1/1: expected different headings, or numbers from 1, for source/destination/amount"},
}

func TestTables(t *testing.T) {
	for _, c := range tables {
		if got := rowsOf(flows, c.text, c.columns); got != c.want {
			t.Errorf("%q:\n got %s\nwant %s", c.text, got, c.want)
		}
	}
}

func TestTheCureOfAnAmbiguityWorks(t *testing.T) {
	const text = "From,from,To,Data rate (Gb/s),bytes\n0,1,2,3,4\n"
	cure := regexp.MustCompile(`columns=(\S+)$`)
	got := rowsOf(flows, text, "")
	for range 2 {
		got = rowsOf(flows, text, cure.FindStringSubmatch(got)[1])
	}
	if got != "2:1|2|4" {
		t.Errorf("got %s", got)
	}
}

func TestStrictTables(t *testing.T) {
	routes := Table{Strict: true, Columns: []Column{
		{Name: "router"}, {Name: "destination"}, {Name: "next"}, {Name: "in_vc", Optional: true, OnlyHeaded: true},
	}}
	for text, want := range map[string]string{
		",router,destination,next,In VC\n0,1,2,3,4\n": "2:1|2|3|4",
		"router,destination,next,colour\n1,2,3,red\n": `line 1: unknown column "colour"`,
		"router,destination,port\n1,2,3\n":            "has no column for next",
		"1,2,3,4\n":                                   "expected at most 3 cells",
	} {
		if got := rowsOf(routes, text, ""); !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestRowsOfOneName(t *testing.T) {
	dead := Table{BlanksInNames: true, Columns: []Column{{Name: "router"}, {Name: "peer", Optional: true}}}
	if got := rowsOf(dead, "MF0;a:X/U1\n\"p;b\"\n", ""); got != "1:MF0;a:X/U1| 2:p;b|" {
		t.Errorf("got %s", got)
	}
	if got := rowsOf(dead, "leaf 1\nleaf 2;spine 1\nleaf 3\n", ""); got != "1:leaf 1| 2:leaf 2|spine 1 3:leaf 3|" {
		t.Errorf("got %s", got)
	}
}

func TestLabels(t *testing.T) {
	for cells, want := range map[string]string{
		"1 2.0": "[0 1]",
		"0 2":   "[0 2]",
		"hub 1": "[2 0]",
		"hub 0": `line 2: the network has no router called "0"`,
		"0 5":   `line 2: expected a router from 0 to 4, got "5"`,
		"twin":  `line 1: several routers are called "twin"`,
	} {
		var labels Labels
		for i, cell := range strings.Fields(cells) {
			labels.ID(cell, i+1)
		}
		if got := fmt.Sprint(labels.Routers([]string{"1", "2", "hub", "twin", "twin"}, 5)); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", cells, got, want)
		}
	}
}

func FuzzTable(f *testing.F) {
	for _, c := range tables {
		f.Add(c.text, c.columns)
	}
	f.Fuzz(func(t *testing.T, text, columns string) {
		last := 0
		err := visitRows(flows, text, columns, func(row Row) error {
			if row.Line <= last || len(row.Cells) != len(flows.Columns) {
				t.Errorf("after line %d came %+v", last, row)
			}
			last = row.Line
			return nil
		})
		if err != nil && !IsInvalid(err) {
			t.Errorf("not an input error: %v", err)
		}
	})
}
