package protocol

import (
	"slices"
	"strings"
	"testing"

	"toposweep/internal/input"
)

func TestChainsHaveTheirNamesAndLengths(t *testing.T) {
	for _, c := range []struct {
		text, name string
		flits      []int
	}{
		{"", "", []int{4}},
		{" None ", "", []int{4}},
		{"request-reply", "request-reply", []int{1, 4}},
		{"Request -> Forward -> Reply", "request-forward-reply", []int{1, 1, 4}},
		{"write,ack: ack = 1, write = 5 flits", "write-ack:write=5,ack=1", []int{5, 1}},
		{"request>reply:request=129bits,reply=72bytes", "request-reply:request=129bits,reply=576bits", []int{2, 5}},
	} {
		chain, err := Parse(c.text)
		if err != nil {
			t.Fatal(err)
		}
		var flits []int
		for _, message := range chain.Messages(4, 128) {
			flits = append(flits, message.Flits)
		}
		again, _ := Parse(chain.Name())
		if chain.Name() != c.name || again.Name() != c.name || !slices.Equal(flits, c.flits) {
			t.Errorf("%q is %q with %v flits, and reads back as %q", c.text, chain.Name(), flits, again.Name())
		}
	}
}

func TestBadChainsAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"request-reply-request":             "cycle request -> reply -> request",
		"request-forward-reply-forward":     "cycle forward -> reply -> forward",
		"request-request":                   "cycle request -> request",
		"request":                           "request-reply",
		"request--reply":                    "request-reply",
		"request-reply,reply=5":             "after a colon",
		"request-reply:replay=5":            `"reply"`,
		"request-reply:reply":               "reply=5",
		"request-reply:reply=0":             "length of reply",
		"request-reply:reply=-1":            `as in reply=64bytes; got "-1"`,
		"request-reply:reply=1e15":          "length of reply",
		"request-reply:reply=2,reply=2":     "twice",
		"a-b-c-d-e-f-g-h-i-j-k-l-m-n-o-p-q": "at most 16",
	} {
		if _, err := Parse(text); !input.IsInvalid(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestVCsAreDealtEvenlyWithSparesLast(t *testing.T) {
	chain, _ := Parse("a-b-c")
	for vcs, want := range map[int][6]int{
		1: {0, 1, 0, 1, 0, 1}, 2: {0, 1, 1, 1, 1, 1}, 3: {0, 1, 1, 1, 2, 1}, 4: {0, 1, 1, 1, 2, 2}, 8: {0, 2, 2, 3, 5, 3},
	} {
		var got [6]int
		for kind := range 3 {
			got[2*kind], got[2*kind+1] = chain.VCs(kind, vcs)
		}
		if got != want || chain.LeastShare(vcs) != want[1] {
			t.Errorf("%d VCs: got %v, want %v", vcs, got, want)
		}
	}
}
