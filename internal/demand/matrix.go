package demand

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"sort"

	"toposweep/internal/graph"
	"toposweep/internal/input"
	"toposweep/internal/work"
)

// matrix is a user's traffic, sorted by source and scaled so that the busiest sender offers 1.
type matrix struct {
	entries []entry
	// highest is the highest endpoint named, and highestLine the first line that names it.
	highest     int32
	highestLine int
}

type entry struct {
	source, destination int32
	amount              float64
}

func parseMatrix(dir, path string) (Pattern, error) {
	if path == "" {
		return Pattern{}, input.Errorf("traffic matrix needs a file, as in matrix:flows.csv")
	}
	text, err := input.ReadText(dir, path, input.MaxDataBytes)
	if err != nil {
		return Pattern{}, err
	}
	m, err := readMatrix(text)
	if err != nil {
		return Pattern{}, input.Errorf("%s: %w", path, err)
	}
	return Pattern{
		name: "matrix:" + path, digest: input.Digest(text),
		needs: func(_ graph.Traits, endpoints int) error {
			if int(m.highest) >= endpoints {
				return fmt.Errorf("line %d names endpoint %d, but the endpoints are 0 to %d", m.highestLine, m.highest, endpoints-1)
			}
			return nil
		},
		lay: m.lay,
	}, nil
}

func (m *matrix) lay(work.Budget, *graph.Graph) (*offer, error) { return &offer{matrix: m}, nil }

// normalize sorts the entries and scales them, the largest first so that no sum overflows.
func (m *matrix) normalize() {
	slices.SortFunc(m.entries, func(a, b entry) int {
		return cmp.Or(cmp.Compare(a.source, b.source), cmp.Compare(a.destination, b.destination), cmp.Compare(a.amount, b.amount))
	})
	largest := slices.MaxFunc(m.entries, func(a, b entry) int { return cmp.Compare(a.amount, b.amount) }).amount
	for i := range m.entries {
		m.entries[i].amount /= largest
	}
	busiest := slices.Max(m.runningSums())
	for i := range m.entries {
		m.entries[i].amount /= busiest
	}
}

// runningSums returns, for each entry, what its source sends up to and including it.
func (m *matrix) runningSums() []float64 {
	sums := make([]float64, len(m.entries))
	for i, e := range m.entries {
		sums[i] = e.amount
		if i > 0 && m.entries[i-1].source == e.source {
			sums[i] += sums[i-1]
		}
	}
	return sums
}

// from returns the range of one source's entries.
func (m *matrix) from(source int32) (first, end int) {
	return sort.Search(len(m.entries), func(i int) bool { return m.entries[i].source >= source }),
		sort.Search(len(m.entries), func(i int) bool { return m.entries[i].source > source })
}

func (m *matrix) each(send func(source, destination int32, amount float64)) {
	for _, e := range m.entries {
		send(e.source, e.destination, e.amount)
	}
}

func (m *matrix) aimer() func(int32, *rand.Rand) int32 {
	sums := m.runningSums()
	return func(source int32, random *rand.Rand) int32 {
		first, end := m.from(source)
		at, _ := slices.BinarySearch(sums[first:end-1], random.Float64()*sums[end-1])
		return m.entries[first+at].destination
	}
}
