package input

import (
	"strings"
	"testing"
)

func TestExpand(t *testing.T) {
	for pattern, want := range map[string]string{
		"a":                "a",
		"{8,16}x{8,16}":    "8x8 8x16 16x8 16x16",
		"d={4..6}":         "d=4 d=5 d=6",
		"{9..4..2}":        "9 7 5",
		"{08..10}":         "08 09 10",
		"{1e3..2e3..500}":  "1000 1500 2000",
		"a{b,{1..2}c,}d":   "abd a1cd a2cd ad",
		"{x}{{a,b}}":       "{x}{a} {x}{b}",
		"{a,b{}{1..}{1,2}": "{a,b{}{1..}1 {a,b{}{1..}2",
	} {
		if names, err := Expand(pattern); strings.Join(names, " ") != want {
			t.Errorf("%s gives %q (%v), want %s", pattern, names, err, want)
		}
	}
	for pattern, want := range map[string]string{
		"{0..2e6}":                            "2,000,001 names",
		strings.Repeat("{1..1e9}", 50):        "more than 1e+308 names",
		strings.Repeat("x", 1e4) + "{1..1e6}": "bytes; the limit",
		strings.Repeat("{", 1e6):              "braces; the limit",
	} {
		if _, err := Expand(pattern); !IsInvalid(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30s gives %v, want %q", pattern, err, want)
		}
	}
}
