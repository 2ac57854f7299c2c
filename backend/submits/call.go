package submits

import (
	"sync"
	"time"

	"bobby/backend/journal"
)

// hearingTime is how long a reply is given to leave a door that signs no receipt.
const hearingTime = 100 * time.Millisecond

// Call is one request at a door. A workflow_run makes many commands of it.
type Call struct {
	ledger    *Ledger
	principal string
	arrived   time.Time
	// Scope, if set, keeps its submits from blocking, and being blocked by, those of any other scope.
	Scope string
	// news are the entries of the submits that its reply says took effect.
	news []string
	// activated means that one of its commands was let through to a control.
	activated bool
}

// NewCall begins a call. Replied ends it.
func (l *Ledger) NewCall(principal string) *Call {
	return &Call{ledger: l, principal: principal, arrived: time.Now()}
}

// tell notes that the reply will say that a submit took effect.
func (c *Call) tell(entryID string) {
	c.news = append(c.news, entryID)
	c.ledger.update(entryID, func(e *journal.Entry) { e.Pending = true })
}

// Replied makes the call's news heard: when the receipt, if there is one, is
// signed, or else after hearingTime. A caller that no longer awaited the reply
// has heard nothing, so those submits block a blind retry.
func (c *Call) Replied(awaited bool, receipt *Receipt) {
	if len(c.news) == 0 {
		return
	}
	l, news := c.ledger, c.news
	hear := sync.OnceFunc(func() {
		for _, id := range news {
			l.update(id, func(e *journal.Entry) { e.Pending, e.InDoubt, e.Untold = false, !awaited, e.Untold && !awaited })
		}
	})
	if !awaited {
		hear()
		return
	}
	if receipt != nil {
		receipt.onSign(hear)
	}
	l.hearing.Go(func() {
		select {
		case <-time.After(hearingTime):
		case <-l.closing:
		}
		hear()
	})
}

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
