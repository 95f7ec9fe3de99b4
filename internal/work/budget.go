// Package work shares cores among the engines, and counts their effort in
// operations, so that no result depends on a clock or on the number of workers.
package work

import (
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"strings"

	"toposweep/internal/input"
)

// Effort is the most operations that one figure may take. An operation is about
// a nanosecond of one core with vector instructions. Engines count them from
// the input alone, and the same way on every processor.
type Effort int64

// The efforts that users can name.
const (
	Quick  Effort = 300_000_000
	Normal Effort = 15_000_000_000
	Exact  Effort = math.MaxInt64
)

// ParseEffort returns the effort of that name.
func ParseEffort(name string) (Effort, error) {
	effort, ok := map[string]Effort{"quick": Quick, "normal": Normal, "exact": Exact}[strings.ToLower(name)]
	if !ok {
		return 0, input.Unknown("effort", name, []string{"quick", "normal", "exact"})
	}
	return effort, nil
}

// Budget is what an engine may spend on one figure.
type Budget struct {
	// Context ends the work. Engines look at it several times a second.
	Context context.Context
	// Cores lends idle cores to Each. With nil, the caller works alone.
	Cores *Cores
	// MaxCores caps the cores of one Each, as each needs memory. 0 is no cap.
	MaxCores int
	Effort   Effort
	// Seed comes from the sweep's seed and the shape alone.
	Seed uint64
}

// Alone is the budget of one core that is never interrupted.
func Alone(effort Effort) Budget {
	return Budget{Context: context.Background(), Effort: effort, Seed: 1}
}

// Allows reports whether so many operations are within the effort.
func (b Budget) Allows(operations float64) bool {
	return b.Effort == Exact || operations <= float64(b.Effort)
}

// Random returns the stream of random numbers for one purpose and one item of work.
func (b Budget) Random(purpose string, item int) *rand.Rand {
	return rand.New(rand.NewPCG(Mix(b.Seed, purpose), Mix(uint64(item), purpose)))
}

// Mix derives a seed from another and a text.
func Mix(seed uint64, text string) uint64 {
	hash := fnv.New64a()
	_, _ = fmt.Fprintf(hash, "%d/%s", seed, text) // a hash cannot fail
	return hash.Sum64()
}

type declined string

func (d declined) Error() string { return string(d) }

// Decline is the error of a figure that is left null. The reason goes into the
// row's notes, and the other figures go on.
func Decline(format string, args ...any) error { return declined(fmt.Sprintf(format, args...)) }

// DeclineEffort is Decline for a figure that lacks only effort. It says how to get it.
func DeclineEffort(format string, args ...any) error {
	return Decline(format+` (--effort exact computes it, as does effort = "exact" in a sweep)`, args...)
}

// IsDeclined reports whether err came from Decline.
func IsDeclined(err error) bool {
	_, ok := errors.AsType[declined](err)
	return ok
}
