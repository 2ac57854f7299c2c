// Package vision is the protocol between bobby and a vision backend.
//
// A backend's answer is never trusted: whatever is malformed, oversized, slow
// or out of range is an error, and every error is a *wire.Failure that holds no
// key. Nothing here touches a page, and nothing here opens a gate.
package vision

import (
	"context"
	"encoding/json"
	"errors"

	"bobby/backend/wire"
)

// The limits of the protocol.
const (
	// ConfidenceFloor is what a proposal needs before anything is done with it.
	ConfidenceFloor = 0.75
	// MaxCandidates is how many near misses a request carries.
	MaxCandidates = 5
	// MaxContentBytes bounds the page text of a structured extraction.
	MaxContentBytes = 64 << 10
	// MaxValueBytes bounds the value of a structured extraction.
	MaxValueBytes = 64 << 10
	// MaxReplyBytes bounds any reply.
	MaxReplyBytes = 256 << 10
	// MaxRequestBytes fits the largest picture, in base64, and stays under the
	// size at which an ACP connection dies.
	MaxRequestBytes = 8 << 20
)

// Backend answers questions about a page.
type Backend interface {
	Propose(ctx context.Context, request Request) (Proposal, error)
	Extract(ctx context.Context, extraction Extraction) (json.RawMessage, error)
}

// Stuck is why deterministic resolution gave up.
type Stuck string

// The reasons for asking.
const (
	ZeroCandidates Stuck = "zeroCandidates"
	Ambiguous      Stuck = "ambiguous"
	Obstructed     Stuck = "obstructed"
	Challenge      Stuck = "challenge"
)

// The intent kinds whose answer is more than a place to click.
const (
	IntentExtract = "extract"
	IntentDetect  = "detectChallenge"
	IntentSolve   = "solveChallenge"
)

// Request asks for a proposal. It never holds a value to be filled.
type Request struct {
	Purpose       string      `json:"purpose"`
	IntentKind    string      `json:"intentKind"`
	Stuck         Stuck       `json:"stuck"`
	ScreenshotPNG []byte      `json:"screenshotPng"`
	Candidates    []Candidate `json:"candidates,omitempty"`
	// PriorKind is the kind of challenge last seen on the site.
	PriorKind wire.ChallengeType `json:"priorKind,omitempty"`
}

// Candidate is a near miss. Its mark is its place in the list, counted from 1.
type Candidate struct {
	Role    string `json:"role"`
	Name    string `json:"name"`
	Ordinal *int   `json:"ordinal,omitempty"`
	Context string `json:"context,omitempty"`
	// Box is nil for a control outside the picture.
	Box *wire.Region `json:"box,omitempty"`
}

// Extraction asks for the JSON value in Content that fits Schema.
type Extraction struct {
	Schema  json.RawMessage `json:"schema"`
	Content string          `json:"content"`
	Purpose string          `json:"purpose"`
}

// ErrBadAnswer is in the chain of an error when the backend was reached and
// what it said is of no use. Any other error means that the backend was lost.
var ErrBadAnswer = errors.New("unusable answer")

// BadAnswer is the error for a reply that can't be used.
func BadAnswer(format string, args ...any) error {
	failure := wire.Fail(wire.VisionAssistFailed, format, args...).
		WithRepair("name the control with hints from a11y_snapshot, or check the provider with `bobby vision test`")
	return badAnswer{failure}
}

type badAnswer struct{ *wire.Failure }

func (b badAnswer) Unwrap() []error { return []error{b.Failure, ErrBadAnswer} }

// Lost is the error for a backend that gave no answer at all.
func Lost(format string, args ...any) *wire.Failure {
	return wire.Fail(wire.VisionAssistFailed, format, args...).WithRepair("ask the owner to run `bobby doctor`")
}

// TooSlow is the error for a backend that did not answer in time.
func TooSlow(who string) *wire.Failure {
	return Lost("%s did not answer in time", who).WithRepair("ask the owner to raise timeout_ms or to choose a faster model")
}
