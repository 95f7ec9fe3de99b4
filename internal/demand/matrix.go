package demand

import (
	"cmp"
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
	// gbps is the rate that an amount of 1 stands for, or 0 if the file gives no unit.
	gbps float64
}

type entry struct {
	source, destination int32
	amount              float64
}

func parseMatrix(dir, argument string) (Pattern, error) {
	path, columns := input.CutColumns(argument)
	if path == "" {
		return Pattern{}, input.Errorf("traffic matrix needs a file, as in matrix:flows.csv")
	}
	text, digest, err := input.ReadData(dir, path)
	if err != nil {
		return Pattern{}, err
	}
	file, err := readMatrix(text, columns)
	if err != nil {
		return Pattern{}, input.Errorf("%s: %w", path, err)
	}
	return Pattern{
		name: "matrix:" + argument, digest: digest, unit: &file.rate,
		needs: func(traits graph.Traits, endpoints int) error {
			_, err := file.readingFor(traits.Naming, endpoints)
			return err
		},
		warnings: func(bp *graph.Blueprint) (warnings []string) {
			reading, _ := file.readingFor(bp.Naming, int(bp.Counts.Endpoints)) // Check reports the error
			for _, warning := range slices.Concat(file.warnings, reading.warnings) {
				warnings = append(warnings, path+": "+warning)
			}
			return warnings
		},
		lay: func(_ work.Budget, g *graph.Graph) (*offer, error) {
			m, err := file.on(g)
			if err != nil {
				return nil, input.Errorf("%w", work.Decline("%s: %v", path, err))
			}
			return &offer{matrix: m}, nil
		},
	}, nil
}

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
	m.gbps = m.gbps * largest * busiest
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

func (m *matrix) sentBy(source int32) (sum float64) {
	first, end := m.from(source)
	for _, e := range m.entries[first:end] {
		sum += e.amount
	}
	return sum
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
