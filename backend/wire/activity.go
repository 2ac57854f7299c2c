package wire

import "time"

// The owner's view of the runtime, and controls over it.
var (
	OpActivity         = Op[ActivityQuery, Activity]{Name: "Activity"}
	OpSetSwitches      = Op[SwitchChange, Switches]{Name: "SetSwitches"}
	OpEndSession       = Op[SessionID, None]{Name: "EndSession"}
	OpLivePicture      = Op[SessionID, LivePicture]{Name: "LivePicture"}
	OpResolveAttention = Op[AttentionAnswer, None]{Name: "ResolveAttention"}
)

// Switches are the owner's two toggles. Both are on until switched off.
type Switches struct {
	Serve  bool `json:"serve"`
	Vision bool `json:"vision"`
}

// SwitchChange sets the switches that it names.
type SwitchChange struct {
	Serve  *bool `json:"serve,omitempty"`
	Vision *bool `json:"vision,omitempty"`
}

// State is what the tray icon shows.
type State string

// The states. Of several that hold, the last listed wins.
const (
	StateIdle      State = "idle"
	StateWorking   State = "working"
	StatePaused    State = "paused"
	StateAttention State = "needsAttention"
)

// Enum lists every state.
func (State) Enum() []State { return []State{StateIdle, StateWorking, StatePaused, StateAttention} }

// ActivityQuery asks for the runtime's state, waiting for it to change.
type ActivityQuery struct {
	Revision uint64 `json:"revision,omitempty" doc:"Wait until the revision differs from this one."`
	WaitMs   int    `json:"waitMs,omitempty" check:"min=0,max=600000"`
	After    uint64 `json:"after,omitempty" doc:"Leave out events up to this cursor."`
	Limit    int    `json:"limit,omitempty" check:"min=0,max=1000" doc:"How many of the newest events to return; 0 returns none."`
}

// Activity is everything that the tray and the Activity screen show.
type Activity struct {
	Revision  uint64        `json:"revision"`
	State     State         `json:"state"`
	Switches  Switches      `json:"switches"`
	Sessions  []LiveSession `json:"sessions"`
	Attention []Attention   `json:"attention"`
	Events    []Event       `json:"events" doc:"Of every agent, oldest first."`
}

// LiveSession is a session as the owner sees it.
type LiveSession struct {
	ID        string    `json:"id"`
	Principal string    `json:"principal"`
	Profile   string    `json:"profile"`
	CreatedAt time.Time `json:"createdAt"`
	Pages     int       `json:"pages"`
	Site      string    `json:"site,omitempty" doc:"Of the page used last."`
	Running   string    `json:"running,omitempty" doc:"The tool in flight."`
}

// AttentionKind is why the owner is needed.
type AttentionKind string

// The reasons to need the owner.
const (
	AttentionUnsettled AttentionKind = "needsReconciliation"
	AttentionChallenge AttentionKind = "challenge"
	AttentionJournal   AttentionKind = "journalDamaged"
	AttentionApproval  AttentionKind = "approval"
	AttentionHelp      AttentionKind = "help"
	AttentionTakenOver AttentionKind = "takenOver"
)

// Enum lists every reason to need the owner.
func (AttentionKind) Enum() []AttentionKind {
	return []AttentionKind{AttentionUnsettled, AttentionChallenge, AttentionJournal, AttentionApproval, AttentionHelp, AttentionTakenOver}
}

// Attention is something that waits for a person.
type Attention struct {
	ID        string        `json:"id"`
	Kind      AttentionKind `json:"kind"`
	At        time.Time     `json:"at"`
	Principal string        `json:"principal,omitempty"`
	SessionID string        `json:"sessionId,omitempty"`
	Site      string        `json:"site,omitempty"`
	Page      string        `json:"page,omitempty" doc:"The host and path, with {id} for what varies."`
	Message   string        `json:"message"`
}

// AttentionAnswer clears an Attention.
type AttentionAnswer struct {
	ID      string  `json:"id" check:"required,max=128"`
	Verdict Verdict `json:"verdict,omitempty" doc:"Required for a submit that needs reconciliation."`
}

// SessionID names a session.
type SessionID struct {
	SessionID string `json:"sessionId" check:"required,max=128"`
}

// LivePicture is the page that a session used last, with sensitive fields masked.
type LivePicture struct {
	PNG    []byte `json:"png"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
}
