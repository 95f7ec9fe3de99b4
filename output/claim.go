package output

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"toposweep/explorer"
	"toposweep/internal/input"
)

const claimFile = "inputs.json"

// claim says which sweep a folder belongs to.
type claim struct {
	// Sweep is a digest of the keys that can change a row.
	Sweep  string            `json:"sweep"`
	Inputs map[string]string `json:"inputs"`

	// former holds the digests that earlier formats gave the same sweep.
	former []string
}

func claimOf(plan *explorer.Plan) claim {
	sweep := plan.Sweep()
	sweep.Description, sweep.Dir = "", ""
	return claim{Sweep: input.Digest([]byte(sweep.String())), Inputs: plan.Inputs(), former: format1Digests(*sweep)}
}

func (c claim) String() string {
	text, _ := json.MarshalIndent(c, "", "  ") // strings always encode
	return string(text) + "\n"
}

func readClaim(dir string) (claim, error) {
	var c claim
	path := filepath.Join(dir, claimFile)
	text, err := os.ReadFile(path)
	if err != nil {
		return c, err
	}
	if err := json.Unmarshal(text, &c); err != nil || c.Sweep == "" {
		return c, input.Errorf("%s is damaged or was not written by toposweep; move it away, or choose another folder", path)
	}
	return c, nil
}

// differenceFrom says why c is another sweep than stored, or is empty.
func (c claim) differenceFrom(stored claim) string {
	for _, name := range slices.Sorted(maps.Keys(c.Inputs)) {
		if before, ok := stored.Inputs[name]; ok && before != c.Inputs[name] {
			return fmt.Sprintf("%s has changed since", name)
		}
	}
	sameSweep := c.Sweep == stored.Sweep || slices.Contains(c.former, stored.Sweep)
	if !sameSweep || !maps.Equal(c.Inputs, stored.Inputs) {
		return "its " + sweepFile + " differs"
	}
	return ""
}
