package distance

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"
	"unsafe"

	"toposweep/internal/graph/graphtest"
	"toposweep/internal/work"
)

// BenchmarkMemoryLimit fetches random lines and ORs in one word of each, which
// is the least that any search must do for a line that it reads.
func BenchmarkMemoryLimit(b *testing.B) {
	for _, count := range []int{1 << 13, 1 << 14, 1 << 16, 1_000_000} {
		b.Run(fmt.Sprintf("lines=%d", count), func(b *testing.B) {
			lines, free := newLines(count)
			defer free()
			for i := range lines {
				lines[i][0] = 1
			}
			picks := make([]int32, 1<<21)
			for i := range picks {
				picks[i] = rand.Int32N(int32(count))
			}
			b.ReportAllocs()
			for b.Loop() {
				firstWords(lines, picks)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(picks)), "ns/line")
		})
	}
}

//go:noinline
func firstWords(lines []line, picks []int32) (union uint64) {
	for ; len(picks) >= 4; picks = picks[4:] {
		union |= lines[picks[0]][0] | lines[picks[1]][0] | lines[picks[2]][0] | lines[picks[3]][0]
	}
	return union
}

// BenchmarkLinesMoved gives the search's time for each line that it reads or
// writes, to set beside BenchmarkMemoryLimit: for the kernel, and for the whole.
func BenchmarkLinesMoved(b *testing.B) {
	for _, name := range []string{
		"slimfly:q=61", "jellyfish:n=16384,degree=16", "jellyfish:n=65536,degree=6", "jellyfish:n=65536,degree=32",
		"jellyfish:n=1000000,degree=8", "hypercube:dim=16", "torus:dims=32x32x32", "mesh:dims=256x256",
	} {
		b.Run(name, func(b *testing.B) {
			budget, n := work.Alone(work.Exact), newNetwork(graphtest.Bare(build(b, name))).study()
			sources := n.sources()
			p := n.cheapestPlan(budget, sources)
			part := min(len(p.batches), 1+(1<<20)/sources.count)
			run := func(pull kernel) {
				p.pull = pull
				if _, err := p.runItems(budget, part, evenly(part, len(p.batches)), nil); err != nil {
					b.Fatal(err)
				}
			}
			fastest, moved, inKernel := p.pull, 0, time.Duration(0)
			run(func(s *step, groups, sizes []int32) {
				moved += linesMoved(s, groups)
				fastest(s, groups, sizes)
			})
			b.ReportAllocs()
			for b.Loop() {
				run(func(s *step, groups, sizes []int32) {
					defer func(start time.Time) { inKernel += time.Since(start) }(time.Now())
					fastest(s, groups, sizes)
				})
			}
			b.ReportMetric(float64(inKernel)/float64(b.N*moved), "kernel-ns/line")
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*moved), "ns/line")
			b.ReportMetric(float64(moved)/float64(part*n.g.Routers()), "lines/router")
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*part)/(p.operations/float64(len(p.batches))), "ns/operation")
		})
	}
}

// linesMoved counts the lines that the AVX-512 kernel reads and writes for the groups.
func linesMoved(s *step, groups []int32) (moved int) {
	for _, group := range groups {
		sets := [groupSize]line(s.from[group*groupSize:])
		moved += groupSize
		if &s.from[0] != &s.to[0] && !s.forget {
			moved += groupSize
		}
		for columns, full := s.columns[s.starts[group]:s.starts[group+1]], 0; len(columns) > 0 && full < groupSize; {
			run := columns[:(len(columns)-1)%4+1]
			moved, columns, full = moved+len(run)*groupSize, columns[len(run):], 0
			for member := range sets {
				if unite(&sets[member], &sets[member], unsafe.Pointer(&s.from[0]), run, member); sets[member] == s.full {
					full++
				}
			}
		}
	}
	return moved
}
