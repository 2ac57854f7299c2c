package wire

import (
	"encoding/json"
	"time"
)

func init() { RegisterEvidence(Session{}, Page{}, RuntimeInfo{}) }

// EnvelopeVersion is the schemaVersion of an Envelope.
const EnvelopeVersion = 2

// Envelope is a command with its identity and deadline.
type Envelope struct {
	SchemaVersion int             `json:"schemaVersion" check:"required,min=2,max=2"`
	CommandID     string          `json:"commandId" check:"required,min=1,max=128"`
	WorkflowID    string          `json:"workflowId" check:"required,min=1,max=128"`
	AttemptID     string          `json:"attemptId" check:"required,min=1,max=128"`
	SessionID     string          `json:"sessionId" check:"required,min=1,max=128"`
	PageID        string          `json:"pageId" check:"required,min=1,max=128"`
	Deadline      time.Time       `json:"deadline" check:"required"`
	Command       EnvelopeCommand `json:"command" check:"required"`
}

// Family says whether an envelope holds an intent or a primitive.
type Family string

// The families of command.
const (
	FamilyIntent    Family = "intent"
	FamilyPrimitive Family = "primitive"
)

// Enum lists every family of command.
func (Family) Enum() []Family { return []Family{FamilyIntent, FamilyPrimitive} }

// EnvelopeCommand is an intent or a primitive.
type EnvelopeCommand struct {
	Kind  Family      `json:"kind" check:"required"`
	Input KindedInput `json:"input" check:"required"`
}

// KindedInput is an input beside the name of its command, such as "fill".
type KindedInput struct {
	Kind  string          `json:"kind" check:"required,min=1,max=64"`
	Input json.RawMessage `json:"input,omitempty"`
}

// CommandExecute runs an envelope through MCP.
type CommandExecute struct {
	Envelope       Envelope `json:"envelope" check:"required"`
	IdempotencyKey string   `json:"idempotencyKey,omitempty" check:"max=128"`
}

// ExecutionPolicy is what a session opts in to. All is off by default.
type ExecutionPolicy struct {
	VisionAssist         bool   `json:"visionAssist,omitempty"`
	VisionNode           string `json:"visionNode,omitempty" check:"max=128"`
	JavaScriptEvaluation bool   `json:"javascriptEvaluation,omitempty"`
}

// SessionCreate opens a session with no page.
type SessionCreate struct {
	Profile         string          `json:"profile,omitempty" check:"max=128"`
	ExecutionPolicy ExecutionPolicy `json:"executionPolicy,omitzero"`
	Viewport        *Viewport       `json:"viewport,omitempty" doc:"Default 1280 by 800 when headless."`
}

// WorkflowStart opens a session and a page in it.
type WorkflowStart struct {
	URL       string `json:"url,omitempty" check:"max=8192,address"`
	TimeoutMs *int   `json:"timeoutMs,omitempty" check:"min=0,max=300000" doc:"How long the page may take to load. Default 30000."`
	SessionCreate
}

// Step is one page tool of a WorkflowRun.
type Step struct {
	Tool string          `json:"tool" check:"required,min=1,max=64"`
	Args json.RawMessage `json:"args,omitempty"`
}

// WorkflowRun runs page tools in order, until one does not complete.
type WorkflowRun struct {
	Steps []Step `json:"steps" check:"required,min=1,max=32"`
}

// SessionRef names a session by its id or by the handle of one of its pages.
type SessionRef struct {
	SessionID      string `json:"sessionId,omitempty" check:"max=128"`
	WorkflowHandle string `json:"workflowHandle,omitempty" check:"max=64"`
}

// SessionList lists the caller's sessions.
type SessionList struct{}

// SessionClose ends a session and its pages.
type SessionClose struct{ SessionRef }

// PageOpen opens another page in a session.
type PageOpen struct {
	SessionRef
	URL string `json:"url,omitempty" check:"max=8192,address"`
}

// PageList lists a session's pages.
type PageList struct{ SessionRef }

// PageActivate brings a page to the front.
type PageActivate struct{}

// PageClose closes a page.
type PageClose struct{}

// Session is an open session.
type Session struct {
	ID              string          `json:"id"`
	Profile         string          `json:"profile"`
	ExecutionPolicy ExecutionPolicy `json:"executionPolicy"`
	CreatedAt       time.Time       `json:"createdAt"`
	PageIDs         []string        `json:"pageIds"`
}

// EvidenceKind implements Evidence.
func (Session) EvidenceKind() string { return "session" }

// Page is an open page.
type Page struct {
	ID             string `json:"id"`
	SessionID      string `json:"sessionId"`
	WorkflowHandle string `json:"workflowHandle"`
	URL            string `json:"url"`
	Title          string `json:"title,omitempty"`
}

// EvidenceKind implements Evidence.
func (Page) EvidenceKind() string { return "page" }

// RuntimeInfoRead asks what the runtime is and what the caller may do.
type RuntimeInfoRead struct{}

// RuntimeInfo describes the runtime to one caller.
type RuntimeInfo struct {
	Version      string         `json:"version"`
	Principal    string         `json:"principal"`
	Capabilities []string       `json:"capabilities"`
	Vision       bool           `json:"vision" doc:"The owner's Vision switch."`
	Sessions     int            `json:"sessions" doc:"The caller's own."`
	Limits       map[string]int `json:"limits"`
	Warnings     []string       `json:"warnings,omitempty"`
}

// EvidenceKind implements Evidence.
func (RuntimeInfo) EvidenceKind() string { return "runtime" }

// Refused is the outcome of a call that never ran, for doors with no status codes.
func Refused(err error) Outcome {
	failure := FailureOf(err)
	return Outcome{Status: failure.Status(), Error: failure}
}
