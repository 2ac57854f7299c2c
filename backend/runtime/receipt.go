package runtime

import (
	"sync"
	"time"

	"bobby/backend/journal"
)

// Receipt is how a door says that its replies have left the process. Until
// then a crash would keep a completed submit from its caller, who would try
// again, so the journal holds it as pending. The zero value is ready to use.
type Receipt struct {
	mu      sync.Mutex
	waiting []func()
}

// Sign says that every call that carried the receipt has had its reply written.
func (r *Receipt) Sign() {
	r.mu.Lock()
	waiting := r.waiting
	r.waiting = nil
	r.mu.Unlock()
	for _, heard := range waiting {
		heard()
	}
}

func (r *Receipt) onSign(heard func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.waiting = append(r.waiting, heard)
}

// replied closes the entries of a request's completed submits: when its receipt
// is signed or, failing that, after hearingTime. If the caller has already given
// up, it does not know that they completed, so they block a blind retry.
func (rt *Runtime) replied(r *request, awaited bool) {
	if len(r.submits) == 0 {
		return
	}
	submits := r.submits
	closeEntries := sync.OnceFunc(func() {
		for _, id := range submits {
			rt.updateEntry(id, func(e *journal.Entry) { e.Pending, e.InDoubt = false, !awaited })
		}
	})
	if !awaited {
		closeEntries()
		return
	}
	if r.Receipt != nil {
		r.Receipt.onSign(closeEntries)
	}
	rt.background.Go(func() {
		select {
		case <-time.After(hearingTime):
		case <-rt.life.Done():
		}
		closeEntries()
	})
}
