package wire

// Status is how a command ended.
type Status string

// The statuses.
const (
	StatusCompleted           Status = "completed"
	StatusFailed              Status = "failed"
	StatusNeedsReconciliation Status = "needsReconciliation"
	StatusPolicyDenied        Status = "policyDenied"
)

// Enum lists every status.
func (Status) Enum() []Status {
	return []Status{StatusCompleted, StatusFailed, StatusNeedsReconciliation, StatusPolicyDenied}
}

// Outcome is the result of every command, on every door.
type Outcome struct {
	Status     Status       `json:"status"`
	CommandID  string       `json:"commandId,omitempty"`
	WorkflowID string       `json:"workflowId,omitempty"`
	Evidence   EvidenceList `json:"evidence"`
	Error      *Failure     `json:"error,omitempty"`
	Replayed   bool         `json:"replayed,omitempty" doc:"The idempotency key was seen before; nothing ran."`

	// Set by the commands that open a session or a page.
	WorkflowHandle string `json:"workflowHandle,omitempty"`
	SessionID      string `json:"sessionId,omitempty"`
	PageID         string `json:"pageId,omitempty"`

	// Set by workflow_run and routine_run.
	Steps []Outcome `json:"steps,omitempty"`

	// Set by routine_save.
	SavedRoutine

	// Set by context_ask and workflow_observe.
	Answer
}
