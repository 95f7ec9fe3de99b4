package costmodel_test

import (
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"toposweep/costmodel"
	"toposweep/internal/input"
	"toposweep/internal/timing"
)

func loadText(t *testing.T, text string) (costmodel.Technology, error) {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "ours.toml"), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return costmodel.Load(dir, "ours.toml")
}

func expectRefusal(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !input.IsInvalid(err) || !strings.Contains(err.Error(), part) {
			t.Errorf("got %v, want an input error with %q", err, part)
		}
	}
}

// assignment matches a key with its whole value and the comments above it.
var assignment = regexp.MustCompile(`(?m)((?:^#.*\n)*)^(\w+) = (\[\n[^=#]*\n\]|.*)\n`)

func TestEveryShippedConstantHasItsUnitAndSourceAndIsInTheManual(t *testing.T) {
	manual := ""
	for _, page := range must(filepath.Glob("../docs/*.md")) {
		manual += string(must(os.ReadFile(page)))
	}
	choices := []string{"model", "summary", "cost_unit", "families", "layout", "switching"}
	documented := regexp.MustCompile(`(?s)\(.+\).*(Source|Assumption)`)
	for _, name := range costmodel.Names() {
		for _, match := range assignment.FindAllStringSubmatch(technology(name).Text(), -1) {
			comment, key := match[1], match[2]
			if !slices.Contains(choices, key) && !documented.MatchString(comment) {
				t.Errorf("%s: %s has no unit or no source: %q", name, key, comment)
			}
			if !strings.Contains(manual, "`"+key+"`") {
				t.Errorf("%s: %s is not in the manual", name, key)
			}
		}
	}
}

func TestEveryBadValueIsNamed(t *testing.T) {
	for _, name := range costmodel.Names() {
		text := technology(name).Text()
		for _, match := range assignment.FindAllStringSubmatchIndex(text, -1) {
			before, key, value, after := text[:match[4]], text[match[4]:match[5]], text[match[6]:match[7]], text[match[7]:]
			where := "ours.toml:" + strconv.Itoa(1+strings.Count(before, "\n")) + ": "
			_, err := loadText(t, before+after)
			expectRefusal(t, err, "ours.toml: ", "missing", key)
			for _, bad := range []string{"-1", "nan", "inf", "true", "[[-1]]", `""`, "", "twelve"} {
				_, err := loadText(t, before+key+" = "+bad+after)
				expectRefusal(t, err, where, key)
			}
			_, err = loadText(t, before+key+"x = "+value+after)
			expectRefusal(t, err, where, `did you mean "`+key+`"`)
			_, err = technology(name).With(key, "-1")
			expectRefusal(t, err, key)
		}
	}
}

func TestMessages(t *testing.T) {
	room := technology("datacenter")
	for setting, want := range map[string]string{
		"link_bits=12.5":                   "link_bits must be a whole number from 1 to 16,777,216; got 12.5",
		"link_gbps=0":                      `link_gbps must be a number above 0, or "auto"; got 0`,
		"aisle_m=1,5":                      "aisle_m must be a number that is 0 or more; got 1,5",
		"aisle_m=1e300":                    "aisle_m must be a number from 0 to 1e+12",
		"layout=bent":                      `layout must be one of "folded", "flat"; got bent`,
		"link_bit=8":                       `did you mean "link_bits"`,
		"model=unit":                       "choose another technology",
		"families=['torsu']":               `did you mean "torus"`,
		"copper_cables=[[1, 5], [2, -6]]":  "the price in row 2 is -6",
		"copper_cables=[[2, 5], [1, 6]]":   "row 2 has 1 after 2",
		"switches=[[8, 100, 5], [16, 20]]": "row 2 is not 3 numbers",
	} {
		key, value, _ := strings.Cut(setting, "=")
		_, err := room.With(key, value)
		expectRefusal(t, err, want)
	}
	_, err := costmodel.Load("", "datacentre")
	expectRefusal(t, err, `did you mean "datacenter"`)
	_, err = costmodel.Load(t.TempDir(), "absent.toml")
	expectRefusal(t, err, "absent.toml")
	_, err = loadText(t, room.Text()+"[prices]\n")
	expectRefusal(t, err, `"prices" starts a table`)
	_, err = loadText(t, room.Text()+"link_bits = 8\n")
	expectRefusal(t, err, "link_bits", "already")
}

func TestSettingsInAnyOrderAndTheirTextGiveTheSameFigures(t *testing.T) {
	common := []string{"link_bits=2^10", "link_gbps=.4e3", "layout=FLAT", "switching='circuit'", "families=mesh", "summary=ours # and \"theirs\""}
	for _, name := range costmodel.Names() {
		settings := slices.Clone(common)
		if name == "datacenter" {
			settings = append(settings, "switches=[[6, 1e3, 50],\n[9, 2_000.5, 60]] # a quote")
		}
		forward := technology(name, settings...)
		slices.Reverse(settings)
		backward := technology(name, settings...)
		if forward.Text() != backward.Text() || !strings.Contains(forward.Text(), "# Width of a link") {
			t.Errorf("%s: the texts differ or have lost their comments:\n%s\n%s", name, forward.Text(), backward.Text())
		}
		saved := must(loadText(t, forward.Text()))
		fromWindows := must(loadText(t, "\ufeff"+strings.ReplaceAll(forward.Text(), "\n", "\r\n")))
		figures := func(tech costmodel.Technology) []any {
			return []any{price(tech, "torus:dims=6x5", 2), carry(tech, "torus:dims=6x5", "uniform").LatencyNs(), tech.Families(), tech.Summary()}
		}
		for _, other := range []costmodel.Technology{backward, saved, fromWindows} {
			if !reflect.DeepEqual(figures(other), figures(forward)) {
				t.Errorf("%s: got %+v, want %+v", name, figures(other), figures(forward))
			}
		}
		if forward.LinkBits() != 1024 || forward.LinkGbps() != 400 || timing.Of(forward).CycleNs != 2.56 {
			t.Errorf("%s: %d bits at %g Gb/s take %g ns", name, forward.LinkBits(), forward.LinkGbps(), timing.Of(forward).CycleNs)
		}
	}
}

func TestWithLeavesTheOriginalAlone(t *testing.T) {
	original := technology("datacenter", "layout=flat")
	text := original.Text()
	must(must(original.With("link_bits", "64")).With("copper_cables", "[[9, 1]]"))
	if original.Text() != text || original.LinkGbps() != 100 {
		t.Errorf("the original has changed, to %g Gb/s", original.LinkGbps())
	}
}
