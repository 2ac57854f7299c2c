package submits

import (
	"context"
	"encoding/json"
	"slices"
	"sync"

	"bobby/backend/journal"
	"bobby/backend/wire"
)

// keyTable knows which keys are running, and keeps the latest outcomes whole.
// Those hold page text, so they stay in memory.
type keyTable struct {
	most, mostBytes int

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

func newKeyTable(options Options) *keyTable {
	return &keyTable{most: options.Replays, mostBytes: options.ReplayBytes, running: map[string]claim{}}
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
			return wire.Fail(wire.DeadlineExceeded, "the first call with this idempotency key is still running").
				WithRepair("repeat this call, with the same key, to get its outcome")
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
	for len(t.recent) > t.most || (len(t.recent) > 1 && t.bytes > t.mostBytes) {
		t.bytes -= t.recent[0].bytes
		t.recent = slices.Delete(t.recent, 0, 1)
	}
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
