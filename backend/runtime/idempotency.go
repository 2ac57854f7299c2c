package runtime

import (
	"context"
	"encoding/json"
	"slices"
	"sync"

	"bobby/backend/journal"
	"bobby/backend/wire"
)

// runOnce runs a command that has an idempotency key, or replays the outcome
// that the key already has. A duplicate of a running command waits for it.
func (c *command) runOnce(ctx context.Context) (wire.Outcome, error) {
	body, err := json.Marshal(c.call.Input)
	if err != nil {
		return wire.Outcome{}, err
	}
	c.entry.Key = c.rt.journal.Digest("key", c.Principal.Name, c.call.IdempotencyKey)
	// The key goes into the body's digest, so a guess at the body needs the key too.
	c.entry.Body = c.rt.journal.Digest("body", c.call.IdempotencyKey, c.call.Tool.Name, pageIDOf(c.call.Address), string(body))

	if err := c.rt.keys.claim(ctx, c.entry); err != nil {
		return wire.Outcome{}, err
	}
	defer c.rt.keys.release(c.entry.Key)
	if first, seen := c.rt.journal.ByKey(c.entry.Key); seen {
		return c.replay(first)
	}
	outcome, err := c.run(ctx)
	if c.journaled {
		c.rt.keys.keep(c.entry.ID, outcome)
	}
	return outcome, err
}

func (c *command) replay(first journal.Entry) (wire.Outcome, error) {
	if first.Body != c.entry.Body || (c.call.SessionID != "" && c.call.SessionID != first.SessionID) {
		return wire.Outcome{}, errKeyConflict()
	}
	if first.InDoubt && first.Status == wire.StatusCompleted {
		c.submits = append(c.submits, first.ID)
	}
	outcome, kept := c.rt.keys.outcome(first.ID)
	if !kept {
		outcome = storedOutcome(first)
	}
	outcome.Replayed = true
	return outcome, nil
}

func errKeyConflict() error {
	return wire.Fail(wire.IdempotencyConflict, "this idempotency key was used for another command, session or page").
		WithRepair("repeat the first call exactly to get its outcome, or use a new key for a new command")
}

// storedOutcome is as much of an outcome as the journal keeps.
func storedOutcome(entry journal.Entry) wire.Outcome {
	outcome := wire.Outcome{CommandID: entry.CommandID, WorkflowID: entry.WorkflowID, SessionID: entry.SessionID}
	if entry.PageID != "" {
		outcome.PageID, outcome.WorkflowHandle = entry.PageID, handleOf(entry.PageID)
	}
	if entry.Settlement != "" {
		outcome.Evidence = wire.EvidenceList{wire.SubmitSettlement{Outcome: entry.Settlement}}
	}
	switch entry.Status {
	case wire.StatusCompleted:
	case "":
		outcome.Error = wire.Fail(wire.ReconciliationRequired, "bobby stopped while this command ran, and it may have taken effect").AsUnsettled()
	case wire.StatusNeedsReconciliation:
		outcome.Error = wire.Fail(entry.Code, "this command may have taken effect; its details are no longer kept").AsUnsettled()
	default:
		outcome.Error = wire.Fail(entry.Code, "this command did not complete; its details are no longer kept").
			WithRepair("look at the page, then call again with a new idempotency key")
	}
	outcome.Status = outcome.Error.Status()
	return outcome
}

// keyTable knows which keys are running, and keeps the latest outcomes whole.
// Those hold page text, so they stay in memory.
type keyTable struct {
	maxBytes int

	mu      sync.Mutex
	running map[string]claim
	recent  []keptOutcome // oldest first
	bytes   int
}

type claim struct {
	body string
	done chan struct{}
}

type keptOutcome struct {
	entryID string
	outcome wire.Outcome
	bytes   int
}

func newKeyTable(maxBytes int) *keyTable {
	return &keyTable{maxBytes: maxBytes, running: map[string]claim{}}
}

func (t *keyTable) claim(ctx context.Context, entry journal.Entry) error {
	for {
		t.mu.Lock()
		first, taken := t.running[entry.Key]
		if !taken {
			t.running[entry.Key] = claim{entry.Body, make(chan struct{})}
		}
		t.mu.Unlock()
		if !taken {
			return nil
		}
		if first.body != entry.Body {
			return errKeyConflict()
		}
		select {
		case <-first.done:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (t *keyTable) release(key string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	close(t.running[key].done)
	delete(t.running, key)
}

func (t *keyTable) keep(entryID string, outcome wire.Outcome) {
	size := sizeOf(outcome)
	t.mu.Lock()
	defer t.mu.Unlock()
	t.recent = append(t.recent, keptOutcome{entryID, outcome, size})
	t.bytes += size
	dropped := 0
	for ; t.bytes > t.maxBytes && dropped < len(t.recent)-1; dropped++ {
		t.bytes -= t.recent[dropped].bytes
	}
	t.recent = slices.Delete(t.recent, 0, dropped)
}

func sizeOf(outcome wire.Outcome) int {
	data, _ := json.Marshal(outcome) // an outcome always encodes
	size := len(data)
	for _, part := range append([]wire.Outcome{outcome}, outcome.Steps...) {
		for _, picture := range wire.EvidenceOf[wire.Picture](part.Evidence) {
			size += len(picture.PNG)
		}
	}
	return size
}

func (t *keyTable) outcome(entryID string) (wire.Outcome, bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if i := slices.IndexFunc(t.recent, func(k keptOutcome) bool { return k.entryID == entryID }); i >= 0 {
		return t.recent[i].outcome, true
	}
	return wire.Outcome{}, false
}

// dropOutcomes leaves replays to the journal.
func (t *keyTable) dropOutcomes() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.recent, t.bytes = nil, 0
}
