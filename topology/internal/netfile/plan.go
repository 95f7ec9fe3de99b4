package netfile

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"toposweep/internal/input"
)

// plan holds what the other columns of a cable plan say of its rows.
type plan struct {
	// unused rows are ports without a cable, and service rows cables for power or a console. Neither is a link.
	unused, service passedOver
	// pending rows are links that are not in use, and ranged rows have ports such as 1-4.
	pending, ranged passedOver
	// directedRows counts those that Gephi's Type column calls directed.
	directedRows int
	// shortNames gives leaf1 for leaf1.example.com, where the file has both.
	shortNames map[string]string
}

var (
	serviceCable = regexp.MustCompile(`(?i)^(dcim\.)?(power|console) ?(port|outlet|feed|server ?port)?$`)
	portRange    = regexp.MustCompile(`(^|/)\d+-\d+$`)
)

// isNoLink looks at a row under a header, whose ends are a and b.
func (r *edgeReader) isNoLink(row input.Row, a, b string) bool {
	if r.ports[0] >= 0 && !isMissing(a) && isMissing(b) && !isMissing(row.Cell(r.ports[0])) && isMissing(row.Cell(r.ports[1])) {
		r.unused.add(row.Line, row.Text)
		return true
	}
	for _, place := range r.kinds {
		switch cell := strings.ToLower(row.Cell(place)); {
		case serviceCable.MatchString(cell):
			r.service.add(row.Line, row.Text)
			return true
		case cell == "planned" || cell == "decommissioning":
			r.pending.add(row.Line, row.Text)
		case cell == "directed":
			r.directedRows++
		}
	}
	if port := row.Cell(r.ports[0]); !r.Has(countColumn) && strings.Contains(port, "-") && portRange.MatchString(port) {
		r.ranged.add(row.Line, row.Text)
	}
	return false
}

// kindHeading matches the key of a column that says what kind of cable a row is.
var kindHeading = regexp.MustCompile(`(type|status)[ab]?$`)

func (r *edgeReader) warnOfPlan() {
	r.unused.warn(r.draft, "ports without a cable")
	r.service.warn(r.draft, "power or console cables, and are left out")
	r.pending.warn(r.draft, "cables that are not in use, and count as links")
	r.ranged.warn(r.draft, "for a range of ports, but count as one link each; add a column headed cables")
	if r.Header.Line == 0 || r.isChosen {
		return
	}
	var ignored []string
	cure, columns := "", r.columns()
	for place, cell := range r.Header.Cells {
		if cell == "" || slices.Contains([]int{r.from, r.to, r.Places[countColumn], r.ports[0], r.ports[1], r.rate}, place) {
			continue
		}
		ignored = append(ignored, cell)
		mayCount := place < len(columns) && len(columns[place].cells) > 0 && every(columns[place].cells, isSmallCount)
		if mayCount && cure == "" && !r.Has(countColumn) {
			cure = fmt.Sprintf("; if %q counts the cables, add %s", cell, input.ColumnsOption(r.Header, r.from, r.to, place))
		}
	}
	if len(ignored) > 0 {
		r.warn("these columns are ignored: %.200s%s", strings.Join(ignored, ", "), cure)
	}
}

func isSmallCount(cell string) bool {
	const maxCables = 64
	count, ok := input.Whole(cell)
	return ok && count >= 1 && count <= maxCables
}

var qualifiedName = regexp.MustCompile(`^[A-Za-z][\w-]*\.[\w.-]*[A-Za-z]$`)

// findShortNames is for LLDP, which gives a switch's own name short and its neighbours' with their domain.
func (r *edgeReader) findShortNames() {
	const maxNames = 1 << 17
	isShort := func(cell string) bool { return !strings.Contains(cell, ".") }
	hasBoth := func(row input.Row) bool {
		a, b, _ := r.namesIn(row)
		return isShort(a) && qualifiedName.MatchString(b) || isShort(b) && qualifiedName.MatchString(a)
	}
	if !slices.ContainsFunc(r.sample, hasBoth) {
		return
	}
	spellings := map[string][]string{}
	_ = r.EachWhole(func(row input.Row) error { // the reading proper reports any error
		for _, name := range [2]string{row.Cell(r.from), row.Cell(r.to)} {
			short, _, _ := strings.Cut(name, ".")
			if known := spellings[short]; len(known) < 3 && len(spellings) < maxNames && !slices.Contains(known, name) {
				spellings[short] = append(known, name)
			}
		}
		return nil
	})
	r.shortNames = map[string]string{}
	example := ""
	for short, names := range spellings {
		long := slices.Max(names)
		if len(names) == 2 && slices.Contains(names, short) && qualifiedName.MatchString(long) {
			r.shortNames[long], example = short, max(example, long)
		}
	}
	if example != "" {
		r.warn("%d name(s) with a domain, such as %.60q, are taken to be the routers of the same short name", len(r.shortNames), example)
	}
}
