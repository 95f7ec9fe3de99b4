package report

import (
	"hash/crc32"
	"math"
	"slices"

	"toposweep/explorer"
	"toposweep/internal/review"
)

// mostRows is about the most that the page holds, unless the fronts alone have more.
const mostRows = 40_000

// thin returns the rows of each front that the page holds: the front itself first, the
// rows that the page names, and a sample of the others, which its ids pick.
func (r *Report) thin(named map[*explorer.Result]bool) [][]*explorer.Result {
	kept := make([][]*explorer.Result, len(r.answers))
	others := make([]int, len(r.answers))
	room := mostRows - len(named)
	for i, a := range r.answers {
		others[i] = len(a.Rows) - len(a.Best)
		room -= len(a.Best)
	}
	if len(r.source.Rows) <= mostRows {
		room = mostRows
	}
	quota := fairShare(others, max(room, mostRows/10))
	for i, a := range r.answers {
		kept[i] = sample(a, named, float64(quota)/float64(others[i]))
	}
	return kept
}

// fairShare returns the most that any one may take, so that the smaller wants are met in full.
func fairShare(wants []int, total int) int {
	for i, want := range slices.Sorted(slices.Values(wants)) {
		if share := total / (len(wants) - i); want > share {
			return share
		}
		total -= want
	}
	return math.MaxInt
}

func sample(a review.Answer, named map[*explorer.Result]bool, share float64) []*explorer.Result {
	rows := slices.Clone(a.Best)
	for _, r := range a.Rows {
		if !r.Pareto && (share >= 1 || named[r] || float64(crc32.ChecksumIEEE([]byte(r.ID))) < share*(1<<32)) {
			rows = append(rows, r)
		}
	}
	return rows
}
