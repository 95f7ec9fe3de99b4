package work

import (
	"context"
	"errors"
	"sync"
	"testing"
)

func withCores(ctx context.Context, t *testing.T, n int) Budget {
	b := Budget{Context: ctx, Cores: NewCores(n)}
	if err := b.Cores.Acquire(ctx); err != nil {
		t.Fatal(err)
	}
	return b
}

func TestEachDoesEveryItemOnceAndReturnsItsCores(t *testing.T) {
	for _, width := range []int{0, 1, 2} {
		b := withCores(t.Context(), t, 4)
		b.MaxCores = width
		sums, err := Each(b, 1000, func() *int { return new(int) }, func(sum *int, item int) { *sum += item })
		total := 0
		for _, sum := range sums {
			total += *sum
		}
		if err != nil || total != 999*1000/2 || len(b.Cores.taken) != 1 || width > 0 && len(sums) > width {
			t.Errorf("width %d: sum %d on %d cores, %d still taken, error %v", width, total, len(sums), len(b.Cores.taken), err)
		}
	}
}

func TestEachBorrowsIdleCoresAndPassesOnTheirPanics(t *testing.T) {
	defer func() {
		if cause := recover(); cause != "item 2" {
			t.Errorf("recovered %v", cause)
		}
	}()
	var together sync.WaitGroup
	together.Add(3)
	_ = For(withCores(t.Context(), t, 3), 3, func(item int) {
		together.Done()
		together.Wait()
		if item == 2 {
			panic("item 2")
		}
	})
}

func TestACallerLendsItsCoreWhileItWaits(t *testing.T) {
	b := withCores(t.Context(), t, 2)
	started := make(chan struct{})
	err := For(b, 2, func(item int) {
		if item == 0 {
			<-started
			return
		}
		close(started)
		if b.Cores.Acquire(t.Context()) == nil { // the caller's is the only other one
			b.Cores.Release()
		}
	})
	if err != nil || len(b.Cores.taken) != 1 {
		t.Errorf("%d cores are still taken, error %v", len(b.Cores.taken), err)
	}
}

func TestEachStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	done := 0
	err := For(withCores(ctx, t, 1), 100, func(int) { done++; cancel() })
	if !errors.Is(err, context.Canceled) || done != 1 {
		t.Errorf("did %d items, error %v", done, err)
	}
}
