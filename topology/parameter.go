package topology

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"toposweep/internal/input"
)

// valueKind says how a parameter's value is written.
type valueKind uint8

const (
	countValue valueKind = iota // 1000, 1_000, 1e3 or 2^10
	listValue                   // counts joined by x
	flagValue                   // true or false
	shareValue                  // from 0 up to 1
	seedValue                   // any 64-bit number
	textValue                   // lower-cased; blanks inside it are kept
	pathValue                   // kept as written
)

// parameter is one key of a family.
type parameter struct {
	name, meaning string
	kind          valueKind
	// fallback words the default for users. It is empty if the key must be given.
	fallback string
	// least and most bound a count, or each count of a list. A most of 0 is no bound.
	least, most int
}

// perRouter is the parameter p, which arguments.perRouter reads.
var perRouter = parameter{name: "p", meaning: "endpoints on each router", fallback: "1", least: 1}

// value is a parameter's value, already checked against its kind.
type value struct {
	// text is canonical.
	text   string
	counts []int
	// implied says that the value is the default, so the name leaves it out.
	implied bool
}

func (p parameter) read(text string) (value, error) {
	text = strings.TrimSpace(text)
	if text == "" {
		return value{}, fmt.Errorf("expected a value: %s", p.meaning)
	}
	switch p.kind {
	case pathValue:
		return value{text: text}, nil
	case textValue:
		return value{text: strings.ToLower(text)}, nil
	}
	text = squeeze(text)
	switch p.kind {
	case flagValue:
		on, err := strconv.ParseBool(text)
		if err != nil {
			return value{}, fmt.Errorf("expected true or false, got %q", text)
		}
		return value{text: strconv.FormatBool(on)}, nil
	case shareValue:
		share, err := strconv.ParseFloat(text, 64)
		if err != nil || !(share >= 0 && share <= 1) {
			return value{}, fmt.Errorf("expected a share from 0 to 1, such as 0.05, got %q", text)
		}
		return value{text: strconv.FormatFloat(share, 'g', -1, 64), implied: share == 0}, nil
	case seedValue:
		if seed, err := strconv.ParseUint(text, 10, 64); err == nil {
			return value{text: strconv.FormatUint(seed, 10)}, nil
		}
	case listValue:
		v, err := readCounts(strings.Split(text, "x"))
		if err != nil {
			return value{}, fmt.Errorf("%w (a list is written 8x8x16)", err)
		}
		return v, nil
	}
	return readCounts([]string{text})
}

func readCounts(texts []string) (value, error) {
	counts := make([]int, len(texts))
	for i, text := range texts {
		count, err := input.Count(text)
		if err != nil {
			return value{}, err
		}
		counts[i] = int(count)
	}
	return value{text: joinCounts(counts), counts: counts}, nil
}

func (p parameter) checkRange(v value) error {
	for _, count := range v.counts {
		if count < p.least {
			return unbuildable("%s must be at least %d, not %d", p.name, p.least, count)
		}
		if p.most > 0 && count > p.most {
			return unbuildable("%s must be at most %s, not %s", p.name, input.Figure(float64(p.most)), input.Figure(float64(count)))
		}
	}
	return nil
}

func joinCounts(counts []int) string {
	var text []byte
	for i, count := range counts {
		if i > 0 {
			text = append(text, 'x')
		}
		text = strconv.AppendInt(text, int64(count), 10)
	}
	return string(text)
}

// squeeze removes letter case and blanks.
func squeeze(text string) string { return strings.ToLower(strings.Join(strings.Fields(text), "")) }

// arguments holds the values in a name. Those that must be given are there, and
// all are of their kind and in range. A family reads an optional one through a
// method that takes the default, which leaves it out of the name if they are equal.
type arguments struct {
	source Source
	family *family
	values map[string]value
	// random says that the network depends on the seed.
	random bool
}

func (a *arguments) has(key string) bool {
	_, given := a.values[key]
	return given
}

func (a *arguments) count(key string) int { return a.values[key].counts[0] }

func (a *arguments) list(key string) []int { return a.values[key].counts }

func (a *arguments) text(key string) string { return a.values[key].text }

func (a *arguments) countOr(key string, fallback int) int { return a.listOr(key, []int{fallback})[0] }

func (a *arguments) listOr(key string, fallback []int) []int {
	if !a.has(key) {
		return fallback
	}
	a.textOr(key, joinCounts(fallback))
	return a.list(key)
}

func (a *arguments) textOr(key, fallback string) string {
	v, given := a.values[key]
	if !given {
		return fallback
	}
	v.implied = v.text == fallback
	a.values[key] = v
	return v.text
}

// flag is false unless given.
func (a *arguments) flag(key string) bool { return a.textOr(key, "false") == "true" }

// share is 0 unless given.
func (a *arguments) share(key string) float64 {
	share, _ := strconv.ParseFloat(a.values[key].text, 64) // 0 for no text
	return share
}

func (a *arguments) perRouter() int { return a.countOr("p", 1) }

// respell sets how a value is written in the canonical name.
func (a *arguments) respell(key, text string) {
	v := a.values[key]
	v.text = text
	a.values[key] = v
}

const defaultSeed uint64 = 1

// seed returns the seed of random choices, and so makes it part of the name.
func (a *arguments) seed() uint64 {
	a.random = true
	inherited := *cmp.Or(a.source.Seed, new(defaultSeed))
	seed := inherited
	if a.has("seed") {
		seed, _ = strconv.ParseUint(a.text("seed"), 10, 64) // read has checked it
	}
	// The name must mean the same to this source and to one with the default seed.
	a.values["seed"] = value{text: strconv.FormatUint(seed, 10), implied: seed == defaultSeed && inherited == defaultSeed}
	return seed
}

// name returns the canonical name.
func (a *arguments) name() string {
	var pairs []string
	for _, p := range a.family.allParameters() {
		if v, given := a.values[p.name]; given && !v.implied && (p.kind != seedValue || a.random) {
			pairs = append(pairs, p.name+"="+v.text)
		}
	}
	if path := a.text("path"); len(pairs) == 1 && path != "" && isPlainlyPath(path) {
		return path
	}
	return a.family.name + ":" + strings.Join(pairs, ",")
}
