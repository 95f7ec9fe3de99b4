package netfile

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"toposweep/internal/input"
)

// Slurm's topology.conf has a line for each switch, with the hosts or the switches below it:
//
//	SwitchName=s0 Nodes=n[00-15,20]
//	SwitchName=top Switches=s[0-3]
var slurmFormat = format{name: "slurm", signature: headMatches(`(?im)^[ \t]*(\w+=\S+[ \t]+)*SwitchName[ \t]*=`), read: readSlurm}

var slurmPair = regexp.MustCompile(`^\s*(\w+)\s*=\s*("[^"]*"|\S+)`)

type slurmReader struct {
	*draft
	declarations
	hostList  []host
	hostAt    map[string]int
	hasSpeeds bool
}

func readSlurm(d *draft, text string) error {
	r := slurmReader{draft: d, declarations: newDeclarations(d, "switch"), hostAt: map[string]int{}}
	var joined strings.Builder
	for number, line := range input.Lines(plainBlanks(text) + "\n\n") {
		line, _, _ = strings.Cut(line, "#")
		line, continues := strings.CutSuffix(strings.TrimRight(line, " \t"), `\`)
		if strings.HasSuffix(joined.String(), ",") {
			line = strings.TrimLeft(line, " \t")
		}
		joined.WriteString(line)
		if continues {
			continue
		}
		if err := r.readSwitch(number, joined.String()); err != nil {
			return err
		}
		joined.Reset()
	}
	if err := r.checkDeclared(); err != nil {
		return err
	}
	d.domain = 1 // a host is a whole server
	d.warn("topology.conf holds a hierarchy and no cables, so capacities are assumed: one link joins each switch to each switch below it")
	if r.hasSpeeds {
		d.warn("LinkSpeed= has no unit, so all links get the technology's rate")
	}
	slices.SortStableFunc(r.hostList, func(a, b host) int { return compareNatural(a.name, b.name) })
	return d.attachHosts(r.hostList)
}

func (r *slurmReader) readSwitch(number int, line string) error {
	if strings.HasPrefix(strings.ToLower(strings.TrimSpace(line)), "include ") {
		return input.AtLine(number, "Include is not followed; put that file's lines here, or save the output of 'scontrol show topology'")
	}
	values := map[string]string{}
	for strings.TrimSpace(line) != "" {
		pair := slurmPair.FindStringSubmatch(line)
		if pair == nil {
			return input.AtLine(number, "expected key=value, got %.60q", line)
		}
		key := strings.ToLower(pair[1])
		if !slices.Contains([]string{"switchname", "switches", "nodes", "linkspeed", "level"}, key) || values[key] != "" {
			return input.AtLine(number, "expected SwitchName=, Switches=, Nodes= or LinkSpeed=, each once; got %.40q", pair[1])
		}
		values[key], line = strings.Trim(pair[2], `"`), line[len(pair[0]):]
	}
	if len(values) == 0 {
		return nil
	}
	if values["switchname"] == "" || values["switches"]+values["nodes"] == "" {
		return input.AtLine(number, "expected SwitchName= with Switches= or Nodes=")
	}
	if values["level"] != "" && values["switches"] != "" {
		delete(values, "nodes") // scontrol lists all that are anywhere below
	}
	router, err := r.declare(number, values["switchname"])
	if err != nil {
		return err
	}
	r.hasSpeeds = r.hasSpeeds || values["linkspeed"] != ""
	switches, err := r.expand(values["switches"])
	if err != nil {
		return input.AtLine(number, "%w", err)
	}
	for _, name := range switches {
		r.link(number, router, r.mention(number, name))
	}
	nodes, err := r.expand(values["nodes"])
	if err != nil {
		return input.AtLine(number, "%w", err)
	}
	for _, name := range nodes {
		at, known := r.hostAt[name]
		if !known {
			at = len(r.hostList)
			r.hostAt[name] = at
			r.hostList = append(r.hostList, host{name: name})
		}
		r.hostList[at].switches = append(r.hostList[at].switches, router)
	}
	return nil
}

// hostlistItem matches the first name of a list, whose commas inside brackets do not end it.
var hostlistItem = regexp.MustCompile(`^((?:[^\[\],\s]|\[[^\[\]]+\])+)(?:[,\s]+|$)`)

// expand lists, each once, the names of a host list such as a[0-3,12],rack[1-2]n[01-08].
func (r *slurmReader) expand(list string) (names []string, err error) {
	for list != "" {
		item := hostlistItem.FindStringSubmatch(list)
		if item == nil {
			return nil, fmt.Errorf("expected a list such as a[0-3,12],b7, got %.60q", list)
		}
		names, err = r.appendNames(names, "", item[1])
		if err != nil {
			return nil, err
		}
		list = list[len(item[0]):]
	}
	slices.Sort(names)
	return slices.Compact(names), nil
}

// readSpan reads 7 or 00-15.
func readSpan(span string) (first, last int, ok bool) {
	from, to, isRange := strings.Cut(span, "-")
	if !isRange {
		to = from
	}
	first, firstOK := wholeNumber(from)
	last, lastOK := wholeNumber(to)
	return first, last, firstOK && lastOK && first <= last
}

func (r *slurmReader) appendNames(names []string, prefix, pattern string) (_ []string, err error) {
	const maxNameBytes = 1 << 10
	if len(prefix) > maxNameBytes {
		return nil, fmt.Errorf("a name is longer than %d bytes", maxNameBytes)
	}
	before, rest, hasRange := strings.Cut(pattern, "[")
	if !hasRange {
		r.held += hostBytes + int64(len(prefix)+len(pattern))
		return append(names, prefix+pattern), r.checkSize(len(names), 0)
	}
	ranges, after, _ := strings.Cut(rest, "]")
	for span := range strings.SplitSeq(ranges, ",") {
		from, _, _ := strings.Cut(span, "-")
		first, last, ok := readSpan(span)
		if !ok {
			return nil, fmt.Errorf("expected a number or a range such as 00-15, got %.40q", span)
		}
		if err := r.checkSize(last-first+1, 0); err != nil {
			return nil, err
		}
		for number := first; number <= last; number++ {
			names, err = r.appendNames(names, fmt.Sprintf("%s%s%0*d", prefix, before, len(from), number), after)
			if err != nil {
				return nil, err
			}
		}
	}
	return names, nil
}
