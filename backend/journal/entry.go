package journal

import (
	"time"

	"bobby/backend/wire"
)

// How long entries are kept.
const (
	// UnsettledFor is how long an unsettled submit blocks its control.
	UnsettledFor = 24 * time.Hour
	// Retention is how long a key replays its outcome.
	Retention = 7 * 24 * time.Hour
)

// Entry is the record of one command or checkpoint.
type Entry struct {
	ID         string    `json:"id"`
	At         time.Time `json:"at"`
	Principal  string    `json:"principal"`
	Tool       string    `json:"tool,omitempty"`
	CommandID  string    `json:"commandId,omitempty"`
	WorkflowID string    `json:"workflowId,omitempty"`
	SessionID  string    `json:"sessionId,omitempty"`
	PageID     string    `json:"pageId,omitempty"`

	// Key, Body and Control are digests: of the idempotency key, of the request
	// that it stands for, and of the control that was activated with its URL.
	Key     string `json:"key,omitempty"`
	Body    string `json:"body,omitempty"`
	Control string `json:"control,omitempty"`

	// These tell a person which submit this was, and why it is in doubt. Forget erases them.
	Site  string `json:"site,omitempty"`
	Page  string `json:"page,omitempty"`
	Label string `json:"label,omitempty"`
	Cause string `json:"cause,omitempty"`

	// Checkpoint marks a checkpoint saved by hand, for the command that Admits names.
	Checkpoint bool   `json:"checkpoint,omitempty"`
	Admits     string `json:"admits,omitempty"`
	// Acted means that input may have reached the page.
	Acted bool `json:"acted,omitempty"`
	// Boundary means that the input was a submit. The entry is its checkpoint.
	Boundary bool `json:"boundary,omitempty"`
	// Pending means that the caller has not yet heard how the command ended.
	// A submit that is pending when the journal opens is in doubt.
	Pending bool `json:"pending,omitempty"`
	InDoubt bool `json:"inDoubt,omitempty"`

	// Status is empty if the command never ended.
	Status     wire.Status  `json:"status,omitempty"`
	Code       wire.Code    `json:"code,omitempty"`
	Settlement string       `json:"settlement,omitempty"`
	Verdict    wire.Verdict `json:"verdict,omitempty"`
	// Untold means that the owner said that it took effect, and its agent has not heard.
	Untold bool `json:"untold,omitempty"`
}

// Unsettled reports whether the entry is a submit that may have taken effect,
// and that still blocks its control.
func (e Entry) Unsettled() bool {
	return e.Unanswered() && time.Since(e.At) < UnsettledFor
}

// Unanswered reports whether the entry is a submit in doubt, of any age, that has no verdict.
func (e Entry) Unanswered() bool { return e.InDoubt && e.Verdict == "" }

// blocks reports whether the entry keeps its control from being activated.
func (e Entry) blocks() bool {
	return e.Unsettled() || (e.Untold && !e.Pending && time.Since(e.At) < UnsettledFor)
}

// guards reports whether losing the entry could let an action happen twice.
func (e Entry) guards() bool {
	return e.Pending || e.blocks() || e.Unanswered() || (e.Acted && e.Key != "")
}

// guardsSubmit reports whether the entry must stay even in a full journal.
func (e Entry) guardsSubmit() bool {
	return e.Pending || (e.Boundary && e.guards() && time.Since(e.At) < UnsettledFor)
}
