package work

import (
	"context"
	"sync"
	"sync/atomic"
)

// Cores is a fixed number of cores. A job holds one, and borrows idle ones through Each.
type Cores struct{ taken chan struct{} }

// NewCores returns n idle cores.
func NewCores(n int) *Cores { return &Cores{taken: make(chan struct{}, n)} }

// Acquire waits for a core.
func (c *Cores) Acquire(ctx context.Context) error {
	select {
	case c.taken <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Release gives a core back.
func (c *Cores) Release() { <-c.taken }

func (c *Cores) idle() bool { return c != nil && len(c.taken) < cap(c.taken) }

func (c *Cores) borrow() bool {
	select {
	case c.taken <- struct{}{}:
		return true
	default:
		return false
	}
}

// Each calls do for the items 0 to n-1, on the caller's core and on any that is
// or becomes idle. Items start in order. Each core has its own state, and all
// states are returned. Which items a state saw is not fixed, so only what is
// exact in any order (integer sums, maxima, bits) may be gathered in one.
// The caller goes on with the core that finishes last, so its own is not idle while it waits.
// A panic on another core is raised again on the caller's.
func Each[S any](b Budget, n int, newState func() S, do func(state S, item int)) ([]S, error) {
	var (
		next     atomic.Int64
		helpers  sync.WaitGroup
		mutex    sync.Mutex
		states   []S
		cores    = 1
		finished int
		panicked any
		run      func()
	)
	borrow := func() bool {
		if !b.Cores.idle() {
			return false
		}
		mutex.Lock()
		defer mutex.Unlock()
		if cores == b.MaxCores || !b.Cores.borrow() {
			return false
		}
		cores++
		return true
	}
	finish := func() {
		mutex.Lock()
		defer mutex.Unlock()
		if finished++; finished < cores {
			b.Cores.Release()
		}
	}
	run = func() {
		defer finish()
		defer func() {
			if cause := recover(); cause != nil {
				next.Store(int64(n))
				mutex.Lock()
				defer mutex.Unlock()
				panicked = cause
			}
		}()
		var state S
		for started := false; b.Context.Err() == nil; started = true {
			item := int(next.Add(1)) - 1
			if item >= n {
				return
			}
			if item+1 < n && borrow() {
				helpers.Go(run)
			}
			if !started {
				state = newState()
				mutex.Lock()
				states = append(states, state)
				mutex.Unlock()
			}
			do(state, item)
		}
	}
	run()
	helpers.Wait()
	if panicked != nil {
		panic(panicked)
	}
	return states, b.Context.Err()
}

// For is Each without a state.
func For(b Budget, n int, do func(item int)) error {
	_, err := Each(b, n, func() struct{} { return struct{}{} }, func(_ struct{}, item int) { do(item) })
	return err
}
