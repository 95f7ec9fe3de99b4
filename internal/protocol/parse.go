package protocol

import (
	"regexp"
	"slices"
	"strings"

	"toposweep/internal/input"
)

const (
	maxFlits = 1 << 20
	maxBits  = 1 << 30
)

var (
	// between is what people write from one kind to the next.
	between = regexp.MustCompile(`\s*(?:->|[-,>→])\s*`)
	word    = regexp.MustCompile(`^[a-z][a-z0-9_]*$`)
	length  = regexp.MustCompile(`^(.*?)\s*(flits?|bits?|bytes?)?$`)
	// byteSymbol is the B of a length such as 64B, the one place where case counts.
	byteSymbol = regexp.MustCompile(`(=\s*\d+\s*)B\s*(,|$)`)
)

// Parse reads "none", or a chain with any of its lengths, as in "request-forward-reply:request=1,reply=576bits".
func Parse(text string) (Chain, error) {
	text = strings.ToLower(byteSymbol.ReplaceAllString(strings.TrimSpace(text), "${1}bytes$2"))
	if text == "" || text == "none" {
		return Chain{}, nil
	}
	names, lengths, _ := strings.Cut(text, ":")
	chain, err := parseKinds(between.Split(strings.TrimSpace(names), -1))
	if err == nil {
		err = chain.readLengths(lengths)
	}
	if err != nil {
		return Chain{}, input.Errorf("protocol %.200q: %w", text, err)
	}
	return chain, nil
}

func parseKinds(names []string) (Chain, error) {
	const expected = "expected none, request-reply, or a longer chain such as request-forward-reply, with any lengths after a colon, as in request-reply:reply=5"
	var chain Chain
	for i, name := range names {
		if !word.MatchString(name) || len(names) == 1 {
			return Chain{}, input.Errorf(expected)
		}
		if first := slices.Index(names, name); first < i {
			return Chain{}, input.Errorf("the chain has the cycle %s: each of these waits for the next, so no number of VCs keeps it from deadlock; give each step a name of its own",
				strings.Join(names[first:i+1], " -> "))
		}
		if i == maxKinds {
			return Chain{}, input.Errorf("a chain has at most %d kinds of message", maxKinds)
		}
		chain.kinds = append(chain.kinds, kind{name: name})
	}
	return chain, nil
}

func (c Chain) readLengths(text string) error {
	var names []string
	for _, k := range c.kinds {
		names = append(names, k.name)
	}
	for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' }) {
		name, value, given := strings.Cut(field, "=")
		name = strings.TrimSpace(name)
		index := slices.Index(names, name)
		switch {
		case !given:
			return input.Errorf("expected a length such as %s=5, got %.40q", names[len(names)-1], field)
		case index < 0:
			return input.Unknown("message", name, names)
		case c.kinds[index] != kind{name: name}:
			return input.Errorf("the length of %s is given twice", name)
		}
		if err := c.kinds[index].readLength(strings.TrimSpace(value)); err != nil {
			return err
		}
	}
	return nil
}

func (k *kind) readLength(text string) error {
	if parts := length.FindStringSubmatch(text); parts != nil {
		count, err := input.Count(parts[1])
		switch unit := strings.TrimSuffix(parts[2], "s"); {
		case err != nil:
		case unit == "bit" && count <= maxBits:
			k.bits = int(count)
		case unit == "byte" && count <= maxBits/8:
			k.bits = 8 * int(count)
		case (unit == "flit" || unit == "") && count <= maxFlits:
			k.flits = int(count)
		}
	}
	if k.flits+k.bits == 0 {
		return input.Errorf("the length of %s is 1 to %d flits, or in bits or bytes, as in %s=64bytes; got %.40q", k.name, maxFlits, k.name, text)
	}
	return nil
}
