package report

import (
	"hash/crc32"
	"math"
	"slices"

	"toposweep/explorer"
	"toposweep/internal/review"
)

const (
	// mostRows is about the most that the page holds, unless the fronts alone have more. More would be slow to open.
	mostRows = 120_000
	// leastRows is the sample of dominated designs that a page has, whatever its fronts.
	leastRows = 4_000
	// mostDataBytes keeps a page small enough to mail.
	mostDataBytes = 8_500_000
)

// fittingData encodes all rows, or else as many as fit in so many bytes, and says how many those are.
func (r *Report) fittingData(named map[*explorer.Result]bool, mostBytes int) (encoded []byte, held int, err error) {
	const safety = 0.9
	for most, last := mostRows, math.MaxInt; ; last = held {
		d := r.dataOf(r.thin(named, most))
		held = len(d.Standings)
		encoded, err = d.encode()
		if err != nil || len(encoded) <= mostBytes || held >= last {
			return encoded, held, err
		}
		most = int(safety * float64(held) * float64(mostBytes) / float64(len(encoded)))
	}
}

// thin returns about the most rows that are asked for, by front: the front itself first, the
// rows that the page names, and a sample of the others, which its ids pick.
func (r *Report) thin(named map[*explorer.Result]bool, most int) [][]*explorer.Result {
	kept := make([][]*explorer.Result, len(r.answers))
	others := make([]int, len(r.answers))
	room := most - len(named)
	for i, a := range r.answers {
		others[i] = len(a.Rows) - len(a.Best)
		room -= len(a.Best)
	}
	if len(r.source.Rows) <= most {
		room = most
	}
	quota := fairShare(others, max(room, leastRows))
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
