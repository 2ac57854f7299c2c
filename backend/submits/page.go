package submits

import (
	"sync"

	"bobby/backend/journal"
	"bobby/backend/wire"
)

// Page is what the submits of one tab leave for its later commands. The zero value is ready to use.
type Page struct {
	mu sync.Mutex
	// saved is the checkpoint that was saved by hand, until a submit uses it.
	saved *wire.Checkpoint
	// proof would show that the submit of proofFor worked. It may quote a typed value, so it stays in memory.
	proof    *wire.Condition
	proofFor string
}

// Disturb says that whatever the page shows next may not be the last submit's doing.
func (p *Page) Disturb() { p.keepProof("", nil) }

func (p *Page) keepProof(entryID string, proof *wire.Condition) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.proofFor, p.proof = entryID, proof
}

// Proof is a state of the page that would show a submit to have worked, or nil.
func (p *Page) Proof(entryID string) *wire.Condition {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.proofFor != entryID {
		return nil
	}
	return p.proof
}

func (p *Page) useCheckpoint() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.saved = nil
}

// SaveCheckpoint admits the page's next submit or, if one is named, only that command.
func (c *Command) SaveCheckpoint(page *Page, site, admits string) (wire.Checkpoint, error) {
	entry := c.described()
	entry.Checkpoint, entry.Admits, entry.Site = true, admits, site
	if err := c.commit(entry); err != nil {
		return wire.Checkpoint{}, err
	}
	page.mu.Lock()
	defer page.mu.Unlock()
	page.saved = checkpointOf(entry)
	return *page.saved, nil
}

// RequireCheckpoint refuses a submit that no checkpoint saved by hand admits.
func (c *Command) RequireCheckpoint(page *Page) error {
	page.mu.Lock()
	defer page.mu.Unlock()
	id, saved := c.identity(), page.saved
	if saved != nil && saved.WorkflowID == id.WorkflowID && (saved.BoundaryCommandID == "" || saved.BoundaryCommandID == id.CommandID) {
		return nil
	}
	return wire.Fail(wire.CheckpointRequired, "autoCheckpoint is false, and this workflow has no unused checkpoint for this command on this page").
		WithRepair("call checkpoint_save first, or leave autoCheckpoint out")
}

// checkpointOf reads an entry that was saved by hand, or written for a submit.
func checkpointOf(entry journal.Entry) *wire.Checkpoint {
	checkpoint := &wire.Checkpoint{ID: entry.ID, WorkflowID: entry.WorkflowID, BoundaryCommandID: entry.Admits, Site: entry.Site, SavedAt: entry.At}
	if entry.Boundary {
		checkpoint.BoundaryCommandID = entry.CommandID
	}
	return checkpoint
}
