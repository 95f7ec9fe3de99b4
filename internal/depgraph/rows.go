package depgraph

// Rows holds a list of numbers for each of some keys: that of a key is
// Values[Offsets[key]:Offsets[key+1]].
type Rows struct{ Offsets, Values []int32 }

// Gather runs pairs twice, and returns the values that it gave for each key, in order.
func Gather(keys int, pairs func(add func(key, value int32))) Rows {
	offsets := make([]int32, keys+2)
	pairs(func(key, _ int32) { offsets[key+2]++ })
	for key := 2; key < len(offsets); key++ {
		offsets[key] += offsets[key-1]
	}
	values := make([]int32, offsets[keys+1])
	pairs(func(key, value int32) {
		values[offsets[key+1]] = value
		offsets[key+1]++
	})
	return Rows{offsets[:keys+1], values}
}

// Count returns the number of keys.
func (r Rows) Count() int { return len(r.Offsets) - 1 }

// Of returns the list of one key.
func (r Rows) Of(key int32) []int32 { return r.Values[r.Offsets[key]:r.Offsets[key+1]] }

// Graph reads each key's list as its successors.
func (r Rows) Graph() Graph {
	return Graph{r.Count(), func(list []int32, node int32) []int32 { return append(list, r.Of(node)...) }}
}
