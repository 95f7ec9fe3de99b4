package input

import (
	"strings"
	"testing"
)

var mistypedTOML = map[string]string{
	"a = 1\nendpoints\u00a0= 16\n":   "f:2: not valid TOML: cannot read \"endpoints\\u00a0= 16\": it has a no-break space (U+00A0); type it as: endpoints = 16",
	"effort = “quick”\r\n":           `a curly quote (U+201C); type it as: effort = "quick"`,
	"families = [\n  ‘mesh’,\n]":     "f:2: not valid TOML: cannot read \"‘mesh’,\": it has a curly quote (U+2018); type it as: 'mesh',",
	"\u200bseed = 1":                 "an invisible character (U+200B); type it as: seed = 1",
	"slack = 0,25":                   "type it as: slack = 0.25",
	"endpoints = 1,000,000":          "type it as: endpoints = 1000000",
	"effort = quick # for now":       `type it as: effort = "quick"`,
	"families = [mesh, torus]":       `type it as: families = ["mesh", "torus"]`,
	"effort = \x93quick\x94":         "plain text in UTF-8",
	"endpoints = [1,024]":            "type it as: endpoints = [1024]",
	"endpoints: 64":                  "type it as: endpoints = 64",
	"a = 1\na = 2 # “again”":         "already defined",
	"x = 1\n" + longKey + " = 1":     "f:2: a key has more than 32 parts",
	"[" + longKey + "]":              "f:1: a key has more than 32 parts",
	"x = [{ " + longKey + " = 1 }]":  "f:1: a key has more than 32 parts",
	"x = " + strings.Repeat("[", 99): "not valid TOML",
}

var longKey = strings.Repeat("a.", 100) + "a"

func TestMistypedTOMLGetsItsCure(t *testing.T) {
	for text, want := range mistypedTOML {
		if _, _, err := TOML("f", text); !IsInvalid(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", text, err, want)
		}
	}
}

func FuzzTOML(f *testing.F) {
	for text := range mistypedTOML {
		f.Add(text)
	}
	f.Add("a = 1\n[b.c]\nd = { e = [1, 2] }\n")
	f.Fuzz(func(t *testing.T, text string) {
		document, lines, err := TOML("f", text)
		if err != nil && !IsInvalid(err) {
			t.Errorf("not an input error: %v", err)
		}
		for key := range document {
			if lines[key] == 0 {
				t.Errorf("%q has no line", key)
			}
		}
	})
}
