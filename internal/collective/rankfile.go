package collective

import (
	"regexp"
	"slices"
	"strings"

	"toposweep/internal/graph"
	"toposweep/internal/input"
	"toposweep/internal/work"
)

// rankFile is a user's placement: the endpoint of each rank on a line of its own, by number or by name.
type rankFile struct {
	path, digest string
	entries      []rankEntry
}

type rankEntry struct {
	line     int
	endpoint string
}

// headings are what a spreadsheet may have above the endpoints.
var headings = []string{"endpoint", "endpoints", "host", "hosts", "hostname", "node", "nodes", "gpu"}

// comment needs a blank after its sign, so that a spreadsheet's #REF! is not dropped, and the later ranks shifted.
var comment = regexp.MustCompile(`#(\s.*)?$`)

func readRankFile(dir, path string) (*rankFile, error) {
	text, digest, err := input.ReadData(dir, path)
	if err != nil {
		return nil, err
	}
	file := &rankFile{path: path, digest: digest}
	for number, line := range input.Lines(input.PlainLineEnds(text)) {
		line = comment.ReplaceAllString(input.VisibleName(line), "")
		cell := strings.TrimSpace(strings.Trim(strings.TrimRight(strings.TrimSpace(line), ",;"), `"`))
		isHeading := len(file.entries) == 0 && slices.Contains(headings, strings.ToLower(cell))
		if strings.ContainsAny(cell, ",;\t") {
			return nil, input.Errorf("%s:%d: expected one endpoint on each line, for rank 0 first, got %.60q", path, number, cell)
		}
		if cell != "" && !isHeading {
			file.entries = append(file.entries, rankEntry{number, input.PlainName(cell)})
		}
	}
	if len(file.entries) == 0 {
		return nil, input.Errorf("%s lists no endpoint; expected one on each line, for rank 0 first", path)
	}
	return file, nil
}

// on finds the endpoints of the first so many ranks. Where the first line is a name, all are. Several
// endpoints may share a name, as the ports of a host do, and each mention then takes the next of them.
func (file *rankFile) on(g *graph.Graph, ranks int) ([]int32, error) {
	if ranks > len(file.entries) {
		return nil, input.Errorf("%w", work.Decline("%s places %d ranks, and the job has %d", file.path, len(file.entries), ranks))
	}
	named := map[string][]int32{}
	if g.Naming != nil {
		for e, name := range g.Naming.Endpoints {
			named[name] = append(named[name], int32(e))
		}
	}
	byName := !slices.ContainsFunc(file.entries, func(entry rankEntry) bool { return named[entry.endpoint] == nil })
	if _, isNumber := input.Whole(file.entries[0].endpoint); !isNumber {
		byName = true
	}
	// survivors renumbers the endpoints as they were built, which is how names go, and some networks' numbers.
	var survivors []int32
	limit := g.Endpoints()
	if g.Mask != nil && (byName || g.Mask.KeepsNumbers) {
		survivors = g.Mask.SurvivingEndpoints()
		limit = len(survivors)
	}

	endpoints, taken := make([]int32, ranks), make([]bool, g.Endpoints())
	for rank, entry := range file.entries[:ranks] {
		refuse := func(format string, args ...any) error {
			return input.Errorf("%s:%d: %w", file.path, entry.line, work.Decline(format, args...))
		}
		e, isNumber := input.Whole(entry.endpoint)
		switch left, known := named[entry.endpoint]; {
		case byName && len(left) > 0:
			e, named[entry.endpoint] = int(left[0]), left[1:]
		case byName && known:
			return nil, refuse("%s has no endpoint left for another rank", entry.endpoint)
		case byName:
			return nil, refuse("no endpoint is called %.60q; expected one endpoint's name or number on each line", entry.endpoint)
		case !isNumber || e < 0 || e >= limit:
			return nil, refuse("expected one endpoint from 0 to %d, got %.60q", limit-1, entry.endpoint)
		}
		if survivors != nil {
			e = int(survivors[e])
		}
		if e == graph.Dead {
			return nil, refuse("endpoint %s is dead", entry.endpoint)
		}
		if taken[e] {
			return nil, refuse("endpoint %s has a rank already", entry.endpoint)
		}
		endpoints[rank], taken[e] = int32(e), true
	}
	return endpoints, nil
}
