package topology

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"toposweep/internal/input"
)

// deadLists leave so many routers and links of a ring of six, or are refused.
var deadLists = map[string]string{
	"switch,peer_switch\n0,1\n": "6 5",
	"Switch A,Switch B\n0,1\n":  "6 5",
	"dest,source\n0,1\n":        "6 5",
	"router,reason\n0,fan\n":    "5 4",
	"router,other\n0,1\n":       `unknown column "other"`,
	"leaf1\n3\n":                `got "leaf1"`,
}

func ringWithout(t *testing.T, list string) (string, error) {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "dead.csv"), []byte(list), 0o600); err != nil {
		t.Fatal(err)
	}
	shape, err := Source{Dir: dir}.Parse("ring:n=6,dead=dead.csv")
	if err != nil {
		return "", err
	}
	network, err := shape.Build()
	if err != nil {
		return "no network", nil //nolint:nilerr // all may be dead
	}
	channels := 0
	for r := range network.Routers() {
		channels += len(network.Neighbours(r))
	}
	return fmt.Sprint(network.Routers(), channels/2), nil
}

func TestDeadListsTakeAnEdgeListsHeadings(t *testing.T) {
	for list, want := range deadLists {
		if got := fmt.Sprint(ringWithout(t, list)); !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %s", list, got, want)
		}
	}
}

func FuzzDeadList(f *testing.F) {
	for list := range deadLists {
		f.Add(list)
	}
	f.Fuzz(func(t *testing.T, list string) {
		if _, err := ringWithout(t, list); err != nil && !input.IsInvalid(err) {
			t.Errorf("not an input error: %v", err)
		}
	})
}
