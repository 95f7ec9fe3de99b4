package netfile

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// headBytes is how much of a file a signature is looked for in.
const headBytes = 1 << 13

func headOf(text string) string { return text[:min(len(text), headBytes)] }

// afterPreamble passes over the comments at the top, and over what ibnetdiscover prints while it searches.
func afterPreamble(text string) string {
	for line := range strings.Lines(text) {
		trimmed := strings.TrimSpace(line)
		isComment := trimmed == "" || trimmed[0] == '#' || trimmed[0] == '%' || strings.HasPrefix(trimmed, "//")
		if !isComment && !strings.HasPrefix(trimmed, "DR path ") && !ibComplaint.MatchString(trimmed) {
			break
		}
		text = text[len(line):]
	}
	return text
}

// headMatches makes a signature of a pattern, which is looked for at the top and after the preamble.
func headMatches(pattern string) func(text string) bool {
	compiled := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
	return func(text string) bool {
		if compiled().MatchString(headOf(text)) {
			return true
		}
		body := afterPreamble(text)
		return len(body) < len(text) && compiled().MatchString(headOf(body))
	}
}

// guessFormat trusts the content before the name, because files are saved under any name.
func guessFormat(path, text string) string {
	usual := byExtension(path)
	isUsual := func(f *format) bool { return f.name == usual }
	isSigned := func(f *format) bool { return f.signature != nil && f.signature(text) }
	if at := slices.IndexFunc(formats, isUsual); at >= 0 && isSigned(formats[at]) {
		return usual
	}
	isList := usual == "" || usual == edgesFormat.name
	for _, f := range formats {
		// The first lines of an adjacency list can have a matrix's shape.
		if (isList || f != &matrixFormat) && isSigned(f) {
			return f.name
		}
	}
	isVague := usual == "" || isList && strings.EqualFold(filepath.Ext(path), ".txt")
	if !isVague {
		return usual
	}
	// An edge list all but never passes the checks of an adjacency list.
	for _, f := range []*format{&metisFormat, &adjFormat} {
		d := newDraft(text, Options{})
		if f.read(d, text) == nil && len(d.links) > 0 {
			return f.name
		}
	}
	return edgesFormat.name
}

// foreignFormats are known but not read. Many of them have lines that would pass for links.
var foreignFormats = []struct {
	name      string
	signature func(text string) bool
}{
	{"the output of iblinkinfo (save that of ibnetdiscover instead)", headMatches(`\d+\[[ \d]*\] ==\(`)},
	{"ibdiagnet's list of links (save the output of ibnetdiscover instead)", headMatches(`(?m)^(\{ (SW|CA)(-SM)? Ports:|START_NODES$)`)},
	{"a list from ibswitches or ibhosts (save the output of ibnetdiscover instead)", headMatches(`(?m)^(Switch|Ca)\s*: 0x\w+ ports `)},
	{"OpenSM's forwarding tables", headMatches(`(?m)^Unicast lids `)},
	{"Slurm's topology of blocks", headMatches(`(?im)^\s*BlockName=`)},
	{"a netbench topology", headMatches(`(?m)^(\|V\|\s*=|START PARAMS$)`)},
	{"NetworkX's multi-line adjacency list", headMatches(`(?m)^\S+ \d+\n\S+ \{.*\}$`)},
	{"NetworkX's adjacency list", headMatches(`\A#.*\n# GMT \w`)},
	{"Pajek", headMatches(`(?im)^\*vertices\s`)},
	{"DIMACS", headMatches(`(?m)^p [a-z]+ +\d+ +\d+`)},
	{"BRITE", headMatches(`(?m)^Topology: \( *\d+ Nodes`)},
	{"a Rocketfuel map", headMatches(`(?m)^-?\d+ @\S+.* -> `)},
	{"REPETITA", headMatches(`(?m)^NODES \d+\nlabel `)},
	{"SNDlib", headMatches(`\A\?SNDlib`)},
	{"TSPLIB", headMatches(`(?m)^(NODE_COORD|EDGE_WEIGHT|EDGE_DATA)_SECTION`)},
	{"LEDA", headMatches(`(?m)^LEDA\.GRAPH`)},
	{"UCINET's DL", headMatches(`(?i)\Adl\s+n\s*=`)},
	{"Tulip", headMatches(`\A\(tlp `)},
	{"Gephi's GDF", headMatches(`(?i)\Anodedef>`)},
	{"the Trivial Graph Format", headMatches(`\A(\d+ +[^\d\s].*\n)+#\n\d+ +\d+`)},
	{"Mermaid", headMatches(`(?m)^\s*(flowchart|graph) +(TD|TB|BT|LR|RL);?\s*$`)},
	{"GEXF", headMatches(`<gexf[\s>]`)},
	{"a draw.io drawing", headMatches(`<(mxfile|mxGraphModel)[\s>]`)},
	{"a SimGrid platform", headMatches(`<platform version=`)},
	{"JSON", headMatches(`\A\s*(\{\s*"|\[\s*[\[{"])`)},
	{"YAML", headMatches(`\A(---\n|[A-Za-z][\w-]*:( .*)?\n+( *- +\S|\s*[\w-]+:\s))`)},
	{"a file of settings", headMatches(`\A(\[[\w.]+\]\n+)?[\w.]+ += +\S`)},
}

// foreignFormat names a text's format, if it is one of those.
func foreignFormat(text string) string {
	for _, f := range foreignFormats {
		if f.signature(text) {
			return f.name
		}
	}
	return ""
}
