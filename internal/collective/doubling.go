package collective

import "fmt"

// halvingDoubling exchanges half of the vector with the nearest rank, a quarter with one twice as far, and so on
// (Thakur, Rabenseifner and Gropp, 2005). Where the ranks are no power of two, each sends to the rank that far ahead,
// as in Bruck's algorithm: at the distance d, the parts of the ranks that are an odd multiple of d away.
var halvingDoubling = algorithm{
	name:   "halving-doubling",
	serves: []Operation{AllReduce, AllGather, ReduceScatter},
	stages: func(t *Team, op Operation) (stages []stage) {
		n := t.ranks
		for distance := 1; distance < n; distance *= 2 {
			parts := (n - 1 + distance) / (2 * distance)
			s := stage{pattern: shift(distance), volume: op.passes() * float64(parts) / float64(n), steps: op.passes()}
			if isPowerOfTwo(n) {
				s.pattern = swap(distance)
			}
			stages = append(stages, s)
		}
		return stages
	},
}

// recursiveDoubling exchanges the whole vector at each distance, in half the steps of halving and doubling.
var recursiveDoubling = algorithm{
	name:   "recursive-doubling",
	serves: []Operation{AllReduce},
	needs:  "a number of ranks that is a power of two",
	stages: func(t *Team, _ Operation) (stages []stage) {
		for distance := 1; isPowerOfTwo(t.ranks) && distance < t.ranks; distance *= 2 {
			stages = append(stages, stage{pattern: swap(distance), volume: 1, steps: 1})
		}
		return stages
	},
}

// binomial doubles the ranks that have the vector in each step, the farthest first.
var binomial = algorithm{
	name:   "binomial",
	serves: []Operation{Broadcast},
	stages: func(t *Team, _ Operation) (stages []stage) {
		for distance := 1; distance < t.ranks; distance *= 2 {
			fork := pattern{fmt.Sprint("fork ", distance), func(f *flows, group []int32) {
				for i := 0; i+distance < len(group); i += 2 * distance {
					f.send(group[i], group[i+distance], 1)
				}
			}}
			stages = append(stages, stage{pattern: fork, volume: 1, steps: 1})
		}
		return stages
	},
}

func isPowerOfTwo(n int) bool { return n&(n-1) == 0 }

// swap pairs the ranks that differ in one bit.
func swap(bit int) pattern {
	return pattern{fmt.Sprint("swap ", bit), func(f *flows, group []int32) {
		for i, e := range group {
			f.send(e, group[i^bit], 1)
		}
	}}
}

// shift has each rank send to the one so far ahead.
func shift(distance int) pattern {
	return pattern{fmt.Sprint("shift ", distance), func(f *flows, group []int32) {
		for i, e := range group {
			f.send(e, group[(i+distance)%len(group)], 1)
		}
	}}
}
