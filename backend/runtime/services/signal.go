package services

import (
	"context"
	"sync"
	"time"
)

// signal wakes everyone who waits for the runtime to change.
type signal struct {
	mu       sync.Mutex
	revision uint64
	changed  chan struct{}
}

func newSignal() *signal {
	return &signal{revision: startOfCount(), changed: make(chan struct{})}
}

// startOfCount is where a counter starts, so that it never repeats one that a
// client kept from before a restart. It is exact as a JavaScript number.
func startOfCount() uint64 { return uint64(time.Now().UnixMicro()) }

func (s *signal) raise() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.revision++
	close(s.changed)
	s.changed = make(chan struct{})
}

func (s *signal) state() (revision uint64, changed <-chan struct{}) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.revision, s.changed
}

// WaitUntil asks ready after each change. It returns when that says yes, the
// time is up, ctx ends or the runtime begins to stop.
func (rt *Services) WaitUntil(ctx context.Context, waitMs int, ready func(revision uint64) bool) {
	ctx, cancel := context.WithTimeout(ctx, time.Duration(waitMs)*time.Millisecond)
	defer cancel()
	for {
		revision, changed := rt.changes.state()
		if ready(revision) {
			return
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return
		case <-rt.Gate.Closing:
			return
		}
	}
}

// Revision waits, up to waitMs, for the runtime to differ from a revision, and returns the one that it is at.
func (rt *Services) Revision(ctx context.Context, known uint64, waitMs int) uint64 {
	rt.WaitUntil(ctx, waitMs, func(revision uint64) bool { return revision != known })
	revision, _ := rt.changes.state()
	return revision
}
