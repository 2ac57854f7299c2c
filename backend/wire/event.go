package wire

import "time"

func init() { RegisterEvidence(Events{}) }

// EventKind is what an Event reports.
type EventKind string

// The kinds of event.
const (
	EventSessionOpened EventKind = "sessionOpened"
	EventSessionClosed EventKind = "sessionClosed"
	EventCommand       EventKind = "command"
)

// Enum lists every kind of event.
func (EventKind) Enum() []EventKind {
	return []EventKind{EventSessionOpened, EventSessionClosed, EventCommand}
}

// Event is something that happened in a session. It holds no typed value and no page text.
type Event struct {
	Cursor     uint64    `json:"cursor"`
	At         time.Time `json:"at"`
	Kind       EventKind `json:"kind"`
	Principal  string    `json:"principal"`
	SessionID  string    `json:"sessionId"`
	PageID     string    `json:"pageId,omitempty"`
	WorkflowID string    `json:"workflowId,omitempty"`
	CommandID  string    `json:"commandId,omitempty"`
	Reason     string    `json:"reason,omitempty" doc:"Why a session closed."`

	Tool       string       `json:"tool,omitempty"`
	Purpose    string       `json:"purpose,omitempty"`
	Site       string       `json:"site,omitempty"`
	DurationMs int64        `json:"durationMs,omitempty"`
	Status     Status       `json:"status,omitempty"`
	Error      *Failure     `json:"error,omitempty"`
	Evidence   EvidenceList `json:"evidence,omitempty" doc:"In full, field by field."`
}

// EventsRead reads the caller's events, oldest first.
type EventsRead struct {
	After  uint64 `json:"after,omitempty" doc:"The cursor of the last event seen."`
	Limit  int    `json:"limit,omitempty" check:"min=1,max=1000" doc:"Default 100."`
	WaitMs int    `json:"waitMs,omitempty" check:"min=0,max=60000" doc:"How long to wait when there is none yet."`
}

// Events is one page of events.
type Events struct {
	Events []Event `json:"events"`
	Cursor uint64  `json:"cursor" doc:"Pass it as after to read on."`
	Gap    bool    `json:"gap,omitempty" doc:"Some events after the cursor given are no longer kept."`
}

// EvidenceKind implements Evidence.
func (Events) EvidenceKind() string { return "events" }
