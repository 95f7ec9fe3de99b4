package netfile

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"toposweep/internal/graph"
)

// draft is a network as far as it has been read, by the routers' provisional ids.
type draft struct {
	names
	links  [][2]int32
	oneWay bool
	// labels replace names once the routers are numbered.
	labels map[int32]string
	attachments
	dynamic string
	fabric  *graph.Fabric

	loops, firstLoopLine int
	// rates has some values of each link attribute that is a rate, and nil for any other.
	rates    map[string][]string
	warnings []string
}

func newDraft(text string) *draft {
	return &draft{
		names:       names{bound: min(2*graph.MaxRouters, 1024+len(text)), wordIDs: map[string]int32{}},
		attachments: attachments{counts: map[int32]int32{}, everywhere: unnamed},
		labels:      map[int32]string{},
		rates:       map[string][]string{},
	}
}

func (d *draft) warn(format string, args ...any) {
	d.warnings = append(d.warnings, fmt.Sprintf(format, args...))
}

// link adds a link, unless it is a self-loop.
func (d *draft) link(line int, a, b int32) {
	if a != b {
		d.links = append(d.links, [2]int32{a, b})
		return
	}
	d.loops++
	d.firstLoopLine = cmp.Or(d.firstLoopLine, line)
}

// mixDirections settles a file whose links each have a direction of their own.
// twoWay indexes the links that have none. Beside one-way links, each becomes two.
func (d *draft) mixDirections(twoWay []int32) {
	if len(d.links) > 0 {
		d.oneWay = len(twoWay) < len(d.links)
	}
	if !d.oneWay || len(twoWay) == 0 {
		return
	}
	d.warn("some links are one-way, so each of the %d two-way links counts as two one-way links", len(twoWay))
	for _, i := range twoWay {
		d.links = append(d.links, [2]int32{d.links[i][1], d.links[i][0]})
	}
}

// isRateName matches the attributes and columns that hold a link's rate.
var isRateName = regexp.MustCompile(`(?i)^(link[ _]?)?(rate|speed|speedraw|bandwidth|bw|capacity|gbps)([^a-z]|$)`).MatchString

// mostRatesShown bounds the examples in a warning.
const mostRatesShown = 6

// linkAttribute takes in a link's attribute if it is a rate.
func (d *draft) linkAttribute(key, value string) {
	values, known := d.rates[key]
	if !known {
		if isRateName(key) {
			values = []string{}
		}
		d.rates[key] = values
	}
	if values != nil && value != "" && len(values) < mostRatesShown && !slices.Contains(values, value) {
		d.rates[key] = append(values, value)
	}
}

func (d *draft) load(f *format, text string, options Options) (Network, error) {
	if at := strings.IndexByte(text, 0); at >= 0 {
		return Network{}, errorAt(lineAt(text, at), "expected text, got a zero byte; unpack an archive, and save a workbook as CSV in UTF-8")
	}
	if options.OneWay && f != &edgesFormat {
		return Network{}, fmt.Errorf("directed=true is for edge lists; %s says itself which way its links go", f.name)
	}
	d.oneWay = options.OneWay
	if err := f.read(d, text); err != nil {
		return Network{}, err
	}
	if err := d.checkSize(0, 0); err != nil {
		return Network{}, err
	}
	if d.count == 0 {
		return Network{}, fmt.Errorf("the file is empty: it names no router (read as %s)", f.name)
	}
	routerNames, place := d.sorted()
	for i, link := range d.links {
		d.links[i] = [2]int32{place(link[0]), place(link[1])}
	}
	g := graph.New(d.count, graph.Traits{OneWay: d.oneWay, Fabric: d.fabric}, graph.Links(d.links))
	if err := d.attach(g, place, options.PerRouter); err != nil {
		return Network{}, err
	}
	if g.Endpoints() == 0 {
		return Network{}, errors.New("no router has an endpoint")
	}
	d.warnOfLosses(routerNames)
	for id, label := range d.labels {
		routerNames[place(id)] = label
	}
	g.Names = routerNames
	return Network{g, strings.Clone(d.dynamic)}, nil
}

// checkSize refuses a network that so many more routers and links take past the limits.
func (d *draft) checkSize(routers, links int) error {
	if routers += d.count; routers > graph.MaxRouters {
		return fmt.Errorf("it has %d routers; the limit is %d", routers, graph.MaxRouters)
	}
	channels := len(d.links) + links
	if !d.oneWay {
		channels *= 2
	}
	if channels > graph.MaxChannels {
		return fmt.Errorf("it has %d channels; the limit is %d", channels, graph.MaxChannels)
	}
	return nil
}

func (d *draft) warnOfLosses(sortedNames []string) {
	if d.loops > 0 {
		d.warn("dropped %d self-loop(s), the first on line %d", d.loops, d.firstLoopLine)
	}
	for _, key := range slices.Sorted(maps.Keys(d.rates)) {
		if rates := d.rates[key]; len(rates) > 1 {
			slices.SortStableFunc(rates, compareNatural)
			d.warn("its links have different rates (%.80s), but all are taken as equal", strings.Join(rates, ", "))
			break
		}
	}
	for i := 1; i < len(sortedNames) && len(d.words) > 0; i++ {
		if a, b := sortedNames[i-1], sortedNames[i]; compareNatural(a, strings.TrimRight(b, ".,;:")) == 0 {
			d.warn("%q and %q are taken as different routers", a, b)
			break
		}
	}
}
