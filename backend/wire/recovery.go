package wire

import "time"

func init() { RegisterEvidence(Checkpoint{}, Recovery{}) }

// CheckpointSave writes the checkpoint for the page's next boundary command.
type CheckpointSave struct {
	BoundaryCommandID string `json:"boundaryCommandId,omitempty" check:"max=128" doc:"Admit only the envelope with this commandId."`
}

// Checkpoint is a record, on disk, that a boundary command may follow.
type Checkpoint struct {
	ID                string    `json:"id"`
	WorkflowID        string    `json:"workflowId"`
	BoundaryCommandID string    `json:"boundaryCommandId,omitempty"`
	Site              string    `json:"site,omitempty"`
	SavedAt           time.Time `json:"savedAt"`
}

// EvidenceKind implements Evidence.
func (Checkpoint) EvidenceKind() string { return "checkpoint" }

// WorkflowRef names a workflow by its id or by a handle. It outlives its session.
type WorkflowRef struct {
	WorkflowID     string `json:"workflowId,omitempty" check:"max=128"`
	WorkflowHandle string `json:"workflowHandle,omitempty" check:"max=64"`
}

// RecoveryStatus lists a workflow's boundary commands or, with no workflow
// named, all of the caller's that are unsettled.
type RecoveryStatus struct{ WorkflowRef }

// Verdict is what became of a boundary action.
type Verdict string

// The verdicts.
const (
	TookEffect Verdict = "tookEffect"
	NoEffect   Verdict = "noEffect"
)

// Enum lists every verdict.
func (Verdict) Enum() []Verdict { return []Verdict{TookEffect, NoEffect} }

// WorkflowRecover settles a workflow's unsettled commands. With no verdict it
// looks at the page again for the state that the command expected.
type WorkflowRecover struct {
	WorkflowRef
	CommandID string  `json:"commandId,omitempty" check:"max=128" doc:"Settle only this command."`
	Verdict   Verdict `json:"verdict,omitempty" doc:"What you found out on the site. Leave out to have the page checked again."`
}

// Submit is the journal's record of one boundary command.
type Submit struct {
	CommandID  string    `json:"commandId"`
	WorkflowID string    `json:"workflowId"`
	Tool       string    `json:"tool"`
	Site       string    `json:"site,omitempty"`
	Control    string    `json:"control,omitempty"`
	At         time.Time `json:"at"`
	Status     Status    `json:"status"`
	Verdict    Verdict   `json:"verdict,omitempty" doc:"Set once workflow_recover has settled it."`
}

// Recovery is what the journal knows, oldest first.
type Recovery struct {
	Unsettled  []Submit    `json:"unsettled"`
	Settled    []Submit    `json:"settled,omitempty"`
	Checkpoint *Checkpoint `json:"checkpoint,omitempty" doc:"The workflow's latest."`
	Warning    string      `json:"warning,omitempty" doc:"Set while the journal is known to have lost records."`
}

// EvidenceKind implements Evidence.
func (Recovery) EvidenceKind() string { return "recovery" }
