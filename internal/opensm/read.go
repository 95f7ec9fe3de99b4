// Package opensm reads and writes InfiniBand's linear forwarding tables, which
// give each switch the port for each destination LID. It reads them as OpenSM
// dumps them (opensm-lfts.dump) and as dump_fts and dump_lfts print them, and writes
// them as OpenSM's file engine loads them. Ports become links only with the fabric's own dump.
package opensm

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"toposweep/internal/input"
)

const (
	// lastLID is the highest of unicast traffic.
	lastLID = 0xbfff
	// noPort in a table means that there is no route.
	noPort = 255
	// noBreakSpace comes with text that is pasted from a page.
	noBreakSpace = "\u00a0"
)

// Dump is a file of tables, before it meets its fabric.
type Dump struct {
	tables []*table
	// owners gives the port GUID that the file's comments name for a LID, or 0.
	owners map[int]owner
}

type owner struct {
	guid uint64
	line int
}

// table is one switch's.
type table struct {
	guid uint64
	line int
	// entries are by ascending LID, once the file is read.
	entries []entry
}

// entry has line 0 where the table lacks it.
type entry struct {
	line int32
	lid  uint16
	port uint8
}

var (
	heading = regexp.MustCompile(`^Unicast lids .*? guid 0x([0-9a-fA-F]{1,16})\b`)
	// aside matches what the tools print around the tables.
	aside = regexp.MustCompile(`^(#|Lid\s+Out\s+Destination|Port\s+Info|\d+ (valid )?lids dumped|\*\*\* WARNING|ibwarn: |src/)`)
)

// Read reads the tables of all switches.
func Read(text string) (*Dump, error) {
	d := &Dump{owners: map[int]owner{}}
	var current *table
	multicast := false
	for number, line := range input.Lines(strings.ReplaceAll(input.PlainLineEnds(text), noBreakSpace, " ")) {
		line = strings.TrimSpace(line)
		var err error
		switch {
		case strings.HasPrefix(line, "Unicast lids"):
			current, err = d.addTable(number, line)
			multicast = false
		case multicast || strings.HasPrefix(line, "Multicast mlids"):
			multicast = true
		case strings.HasPrefix(line, "0x") && current != nil:
			err = d.addEntry(current, number, line)
		case line != "" && !aside.MatchString(line):
			err = fmt.Errorf(`expected a heading such as "Unicast lids [0-9] of switch Lid 2 guid 0x20", or under it an entry such as "0x0001 003"; got %.60q`, line)
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
	}
	if len(d.tables) == 0 {
		return nil, errors.New("it has no forwarding table; expected opensm-lfts.dump, or the output of dump_fts")
	}
	for _, t := range d.tables {
		if err := t.sort(); err != nil {
			return nil, err
		}
	}
	return d, nil
}

func (t *table) sort() error {
	slices.SortStableFunc(t.entries, func(a, b entry) int { return cmp.Compare(a.lid, b.lid) })
	for i := 1; i < len(t.entries); i++ {
		if earlier, e := t.entries[i-1], t.entries[i]; earlier.lid == e.lid {
			return fmt.Errorf("line %d: this switch has an entry for LID %#04x already, on line %d", e.line, e.lid, earlier.line)
		}
	}
	return nil
}

// entry returns the one for a LID. A nil table has none.
func (t *table) entry(lid int) entry {
	if t == nil {
		return entry{port: noPort}
	}
	// Where all LIDs up to this one are listed, no search is needed.
	if at := lid - 1; at >= 0 && at < len(t.entries) && int(t.entries[at].lid) == lid {
		return t.entries[at]
	}
	at, found := slices.BinarySearchFunc(t.entries, lid, func(e entry, lid int) int { return int(e.lid) - lid })
	if !found {
		return entry{port: noPort}
	}
	return t.entries[at]
}

func (d *Dump) addTable(number int, line string) (*table, error) {
	match := heading.FindStringSubmatch(line)
	if match == nil {
		return nil, fmt.Errorf("expected the switch's guid in this heading, got %.80q", line)
	}
	guid, err := strconv.ParseUint(match[1], 16, 64)
	d.tables = append(d.tables, &table{guid: guid, line: number})
	return d.tables[len(d.tables)-1], err
}

// addEntry reads LID PORT, and the port GUID in the comment that may follow.
func (d *Dump) addEntry(t *table, number int, line string) error {
	lidText, rest := cutWord(line)
	portText, comment := cutWord(rest)
	lid, lidErr := strconv.ParseUint(lidText[len("0x"):], 16, 16)
	port, portErr := strconv.ParseUint(portText, 10, 8)
	if lidErr != nil || portErr != nil || lid > lastLID {
		return fmt.Errorf("expected a LID up to %#x and a port up to %d, as in \"0x0001 003\"; got %.60q", lastLID, noPort, line)
	}
	t.entries = append(t.entries, entry{int32(number), uint16(lid), uint8(port)})

	guid := portGUID(comment)
	earlier, known := d.owners[int(lid)]
	switch {
	case guid == 0:
	case !known:
		d.owners[int(lid)] = owner{guid, number}
	case earlier.guid != guid:
		return fmt.Errorf("LID %#04x belongs to port %#x here, and to port %#x on line %d", lid, guid, earlier.guid, earlier.line)
	}
	return nil
}

// cutWord returns the text up to the first space or comment, and the rest.
func cutWord(text string) (word, rest string) {
	end := strings.IndexAny(text, " \t#:")
	if end < 0 {
		return text, ""
	}
	return text[:end], strings.TrimLeft(text[end:], " \t")
}

// portGUID returns the one that a comment gives in full, or 0.
func portGUID(comment string) uint64 {
	const digits = 16
	_, text, _ := strings.Cut(comment, "portguid 0x")
	if len(text) < digits {
		return 0
	}
	guid, err := strconv.ParseUint(text[:digits], 16, 64)
	if err != nil {
		return 0
	}
	return guid
}
