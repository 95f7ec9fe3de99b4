package work

// Spaced picks up to n items, evenly spread, for a trial that estimates the work on all.
func Spaced[T any](items []T, n int) []T {
	picked := make([]T, min(n, len(items)))
	for i := range picked {
		picked[i] = items[(2*i+1)*len(items)/(2*len(picked))]
	}
	return picked
}
