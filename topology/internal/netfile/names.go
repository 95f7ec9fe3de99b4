package netfile

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// names gives routers provisional ids while a file is read. A small number is
// its own id, which spares the usual file all hashing. Any other name is a
// word, and word i has the id ^i.
type names struct {
	// numbers marks the numbers in use. They are below bound, which keeps it in
	// proportion to the file.
	numbers []bool
	bound   int
	words   []string
	wordIDs map[string]int32
	series  []series
	count   int
}

// series holds the ids of words that are one stem and a number, such as leaf17,
// by that number; 0 is none yet. It is far smaller than their share of the map,
// and so stays in the processor's cache.
type series struct {
	stem string
	ids  []int32
}

const (
	maxSeries       = 8
	maxSeriesDigits = 6
)

// id returns a name's id, and makes it a router.
func (n *names) id(name string) int32 {
	if value, ok := wholeNumber(name); ok && value < n.bound && (name[0] != '0' || len(name) == 1) {
		return n.number(value)
	}
	slot := n.slotOf(name)
	if slot == nil {
		return n.word(name)
	}
	if *slot == 0 {
		*slot = n.word(name)
	}
	return *slot
}

// slotOf returns a word's place in its series, or nil.
func (n *names) slotOf(name string) *int32 {
	cut := len(name)
	for cut > 0 && len(name)-cut < maxSeriesDigits && isDigit(name[cut-1]) {
		cut--
	}
	for cut < len(name)-1 && name[cut] == '0' { // leading zeros belong to the stem
		cut++
	}
	value, numbered := wholeNumber(name[cut:])
	if !numbered || value >= n.bound {
		return nil
	}
	at := slices.IndexFunc(n.series, func(s series) bool { return s.stem == name[:cut] })
	if at < 0 {
		if at = len(n.series); at == maxSeries {
			return nil
		}
		n.series = append(n.series, series{stem: name[:cut]})
	}
	s := &n.series[at]
	if value >= len(s.ids) {
		s.ids = append(s.ids, make([]int32, value+1-len(s.ids))...)
	}
	return &s.ids[value]
}

func (n *names) word(name string) int32 {
	id, known := n.wordIDs[name]
	if !known {
		id = ^int32(len(n.words))
		name = strings.Clone(name) // lets go of the file's text, and keeps the keys close together
		n.words = append(n.words, name)
		n.wordIDs[name] = id
		n.count++
	}
	return id
}

// number is id for a name that is known to be a number.
func (n *names) number(value int) int32 {
	if value >= n.bound {
		return n.id(strconv.Itoa(value))
	}
	if value >= len(n.numbers) {
		n.numbers = append(n.numbers, make([]bool, value+1-len(n.numbers))...)
	}
	if !n.numbers[value] {
		n.numbers[value] = true
		n.count++
	}
	return int32(value)
}

func (n *names) name(id int32) string {
	if id < 0 {
		return n.words[^id]
	}
	return strconv.Itoa(int(id))
}

// sorted returns the names in natural order, and the place of each id among them.
func (n *names) sorted() (all []string, place func(id int32) int32) {
	type router struct {
		name string
		id   int32
	}
	routers := make([]router, 0, n.count)
	for value, used := range n.numbers {
		if used {
			routers = append(routers, router{strconv.Itoa(value), int32(value)})
		}
	}
	for i, word := range n.words {
		routers = append(routers, router{word, ^int32(i)})
	}
	if len(n.words) > 0 {
		slices.SortFunc(routers, func(a, b router) int {
			if order := compareNatural(a.name, b.name); order != 0 {
				return order
			}
			return strings.Compare(a.name, b.name)
		})
	}
	all = make([]string, len(routers))
	places, shift := make([]int32, len(n.words)+len(n.numbers)), int32(len(n.words))
	for i, r := range routers {
		all[i], places[r.id+shift] = r.name, int32(i)
	}
	return all, func(id int32) int32 { return places[id+shift] }
}

// compareNatural orders names with each run of digits taken as a number, so that
// sw2 comes before sw10. It ignores leading zeros and the case of ASCII letters.
func compareNatural(a, b string) int {
	for a != "" && b != "" {
		if isDigit(a[0]) && isDigit(b[0]) {
			var x, y string
			x, a = cutDigits(a)
			y, b = cutDigits(b)
			if order := cmp.Or(len(x)-len(y), strings.Compare(x, y)); order != 0 {
				return order
			}
			continue
		}
		if x, y := lower(a[0]), lower(b[0]); x != y {
			return cmp.Compare(x, y)
		}
		a, b = a[1:], b[1:]
	}
	return len(a) - len(b)
}

func cutDigits(text string) (significant, rest string) {
	start, end := 0, 0
	for ; end < len(text) && isDigit(text[end]); end++ {
		if start == end && text[end] == '0' {
			start++
		}
	}
	return text[start:end], text[end:]
}

func lower(c byte) byte {
	if c-'A' < 26 {
		return c + 'a' - 'A'
	}
	return c
}
